// A plain executable for where Criterion cannot run: under an emulator, and under ThreadSanitizer.
// Its argument is the kernel that should be the default there.
#include <stdio.h>
#include <stdlib.h>

#include "support/samples.h"

enum { SAMPLES = 2400, DISTINCT = 200, LIMIT = 30000 };

static const char *check_sharing(const lanedoku_options *options) {
    static const char puzzles[] =
        MILLION_PUZZLE "..6.....3.43...........6.1...........348.1....6.2.................4.3.61.....8...";
    uint64_t counts[2] = {0};
    lanedoku_count_batch(options, LANEDOKU_TEXT, 2, puzzles, CELLS, LIMIT, counts, NULL);
    return counts[0] == LIMIT && counts[1] == 0 ? NULL : "wrong count of a shared puzzle";
}

int main(int argc, char **argv) {
    static Sample samples[SAMPLES];
    Sample *distinct = samples_new(6, DISTINCT, false);
    for (int i = 0; i < SAMPLES; i++) samples[i] = distinct[i % DISTINCT];
    free(distinct);
    int passed = 0, failed = argc > 1 && strcmp(argv[1], lanedoku_kernel_name(0)) != 0;
    printf("default kernel: %s\n", lanedoku_kernel_name(0));
    lanedoku_options options = {.threads = 3};
    EACH_SETUP (options) {
        const char *fault = samples_check(&options, LANEDOKU_TEXT, samples, SAMPLES);
        if (!fault) fault = samples_check(&options, LANEDOKU_MASKS, samples, DISTINCT);
        if (!fault) fault = check_sharing(&options);
        printf("%s, engine %d: %s\n", options.kernel->name, options.engine, fault ? fault : "right");
        passed += !fault;
        failed += fault != NULL;
    }
    printf("%d passed, %d failed\n", passed, failed);
    return failed > 0;
}
