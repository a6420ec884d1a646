// The one body of the library's rating calls, for a caller that wants every result at once.
#pragma once

#include "batch/each.h"

// An array for each result. Those that are not wanted are NULL.
typedef struct {
    uint8_t *ratings, *pearls, *diamonds, *techniques, *depths, *verdicts;
} Ratings;

lanedoku_status rate_puzzles(const lanedoku_options *options, Puzzles puzzles, Ratings results);
