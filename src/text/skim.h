// Tells, many bytes at a time, which parts of a long text cannot hold a grid.
#pragma once

#include "text/span.h"

typedef struct {
    int size;    // of the grid
    int letters; // how many of them, from A on, may be cells
} Skim;

typedef struct {
    const char *start;
    size_t most_cells;
    bool is_prose;
} SkimmedLine;

SkimmedLine skim_last_line(Skim skim, Span text);

// Whether somewhere a row's worth of cells stands with no word between them. The text must be whole blocks.
enum { SKIM_BLOCK = 64 };
bool may_hold_row(Skim skim, Span text);
