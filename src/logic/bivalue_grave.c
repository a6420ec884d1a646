// The bivalue universal grave: two candidates in every open cell, and two places for every digit in every house. Any
// solution of it has a second, made of the other candidates. So one of the candidates beyond the grave is true.
#include "logic/techniques.h"

typedef struct {
    uint16_t extra[CELLS];
    unsigned digits;
    Cells cells;
} Surplus;

// A digit with a third place in a house has it in the one cell there that has a third candidate.
static bool find_surplus(const Sheet *sheet, Surplus *surplus) {
    EACH_HOUSE (house)
        EACH_DIGIT (d, sheet->missing[house]) {
            if (count_digits(sheet->places[house][d]) == 2) continue;
            int crowded = 0, cell = 0;
            EACH_CELL (next, cells_at(house, sheet->places[house][d]))
                if (count_digits(sheet->candidates[next]) > 2) {
                    crowded++;
                    cell = next;
                }
            if (!crowded) return false;
            if (crowded == 1) {
                surplus->extra[cell] |= 1U << d;
                surplus->digits |= 1U << d;
                surplus->cells |= only_cell(cell);
            }
        }
    return surplus->digits;
}

static bool is_grave_without(Sheet sheet, const Surplus *surplus) {
    for (int cell = 0; cell < CELLS; cell++) {
        sheet_remove(&sheet, cell, surplus->extra[cell]);
        if (!sheet.values[cell] && count_digits(sheet.candidates[cell]) != 2) return false;
    }
    EACH_HOUSE (house)
        EACH_DIGIT (d, sheet.missing[house])
            if (count_digits(sheet.places[house][d]) != 2) return false;
    return true;
}

// Type 4: two cells in a house share a digit that has no other place there.
static bool try_locked_digit(const Sheet *sheet, const Surplus *surplus, int house, Step *step) {
    unsigned shared = ALL_DIGITS & ~surplus->digits;
    EACH_CELL (cell, surplus->cells) shared &= sheet->candidates[cell];
    if (count_cells(surplus->cells) != 2 || !is_single(shared)) return false;
    EACH_CELL (cell, surplus->cells) step_remove(step, sheet, only_cell(cell), ~(shared | surplus->extra[cell]));
    return step_say(step, " The other cell must then be %d, which has no third place in %h.", shared, house);
}

// Type 3: the cells act as one that holds the surplus digits, and that forms a naked set.
static bool try_naked_set(const Sheet *sheet, const Surplus *surplus, int house, Step *step) {
    uint16_t sets[9];
    unsigned others = sheet->open[house], merged = 1U << place_in(house, first_cell(surplus->cells));
    EACH_CELL (cell, surplus->cells) others &= ~(1U << place_in(house, cell));
    for (int place = 0; place < 9; place++)
        sets[place] = others >> place & 1    ? sheet->candidates[house_cell(house, place)]
                      : merged >> place == 1 ? surplus->digits
                                             : 0;
    for (int size = 2; size <= 6; size++)
        for (unsigned places = 0, digits; (digits = next_locked_set(sets, size, &places));) {
            unsigned covered = 0;
            EACH_DIGIT (place, places & others) covered |= sets[place];
            if (!(places & merged) || covered != digits ||
                !step_remove(step, sheet, cells_at(house, others & ~places), digits))
                continue;
            Cells partners = cells_at(house, places & others);
            step->rating += size - 1;
            step_mark(step, sheet, partners, digits);
            return step_say(step, " With %C, it takes up %d in %h.", &partners, digits, house);
        }
    return false;
}

// A surplus is of use only if it is of one digit, or lies in one house. So at most three boxes have two digits with a
// third place.
static bool could_be_grave(const Sheet *sheet) {
    int boxes = 0;
    for (int box = FIRST_BOX; box < HOUSES; box++)
        boxes += BIT_COUNT[sheet->missing[box] & ~small_sets(sheet->places[box], 2)] > 1;
    return boxes <= 3;
}

bool find_grave(const Sheet *sheet, int variant, Step *step) {
    (void)variant;
    static const int kinds[] = {FIRST_BOX, FIRST_ROW, FIRST_COLUMN};
    if (!could_be_grave(sheet)) return false;
    Surplus surplus = {0};
    if (!find_surplus(sheet, &surplus) || !is_grave_without(*sheet, &surplus)) return false;
    step_say(step, "Without");
    EACH_CELL (cell, surplus.cells) {
        step->pattern[cell] = surplus.extra[cell];
        step_say(step, " %d in %c,", surplus.extra[cell], cell);
    }
    step_say(step,
             " every cell would have two candidates and every digit two places, which cannot give just one solution.");
    if (count_cells(surplus.cells) == 1)
        return step_remove(step, sheet, surplus.cells, ~surplus.digits) &&
               step_say(step, " So %C is %o.", &surplus.cells, surplus.digits);
    step->rating++;
    step_say(step, " So one of those is true.");
    if (is_single(surplus.digits) && step_remove(step, sheet, peers_of_all(surplus.cells), surplus.digits))
        return step_say(step, " No cell that sees them all can be %d.", surplus.digits);
    for (int i = 0; i < 6; i++) {
        int house = shared_house(kinds[i % 3], surplus.cells);
        if (house >= 0 && (i < 3 ? try_locked_digit : try_naked_set)(sheet, &surplus, house, step)) return true;
    }
    return false;
}
