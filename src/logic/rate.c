#include "logic/rate.h"

#include <stdlib.h>

#include "batch/solve.h"
#include "logic/depth.h"
#include "logic/rater.h"
#include "logic/single_lanes.h"
#include "platform/memory.h"

// Lanes cost the same however few of them are in use.
enum { GRAIN = 4 * SINGLE_LANES, DEPTH_GRAIN = 8, FEWEST_FOR_LANES = 16 };

typedef struct {
    Puzzles puzzles;
    uint64_t max_guesses;
    Ratings results;
} Arguments;

static void write_output(uint8_t *output, size_t index, int value) {
    if (output) output[index] = (uint8_t)value;
}

static void write_results(const Ratings *results, size_t index, lanedoku_verdict verdict, Rating rating, int depth) {
    write_output(results->verdicts, index, (int)verdict);
    write_output(results->ratings, index, rating.rating);
    write_output(results->pearls, index, rating.pearl);
    write_output(results->diamonds, index, rating.diamond);
    write_output(results->techniques, index, (int)rating.technique);
    write_output(results->depths, index, depth);
}

static void rate_one(const Arguments *arguments, size_t index, lanedoku_verdict verdict, const uint8_t *solved,
                     Rater *rater, const Refuter *refuter) {
    const Ratings *results = &arguments->results;
    uint16_t puzzle[CELLS], solution[CELLS];
    Rating rating = {LANEDOKU_UNRATED, LANEDOKU_UNRATED, LANEDOKU_UNRATED, (lanedoku_technique)LANEDOKU_UNRATED};
    int depth = LANEDOKU_UNRATED;
    if (verdict == LANEDOKU_UNIQUE) {
        record_read(arguments->puzzles.encoding, puzzle_at(&arguments->puzzles, index), puzzle);
        record_read(arguments->puzzles.encoding, solved, solution);
        bool stops_at_first_placement = !results->ratings && !results->techniques;
        if (!stops_at_first_placement || results->pearls || results->diamonds)
            rating = rate_unique(rater, puzzle, solution, stops_at_first_placement);
        if (results->depths) depth = depth_of(refuter, puzzle, solution);
    }
    write_results(results, index, verdict, rating, depth);
}

static int limit_of(const lanedoku_options *options) {
    return options->has_rating_limit ? options->rating_limit : LANEDOKU_RATING_BEYOND;
}

// Solves the puzzles with those indexes, and rates each a step at a time.
static lanedoku_status rate_by_steps(const Arguments *arguments, const size_t indexes[], size_t count,
                                     const lanedoku_options *one_thread) {
    const Puzzles *puzzles = &arguments->puzzles;
    size_t size = record_size(puzzles->encoding);
    uint8_t *grids = malloc(count * size), verdicts[GRAIN];
    if (!grids) return LANEDOKU_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) memcpy(grids + i * size, puzzle_at(puzzles, indexes[i]), size);
    lanedoku_options budgeted = *one_thread;
    budgeted.max_guesses = arguments->max_guesses;
    Rater rater = rater_make(one_thread, limit_of(one_thread));
    rater.status =
        batch_solve(&budgeted, &(Batch){puzzles->encoding, count, grids, size, 2, grids, size, .verdicts = verdicts});
    Refuter refuter = {options_kernel(one_thread), NULL};
    if (arguments->results.depths && !(refuter.state = aligned_new(STATE_ALIGNMENT, refuter.kernel->lanes.state_size)))
        rater.status = LANEDOKU_ERROR_MEMORY;
    for (size_t i = 0; i < count && !rater.status; i++)
        rate_one(arguments, indexes[i], (lanedoku_verdict)verdicts[i], grids + i * size, &rater, &refuter);
    rater_free(&rater);
    aligned_free(refuter.state);
    free(grids);
    return rater.status;
}

static lanedoku_status rate_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Arguments *arguments = context;
    const Ratings *results = &arguments->results;
    uint8_t singles[GRAIN] = {0};
    bool may_use_lanes = arguments->puzzles.encoding != LANEDOKU_MASKS && !results->pearls && !results->diamonds;
    for (size_t at = 0; may_use_lanes && at + FEWEST_FOR_LANES <= count; at += SINGLE_LANES) {
        Puzzles part =
            puzzles_part(&arguments->puzzles, first + at, count - at < SINGLE_LANES ? count - at : SINGLE_LANES);
        rate_by_hidden_singles(&part, limit_of(one_thread), singles + at);
    }
    size_t harder[GRAIN], harder_count = 0;
    for (size_t i = 0; i < count; i++) {
        lanedoku_technique technique = (lanedoku_technique)singles[i];
        if (!technique) harder[harder_count++] = first + i;
        else
            write_results(results, first + i, LANEDOKU_UNIQUE,
                          (Rating){technique_of(technique)->least, .technique = technique}, 0);
    }
    return harder_count ? rate_by_steps(arguments, harder, harder_count, one_thread) : LANEDOKU_OK;
}

// One puzzle may take a million times as long as another, so each thread gets many small parts.
lanedoku_status rate_puzzles(const lanedoku_options *options, Puzzles puzzles, Ratings results) {
    enum { PARTS_PER_THREAD = 64 };
    if (!are_puzzles(&puzzles)) return LANEDOKU_ERROR_ARGUMENT;
    options = options_or_defaults(options);
    size_t share = puzzles.count > 1 && options_threads(options) > 1 ? puzzles.count / PARTS_PER_THREAD : puzzles.count;
    return batch_each(options, puzzles.count, batch_grain(options, share, results.depths ? DEPTH_GRAIN : GRAIN),
                      rate_part, &(Arguments){puzzles, options->max_guesses, results});
}

lanedoku_status lanedoku_rate_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                    const void *puzzles, size_t puzzle_stride, uint8_t *ratings, uint8_t *techniques,
                                    uint8_t *depths, uint8_t *verdicts) {
    return rate_puzzles(options, (Puzzles){encoding, count, puzzles, puzzle_stride, NULL},
                        (Ratings){ratings, NULL, NULL, techniques, depths, verdicts});
}

lanedoku_status lanedoku_rate_ep_ed_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                          const void *puzzles, size_t puzzle_stride, uint8_t *ratings, uint8_t *pearls,
                                          uint8_t *diamonds, uint8_t *techniques, uint8_t *verdicts) {
    return rate_puzzles(options, (Puzzles){encoding, count, puzzles, puzzle_stride, NULL},
                        (Ratings){ratings, pearls, diamonds, techniques, NULL, verdicts});
}
