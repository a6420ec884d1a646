// The records of one piece of input.
#pragma once

#include "grid/encoding.h"
#include "grid/geometry.h"
#include "io/buffer.h"
#include "platform/unrolled.h"
#include "text/symbols.h"

enum {
    SLOT = CELLS + 1,   // the size of a classic slot
    SPECIAL_SLOT = '?', // fills the slot of a special record, so that the library finds it invalid
    NOT_A_GRID = 1 << 7 // with a SolutionState added, fills a stated solution that is not a grid
};

// A record that does not fit a slot.
typedef struct {
    size_t index;
    bool is_pencilmarks;
    size_t place; // an index into `pencilmarks`, or else where it starts in `variants` or its cause in `causes`
    bool is_variant;
} SpecialRecord;

typedef enum {
    // Each record has one span of these kinds.
    SOURCE_LOST, // It is empty, since the record cannot be taken out of the text around it.
    SOURCE_ROW,  // a line, or a row of a table
    SOURCE_GRID,
    SOURCE_JSON,    // an outermost value, with its line end
    SOURCE_ELEMENT, // of a JSON array or object, with any comma and key before it
    // These stand between records.
    SOURCE_TEXT,    // comments, prose and the brackets around JSON records
    SOURCE_TRAILER, // more of the last record, such as the bottom of its frame
    SOURCE_HEADER,
    SOURCE_COUNT // the number of records, above the first
} SourceKind;

// A stretch of the input as it was written. It starts where the one before it ends, and its places count from there.
//
//     {"id": 7, "puzzle": "53..7", "solution": "53467" }
//                         ^puzzle_at           ^solution_at
//     ^value_at                                       ^results_at
typedef struct {
    size_t end;
    SourceKind kind;
    uint32_t puzzle_at, solution_at, value_at;
    uint32_t results_at;   // 0 where nothing can be added
    unsigned taken_fields; // the results whose names a header or an object has already
    int missing_fields;    // in a row that is shorter than its header
    bool is_embedded;      // in source code or markup, which would break if it went or grew
    char separator;        // of a table; 0 between words
} SourceSpan;

typedef enum { SOLUTION_UNSTATED, SOLUTION_EMPTY, SOLUTION_UNREADABLE, SOLUTION_READ } SolutionState;

// Parts of the input that were not read, which the user must hear of. All but the first fail a check.
typedef enum {
    NOTE_TEXT,               // lines of other text among the puzzles
    NOTE_OTHER_PUZZLES,      // records with several candidates for the puzzle
    NOTE_UNPAIRED_SOLUTIONS, // solutions that could not be matched to puzzles
    NOTE_KINDS
} NoteKind;

extern const char *const NOTE_WORDS[NOTE_KINDS];

typedef struct {
    uint64_t count;
    int64_t first_line;
} Note;

static inline void note_add(Note *note, uint64_t count, int64_t line) {
    if (!note->count) note->first_line = line;
    note->count += count;
}

// The line of a failure that concerns the whole input.
#define NO_LINE INT64_MIN

//     slots      [ puzzle ][ puzzle ][????????][????????][ puzzle ]
//     lines          0         1         2         4         5
//     specials                      {2, cause}  {3, pencilmarks}
//     solutions  [  grid  ][ state  ][ state  ][  grid  ]             up to the last record that states one
//     symbols    [        ][        ]                                 up to the last with other than the usual ones
//
// A slot is a record as the library takes it, and a stated solution is a grid in the same encoding.
//
//     classic           [81 characters \n]     also a line of output, so plain input is solved where it was read
//     other geometries  [a value for each cell][a region for each cell, if puzzles have their own]
typedef struct {
    const lanedoku_geometry *geometry; // The parser sets it.
    size_t count;
    char *borrowed; // the slots, for as long as they are simply the input's first lines
    Buffer slots;
    Buffer lines; // int64_t: from the piece's first line as 0, so negative for a record begun earlier
    Buffer specials, causes, pencilmarks;
    Buffer variants; // each is followed by a grid of its own size, which is its stated solution if that is another size
    Buffer solutions, symbols;
    Buffer source, source_spans; // only where the source is kept
    Buffer groups; // only for PART_GROUP: for each record a byte for whether it has one, its text, and a 0
    Note notes[NOTE_KINDS];
    Buffer failure; // why reading cannot go on, or empty
    int64_t failure_line;
} Records;

void records_clear(Records *records);
void records_free(Records *records);

static inline bool records_hold_text(const Records *records) { return geometry_is_classic(records->geometry); }

static inline lanedoku_encoding records_encoding(const Records *records) {
    return records_hold_text(records) ? LANEDOKU_TEXT : LANEDOKU_VALUES;
}

static inline int records_cells(const Records *records) { return records->geometry ? records->geometry->cells : CELLS; }

static inline size_t records_slot_size(const Records *records) {
    return records_hold_text(records) ? SLOT : geometry_record_size(records->geometry);
}

// ---- Adding

// `values` has a byte for each cell: 0 for a blank, or 1 to the size. `regions` is NULL unless puzzles have their own.
void records_add_clues(Records *records, int64_t line, const uint8_t *values, Symbols symbols, const uint8_t *regions);
// Only for the classic geometry. Pencilmarks stay pencilmarks even where they say no more than clues would.
void records_add_pencilmarks(Records *records, int64_t line, const uint16_t candidates[CELLS]);
// `solution` is NULL, or a stated one that records_state_solution cannot hold, since the variant has another size.
void records_add_variant(Records *records, int64_t line, const lanedoku_variant *variant, const uint8_t *solution);
void records_add_invalid(Records *records, int64_t line, const char *cause);
// Of the last record, at most once. `values` is read only with SOLUTION_READ.
void records_state_solution(Records *records, SolutionState state, const uint8_t *values);

static inline void records_add_source(Records *records, SourceSpan span, Span text) {
    buffer_add_span(&records->source, text);
    span.end = records->source.size;
    *(SourceSpan *)buffer_extend(&records->source_spans, sizeof span) = span;
}

// Only the first failure counts.
void records_fail(Records *records, int64_t line, const char *message);

// ---- Shortcuts where the records hold text, for cells that passed text_is_valid

// These two return room for the functions around them to fill.
static inline char *records_add_slot(Records *records, int64_t line, size_t size) {
    if (records->borrowed) buffer_add(&records->slots, records->borrowed, records->count * SLOT);
    records->borrowed = NULL;
    records->count++;
    buffer_add(&records->lines, &line, sizeof line);
    return buffer_extend(&records->slots, size);
}

static inline char *records_add_solution(Records *records, size_t cells) {
    size_t gap = (records->count - 1) * cells - records->solutions.size;
    if (gap) memset(buffer_extend(&records->solutions, gap), NOT_A_GRID + SOLUTION_UNSTATED, gap);
    return buffer_extend(&records->solutions, cells);
}

// Behind many tests, gcc takes one memcpy for rare, and makes it a string instruction, which is slow.
static inline void fill_slot(char slot[SLOT], const char cells[CELLS]) {
    UNROLLED (at, CELLS / 16) memcpy(slot + 16 * at, cells + 16 * at, 16);
    slot[CELLS - 1] = cells[CELLS - 1];
    slot[CELLS] = '\n';
}

static inline void records_add_text(Records *records, int64_t line, const char cells[CELLS]) {
    fill_slot(records_add_slot(records, line, SLOT), cells);
}

static inline void records_state_solution_text(Records *records, const char cells[CELLS]) {
    memcpy(records_add_solution(records, CELLS), cells, CELLS);
}

// Adds the puzzles that start `count` lines of one length. As the first records, lines of nothing else are taken in
// place, so they must outlive the records, and may be written to.
void records_add_lines(Records *records, char *lines, size_t length, size_t count, int64_t first_line);

// ---- Reading

// Writes nothing and returns false if the record is invalid, pencilmarks or a variant.
bool records_values(const Records *records, size_t index, uint8_t *values);
// Writes only with SOLUTION_READ.
SolutionState records_solution_values(const Records *records, size_t index, uint8_t *values);

static inline char *records_slot(const Records *records, size_t index) {
    return (records->borrowed ? records->borrowed : records->slots.data) + index * records_slot_size(records);
}

static inline Symbols records_symbols(const Records *records, size_t index) {
    return index < records->symbols.size ? (Symbols)records->symbols.data[index] : SYMBOLS_FROM_ONE;
}

// Whether each slot of clues is the line that the writer would make of it, blanks apart.
static inline bool records_are_lines(const Records *records) {
    return records_hold_text(records) && !records->symbols.size && !records->variants.size;
}

static inline int64_t records_line(const Records *records, size_t index) {
    return ((const int64_t *)records->lines.data)[index];
}
static inline size_t records_special_count(const Records *records) {
    return records->specials.size / sizeof(SpecialRecord);
}
static inline const SpecialRecord *records_specials(const Records *records) {
    return (const SpecialRecord *)records->specials.data;
}
static inline size_t records_pencilmark_count(const Records *records) {
    return records->pencilmarks.size / sizeof(uint16_t[CELLS]);
}

size_t records_invalid_count(const Records *records);

// NULL for a record that is just its slot.
const SpecialRecord *records_find_special(const Records *records, size_t index);

static inline bool special_is_invalid(const SpecialRecord *special) {
    return !special->is_pencilmarks && !special->is_variant;
}

// NULL for any other record.
static inline const lanedoku_variant *records_variant(const Records *records, size_t index) {
    const SpecialRecord *special = records->variants.size ? records_find_special(records, index) : NULL;
    return special && special->is_variant ? (const lanedoku_variant *)(records->variants.data + special->place) : NULL;
}

static inline const char *special_cause(const Records *records, const SpecialRecord *special) {
    return records->causes.data + special->place;
}

static inline const uint16_t *special_pencilmarks(const Records *records, const SpecialRecord *special) {
    return (const uint16_t *)records->pencilmarks.data + special->place * CELLS;
}

static inline SolutionState records_solution_state(const Records *records, size_t index) {
    size_t at = index * (size_t)records_cells(records);
    if (at >= records->solutions.size) return SOLUTION_UNSTATED;
    uint8_t first = (uint8_t)records->solutions.data[at];
    return first >= NOT_A_GRID ? (SolutionState)(first - NOT_A_GRID) : SOLUTION_READ;
}

// In the slots' encoding; NULL unless the state is SOLUTION_READ.
static inline const char *records_solution(const Records *records, size_t index) {
    if (records_solution_state(records, index) != SOLUTION_READ) return NULL;
    return records->solutions.data + index * (size_t)records_cells(records);
}
