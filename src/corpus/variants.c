#include "corpus/variants.h"

#include <stdio.h>
#include <stdlib.h>

#include "batch/solve.h"
#include "corpus/possible.h"
#include "corpus/score.h"

enum { GRAIN = 256 };

// A function of its own, since a geometry takes much of the stack. Without a grid it looks at the clues.
static __attribute__((noinline)) Fault judge_by_houses(const Variant *variant, const uint8_t *grid) {
    lanedoku_geometry room;
    uint8_t clues[MOST_CELLS] = {0};
    Puzzles puzzle = {LANEDOKU_VALUES, 1, clues, 0, variant_geometry(variant, &room)};
    if (grid) return judge_solution(&puzzle, &(Puzzles){LANEDOKU_VALUES, 1, grid, 0, puzzle.geometry}, 0);
    variant_clues(variant, clues);
    return find_clash(&puzzle, 0);
}

Fault find_variant_clash(const Variant *variant) { return judge_by_houses(variant, NULL); }

Fault judge_variant_solution(const Variant *variant, const uint8_t *grid) {
    Fault fault = judge_by_houses(variant, grid);
    for (int cell = 0; cell < variant_cells(variant) && !fault.fit; cell++)
        if (!(variant->candidates[cell] >> (grid[cell] - 1) & 1))
            return (Fault){LANEDOKU_FIT_CHANGES_CLUE, {(uint8_t)cell}, grid[cell]};
    char breach[BREACH_SIZE];
    return !fault.fit && find_breach(variant, grid, breach) ? (Fault){.fit = LANEDOKU_FIT_BREAKS_RULE} : fault;
}

typedef struct {
    const Variant *const *variants;
    const uint8_t *grids;
    size_t stride;
    uint8_t *fits;
} Verifying;

static lanedoku_status verify_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Verifying *call = context;
    (void)one_thread;
    for (size_t i = first; i < first + count; i++)
        call->fits[i] = call->variants[i]
                            ? judge_variant_solution(call->variants[i], call->grids + i * call->stride).fit
                            : LANEDOKU_FIT_INVALID;
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_variant_verify_batch(const lanedoku_options *options, size_t count,
                                              const lanedoku_variant *const *variants, const uint8_t *solutions,
                                              size_t solution_stride, uint8_t *fits) {
    if (count && (!variants || !solutions || !fits || !variants_fit(variants, count, solution_stride)))
        return LANEDOKU_ERROR_ARGUMENT;
    return batch_each(options, count, GRAIN, verify_part, &(Verifying){variants, solutions, solution_stride, fits});
}

int lanedoku_variant_breach(const lanedoku_variant *variant, const uint8_t *grid, char name[LANEDOKU_PROBLEM_SIZE]) {
    _Static_assert(BREACH_SIZE <= LANEDOKU_PROBLEM_SIZE, "the name must fit");
    if (!variant || !grid || !name) return 0;
    *name = 0;
    for (int cell = 0; cell < variant_cells(variant); cell++)
        if (!grid[cell] || grid[cell] > variant->size) return 0;
    return find_breach(variant, grid, name);
}

// ---- Scores

lanedoku_status mark_variant(const lanedoku_options *options, const Variant *variant, lanedoku_verdict verdict,
                             const uint8_t *solution, const uint8_t *answer, lanedoku_mark *mark, Fault *fault) {
    int cells = variant_cells(variant);
    *fault = answer ? judge_variant_solution(variant, answer) : (Fault){.fit = LANEDOKU_FIT_INVALID};
    *mark = (lanedoku_mark){.score = !fault->fit ? LANEDOKU_SCORE_CORRECT
                                     : answer    ? LANEDOKU_SCORE_WRONG
                                                 : LANEDOKU_SCORE_UNREADABLE};
    uint16_t asked[MOST_CELLS] = {0}, possible[MOST_CELLS] = {0};
    for (int cell = 0; cell < cells && answer && verdict != LANEDOKU_NONE; cell++) {
        asked[cell] = (uint16_t)(1U << answer[cell] >> 1);
        possible[cell] = fault->fit ? (uint16_t)(1U << solution[cell] >> 1) : asked[cell];
    }
    lanedoku_status status =
        fault->fit && verdict == LANEDOKU_MULTIPLE ? try_in_variant(options, variant, asked, possible) : LANEDOKU_OK;
    for (int cell = 0; cell < cells; cell++) {
        bool is_blank = !is_single(variant->candidates[cell]), is_right = asked[cell] & possible[cell];
        mark->blanks += is_blank;
        mark->cells_right += is_right;
        mark->blanks_right += is_blank && is_right;
    }
    return status;
}

enum { WINDOW = 4096 };

static lanedoku_status score_window(const lanedoku_options *options, size_t count, const Variant *const *variants,
                                    const uint8_t *answers, size_t stride, lanedoku_mark *marks, uint8_t *solutions) {
    uint8_t *verdicts = solutions + count * MOST_CELLS, room[MOST_CELLS];
    lanedoku_status status = batch_solve(options, &(Batch){.count = count,
                                                           .limit = 2,
                                                           .solutions = solutions,
                                                           .solution_stride = MOST_CELLS,
                                                           .verdicts = verdicts,
                                                           .variants = variants});
    for (size_t i = 0; i < count && !status; i++) {
        Fault fault;
        marks[i] = (lanedoku_mark){.score = LANEDOKU_SCORE_INVALID};
        if (!variants[i]) continue;
        const uint8_t *answer = blank_padding(variants[i]->size, answers + i * stride, room) ? room : NULL;
        status = mark_variant(options, variants[i], verdicts[i], solutions + i * MOST_CELLS, answer, &marks[i], &fault);
    }
    return status;
}

lanedoku_status lanedoku_variant_score_batch(const lanedoku_options *options, size_t count,
                                             const lanedoku_variant *const *variants, const uint8_t *answers,
                                             size_t answer_stride, lanedoku_mark *marks) {
    if (count && (!variants || !answers || !marks || !variants_fit(variants, count, answer_stride)))
        return LANEDOKU_ERROR_ARGUMENT;
    Stages stages;
    stages_start(&stages, options, count);
    uint8_t *solutions = malloc((count < WINDOW ? count + 1 : WINDOW) * (MOST_CELLS + 1));
    lanedoku_status status = solutions ? LANEDOKU_OK : LANEDOKU_ERROR_MEMORY;
    for (size_t first = 0; first < count && !status; stages.done = first += WINDOW)
        status = score_window(&stages.options, count - first < WINDOW ? count - first : WINDOW, variants + first,
                              answers + first * answer_stride, answer_stride, marks + first, solutions);
    free(solutions);
    return status;
}
