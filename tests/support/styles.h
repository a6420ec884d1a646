// Writes random puzzles in the ways that people and programs do, for the readers' property tests.
#pragma once

#include "grid/geometry.h"
#include "grid/random.h"
#include "io/buffer.h"

enum {
    NEEDS_CORNERS = 1, // Without clues in the outer rows and columns, its margins are ambiguous.
    NEEDS_NO_GAP = 2,  // Grids can be told apart without an empty line between them.
    ANY_SIZE = 4       // It has no heading or frame that fits only 9x9.
};

// In these strings # is the row's number from 1, @ its number from 0, and % its letter.
typedef struct {
    const char *top, *left, *blank, *digit_end, *between_cells, *between_boxes, *right, *between_bands, *bottom;
    unsigned traits;
} GridStyle;

// In `record`, P is the puzzle, S a solution and N the record's number.
typedef struct {
    const char *start, *record, *between, *end;
} ListStyle;

extern const GridStyle GRID_STYLES[];
extern const ListStyle LIST_STYLES[];
extern const unsigned GRID_STYLE_COUNT, LIST_STYLE_COUNT;

// A file in the making. It starts as all zeros but for the first three.
typedef struct {
    Random *random;
    const lanedoku_geometry *geometry;
    bool has_no_blank_rows;
    Buffer text;
    Buffer puzzles; // a line for each
    Buffer places;  // size_t: where each cell of each puzzle starts in the text
} StyledFile;

void add_styled_grid(StyledFile *file, const GridStyle *style);
void add_styled_list(StyledFile *file, const ListStyle *style, int count);
void styled_file_free(StyledFile *file);
