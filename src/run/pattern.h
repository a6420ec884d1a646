// Reads which cells are to hold clues.
#pragma once

#include "grid/grid.h"

// The input holds one puzzle in any layout, or one line or grid with x, X, * or # for clues. Failure ends the program.
void read_pattern(const char *argument, uint8_t is_clue[CELLS]);
