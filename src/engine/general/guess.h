// Chooses where each of the general engine's lanes guesses: the first cell in `order` that has the fewest candidates.
#pragma once

#include "engine/general/state.h"

// A guess is one word: the cell's digits, and above them its number.
enum { GUESS_CELL_SHIFT = LARGEST_SIZE };

// Cells with four candidates or more count alike.
INLINE void choose_guesses(General *general, int width) {
    Plane has_two = NO_LANES, has_three = NO_LANES;
    ROLLED (cell, general->cells) {
        Plane at_least[4] = {0};
        UNROLLED (d, width) {
            Plane digit = general->candidates[cell * width + d];
            UNROLLED (i, 3) at_least[3 - i] = or_both(at_least[3 - i], at_least[2 - i], digit);
            at_least[0] |= digit;
        }
        has_two |= general->has_exactly[cell][0] = and_not(at_least[1], at_least[2]);
        has_three |= general->has_exactly[cell][1] = and_not(at_least[2], at_least[3]);
    }
    Plane waiting = and_not(general->unfinished, general->dead | general->moved), digits[LARGEST_SIZE] = {0};
    Plane *guess = memset(general->matrices[general->words], 0, sizeof general->matrices[0]);
    for (int i = 0; i < general->cells && any_lane(waiting); i++) {
        int cell = general->order[i];
        Plane is_best = blend(blend(~general->placed[cell], general->has_exactly[cell][1], has_three),
                              general->has_exactly[cell][0], has_two);
        Plane chosen = waiting & is_best;
        waiting ^= chosen;
        UNROLLED (d, width) digits[d] = or_both(digits[d], general->candidates[cell * width + d], chosen);
        EACH_DIGIT (bit, (unsigned)cell) guess[GUESS_CELL_SHIFT + bit] |= chosen;
    }
    UNROLLED (d, width) guess[d] = digits[d];
}

NOINLINE void general_choose_guesses(General *general) { WITH_WIDTH(general, choose_guesses, general); }

enum { CONFLICT_MEMORY = 64 }; // in rounds; from 8 to 1,024 the speed differs by under 10%

// A long search guesses first where it has met contradictions, since the cause of its failures lies there. The order
// changes little from one round to the next, which suits an insertion sort.
NOINLINE void order_by_conflicts(General *general) {
    for (int i = 1; i < general->cells; i++) {
        uint8_t cell = general->order[i];
        int place = i;
        for (; place && general->conflicts[general->order[place - 1]] < general->conflicts[cell]; place--)
            general->order[place] = general->order[place - 1];
        general->order[place] = cell;
    }
    for (int cell = 0; cell < general->cells; cell++)
        general->conflicts[cell] -= general->conflicts[cell] / CONFLICT_MEMORY;
}
