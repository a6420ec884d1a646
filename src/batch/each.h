// Spreads any work on records over threads, with progress and cancelling.
#pragma once

#include "batch/options.h"

// The caller's records.
typedef struct {
    lanedoku_encoding encoding;
    size_t count;
    const uint8_t *records;
    size_t stride;
    const lanedoku_geometry *geometry; // Unless it is classic, the encoding is LANEDOKU_VALUES.
} Puzzles;

static inline const uint8_t *puzzle_at(const Puzzles *puzzles, size_t index) {
    return puzzles->records + index * puzzles->stride;
}

static inline Puzzles puzzles_part(const Puzzles *puzzles, size_t first, size_t count) {
    return (Puzzles){puzzles->encoding, count, puzzle_at(puzzles, first), puzzles->stride, puzzles->geometry};
}

// The bytes of one grid, such as a solution.
static inline size_t puzzles_grid_size(const Puzzles *puzzles) {
    size_t cells = puzzles->geometry ? (size_t)puzzles->geometry->cells : CELLS;
    return puzzles->encoding == LANEDOKU_MASKS ? cells * sizeof(uint16_t) : cells;
}

// The bytes of one puzzle, with any regions of its own.
static inline size_t puzzles_record_size(const Puzzles *puzzles) {
    return geometry_is_classic(puzzles->geometry) ? record_size(puzzles->encoding)
                                                  : geometry_record_size(puzzles->geometry);
}

// Could `grids` hold a grid for each of the puzzles, in their encoding?
static inline bool has_room(const Puzzles *puzzles, const void *grids, size_t stride) {
    return !puzzles->count || (grids && (puzzles->count == 1 || stride >= puzzles_grid_size(puzzles)));
}

static inline bool has_known_encoding(const Puzzles *puzzles) {
    return geometry_is_classic(puzzles->geometry) ? (unsigned)puzzles->encoding <= LANEDOKU_MASKS
                                                  : puzzles->encoding == LANEDOKU_VALUES;
}

static inline bool are_grids(const Puzzles *grids) {
    return has_known_encoding(grids) && has_room(grids, grids->records, grids->stride);
}

static inline bool are_puzzles(const Puzzles *puzzles) {
    return are_grids(puzzles) && (puzzles->count <= 1 || puzzles->stride >= puzzles_record_size(puzzles));
}

static inline bool are_clues(const Puzzles *puzzles) {
    return puzzles->encoding != LANEDOKU_MASKS && are_puzzles(puzzles);
}

// `one_thread` is for the solving that a part needs: one thread, no budget, and a progress callback that passes on a
// cancel.
typedef lanedoku_status (*EachPart)(void *context, size_t first, size_t count, const lanedoku_options *one_thread);

// Calls `part` on ranges of at most `grain` that cover 0 to `count`, and returns the first failure.
lanedoku_status batch_each(const lanedoku_options *options, size_t count, size_t grain, EachPart part, void *context);

// The largest grain up to `most` that leaves every thread a part.
size_t batch_grain(const lanedoku_options *options, size_t count, size_t most);

// For a long part to call now and then.
static inline bool is_cancelled(const lanedoku_options *one_thread) {
    return one_thread->progress && one_thread->progress(one_thread->progress_context, 0, 0);
}

// Reports the progress of a call that is made of several others, each of which gets `options`.
typedef struct {
    lanedoku_options options;
    const lanedoku_options *caller;
    size_t done, total;
    double reported_at;
} Stages;

// `stages` must stay in place.
void stages_start(Stages *stages, const lanedoku_options *options, size_t total);
