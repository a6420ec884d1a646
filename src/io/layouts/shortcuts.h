// Shortcuts for the commonest lines, rows, objects and grids. Each takes whole records from the start of the text,
// stops at the first that is not of the usual kind, and gives what the readers would.
#pragma once

#include "io/layouts/json_value.h"
#include "io/read/reader.h"

// Lines that start with a puzzle, and have at most a few words after it.
void take_plain_lines(Reading *reading);

// Rows of the present table in which the puzzle and any solution are each one run of cells.
void take_plain_rows(Reading *reading);

// Further elements of a JSON array, each of which is a comma and a classic puzzle in quotes.
void take_plain_strings(Reading *reading);

enum { LARGEST_TEMPLATE = 512, MOST_TEMPLATE_VALUES = 24 };

// The objects of JSON Lines mostly differ in their values alone. A template holds the text between those:
//
//     {"id":7,"puzzle":"53..7"}     text    {"id":,"puzzle":}
//           ^          ^            ends    6, 16, 17
typedef struct {
    int count;            // of values; 0 before the first template is learned
    int puzzle, solution; // which of them, or -1
    unsigned taken_fields;
    JsonToken tokens[MOST_TEMPLATE_VALUES];
    size_t ends[MOST_TEMPLATE_VALUES + 1];
    char text[LARGEST_TEMPLATE];
} ObjectTemplate;

// Learns from the line that has just been added, if a name chose its puzzle and it has no nested value.
void template_learn_object(ObjectTemplate *template, const Interpreter *interpreter, Span line, const Value *value);
void take_templated_objects(Reading *reading, const ObjectTemplate *template);

// The 9x9 grids of one file mostly differ in their digits alone. A template holds all the other bytes of a grid and of
// the lines above it, so that the next one can be read with a comparison and 81 loads.
typedef struct {
    size_t size; // 0 before the first is learned
    int lines, first_row;
    uint16_t places[CELLS];
    uint8_t least[LARGEST_TEMPLATE], range[LARGEST_TEMPLATE]; // of each byte
} GridTemplate;

// Learns from the grid that has just been added, whose lead began at `start`, if it is of the plainest kind.
void template_learn_grid(GridTemplate *template, const Reading *reading, const char *start, const Found *grid);
void take_templated_grids(Reading *reading, GridTemplate *template);
