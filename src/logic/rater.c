// Only the hardest step counts, so steps at or below the hardest so far may be taken in any order.
#include "logic/rater.h"

#include "grid/encoding.h"

// As find_step, where all singles up to `hardest` have been placed.
static bool find_harder_than_singles(const Sheet *sheet, int hardest, Step *step) {
    for (const Technique *technique = TECHNIQUES; technique->least <= HARDEST_PATTERN; technique++)
        if (!(technique->covered_from && hardest >= technique->covered_from) && find_technique(sheet, technique, step))
            return true;
    return false;
}

Rating rate_unique(const uint8_t values[CELLS]) {
    uint16_t candidates[CELLS];
    Sheet sheet;
    Step step = {0};
    Rating hardest = {0, LANEDOKU_TECHNIQUE_SOLVED};
    record_read(LANEDOKU_VALUES, values, candidates);
    for (sheet_start(&sheet, candidates); sheet.open_count; place_singles(&sheet, hardest.rating)) {
        if (!find_harder_than_singles(&sheet, hardest.rating, &step))
            return (Rating){LANEDOKU_RATING_BEYOND, LANEDOKU_TECHNIQUE_CHAINS};
        if (step.rating > hardest.rating) hardest = (Rating){step.rating, step.technique};
        step_apply(&step, &sheet);
    }
    return hardest;
}
