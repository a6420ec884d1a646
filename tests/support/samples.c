#include "support/samples.h"

#include <stdio.h>
#include <stdlib.h>

// Most solvers do worst near where puzzles turn from unique to multiple, so clues go until the reference says so.
static void draw_sample(Random *random, bool with_pencilmarks, Sample *sample) {
    char grid[CELLS];
    uint8_t order[CELLS];
    uint16_t *candidates = sample->candidates;
    Isomorphism change = isomorphism_draw(random);
    isomorphism_apply(&change, UNIQUE_SOLUTION, grid);
    reference_read(grid, candidates);
    random_order(random, order, CELLS);
    unsigned kind = random_below(random, 4), blanks = kind ? CELLS : 35 + random_below(random, 35);
    for (unsigned i = 0, kept = 0; i < blanks && kept < 8; i++) {
        uint16_t clue = candidates[order[i]];
        candidates[order[i]] =
            with_pencilmarks ? (clue | random_next(random) | random_next(random)) & ALL_DIGITS : ALL_DIGITS;
        if (kind && i > 40 && reference_count(candidates, 2) != 1) {
            candidates[order[i]] = clue;
            kept++;
        }
    }
    if (kind >= 2) {
        int moved = order[CELLS - 1];
        candidates[moved] = ALL_DIGITS;
        candidates[order[random_below(random, 40)]] = kind == 2 ? 1 << random_below(random, DIGITS) : ALL_DIGITS;
    }
    sample->count = reference_count(candidates, SAMPLE_LIMIT);
}

static Sample isomorph_of(Random *random, const Sample *sample) {
    Isomorphism change = isomorphism_draw(random);
    Sample isomorph = {.count = sample->count};
    for (int cell = 0; cell < CELLS; cell++)
        EACH_DIGIT (d, sample->candidates[isomorphism_source(&change, cell)])
            isomorph.candidates[cell] |= 1U << change.digits[d];
    return isomorph;
}

Sample *samples_new(uint64_t seed, size_t count, bool with_pencilmarks) {
    Random random = {seed};
    Sample *samples = calloc(count + 1, sizeof *samples);
    for (size_t i = 0; i < count; i += 2) {
        do draw_sample(&random, with_pencilmarks, &samples[i]);
        while (samples[i].count == REFERENCE_GAVE_UP);
        samples[i + 1] = isomorph_of(&random, &samples[i]);
    }
    return samples;
}

static const char *judge(const Sample *sample, lanedoku_encoding encoding, const uint8_t *solution, uint8_t verdict,
                         uint64_t count) {
    uint16_t masks[CELLS];
    char text[CELLS];
    if (verdict != (sample->count < 2 ? sample->count : 2)) return "wrong verdict";
    if (count != (uint64_t)sample->count) return "wrong count";
    if (!record_is_valid(encoding, solution)) return "malformed solution";
    record_read(encoding, solution, masks);
    record_write(LANEDOKU_TEXT, masks, (uint8_t *)text);
    if (!sample->count) return memcmp(text, EMPTY_GRID, CELLS) ? "solution not blanked" : NULL;
    return reference_accepts(sample->candidates, text) ? NULL : "wrong solution";
}

const char *samples_check(const lanedoku_options *options, lanedoku_encoding encoding, const Sample *samples,
                          size_t count) {
    static _Thread_local char message[128];
    size_t stride = record_size(encoding) + 1; // odd for masks, so that they are unaligned
    uint8_t *records = malloc(count * stride + 1), *verdicts = malloc(count + 1);
    uint64_t *counts = malloc((count + 1) * sizeof *counts);
    for (size_t i = 0; i < count; i++) record_write(encoding, samples[i].candidates, records + i * stride);
    const char *fault = NULL;
    if (lanedoku_count_batch(options, encoding, count, records, stride, SAMPLE_LIMIT, counts, NULL) ||
        lanedoku_solve_batch(options, encoding, count, records, stride, records, stride, verdicts))
        fault = "a call failed";
    size_t i = 0;
    for (; i < count && !fault; i++) fault = judge(&samples[i], encoding, records + i * stride, verdicts[i], counts[i]);
    free(records);
    free(verdicts);
    free(counts);
    if (fault)
        snprintf(message, sizeof message, "%s at %zu of %zu: kernel %s, engine %d, encoding %d", fault, i - 1, count,
                 options_kernel(options)->name, options->engine, encoding);
    return fault ? message : NULL;
}

bool next_setup(size_t *index, lanedoku_options *options) {
    options->kernel = kernel_at(*index / 2);
    options->engine = (*index)++ % 2 ? LANEDOKU_ENGINE_MASKS : LANEDOKU_ENGINE_LANES;
    return options->kernel;
}
