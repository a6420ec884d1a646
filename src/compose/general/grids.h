// This folder generates and minimizes puzzles of other sizes and rules.
//
// This header draws their full grids, which depend on the random numbers alone, and never on the engines.
#pragma once

#include "batch/each.h"
#include "grid/random.h"

// Returns LANEDOKU_ERROR_ARGUMENT if the geometry has no full grid.
lanedoku_status draw_general_grid(const lanedoku_options *one_thread, const lanedoku_geometry *geometry, Random *random,
                                  uint8_t *grid);
