// Writes the cells of a grid of any size. A grid is given as values, or if it is 9x9 as LANEDOKU_TEXT too.
#pragma once

#include "grid/geometry.h"
#include "io/buffer.h"
#include "text/symbols.h"

// A value of 0 is a dot.
void write_symbol(Buffer *out, Symbols symbols, int value);
// Numbers have spaces between them.
void write_grid_line(Buffer *out, const lanedoku_geometry *geometry, Symbols symbols, const char *grid);
// A row to a line, with rules between the boxes if there are any.
void write_grid_rows(Buffer *out, const lanedoku_geometry *geometry, Symbols symbols, const char *grid);

// A geometry of that size for reading and writing grids alone, with the usual boxes or with none. It is never freed.
const lanedoku_geometry *geometry_to_spell(int size, bool has_boxes);
