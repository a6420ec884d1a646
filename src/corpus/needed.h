// A shortcut in telling whether a classic puzzle needs a clue. It does if the solution has an unavoidable set that
// holds the clue and no other. The sets that lie in two lines of a band or stack are quick to find, and prove a third
// of needed clues. Those of two digits prove a tenth more, but take as long to find as that saves.
//
//     [1] 2  3 |[4] 5  6 |[7] 8  9        From the first line to the second, 1 leads to 4, 4 to 7, and 7 back to 1.
//     [4] 5  8 |[7] 9  2 |[1] 3  6        So the lines can trade these cells.
#pragma once

#include <stdbool.h>

#include "grid/grid.h"
#include "platform/unrolled.h"

// For the rows and then the columns, each paired with the next of its band: the digits of each digit's cycle, as a
// mask. One of more than four is seldom free of clues, and all nine digits stand in for it.
typedef struct {
    uint16_t of[2][9][DIGITS];
} Cycles;

static const uint8_t NEXT_IN_BAND[9] = {1, 2, 0, 4, 5, 3, 7, 8, 6}, PREVIOUS_IN_BAND[9] = {2, 0, 1, 5, 3, 4, 8, 6, 7};

// `one` holds where each digit leads: [that digit as a mask: 9 bits][as a number: 8 bits]
INLINE void follow_cycles(const uint32_t one[DIGITS], uint16_t cycles[DIGITS]) {
    uint32_t two[DIGITS]; // the same after two steps, with both in the mask
    UNROLLED (digit, DIGITS) two[digit] = one[(uint8_t)one[digit]] | (one[digit] & ~UINT8_MAX);
    UNROLLED (digit, DIGITS) {
        unsigned four = (two[(uint8_t)two[digit]] | two[digit]) >> 8;
        cycles[digit] = (uint16_t)(four | ((four >> digit & 1) - 1));
    }
}

// Takes a solution as text or values.
static inline void cycles_read(Cycles *cycles, const uint8_t solution[CELLS]) {
    static const uint32_t entries[16] = {0, 0x100, 0x201, 0x402, 0x803, 0x1004, 0x2005, 0x4006, 0x8007, 0x10008};
    uint8_t values[CELLS];
    for (int cell = 0; cell < CELLS; cell++) values[cell] = solution[cell] & 15;
    UNROLLED (side, 2)
        for (size_t line = 0, across = side ? 1 : 9, along = side ? 9 : 1; line < 9; line++) {
            const uint8_t *first = values + line * across, *second = values + NEXT_IN_BAND[line] * across;
            uint32_t by_value[1 + DIGITS];
            UNROLLED (i, 9) by_value[first[i * along]] = entries[second[i * along]];
            follow_cycles(by_value + 1, cycles->of[side][line]);
        }
}

// Whether the puzzle would have another solution without this clue. False proves nothing. `clues` may hold it or not.
INLINE bool is_surely_needed(const Cycles *cycles, const UsedDigits *clues, int cell, int value) {
    unsigned digit = (unsigned)value - 1;
    bool is_needed = false;
    UNROLLED (side, 2) {
        const uint16_t *taken = side ? clues->columns : clues->rows;
        size_t line = COORDINATES[cell][side], next = NEXT_IN_BAND[line], previous = PREVIOUS_IN_BAND[line];
        unsigned others = taken[line] & ~(1U << digit);
        is_needed |= !(cycles->of[side][line][digit] & (others | taken[next]));
        is_needed |= !(cycles->of[side][previous][digit] & (others | taken[previous]));
    }
    return is_needed;
}
