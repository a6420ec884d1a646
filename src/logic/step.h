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
    char *reason;    // REASON_SIZE bytes. It is NULL where nobody will read the step, and then no pattern is marked.
    uint32_t houses; // those that the reason names
    uint16_t ruled_out[CELLS]; // the digits whose absence from open cells it rests on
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
// Notes that the step rests on the open ones of these cells lacking those of `digits` that they do lack.
void step_rest_on(Step *step, const CandidateGrid *grid, Cells cells, unsigned digits);
// The same for all the open cells of a house. It costs nothing where nobody will read the step.
void step_rest_on_house(Step *step, const CandidateGrid *grid, int house, unsigned digits);

// Flags few filled cells whose digits rule out all that the step rests on, as far as any do.
void step_find_causes(const Step *step, const CandidateGrid *grid, uint8_t is_cause[CELLS]);

// Adds to a text of REASON_SIZE bytes, unless that is NULL. The conversions are
//
//     %c a cell      %C a pointer to Cells       %d a mask of digits, joined by "and"
//     %h a house     %H a mask of houses         %o a mask of digits, joined by "or"
//     %s a string
void say(char *text, const char *format, ...);
// The same for a step's reason, whose houses it also notes. It returns true.
bool step_say(Step *step, const char *format, ...);

void step_apply(const Step *step, CandidateGrid *grid);
