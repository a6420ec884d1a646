// The library's rating calls.
#include <stdlib.h>

#include "batch/solve.h"
#include "logic/depth.h"
#include "logic/rater.h"
#include "platform/memory.h"

enum { GRAIN = 256, DEPTH_GRAIN = 8 };

typedef struct {
    Puzzles puzzles;
    uint64_t max_guesses;
    uint8_t *ratings, *pearls, *diamonds, *techniques, *depths, *verdicts;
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
        bool stops_at_first_placement = !arguments->ratings && !arguments->techniques;
        if (!stops_at_first_placement || arguments->pearls || arguments->diamonds)
            rating = rate_unique(rater, puzzle, solution, stops_at_first_placement);
        if (rating.rating > HARDEST_PATTERN && rating.rating < LANEDOKU_RATING_BEYOND && !rater->options->names_chains)
            rating.technique = LANEDOKU_TECHNIQUE_CHAINS;
        if (arguments->depths) depth = depth_of(refuter, puzzle, solution);
    }
    write_output(arguments->ratings, index, rating.rating);
    write_output(arguments->pearls, index, rating.pearl);
    write_output(arguments->diamonds, index, rating.diamond);
    write_output(arguments->techniques, index, (int)rating.technique);
    write_output(arguments->depths, index, depth);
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
    if (arguments->depths && !(refuter.state = aligned_new(STATE_ALIGNMENT, refuter.kernel->lanes.state_size)))
        rater.status = LANEDOKU_ERROR_MEMORY;
    for (size_t i = 0; i < count && !rater.status; i++) {
        rate_one(arguments, first + i, verdicts[i] == LANEDOKU_UNIQUE ? solutions + i * size : NULL, &rater, &refuter);
        write_output(arguments->verdicts, first + i, verdicts[i]);
    }
    rater_free(&rater);
    aligned_free(refuter.state);
    free(solutions);
    return rater.status;
}

// One puzzle may take a million times as long as another, so each thread gets many small parts.
static lanedoku_status rate_all(const lanedoku_options *options, Arguments *arguments) {
    enum { PARTS_PER_THREAD = 64 };
    size_t count = arguments->puzzles.count, most = arguments->depths ? DEPTH_GRAIN : GRAIN;
    if (!are_puzzles(&arguments->puzzles)) return LANEDOKU_ERROR_ARGUMENT;
    bool is_shared = options_threads(options_or_defaults(options)) > 1;
    size_t grain = batch_grain(options, is_shared ? count / PARTS_PER_THREAD : count, most);
    return batch_each(options, count, grain, rate_part, arguments);
}

lanedoku_status lanedoku_rate_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                    const void *puzzles, size_t puzzle_stride, uint8_t *ratings, uint8_t *techniques,
                                    uint8_t *depths, uint8_t *verdicts) {
    return rate_all(
        options,
        &(Arguments){
            {encoding, count, puzzles, puzzle_stride, NULL}, 0, ratings, NULL, NULL, techniques, depths, verdicts});
}

lanedoku_status lanedoku_rate_ep_ed_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                          const void *puzzles, size_t puzzle_stride, uint8_t *ratings, uint8_t *pearls,
                                          uint8_t *diamonds, uint8_t *techniques, uint8_t *verdicts) {
    return rate_all(options, &(Arguments){{encoding, count, puzzles, puzzle_stride, NULL},
                                          options_or_defaults(options)->max_guesses,
                                          ratings,
                                          pearls,
                                          diamonds,
                                          techniques,
                                          NULL,
                                          verdicts});
}
