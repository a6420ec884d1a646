#include "lab/methods/filling.h"

void reshuffle_box(const Gaps *gaps, int box, uint8_t grid[CELLS], Random *random) {
    for (unsigned i = 1; i < gaps->counts[box]; i++) {
        uint8_t *a = &grid[gaps->cells[box][i]], *b = &grid[gaps->cells[box][random_below(random, i + 1)]], digit = *a;
        *a = *b;
        *b = digit;
    }
}

void fill_gaps(Gaps *gaps, uint8_t grid[CELLS], Random *random) {
    *gaps = (Gaps){0};
    for (int box = 0; box < BOXES; box++) {
        unsigned missing = ALL_DIGITS;
        for (int place = 0; place < 9; place++) missing &= ~(1U << grid[box_cell(box, place)] >> 1);
        bool are_movable = count_digits(missing) > 1;
        for (int place = 0; place < 9; place++) {
            uint8_t cell = (uint8_t)box_cell(box, place);
            if (grid[cell]) continue;
            grid[cell] = (uint8_t)digit_in(missing);
            missing &= missing - 1;
            gaps->cells[box][gaps->counts[box]++] = cell;
            if (are_movable) gaps->movable[gaps->movable_count++] = cell;
        }
        reshuffle_box(gaps, box, grid, random);
    }
}

void draw_swap(const Gaps *gaps, Random *random, int *first, int *second) {
    int box = box_of(*first = gaps->movable[random_below(random, gaps->movable_count)]), last = gaps->counts[box] - 1;
    *second = gaps->cells[box][random_below(random, (unsigned)last)];
    if (*second == *first) *second = gaps->cells[box][last];
}

int count_duplicates(const uint8_t grid[CELLS], int line) {
    unsigned digits = 0;
    for (int place = 0; place < 9; place++) digits |= 1U << grid[line < 9 ? 9 * line + place : 9 * place + line - 9];
    return DIGITS - count_digits(digits >> 1);
}

int count_all_duplicates(const uint8_t grid[CELLS]) {
    int duplicates = 0;
    for (int line = 0; line < 18; line++) duplicates += count_duplicates(grid, line);
    return duplicates;
}
