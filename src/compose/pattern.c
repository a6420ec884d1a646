// A tabu search. Each step changes the one clue that leaves the fewest solutions, other than none. A clue that has just
// changed must rest for some steps, so that the search climbs out of a local minimum and does not fall back.
#include "compose/pattern.h"

#include <stdlib.h>

#include "batch/solve.h"

enum { MOST_STEPS = 200, RESTING_STEPS = 4, FIRST_LIMIT = 16, LAST_LIMIT = 1 << 13 };

const char *pattern_problem(const bool is_clue[CELLS]) {
    int clues = 0;
    unsigned empty_lines = (1U << 18) - 1; // rows, and then columns
    for (int cell = 0; cell < CELLS; cell++) {
        clues += is_clue[cell];
        if (is_clue[cell]) empty_lines &= ~(1U << cell / 9 | 1U << (9 + cell % 9));
    }
    for (int chute = 0; chute < 6; chute++)
        if (count_digits(empty_lines >> 3 * chute & 7) > 1)
            return "the pattern has two empty rows in a band, or columns in a stack, and those could trade places";
    return clues < FEWEST_CLUES ? "no unique puzzle has fewer than 17 clues" : NULL;
}

typedef struct {
    size_t count;
    uint8_t puzzles[CELLS * DIGITS][CELLS], cells[CELLS * DIGITS];
    uint64_t counts[CELLS * DIGITS];
} Changes;

static void list_changes(Changes *changes, const uint8_t puzzle[CELLS], const int rests_until[CELLS], int step) {
    UsedDigits taken = {0};
    for (int cell = 0; cell < CELLS; cell++) used_toggle(&taken, cell, puzzle[cell]);
    changes->count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        EACH_DIGIT (digit, puzzle[cell] && rests_until[cell] <= step ? used_allows(&taken, cell) : 0) {
            memcpy(changes->puzzles[changes->count], puzzle, CELLS);
            changes->puzzles[changes->count][cell] = (uint8_t)(digit + 1);
            changes->cells[changes->count++] = (uint8_t)cell;
        }
}

// Counts no further than it must to find the least count. `best` stays if no change has a solution.
static lanedoku_status choose_change(const lanedoku_options *one_thread, Changes *changes, Random *random,
                                     size_t *best) {
    for (uint64_t limit = FIRST_LIMIT;; limit *= 8) {
        lanedoku_status status = batch_solve(one_thread, &(Batch){LANEDOKU_VALUES, changes->count, changes->puzzles,
                                                                  CELLS, limit, .counts = changes->counts});
        uint64_t least = UINT64_MAX;
        for (size_t i = 0; i < changes->count && !status; i++)
            if (changes->counts[i] && changes->counts[i] < least) least = changes->counts[i];
        if (least == limit && limit < LAST_LIMIT) continue;
        unsigned ties = 0;
        for (size_t i = 0; i < changes->count && !status; i++)
            if (changes->counts[i] == least && !random_below(random, ++ties)) *best = i;
        return status ? status : is_cancelled(one_thread) ? LANEDOKU_ERROR_CANCELLED : LANEDOKU_OK;
    }
}

lanedoku_status fill_pattern(const lanedoku_options *one_thread, const bool is_clue[CELLS], Random *random,
                             uint8_t puzzle[CELLS], uint8_t solution[CELLS]) {
    Changes *changes = malloc(sizeof *changes);
    if (!changes) return LANEDOKU_ERROR_MEMORY;
    for (int cell = 0; cell < CELLS; cell++) puzzle[cell] *= is_clue[cell];
    int rests_until[CELLS] = {0};
    uint8_t verdict = LANEDOKU_NONE;
    Batch judging = {LANEDOKU_VALUES, 1, puzzle, CELLS, 2, solution, CELLS, .verdicts = &verdict};
    lanedoku_status status = batch_solve(one_thread, &judging);
    for (int step = 0; step < MOST_STEPS && !status && verdict != LANEDOKU_UNIQUE; step++) {
        size_t best = SIZE_MAX;
        list_changes(changes, puzzle, rests_until, step);
        status = choose_change(one_thread, changes, random, &best);
        if (status || best == SIZE_MAX) break;
        memcpy(puzzle, changes->puzzles[best], CELLS);
        rests_until[changes->cells[best]] = step + 1 + RESTING_STEPS;
        if (changes->counts[best] == 1) status = batch_solve(one_thread, &judging);
    }
    if (verdict != LANEDOKU_UNIQUE) memset(puzzle, 0, CELLS);
    free(changes);
    return status;
}
