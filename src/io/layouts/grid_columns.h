// Decides which columns of nine rows are the grid's, where labels, margins and gaps between boxes may stand among them.
#pragma once

#include "io/layouts/grid_row.h"

// `heading` is the line of column labels above the rows, or NULL.
void read_grid(const GridRow *const rows[9], const GridRow *heading, Found *found);

// Names the first row that is not nine plain cells. Returns false if there is none.
bool find_bad_row(const GridRow *const *rows, int count, Found *found);
