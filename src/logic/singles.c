// A cell with one digit left, a digit with one place left, and either with none.
#include "logic/techniques.h"

static bool place(Step *step, int cell, unsigned digit) {
    step->cell = cell;
    step->digit = digit_in(digit);
    step->pattern[cell] = (uint16_t)digit;
    return true;
}

bool find_last_cell(const CandidateGrid *grid, int variant, Step *step) {
    (void)variant;
    EACH_HOUSE (house) {
        if (!is_single(grid->open[house])) continue;
        int cell = house_cell(house, __builtin_ctz(grid->open[house]));
        if (!grid->candidates[cell]) continue;
        step_rest_on(step, grid, only_cell(cell), ALL_DIGITS);
        return place(step, cell, grid->candidates[cell]) &&
               step_say(step, "%c is the last open cell of %h.", cell, house);
    }
    return false;
}

bool find_hidden_single(const CandidateGrid *grid, int is_in_box, Step *step) {
    EACH_HOUSE (house) {
        if ((house >= FIRST_BOX) != is_in_box) continue;
        EACH_DIGIT (d, grid->missing[house]) {
            if (!is_single(grid->places[house][d])) continue;
            int cell = house_cell(house, __builtin_ctz(grid->places[house][d]));
            step_rest_on_house(step, grid, house, 1U << d);
            return place(step, cell, 1U << d) && step_say(step, "In %h, %d fits only in %c.", house, 1U << d, cell);
        }
    }
    return false;
}

// The step's houses are those whose digits the cell cannot have, the fullest first and no more than are needed.
static bool rest_on_cell(const CandidateGrid *grid, int cell, Step *step) {
    if (!step->reason) return true;
    step_rest_on(step, grid, only_cell(cell), ALL_DIGITS);
    const uint8_t *houses = HOUSES_OF[cell].houses;
    for (unsigned left = step->ruled_out[cell];;) {
        int best = houses[0];
        for (int kind = 1; kind < 3; kind++)
            if (BIT_COUNT[left & ~grid->missing[houses[kind]]] > BIT_COUNT[left & ~grid->missing[best]])
                best = houses[kind];
        if (!(left & ~grid->missing[best])) return true;
        step->houses |= 1U << best;
        left &= grid->missing[best];
    }
}

bool find_naked_single(const CandidateGrid *grid, int variant, Step *step) {
    (void)variant;
    for (int cell = 0; cell < CELLS; cell++)
        if (is_single(grid->candidates[cell]))
            return place(step, cell, grid->candidates[cell]) && rest_on_cell(grid, cell, step) &&
                   step_say(step, "Only %d is left for %c.", grid->candidates[cell], cell);
    return false;
}

// The groups from `first` to before `end` that have one member. Returns whether there were any.
static bool place_singles_among(CandidateGrid *grid, int first, int end) {
    bool has_placed = false;
    for (int start = first; start < end; start += 32) {
        uint32_t singles = 0;
        for (int at = 0; at < 32 && start + at < end; at += 8) {
            GroupVector groups = load_groups(grid->groups + start + at);
            singles |= vector_mask((GroupVector)((groups != 0) & ((groups & (groups - 1)) == 0))) << at;
        }
        if (end - start < 32) singles &= (1U << (end - start)) - 1;
        EACH_DIGIT (at, singles) {
            int group = start + (int)at, member = __builtin_ctz(grid->groups[group] | 1U << DIGITS);
            if (member == DIGITS) continue; // An earlier single has filled it.
            if (group < CELLS) grid_place(grid, group, member + 1);
            else grid_place(grid, CELLS_OF[(group - CELLS) / DIGITS][member], (group - CELLS) % DIGITS + 1);
            has_placed = true;
        }
    }
    return has_placed;
}

void place_singles(CandidateGrid *grid, int most) {
    enum { IN_BOX = 12, IN_LINE = 15, NAKED = 23 };
    int first = most >= NAKED ? 0 : house_group(most >= IN_LINE ? 0 : FIRST_BOX, 0);
    while (most >= IN_BOX && grid->open_count && place_singles_among(grid, first, GROUPS)) continue;
}

bool find_contradiction(const CandidateGrid *grid, Step *step) {
    step_begin(step, LANEDOKU_TECHNIQUE_CONTRADICTION, LANEDOKU_RATING_BEYOND);
    for (int cell = 0; cell < CELLS; cell++)
        if (!grid->values[cell] && !grid->candidates[cell]) {
            step->pattern[cell] = ALL_DIGITS;
            return rest_on_cell(grid, cell, step) && step_say(step, "No digit is left for %c.", cell);
        }
    EACH_HOUSE (house)
        EACH_DIGIT (d, grid->missing[house]) {
            if (grid->places[house][d]) continue;
            EACH_CELL (cell, cells_at(house, grid->open[house])) step->pattern[cell] = (uint16_t)(1U << d);
            step_rest_on_house(step, grid, house, 1U << d);
            return step_say(step, "No place is left for %d in %h.", 1U << d, house);
        }
    return false;
}
