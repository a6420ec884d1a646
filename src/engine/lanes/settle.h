// A sweep's last step for one digit of one box: it narrows the digit's triads, and places it if one cell is left.
#pragma once

#include "engine/lanes/state.h"

typedef struct {
    Plane dead, moved;
} Findings;

// A box's open cells, as they pass from digit to digit. Each digit waits for the one before it, and far longer if the
// cells pass through memory. So those from `first_held` on stay in registers, as many as there is room for.
typedef struct {
    Plane *stored, *held;
    int first_held;
} OpenCells;

INLINE void hold_open_cells(OpenCells open) {
    UNROLLED (place, 9) open.held[place] = open.stored[place];
}

INLINE Plane is_open(OpenCells open, int place) {
    if (place < open.first_held) return open.stored[place];
    return open.held[place];
}

// The open cells that a digit may take, and their rows and columns.
typedef struct {
    Plane cells[9];
    Triads lines;
} DigitCells;

// The cells must be added in order. With 16 registers, each is folded into its lines at once and not needed again.
INLINE void add_cell(DigitCells *found, int place, Plane cell) {
    int i = place / 3, j = place % 3;
    found->cells[place] = cell = in_register(cell);
    if (HAS_32_REGISTERS) {
        if (j == 2) found->lines.row[i] = in_register(or3(found->cells[3 * i], found->cells[3 * i + 1], cell));
        if (i == 2) found->lines.col[j] = in_register(or3(found->cells[j], found->cells[3 + j], cell));
    } else {
        found->lines.row[i] = j ? in_register(found->lines.row[i] | cell) : cell;
        found->lines.col[j] = i ? in_register(found->lines.col[j] | cell) : cell;
    }
    SPARE_REGISTERS();
}

// Closes the digit's cell in the lanes where it has only one.
INLINE void close_cell(OpenCells open, const DigitCells *found, Plane spread) {
    Plane row = NO_LANES;
    UNROLLED (place, 9) {
        if (!HAS_32_REGISTERS && place % 3 == 0) row = in_register(and_not(found->lines.row[place / 3], spread));
        Plane stays_open = HAS_32_REGISTERS ? and_unless(is_open(open, place), found->cells[place], spread)
                                            : and_not_both(is_open(open, place), row, found->lines.col[place % 3]);
        if (place < open.first_held) open.stored[place] = stays_open;
        else open.held[place] = stays_open;
        SPARE_REGISTERS();
    }
}

// Narrows a digit to the cells that were found for it. With one cell left it is placed. Returns the lanes in which it
// has more.
//
// A digit that was placed earlier has no cells. It keeps its triads even in a dead lane, since backtracking may keep
// the digit.
INLINE Plane settle_digit(Grids *grids, int box, int d, const DigitCells *found, OpenCells open, Findings *findings) {
    Triads *own = &grids->triads[box][d];
    const Plane *row = found->lines.row, *col = found->lines.col;
    Plane unplaced = grids->unplaced[box][d];
    UNROLLED (i, 3) {
        own->row[i] = or_but(row[i], own->row[i], unplaced);
        own->col[i] = or_but(col[i], own->col[i], unplaced);
        SPARE_REGISTERS();
    }
    findings->dead = or_but(findings->dead, unplaced, or3(row[0], row[1], row[2]));
    SPARE_REGISTERS();
    Plane spread = in_register(majority(row[0], row[1], row[2]));
    spread = in_register(spread | majority(col[0], col[1], col[2]));
    findings->moved = or_but(findings->moved, grids->unplaced[box][d], spread);
    grids->unplaced[box][d] = spread;
    close_cell(open, found, spread);
    return spread;
}
