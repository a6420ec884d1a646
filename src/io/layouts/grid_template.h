// The grids of one file mostly differ in their cells alone. A template holds all the other bytes of a grid, so that the
// next one can be read with a comparison and 81 loads.
#pragma once

#include "grid/grid.h"
#include "io/span.h"

enum { LARGEST_TEMPLATE = 512 };

typedef struct {
    size_t size; // 0 before the first is learned
    int lines, first_row;
    uint16_t places[CELLS];
    uint8_t bytes[LARGEST_TEMPLATE], mask[LARGEST_TEMPLATE]; // The mask is 0 at the cells.
} GridTemplate;

// Learns from the grid that starts the text, with the empty lines and rules above it. Returns false, and keeps the old
// template, unless that grid is of the plainest kind.
bool template_learn(GridTemplate *template, const char *text, const char *end);

// Returns false unless the text starts with a grid that fits the template, and whose first row could not be a heading.
bool template_read(const GridTemplate *template, const char *text, const char *end, char cells[CELLS]);
