// The library's calls that turn each grid into an isomorph: its canonical form, or a random one.
#include "batch/each.h"
#include "corpus/canonical.h"
#include "grid/isomorph.h"

enum { GRAIN = 64 };

typedef struct {
    Puzzles puzzles;
    uint8_t *results;
    size_t stride;
    uint8_t *invalid;
    bool is_random;
    uint64_t seed, first;
} Mapping;

static void map_grid(const Mapping *mapping, size_t index, const uint8_t *grid, uint8_t *result) {
    if (mapping->is_random) {
        Random random = random_stream(mapping->seed, mapping->first + index);
        return shuffle_grid(mapping->puzzles.geometry, &random, grid, result);
    }
    uint8_t values[CELLS];
    copy_as_values(values, grid, CELLS);
    canonical_form(values, values);
    values_write(mapping->puzzles.encoding, values, result);
}

static lanedoku_status map_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Mapping *mapping = context;
    const Puzzles *puzzles = &mapping->puzzles;
    bool is_text = puzzles->encoding == LANEDOKU_TEXT;
    (void)one_thread;
    for (size_t i = first; i < first + count; i++) {
        const uint8_t *grid = puzzle_at(puzzles, i);
        uint8_t *result = mapping->results + i * mapping->stride;
        bool is_valid = geometry_is_classic(puzzles->geometry) ? record_is_valid(puzzles->encoding, grid)
                                                               : geometry_values_are_valid(puzzles->geometry, grid);
        if (mapping->invalid) mapping->invalid[i] = !is_valid;
        else if (!is_valid) return LANEDOKU_ERROR_ARGUMENT;
        if (is_valid) map_grid(mapping, i, grid, result);
        else memset(result, is_text ? '.' : 0, puzzles_grid_size(puzzles));
    }
    return LANEDOKU_OK;
}

static lanedoku_status map(const lanedoku_options *options, Mapping mapping) {
    if (!are_clues(&mapping.puzzles) || !has_room(&mapping.puzzles, mapping.results, mapping.stride))
        return LANEDOKU_ERROR_ARGUMENT;
    return batch_each(options, mapping.puzzles.count, GRAIN, map_part, &mapping);
}

lanedoku_status lanedoku_canonical_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                         const void *puzzles, size_t puzzle_stride, void *forms, size_t form_stride,
                                         uint8_t *invalid) {
    return map(options,
               (Mapping){{encoding, count, puzzles, puzzle_stride, NULL}, forms, form_stride, invalid, false, 0, 0});
}

lanedoku_status lanedoku_shuffle_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                       const void *puzzles, size_t puzzle_stride, uint64_t seed, uint64_t first,
                                       void *isomorphs, size_t isomorph_stride, uint8_t *invalid) {
    return map(
        options,
        (Mapping){
            {encoding, count, puzzles, puzzle_stride, NULL}, isomorphs, isomorph_stride, invalid, true, seed, first});
}

lanedoku_status lanedoku_geometry_shuffle_batch(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                                size_t count, const uint8_t *puzzles, size_t puzzle_stride,
                                                uint64_t seed, uint64_t first, uint8_t *isomorphs,
                                                size_t isomorph_stride, uint8_t *invalid) {
    if (!geometry || shuffle_problem(geometry)) return LANEDOKU_ERROR_ARGUMENT;
    Puzzles given = {LANEDOKU_VALUES, count, puzzles, puzzle_stride, geometry};
    return map(options, (Mapping){given, isomorphs, isomorph_stride, invalid, true, seed, first});
}
