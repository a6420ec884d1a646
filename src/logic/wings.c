// XY-wing and XYZ-wing: a pivot with x, y and perhaps z sees a cell with x and z, and one with y and z. One of them is
// z.
#include "logic/techniques.h"

static bool try_wing(const CandidateGrid *grid, int pivot, int first, int second, Step *step) {
    unsigned own = grid->candidates[pivot], a = grid->candidates[first], b = grid->candidates[second], z = a & b;
    if (!is_single(z) || (own | z) != (a | b)) return false;
    Cells wings = only_cell(first) | only_cell(second), all = wings | only_cell(pivot), holders = own & z ? all : wings;
    if (!step_remove(step, grid, peers_of_all(holders), z)) return false;
    step_mark(step, grid, all, ALL_DIGITS);
    return step_say(step,
                    "%c is %o. If it is %d, %c is %d; if it is %d, %c is %d. So one of %C is %d, and no cell that sees "
                    "them all can be.",
                    pivot, own, a & ~z, first, z, b & ~z, second, z, &holders, z);
}

PairedDigits paired_digits(const CandidateGrid *grid, Cells pairs) {
    PairedDigits paired = {0};
    EACH_CELL (cell, pairs)
        for (int kind = 0; kind < 3; kind++) {
            unsigned pair = grid->candidates[cell];
            paired.with[HOUSES_OF[cell].houses[kind]][__builtin_ctz(pair)] |= pair;
            paired.with[HOUSES_OF[cell].houses[kind]][__builtin_ctz(pair & (pair - 1))] |= pair;
        }
    return paired;
}

bool find_wing(const CandidateGrid *grid, int pivot_size, Step *step) {
    Cells pairs = cells_with(grid, 2);
    PairedDigits paired = paired_digits(grid, pairs);
    EACH_CELL (pivot, pivot_size == 2 ? pairs : cells_with(grid, pivot_size)) {
        unsigned own = grid->candidates[pivot];
        if (!(paired_with_all(&paired, pivot, own) & (pivot_size == 2 ? ~own : own))) continue;
        // A wing shares one candidate with a pivot of two, and both with a pivot of three.
        uint8_t wings[20] = {0};
        int count = 0;
        EACH_CELL (cell, pairs & peers_of(pivot)) {
            wings[count] = (uint8_t)cell;
            count += BIT_COUNT[grid->candidates[cell] & grid->candidates[pivot]] == pivot_size - 1;
        }
        for (int first = 0; first < count; first++)
            for (int second = first + 1; second < count; second++)
                if (try_wing(grid, pivot, wings[first], wings[second], step)) return true;
    }
    return false;
}
