// One line as cells: a row of a grid, or a whole puzzle with something between its cells.
#pragma once

#include "text/cells.h"

#define CELL_GAPS " \t|,;"
enum { LONGEST_CELL_LINE = 8192 };

typedef enum {
    LINE_TEXT,
    LINE_DAMAGED, // It is mostly cells, but too few, too many, or with a stray among them.
    LINE_CELLS    // It has as many as are wanted. A row may have labels and empty columns around them.
} LineFit;

typedef struct {
    Cells cells;
    LineFit fit;
    char separator;               // of its fields, or 0 where it has words
    Span caption;                 // the text before the cells, as in "Answer: 5 3 4", or empty; see `copy`
    bool has_trailer;             // Text such as a rating follows the cells.
    bool is_uneven;               // Its groups of characters differ in length.
    char copy[LONGEST_CELL_LINE]; // the line without markup
} CellLine;

// `wanted` is the size for a row, or the number of cells for a whole puzzle.
LineFit read_cell_line(const Notation *notation, Span line, int wanted, CellLine *result);

// Whether the cells, apart from empty ones and a name over the column of labels, count the columns of a grid.
bool is_heading(const Notation *notation, const Cells *cells);
