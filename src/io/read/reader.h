// The interface between the parser and the readers in io/layouts.
//
// To add a layout, write a file there that defines a Reader, and add a row to the table in io/layouts/readers.c. A
// reader is offered a line, may look at all the text below it, and gives its records to reading_add.
#pragma once

#include "io/read/reading.h"

typedef struct {
    Span text;        // without its line end
    Span bare;        // without white space too
    const char *next; // the start of the next line
    bool is_long;     // It is past LINE_LIMIT, and `text` is only its start.
} Line;

typedef enum {
    DECLINED,   // The line is offered to the next reader.
    TAKEN,      // The reader has passed the line, and perhaps more.
    NEEDS_MORE, // It is called again when there is more text. It may say so only if the text goes on.
    OPEN        // It has passed some text, and its go_on is called before any other reader.
} Answer;

#define CTRL_Z "\x1a"
#define LAYOUT(layout) (1U << INPUT_##layout)

typedef struct {
    unsigned layouts;  // the values of --input that allow it, beside auto
    size_t state_size; // The state starts as all zeros, and lives as long as the parser.
    bool takes_long_lines;

    Answer (*start)(Reading *reading, void *state, const Line *line);

    // The rest may be NULL. go_on works on `reading->text`, and never declines.
    Answer (*go_on)(Reading *reading, void *state);
    void (*release)(void *state);

    // A shortcut for the commonest form of the layout, which takes whole records from the start of `reading->text`. It
    // must give what the readers would, and leave the same dialect.
    void (*take_run)(Reading *reading, void *state);
} Reader;

// In the order in which a line is offered. It ends with NULL.
enum { MOST_READERS = 12 };
extern const Reader *const READERS[];

static inline Span line_with_end(const Line *line) { return (Span){line->text.start, line->next}; }
static inline Span text_from(const Reading *reading, const char *start) { return (Span){start, reading->text.end}; }
