// Aligned pair exclusion: two cells cannot take the two candidates of a cell that both see, nor the same digit if they
// see each other. A candidate that this leaves with no partner in the other cell goes.
#include "logic/techniques.h"

static unsigned find_partnerless(const Sheet *sheet, int cell, int other, Cells witnesses) {
    unsigned partnerless = 0;
    EACH_DIGIT (d, sheet->candidates[cell]) {
        unsigned digit = 1U << d, barred = are_peers(cell, other) ? digit : 0;
        EACH_CELL (witness, witnesses)
            barred |= sheet->candidates[witness] & digit ? sheet->candidates[witness] ^ digit : 0;
        partnerless |= sheet->candidates[other] & ~barred ? 0 : digit;
    }
    return partnerless;
}

static void exclude(const Sheet *sheet, int cell, int other, Cells witnesses, Step *step) {
    unsigned digits = find_partnerless(sheet, cell, other, witnesses);
    if (!digits) return;
    Cells used = {0};
    EACH_CELL (witness, witnesses)
        if (sheet->candidates[witness] & digits && sheet->candidates[witness] & sheet->candidates[other])
            used |= only_cell(witness);
    if (step->removes_any) step_say(step, " ");
    step_remove(step, sheet, only_cell(cell), digits);
    step_mark(step, sheet, used | only_cell(other), ALL_DIGITS);
    step_say(step, "If %c were %o, ", cell, digits);
    if (are_peers(cell, other) && sheet->candidates[other] & digits)
        step_say(step, "%c could not be the same, and each other choice there", other);
    else step_say(step, "each choice for %c", other);
    step_say(step, " would leave no digit for one of %C, which both see.", &used);
}

// The cells that lose a digit with `other` as their partner. Each candidate of `other` needs a witness that pairs it
// with that digit, unless the two digits are the same and the cells see each other.
static Cells find_suspects(const Sheet *sheet, int other, Cells pairs) {
    Cells barring[DIGITS][DIGITS], suspects = {0};
    unsigned partners[DIGITS] = {0}, digits = 0, own = sheet->candidates[other];
    EACH_CELL (witness, pairs & peers_of(other)) {
        unsigned pair = sheet->candidates[witness];
        EACH_DIGIT (d, pair) {
            int x = __builtin_ctz(pair ^ 1U << d);
            barring[d][x] = partners[d] >> x & 1 ? barring[d][x] | peers_of(witness) : peers_of(witness);
            partners[d] |= 1U << x;
        }
        digits |= pair;
    }
    EACH_DIGIT (d, digits) {
        if (own & ~partners[d] & ~(1U << d)) continue;
        Cells cells = own >> d & 1 ? peers_of(other) : ~only_cell(other);
        EACH_DIGIT (x, own & ~(1U << d)) cells &= barring[d][x];
        EACH_CELL (cell, cells)
            if (sheet->candidates[cell] >> d & 1) suspects |= only_cell(cell);
    }
    return suspects;
}

// The scale takes the pairs of cells in the order of their later cell, and then of their earlier one.
bool find_aligned_pair(const Sheet *sheet, int variant, Step *step) {
    (void)variant;
    Cells pairs = cells_with(sheet, 2);
    int best = CELLS * CELLS;
    for (int other = 0; other < CELLS; other++) {
        if (BIT_COUNT[sheet->candidates[other]] < 2 || !has_two_cells(pairs & peers_of(other))) continue;
        EACH_CELL (cell, find_suspects(sheet, other, pairs)) {
            int order = cell > other ? cell * CELLS + other : other * CELLS + cell;
            if (order < best && has_two_cells(pairs & peers_of(cell) & peers_of(other))) best = order;
        }
    }
    if (best == CELLS * CELLS) return false;
    int first = best % CELLS, second = best / CELLS;
    Cells witnesses = pairs & peers_of(first) & peers_of(second);
    exclude(sheet, first, second, witnesses, step);
    exclude(sheet, second, first, witnesses, step);
    return step->removes_any;
}
