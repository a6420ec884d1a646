// What the user and the command ask of the readers.
#pragma once

#include "grid/geometry.h"
#include "text/symbols.h"

enum {
    LINE_LIMIT = 1 << 20,
    FIELD_LIMIT = 64 << 20,                 // for a JSON string and for a field of a table
    RECORD_LIMIT = FIELD_LIMIT + LINE_LIMIT // for the object or the row around it
};

typedef enum { INPUT_AUTO, INPUT_LINE, INPUT_GRID, INPUT_CSV, INPUT_JSON, INPUT_XML, INPUT_NPY } InputLayout;

// The fields of a record that a command may ask for. A group is what `score --by` adds up by.
typedef enum { PART_PUZZLE, PART_SOLUTION, PART_REGIONS, PART_GROUP, PART_CAGES, PART_SUMS, PARTS } Part;

// The user's choice of a column or a JSON field. It has one of the two, or neither.
typedef struct {
    const char *name;
    int number; // from 1
} ColumnChoice;

typedef struct {
    const lanedoku_geometry *geometry; // NULL is the classic one
    Symbols symbols;
    InputLayout layout;
    ColumnChoice columns[PARTS];
    bool may_lack_column; // Then the puzzles are found as usual.
    bool reads_solutions, refuses_bad_solutions, refuses_pencilmarks;
    bool has_replies[PARTS]; // That field holds a model's reply, of which only the answer counts.
    bool holds_solutions;    // Its grids are no puzzles, so they have no regions of their own.
    int offset;              // by which the values of arrays are too high
    bool reads_variants;     // Otherwise they are invalid.
    bool keeps_source;
    const char *result_prefix;    // of the names that will be added to the source; NULL where none will
    const char *needs_lone_lines; // the name of an option under which no line may depend on others, or NULL
} ReadOptions;

static inline bool chooses(const ReadOptions *options, Part part) {
    return options->columns[part].name || options->columns[part].number;
}
