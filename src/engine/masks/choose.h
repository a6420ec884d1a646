// Picks the cell to guess at. Among those with the fewest candidates, it takes the one with the least
//
//     2 * (other open cells in its two triads) + (closed cells in its box)
//
// for the reason that lanes/choose.h gives.
#pragma once

#include "engine/masks/board.h"

typedef struct {
    int place, element;
} Spot;

#define ELEMENT_NUMBERS ((Masks){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})

// The board must have an open cell.
INLINE Spot choose_spot(const Board *board) {
    enum { NEVER = 0x7fff };
    // Counts are of closed cells, and negative, as a comparison gives -1.
    Masks rest[9], closed[9], in_row[3], in_col[3];
    UNROLLED (place, 9) {
        rest[place] = without_lowest(board->places[place]);
        closed[place] = where_empty(rest[place]);
    }
    UNROLLED (i, 3) {
        in_row[i] = closed[3 * i] + closed[3 * i + 1] + closed[3 * i + 2];
        in_col[i] = closed[i] + closed[i + 3] + closed[i + 6];
    }
    // A closed cell counts as -1, and the bias keeps every score positive. A key is score << 8 | place << 4 | element.
    enum { BIAS = 12 };
    Masks base = BIAS - (in_row[0] + in_row[1] + in_row[2]);
    for (;;) {
        // Strikes one more candidate from every cell, until an open cell runs out.
        Masks best = (Masks){0} + NEVER;
        UNROLLED (place, 9) {
            rest[place] = without_lowest(rest[place]);
            Masks score = base + 2 * (in_row[place / 3] + in_col[place % 3]);
            Masks passed_over = (closed[place] | ~where_empty(rest[place])) & NEVER;
            best = lesser(best, score << 8 | (uint16_t)(place << 4) | passed_over);
        }
        unsigned key = least(best | ELEMENT_NUMBERS);
        if (key != NEVER) return (Spot){(int)(key >> 4 & 15), (int)(key & 15)};
    }
}

INLINE void place_digit(Board *board, Spot spot, unsigned digit_bit) {
    board->places[spot.place] &= ~where_empty(ELEMENT_NUMBERS ^ (uint16_t)spot.element) | (uint16_t)digit_bit;
}
