// A Span is a view of some bytes. This header has small questions about one.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *start, *end;
} Span;

static inline size_t span_size(Span span) { return (size_t)(span.end - span.start); }
static inline Span span_of(const char *text) { return (Span){text, text + strlen(text)}; }

// The first `size` bytes, or all if there are fewer.
static inline Span span_start(Span text, size_t size) {
    return span_size(text) > size ? (Span){text.start, text.start + size} : text;
}

static inline bool is_one_of(char c, const char *set) {
    while (*set && *set != c) set++;
    return *set;
}

// Unlike those of ctype.h, these do not depend on the locale.
static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool is_letter(char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; }
static inline bool is_line_end(char c) { return c == '\n' || c == '\r'; }
// Printable ASCII but the space.
static inline bool is_visible(char c) { return (signed char)c > ' '; }

static inline bool starts_with(Span text, const char *start) {
    return span_size(text) >= strlen(start) && !memcmp(text.start, start, strlen(start));
}

static inline bool starts_with_one_of(Span text, const char *set) {
    return span_size(text) && is_one_of(*text.start, set);
}

static inline bool ends_with_one_of(Span text, const char *set) {
    return span_size(text) && is_one_of(text.end[-1], set);
}

static inline const char *span_find(Span text, char c) {
    return span_size(text) ? memchr(text.start, c, span_size(text)) : NULL;
}

const char *span_find_text(Span text, const char *wanted);

// The first byte that is below the space or is one of the two given, or else the end.
const char *find_control_or(Span text, char one, char other);

// The first CR or LF, or else the end.
const char *find_line_end(Span text);

// Splits off the next line, without its LF, CRLF or CR. A last line with no end counts only if the text does not go on.
bool next_line(Span *rest, bool text_goes_on, Span *line);

// The size of the white space that starts `text`. Spreadsheets and web pages leave no-break spaces.
static inline int space_size(Span text) {
    if (!span_size(text)) return 0;
    char c = *text.start;
    if (c == ' ' || (c >= '\t' && c <= '\r') || c == '\xa0') return 1;
    return starts_with(text, "\xc2\xa0") ? 2 : 0;
}

Span trim_spaces(Span text);

// Without white space. Most text has none at its ends.
static inline Span trimmed(Span text) {
    return span_size(text) && is_visible(*text.start) && is_visible(text.end[-1]) ? text : trim_spaces(text);
}

// Without any of those characters at its ends.
Span trimmed_of(Span text, const char *set);

// Splits off the next stretch between any of the characters in `gaps`. Returns false at the end.
bool next_word(Span *rest, const char *gaps, Span *word);

// These compare ASCII letters in either case. A list of words ends with NULL.
bool span_is(Span text, const char *word);
bool span_is_any(Span text, const char *const *words);

bool spans_are_equal(Span a, Span b);
bool consists_of(Span text, const char *set);
bool holds_one_of(Span text, const char *set);
size_t count_char(Span text, char c);

#define DIGIT_CHARACTERS "0123456789"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
