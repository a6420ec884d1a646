// Learns which columns of a line hold its puzzle and its solution, from a header or from the first record.
#pragma once

#include "io/read/reader.h"

// Takes a line of other text for a header. Returns whether it names the puzzles' column.
bool columns_read_header(Reading *reading, Span line);

void columns_start(Columns *columns, char separator, int puzzle, int fields);

// Notes which field of a line held its puzzle, if it was a whole field.
void columns_learn(Reading *reading, Span line, Span puzzle);

// If `where` lies in the column that a header gave to the solutions, returns the fields after it; else the whole line.
Span columns_skip_solution(const Reading *reading, Span line, Span where);

// Adds the record of a line whose puzzle was found at `where`, with the solution that the line states.
void columns_add_record(Reading *reading, const Line *line, const Found *puzzle, Span where);
