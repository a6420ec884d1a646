// Aligned pair exclusion: two cells cannot take the two candidates of a cell that both see, nor the same digit if they
// see each other. A candidate that this leaves with no partner in the other cell goes.
#include "logic/techniques.h"

static unsigned find_partnerless(const CandidateGrid *grid, int cell, int other, Cells witnesses) {
    unsigned partnerless = 0;
    EACH_DIGIT (d, grid->candidates[cell]) {
        unsigned digit = 1U << d, excluded = are_peers(cell, other) ? digit : 0;
        EACH_CELL (witness, witnesses)
            excluded |= grid->candidates[witness] & digit ? grid->candidates[witness] ^ digit : 0;
        partnerless |= grid->candidates[other] & ~excluded ? 0 : digit;
    }
    return partnerless;
}

static void exclude(const CandidateGrid *grid, int cell, int other, Cells witnesses, Step *step) {
    unsigned digits = find_partnerless(grid, cell, other, witnesses);
    if (!digits) return;
    Cells used = {0};
    EACH_CELL (witness, witnesses)
        if (grid->candidates[witness] & digits && grid->candidates[witness] & grid->candidates[other])
            used |= only_cell(witness);
    if (step->removes_any) step_say(step, " ");
    step_remove(step, grid, only_cell(cell), digits);
    step_mark(step, grid, used | only_cell(other), ALL_DIGITS);
    step_say(step, "If %c were %o, ", cell, digits);
    if (are_peers(cell, other) && grid->candidates[other] & digits)
        step_say(step, "%c could not be the same, and each other choice there", other);
    else step_say(step, "each choice for %c", other);
    step_say(step, " would leave no digit for one of %C, which both see.", &used);
}

// The cells that lose a digit with `other` as their partner. Each candidate of `other` needs a witness that pairs it
// with that digit, unless the two digits are the same and the cells see each other.
static Cells find_targets(const CandidateGrid *grid, int other, Cells pairs) {
    Cells excluding[DIGITS][DIGITS], targets = {0};
    unsigned partners[DIGITS] = {0}, digits = 0, own = grid->candidates[other];
    EACH_CELL (witness, pairs & peers_of(other)) {
        unsigned pair = grid->candidates[witness];
        EACH_DIGIT (d, pair) {
            int x = __builtin_ctz(pair ^ 1U << d);
            excluding[d][x] = partners[d] >> x & 1 ? excluding[d][x] | peers_of(witness) : peers_of(witness);
            partners[d] |= 1U << x;
        }
        digits |= pair;
    }
    EACH_DIGIT (d, digits) {
        if (own & ~partners[d] & ~(1U << d)) continue;
        Cells cells = own >> d & 1 ? peers_of(other) : ~only_cell(other);
        EACH_DIGIT (x, own & ~(1U << d)) cells &= excluding[d][x];
        EACH_CELL (cell, cells)
            if (grid->candidates[cell] >> d & 1) targets |= only_cell(cell);
    }
    return targets;
}

// The scale takes the pairs of cells in the order of their later cell, and then of their earlier one.
bool find_aligned_pair(const CandidateGrid *grid, int variant, Step *step) {
    (void)variant;
    Cells pairs = cells_with(grid, 2);
    int best = CELLS * CELLS;
    for (int other = 0; other < CELLS; other++) {
        if (BIT_COUNT[grid->candidates[other]] < 2 || !has_two_cells(pairs & peers_of(other))) continue;
        EACH_CELL (cell, find_targets(grid, other, pairs)) {
            int order = cell > other ? cell * CELLS + other : other * CELLS + cell;
            if (order < best && has_two_cells(pairs & peers_of(cell) & peers_of(other))) best = order;
        }
    }
    if (best == CELLS * CELLS) return false;
    int first = best % CELLS, second = best / CELLS;
    Cells witnesses = pairs & peers_of(first) & peers_of(second);
    exclude(grid, first, second, witnesses, step);
    exclude(grid, second, first, witnesses, step);
    return step->removes_any;
}

// ---- Three cells
//
// The same for three cells, whose choices may also empty a cell of three candidates that all of them see. If r1c1, r1c2
// and r1c3 all see r1c7 (12) and r2c2 (134), they cannot hold both 1 and 2, nor all of 1, 3 and 4.

static bool exclude_in_triple(const CandidateGrid *grid, const int cells[3], Cells witnesses, Step *step) {
    unsigned own[3], allowed[3] = {0}, lists[20], count = 0;
    Cells used = {0};
    for (int i = 0; i < 3; i++) own[i] = grid->candidates[cells[i]];
    EACH_CELL (witness, witnesses) {
        if (grid->candidates[witness] & ~(own[0] | own[1] | own[2])) continue;
        lists[count++] = grid->candidates[witness];
        used |= only_cell(witness);
    }
    if (!count) return false;
    unsigned first_sees_second = -are_peers(cells[0], cells[1]), first_sees_third = -are_peers(cells[0], cells[2]);
    unsigned second_sees_third = -are_peers(cells[1], cells[2]);
    EACH_DIGIT (x, own[0])
        EACH_DIGIT (y, own[1] & ~(1U << x & first_sees_second)) {
            unsigned left = own[2] & ~(1U << x & first_sees_third) & ~(1U << y & second_sees_third);
            for (unsigned i = 0; i < count; i++) {
                unsigned rest = lists[i] & ~(1U << x | 1U << y);
                left &= !rest ? 0 : rest & (rest - 1) ? ALL_DIGITS : ~rest;
            }
            allowed[0] |= (unsigned)(left != 0) << x;
            allowed[1] |= (unsigned)(left != 0) << y;
            allowed[2] |= left;
        }
    if (!((own[0] ^ allowed[0]) | (own[1] ^ allowed[1]) | (own[2] ^ allowed[2]))) return false;
    Cells triple = only_cell(cells[0]) | only_cell(cells[1]) | only_cell(cells[2]);
    for (int i = 0; i < 3; i++) step_remove(step, grid, only_cell(cells[i]), ~allowed[i]);
    step_mark(step, grid, triple | used, ALL_DIGITS);
    return step_say(step, "With any of these, each way to fill %C would repeat a digit, or leave none for %s%C.",
                    &triple, count > 1 ? "one of " : "", &used);
}

// Within one house, the naked and hidden sets have done all that this could.
static bool lie_in_one_house(const Cells houses[HOUSES], int cell, Cells cells) {
    bool is_within = false;
    for (int kind = 0; kind < 3; kind++) is_within |= !any_cell(cells & ~houses[HOUSES_OF[cell].houses[kind]]);
    return is_within;
}

// The scale asks that one of the three has at most three candidates and sees another, and that they share two
// witnesses.
bool find_aligned_triple(const CandidateGrid *grid, int variant, Step *step) {
    (void)variant;
    Cells small = cells_with(grid, 2) | cells_with(grid, 3), open = {0}, houses[HOUSES];
    for (int house = 0; house < HOUSES; house++) open |= houses[house] = cells_at(house, grid->open[house]);
    EACH_CELL (first, small)
        EACH_CELL (second, open & peers_of(first)) {
            if (second < first && any_cell(small & only_cell(second))) continue;
            Cells pair = only_cell(first) | only_cell(second), shared = small & peers_of(first) & peers_of(second);
            Cells see_one = {0}, see_two = {0};
            if (!has_two_cells(shared)) continue;
            EACH_CELL (witness, shared) {
                see_two |= see_one & peers_of(witness);
                see_one |= peers_of(witness);
            }
            for (int kind = 0; kind < 3; kind++) {
                Cells house = houses[HOUSES_OF[first].houses[kind]];
                if (!any_cell((pair | shared) & ~house)) see_two &= ~house;
            }
            EACH_CELL (third, see_two & open & ~pair) {
                Cells witnesses = shared & peers_of(third);
                if (!lie_in_one_house(houses, first, pair | only_cell(third) | witnesses) &&
                    exclude_in_triple(grid, (int[]){first, second, third}, witnesses, step))
                    return true;
            }
        }
    return false;
}
