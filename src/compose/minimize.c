#include <stdlib.h>

#include "batch/solve.h"
#include "compose/reduce.h"

typedef struct {
    Puzzles puzzles;
    uint64_t seed, first;
    uint8_t *results;
    size_t stride;
    uint8_t *verdicts;
} Arguments;

static lanedoku_status minimize_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Arguments *arguments = context;
    const Puzzles *puzzles = &arguments->puzzles;
    uint8_t verdicts[MOST_REDUCTIONS];
    lanedoku_status status =
        batch_judge(one_thread, puzzles->encoding, count, puzzle_at(puzzles, first), puzzles->stride, verdicts);
    if (status) return status;
    Reduction *reductions = calloc(count, sizeof *reductions);
    if (!reductions) return LANEDOKU_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        if (verdicts[i] != LANEDOKU_UNIQUE) continue;
        Random random = random_stream(arguments->seed, arguments->first + first + i);
        values_read(puzzles->encoding, puzzle_at(puzzles, first + i), reductions[i].values);
        reduction_start(&reductions[i], &random);
    }
    status = reduce(one_thread, LANEDOKU_SYMMETRY_NONE, reductions, count);
    for (size_t i = 0; i < count; i++)
        values_write(puzzles->encoding, reductions[i].values, arguments->results + (first + i) * arguments->stride);
    if (arguments->verdicts) memcpy(arguments->verdicts + first, verdicts, count);
    free(reductions);
    return status;
}

lanedoku_status lanedoku_minimize_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                        const void *puzzles, size_t puzzle_stride, uint64_t seed, uint64_t first,
                                        void *results, size_t result_stride, uint8_t *verdicts) {
    Arguments arguments = {
        {encoding, count, puzzles, puzzle_stride, NULL}, seed, first, results, result_stride, verdicts};
    if (!are_valid_clue_arguments(&arguments.puzzles) || !has_room(&arguments.puzzles, results, result_stride))
        return LANEDOKU_ERROR_ARGUMENT;
    return batch_each(options, count, batch_grain(options, count, MOST_REDUCTIONS), minimize_part, &arguments);
}
