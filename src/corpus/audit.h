// What is wrong with a puzzle of any geometry, or with its stated solution.
#pragma once

#include "batch/each.h"

// The first thing that is wrong with a grid.
typedef struct {
    uint8_t fit;      // a lanedoku_fit
    uint8_t cells[2]; // the two that clash, or else first the one that is blank or departs from the puzzle
    uint8_t value;    // that the grid has there
} Fault;

// Finds the first cell that repeats the clue of a peer, and the first such peer. The fit is LANEDOKU_FIT_CLASHES,
// LANEDOKU_FIT_INVALID, or else LANEDOKU_FIT_SOLVES.
Fault find_clash(const Puzzles *puzzles, size_t index);

// The solutions have the puzzles' geometry, but may have another encoding.
Fault judge_solution(const Puzzles *puzzles, const Puzzles *solutions, size_t index);

// These are lanedoku_clash_batch, lanedoku_verify_batch and lanedoku_redundant_batch for any geometry.
lanedoku_status clash_batch(const lanedoku_options *options, const Puzzles *puzzles, uint8_t *cells);
lanedoku_status verify_batch(const lanedoku_options *options, const Puzzles *puzzles, const Puzzles *solutions,
                             uint8_t *fits);
lanedoku_status redundant_batch(const lanedoku_options *options, const Puzzles *puzzles, uint16_t *cells);

// LANEDOKU_NO_CELL is the last cell of a 16x16 grid.
enum { NO_REDUNDANT_CLUE = UINT16_MAX };
