// The text of a pattern: a puzzle, or a grid with a mark for each clue.
#pragma once

#include "grid/grid.h"
#include "text/span.h"

// Returns how many puzzles or patterns the text has, or 0 if the first is neither.
size_t read_marked_cells(Span text, uint8_t is_clue[CELLS]);
