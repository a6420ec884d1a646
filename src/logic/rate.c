#include "logic/rate.h"

#include <stdlib.h>

#include "batch/solve.h"
#include "logic/depth.h"
#include "logic/rater.h"
#include "platform/memory.h"

enum { GRAIN = 256, DEPTH_GRAIN = 8 };

typedef struct {
    Puzzles puzzles;
    uint64_t max_guesses;
    Ratings results;
} Arguments;

static void write_output(uint8_t *output, size_t index, int value) {
    if (output) output[index] = (uint8_t)value;
}

// `solved` is NULL for a puzzle that is not unique.
static void rate_one(const Arguments *arguments, size_t index, const uint8_t *solved, Rater *rater,
                     const Refuter *refuter) {
    uint16_t puzzle[CELLS], solution[CELLS];
    Rating rating = {LANEDOKU_UNRATED, LANEDOKU_UNRATED, LANEDOKU_UNRATED, (lanedoku_technique)LANEDOKU_UNRATED};
    int depth = LANEDOKU_UNRATED;
    if (solved) {
        record_read(arguments->puzzles.encoding, puzzle_at(&arguments->puzzles, index), puzzle);
        record_read(arguments->puzzles.encoding, solved, solution);
        bool stops_at_first_placement = !arguments->results.ratings && !arguments->results.techniques;
        if (!stops_at_first_placement || arguments->results.pearls || arguments->results.diamonds)
            rating = rate_unique(rater, puzzle, solution, stops_at_first_placement);
        if (arguments->results.depths) depth = depth_of(refuter, puzzle, solution);
    }
    write_output(arguments->results.ratings, index, rating.rating);
    write_output(arguments->results.pearls, index, rating.pearl);
    write_output(arguments->results.diamonds, index, rating.diamond);
    write_output(arguments->results.techniques, index, (int)rating.technique);
    write_output(arguments->results.depths, index, depth);
}

static lanedoku_status rate_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Arguments *arguments = context;
    const Puzzles *puzzles = &arguments->puzzles;
    size_t size = record_size(puzzles->encoding);
    uint8_t *solutions = malloc(count * size), verdicts[GRAIN];
    if (!solutions) return LANEDOKU_ERROR_MEMORY;
    lanedoku_options budgeted = *one_thread;
    budgeted.max_guesses = arguments->max_guesses;
    Rater rater =
        rater_make(one_thread, one_thread->has_rating_limit ? one_thread->rating_limit : LANEDOKU_RATING_BEYOND);
    rater.status = batch_solve(&budgeted, &(Batch){puzzles->encoding, count, puzzle_at(puzzles, first), puzzles->stride,
                                                   2, solutions, size, .verdicts = verdicts});
    Refuter refuter = {options_kernel(one_thread), NULL};
    if (arguments->results.depths && !(refuter.state = aligned_new(STATE_ALIGNMENT, refuter.kernel->lanes.state_size)))
        rater.status = LANEDOKU_ERROR_MEMORY;
    for (size_t i = 0; i < count && !rater.status; i++) {
        rate_one(arguments, first + i, verdicts[i] == LANEDOKU_UNIQUE ? solutions + i * size : NULL, &rater, &refuter);
        write_output(arguments->results.verdicts, first + i, verdicts[i]);
    }
    rater_free(&rater);
    aligned_free(refuter.state);
    free(solutions);
    return rater.status;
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
