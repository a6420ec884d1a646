// Which cells of a classic grid of values have clues, a bit for each.
#pragma once

#include <string.h>

#include "grid/grid.h"

// One multiplication gathers the bits of eight cells.
static inline unsigned clued_of_eight(const uint8_t values[8]) {
    const uint64_t ones = 0x0101010101010101, gather = 0x0002040810204081;
    uint64_t word;
    memcpy(&word, values, sizeof word);
    return (unsigned)(((word + 0x7f * ones) & 0x80 * ones) * gather >> 56);
}

static inline void find_clued(const uint8_t values[CELLS], uint64_t clued[2]) {
    clued[0] = 0;
    clued[1] = (uint64_t)(values[CELLS - 1] != 0) << (CELLS - 1) % 64;
    for (size_t cell = 0; cell + 8 <= CELLS; cell += 8)
        clued[cell / 64] |= (uint64_t)clued_of_eight(values + cell) << cell % 64;
}
