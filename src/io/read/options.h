// What the user and the command ask of the readers.
#pragma once

#include "io/symbols.h"

enum { RECORD_LIMIT = 1 << 20, DOCUMENT_LIMIT = 64 << 20, NESTING_LIMIT = 64 };

typedef enum { INPUT_AUTO, INPUT_LINE, INPUT_GRID, INPUT_CSV, INPUT_JSON, INPUT_XML, INPUT_NPY } InputLayout;

typedef struct {
    InputLayout layout;
    const char *column_name;   // or NULL
    int column_number;         // from 1, or 0
    const char *solution_name; // likewise
    int solution_number;
    bool may_lack_column; // Then the puzzles are found as usual.
    bool reads_solutions, refuses_bad_solutions, refuses_pencilmarks;
    bool keeps_source, needs_one_header;
    bool keeps_json;        // Each element of a list of objects, and each value over several lines, has source too.
    const char *group_name; // a further column to look for in headers, or NULL
    const char *needs_lone_lines; // the name of an option under which no line may depend on others, or NULL

    const lanedoku_geometry *geometry; // NULL is the classic one
    Symbols symbols;
    const char *regions_name; // the column of each puzzle's own regions, or NULL
    int regions_number;       // from 1, or 0
} ReadOptions;

// 9x9 puzzles with other rules are written as classic ones are, in all the same layouts.
static inline bool needs_general_readers(const ReadOptions *options) {
    const lanedoku_geometry *geometry = options->geometry;
    return geometry && (geometry->size != 9 || has_own_regions(geometry) || options->symbols > SYMBOLS_FROM_ONE);
}

static inline bool chooses_column(const ReadOptions *options) { return options->column_name || options->column_number; }
