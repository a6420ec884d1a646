// The unique puzzles that are a few clues away from given ones.
#pragma once

#include "batch/each.h"

enum { MOST_CHANGED_CLUES = 3 };

typedef struct {
    int removes, adds;
    bool wants_minimal;
    bool keeps_pattern; // Clues go only into the cells that were emptied.
} Move;

// lanedoku_near_batch, for puzzles that are known to be valid.
lanedoku_status find_neighbours(const lanedoku_options *options, Puzzles puzzles, Move move,
                                lanedoku_neighbour_visitor found, void *context);
