// Shortcuts for the commonest lines, grids and rows. Each takes whole records from the start of the text, stops at the
// first that is not of the usual kind, and gives what the readers would.
#pragma once

#include "io/read/reader.h"

// Lines that start with a puzzle, and have at most a few words after it.
void take_plain_lines(Reading *reading);

// Rows of the present table in which the puzzle and any solution are each one run of cells.
void take_plain_rows(Reading *reading);

enum { LARGEST_TEMPLATE = 512 };

// The 9x9 grids of one file mostly differ in their digits alone. A template holds all the other bytes of a grid and of
// the lines above it, so that the next one can be read with a comparison and 81 loads.
typedef struct {
    size_t size; // 0 before the first is learned
    int lines, first_row;
    uint16_t places[CELLS];
    uint8_t least[LARGEST_TEMPLATE], range[LARGEST_TEMPLATE]; // of each byte
} GridTemplate;

// Learns from the grid that has just been added, whose lead began at `start`, if it is of the plainest kind.
void template_learn(GridTemplate *template, const Reading *reading, const char *start, const Found *grid);
void take_templated_grids(Reading *reading, GridTemplate *template);
