// Decides which columns of a grid's rows hold its cells, where labels, margins and gaps between boxes stand among them.
#pragma once

#include "text/cells.h"

enum { MOST_FIELDS = 48 };

typedef struct {
    int count;
    Cell at[MOST_FIELDS];
    Span line;
    bool is_filler;     // It has only empty fields or only dashes, so it may be a blank row or a gap.
    bool is_heading;    // It counts the columns, though a row of 1 to 9 may also be a real one.
    bool is_underlined; // A rule follows it.
} Row;

// `rows` has as many as the size. `heading` is the line of column labels above them, or NULL.
FoundKind decode_rows(const Notation *notation, const Row *const *rows, const Row *heading, Found *found);
