// The six orders of the three columns of a stack, or of the three stacks. A set of orders has a bit for each.
#pragma once

#include <string.h>

#include "grid/grid.h"
#include "platform/unrolled.h"

enum { ALL_ORDERS = 0x3f };

// Orders 2n and 2n + 1 end alike.
static const uint8_t ORDERS[6][3] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1}, {2, 0, 1}, {1, 2, 0}, {2, 1, 0}};

// The orders that start with the members of a set of three bits, the lowest first.
static inline unsigned orders_starting_with(unsigned set) {
    static const uint8_t orders[8] = {ALL_ORDERS,      1 << 0 | 1 << 2, 1 << 1 | 1 << 4, 1 << 0,
                                      1 << 3 | 1 << 5, 1 << 2,          1 << 4,          1 << 0};
    return orders[set];
}

static inline unsigned orders_ending_with(int last) { return 3U << 2 * (2 - last); }

// The orders that differ from one only in its first `count` places.
static inline unsigned orders_like(unsigned order, int count) {
    const unsigned choices[4] = {1U << order, 1U << order, 3U << (order & 6), ALL_ORDERS};
    return choices[count];
}

// A grid's rows as given, and transposed.
static inline void read_rows(const uint8_t values[CELLS], uint8_t rows[2][9][9]) {
    memcpy(rows[0], values, CELLS);
    UNROLLED (row, 9)
        UNROLLED (column, 9) rows[1][column][row] = values[9 * row + column];
}
