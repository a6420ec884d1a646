// The bivalue universal grave: two candidates in every open cell, and two places for every digit in every house. Any
// solution of it has a second, made of the other candidates. So one of the candidates beyond the grave is true.
#include "logic/techniques.h"

typedef struct {
    uint16_t extra[CELLS];
    unsigned digits;
    Cells cells;
} ExtraCandidates;

// A digit with a third place in a house has it in the one cell there that has a third candidate.
static bool find_extras(const CandidateGrid *grid, ExtraCandidates *extras) {
    EACH_HOUSE (house)
        EACH_DIGIT (d, grid->missing[house]) {
            if (count_digits(grid->places[house][d]) == 2) continue;
            int polyvalue_cells = 0, cell = 0;
            EACH_CELL (next, cells_at(house, grid->places[house][d]))
                if (count_digits(grid->candidates[next]) > 2) {
                    polyvalue_cells++;
                    cell = next;
                }
            if (!polyvalue_cells) return false;
            if (polyvalue_cells == 1) {
                extras->extra[cell] |= 1U << d;
                extras->digits |= 1U << d;
                extras->cells |= only_cell(cell);
            }
        }
    return extras->digits;
}

static bool is_grave_without(CandidateGrid grid, const ExtraCandidates *extras) {
    for (int cell = 0; cell < CELLS; cell++) {
        grid_remove(&grid, cell, extras->extra[cell]);
        if (!grid.values[cell] && count_digits(grid.candidates[cell]) != 2) return false;
    }
    EACH_HOUSE (house)
        EACH_DIGIT (d, grid.missing[house])
            if (count_digits(grid.places[house][d]) != 2) return false;
    return true;
}

// Type 4: two cells in a house share a digit that has no other place there.
static bool try_locked_digit(const CandidateGrid *grid, const ExtraCandidates *extras, int house, Step *step) {
    unsigned shared = ALL_DIGITS & ~extras->digits;
    EACH_CELL (cell, extras->cells) shared &= grid->candidates[cell];
    if (count_cells(extras->cells) != 2 || !is_single(shared)) return false;
    EACH_CELL (cell, extras->cells) step_remove(step, grid, only_cell(cell), ~(shared | extras->extra[cell]));
    return step_say(step, " The other cell must then be %d, which has no third place in %h.", shared, house);
}

// Type 3: the cells act as one that holds the extra digits, and that forms a naked set.
static bool try_naked_set(const CandidateGrid *grid, const ExtraCandidates *extras, int house, Step *step) {
    uint16_t sets[9];
    unsigned others = grid->open[house], merged = 1U << place_in(house, first_cell(extras->cells));
    EACH_CELL (cell, extras->cells) others &= ~(1U << place_in(house, cell));
    for (int place = 0; place < 9; place++)
        sets[place] = others >> place & 1    ? grid->candidates[house_cell(house, place)]
                      : merged >> place == 1 ? extras->digits
                                             : 0;
    for (int size = 2; size <= 6; size++)
        for (unsigned places = 0, digits; (digits = next_locked_set(sets, size, &places));) {
            unsigned covered = 0;
            EACH_DIGIT (place, places & others) covered |= sets[place];
            if (!(places & merged) || covered != digits ||
                !step_remove(step, grid, cells_at(house, others & ~places), digits))
                continue;
            Cells partners = cells_at(house, places & others);
            step->rating += size - 1;
            step_mark(step, grid, partners, digits);
            return step_say(step, " With %C, it takes up %d in %h.", &partners, digits, house);
        }
    return false;
}

// Extra candidates are of use only if they are of one digit, or lie in one house. So at most three boxes have two
// digits with a third place.
static bool could_be_grave(const CandidateGrid *grid) {
    int boxes = 0;
    for (int box = FIRST_BOX; box < HOUSES; box++)
        boxes += BIT_COUNT[grid->missing[box] & ~small_sets(grid->places[box], 2)] > 1;
    return boxes <= 3;
}

bool find_bivalue_grave(const CandidateGrid *grid, int variant, Step *step) {
    (void)variant;
    static const int kinds[] = {FIRST_BOX, FIRST_ROW, FIRST_COLUMN};
    if (!could_be_grave(grid)) return false;
    ExtraCandidates extras = {0};
    if (!find_extras(grid, &extras) || !is_grave_without(*grid, &extras)) return false;
    step_say(step, "Without");
    EACH_CELL (cell, extras.cells) {
        step->pattern[cell] = extras.extra[cell];
        step_say(step, " %d in %c,", extras.extra[cell], cell);
    }
    step_say(step,
             " every cell would have two candidates and every digit two places, which cannot give just one solution.");
    if (count_cells(extras.cells) == 1)
        return step_remove(step, grid, extras.cells, ~extras.digits) &&
               step_say(step, " So %C is %o.", &extras.cells, extras.digits);
    step->rating++;
    step_say(step, " So one of those is true.");
    if (is_single(extras.digits) && step_remove(step, grid, peers_of_all(extras.cells), extras.digits))
        return step_say(step, " No cell that sees them all can be %d.", extras.digits);
    for (int i = 0; i < 6; i++) {
        int house = shared_house(kinds[i % 3], extras.cells);
        if (house >= 0 && (i < 3 ? try_locked_digit : try_naked_set)(grid, &extras, house, step)) return true;
    }
    return false;
}
