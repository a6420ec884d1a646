// Tells, many bytes at a time, which parts of a long text cannot hold a grid.
#pragma once

#include "text/span.h"

typedef struct {
    const char *start;
    size_t most_cells;
    bool is_prose;
} SkimmedLine;

// In both of these, `size` is the grid's.
SkimmedLine skim_last_line(int size, Span text);

// Whether somewhere a row's worth of cells stands with no word between them. The text must be whole blocks.
enum { SKIM_BLOCK = 64 };
bool may_hold_row(int size, Span text);
