// Says why a stated solution does not solve its puzzle. check and score share this.
#pragma once

#include "run/run.h"

// As "r1c1 and r1c2 are both 5".
void describe_clash(Buffer *out, const uint16_t grid[CELLS], const uint8_t cells[2]);

// Returns false, and adds nothing, if `stated` solves the puzzle. It must be valid text.
bool describe_misfit(Buffer *out, const uint16_t puzzle[CELLS], const char *stated);
