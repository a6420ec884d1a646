// Runs commands as a user would, in a scratch folder of the test's own, with the programs on the PATH.
#pragma once

#include <criterion/criterion.h>

#include "support/samples.h"

typedef struct {
    int status;
    char out[1 << 14], err[1 << 14]; // cut to fit
} Outcome;

void shell_enter(void);
void shell_leave(void);

// The script may use $P and $S (a puzzle and its solution), $TWO, $NONE, $MILLION, $SPARSE, $EMPTY and $SOURCE.
const Outcome *shell(const char *script);

// `message` must be part of standard error; NULL means that there is nothing there.
void expect(const char *script, int status, const char *out, const char *message);
