// The reading of one input, as the readers share it: the text that is left, what has been learned, and where records
// go.
//
//     text.start                      a reader's line                    text.end
//     [title, numbers and rules above][the record ...][what follows ...]
//      the lead
//
// Nothing changes until a reader adds a record or passes text. So one that needs more text simply says so, and gets the
// same lead and line again.
#pragma once

#include "io/read/dialect.h"
#include "io/read/records.h"
#include "text/choice.h"

// The lines above a record whose meaning depends on that record.
typedef struct {
    Span title;       // with its line end; the start is NULL where there is none
    Span comment;     // one that may name a solution
    Span number_line; // the last
    int numbers;
} Lead;

typedef struct {
    const ReadOptions *options;
    Notation notation;
    Dialect dialect;
    Records *records; // of the piece that is being read
    Span text;
    Lead lead;
    int64_t line;        // of the start of `text`; it counts from any start
    uint64_t offset;     // likewise, in bytes
    int64_t first_line;  // of the piece
    bool is_in_piece;    // The text is the caller's, so records may borrow it, and it must be read to its end.
    bool lacks_last_end; // The input has ended within a line, whose end in `text` was added.
    bool is_part;        // The input goes on after the text, though this parser gets no more.
} Reading;

typedef struct {
    Found *puzzle;
    const Found *solution; // NULL where there is no place for one; FOUND_NOTHING where that place is empty
    Span regions, group;   // The start is NULL where there is no such field.
    bool has_other;        // It holds a second puzzle, which is left unread.
    bool is_anonymous;     // No name says that `puzzle` is one.

    // These go with a puzzle that is FOUND_RULE, whose size is not known until it is decoded. Each start may be NULL.
    Span cages, sums;   // in place of the text that was found
    Span clues;         // a field with a grid
    Span solution_text; // of `solution`
    bool is_free_text;  // Then clues and a solution may stand anywhere in `text`.

    Span text;           // all of its lines, with their ends
    const char *line_at; // a place on the line that it is known by; NULL is the start of `text`
    SourceSpan source;   // Its places count from the start of `text`.
    bool takes_lead;     // A title and numbers above it are its own, as they are above a grid.
} Record;

// Passes the lead and the record's text.
void reading_add(Reading *reading, Record *record);
__attribute__((format(printf, 4, 5))) void reading_add_damage(Reading *reading, Span text, SourceKind kind,
                                                              const char *format, ...);

// Passes the text up to `end`, which holds no record. With SOURCE_LOST it is not kept.
void reading_pass(Reading *reading, const char *end, SourceKind kind);
// Passes the lead, which ends at `end`, where no record follows it.
void reading_pass_lead(Reading *reading, const char *end);
// Passes a table's header, with its line end, and the lead above it.
void reading_pass_header(Reading *reading, Span header, char separator);

// Before a file's first record: fails if kept records of this shape cannot be written after those of earlier files.
enum { KEPT_TEXT = 1, KEPT_JSON_LINES, KEPT_DOCUMENT };
static inline uint32_t kept_table(int fields, char separator) { return (uint32_t)fields << 8 | (uint8_t)separator; }
void reading_require_shape(Reading *reading, uint32_t shape);

// For a shortcut that has added `count` records to `records` by itself, one for each line up to `end`.
static inline void reading_pass_lines(Reading *reading, const char *end, size_t count) {
    reading->offset += (uint64_t)(end - reading->text.start);
    reading->text.start = end;
    reading->line += (int64_t)count;
}

// Decodes the text of a puzzle's or a solution's field. `has_other` is as in decode_puzzle.
FoundKind reading_decode_puzzle(const Reading *reading, Span text, Found *puzzle, bool *has_other);
// A solution that is no grid is FOUND_DAMAGE, and so is any where the command reads none.
void reading_decode_solution(const Reading *reading, Span text, const Found *puzzle, Found *solution);

// The next line, as `records` numbers it.
static inline int64_t reading_next_line(const Reading *reading) { return reading->line - reading->first_line; }

void reading_note(Reading *reading, NoteKind kind, const char *at);

// Ends the reading of the input. `at` is NULL for a failure that concerns all of it.
__attribute__((format(printf, 3, 4))) void reading_fail(Reading *reading, const char *at, const char *format, ...);
static inline bool reading_has_failed(const Reading *reading) { return reading->records->failure.size; }
// Fails where the options allow no line to depend on others.
void reading_refuse_context(Reading *reading, const char *at, const char *need);

// Whether there are enough records for one chunk, so that a reader that could go on should pause.
bool reading_is_full(const Reading *reading);

// Whether any line from `from` on is more than empty or a comment.
typedef enum { NOTHING_FOLLOWS, CONTENT_FOLLOWS, MAY_FOLLOW } Following;
Following reading_following(const Reading *reading, const char *from);

// A line of just a number, perhaps in brackets, or of a size such as 9x9 or "16 16".
bool is_number_line(Span bare);
