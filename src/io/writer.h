// Results as lines, grids, CSV or JSON Lines. No text from the input is ever copied into them.
#pragma once

#include "grid/grid.h"
#include "io/symbols.h"

// The last two are lines whose puzzles are written so.
typedef enum { FORMAT_LINE, FORMAT_GRID, FORMAT_CSV, FORMAT_JSONL, FORMAT_CONSTRAINTS, FORMAT_F_PUZZLES } Format;

// Which of a Result's fields a command has, beside its record number.
enum {
    FIELD_PUZZLE = 1,
    FIELD_VERDICT = 2,
    FIELD_SOLUTION = 4,
    FIELD_COUNT = 8,
    FIELD_RATING = 16,
    FIELD_PEARL = 32,
    FIELD_DIAMOND = 64,
    FIELD_TECHNIQUE = 128,
    FIELD_DEPTH = 256,
    FIELD_CANONICAL = 512, // `clues` again, under a name of its own
    FIELD_SCORE = 1024,
    FIELD_CELLS_RIGHT = 2048,
    FIELD_DETAIL = 4096,
    FIELD_BLANKS = 1 << 13,
    FIELD_BLANKS_RIGHT = 1 << 14,
    FIELD_CLUES = 1 << 15,   // how many `clues` has
    FIELD_REGIONS = 1 << 16, // the puzzle's own
    FIELD_CANDIDATES = 1 << 17,
    LEADS_WITH_PUZZLE = 1 << 18, // not a field: see write_result
    NAME_AT_LIMIT = 1 << 19      // not a field either: the name that JSON adds to a count
};

typedef struct {
    uint64_t record;
    const char *clues;           // a grid and any regions of its own, or NULL
    const uint16_t *pencilmarks; // or NULL; with neither, the record is invalid
    const char *verdict;         // NULL where the search stopped before it could tell
    const char *solution;        // a grid, or NULL
    bool has_count, is_at_limit;
    uint64_t count;
    const char *rating, *pearl, *diamond, *technique; // or NULL
    bool has_depth;
    int depth;
    const lanedoku_mark *mark; // or NULL
    const char *detail;        // or NULL

    // NULL is the classic geometry. Grids are values, and classic ones may be LANEDOKU_TEXT.
    const lanedoku_geometry *geometry;
    Symbols symbols;

    const lanedoku_variant *variant; // in place of clues or pencilmarks, or NULL
    const uint16_t *candidates;      // or NULL
} Result;

// Also gives the result a geometry by which its grids are written.
void set_variant(Result *result, const lanedoku_variant *variant);

void write_header(Buffer *out, Format format, unsigned fields);

// A line or a grid shows the last of `fields` if the result has it, and else the verdict. With LEADS_WITH_PUZZLE it
// shows the puzzle and every other field that the result has, except the verdict `unique`. A score is followed by its
// details.
void write_result(Buffer *out, Format format, unsigned fields, const Result *result);

// Whether a link, for FORMAT_F_PUZZLES, or else constraint text can hold the result's puzzle, which is valid. If not,
// `problem` says why, and write_result would write "invalid".
bool format_holds_puzzle(Format format, const Result *result, char problem[LANEDOKU_PROBLEM_SIZE]);

// ---- Results that are added to a user's own record. Each name starts with `prefix`, which needs no quotes.

// The name of one of the FIELD_ values.
const char *field_name(unsigned field);
// The value whose name, after the prefix, is that; or 0.
unsigned field_named(const char *prefix, Span name);

// The user's record has the puzzle already.
static inline unsigned added_fields(unsigned fields) { return fields & ~(FIELD_PUZZLE | LEADS_WITH_PUZZLE); }

// Each puts the separator before every field.
void write_added_names(Buffer *out, char separator, const char *prefix, unsigned fields);
void write_added_columns(Buffer *out, char separator, unsigned fields, const Result *result);
// Only those fields that the result has, or else its verdict.
void write_added_words(Buffer *out, char separator, unsigned fields, const Result *result);

void write_added_members(Buffer *out, const char *prefix, unsigned fields, const Result *result);
enum { LONGEST_PREFIX = 64 };
