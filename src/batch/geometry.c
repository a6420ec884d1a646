// The library's calls that solve, count and verify puzzles of other geometries.
#include "batch/solve.h"

lanedoku_status lanedoku_geometry_solve_batch(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                              size_t count, const uint8_t *puzzles, size_t puzzle_stride,
                                              uint8_t *solutions, size_t solution_stride, uint8_t *verdicts) {
    if (!geometry) return LANEDOKU_ERROR_ARGUMENT;
    return batch_solve(options,
                       &(Batch){LANEDOKU_VALUES, count, puzzles, puzzle_stride, options && options->first_only ? 1 : 2,
                                solutions, solution_stride, .verdicts = verdicts, .geometry = geometry});
}

lanedoku_status lanedoku_geometry_count_batch(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                              size_t count, const uint8_t *puzzles, size_t puzzle_stride,
                                              uint64_t limit, uint64_t *counts, uint8_t *verdicts) {
    if (!geometry || (count && !counts)) return LANEDOKU_ERROR_ARGUMENT;
    return batch_solve(options, &(Batch){LANEDOKU_VALUES, count, puzzles, puzzle_stride, limit, .counts = counts,
                                         .verdicts = verdicts, .geometry = geometry});
}

typedef struct {
    const lanedoku_geometry *geometry;
    const uint8_t *puzzles, *solutions;
    size_t puzzle_stride, solution_stride;
    uint8_t *fits;
} Verification;

static lanedoku_status verify_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Verification *job = context;
    (void)one_thread;
    for (size_t i = first; i < first + count; i++) {
        const uint8_t *puzzle = job->puzzles + i * job->puzzle_stride,
                      *solution = job->solutions + i * job->solution_stride;
        uint8_t cells[2];
        bool is_valid =
            geometry_record_is_valid(job->geometry, puzzle) && geometry_values_are_valid(job->geometry, solution);
        job->fits[i] = (uint8_t)(is_valid ? geometry_judge_solution(job->geometry, puzzle, solution, cells)
                                          : LANEDOKU_FIT_INVALID);
    }
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_geometry_verify_batch(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                               size_t count, const uint8_t *puzzles, size_t puzzle_stride,
                                               const uint8_t *solutions, size_t solution_stride, uint8_t *fits) {
    enum { GRAIN = 4096 };
    if (!holds_grids(geometry, count, puzzles, puzzle_stride, true) ||
        !holds_grids(geometry, count, solutions, solution_stride, false) || (count && !fits))
        return LANEDOKU_ERROR_ARGUMENT;
    return batch_each(options, count, GRAIN, verify_part,
                      &(Verification){geometry, puzzles, solutions, puzzle_stride, solution_stride, fits});
}
