// Why a puzzle has several solutions, or none.
#include <stdlib.h>

#include "batch/solve.h"

enum { CANDIDATES = CELLS * DIGITS };

static bool read_puzzle(lanedoku_encoding encoding, const void *puzzle, uint16_t candidates[CELLS]) {
    if (!are_puzzles(&(Puzzles){encoding, 1, puzzle, 0, NULL}) || !record_is_valid(encoding, puzzle)) return false;
    record_read(encoding, puzzle, candidates);
    return true;
}

// One trial for each candidate, so the number of solutions does not matter.
lanedoku_status lanedoku_ambiguity(const lanedoku_options *options, lanedoku_encoding encoding, const void *puzzle,
                                   uint16_t possible[81], uint16_t deciding[81]) {
    uint16_t candidates[CELLS];
    uint8_t verdicts[CANDIDATES];
    if (!possible || !deciding || !read_puzzle(encoding, puzzle, candidates)) return LANEDOKU_ERROR_ARGUMENT;
    uint16_t(*trials)[CELLS] = malloc(CANDIDATES * sizeof *trials);
    if (!trials) return LANEDOKU_ERROR_MEMORY;
    size_t count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        EACH_DIGIT (d, candidates[cell]) {
            memcpy(trials[count], candidates, sizeof candidates);
            trials[count++][cell] = (uint16_t)(1U << d);
        }
    Stages stages;
    stages_start(&stages, options, 1);
    lanedoku_status status = batch_judge(&stages.options, LANEDOKU_MASKS, count, trials, sizeof *trials, verdicts);
    free(trials);
    const uint8_t *verdict = verdicts;
    for (int cell = 0; cell < CELLS && !status; cell++) {
        possible[cell] = deciding[cell] = 0;
        EACH_DIGIT (d, candidates[cell]) {
            possible[cell] |= (*verdict != LANEDOKU_NONE) << d;
            deciding[cell] |= (*verdict++ == LANEDOKU_UNIQUE) << d;
        }
    }
    return status;
}

// Two clues that clash, or pencilmarks that allow nothing, are the plainest conflict; other orders might miss it.
static void keep_plain_conflict(uint16_t candidates[CELLS]) {
    for (int a = 0; a < CELLS; a++)
        for (int b = 0; b <= a; b++) {
            if (a == b ? candidates[a]
                       : candidates[a] != candidates[b] || !is_single(candidates[a]) || !are_peers(a, b))
                continue;
            for (int cell = 0; cell < CELLS; cell++)
                candidates[cell] = cell == a || cell == b ? candidates[cell] : ALL_DIGITS;
            return;
        }
}

lanedoku_status lanedoku_conflict(const lanedoku_options *options, lanedoku_encoding encoding, const void *puzzle,
                                  void *conflict) {
    uint16_t candidates[CELLS];
    uint8_t verdict = LANEDOKU_NONE;
    if (!conflict || !read_puzzle(encoding, puzzle, candidates)) return LANEDOKU_ERROR_ARGUMENT;
    Stages stages;
    stages_start(&stages, options, 1);
    keep_plain_conflict(candidates);
    lanedoku_status status = batch_judge(&stages.options, LANEDOKU_MASKS, 1, candidates, 0, &verdict);
    bool has_solution = verdict != LANEDOKU_NONE;
    for (int cell = 0; cell < CELLS && !status; cell++) {
        uint16_t clue = candidates[cell];
        candidates[cell] = ALL_DIGITS;
        if (clue == ALL_DIGITS || has_solution) continue;
        status = batch_judge(&stages.options, LANEDOKU_MASKS, 1, candidates, 0, &verdict);
        if (verdict != LANEDOKU_NONE) candidates[cell] = clue;
    }
    record_write(encoding, candidates, conflict);
    return status;
}
