// The library's calls that solve and count variants.
#include "batch/solve.h"

lanedoku_status lanedoku_variant_solve_batch(const lanedoku_options *options, size_t count,
                                             const lanedoku_variant *const *variants, uint8_t *solutions,
                                             size_t solution_stride, uint8_t *verdicts) {
    if (count && !variants) return LANEDOKU_ERROR_ARGUMENT;
    return batch_solve(options, &(Batch){.count = count,
                                         .limit = options && options->first_only ? 1 : 2,
                                         .solutions = solutions,
                                         .solution_stride = solution_stride,
                                         .verdicts = verdicts,
                                         .variants = variants});
}

lanedoku_status lanedoku_variant_count_batch(const lanedoku_options *options, size_t count,
                                             const lanedoku_variant *const *variants, uint64_t limit, uint64_t *counts,
                                             uint8_t *verdicts) {
    if (count && (!variants || !counts)) return LANEDOKU_ERROR_ARGUMENT;
    return batch_solve(
        options,
        &(Batch){.count = count, .limit = limit, .counts = counts, .verdicts = verdicts, .variants = variants});
}
