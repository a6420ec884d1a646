// The text folder turns one puzzle's text into cells, at any size. It does no I/O, and allocates nothing.
//
// This header is the decoder that all layouts share. It knows these ways of writing a grid:
//
//     runs.h    53..7....6..195...          one word, perhaps among others or in a link
//     lists.h   [[5, 3, 0, ...], ...]       a list in brackets, over any number of lines
//     row.h     5 3 . . 7 . . . . 6 ...     one line with something between its cells
//     rows.h    5 3 . | . 7 . | . . .       a row to a line
#pragma once

#include "text/found.h"

// Finds the first grid that starts in the first line of the text. It may go on in the lines below.
FoundKind find_in_first_line(const Notation *notation, Span text, Found *found);

// Finds the next run or list that starts before the first line end of the text.
FoundKind find_next_in_line(const Notation *notation, Span text, Found *found);

// Steps through all the grids of a whole text, sound or damaged. `walk` starts as {text}.
typedef struct {
    Span rest;
    bool is_within_line;
} GridWalk;

FoundKind next_grid(const Notation *notation, GridWalk *walk, Found *found);

// The puzzle in a whole text, such as a field: the first with blanks, or else the first full grid. `has_other`, which
// may be NULL, tells whether a second puzzle stands there too.
FoundKind decode_puzzle(const Notation *notation, Span text, Found *found, bool *has_other);

// A stated solution. Prose may repeat the puzzle and show attempts, so the last full grid counts, or else the last
// grid.
FoundKind decode_solution(const Notation *notation, Span text, Found *found);

// A map of regions: any one character for each cell, or words. The regions are numbered in order of appearance.
FoundKind decode_regions(int size, Span text, Found *found);

// The labels of such a map: its words if they are as many as `cells`, or else its characters. Returns how many there
// are, of which it keeps MOST_CELLS.
int list_labels(Span text, int cells, Span labels[MOST_CELLS]);
