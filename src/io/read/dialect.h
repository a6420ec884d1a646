// All that a parser between records has learned about its input. Two parsers that agree on it read the same text alike.
#pragma once

#include <string.h>

#include "io/read/options.h"

enum { MOST_RULE_COLUMNS = 32 };

// How the lines of a table are divided.
typedef struct {
    int fields;                        // 0 where there is no table
    int parts[PARTS];                  // Columns count from 1, and 0 is none.
    int output;                        // a column with a name such as label, which may or may not hold solutions
    int rule_list;                     // a column with a name such as rules
    uint16_t rules[MOST_RULE_COLUMNS]; // columns that state a rule which is not read, and then zeros
    char separator;
    bool has_header;
    bool is_named, is_solution_named; // A header or the user has chosen that part's column.
} Columns;

typedef struct {
    uint64_t stated_count; // 1 more than the number above the first puzzle, or 0
    int64_t count_line;    // from 0
    int64_t last_number;   // above the last puzzle, where `is_numbered`
    uint64_t statement;    // statement_of the last line of SQL that had a record
    Columns columns;
    uint32_t kept_shape; // a hash of what has been kept, in earlier files too: a table's columns, or another layout
    uint32_t kept_header;
    Symbols symbols; // of the last puzzle
    bool has_record;
    bool has_table_row; // of the present table
    bool is_numbered;
    bool has_json_lines;       // so a value left open is damaged, and not the start of a document
    bool states_solutions;     // beside the puzzles, so a full grid alone has lost its puzzle
    bool has_titled_solutions; // below the puzzles
    bool awaits_solution;      // The last record has none so far.
    bool is_among_solutions;   // under a title such as "Solutions"
    bool is_after_grid;
    bool is_after_cr;
    char xml_root[10]; // the start of the closing tag that an XML document still owes, such as "</puzzles"
} Dialect;

// Dialects are compared as bytes, so they must have no padding that a copy could leave out.
_Static_assert(sizeof(Dialect) ==
                   4 * sizeof(int64_t) + (PARTS + 6) * sizeof(int) + 24 + MOST_RULE_COLUMNS * sizeof(uint16_t),
               "Dialect has hidden padding");

static inline bool dialects_are_equal(const Dialect *a, const Dialect *b) { return !memcmp(a, b, sizeof *a); }
