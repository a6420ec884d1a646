// Singles and pairs, and never a guess.
#include "grid/encoding.h"
#include "lab/methods/method.h"
#include "logic/techniques.h"

static bool find_single_or_pair(const CandidateGrid *grid, Step *step) {
    return find_technique(grid, technique_of(LANEDOKU_TECHNIQUE_NAKED_SINGLE), step) ||
           find_step(grid, technique_of(LANEDOKU_TECHNIQUE_HIDDEN_SINGLE_LINE)->least, step) ||
           find_technique(grid, technique_of(LANEDOKU_TECHNIQUE_NAKED_PAIR), step) ||
           find_technique(grid, technique_of(LANEDOKU_TECHNIQUE_HIDDEN_PAIR), step);
}

lanedoku_verdict solve_by_deduction(Attempt *attempt) {
    uint16_t candidates[CELLS];
    CandidateGrid grid;
    Step step = {0};
    record_read(LANEDOKU_VALUES, attempt->grid, candidates);
    grid_start(&grid, candidates);
    while (find_single_or_pair(&grid, &step) && (!step.digit || attempt_spend(attempt))) step_apply(&step, &grid);
    memcpy(attempt->grid, grid.values, CELLS);
    return grid.open_count ? LANEDOKU_UNKNOWN : LANEDOKU_UNIQUE;
}
