// The records of any geometry and encoding as candidate masks, so that each judgement is written once.
#pragma once

#include "batch/each.h"

static inline uint16_t all_values(const lanedoku_geometry *geometry) { return (uint16_t)((1U << geometry->size) - 1); }

// Each returns false if the record is invalid. A grid is a record without regions, such as a solution.
bool read_grid_at(const Puzzles *grids, size_t index, uint16_t candidates[MOST_CELLS]);
bool read_puzzle_at(const Puzzles *puzzles, size_t index, uint16_t candidates[MOST_CELLS]);

// Of a valid record. In pencilmarks, a clue is a cell with one candidate.
int count_clues_at(const Puzzles *puzzles, size_t index);

// The values by which a record is compared, with any regions of its own after them. With `verdicts` the records are
// solutions, and only that of a unique puzzle counts. Returns false if there is nothing to compare.
bool read_compared(const Puzzles *records, const uint8_t *verdicts, size_t index, uint8_t values[2 * MOST_CELLS]);

// Copies a puzzle to `trial`, with one cell changed to hold one value, or all of them.
static inline void make_trial(const Puzzles *puzzles, size_t index, int cell, uint16_t candidates, uint8_t *trial) {
    int value = is_single(candidates) ? digit_in(candidates) : 0;
    memcpy(trial, puzzle_at(puzzles, index), puzzles_record_size(puzzles));
    if (puzzles->encoding == LANEDOKU_MASKS) memcpy(trial + cell * sizeof candidates, &candidates, sizeof candidates);
    else trial[cell] = (uint8_t)(puzzles->encoding == LANEDOKU_TEXT ? '0' + value : value);
}

// Writes the verdicts of `count` trials that lie end to end, looking for up to `limit` solutions of each.
lanedoku_status judge_trials(const lanedoku_options *one_thread, const Puzzles *puzzles, const uint8_t *trials,
                             size_t count, uint64_t limit, uint8_t *verdicts);
