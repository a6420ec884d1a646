// A key that two grids share exactly if they are isomorphs. It is not their canonical form, and is never shown.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "grid/grid.h"

// One isomorph of the grid, with two digits to a byte. Only the first class_key_size bytes count.
//
//     any grid       [clues * 2 + whether cell 80 has one][80 bits: the other cells with clues][the clues]
//     a solved one   [SOLVED_KEY][rows 2 to 8 without their last cells]      its first row is 123456789
typedef struct {
    uint8_t bytes[52];
} ClassKey;

enum { KEY_MASK_SIZE = 11, SOLVED_KEY = 0xfe, SOLVED_KEY_SIZE = 29, INVALID_KEY = 0xff };

static inline size_t class_key_size(const uint8_t *key) {
    return *key == SOLVED_KEY ? SOLVED_KEY_SIZE : KEY_MASK_SIZE + (size_t)(*key / 2 + 1) / 2;
}

// With `is_exact` only equal grids share a key.
void class_key(const uint8_t values[CELLS], bool is_exact, ClassKey *key);
