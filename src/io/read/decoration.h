// Lines that any layout may have around and between its puzzles. Each test takes a line without its white space.
#pragma once

#include "io/span.h"

bool is_comment(Span line);

// A line of a frame, in ASCII or in box-drawing characters.
bool is_rule(Span line);

// An empty line, or a spreadsheet's empty row.
static inline bool is_empty_row(Span line) { return consists_of(line, ",;\t "); }

// The code point of the box-drawing character that starts the text, or 0. They take three bytes each.
unsigned box_character(Span text);

// Copies the line with bars for the upright box-drawing characters, and dots for the blanks that typesetters use.
// `copy` must be as long as the line.
Span in_ascii(Span line, char *copy);
