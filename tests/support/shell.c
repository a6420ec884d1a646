#include "support/shell.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "/tmp/lanedoku-test-XXXXXX";

void shell_enter(void) {
    char path[8192];
    snprintf(path, sizeof path, "%s:%s", BINARY_DIR, getenv("PATH"));
    const char *const variables[][2] = {
        {"PATH", path},         {"P", UNIQUE_PUZZLE},        {"S", UNIQUE_SOLUTION}, {"TWO", TWO_SOLUTIONS},
        {"NONE", NO_SOLUTION},  {"MILLION", MILLION_PUZZLE}, {"EMPTY", EMPTY_GRID},  {"SPARSE", SPARSE_GRID},
        {"SOURCE", SOURCE_DIR}, {"FOLDER", mkdtemp(folder)}};
    for (size_t i = 0; i < sizeof variables / sizeof variables[0]; i++) setenv(variables[i][0], variables[i][1], 1);
    cr_assert(chdir(folder) == 0);
}

void shell_leave(void) { (void)!system("rm -rf \"$FOLDER\""); }

static void read_into(const char *path, char *text, size_t room) {
    FILE *file = fopen(path, "r");
    cr_assert(file);
    text[fread(text, 1, room - 1, file)] = 0;
    fclose(file);
}

const Outcome *shell(const char *script) {
    static Outcome outcome;
    setenv("SCRIPT", script, 1);
    int status = system("timeout 300 bash -o pipefail -c \"$SCRIPT\" </dev/null >.out 2>.err");
    outcome.status = WEXITSTATUS(status);
    read_into(".out", outcome.out, sizeof outcome.out);
    read_into(".err", outcome.err, sizeof outcome.err);
    return &outcome;
}

void expect(const char *script, int status, const char *out, const char *message) {
    const Outcome *outcome = shell(script);
    bool is_right = outcome->status == status && !strcmp(outcome->out, out) &&
                    (message ? strstr(outcome->err, message) != NULL : !*outcome->err);
    cr_expect(is_right, "%s\nstatus %d\nout: %.900s\nerr: %.900s", script, outcome->status, outcome->out, outcome->err);
}
