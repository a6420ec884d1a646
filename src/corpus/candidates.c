#include "corpus/candidates.h"

#include "batch/solve.h"

bool read_grid_at(const Puzzles *grids, size_t index, uint16_t candidates[MOST_CELLS]) {
    const lanedoku_geometry *geometry = grids->geometry;
    const uint8_t *grid = puzzle_at(grids, index);
    if (geometry_is_classic(geometry)) {
        if (!record_is_valid(grids->encoding, grid)) return false;
        record_read(grids->encoding, grid, candidates);
        return true;
    }
    if (!geometry_values_are_valid(geometry, grid)) return false;
    for (int cell = 0; cell < geometry->cells; cell++)
        candidates[cell] = grid[cell] ? (uint16_t)(1U << grid[cell] >> 1) : all_values(geometry);
    return true;
}

bool read_puzzle_at(const Puzzles *puzzles, size_t index, uint16_t candidates[MOST_CELLS]) {
    const lanedoku_geometry *geometry = geometry_or_classic(puzzles->geometry);
    if (has_own_regions(geometry) && !geometry_record_is_valid(geometry, puzzle_at(puzzles, index))) return false;
    return read_grid_at(puzzles, index, candidates);
}

int count_clues_at(const Puzzles *puzzles, size_t index) {
    int cells = geometry_or_classic(puzzles->geometry)->cells, clues = 0;
    if (puzzles->encoding != LANEDOKU_MASKS) return count_grid_clues((const char *)puzzle_at(puzzles, index), cells);
    uint16_t candidates[MOST_CELLS];
    if (!read_grid_at(puzzles, index, candidates)) return 0;
    for (int cell = 0; cell < cells; cell++) clues += is_single(candidates[cell]);
    return clues;
}

bool read_compared(const Puzzles *records, const uint8_t *verdicts, size_t index, uint8_t values[2 * MOST_CELLS]) {
    const lanedoku_geometry *geometry = records->geometry;
    const uint8_t *record = puzzle_at(records, index);
    if (verdicts && verdicts[index] != LANEDOKU_UNIQUE) return false;
    if (!geometry_is_classic(geometry)) {
        memcpy(values, record, verdicts ? puzzles_grid_size(records) : puzzles_record_size(records));
        return verdicts || geometry_record_is_valid(geometry, record);
    }
    if (records->encoding != LANEDOKU_MASKS) return values_read(records->encoding, record, values);
    uint16_t candidates[MOST_CELLS];
    if (!verdicts || !read_grid_at(records, index, candidates)) return false;
    record_write(LANEDOKU_VALUES, candidates, values);
    return true;
}

lanedoku_status judge_trials(const lanedoku_options *one_thread, const Puzzles *puzzles, const uint8_t *trials,
                             size_t count, uint64_t limit, uint8_t *verdicts) {
    if (is_cancelled(one_thread)) return LANEDOKU_ERROR_CANCELLED;
    return batch_solve(one_thread, &(Batch){puzzles->encoding, count, trials, puzzles_record_size(puzzles), limit,
                                            .verdicts = verdicts, .geometry = puzzles->geometry});
}
