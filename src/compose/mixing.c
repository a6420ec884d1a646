// Random backtracking favours grids that are easy to finish. So swaps follow that undo themselves, which under
// repetition make all grids that they can reach equally likely, and last a random isomorphism.
#include "compose/mixing.h"

#include <assert.h>

#include "grid/encoding.h"
#include "grid/isomorph.h"

enum { MIXING_ROUNDS = 24 };

// The digit of that rank in the mask, as a mask. A loop that ended early would be mispredicted.
static unsigned nth_digit(unsigned mask, unsigned rank) {
#pragma GCC unroll 4
    for (unsigned skipped = 0; skipped < 4; skipped++) mask &= mask - (skipped < rank);
    for (; rank > 4; rank--) mask &= mask - 1;
    return mask & -mask;
}

static void fill(Random *random, uint8_t grid[CELLS]) {
    unsigned rows[9] = {0}, columns[9] = {0}, boxes[9] = {0}, untried[CELLS] = {0}, placed[CELLS] = {0},
             choices = ALL_DIGITS;
    for (int cell = 0;;) {
        while (!choices && cell) {
            const uint8_t *houses = COORDINATES[--cell];
            rows[houses[0]] ^= placed[cell];
            columns[houses[1]] ^= placed[cell];
            boxes[houses[2]] ^= placed[cell];
            choices = untried[cell];
        }
        // A forced digit uses no random number.
        Random drawn = *random;
        unsigned digit = nth_digit(choices, random_below(&drawn, (unsigned)count_digits(choices)));
        random->state = choices & (choices - 1) ? drawn.state : random->state;
        placed[cell] = digit;
        untried[cell] = choices ^ digit;
        const uint8_t *houses = COORDINATES[cell];
        rows[houses[0]] |= digit;
        columns[houses[1]] |= digit;
        boxes[houses[2]] |= digit;
        if (++cell == CELLS) break;
        houses = COORDINATES[cell];
        choices = ALL_DIGITS & ~(rows[houses[0]] | columns[houses[1]] | boxes[houses[2]]);
    }
    for (int cell = 0; cell < CELLS; cell++) grid[cell] = (uint8_t)digit_in(placed[cell]);
}

// ---- Mixing. Each byte of a vector belongs to a grid of its own.

#define NINE(i) _Pragma("GCC unroll 9") for (uint8_t i = 0; i < 9; i++)

static Bytes16 equal(Bytes16 a, Bytes16 b) { return (Bytes16)(a == b); }
static Bytes16 equal_to(Bytes16 a, uint8_t b) { return (Bytes16)(a == b); }

// Trades cells between a line and the next of its band or stack, from one place on, until each again has every digit.
static inline void swap_in_lines(Bytes16 cells[CELLS], Bytes16 line, Bytes16 place, int across, int along) {
    Bytes16 is_first[9], is_second[9], first[9], second[9], is_traded[9], digit = {0};
    NINE(l) is_second[l - l % 3 + (l + 1) % 3] = is_first[l] = equal_to(line, l);
    for (uint8_t i = 0; i < 9; i++) {
        first[i] = second[i] = is_traded[i] = (Bytes16){0};
        NINE(l) {
            first[i] |= cells[l * across + i * along] & is_first[l];
            second[i] |= cells[l * across + i * along] & is_second[l];
        }
        digit |= first[i] & equal_to(place, i);
    }
    for (int step = 0; step < 9; step++) {
        Bytes16 next = {0};
        NINE(i) {
            is_traded[i] |= equal(first[i], digit);
            next |= second[i] & equal(first[i], digit);
        }
        digit = next;
    }
    for (int i = 0; i < 9; i++) {
        Bytes16 change = (first[i] ^ second[i]) & is_traded[i];
        NINE(l) cells[l * across + i * along] ^= change & (is_first[l] | is_second[l]);
    }
}

// Trades two digits in one row, and in every row that a column or a box links to it. Those links form cycles, which
// stay connected without the last column and the last box, so a byte holds the others.
static void swap_digits(Bytes16 cells[CELLS], Bytes16 a, Bytes16 b, Bytes16 first_row) {
    Bytes16 holds[CELLS], columns[9], boxes[9], is_traded[9], traded_columns = {0}, traded_boxes = {0};
    NINE(row) {
        columns[row] = boxes[row] = (Bytes16){0};
        NINE(column) {
            int cell = 9 * row + column;
            holds[cell] = equal(cells[cell], a) | equal(cells[cell], b);
            columns[row] |= holds[cell] & (uint8_t)(1U << column);
            boxes[row] |= holds[cell] & (uint8_t)(1U << box_of(cell));
        }
        is_traded[row] = equal_to(first_row, row);
    }
    for (uint64_t grown[2] = {1, 1}; grown[0] | grown[1];) {
        Bytes16 columns_before = traded_columns, boxes_before = traded_boxes;
        NINE(row) {
            is_traded[row] |= ~equal_to((columns[row] & traded_columns) | (boxes[row] & traded_boxes), 0);
            traded_columns |= columns[row] & is_traded[row];
            traded_boxes |= boxes[row] & is_traded[row];
        }
        Bytes16 added = (traded_columns ^ columns_before) | (traded_boxes ^ boxes_before);
        memcpy(grown, &added, sizeof grown);
    }
    for (int row = 0; row < 9; row++)
        NINE(column) cells[9 * row + column] ^= holds[9 * row + column] & is_traded[row] & (a ^ b);
}

static void mix(Random *randoms, int count, Bytes16 cells[CELLS]) {
    enum { ROW, ROW_PLACE, COLUMN, COLUMN_PLACE, DIGIT, OTHER_DIGIT, DIGITS_ROW, CHOICES };
    Bytes16 choices[MIXING_ROUNDS][CHOICES] = {0};
    for (int grid = 0; grid < count; grid++)
        for (int round = 0; round < MIXING_ROUNDS; round++) {
            unsigned in_rows = random_below(&randoms[grid], CELLS), in_columns = random_below(&randoms[grid], CELLS);
            unsigned of_digits = random_below(&randoms[grid], 9 * 8 * 9);
            const unsigned drawn[CHOICES] = {in_rows / 9,        in_rows % 9,
                                             in_columns / 9,     in_columns % 9,
                                             1 + of_digits % 9,  1 + (of_digits % 9 + 1 + of_digits / 9 % 8) % 9,
                                             of_digits / (9 * 8)};
#pragma GCC unroll 7
            for (int i = 0; i < CHOICES; i++) ((uint8_t *)&choices[round][i])[grid] = (uint8_t)drawn[i];
        }
    for (int round = 0; round < MIXING_ROUNDS; round++) {
        const Bytes16 *chosen = choices[round];
        swap_in_lines(cells, chosen[ROW], chosen[ROW_PLACE], 9, 1);
        swap_in_lines(cells, chosen[COLUMN], chosen[COLUMN_PLACE], 1, 9);
        swap_digits(cells, chosen[DIGIT], chosen[OTHER_DIGIT], chosen[DIGITS_ROW]);
    }
}

void draw_mixed_grids(Random *randoms, int count, uint8_t (*grids)[CELLS]) {
    assert(count <= GRIDS_AT_ONCE);
    Bytes16 cells[CELLS] = {0};
    for (int grid = 0; grid < count; grid++) {
        fill(&randoms[grid], grids[grid]);
        for (int cell = 0; cell < CELLS; cell++) ((uint8_t *)&cells[cell])[grid] = grids[grid][cell];
    }
    mix(randoms, count, cells);
    for (int grid = 0; grid < count; grid++) {
        for (int cell = 0; cell < CELLS; cell++) grids[grid][cell] = ((uint8_t *)&cells[cell])[grid];
        shuffle_values(&randoms[grid], grids[grid]);
    }
}

void draw_pattern_grid(Random *random, uint8_t grid[CELLS]) {
    for (int cell = 0; cell < CELLS; cell++) grid[cell] = (uint8_t)(1 + (cell + cell / 9 * 3 + cell / 27) % 9);
    shuffle_values(random, grid);
}
