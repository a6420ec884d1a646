// Small questions about a piece of text.
#pragma once

#include "io/buffer.h"

static inline bool is_one_of(char c, const char *set) {
    while (*set && *set != c) set++;
    return *set;
}

static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

static inline bool starts_with(Span text, const char *start) {
    return span_size(text) >= strlen(start) && !memcmp(text.start, start, strlen(start));
}

static inline const char *span_find(Span text, char c) {
    return span_size(text) ? memchr(text.start, c, span_size(text)) : NULL;
}

// The size of the white space that starts `text`. Spreadsheets and web pages leave no-break spaces.
static inline int space_size(Span text) {
    if (!span_size(text)) return 0;
    char c = *text.start;
    if (c == ' ' || (c >= '\t' && c <= '\r') || c == '\xa0') return 1;
    return starts_with(text, "\xc2\xa0") ? 2 : 0;
}

// Printable ASCII but the space.
static inline bool is_visible(char c) { return (signed char)c > ' '; }

Span trim_spaces(Span text);

// Without white space. Most text has none at its ends.
static inline Span trimmed(Span text) {
    return span_size(text) && is_visible(*text.start) && is_visible(text.end[-1]) ? text : trim_spaces(text);
}

bool span_is(Span text, const char *word); // in any case
bool consists_of(Span text, const char *set);
size_t count_char(Span text, char c);
