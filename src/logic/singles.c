// A cell with one digit left, a digit with one place left, and either with none.
#include "logic/techniques.h"

static bool place(Step *step, int cell, unsigned digit) {
    step->cell = cell;
    step->digit = digit_in(digit);
    step->pattern[cell] = (uint16_t)digit;
    return true;
}

bool find_last_cell(const Sheet *sheet, int variant, Step *step) {
    (void)variant;
    EACH_HOUSE (house) {
        if (!is_single(sheet->open[house])) continue;
        int cell = house_cell(house, __builtin_ctz(sheet->open[house]));
        if (sheet->candidates[cell])
            return place(step, cell, sheet->candidates[cell]) &&
                   step_say(step, "%c is the last open cell of %h.", cell, house);
    }
    return false;
}

bool find_hidden_single(const Sheet *sheet, int is_in_box, Step *step) {
    EACH_HOUSE (house) {
        if ((house >= FIRST_BOX) != is_in_box) continue;
        EACH_DIGIT (d, sheet->missing[house]) {
            if (!is_single(sheet->places[house][d])) continue;
            int cell = house_cell(house, __builtin_ctz(sheet->places[house][d]));
            return place(step, cell, 1U << d) && step_say(step, "In %h, %d fits only in %c.", house, 1U << d, cell);
        }
    }
    return false;
}

bool find_naked_single(const Sheet *sheet, int variant, Step *step) {
    (void)variant;
    for (int cell = 0; cell < CELLS; cell++)
        if (is_single(sheet->candidates[cell]))
            return place(step, cell, sheet->candidates[cell]) &&
                   step_say(step, "Only %d is left for %c.", sheet->candidates[cell], cell);
    return false;
}

// The groups from `first` to before `end` that have one member. Returns whether there were any.
static bool place_singles_among(Sheet *sheet, int first, int end) {
    bool has_placed = false;
    for (int start = first; start < end; start += 32) {
        uint32_t singles = 0;
        for (int at = 0; at < 32 && start + at < end; at += 8) {
            GroupVector groups = load_groups(sheet->groups + start + at);
            singles |= vector_mask((GroupVector)((groups != 0) & ((groups & (groups - 1)) == 0))) << at;
        }
        if (end - start < 32) singles &= (1U << (end - start)) - 1;
        EACH_DIGIT (at, singles) {
            int group = start + (int)at, member = __builtin_ctz(sheet->groups[group] | 1U << DIGITS);
            if (member == DIGITS) continue; // An earlier single has filled it.
            if (group < CELLS) sheet_place(sheet, group, member + 1);
            else sheet_place(sheet, CELLS_OF[(group - CELLS) / DIGITS][member], (group - CELLS) % DIGITS + 1);
            has_placed = true;
        }
    }
    return has_placed;
}

void place_singles(Sheet *sheet, int most) {
    enum { IN_BOX = 12, IN_LINE = 15, NAKED = 23 };
    int first = most >= NAKED ? 0 : house_group(most >= IN_LINE ? 0 : FIRST_BOX, 0);
    while (most >= IN_BOX && sheet->open_count && place_singles_among(sheet, first, GROUPS)) continue;
}

bool find_contradiction(const Sheet *sheet, Step *step) {
    step_begin(step, LANEDOKU_TECHNIQUE_CONTRADICTION, LANEDOKU_RATING_BEYOND);
    for (int cell = 0; cell < CELLS; cell++)
        if (!sheet->values[cell] && !sheet->candidates[cell]) {
            step->pattern[cell] = ALL_DIGITS;
            return step_say(step, "No digit is left for %c.", cell);
        }
    EACH_HOUSE (house)
        EACH_DIGIT (d, sheet->missing[house]) {
            if (sheet->places[house][d]) continue;
            EACH_CELL (cell, cells_at(house, sheet->open[house])) step->pattern[cell] = (uint16_t)(1U << d);
            return step_say(step, "No place is left for %d in %h.", 1U << d, house);
        }
    return false;
}
