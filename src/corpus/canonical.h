// The canonical form of a grid is the least of its isomorphs, read row by row.
#pragma once

#include <stdbool.h>

#include "grid/grid.h"

// The row-minlex form of any 81 values. `form` may be `values`, here and below.
void canonical_form(const uint8_t values[CELLS], uint8_t form[CELLS]);

// canonical_form chooses between these two. The first takes any grid, and the second is a shortcut.
void canonical_form_by_rows(const uint8_t values[CELLS], uint8_t form[CELLS]);
void canonical_form_of_solved(const uint8_t values[CELLS], uint8_t form[CELLS]);

bool is_solved(const uint8_t values[CELLS]);
