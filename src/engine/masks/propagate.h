// Singles and locked candidates for one puzzle, in all nine boxes at once. lanes/sweep.h has the same rules.
#pragma once

#include "engine/masks/board.h"

typedef enum { BOARD_DEAD, BOARD_SOLVED, BOARD_STALLED } BoardState;

// The digits of each triad, less the naked singles of the two triads beside it.
INLINE void find_triads(const Masks x[9], const Masks singles[9], int along, int across, Masks triads[3]) {
    Masks taken[3];
    UNROLLED (i, 3) taken[i] = singles[i * across] | singles[i * across + along] | singles[i * across + 2 * along];
    UNROLLED (i, 3)
        triads[i] = (x[i * across] | x[i * across + along] | x[i * across + 2 * along]) &
                    ~(taken[(i + 1) % 3] | taken[(i + 2) % 3]);
}

INLINE void keep_completable_triads(Masks triads[3], bool are_rows) {
    Masks second[3], third[3];
    UNROLLED (i, 3) {
        second[i] = are_rows ? from_next_stack(triads[i]) : from_next_band(triads[i]);
        third[i] = are_rows ? from_previous_stack(triads[i]) : from_previous_band(triads[i]);
    }
    UNROLLED (i, 3)
        triads[i] &= (second[(i + 1) % 3] & third[(i + 2) % 3]) | (second[(i + 2) % 3] & third[(i + 1) % 3]);
}

// Returns the digits with two places or more in their box, and writes those with any to `present`.
INLINE Masks find_repeated(const Masks x[9], Masks *present) {
    Masks once[3], twice = {0};
    UNROLLED (i, 3) {
        once[i] = x[3 * i] | x[3 * i + 1] | x[3 * i + 2];
        twice |= (x[3 * i] & x[3 * i + 1]) | ((x[3 * i] | x[3 * i + 1]) & x[3 * i + 2]);
    }
    *present = once[0] | once[1] | once[2];
    return twice | (once[0] & once[1]) | ((once[0] | once[1]) & once[2]);
}

// A cell with no candidate, or with two digits that have no other place, leaves every triad looking sound.
INLINE bool has_impossible_cell(const Masks x[9], Masks repeated) {
    Masks impossible = {0};
    UNROLLED (place, 9) impossible |= where_empty(x[place]) | without_lowest(x[place] & ~repeated);
    return any_mask(impossible & IN_EVERY_BOX(ALL_DIGITS));
}

INLINE BoardState propagate(Board *board) {
    Masks x[9], kept_rows[3] = {0}, kept_cols[3] = {0}, repeated = {0};
    UNROLLED (place, 9) x[place] = board->places[place];
    for (bool first = true;; first = false) {
        Masks singles[9], rows[3], cols[3], changed = {0}, present;
        UNROLLED (place, 9) singles[place] = only_singles(x[place]);
        find_triads(x, singles, 1, 3, rows);
        find_triads(x, singles, 3, 1, cols);
        UNROLLED (i, 3) changed |= (rows[i] ^ kept_rows[i]) | (cols[i] ^ kept_cols[i]);
        if (!any_mask(changed) && !first) break;

        keep_completable_triads(rows, true);
        keep_completable_triads(cols, false);
        UNROLLED (i, 3) {
            kept_rows[i] = rows[i];
            kept_cols[i] = cols[i];
        }
        UNROLLED (place, 9) x[place] &= rows[place / 3] & cols[place % 3];
        repeated = find_repeated(x, &present);
        if (any_mask(present ^ IN_EVERY_BOX(ALL_DIGITS))) return BOARD_DEAD;
        UNROLLED (place, 9) x[place] &= ~repeated | where_empty(x[place] & ~repeated);
    }
    if (has_impossible_cell(x, repeated)) return BOARD_DEAD;
    Masks undecided = {0};
    UNROLLED (place, 9) {
        board->places[place] = x[place];
        undecided |= without_lowest(x[place]);
    }
    return any_mask(undecided) ? BOARD_STALLED : BOARD_SOLVED;
}
