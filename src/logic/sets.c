// N things that have only N homes between them keep everything else out of those homes: cells and their digits (naked),
// digits and their places in a house (hidden), or lines and a digit's places in them (fish).
#include "logic/techniques.h"

static inline unsigned below(unsigned mask, unsigned bit) { return mask & ((1U << bit) - 1); }

// Adds `left` more of the eligible sets to `taken`, in the order of the resulting masks, and passes over masks up to
// `*chosen`.
static unsigned add_sets(const uint16_t sets[9], int size, int left, unsigned eligible, unsigned taken,
                         unsigned members, unsigned *chosen) {
    // The lowest sets cannot be the highest of those to add.
    unsigned highest = eligible;
    for (int i = 1; i < left; i++) highest &= highest - 1;
    EACH_DIGIT (i, highest) {
        unsigned more = members | sets[i], with = taken | 1U << i;
        if (BIT_COUNT[more] > size) continue;
        if (left > 1) more = add_sets(sets, size, left - 1, below(eligible, i), with, more, chosen);
        else if (with > *chosen && BIT_COUNT[more] == size) *chosen = with;
        else more = 0;
        if (more) return more;
    }
    return 0;
}

static inline unsigned next_set_of_size(const uint16_t sets[9], int size, unsigned *chosen) {
    unsigned eligible = small_sets(sets, size);
    return BIT_COUNT[eligible] < size ? 0 : add_sets(sets, size, size, eligible, 0, 0, chosen);
}

unsigned next_locked_set(const uint16_t sets[9], int size, unsigned *chosen) {
    return next_set_of_size(sets, size, chosen);
}

// The houses that may have a set, with the boxes in the lowest bits and the rows in the highest.
static inline unsigned houses_in_order(const CandidateGrid *grid) {
    unsigned houses = ~grid->houses_without_sets;
    return (houses >> FIRST_BOX & ALL_DIGITS) | (houses & ALL_DIGITS << FIRST_COLUMN) |
           (houses & ALL_DIGITS) << FIRST_BOX;
}

// In the order of EACH_HOUSE.
#define EACH_HOUSE_WITH_SETS(house, grid)                                                                              \
    for (int later = (int)houses_in_order(grid), house;                                                                \
         later && (house = __builtin_ctz(later), house += FIRST_BOX - house / 9 * 18, 1); later &= later - 1)

// A set in more than half of the open cells is the other kind's smaller set, and is left to that.
bool find_naked_set(const CandidateGrid *grid, int size, Step *step) {
    EACH_HOUSE_WITH_SETS (house, grid) {
        if (BIT_COUNT[grid->open[house]] < 2 * size) continue;
        uint16_t candidates[9];
        for (int place = 0; place < 9; place++) candidates[place] = grid->candidates[CELLS_OF[house][place]];
        for (unsigned places = 0, digits; (digits = next_set_of_size(candidates, size, &places));) {
            if (!step_remove(step, grid, cells_at(house, grid->open[house] & ~places), digits)) continue;
            Cells cells = cells_at(house, places);
            step_mark(step, grid, cells, digits);
            step_rest_on(step, grid, cells, ~digits);
            return step_say(step, "%C hold only %d, so the rest of %h cannot have those.", &cells, digits, house);
        }
    }
    return false;
}

static bool tell_hidden_set(const CandidateGrid *grid, int house, unsigned digits, unsigned places, Step *step) {
    Cells cells = cells_at(house, places);
    step_mark(step, grid, cells, digits);
    step_rest_on(step, grid, cells_at(house, grid->open[house] & ~places), digits);
    return step_say(step, "In %h, %d fit only in %C, so those hold nothing else.", house, digits, &cells);
}

bool find_hidden_set(const CandidateGrid *grid, int size, Step *step) {
    EACH_HOUSE_WITH_SETS (house, grid) {
        if (BIT_COUNT[grid->open[house]] <= 2 * size) continue;
        for (unsigned digits = 0, places; (places = next_set_of_size(grid->places[house], size, &digits));)
            if (step_remove(step, grid, cells_at(house, places), ~digits))
                return tell_hidden_set(grid, house, digits, places, step);
    }
    return false;
}

// A hidden set that leaves a hidden single in the same house.
bool find_direct_hidden_set(const CandidateGrid *grid, int size, Step *step) {
    EACH_HOUSE_WITH_SETS (house, grid)
        for (unsigned digits = 0, places;
             BIT_COUNT[grid->open[house]] > size && (places = next_set_of_size(grid->places[house], size, &digits));)
            EACH_DIGIT (d, grid->missing[house] & ~digits) {
                unsigned left = grid->places[house][d] & ~places;
                if (left == grid->places[house][d] || !is_single(left)) continue;
                step->cell = house_cell(house, __builtin_ctz(left));
                step->digit = (int)d + 1;
                step_rest_on(step, grid, cells_at(house, grid->open[house] & ~places), 1U << d);
                return tell_hidden_set(grid, house, digits, places, step) &&
                       step_say(step, " That leaves only %c for %d.", step->cell, 1U << d);
            }
    return false;
}

bool find_fish(const CandidateGrid *grid, int size, Step *step) {
    for (int base = FIRST_COLUMN, cover = FIRST_ROW; base >= FIRST_ROW; base -= 9, cover += 9)
        EACH_DIGIT (d, ALL_DIGITS & ~grid->digits_without_fish) {
            uint16_t places[9];
            int open_lines = 0;
            for (int line = 0; line < 9; line++) open_lines += (places[line] = grid->places[base + line][d]) != 0;
            for (unsigned lines = 0, crossed;
                 open_lines >= 2 * size && (crossed = next_set_of_size(places, size, &lines));) {
                EACH_DIGIT (line, crossed)
                    step_remove(step, grid, cells_at(cover + (int)line, grid->places[cover + line][d] & ~lines),
                                1U << d);
                if (!step->removes_any) continue;
                EACH_DIGIT (line, lines) {
                    step_mark(step, grid, cells_at(base + (int)line, crossed), 1U << d);
                    step_rest_on(step, grid, cells_at(base + (int)line, ALL_DIGITS & ~crossed), 1U << d);
                }
                return step_say(step,
                                "In %H, %d fits only in %H. Each of these %s needs its own %d, so together they supply "
                                "the %d of each of those %s, whose other cells cannot have it.",
                                lines << base, 1U << d, crossed << cover, base == FIRST_ROW ? "rows" : "columns",
                                1U << d, 1U << d, base == FIRST_ROW ? "columns" : "rows");
            }
        }
    return false;
}
