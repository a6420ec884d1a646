// Full grids of any geometry, as values. They depend on the random numbers alone, and never on the engines.
#pragma once

#include "batch/each.h"
#include "compose/mixing.h"

// Draws up to GRIDS_AT_ONCE grids, one after another in `grids`, each from random numbers of its own. Returns
// LANEDOKU_ERROR_ARGUMENT if the geometry has no full grid.
lanedoku_status draw_grids(const lanedoku_options *one_thread, const lanedoku_geometry *geometry, Random *randoms,
                           size_t count, uint8_t *grids);
