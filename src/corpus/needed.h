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

// For the rows and then the columns, and for each digit from 0: the digit beside it in the next line of the band.
//
//     [that digit as a mask: 9 bits][as a number: 4 bits]
typedef struct {
    uint16_t beside[2][9][DIGITS];
} Cycles;

static const uint8_t NEXT_IN_BAND[9] = {1, 2, 0, 4, 5, 3, 7, 8, 6}, PREVIOUS_IN_BAND[9] = {2, 0, 1, 5, 3, 4, 8, 6, 7};

// Takes a solution as text or values.
static inline void cycles_read(Cycles *cycles, const uint8_t solution[CELLS]) {
    for (size_t row = 0; row < 9; row++)
        UNROLLED (column, 9) {
            size_t digit = (solution[9 * row + column] & 15U) - 1;
            uint16_t entry = (uint16_t)(16U << digit | digit);
            size_t above = PREVIOUS_IN_BAND[row], left = PREVIOUS_IN_BAND[column];
            cycles->beside[0][above][(solution[9 * above + column] & 15U) - 1] = entry;
            cycles->beside[1][left][(solution[9 * row + left] & 15U) - 1] = entry;
        }
}

// Is the digit in a cycle of at most four, none of which is taken?
INLINE bool has_free_cycle(const uint16_t beside[DIGITS], unsigned digit, unsigned taken) {
    unsigned entry = beside[digit], cycle = entry;
    UNROLLED (step, 3) cycle |= entry = beside[entry & 15];
    return !((cycle >> 4 & taken) | (~cycle >> 4 & 1U << digit));
}

// Whether the puzzle would have another solution without this clue. False proves nothing. `clues` may hold it or not.
INLINE bool is_surely_needed(const Cycles *cycles, const UsedDigits *clues, int cell, int value) {
    unsigned digit = (unsigned)value - 1;
    bool is_needed = false;
    UNROLLED (side, 2) {
        const uint16_t *taken = side ? clues->columns : clues->rows;
        size_t line = COORDINATES[cell][side], next = NEXT_IN_BAND[line], previous = PREVIOUS_IN_BAND[line];
        unsigned others = taken[line] & ~(1U << digit);
        is_needed |= has_free_cycle(cycles->beside[side][line], digit, others | taken[next]);
        is_needed |= has_free_cycle(cycles->beside[side][previous], digit, others | taken[previous]);
    }
    return is_needed;
}
