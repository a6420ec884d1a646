// Finds a puzzle in a line or a field, knowing nothing of the lines around it.
#pragma once

#include "io/read/found.h"

// Finds the puzzle among any other words: a run of cells, or cells with separators. `where` is set unless it finds
// nothing.
FoundKind find_puzzle(Span text, Found *found, Span *where);

// Whether the text holds a run that is a sound puzzle, and not a full grid.
bool holds_open_puzzle(Span text);

// Whether a quoted field of the text holds a list, as where pandas writes one into a table.
bool holds_list_field(Span text);

// Steps through all the runs of cells in a text, sound or damaged.
typedef struct {
    Span rest;
    size_t size;
    bool has_link;
} Runs;

Runs runs_start(Span text);
bool next_run(Runs *runs, Found *found, Span *where);

// False for a short damaged run, which may well be an identifier.
bool is_meant_as_puzzle(const Found *found, Span where);

// Finds a stated solution. Prose may repeat the puzzle and show attempts, so the last full grid counts, as a run or as
// nine rows. Where there is none, it finds what find_puzzle does.
FoundKind find_solution(Span text, Found *found);
