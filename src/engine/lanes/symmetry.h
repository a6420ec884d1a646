// Recognises a guess whose two branches have equally many solutions, so that one of them can be counted twice.
//
// Take a cell with just the digits a and b. Suppose that its box belongs to a set of boxes in each of which a and b
// have the same triads, and that no box outside the set can put a or b into a line of those triads:
//
//       ab  .  .  |  ab  .  .  |  .  .  .        The set is the first two boxes. Swapping a and b in them turns
//       ab  .  .  |  ab  .  .  |  .  .  .        each solution with a in the first cell into one with b there.
//        .  .  .  |   .  .  .  |  a  b  .
//
// The four cells are then an unavoidable set without a clue. Pencilmarks could forbid the swap, so they rule this out.
#pragma once

#include "engine/lanes/state.h"

INLINE Plane has_two_digits(const Plane digits[DIGITS]) {
    Plane once = NO_LANES, twice = NO_LANES, thrice = NO_LANES;
    UNROLLED (d, DIGITS) {
        thrice = or_both(thrice, twice, digits[d]);
        twice = or_both(twice, once, digits[d]);
        once |= digits[d];
    }
    return and_not(twice, thrice);
}

// Writes the triads that either digit has in a box, and returns the lanes in which the two digits differ there.
INLINE Plane compare_digits(const Triads triads[DIGITS], const Plane digits[DIGITS], Triads *either) {
    enum { STEP = sizeof(Triads) / sizeof(Plane) };
    Plane differ = NO_LANES;
    ROLLED (k, STEP) {
        const Plane *triad = (const Plane *)triads + k;
        Plane any = digits[0] & triad[0], odd = any;
        UNROLLED (i, DIGITS - 1) {
            Plane has = digits[i + 1] & triad[(i + 1) * STEP];
            any = in_register(any | has);
            odd = in_register(odd ^ has);
        }
        ((Plane *)either)[k] = any;
        differ |= odd;
    }
    return differ;
}

// Whether each of the three boxes of a band or stack shares a line with the next.
typedef Plane Links[3];

// Marks every box of a band or stack that is linked to a marked one. Returns the lanes in which that changed anything.
INLINE Plane spread_marks(Plane *marked, int step, const Links links) {
    Plane changed = NO_LANES;
    UNROLLED (i, 3) {
        Plane *a = &marked[i * step], *b = &marked[next3(i) * step], spreading = links[i] & (*a ^ *b);
        *a |= spreading;
        *b |= spreading;
        changed |= spreading;
    }
    return changed;
}

// Returns those of the `guessing` lanes whose guess is symmetric.
NOINLINE Plane find_symmetric_guesses(const Grids *grids, const Guess *guess, Plane guessing) {
    Plane digits[DIGITS], outside[BOXES]; // a box is outside the set if the digits differ there, or in a linked box
    Triads either[BOXES];
    Links in_band[3], in_stack[3];
    guessing &= has_two_digits(guess->digits);
    UNROLLED (d, DIGITS) digits[d] = in_register(guess->digits[d]);
    ROLLED (box, BOXES) outside[box] = compare_digits(grids->triads[box], digits, &either[box]);
    ROLLED (k, 3)
        UNROLLED (i, 3) {
            in_band[k][i] = at_one_of_three(either[3 * k + i].row, either[3 * k + next3(i)].row);
            in_stack[k][i] = at_one_of_three(either[3 * i + k].col, either[3 * next3(i) + k].col);
        }
    for (Plane changed = guessing; any_lane(changed & guessing);) {
        changed = NO_LANES;
        ROLLED (k, 3) changed |= spread_marks(&outside[3 * k], 1, in_band[k]);
        ROLLED (k, 3) changed |= spread_marks(&outside[k], 3, in_stack[k]);
        UNROLLED (box, BOXES) guessing = and_not_both(guessing, in_box_of(&guess->where, box), outside[box]);
    }
    return guessing;
}
