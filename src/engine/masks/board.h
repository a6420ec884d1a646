// The masks engine solves one puzzle at a time, with a 9-bit mask of candidates for each cell. It has the lowest
// latency.
//
// A puzzle takes nine vectors: vector p holds place p of every box, so that all work within boxes is vertical.
//
//     element   0     1     2     3     4     5     6     7     8     9     10    11-15
//     box       0     1     2     -     3     4     5     -     6     7     8     -        (- is always 0)
#pragma once

#include "engine/search.h"

typedef struct {
    Masks places[9];
} Board;

#define IN_EVERY_BOX(value) ((Masks){value, value, value, 0, value, value, value, 0, value, value, value})

INLINE int element_of(int box) { return box + box / 3; }
INLINE int box_at(int element) { return element - element / 4; }

// Lays nine houses of one kind out as a board's boxes: 0 for rows, 9 for columns, 18 for the boxes themselves.
INLINE void board_from_cells(Board *board, const uint16_t cells[CELLS], int first_house) {
    uint16_t elements[9][16] __attribute__((aligned(32))) = {0};
    UNROLLED (place, 9)
        UNROLLED (i, 9) elements[place][element_of(i)] = cells[house_cell(first_house + i, place)];
    memcpy(board, elements, sizeof elements);
}

INLINE void board_to_cells(const Board *board, uint16_t cells[CELLS], int first_house) {
    typedef uint16_t __attribute__((may_alias)) Element;
    const Element *elements = (const Element *)board;
    UNROLLED (place, 9)
        UNROLLED (i, 9) cells[house_cell(first_house + i, place)] = elements[16 * place + element_of(i)];
}

NOINLINE void board_read(Board *board, const uint16_t cells[CELLS]) { board_from_cells(board, cells, 18); }
NOINLINE void board_write(const Board *board, uint16_t cells[CELLS]) { board_to_cells(board, cells, 18); }

INLINE Masks without_lowest(Masks x) { return x & (x - 1); }
