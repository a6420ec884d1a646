// Takes clues from many unique puzzles at once, one trial of each to a batch. Each clue is tried once, in a random
// order, and goes if the puzzle stays unique.
//
// A classic puzzle has shortcuts that settle most clues without a trial. In other geometries one trial takes several
// clues while most can go. If the puzzle stays unique it would have after each, and otherwise they are tried again in
// smaller groups. So neither the groups nor the shortcuts change the result.
#pragma once

#include "batch/each.h"
#include "compose/singles.h"
#include "compose/symmetry.h"
#include "corpus/needed.h"
#include "grid/random.h"

enum { MOST_REDUCTIONS = 4096 };

// What the puzzles of one call share.
typedef struct {
    const lanedoku_geometry *geometry;
    lanedoku_symmetry symmetry;
    uint64_t max_guesses; // for each trial; a clue whose trial runs out stays
} Reducer;

typedef struct {
    uint8_t *values; // the caller's record, which loses its clues in place
    int next;        // in `order`
    int clues;
    int target, floor; // it stops at `target` clues or fewer, but never goes below `floor`
    int needed;        // about how many clues have had to stay
    int most_doubts;   // for the next trial; 0 for as many as usual
    Singles singles;   // These two are for the shortcuts of a classic puzzle.
    Cycles cycles;
    uint8_t order[MOST_CELLS]; // of trying cells; each stands for itself and its images under the symmetry
} Reduction;

// How many puzzles to reduce in one call.
size_t most_reductions(const lanedoku_geometry *geometry);

// It leaves no target and no floor. The solution of a classic puzzle may be text.
void reduction_start(Reduction *reduction, const lanedoku_geometry *geometry, uint8_t *values, const uint8_t *solution,
                     Random *random);

// Writes the verdicts, with a budget for each puzzle. `solutions` is NULL, or has room for grids end to end.
lanedoku_status judge_within(const lanedoku_options *one_thread, uint64_t max_guesses, Puzzles puzzles,
                             uint8_t *solutions, uint8_t *verdicts);

lanedoku_status reduce(const lanedoku_options *one_thread, const Reducer *reducer, Reduction *reductions, size_t count);

// Writes a grid in the caller's encoding.
static inline void grid_write(const lanedoku_geometry *geometry, lanedoku_encoding encoding, const uint8_t *values,
                              uint8_t *record) {
    if (encoding == LANEDOKU_TEXT) values_write(encoding, values, record);
    else memcpy(record, values, (size_t)geometry->cells);
}
