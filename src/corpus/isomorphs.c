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

static lanedoku_status map_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Mapping *mapping = context;
    (void)one_thread;
    for (size_t i = first; i < first + count; i++) {
        uint8_t values[CELLS];
        bool is_valid = values_read(mapping->puzzles.encoding, puzzle_at(&mapping->puzzles, i), values);
        if (mapping->invalid) mapping->invalid[i] = !is_valid;
        else if (!is_valid) return LANEDOKU_ERROR_ARGUMENT;
        Random random = random_stream(mapping->seed, mapping->first + i);
        if (is_valid && mapping->is_random) shuffle_values(&random, values);
        else if (is_valid) canonical_form(values, values);
        values_write(mapping->puzzles.encoding, values, mapping->results + i * mapping->stride);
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
