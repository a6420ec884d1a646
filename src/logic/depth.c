#include "logic/depth.h"

#include "logic/techniques.h"

typedef enum { CONTRADICTORY, SOLVED, STUCK } Outcome;

static Outcome follow_singles(CandidateGrid *grid) {
    Step step = {0};
    place_singles(grid, HARDEST_PATTERN);
    return !grid->open_count ? SOLVED : find_contradiction(grid, &step) ? CONTRADICTORY : STUCK;
}

static Outcome try_at_depth_one(const Refuter *refuter, CandidateGrid *grid) {
    for (;;) {
        uint16_t refuted[CELLS], any = 0;
        Outcome outcome = follow_singles(grid);
        if (outcome != STUCK) return outcome;
        refuter->kernel->refute(refuter->state, grid->candidates, refuted);
        for (int cell = 0; cell < CELLS; cell++) {
            any |= refuted[cell];
            grid_remove(grid, cell, refuted[cell]);
        }
        if (!any) return STUCK;
    }
}

// The solution's digits can never be refuted, so they are not tried.
static bool solves_at_depth_two(const Refuter *refuter, CandidateGrid *grid, const uint16_t solution[CELLS]) {
    for (int next = 0, tries_without_progress = 0; tries_without_progress < CELLS * DIGITS;
         next = (next + 1) % (CELLS * DIGITS), tries_without_progress++) {
        int cell = next / DIGITS, d = next % DIGITS;
        if (!(grid->candidates[cell] >> d & 1) || solution[cell] >> d & 1) continue;
        CandidateGrid trial = *grid;
        grid_place(&trial, cell, d + 1);
        if (try_at_depth_one(refuter, &trial) != CONTRADICTORY) continue;
        grid_remove(grid, cell, 1U << d);
        tries_without_progress = 0;
        if (try_at_depth_one(refuter, grid) == SOLVED) return true;
    }
    return false;
}

int depth_of(const Refuter *refuter, const uint16_t candidates[CELLS], const uint16_t solution[CELLS]) {
    CandidateGrid grid;
    grid_start(&grid, candidates);
    if (follow_singles(&grid) == SOLVED) return 0;
    if (try_at_depth_one(refuter, &grid) == SOLVED) return 1;
    return solves_at_depth_two(refuter, &grid, solution) ? 2 : 3;
}

// A hard puzzle keeps many candidates through a round of trials at depth one, and through later rounds too.
int estimate_hardness(const Refuter *refuter, const uint16_t candidates[CELLS]) {
    enum { ROUNDS = 6 };
    CandidateGrid grid;
    grid_start(&grid, candidates);
    int total = 0;
    for (int round = 0; round < ROUNDS && follow_singles(&grid) == STUCK; round++) {
        uint16_t refuted[CELLS], any = 0;
        int left = 0;
        refuter->kernel->refute(refuter->state, grid.candidates, refuted);
        for (int cell = 0; cell < CELLS; cell++) {
            any |= refuted[cell];
            grid_remove(&grid, cell, refuted[cell]);
            left += count_digits(grid.candidates[cell]);
        }
        total += any ? left : left * (ROUNDS - round);
        if (!any) break;
    }
    return total / ROUNDS;
}
