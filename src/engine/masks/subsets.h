// The costly rules for one puzzle: the same as in lanes/subsets.h.
#pragma once

#include "engine/escalation.h"
#include "engine/masks/propagate.h"

INLINE Masks only_pairs(Masks x) { return x & ~where_empty(only_singles(without_lowest(x))); }

// These two work on the nine houses that the board holds as its boxes.
NOINLINE void strike_naked_pair_masks(Board *houses) {
    Masks *x = houses->places, paired[9] = {0}, taken = {0};
    for (int a = 0; a < 9; a++)
        for (int b = a + 1; b < 9; b++) {
            Masks pair = only_pairs(x[a]) & where_empty(x[a] ^ x[b]);
            paired[a] |= pair;
            paired[b] |= pair;
            taken |= pair;
        }
    UNROLLED (place, 9) x[place] &= ~taken | paired[place];
}

NOINLINE void strike_hidden_pair_masks(Board *houses) {
    Masks *x = houses->places, once = {0}, twice = {0}, thrice = {0};
    UNROLLED (place, 9) {
        thrice |= twice & x[place];
        twice |= once & x[place];
        once |= x[place];
    }
    for (int a = 0; a < 9; a++)
        for (int b = a + 1; b < 9; b++) {
            Masks confined = x[a] & x[b] & ~thrice, keep = confined | where_empty(without_lowest(confined));
            x[a] &= keep;
            x[b] &= keep;
        }
}

// Finds `place` a digit, moving other cells to other digits of theirs as needed.
static bool augment(const uint16_t masks[9], int place, int holders[DIGITS], unsigned *seen) {
    for (unsigned untried; (untried = masks[place] & ~*seen);) {
        int d = __builtin_ctz(untried);
        *seen |= 1U << d;
        if (holders[d] < 0 || augment(masks, holders[d], holders, seen)) {
            holders[d] = place;
            return true;
        }
    }
    return false;
}

// Can every house give each of its cells a digit of its own? This sees pigeonholes of any size.
NOINLINE bool houses_match(const uint16_t cells[CELLS]) {
    for (int house = 0; house < HOUSES; house++) {
        uint16_t masks[9];
        int holders[DIGITS];
        for (int place = 0; place < 9; place++) {
            masks[place] = cells[house_cell(house, place)];
            holders[place] = -1;
        }
        for (int place = 0; place < 9; place++)
            if (!augment(masks, place, holders, &(unsigned){0})) return false;
    }
    return true;
}

// The digits that can take one cell in each row of a band, at these columns of its three boxes.
INLINE unsigned digits_across_band(const uint16_t *band, int first, int second, int third) {
    unsigned digits = 0;
    UNROLLED (row, 3) {
        const uint16_t *a = band + (row + 1) % 3 * 9, *b = band + (row + 2) % 3 * 9;
        digits |= band[9 * row + first] & ((a[3 + second] & b[6 + third]) | (b[3 + second] & a[6 + third]));
    }
    return digits;
}

// Does every digit still have a template: nine cells, one in each row, column and box?
NOINLINE bool have_templates(const uint16_t cells[CELLS]) {
    unsigned fits[3][COLUMN_CHOICES], digits = 0;
    for (int band = 0; band < 3; band++)
        for (int choice = 0; choice < COLUMN_CHOICES; choice++)
            fits[band][choice] = digits_across_band(cells + 27 * band, choice % 3, choice / 3 % 3, choice / 9);
    for (int top = 0; top < COLUMN_CHOICES; top++)
        UNROLLED (turns, COLUMN_TURNS)
            digits |= fits[0][top] & fits[1][turn_columns(top, turns)] & fits[2][turn_columns(top, ~turns)];
    return digits == ALL_DIGITS;
}

NOINLINE void strike_pair_masks(uint16_t cells[CELLS]) {
    UNROLLED (kind, 3) {
        Board houses;
        board_from_cells(&houses, cells, 9 * kind);
        strike_naked_pair_masks(&houses);
        strike_hidden_pair_masks(&houses);
        board_to_cells(&houses, cells, 9 * kind);
    }
}

// Applies all the rules to a stalled board until none of them helps.
NOINLINE BoardState propagate_thoroughly(Board *board) {
    for (;;) {
        uint16_t before[CELLS], after[CELLS];
        board_write(board, before);
        memcpy(after, before, sizeof after);
        strike_pair_masks(after);
        if (!memcmp(before, after, sizeof after))
            return houses_match(after) && have_templates(after) ? BOARD_STALLED : BOARD_DEAD;
        board_read(board, after);
        BoardState state = propagate(board);
        if (state != BOARD_STALLED) return state;
    }
}
