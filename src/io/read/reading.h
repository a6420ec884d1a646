// The reading of one input, as the readers share it: where their records go, and what has been learned.
#pragma once

#include "io/read/dialect.h"
#include "io/read/found.h"
#include "io/read/options.h"
#include "io/read/records.h"

// Offsets into the text that the parser has seen. They mean something only where the source is kept.
typedef struct {
    uint64_t start, end;
} SourceRange;

typedef enum {
    FROM_PART, // of a line or a document, so the record has no text of its own
    FROM_LINE,
    FROM_JSON_LINE,
    FROM_GRID,     // Its text includes any title and frame above it.
    FROM_JSON_TEXT // The reader has kept its text.
} Origin;

typedef struct {
    int64_t line;
    const Found *puzzle;
    const Found *solution; // NULL where the layout has no place for one; FOUND_NOTHING where that place is empty
    Origin origin;
    SourceRange source;
    bool has_header;      // The last line of other text is its table's header.
    SourceKind json_kind; // These two go with FROM_JSON_TEXT.
    Span json_text;
    const uint8_t *values, *regions; // From the general readers, these stand in for the clues.
    Symbols symbols;
} Record;

// Records in a reader's own compact form. A large document gives too many to unpack at once.
typedef struct {
    Buffer bytes;
    size_t done;
    int64_t line;
    // Takes one record from the start of `rest`, and returns whether it has a solution.
    bool (*unpack)(Span *rest, Found *puzzle, Found *solution);
} Backlog;

typedef struct {
    const ReadOptions *options;
    Dialect dialect;
    int64_t line;     // the number of the line that is being read; it counts from any start
    Records *records; // of the piece that is being read

    // The rest is private to reading.c and the parser.
    int64_t first_line; // of the piece
    bool has_title;     // Text is skipped without a word if a grid comes next.
    int64_t title_line;
    Note preamble; // lines before the first record that consist mostly of cells
    size_t preamble_cells;
    Backlog backlog;
    Records after_backlog;
    bool is_in_run; // The parser keeps the source of a run afterwards.
    Buffer held;    // source text that no record has claimed
    uint64_t held_start;
    SourceRange last_text; // the last line in it that could be a header
} Reading;

void reading_add(Reading *reading, const Record *record);

// Takes over the backlog's buffer. Its records come before any that are added later.
void reading_add_backlog(Reading *reading, Backlog backlog);

// For a line that holds no record, and is not decoration.
void reading_skip(Reading *reading, int64_t line, Span text);
void reading_note(Reading *reading, NoteKind kind, int64_t line);

// Ends the reading of the input.
__attribute__((format(printf, 3, 4))) void reading_fail(Reading *reading, int64_t line, const char *format, ...);
static inline bool reading_has_failed(const Reading *reading) { return reading->records->failure.size; }

// Adds source text to the last record.
void reading_add_trailer(Reading *reading, SourceRange source);

// The last line of other text, where the source is kept; else empty.
Span reading_last_text(const Reading *reading);

// The line's number within the piece, for a reader that adds to `records` by itself.
static inline int64_t piece_line(const Reading *reading, int64_t line) { return line - reading->first_line; }

// ---- For the parser

// Where the source is kept, holds a line until it is clear which record it belongs to, if any.
SourceRange reading_hold(Reading *reading, Span text, Span ending);
// The line belongs to no record so far. `is_text` says that it could be a header.
void reading_pass(Reading *reading, SourceRange source, bool is_text);
void reading_drop_held(Reading *reading, uint64_t end);

// Counts a waiting title as other text.
void reading_settle_title(Reading *reading);

// Fills `records` from the backlog, and at its end from the records that followed it.
void reading_unpack_backlog(Reading *reading, Records *records);
static inline bool reading_has_backlog(const Reading *reading) { return reading->backlog.unpack; }

void reading_free(Reading *reading);
