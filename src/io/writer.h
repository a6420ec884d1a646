// Results as lines, grids, CSV or JSON Lines. No text from the input is ever copied into them.
#pragma once

#include "grid/grid.h"
#include "io/buffer.h"

typedef enum { FORMAT_LINE, FORMAT_GRID, FORMAT_CSV, FORMAT_JSONL } Format;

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
    LEADS_WITH_PUZZLE = 512 // not a field: see write_result
};

typedef struct {
    uint64_t record;
    const char *clues;           // 81 characters, or NULL
    const uint16_t *pencilmarks; // or NULL; with neither, the record is invalid
    const char *verdict;         // NULL where the search stopped before it could tell
    const char *solution;        // 81 characters, or NULL
    bool has_count, is_at_limit;
    uint64_t count;
    const char *rating, *pearl, *diamond, *technique; // or NULL
    bool has_depth;
    int depth;
} Result;

void write_header(Buffer *out, Format format, unsigned fields);

// A line or a grid shows the last of `fields` if the result has it, and else the verdict. With LEADS_WITH_PUZZLE it
// shows the puzzle and every other field that the result has, except the verdict `unique`.
void write_result(Buffer *out, Format format, unsigned fields, const Result *result);

// As 81 cells if every cell has one candidate or all, and else as 729.
void write_candidates(Buffer *out, const uint16_t candidates[CELLS]);

// The members of a result's JSON object, for a caller that adds others.
void write_json_members(Buffer *out, unsigned fields, const Result *result);
