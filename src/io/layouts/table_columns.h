// Finds which columns of a table hold the parts of its records: by a header's names, by the user's choice, or else by
// what the fields hold.
#pragma once

#include "io/read/reader.h"

// The columns that a header and the options give, in a table with that separator. `header` may be empty.
Columns columns_of_header(const Reading *reading, Span header, char separator);

// What the fields of one row hold.
typedef struct {
    int puzzle, solution; // from 1, or 0
    Content content;      // of the puzzle's field
    bool has_other;
    bool is_whole_field; // Some grid is all that its field holds.
    bool has_gap;        // An empty field stands before the first grid.
    bool is_code;        // A bracket opens before the first grid, and does not close within its field.
} Survey;

// `solution` is a column that is known to hold solutions, or 0.
Survey survey_row(const Reading *reading, const Columns *columns, Span row, int solution, Buffer *room);
