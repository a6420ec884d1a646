// The batch folder spreads puzzles over threads, picks an engine for them, and holds the library's options.
//
// This header has the one call behind lanedoku_solve_batch and lanedoku_count_batch. It also tells how much work was
// done, for benchmarks and tests.
#pragma once

#include "batch/each.h"

enum { BLOCK_SIZE = 16384 }; // Lanes drain at the end of a block, which at this size costs a few per cent.

typedef struct {
    lanedoku_encoding encoding;
    size_t count;
    const void *puzzles;
    size_t puzzle_stride;
    uint64_t limit;
    void *solutions; // each output may be NULL
    size_t solution_stride;
    uint64_t *counts;
    uint8_t *verdicts;
    // If set, it sees every solution, and `solutions` must be NULL. It needs a batch of one thread and one block.
    SolutionVisitor visit;
    void *visit_context;
    const lanedoku_geometry *geometry;       // Unless it is classic, `encoding` is LANEDOKU_VALUES.
    const lanedoku_variant *const *variants; // As in a Request; `puzzles` is then NULL, or has masks.
    bool stores_only_unique;                 // as in Results
    uint64_t guesses, lane_sweeps;           // added to
} Batch;

lanedoku_status batch_solve(const lanedoku_options *options, Batch *batch);

// Verdicts alone, with uniqueness proved whatever the options say of first-only.
static inline lanedoku_status batch_judge(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                          const void *puzzles, size_t stride, uint8_t *verdicts) {
    if (is_cancelled(options)) return LANEDOKU_ERROR_CANCELLED;
    return batch_solve(options, &(Batch){encoding, count, puzzles, stride, 2, .verdicts = verdicts});
}
