// Splits JSON into tokens and checks its grammar, a line at a time.
//
// It also takes NaN and Infinity, which Python writes. In a document of nothing but lists of cells it takes what Python
// and JavaScript allow there too: comments, single quotes, None, and a comma before a closing bracket.
#pragma once

#include "io/span.h"

typedef enum {
    TOKEN_TEXT_ENDS,
    TOKEN_BAD,      // `error` says why.
    TOKEN_TOO_DEEP, // past NESTING_LIMIT
    TOKEN_OBJECT,
    TOKEN_ARRAY,
    TOKEN_END, // of either
    TOKEN_KEY,
    TOKEN_STRING,
    TOKEN_NUMBER,
    TOKEN_NULL, // or NaN
    TOKEN_BOOLEAN
} JsonToken;

typedef enum {
    EXPECT_VALUE,
    EXPECT_FIRST_ELEMENT,
    EXPECT_ELEMENT,
    EXPECT_FIRST_KEY,
    EXPECT_KEY,
    EXPECT_COLON,
    EXPECT_COMMA,
    EXPECT_NOTHING
} JsonExpectation;

typedef struct {
    Span text; // of the last key, string or number, without quotes and escapes
    const char *error;

    int depth;
    uint64_t objects; // Bit 0 says that the innermost container is an object, bit 1 the one around it, and so on.
    JsonExpectation expectation;
    bool is_strict; // It has seen something that a list of cells does not hold.
    Buffer unescaped;
} JsonScanner;

void json_scanner_reset(JsonScanner *scanner);

// Takes the next token from `rest`. With `is_cut` the line goes on, so a token that touches the end is left in `rest`.
// After an error, `rest` starts at the bad token.
JsonToken json_next(JsonScanner *scanner, Span *rest, bool is_cut);

// The same for a text of any number of whole lines.
JsonToken json_next_in_text(JsonScanner *scanner, Span *rest);

static inline bool json_is_complete(const JsonScanner *scanner) { return scanner->expectation == EXPECT_NOTHING; }
