// The sets of cells that a symmetry makes clues or blanks together.
#pragma once

#include <stdbool.h>

#include "lanedoku.h"

enum { LARGEST_ORBIT = 4 };

typedef struct {
    int count;
    uint8_t cells[LARGEST_ORBIT];
} Orbit;

static inline int image_of(lanedoku_symmetry symmetry, int size, int cell) {
    int row = cell / size, column = cell % size, last = size - 1;
    switch (symmetry) {
    case LANEDOKU_SYMMETRY_ROTATE180: return size * size - 1 - cell;
    case LANEDOKU_SYMMETRY_ROTATE90: return size * column + last - row;
    case LANEDOKU_SYMMETRY_MIRROR: return size * row + last - column;
    case LANEDOKU_SYMMETRY_FLIP: return size * (last - row) + column;
    case LANEDOKU_SYMMETRY_DIAGONAL: return size * column + row;
    default: return cell;
    }
}

// Empty unless `cell` is the least of its orbit, so that each orbit has one turn.
static inline Orbit orbit_of(lanedoku_symmetry symmetry, int size, int cell) {
    Orbit orbit = {1, {(uint8_t)cell}};
    for (int image = image_of(symmetry, size, cell); image != cell; image = image_of(symmetry, size, image)) {
        if (image < cell) return (Orbit){0};
        orbit.cells[orbit.count++] = (uint8_t)image;
    }
    return orbit;
}

// Can that many clues have the symmetry? Only an odd size has a centre, and only there does a mirror pass through
// cells.
static inline bool symmetry_allows(lanedoku_symmetry symmetry, int size, int clues) {
    if (symmetry == LANEDOKU_SYMMETRY_ROTATE90) return clues % 4 <= size % 2;
    return symmetry == LANEDOKU_SYMMETRY_NONE || symmetry == LANEDOKU_SYMMETRY_DIAGONAL || clues % 2 <= size % 2;
}
