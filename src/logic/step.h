// One deduction, and the means for a technique to put it together.
#pragma once

#include "lanedoku.h"
#include "logic/candidate_grid.h"

enum { REASON_SIZE = 640 };

typedef struct {
    lanedoku_technique technique;
    int rating;      // in tenths
    int cell, digit; // what it places; `digit` is 1 to 9, or 0
    bool removes_any;
    uint16_t removed[CELLS], pattern[CELLS];
    char *reason; // REASON_SIZE bytes. It is NULL where nobody will read the step, and then no pattern is marked.
    // A chain that will be read has these too.
    const char *name, *notation;
    const lanedoku_link *links;
    size_t link_count;
} Step;

// Empties the step.
void step_begin(Step *step, lanedoku_technique technique, int rating);

// Each takes those of `digits` that are candidates. step_remove returns whether the step now removes any.
bool step_remove(Step *step, const CandidateGrid *grid, Cells cells, unsigned digits);
void step_mark(Step *step, const CandidateGrid *grid, Cells cells, unsigned digits);

// Adds to a text of REASON_SIZE bytes, unless that is NULL. The conversions are
//
//     %c a cell      %C a pointer to Cells       %d a mask of digits, joined by "and"
//     %h a house     %H a mask of houses         %o a mask of digits, joined by "or"
//     %s a string
void say(char *text, const char *format, ...);
// The same for a step's reason. It returns true.
bool step_say(Step *step, const char *format, ...);

void step_apply(const Step *step, CandidateGrid *grid);
