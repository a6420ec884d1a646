// Gathers the grids of free text that make one record: a puzzle, and a solution that stands beside it or under a title.
#pragma once

#include "io/read/reader.h"

// What holds several grids of one line together.
typedef enum {
    IN_LINE, // All are fields of one record.
    IN_LIST, // Each is a record, unless it solves the one before it.
    IN_CODE  // Each is a record, unless it is a full grid within the same brackets as a puzzle.
} Setting;

typedef struct {
    Found grid;
    Name name;      // from the caption before it, or else the title above it
    bool is_plural; // That says "solutions".
} Item;

typedef struct {
    Choice choice;
    Found slots[SLOTS];
    const char *end; // of its last grid
    bool has_titled_solution, has_more_in_line;
} Gathered;

// `caption` is the text of its line before it, and `title` a line above, which may be empty.
void name_item(Item *item, Span caption, Span title);

// Whether its name makes it a solution.
bool is_named_solution(const Item *item);

// Whether the grid is a string or a list in source code.
bool is_in_code(Span before, const Found *grid, const char *end);

// A hash of SQL's "INSERT INTO games VALUES", up to the line's first "(". It is 0 for any other line.
uint64_t statement_of(Span line);

// Starts with `first`. With `looks_below` it also looks in later lines for a grid that a title makes the solution.
// Returns false if the text ends too early to tell.
bool gather_record(const Reading *reading, const Item *first, Setting setting, bool looks_below, Gathered *gathered);

// As find_next_in_line, in a line of any length. It is FOUND_UNFINISHED too if no grid comes within LINE_LIMIT.
FoundKind find_within_limit(const Reading *reading, const char *from, Found *found);
