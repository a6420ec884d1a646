// A line as a list of cells: a row of a grid, or a whole puzzle with something between its cells.
#pragma once

#include "io/read/found.h"

static inline bool is_clue(char c) { return c >= '1' && c <= '9'; }
static inline bool is_blank(char c) { return c == '.' || c == '0' || c == '_' || c == 'x' || c == 'X' || c == '*'; }

typedef struct {
    int count;
    int strays;     // cells that hold something else
    int empties;    // blanks that are empty fields
    int dashes;     // blanks that are dashes
    int blanks;     // all other blanks
    int floats;     // cells such as 5.0
    int big_values; // strays that a 16x16 grid may hold
    char first_stray;
    bool has_lists;          // of candidates
    bool has_unequal_groups; // Its groups of cells differ in length.
    uint16_t candidates[CELLS];
} CellList;

void read_cell_list(Span line, CellList *list);

// The separator of a line's cells, or 0 for spaces.
char find_cell_separator(Span line);

// The candidates of a word that is one cell, or 0 if it is something else.
unsigned read_cell(Span word);

// Splits off the next word between spaces and the bars of a frame. Returns false at the end.
bool next_word(Span *rest, Span *word);
