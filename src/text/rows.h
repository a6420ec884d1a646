// A grid that is written a row to a line.
#pragma once

#include "text/found.h"

// Reads the grid whose first row, heading or empty top margin is the first line of the text. `found->where` ends with
// its last row. A grid is complete with that row, unless some rows are doubtful: then the lines after it decide.
FoundKind read_grid_rows(const Notation *notation, Span text, Found *found);

// Whether the line alone is a sound row.
bool is_grid_row(const Notation *notation, Span line);
