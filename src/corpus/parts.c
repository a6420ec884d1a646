// Splits a corpus by a hash that every release must keep. lanedoku.h states it.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "corpus/candidates.h"
#include "corpus/canonical.h"
#include "corpus/findings.h"

enum { GRAIN = 64 };

typedef struct {
    const Searched *searched;
    unsigned comparison;
    uint32_t part_count, *parts;
} Split;

static uint32_t part_of(const Split *split, size_t index) {
    const Searched *searched = split->searched;
    bool compares_grids = split->comparison & LANEDOKU_COMPARE_GRIDS;
    uint8_t cells[2 * MOST_CELLS];
    if (!read_compared(compares_grids ? &searched->solutions : &searched->puzzles,
                       compares_grids ? searched->verdicts : NULL, index, cells))
        return LANEDOKU_NO_PART;
    if (!(split->comparison & LANEDOKU_COMPARE_EXACT)) canonical_form(cells, cells);
    size_t count = (size_t)geometry_or_classic(searched->puzzles.geometry)->cells;
    for (size_t cell = 0; cell < count; cell++) cells[cell] = (uint8_t) ".123456789ABCDEFG"[cells[cell]];
    return (uint32_t)((XXH64(cells, count, 0) >> 32) * split->part_count >> 32);
}

static lanedoku_status assign_some(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Split *split = context;
    (void)one_thread;
    for (size_t i = first; i < first + count; i++) split->parts[i] = part_of(split, i);
    return LANEDOKU_OK;
}

lanedoku_status assign_parts(const lanedoku_options *options, const Searched *searched, unsigned comparison,
                             uint32_t part_count, uint32_t *parts) {
    return batch_each(options, searched->puzzles.count, GRAIN, assign_some,
                      &(Split){searched, comparison, part_count, parts});
}

static lanedoku_status assign_window(void *context, const lanedoku_options *options, const Searched *searched,
                                     size_t first) {
    const Split *split = context;
    return assign_parts(options, searched, split->comparison, split->part_count, split->parts + first);
}

lanedoku_status lanedoku_part_batch(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                    lanedoku_encoding encoding, unsigned comparison, size_t count, const void *puzzles,
                                    size_t puzzle_stride, uint32_t part_count, uint32_t *parts) {
    bool compares_grids = comparison & LANEDOKU_COMPARE_GRIDS;
    if (comparison_problem(geometry, comparison) || !part_count || (count && !parts) ||
        (encoding == LANEDOKU_MASKS && !compares_grids))
        return LANEDOKU_ERROR_ARGUMENT;
    lanedoku_options unlimited = *options_or_defaults(options);
    unlimited.max_guesses = 0;
    return search_in_windows(&unlimited, &(Puzzles){encoding, count, puzzles, puzzle_stride, geometry}, compares_grids,
                             assign_window, &(Split){NULL, comparison, part_count, parts});
}
