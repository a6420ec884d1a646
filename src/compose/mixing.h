// Full classic grids, as values. Their swaps and isomorphisms would break other rules, and in return they are drawn
// evenly, and sooner than by a search.
#pragma once

#include "grid/grid.h"
#include "grid/random.h"

// Each grid has random numbers of its own. Several are drawn much sooner than one by one.
enum { GRIDS_AT_ONCE = 128 };
void draw_mixed_grids(Random *randoms, int count, uint8_t (*grids)[CELLS]);

// An isomorph of the grid whose rows are 1 to 9, shifted.
void draw_pattern_grid(Random *random, uint8_t grid[CELLS]);
