// Finds the clues that make a puzzle unique when they are added to it.
//
// Such a clue is one that exactly one solution has. So a clue that two known solutions share needs no trial, and each
// trial finds solutions that rule out dozens of other clues. A puzzle with few solutions has them all listed instead.
#pragma once

#include "batch/each.h"

// A puzzle that lacks its last clue.
typedef struct {
    Census census;
    uint16_t open[PADDED_CELLS];     // the clues still to judge
    uint16_t deciding[PADDED_CELLS]; // those that make it unique
    uint8_t values[CELLS];
    bool has_few_solutions, was_listed;
    int open_count;
} ReducedPuzzle;

// Opens every clue in every blank cell.
void reduced_start(ReducedPuzzle *reduced, const uint8_t values[CELLS]);

// Takes over what is known of a puzzle whose solutions are all solutions of this reduced puzzle too.
void reduced_inherit(ReducedPuzzle *reduced, const Census *narrower);

// Siblings are one base puzzle with different single clues added. A solution found for one is added to the census of
// every sibling that it also solves.
typedef struct {
    uint8_t values[CELLS];
    ReducedPuzzle *with[CELLS][DIGITS]; // or NULL
} Siblings;

enum { MOST_REDUCED_PUZZLES = 2048 };

// Judges every open clue. `siblings` is NULL, or else holds all the reduced puzzles.
lanedoku_status find_deciding_clues(const lanedoku_options *one_thread, ReducedPuzzle *reduced_puzzles, size_t count,
                                    const Siblings *siblings);

// Strikes from `clues` some that would leave a clue of `values` redundant, whatever else were added.
lanedoku_status strike_redundant_additions(const lanedoku_options *one_thread, const uint8_t values[CELLS],
                                           uint16_t clues[CELLS]);
