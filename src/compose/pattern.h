// Finds digits that make a unique puzzle of a given set of clue cells.
#pragma once

#include "batch/each.h"
#include "grid/random.h"

enum { FEWEST_CLUES = 17 }; // of any unique puzzle

// Why no unique puzzle has clues in just those cells, or NULL.
const char *pattern_problem(const bool is_clue[CELLS]);

// Starts from a full grid in `puzzle`. On success that becomes a unique puzzle, whose solution may be another grid.
// After a bounded search without one, it becomes all blanks.
lanedoku_status fill_pattern(const lanedoku_options *one_thread, const bool is_clue[CELLS], Random *random,
                             uint8_t puzzle[CELLS], uint8_t solution[CELLS]);
