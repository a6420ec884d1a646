// The costly rules for all lanes: naked pairs, hidden pairs, a matching of cells to digits in every house, and a
// matching of every digit to the rows, columns and boxes at once.
#pragma once

#include "engine/escalation.h"
#include "engine/lanes/state.h"

typedef Plane House[9][DIGITS]; // [place in the house][digit]

// Spells out all 729 candidate planes, placed digits included.
NOINLINE void expand_candidates(Lanes *lanes) {
    const Searches *searches = &lanes->searches;
    for (int box = 0; box < BOXES; box++)
        for (int d = 0; d < DIGITS; d++)
            UNROLLED (place, 9)
                lanes->candidates[box][d][place] =
                    crossing(&searches->grids.triads[box][d], searches->allowed[box][d], place, lanes->uses_allowed) &
                    (searches->grids.open[box][place] | ~searches->grids.unplaced[box][d]);
}

INLINE Plane *candidate_in_house(Lanes *lanes, int house, int place, int d) {
    int cell = house_cell(house, place);
    return &lanes->candidates[box_of(cell)][d][place_of(cell)];
}

// Two rows of a matrix that hold the same two columns and nothing else take those columns from the other rows.
// With cells as rows that is a naked pair, and with digits as rows a hidden one.
INLINE void strike_pairs(Plane *matrix, int row_step, int col_step) {
    Plane paired[9] = {0};
    for (int a = 0; a < 9; a++) {
        Plane row[9], once = NO_LANES, twice = NO_LANES, thrice = NO_LANES;
        UNROLLED (i, 9) {
            row[i] = matrix[a * row_step + i * col_step];
            thrice = or_both(thrice, twice, row[i]);
            twice = or_both(twice, once, row[i]);
            once |= row[i];
        }
        for (int b = a + 1; b < 9; b++) {
            Plane same = twice & ~thrice;
            UNROLLED (i, 9) same = and_equal(same, row[i], matrix[b * row_step + i * col_step]);
            paired[a] |= same;
            paired[b] |= same;
        }
    }
    for (int i = 0; i < 9; i++) {
        Plane *col = matrix + i * col_step, taken = NO_LANES;
        UNROLLED (a, 9) taken = or_both(taken, paired[a], col[a * row_step]);
        UNROLLED (a, 9) col[a * row_step] = and_unless(col[a * row_step], taken, paired[a]);
    }
}

NOINLINE void strike_naked_pairs(House house) { strike_pairs((Plane *)house, DIGITS, 1); }
NOINLINE void strike_hidden_pairs(House house) { strike_pairs((Plane *)house, 1, DIGITS); }

// The lanes in which each cell can have a digit of its own. This sees pigeonholes of any size.
NOINLINE Plane can_match(House house, Plane fits[ALL_DIGITS + 1]) {
    // `fits` tells of each set of digits whether they can fill the first so many cells.
    fits[0] = ALL_LANES;
    for (unsigned set = 1; set <= ALL_DIGITS; set++) {
        const Plane *last_cell = house[__builtin_popcount(set) - 1];
        Plane any = NO_LANES;
        EACH_DIGIT (d, set) any = or_both(any, fits[set ^ 1U << d], last_cell[d]);
        fits[set] = any;
    }
    return fits[ALL_DIGITS];
}

// The lanes in which a digit can take one cell in each row of a band, at these columns of its three boxes.
INLINE Plane can_cross_band(const Lanes *lanes, int d, int band, const int columns[3]) {
    Plane x[3][3], any = NO_LANES;
    UNROLLED (stack, 3)
        UNROLLED (row, 3) x[stack][row] = lanes->candidates[3 * band + stack][d][3 * row + columns[stack]];
    UNROLLED (row, 3) {
        int a = next3(row), b = previous3(row);
        any = or_both(any, x[0][row], or_both(x[1][a] & x[2][b], x[1][b], x[2][a]));
    }
    return any;
}

// The lanes in which a digit still has a template: nine cells, one in each row, column and box.
NOINLINE Plane has_template(Lanes *lanes, int d) {
    Plane(*fits)[COLUMN_CHOICES] = (Plane(*)[COLUMN_CHOICES])lanes->fits, any = NO_LANES;
    for (int band = 0; band < 3; band++)
        for (int choice = 0; choice < COLUMN_CHOICES; choice++)
            fits[band][choice] = can_cross_band(lanes, d, band, (int[]){choice % 3, choice / 3 % 3, choice / 9});
    for (int top = 0; top < COLUMN_CHOICES; top++)
        for (unsigned turns = 0; turns < COLUMN_TURNS; turns++)
            any |= and3(fits[0][top], fits[1][turn_columns(top, turns)], fits[2][turn_columns(top, ~turns)]);
    return any;
}

// Applies the rules to `lanes->candidates`. Returns the lanes that lost a candidate; those that cannot match die.
NOINLINE Plane strike_subsets(Lanes *lanes) {
    Plane changed = NO_LANES, matched = ALL_LANES;
    for (int index = 0; index < HOUSES; index++) {
        House house;
        for (int place = 0; place < 9; place++)
            UNROLLED (d, DIGITS) house[place][d] = *candidate_in_house(lanes, index, place, d);
        strike_naked_pairs(house);
        strike_hidden_pairs(house);
        matched &= can_match(house, lanes->fits);
        for (int place = 0; place < 9; place++)
            UNROLLED (d, DIGITS) {
                Plane *candidate = candidate_in_house(lanes, index, place, d);
                changed = or_but(changed, *candidate, house[place][d]);
                *candidate = house[place][d];
            }
    }
    for (int d = 0; d < DIGITS; d++) matched &= has_template(lanes, d);
    lanes->dead |= lanes->stalled & ~matched;
    lanes->stalled &= matched;
    return changed & matched;
}

// Returns those of the `asking` lanes that lost a candidate, and so have more to sweep.
INLINE Plane apply_subsets(Lanes *lanes, Plane asking) {
    expand_candidates(lanes);
    Plane changed = strike_subsets(lanes) & asking;
    if (!any_lane(changed)) return changed;
    Plane *allowed = (Plane *)lanes->searches.allowed;
    const Plane *candidates = (const Plane *)lanes->candidates;
    for (int i = 0; i < CELLS * DIGITS; i++)
        allowed[i] = blend(lanes->uses_allowed ? allowed[i] : ALL_LANES, candidates[i], changed);
    lanes->uses_allowed = true;
    lanes->narrowed |= changed;
    lanes->stalled &= ~changed;
    return changed;
}
