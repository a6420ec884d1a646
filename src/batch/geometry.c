// The library's calls that solve and count puzzles of other geometries.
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
