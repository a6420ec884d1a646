// The grid folder holds the facts of Sudoku that all other folders use: cells, houses, encodings and isomorphisms.
//
// A house is a row, a column or a box. Cells count from 0, row by row; digits count from 0 too, as bit numbers.
#pragma once

#include <stdint.h>

enum { CELLS = 81, DIGITS = 9, BOXES = 9, HOUSES = 27, ALL_DIGITS = 0x1ff };

// Visits the digits of a candidate mask, lowest first.
#define EACH_DIGIT(digit, mask)                                                                                        \
    for (unsigned rest_##digit = (mask), digit; rest_##digit && (digit = __builtin_ctz(rest_##digit), 1);              \
         rest_##digit &= rest_##digit - 1)

// A box's nine places count row by row, as the boxes of the grid do.
static inline int box_cell(int box, int place) { return box / 3 * 27 + box % 3 * 3 + place / 3 * 9 + place % 3; }
static inline int box_of(int cell) { return cell / 27 * 3 + cell % 9 / 3; }
static inline int place_of(int cell) { return cell / 9 % 3 * 3 + cell % 3; }

// The other two boxes of each box's band, and then those of its stack.
static const uint8_t BOX_NEIGHBOURS[BOXES][4] = {{1, 2, 3, 6}, {0, 2, 4, 7}, {0, 1, 5, 8}, {4, 5, 0, 6}, {3, 5, 1, 7},
                                                 {3, 4, 2, 8}, {7, 8, 0, 3}, {6, 8, 1, 4}, {6, 7, 2, 5}};

// Houses 0-8 are rows, 9-17 columns and 18-26 boxes.
static inline int house_cell(int house, int place) {
    return house < 9 ? 9 * house + place : house < 18 ? 9 * place + house - 9 : box_cell(house - 18, place);
}

static inline int are_peers(int a, int b) {
    return a != b && (a / 9 == b / 9 || a % 9 == b % 9 || box_of(a) == box_of(b));
}

static inline int is_single(unsigned mask) { return mask && !(mask & (mask - 1)); }

// The lowest candidate, as people count it: 1 to 9.
static inline int digit_in(unsigned mask) { return __builtin_ctz(mask) + 1; }

// The arguments for "r%dc%d".
#define CELL_NAME(cell) (cell) / 9 + 1, (cell) % 9 + 1

// Of a 9-bit mask. Plain x86-64 has no instruction for it.
static inline int count_digits(unsigned mask) {
    return (int)((mask * 0x8040201ULL >> 3 & 0x111111111ULL) * 0x111111111ULL >> 32 & 15);
}

// Each cell's row, column and box, from 0 to 8, and its place in the box. Looking them up is quicker than dividing.
#define COORDINATES_AT(row, column)                                                                                    \
    { row, column, (row) / 3 * 3 + (column) / 3, (row) % 3 * 3 + (column) % 3 }
#define COORDINATES_IN_BOX(row, stack)                                                                                 \
    COORDINATES_AT(row, 3 * (stack)), COORDINATES_AT(row, 3 * (stack) + 1), COORDINATES_AT(row, 3 * (stack) + 2)
#define COORDINATES_IN_ROW(row) COORDINATES_IN_BOX(row, 0), COORDINATES_IN_BOX(row, 1), COORDINATES_IN_BOX(row, 2)
static const uint8_t COORDINATES[CELLS][4] = {COORDINATES_IN_ROW(0), COORDINATES_IN_ROW(1), COORDINATES_IN_ROW(2),
                                              COORDINATES_IN_ROW(3), COORDINATES_IN_ROW(4), COORDINATES_IN_ROW(5),
                                              COORDINATES_IN_ROW(6), COORDINATES_IN_ROW(7), COORDINATES_IN_ROW(8)};

// The digits placed in each house.
typedef struct {
    uint16_t rows[9], columns[9], boxes[9];
} UsedDigits;

// Adds a value of 1 to 9, or takes it out again.
static inline void used_toggle(UsedDigits *taken, int cell, int value) {
    unsigned digit = 1U << value >> 1;
    taken->rows[COORDINATES[cell][0]] ^= digit;
    taken->columns[COORDINATES[cell][1]] ^= digit;
    taken->boxes[COORDINATES[cell][2]] ^= digit;
}

static inline unsigned used_allows(const UsedDigits *taken, int cell) {
    const uint8_t *houses = COORDINATES[cell];
    return ALL_DIGITS & ~(taken->rows[houses[0]] | taken->columns[houses[1]] | taken->boxes[houses[2]]);
}
