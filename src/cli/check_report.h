// The totals of `check`, for people and as JSON.
#pragma once

#include "run/run.h"

typedef enum { TEST_UNIQUE, TEST_SOLUTIONS, TEST_MINIMAL, TEST_DISTINCT, TEST_AGAINST, TEST_EXPECT, TESTS } CheckTest;

typedef struct {
    const Run *run;
    bool has_run[TESTS];
    const char *why_incomplete; // or NULL
} CheckReport;

void write_check_totals(Buffer *text, const CheckReport *report);
void write_check_json(Buffer *text, const CheckReport *report);
