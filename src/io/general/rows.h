// The rows of a grid of any size, with the frames, labels and headings that people put around them.
#pragma once

#include "io/general/cells.h"

// Reads a line as a row. Within a frame or a Markdown table, a blank may be a space.
void read_row(Span line, const lanedoku_geometry *geometry, Tokens *row);

typedef struct {
    int size, count;
    bool is_first_ruled; // A Markdown rule stands under the first row.
    Tokens rows[LARGEST_SIZE + 1];
} Rows;

// Whether there are enough rows for a grid, but the first looks like the columns' labels. If one more row follows at
// once, that is what it was.
bool may_start_with_heading(const Rows *rows);

// Joins the cells, without any heading or row labels. `damage` gets the cause if they are no grid.
void join_rows(const Rows *rows, Tokens *cells, Found *damage);
