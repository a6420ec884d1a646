// A shortcut in telling whether a classic puzzle needs a clue. It does if the solution has an unavoidable set that
// holds the clue and no other. The sets that lie in two lines of a band or stack are quick to find, and prove a third
// of needed clues. Those of two digits prove a tenth more, but take as long to find as that saves.
//
//     [1] 2  3 |[4] 5  6 |[7] 8  9        From the first line to the second, 1 leads to 4, 4 to 7, and 7 back to 1.
//     [4] 5  8 |[7] 9  2 |[1] 3  6        So the lines can trade these cells.
#pragma once

#include <stdbool.h>
#include <string.h>

#include "grid/grid.h"
#include "platform/unrolled.h"

enum { LINE_PAIRS = 18 }; // the rows and then the columns, each with the next of its band

// The digits of each digit's cycle in each pair of lines, as a mask.
typedef struct {
    uint16_t of[DIGITS][LINE_PAIRS];
} Cycles;

static const uint8_t NEXT_IN_BAND[9] = {1, 2, 0, 4, 5, 3, 7, 8, 6}, PREVIOUS_IN_BAND[9] = {2, 0, 1, 5, 3, 4, 8, 6, 7};

// Each mask starts as the one digit that its digit leads to. This is Warshall's algorithm, for eight pairs at once.
INLINE void close_cycles(Cycles *cycles, int first_pair) {
    typedef uint16_t EightMasks __attribute__((vector_size(16)));
    EightMasks reached[DIGITS];
    UNROLLED (digit, DIGITS) memcpy(&reached[digit], &cycles->of[digit][first_pair], sizeof *reached);
    UNROLLED (via, DIGITS) {
        uint16_t bit = (uint16_t)(1U << via);
        UNROLLED (digit, DIGITS)
            if (digit != via) reached[digit] |= reached[via] & (EightMasks)((reached[digit] & bit) == bit);
    }
    UNROLLED (digit, DIGITS) memcpy(&cycles->of[digit][first_pair], &reached[digit], sizeof *reached);
}

// Takes a solution as text or values. It must have no blank.
static inline void cycles_read(Cycles *cycles, const uint8_t solution[CELLS]) {
    static const uint16_t masks[16] = {0, 1, 2, 4, 8, 16, 32, 64, 128, 256};
    for (size_t row = 0; row < 9; row++)
        UNROLLED (column, 9) {
            size_t value = solution[9 * row + column] & 15;
            cycles->of[value - 1][row] = masks[solution[9 * NEXT_IN_BAND[row] + column] & 15];
            cycles->of[value - 1][9 + column] = masks[solution[9 * row + NEXT_IN_BAND[column]] & 15];
        }
    for (int pair = 0; pair < LINE_PAIRS; pair += 8)
        close_cycles(cycles, pair + 8 > LINE_PAIRS ? LINE_PAIRS - 8 : pair);
}

// Whether the puzzle would have another solution without this clue. False proves nothing. `clues` may hold it or not.
INLINE bool is_surely_needed(const Cycles *cycles, const UsedDigits *clues, int cell, int value) {
    unsigned digit = (unsigned)value - 1;
    bool is_needed = false;
    UNROLLED (side, 2) {
        const uint16_t *taken = side ? clues->columns : clues->rows;
        size_t line = COORDINATES[cell][side], next = NEXT_IN_BAND[line], previous = PREVIOUS_IN_BAND[line];
        unsigned others = taken[line] & ~(1U << digit);
        is_needed |= !(cycles->of[digit][9 * side + line] & (others | taken[next]));
        is_needed |= !(cycles->of[digit][9 * side + previous] & (others | taken[previous]));
    }
    return is_needed;
}
