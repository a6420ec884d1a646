// One line of a grid. It is read in two ways, and the grid's other rows decide between them.
#pragma once

#include "io/read/cell_list.h"

enum { MOST_FIELDS = 40, NO_ORDINAL = -1 };

typedef struct {
    uint16_t candidates; // 0 where it is not a cell
    int8_t ordinal;      // its value as a label: 3 for 3, C, r3 or "Row 3"
    bool is_empty;
    bool is_list;
} Field;

typedef struct {
    int size; // of the grid that it could be a row of: 9, 4 or 16; else 0

    // The plain reading: the line holds the row's cells and nothing else.
    int count, strays;
    char first_stray;
    bool has_lists;
    uint16_t cells[9];

    // The wide reading: labels and empty columns may stand around the cells. It has no fields where it is impossible.
    int field_count;
    Field fields[MOST_FIELDS];

    bool is_filler;     // It has only empty fields or only dashes, so it may be a blank row or a gap.
    bool is_framed;     // Its fields stand between bars.
    bool is_heading;    // It numbers or letters nine columns.
    bool is_title;      // It has one field of text, and empty ones to pad it.
    bool has_trailer;   // Text such as a rating follows the cells.
    bool spells_blanks; // It has a blank that is neither an empty field nor a dash.
    bool has_dashes;    // as blanks
    bool is_all_blank;
} GridRow;

// `open_size` is the size of the grid that the line would continue, or 0.
void read_grid_row(Span line, int open_size, GridRow *row);

static inline bool is_plain_row(const GridRow *row) { return row->count == 9 && !row->strays; }
