// All that a parser between records has learned about its input. Two parsers that agree on it read the same text alike.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "io/symbols.h"

// How the lines of a table are divided.
typedef struct {
    int fields;        // 0 where there is no table
    int puzzle;        // from 0
    int solution;      // from 1, or 0; between words it counts from the first grid
    int group;         // the column that ReadOptions.group_name names; from 1, or 0
    int header_fields; // 0 where there is no header, or the source is not kept
    char separator;
    char solution_separator; // 0 where the solution is simply the other run of cells
    bool is_named;           // A header named the puzzle's column.
    bool is_confirmed;       // That column has held a puzzle.
    bool knows_solution;     // `solution` is settled, even if it is 0.
    bool has_noted_other_puzzles;
    uint16_t title_fields; // of the last text before the first record, which may be a header with unknown names
} Columns;

typedef struct {
    Columns columns;
    uint32_t last_header; // a hash, so that a header which several files share is kept once
    int regions_column;   // from 1, or 0
    Symbols symbols;      // of the last puzzle of another size
    bool has_record;
    bool has_json_lines; // so a value left open is damaged, and not the start of a document
    bool is_after_cr;
    bool is_after_grid; // only where the source is kept
} Dialect;

// Dialects are compared as bytes, so they must have no padding that a copy could leave out.
_Static_assert(sizeof(Dialect) == 8 * sizeof(int) + 12, "Dialect has hidden padding");

static inline bool dialects_are_equal(const Dialect *a, const Dialect *b) { return !memcmp(a, b, sizeof *a); }
