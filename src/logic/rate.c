// Ratings, and the trial-and-error depth.
#include <stdlib.h>

#include "batch/solve.h"
#include "logic/rater.h"

enum { GRAIN = 256, DEPTH_GRAIN = 8 };

typedef enum { CONTRADICTORY, SOLVED, STUCK } Outcome;

static Outcome follow_singles(Sheet *sheet) {
    Step step = {0};
    place_singles(sheet, HARDEST_PATTERN);
    return !sheet->open_count ? SOLVED : find_contradiction(sheet, &step) ? CONTRADICTORY : STUCK;
}

// A kernel, and the memory for its trials.
typedef struct {
    const Kernel *kernel;
    void *state;
} Refuter;

static Outcome try_at_depth_one(const Refuter *refuter, Sheet *sheet) {
    for (;;) {
        uint16_t refuted[CELLS], any = 0;
        Outcome outcome = follow_singles(sheet);
        if (outcome != STUCK) return outcome;
        refuter->kernel->refute(refuter->state, sheet->candidates, refuted);
        for (int cell = 0; cell < CELLS; cell++) any |= refuted[cell], sheet_remove(sheet, cell, refuted[cell]);
        if (!any) return STUCK;
    }
}

// The solution's digits can never be refuted, so they are not tried.
static bool solves_at_depth_two(const Refuter *refuter, Sheet *sheet, const uint8_t solution[CELLS]) {
    for (int next = 0, fruitless = 0; fruitless < CELLS * DIGITS; next = (next + 1) % (CELLS * DIGITS), fruitless++) {
        int cell = next / DIGITS, d = next % DIGITS;
        if (!(sheet->candidates[cell] >> d & 1) || solution[cell] == d + 1) continue;
        Sheet trial = *sheet;
        sheet_place(&trial, cell, d + 1);
        if (try_at_depth_one(refuter, &trial) != CONTRADICTORY) continue;
        sheet_remove(sheet, cell, 1U << d), fruitless = 0;
        if (try_at_depth_one(refuter, sheet) == SOLVED) return true;
    }
    return false;
}

static int depth_of(const Refuter *refuter, const uint8_t values[CELLS], const uint8_t solution[CELLS]) {
    uint16_t candidates[CELLS];
    Sheet sheet;
    record_read(LANEDOKU_VALUES, values, candidates);
    sheet_start(&sheet, candidates);
    if (follow_singles(&sheet) == SOLVED) return 0;
    if (try_at_depth_one(refuter, &sheet) == SOLVED) return 1;
    return solves_at_depth_two(refuter, &sheet, solution) ? 2 : 3;
}

typedef struct {
    Puzzles puzzles;
    uint8_t *ratings, *techniques, *depths, *verdicts;
} Arguments;

static lanedoku_status rate_part(void *context, size_t first, size_t count, const lanedoku_options *solo) {
    const Arguments *arguments = context;
    const Puzzles *puzzles = &arguments->puzzles;
    uint8_t(*solutions)[CELLS] = malloc(count * CELLS), verdicts[GRAIN];
    if (!solutions) return LANEDOKU_ERROR_MEMORY;
    lanedoku_status status = batch_solve(solo, &(Batch){puzzles->encoding, count, puzzle_at(puzzles, first),
                                                        puzzles->stride, 2, solutions, CELLS, .verdicts = verdicts});
    Refuter refuter = {options_kernel(solo), NULL};
    if (arguments->depths && !(refuter.state = aligned_alloc(STATE_ALIGNMENT, refuter.kernel->lanes.state_size)))
        status = LANEDOKU_ERROR_MEMORY;
    for (size_t i = 0; i < count && !status; i++) {
        uint8_t values[CELLS];
        bool is_unique = verdicts[i] == LANEDOKU_UNIQUE;
        values_read(puzzles->encoding, puzzle_at(puzzles, first + i), values);
        values_read(puzzles->encoding, solutions[i], solutions[i]);
        Rating rating = {LANEDOKU_UNRATED, (lanedoku_technique)LANEDOKU_UNRATED};
        if (is_unique && (arguments->ratings || arguments->techniques)) rating = rate_unique(values);
        if (arguments->ratings) arguments->ratings[first + i] = (uint8_t)rating.rating;
        if (arguments->techniques) arguments->techniques[first + i] = (uint8_t)rating.technique;
        if (arguments->depths)
            arguments->depths[first + i] =
                is_unique ? (uint8_t)depth_of(&refuter, values, solutions[i]) : LANEDOKU_UNRATED;
        if (arguments->verdicts) arguments->verdicts[first + i] = verdicts[i];
    }
    free(refuter.state);
    free(solutions);
    return status;
}

lanedoku_status lanedoku_rate_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                    const void *puzzles, size_t puzzle_stride, uint8_t *ratings, uint8_t *techniques,
                                    uint8_t *depths, uint8_t *verdicts) {
    Arguments arguments = {{encoding, count, puzzles, puzzle_stride}, ratings, techniques, depths, verdicts};
    if (!are_clues(&arguments.puzzles)) return LANEDOKU_ERROR_ARGUMENT;
    return batch_each(options, count, batch_grain(options, count, depths ? DEPTH_GRAIN : GRAIN), rate_part, &arguments);
}
