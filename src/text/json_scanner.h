// Splits JSON into tokens and checks its grammar. It also takes NaN and Infinity, which Python writes.
//
// A scanner holds no memory of its own, so a copy of it is a bookmark.
#pragma once

#include "text/span.h"

enum { NESTING_LIMIT = 64 };

typedef enum {
    TOKEN_CUT,      // The text ends before the next token does.
    TOKEN_BAD,      // `error` says why, and `rest` starts at the bad token.
    TOKEN_TOO_DEEP, // past NESTING_LIMIT
    TOKEN_END,      // of an object or an array
    TOKEN_KEY,
    TOKEN_OBJECT,
    TOKEN_ARRAY,
    TOKEN_STRING,
    TOKEN_NUMBER,
    TOKEN_NULL, // or NaN
    TOKEN_BOOLEAN
} JsonToken;

typedef enum {
    EXPECT_VALUE,
    EXPECT_FIRST_ELEMENT,
    EXPECT_FIRST_KEY,
    EXPECT_KEY,
    EXPECT_COLON,
    EXPECT_COMMA,
    EXPECT_NOTHING
} JsonExpectation;

// It starts as {.rest = text}. After TOKEN_CUT, `rest` may be pointed at the same bytes with more after them.
typedef struct {
    Span rest;
    bool text_goes_on; // Then a number or a word that touches the end is cut.

    Span token; // the last one, with its quotes
    const char *error;

    int depth;
    uint64_t objects; // Bit 0 says that the innermost container is an object, bit 1 the one around it, and so on.
    JsonExpectation expectation;
    size_t checked; // of a string that was cut, so that a long one is not scanned again and again
} JsonScanner;

JsonToken json_next(JsonScanner *scanner);

// A string without its quotes, or any other value as it stands.
static inline Span json_inside(Span value) {
    return starts_with(value, "\"") ? (Span){value.start + 1, value.end - 1} : value;
}

// Writes the inside of a sound string with its escapes undone, which never makes it longer. A surrogate pair becomes
// one character, and half of one becomes U+FFFD.
Span json_unescape(Span inside, char *copy);
