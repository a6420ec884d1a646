// The fields of a line of CSV, TSV and their kin.
#pragma once

#include "io/span.h"

#define FIELD_SEPARATORS ",;\t|"

// Splits off the next field, quotes and all. `rest.start` is NULL after the last.
bool next_field(Span *rest, char separator, Span *field);

// Without white space and quotes.
Span unquoted(Span field);

int count_fields(Span line, char separator);

// Finds a field by its number from 0, and unquotes it. Past the last, it gives the line's end and returns false.
bool find_field(Span line, char separator, int column, Span *field);

// The separator that gives most fields, or 0.
char guess_separator(Span line);
