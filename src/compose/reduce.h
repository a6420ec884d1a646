// Takes clues from many unique puzzles at once, one trial of each to a batch.
#pragma once

#include "batch/options.h"
#include "grid/random.h"

enum { MOST_REDUCTIONS = 2048 };

typedef struct {
    uint8_t values[CELLS];
    uint8_t order[CELLS]; // of trying cells; each stands for itself and its images under the symmetry
    int next;             // in `order`
    int clues;
    int target, floor; // it stops at `target` clues or fewer, but never goes below `floor`
    UsedDigits taken;
    uint16_t blanks[BOXES]; // the places without a clue
} Reduction;

// Call it with `values` set. It leaves no target and no floor.
void reduction_start(Reduction *reduction, Random *random);

lanedoku_status reduce(const lanedoku_options *one_thread, lanedoku_symmetry symmetry, Reduction *reductions,
                       size_t count);
