// Which candidates a puzzle's solutions have.
#pragma once

#include <stdalign.h>

#include "grid/grid.h"

enum { PADDED_CELLS = 96 }; // a whole number of vectors

typedef struct {
    alignas(64) uint16_t once[PADDED_CELLS]; // the candidates of one solution or more
    uint16_t twice[PADDED_CELLS];            // those of two or more
} Census;
