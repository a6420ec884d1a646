// The records of one piece of input.
//
//     slots      [81 cells \n][81 cells \n][?????????? \n][?????????? \n][81 cells \n]
//     lines           0            1             2              4             5
//     specials                              {2, cause}    {3, pencilmarks}
//
// A slot is a LANEDOKU_TEXT record and also a line of output, so plain input is solved where it was read.
#pragma once

#include "grid/grid.h"
#include "io/buffer.h"
#include "io/read/dialect.h"

enum { SLOT = CELLS + 1, SPECIAL_SLOT = '?' };

// A record that does not fit a slot.
typedef struct {
    size_t index;
    bool is_pencilmarks;
    size_t place; // an index into `pencilmarks`, or else where its cause starts in `causes`
} SpecialRecord;

// A stretch of the input as it was written. It starts where the one before it ends.
typedef enum {
    // Each record has one span of these kinds.
    SOURCE_ROW, // a line, or a row of a table; empty where the record has no text of its own
    SOURCE_GRID,
    SOURCE_JSON,
    SOURCE_FIRST_ELEMENT, // of a JSON array, without the bracket or comma before it
    SOURCE_ELEMENT,
    // These stand between records.
    SOURCE_HEADER,
    SOURCE_TRAILER, // more of the last record, such as the bottom of its frame
    SOURCE_ARRAY_END
} SourceKind;

typedef struct {
    SourceKind kind;
    size_t end;
    Columns columns; // as they were known then
} SourceSpan;

// In the first byte of a stated solution that is not 81 cells.
enum { SOLUTION_UNSTATED, SOLUTION_EMPTY, SOLUTION_UNREADABLE, SOLUTION_READ };

// A record of another geometry. Its slot then tells only whether it is valid.
typedef struct {
    uint8_t symbols, solution_state;
    uint8_t bytes[]; // the library's record, which for an invalid one starts with 255; and then the stated solution
} GeneralRecord;

static inline size_t general_stride(const lanedoku_geometry *geometry) {
    return sizeof(GeneralRecord) + geometry_record_size(geometry) + (size_t)geometry->cells;
}

static inline uint8_t *general_solution(const lanedoku_geometry *geometry, GeneralRecord *record) {
    return record->bytes + geometry_record_size(geometry);
}

// Parts of the input that were not read, which the user must hear of.
typedef enum {
    NOTE_TEXT,               // lines of other text among the puzzles
    NOTE_COMMENTED_ROWS,     // rows of a table that start with #
    NOTE_OTHER_PUZZLES,      // records with several candidates for the puzzle
    NOTE_UNPAIRED_SOLUTIONS, // a list of solutions that could not be matched to the puzzles
    NOTE_KINDS
} NoteKind;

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

typedef struct {
    size_t count;
    char *borrowed; // the slots, for as long as they are simply the input's first lines
    Buffer slots;
    Buffer lines; // int64_t: from the piece's first line as 0, so negative for a record begun earlier
    Buffer specials, causes, pencilmarks;
    Buffer solutions;            // 81 bytes a record, up to the last that states one
    Buffer general;              // a GeneralRecord for each, where there is a geometry
    Buffer source, source_spans; // only where the source is kept
    Note notes[NOTE_KINDS];
    Buffer failure; // why reading cannot go on, or empty
    int64_t failure_line;
} Records;

void records_clear(Records *records);
void records_free(Records *records);

static inline char *records_add_slot(Records *records, int64_t line) {
    if (records->borrowed) buffer_add(&records->slots, records->borrowed, records->count * SLOT);
    records->borrowed = NULL;
    records->count++;
    buffer_add(&records->lines, &line, sizeof line);
    char *slot = buffer_extend(&records->slots, SLOT);
    slot[CELLS] = '\n';
    return slot;
}

static inline void records_add_text(Records *records, int64_t line, const char cells[CELLS]) {
    memcpy(records_add_slot(records, line), cells, CELLS);
}

// Pencilmarks stay pencilmarks even where they say no more than clues would.
void records_add_pencilmarks(Records *records, int64_t line, const uint16_t candidates[CELLS]);
void records_add_invalid(Records *records, int64_t line, const char *cause);
void records_add_source(Records *records, SourceKind kind, Span text, const Columns *columns);
// The record is invalid until the caller fills it.
GeneralRecord *records_add_general(Records *records, const lanedoku_geometry *geometry);
// Gives each record that the classic readers found its GeneralRecord.
void records_generalize(Records *records, const lanedoku_geometry *geometry);
// Only the first failure counts.
void records_fail(Records *records, int64_t line, const char *message);

// Returns room for the last record's solution.
char *records_state_solution(Records *records);

// Adds `count` plain lines. As the first records they are taken in place, so they must outlive the records, and may be
// written to.
void records_add_lines(Records *records, char *lines, size_t count, int64_t first_line);

static inline char *records_slot(const Records *records, size_t index) {
    return (records->borrowed ? records->borrowed : records->slots.data) + index * SLOT;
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

// NULL for a record that is just its slot.
const SpecialRecord *records_find_special(const Records *records, size_t index);

static inline const char *special_cause(const Records *records, const SpecialRecord *special) {
    return records->causes.data + special->place;
}

static inline const uint16_t *special_pencilmarks(const Records *records, const SpecialRecord *special) {
    return (const uint16_t *)records->pencilmarks.data + special->place * CELLS;
}

// NULL where the record's layout has no place for a solution.
static inline const char *records_solution(const Records *records, size_t index) {
    return index * CELLS < records->solutions.size && records->solutions.data[index * CELLS] != SOLUTION_UNSTATED
               ? records->solutions.data + index * CELLS
               : NULL;
}

static inline GeneralRecord *records_general(const Records *records, const lanedoku_geometry *geometry, size_t index) {
    return (GeneralRecord *)(records->general.data + index * general_stride(geometry));
}
