// A shortcut in removing clues from a classic puzzle: one that the others give back as a single needs no search.
#pragma once

#include "compose/symmetry.h"
#include "grid/grid.h"

typedef struct {
    UsedDigits taken;
    uint16_t blanks[BOXES]; // the places without a clue
} Singles;

static inline Singles singles_of(const uint8_t values[CELLS]) {
    Singles singles = {0};
#pragma GCC unroll 81
    for (int cell = 0; cell < CELLS; cell++) {
        used_toggle(&singles.taken, cell, values[cell]);
        singles.blanks[box_of(cell)] |= !values[cell] << place_of(cell);
    }
    return singles;
}

// Takes a clue out, or puts it back.
static inline void singles_toggle(Singles *singles, int cell, int value) {
    used_toggle(&singles->taken, cell, value);
    singles->blanks[COORDINATES[cell][2]] ^= 1U << COORDINATES[cell][3];
}

static inline void singles_toggle_orbit(Singles *singles, const uint8_t values[CELLS], Orbit orbit) {
    for (int i = 0; i < orbit.count; i++) singles_toggle(singles, orbit.cells[i], values[orbit.cells[i]]);
}

// Would the other clues give this one back at once, as a naked single or a hidden single in its box? It must have been
// toggled out.
static inline bool is_implied(const Singles *singles, int cell, int value) {
    enum { BOX_ROW = 07, BOX_COLUMN = 0111 }; // the places of a box's first row and first column
    const uint8_t *at = COORDINATES[cell];
    unsigned row = at[0], column = at[1], box = at[2], place = at[3];
    const uint16_t *rows = singles->taken.rows + row - place / 3;
    const uint16_t *columns = singles->taken.columns + column - place % 3;
    unsigned digit = (unsigned)value - 1, ruled_out = 1U << place;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        ruled_out |= (rows[i] >> digit & 1) * (BOX_ROW << 3 * i) | (columns[i] >> digit & 1) * (BOX_COLUMN << i);
    return (used_allows(&singles->taken, cell) == 1U << digit) | !(singles->blanks[box] & ~ruled_out);
}

// Takes the orbit out, and returns whether singles would restore it. Each cell is tested with the orbit's
// earlier cells removed, so singles restore them in reverse order.
static inline __attribute__((always_inline)) bool singles_remove(Singles *singles, const uint8_t values[CELLS],
                                                                 Orbit orbit) {
    bool is_free = true;
    for (int i = 0; i < orbit.count; i++) {
        int cell = orbit.cells[i], value = values[cell];
        singles_toggle(singles, cell, value);
        is_free &= is_implied(singles, cell, value);
    }
    return is_free;
}
