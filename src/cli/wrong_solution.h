// A record's stated solution, and words for why it does not solve its puzzle.
#pragma once

#include "run/chunk.h"

// SOLUTION_READ and the grid, as a Result has it; or else another of those states.
int stated_solution(const Chunk *chunk, size_t index, const char **grid);

// Each adds nothing and returns false if there is no such fault. The record must be valid.
bool describe_clashing_clues(Buffer *out, const char *lead, const Chunk *chunk, size_t index);
bool describe_wrong_solution(Buffer *out, const Chunk *chunk, size_t index, const char *stated);

// For a solution that is SOLUTION_UNREADABLE, or missing.
void describe_unread_solution(Buffer *out, const Chunk *chunk, int state);

static inline int chunk_cells(const Chunk *chunk) {
    return chunk_geometry(chunk) ? chunk_geometry(chunk)->cells : CELLS;
}
