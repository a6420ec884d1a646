// Singles and locked candidates for sixteen nodes, a box at a time. lanes/sweep.h explains the rules.
#pragma once

#include "engine/columns/state.h"

// A bit for each column.
typedef struct {
    unsigned dead, solved, stalled;
} Outcomes;

INLINE void find_completable_digits(const Masks p[3], const Masks q[3], Masks kept[3]) {
    UNROLLED (i, 3) kept[i] = (p[(i + 1) % 3] & q[(i + 2) % 3]) | (p[(i + 2) % 3] & q[(i + 1) % 3]);
}

// Returns something other than 0 in the columns where two cells have the same single.
INLINE Masks apply_naked_singles(Masks x[9]) {
    Masks taken = {0}, sum = {0}, singles[9];
    UNROLLED (place, 9) {
        singles[place] = only_singles(x[place]);
        taken |= singles[place];
        sum += singles[place];
    }
    UNROLLED (place, 9) x[place] = masks_without(x[place], taken) | singles[place];
    return sum ^ taken;
}

NOINLINE Outcomes sweep_columns(Columns *state) {
    Masks faults = {0}, moved = {0}, unsolved = {0};
    ROLLED (box, BOXES) {
        const uint8_t *others = BOX_NEIGHBOURS[box];
        Masks rows[3], cols[3], x[9], present;
        find_completable_digits(state->rows[others[0]], state->rows[others[1]], rows);
        find_completable_digits(state->cols[others[2]], state->cols[others[3]], cols);
        UNROLLED (place, 9) x[place] = state->cells[box][place] & rows[place / 3] & cols[place % 3];
        faults |= apply_naked_singles(x);

        Masks repeated = find_repeated(x, &present), least_cell = x[0];
        UNROLLED (place, 8) least_cell = lesser(least_cell, x[place + 1]);
        faults |= (present ^ ALL_DIGITS) | where_empty(least_cell);
        moved |= repeated ^ state->repeated[box];
        unsolved |= repeated;
        state->repeated[box] = repeated;

        UNROLLED (place, 9) {
            Masks hidden = masks_without(x[place], repeated);
            state->cells[box][place] = x[place] = hidden | (x[place] & where_empty(hidden));
        }
        UNROLLED (i, 3) {
            state->rows[box][i] = x[3 * i] | x[3 * i + 1] | x[3 * i + 2];
            state->cols[box][i] = x[i] | x[i + 3] | x[i + 6];
        }
    }
    unsigned alive = empty_elements(faults) & state->busy, solved = alive & empty_elements(unsolved);
    state->sweeps++;
    return (Outcomes){state->busy & ~alive, solved, alive & ~solved & empty_elements(moved)};
}

// New nodes have not been swept, so what the last sweep noted in their columns is set to rule nothing out.
INLINE void forget_sweep(Columns *state, unsigned columns) {
    const Masks bits = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    Masks fresh = (Masks)((bits & (uint16_t)columns) != 0);
    ROLLED (box, BOXES) {
        UNROLLED (i, 3) {
            state->rows[box][i] |= fresh;
            state->cols[box][i] |= fresh;
        }
        state->repeated[box] |= fresh;
    }
}
