// A puzzle that is one word, with a character for each cell.
#pragma once

#include "text/found.h"

// Where the word that starts the text ends: at white space or at punctuation.
const char *find_word_end(Span text);

// `word` may also be a part of a link that has more around its cells. `found->where` is the run.
FoundKind read_run(const Notation *notation, Span word, Found *found);

// Finds FOUND_RULE if the text starts with a link or a string in one of the formats of text/variants.
FoundKind find_variant(Span text, Found *found);

// A line of HoDoKu's library format. With any deleted candidates, it is a grid of pencilmarks.
FoundKind read_hodoku_line(const Notation *notation, Span line, Found *found);

// A quick test for the shortcuts. Where it is false, read_run finds no solution that was cut short.
bool may_hold_cut_solution(const Notation *notation, Span text);
