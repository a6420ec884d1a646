// The rows and fields of CSV, TSV and their kin, by RFC 4180 with any separator.
//
// A field that starts with a quote runs to the next quote that is not doubled, whatever it holds. A quote anywhere else
// is text.
#pragma once

#include "io/buffer.h"

#define FIELD_SEPARATORS ",;\t|"

// The search for the end of a row, which can go on when more text has come. It starts as all zeros.
typedef struct {
    size_t size; // of the row so far
    enum { AT_FIELD_START, IN_PLAIN_FIELD, IN_QUOTES, AFTER_QUOTE } place;
    size_t quote;        // where the last quoted field starts
    bool spans_lines;    // That field does.
    bool has_lost_quote; // Text follows the quote that ends a field of several lines, so that quote is another field's.
} RowScan;

// Any of `separators` ends a field. Returns whether the row ends within the text, at a line end that is `size` bytes
// in.
bool find_row_end(RowScan *scan, Span text, const char *separators);

// Splits off the next field, quotes and all. `rest.start` is NULL after the last. Any run of spaces is one separator.
bool next_field(Span *rest, char separator, Span *field);

int count_fields(Span row, char separator);

// The separator that gives most fields, or 0.
char guess_separator(Span row);

// Without the white space and the quotes around it.
Span unquoted(Span field);

// The same, with doubled quotes made single. The result may lie in `room`.
Span field_text(Span field, Buffer *room);
