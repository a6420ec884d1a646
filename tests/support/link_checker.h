// Checks a step's links by the rules of Sudoku alone. It shares no code with the search for chains.
#pragma once

#include "lanedoku.h"

// Returns the index of the first link that does not follow, or -1 if all do and the step's result is what they
// conclude.
long first_bad_link(const lanedoku_step *step);
