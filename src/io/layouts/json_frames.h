// The state of the JSON finder, which json_finder.c, json_array.c and json_object.c share.
#pragma once

#include "io/layouts/json_entries.h"
#include "io/layouts/json_finder.h"

// The best that a stretch of entries holds.
typedef enum {
    HOLDS_NOTHING,
    HOLDS_NOISE, // values that stand where a puzzle could, but do not look like one
    HOLDS_FULL_GRIDS,
    HOLDS_PUZZLES // sound or damaged
} Content;

// The entries that one value left on the stack.
typedef struct {
    size_t start;
    uint64_t count;
    Content content;
    bool is_sound;      // Some entry is a readable grid.
    bool is_single;     // The value itself is one grid.
    bool is_chosen;     // It lies under the key that --column names.
    uint32_t keys;      // a hash of an object's keys, or 0
    bool has_solutions; // among its entries
} Yield;

// What a key says of its value.
typedef struct {
    int rank; // as a name for puzzles: 1 is the best, and 0 is none
    bool is_solution;
    bool is_only_solution;                   // It is never taken for the puzzles.
    bool is_puzzle;                          // The key itself is one.
    bool is_index;                           // It is a number, as in what pandas writes.
    const char *column_rest, *solution_rest; // what is left of the options' paths after this key, or NULL
} Role;

typedef enum { IS_COLLECTION, IS_RECORD, IS_LIKE_OUTERMOST } ObjectKind;

// An open container.
typedef struct {
    bool is_object;   // or a row whose columns have names
    bool is_expected; // It stands where a puzzle must, so whatever it holds is a record.
    bool is_released; // Some of its entries have left the stack.
    Role role;        // its own
    Yield kept;
    uint64_t size; // its elements or members so far

    // Of an object.
    ObjectKind kind;
    Role member; // the current one's
    int kept_rank;
    bool is_kept_solution, is_indexed, has_single, has_named_solutions;
    uint32_t keys, solution_keys;
    uint64_t kept_members, solution_count;
    Yield first, second; // of the members kept

    // Of an array.
    uint64_t parts, cell_count, bad_cells, bad_row, bad_row_size; // A part is a cell or a row.
    uint64_t puzzles, full_grids, lists;
    size_t puzzle_at, full_grid_at;
    bool starts_with_cell;
} Frame;

struct JsonFinder {
    const ReadOptions *options;
    Buffer entries;
    JsonFindings findings;
    bool is_record;
    int depth, ignored_depth; // Containers within an ignored value are only counted.
    Frame frames[NESTING_LIMIT];
    char cells[NESTING_LIMIT][CELLS]; // by frame
    Buffer solutions[NESTING_LIMIT];  // likewise

    // pandas' split layout names the columns first, and then gives each row as an array.
    bool is_in_names, is_in_rows;
    Buffer column_roles;
};

// Each takes a value that has ended, into the innermost frame.
void array_add(JsonFinder *finder, Yield value);
void object_add(JsonFinder *finder, Yield value);

// The innermost array gets cells: one, or with `is_row` a row of them. `cells` may be NULL where they are no cells.
void array_add_cells(JsonFinder *finder, const char *cells, uint64_t count, bool is_row);

// Each ends the innermost frame, and returns what it yields.
Yield array_end(JsonFinder *finder);
Yield object_end(JsonFinder *finder);

static inline Frame *innermost(JsonFinder *finder) { return &finder->frames[finder->depth - 1]; }

static inline Content content_of(const Found *found) { return is_full_grid(found) ? HOLDS_FULL_GRIDS : HOLDS_PUZZLES; }

// `more` must follow `yield` on the stack.
static inline void yield_join(Yield *yield, Yield more) {
    yield->count += more.count;
    if (more.content > yield->content) yield->content = more.content;
    yield->is_sound |= more.is_sound;
    yield->is_chosen |= more.is_chosen;
    yield->has_solutions |= more.has_solutions;
    yield->is_single = false;
}
