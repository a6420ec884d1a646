// The canonical form of a grid is the least of its isomorphs, read row by row.
#pragma once

#include "grid/grid.h"

// The row-minlex form of any 81 values. `form` may be `values`.
void canonical_form(const uint8_t values[CELLS], uint8_t form[CELLS]);
