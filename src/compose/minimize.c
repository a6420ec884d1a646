#include <stdlib.h>

#include "compose/reduce.h"

typedef struct {
    Puzzles puzzles;
    uint64_t max_guesses, seed, first;
    uint8_t *results;
    size_t stride;
    uint8_t *verdicts;
} Minimizing;

// Copies a puzzle to `values`, and starts its reduction there.
static void begin_reduction(const Minimizing *job, size_t index, const uint8_t *solution, uint8_t *values,
                            Reduction *reduction) {
    const uint8_t *puzzle = puzzle_at(&job->puzzles, index);
    if (job->puzzles.encoding == LANEDOKU_TEXT) values_read(LANEDOKU_TEXT, puzzle, values);
    else memcpy(values, puzzle, geometry_record_size(job->puzzles.geometry));
    Random random = random_stream(job->seed, job->first + index);
    reduction_start(reduction, job->puzzles.geometry, values, solution, &random);
}

static lanedoku_status minimize_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Minimizing *job = context;
    const lanedoku_geometry *geometry = job->puzzles.geometry;
    Puzzles part = puzzles_part(&job->puzzles, first, count);
    size_t size = geometry_record_size(geometry), cells = (size_t)geometry->cells, unique = 0;
    Reduction *reductions = malloc(count * (sizeof *reductions + size + cells));
    if (!reductions) return LANEDOKU_ERROR_MEMORY;
    uint8_t *records = (uint8_t *)(reductions + count), *solutions = records + count * size, verdicts[MOST_REDUCTIONS];
    lanedoku_status status = judge_within(one_thread, job->max_guesses, part, solutions, verdicts);
    if (status) {
        free(reductions);
        return status;
    }
    for (size_t i = 0; i < count; i++)
        if (verdicts[i] == LANEDOKU_UNIQUE)
            begin_reduction(job, first + i, solutions + i * cells, records + i * size, &reductions[unique++]);
        else memset(records + i * size, 0, size);
    status = reduce(one_thread, &(Reducer){geometry, LANEDOKU_SYMMETRY_NONE, job->max_guesses}, reductions, unique);
    for (size_t i = 0; i < count; i++)
        grid_write(geometry, part.encoding, records + i * size, job->results + (first + i) * job->stride);
    if (job->verdicts) memcpy(job->verdicts + first, verdicts, count);
    free(reductions);
    return status;
}

static lanedoku_status minimize(const lanedoku_options *options, Minimizing *job) {
    const Puzzles *puzzles = &job->puzzles;
    if (!puzzles->geometry || !are_clues(puzzles) || !has_room(puzzles, job->results, job->stride))
        return LANEDOKU_ERROR_ARGUMENT;
    size_t grain = batch_grain(options, puzzles->count, most_reductions(puzzles->geometry));
    return batch_each(options, puzzles->count, grain, minimize_part, job);
}

lanedoku_status lanedoku_minimize_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                        const void *puzzles, size_t puzzle_stride, uint64_t seed, uint64_t first,
                                        void *results, size_t result_stride, uint8_t *verdicts) {
    Puzzles given = {encoding, count, puzzles, puzzle_stride, classic_geometry()};
    return minimize(options, &(Minimizing){given, 0, seed, first, results, result_stride, verdicts});
}

lanedoku_status lanedoku_geometry_minimize_batch(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                                 size_t count, const uint8_t *puzzles, size_t puzzle_stride,
                                                 uint64_t seed, uint64_t first, uint8_t *results, size_t result_stride,
                                                 uint8_t *verdicts) {
    Puzzles given = {LANEDOKU_VALUES, count, puzzles, puzzle_stride, geometry};
    uint64_t max_guesses = options_or_defaults(options)->max_guesses;
    return minimize(options, &(Minimizing){given, max_guesses, seed, first, results, result_stride, verdicts});
}
