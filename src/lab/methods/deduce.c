// Singles and pairs, and never a guess.
#include "grid/encoding.h"
#include "lab/methods/method.h"
#include "logic/techniques.h"

static bool find_single_or_pair(const Sheet *sheet, Step *step) {
    return find_technique(sheet, technique_of(LANEDOKU_TECHNIQUE_NAKED_SINGLE), step) ||
           find_step(sheet, technique_of(LANEDOKU_TECHNIQUE_HIDDEN_SINGLE_LINE)->least, step) ||
           find_technique(sheet, technique_of(LANEDOKU_TECHNIQUE_NAKED_PAIR), step) ||
           find_technique(sheet, technique_of(LANEDOKU_TECHNIQUE_HIDDEN_PAIR), step);
}

lanedoku_verdict solve_by_deduction(Attempt *attempt) {
    uint16_t candidates[CELLS];
    Sheet sheet;
    Step step = {0};
    record_read(LANEDOKU_VALUES, attempt->grid, candidates);
    sheet_start(&sheet, candidates);
    while (find_single_or_pair(&sheet, &step) && (!step.digit || attempt_spend(attempt))) step_apply(&step, &sheet);
    memcpy(attempt->grid, sheet.values, CELLS);
    return sheet.open_count ? LANEDOKU_UNKNOWN : LANEDOKU_UNIQUE;
}
