// The interface between the parser and the readers in io/layouts.
//
// To add a layout, write a file there that defines a Reader, and add a row to the table in io/layouts/readers.c. A
// reader sees lines, and answers whether it takes them. It gives its records to reading_add.
#pragma once

#include "io/read/reading.h"

typedef struct {
    Span text; // without its line end
    Span bare; // without white space too
    int64_t number;
    SourceRange source;

    // A line past RECORD_LIMIT comes in parts, and only to readers that take long lines.
    bool is_unfinished, is_continuation;

    // Whether any line with content follows. It is known only after the answer NEEDS_NEXT.
    enum { NEXT_UNKNOWN, NEXT_EXISTS, NEXT_NONE } next;
} Line;

typedef enum {
    DECLINED,  // The line is offered to the next reader.
    TAKEN,     // The reader has nothing left open.
    OPEN,      // The line is taken, and the next is offered to this reader's go_on before any other.
    NEEDS_NEXT // The line is offered again once `next` is known.
} Answer;

#define LAYOUT(layout) (1U << INPUT_##layout)

typedef struct {
    unsigned layouts;  // the values of --input that allow it, beside auto
    bool is_general;   // It reads other geometries, and then no other reader is offered a line.
    size_t state_size; // The state starts as all zeros, and lives as long as the parser.
    bool takes_long_lines;

    Answer (*start)(Reading *reading, void *state, const Line *line);

    // The rest may be NULL. An open reader is closed when it declines a line, and at the end of the input.
    Answer (*go_on)(Reading *reading, void *state, const Line *line);
    void (*close)(Reading *reading, void *state);
    void (*release)(void *state);

    // A shortcut for the commonest form of the layout. It takes whole records from the start of the text, counts their
    // lines in `reading->line`, and returns where it stopped. Its records must be those that the readers would give.
    char *(*take_run)(Reading *reading, void *state, char *text, const char *end);
    bool runs_by_line; // Each line of a run is one record, so the parser can keep their source.
} Reader;

// In the order in which a line is offered. It ends with NULL.
enum { MOST_READERS = 16 };
extern const Reader *const READERS[];

// For take_run: the first line of the text, if it ends in LF or CRLF and holds no other CR. Returns the start of the
// next line, or NULL.
static inline char *whole_line(char *text, const char *end, Line *line) {
    char *feed = memchr(text, '\n', (size_t)(end - text));
    if (!feed || feed == text || feed - text > RECORD_LIMIT) return NULL;
    line->text = (Span){text, feed - (feed[-1] == '\r')};
    return span_find(line->text, '\r') ? NULL : feed + 1;
}
