// Rates the easiest puzzles many at a time. If hidden singles fill a grid, then it is unique and those give its rating,
// so it needs neither a search nor a step at a time.
#pragma once

#include "batch/each.h"

enum { SINGLE_LANES = 128 };

// Takes up to SINGLE_LANES puzzles of clues. Writes for each the lanedoku_technique that earns its rating if that is a
// hidden single rated `limit` or less, and otherwise 0.
void rate_by_hidden_singles(const Puzzles *puzzles, int limit, uint8_t techniques[]);
