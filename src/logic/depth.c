#include "logic/depth.h"

#include "logic/techniques.h"

typedef enum { CONTRADICTORY, SOLVED, STUCK } Outcome;

static Outcome follow_singles(Sheet *sheet) {
    Step step = {0};
    place_singles(sheet, HARDEST_PATTERN);
    return !sheet->open_count ? SOLVED : find_contradiction(sheet, &step) ? CONTRADICTORY : STUCK;
}

static Outcome try_at_depth_one(const Refuter *refuter, Sheet *sheet) {
    for (;;) {
        uint16_t refuted[CELLS], any = 0;
        Outcome outcome = follow_singles(sheet);
        if (outcome != STUCK) return outcome;
        refuter->kernel->refute(refuter->state, sheet->candidates, refuted);
        for (int cell = 0; cell < CELLS; cell++) {
            any |= refuted[cell];
            sheet_remove(sheet, cell, refuted[cell]);
        }
        if (!any) return STUCK;
    }
}

// The solution's digits can never be refuted, so they are not tried.
static bool solves_at_depth_two(const Refuter *refuter, Sheet *sheet, const uint16_t solution[CELLS]) {
    for (int next = 0, fruitless = 0; fruitless < CELLS * DIGITS; next = (next + 1) % (CELLS * DIGITS), fruitless++) {
        int cell = next / DIGITS, d = next % DIGITS;
        if (!(sheet->candidates[cell] >> d & 1) || solution[cell] >> d & 1) continue;
        Sheet trial = *sheet;
        sheet_place(&trial, cell, d + 1);
        if (try_at_depth_one(refuter, &trial) != CONTRADICTORY) continue;
        sheet_remove(sheet, cell, 1U << d);
        fruitless = 0;
        if (try_at_depth_one(refuter, sheet) == SOLVED) return true;
    }
    return false;
}

int depth_of(const Refuter *refuter, const uint16_t candidates[CELLS], const uint16_t solution[CELLS]) {
    Sheet sheet;
    sheet_start(&sheet, candidates);
    if (follow_singles(&sheet) == SOLVED) return 0;
    if (try_at_depth_one(refuter, &sheet) == SOLVED) return 1;
    return solves_at_depth_two(refuter, &sheet, solution) ? 2 : 3;
}

// A hard puzzle keeps many candidates through a round of trials at depth one, and through later rounds too.
int estimate_hardness(const Refuter *refuter, const uint16_t candidates[CELLS]) {
    enum { ROUNDS = 6 };
    Sheet sheet;
    sheet_start(&sheet, candidates);
    int total = 0;
    for (int round = 0; round < ROUNDS && follow_singles(&sheet) == STUCK; round++) {
        uint16_t refuted[CELLS], any = 0;
        int left = 0;
        refuter->kernel->refute(refuter->state, sheet.candidates, refuted);
        for (int cell = 0; cell < CELLS; cell++) {
            any |= refuted[cell];
            sheet_remove(&sheet, cell, refuted[cell]);
            left += count_digits(sheet.candidates[cell]);
        }
        total += any ? left : left * (ROUNDS - round);
        if (!any) break;
    }
    return total / ROUNDS;
}
