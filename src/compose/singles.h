// A shortcut in removing clues from a classic puzzle: one that the others give back as a single needs no search.
#pragma once

#include <stdbool.h>

#include "grid/grid.h"
#include "platform/unrolled.h"

// A stack is a band of the transposed grid, so `side` is 0 for rows and bands, and 1 for columns and stacks.
//
//     houses    [boxes by stack: 9 bits][boxes by band: 9][columns: 9][rows: 9]
//     blanks    [third line: 9 bits][second: 9][first: 9]
typedef struct {
    UsedDigits taken;
    uint32_t blanks[2][3];   // by side and band
    uint64_t houses[DIGITS]; // in which each digit is a clue
} Singles;

// A cell's bits in those masks.
typedef struct {
    uint64_t houses;
    uint32_t blank[2];
    uint32_t line[2], box;
    uint8_t band[2];
} CellBits;

#define BAND_BITS(row, column, mask) ((uint32_t)(mask) << 9 * ((row) % 3) << (column))
#define CELL_BITS(r, c)                                                                                                \
    {                                                                                                                  \
        1ULL << (r) | 1ULL << 9 << (c) | 1ULL << 18 << ((r) / 3 * 3 + (c) / 3) |                                       \
            1ULL << 27 << ((c) / 3 * 3 + (r) / 3),                                                                     \
            {BAND_BITS(r, c, 1), BAND_BITS(c, r, 1)}, {BAND_BITS(r, 0, 0777), BAND_BITS(c, 0, 0777)},                  \
            BAND_BITS(0, (c) / 3 * 3, 07007007), {                                                                     \
            (r) / 3, (c) / 3                                                                                           \
        }                                                                                                              \
    }
#define TRIAD_BITS(r, c) CELL_BITS(r, c), CELL_BITS(r, (c) + 1), CELL_BITS(r, (c) + 2)
#define ROW_BITS(r) TRIAD_BITS(r, 0), TRIAD_BITS(r, 3), TRIAD_BITS(r, 6)
static const CellBits BITS_OF_CELL[CELLS] = {ROW_BITS(0), ROW_BITS(1), ROW_BITS(2), ROW_BITS(3), ROW_BITS(4),
                                             ROW_BITS(5), ROW_BITS(6), ROW_BITS(7), ROW_BITS(8)};

// Takes a clue out, or puts it back.
INLINE void singles_toggle(Singles *singles, int cell, int value) {
    const CellBits *bits = &BITS_OF_CELL[cell];
    used_toggle(&singles->taken, cell, value);
    singles->houses[value - 1] ^= bits->houses;
    UNROLLED (side, 2) singles->blanks[side][bits->band[side]] ^= bits->blank[side];
}

// The solution is text or values.
static inline void singles_read(Singles *singles, const uint8_t values[CELLS], const uint8_t solution[CELLS]) {
    *singles = (Singles){0};
    for (int i = 0; i < 9; i++) {
        singles->taken.rows[i] = singles->taken.columns[i] = singles->taken.boxes[i] = ALL_DIGITS;
        singles->houses[i] = UINT64_MAX;
    }
    for (int cell = 0; cell < CELLS; cell++)
        if (!values[cell]) singles_toggle(singles, cell, solution[cell] & 15);
}

// Would the other clues give this one back at once, as a naked or a hidden single?
INLINE bool is_implied(const Singles *singles, int cell, int value) {
    static const uint32_t of_lines[8] = {0, 0777, 0777000, 0777777, 0777000000, 0777000777, 0777777000, 0777777777};
    static const uint32_t of_boxes[8] = {0, 07, 070, 077, 0700, 0707, 0770, 0777};
    const CellBits *bits = &BITS_OF_CELL[cell];
    uint64_t houses = singles->houses[value - 1] ^ bits->houses;
    if (!used_allows(&singles->taken, cell)) return true;
    bool is_single = false;
    UNROLLED (side, 2) {
        uint64_t in_band = houses >> 9 * side >> 3 * bits->band[side];
        uint32_t across = (houses >> 9 * !side & 0777) | of_boxes[in_band >> 18 & 7];
        uint32_t places = singles->blanks[side][bits->band[side]] & ~(of_lines[in_band & 7] | across * 01001001);
        is_single |= !(places & bits->line[side]) | (!side && !(places & bits->box));
    }
    return is_single;
}
