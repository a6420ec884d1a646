// Kernel.census_add, in vectors of each kernel's own width.
#pragma once

#include "engine/census.h"
#include "engine/simd/common.h"

enum { CELLS_PER_VECTOR = sizeof(Plane) / sizeof(uint16_t), CENSUS_VECTORS = PADDED_CELLS / CELLS_PER_VECTOR };

typedef uint16_t CellMasks __attribute__((vector_size(sizeof(Plane)), aligned(2), may_alias));
typedef uint8_t CellDigits __attribute__((vector_size(CELLS_PER_VECTOR), aligned(1), may_alias));

// Most instruction sets cannot shift each element by its own amount, so this multiplies by 2, 4, 16 and 256 instead.
INLINE CellMasks masks_of_digits(CellDigits text, unsigned digit_shift) {
    CellMasks digit = __builtin_convertvector(text, CellMasks) - (uint16_t)('1' + digit_shift);
    digit += -(digit >> 15) & DIGITS;
    return (1 + (digit & 1)) * (1 + (digit >> 1 & 1) * 3) * (1 + (digit >> 2 & 1) * 15) * (1 + (digit >> 3) * 255);
}

static void census_add(Census *const *censuses, int count, const char solution[CELLS], unsigned digit_shift) {
    uint8_t text[PADDED_CELLS];
    __builtin_memcpy(text, solution, CELLS - 1);
    __builtin_memset(text + CELLS - 1, solution[CELLS - 1], PADDED_CELLS - (CELLS - 1));
    CellMasks masks[CENSUS_VECTORS];
    UNROLLED (i, CENSUS_VECTORS) {
        const void *cells = (i + 1) * CELLS_PER_VECTOR < CELLS ? (const void *)solution : text;
        masks[i] = masks_of_digits(((const CellDigits *)cells)[i], digit_shift);
    }
    for (int k = 0; k < count; k++) {
        CellMasks *once = (CellMasks *)censuses[k]->once, *twice = (CellMasks *)censuses[k]->twice;
        UNROLLED (i, CENSUS_VECTORS) {
            twice[i] |= once[i] & masks[i];
            once[i] |= masks[i];
        }
    }
}
