// The rules of markup: what people and programs put around cells, which is no part of any.
#pragma once

#include "text/span.h"

// Copies a line as plain ASCII, so that only cells, words, spaces and the separators , ; | and tab are left.
//
//     │ · 5 ║ ! 3      becomes   | . 5 | | 3       frames, and the blanks that typesetters use
//     ["5", '3'],                  5 ,  3  ,       brackets and quotes
//     <c>5</c><c>3</c>           5,3               the tags of XML and HTML
//     \mathbf{5} & 3 \\           5  , 3           LaTeX
//
// `copy` must be as long as the line. Characters that are not removed keep their columns.
Span without_markup(Span line, char *copy);

// Takes the ** of Markdown's bold type out of a copy. They could also be two blanks, so this is a second try.
Span without_bold(Span text, char *copy);

// Each of these takes a line without white space at its ends.

// A line that starts with #, or the fence around a block of Markdown.
bool is_comment(Span line);

// A line of a frame or a row of dashes, in any characters, or a line of nothing but brackets and separators.
bool is_rule(Span line);

// An empty line, or a spreadsheet's empty row.
static inline bool is_empty_row(Span line) { return consists_of(line, ",;\t \""); }

// The first byte that no text holds, or NULL. Tabs, line ends and form feeds are text.
const char *find_control_byte(Span text);
