// Puzzle n of a seed is the first of its attempts that meets the recipe, and each attempt has random numbers of its
// own. So any number of attempts, at one puzzle or at many, can run side by side without changing the result.
#include <stdlib.h>

#include "batch/each.h"
#include "compose/grids.h"
#include "compose/pattern.h"
#include "compose/recipe.h"
#include "compose/reduce.h"
#include "logic/rater.h"

enum { PARTS_PER_THREAD = 8 }; // in a round, at most

typedef struct {
    size_t index;
    uint64_t attempts; // so far
} PendingPuzzle;

typedef struct {
    const lanedoku_recipe *recipe;
    Reducer reducer;
    uint64_t seed, first;
    PendingPuzzle *wanted;
    size_t wanted_count, width;   // a round makes `width` attempts at each
    uint8_t *puzzles, *solutions; // of each attempt, as values
    bool *is_accepted;
} Round;

static uint8_t *puzzle_of(const Round *round, size_t attempt) {
    return round->puzzles + attempt * (size_t)round->reducer.geometry->cells;
}

static uint8_t *solution_of(const Round *round, size_t attempt) {
    return round->solutions + attempt * (size_t)round->reducer.geometry->cells;
}

// Makes full grids of the puzzles and solutions of up to GRIDS_AT_ONCE attempts, and leaves their random numbers ready
// for what follows.
static lanedoku_status draw_solutions(const lanedoku_options *one_thread, const Round *round, size_t first,
                                      size_t count, Random *randoms) {
    const lanedoku_geometry *geometry = round->reducer.geometry;
    for (size_t i = 0; i < count; i++) {
        const PendingPuzzle *wanted = &round->wanted[(first + i) / round->width];
        randoms[i] = random_stream(random_stream(round->seed, round->first + wanted->index).state,
                                   wanted->attempts + (first + i) % round->width);
    }
    lanedoku_status status = LANEDOKU_OK;
    if (round->recipe->source == LANEDOKU_FROM_PATTERN)
        for (size_t i = 0; i < count; i++) draw_pattern_grid(&randoms[i], solution_of(round, first + i));
    else status = draw_grids(one_thread, geometry, randoms, count, solution_of(round, first));
    memcpy(puzzle_of(round, first), solution_of(round, first), count * (size_t)geometry->cells);
    return status;
}

static void begin_attempt(const Round *round, size_t number, Random random, Reduction *reduction) {
    const lanedoku_recipe *recipe = round->recipe;
    reduction->clues = reduction->target = round->reducer.geometry->cells;
    if (recipe->fewest_clues == reduction->clues) return; // A full grid needs no order of removal.
    reduction_start(reduction, round->reducer.geometry, puzzle_of(round, number), solution_of(round, number), &random);
    if (recipe_is_minimal(recipe)) return;
    reduction->floor = recipe->fewest_clues;
    reduction->target =
        recipe->fewest_clues + (int)random_below(&random, (unsigned)(recipe->most_clues - recipe->fewest_clues + 1));
}

static lanedoku_status begin_attempts(const lanedoku_options *one_thread, const Round *round, size_t first,
                                      size_t count, Reduction *reductions) {
    for (size_t begun = 0; begun < count; begun += GRIDS_AT_ONCE) {
        size_t group = count - begun < GRIDS_AT_ONCE ? count - begun : GRIDS_AT_ONCE;
        Random randoms[GRIDS_AT_ONCE];
        lanedoku_status status = draw_solutions(one_thread, round, first + begun, group, randoms);
        if (status) return status;
        for (size_t i = 0; i < group; i++) begin_attempt(round, first + begun + i, randoms[i], &reductions[begun + i]);
    }
    return LANEDOKU_OK;
}

static bool is_acceptable(const Round *round, size_t number, Rater *rater, int clues) {
    const lanedoku_recipe *recipe = round->recipe;
    if (clues < recipe->fewest_clues || clues > recipe->most_clues) return false;
    if (rater->limit < 0) return true;
    uint16_t puzzle[CELLS], solution[CELLS];
    record_read(LANEDOKU_VALUES, puzzle_of(round, number), puzzle);
    record_read(LANEDOKU_VALUES, solution_of(round, number), solution);
    Rating rating = rate_unique(rater, puzzle, solution, false);
    return recipe_accepts_rating(recipe, rating.rating, rating.technique);
}

static lanedoku_status attempt_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Round *round = context;
    Reduction *reductions = malloc(count * sizeof *reductions);
    if (!reductions) return LANEDOKU_ERROR_MEMORY;
    Rater rater = rater_make(one_thread, recipe_rating_limit(round->recipe));
    rater.status = begin_attempts(one_thread, round, first, count, reductions);
    if (!rater.status) rater.status = reduce(one_thread, &round->reducer, reductions, count);
    for (size_t i = 0; i < count && !rater.status; i++)
        round->is_accepted[first + i] = is_acceptable(round, first + i, &rater, reductions[i].clues);
    rater_free(&rater);
    free(reductions);
    return rater.status;
}

static lanedoku_status attempt_pattern(void *context, size_t number, size_t count, const lanedoku_options *one_thread) {
    const Round *round = context;
    uint8_t *puzzle = puzzle_of(round, number);
    Random random;
    lanedoku_status status = draw_solutions(one_thread, round, number, 1, &random);
    if (status) return status;
    Rater rater = rater_make(one_thread, recipe_rating_limit(round->recipe));
    rater.status = fill_pattern(one_thread, round->recipe->is_clue, &random, puzzle, solution_of(round, number));
    int clues = 0;
    for (int cell = 0; cell < CELLS; cell++) clues += puzzle[cell] != 0;
    uint8_t redundant = LANEDOKU_NO_CELL;
    if (!rater.status && clues && round->recipe->wants_minimal)
        rater.status = lanedoku_redundant_batch(one_thread, LANEDOKU_VALUES, count, puzzle, CELLS, &redundant);
    round->is_accepted[number] =
        !rater.status && clues && redundant == LANEDOKU_NO_CELL && is_acceptable(round, number, &rater, clues);
    rater_free(&rater);
    return rater.status;
}

typedef struct {
    lanedoku_encoding encoding;
    size_t count;
    uint8_t *puzzles, *solutions;
    size_t puzzle_stride, solution_stride;
} Output;

static void deliver(const Output *output, const lanedoku_geometry *geometry, size_t index, const uint8_t *puzzle,
                    const uint8_t *solution) {
    grid_write(geometry, output->encoding, puzzle, output->puzzles + index * output->puzzle_stride);
    if (output->solutions)
        grid_write(geometry, output->encoding, solution, output->solutions + index * output->solution_stride);
}

// Delivers what the round found, and keeps the rest wanted. Returns how many it delivered.
static size_t collect(Round *round, const Output *output) {
    size_t still_wanted = 0;
    for (size_t i = 0; i < round->wanted_count; i++) {
        PendingPuzzle wanted = round->wanted[i];
        size_t attempt = i * round->width, end = attempt + round->width;
        while (attempt < end && !round->is_accepted[attempt]) attempt++;
        if (attempt < end)
            deliver(output, round->reducer.geometry, wanted.index, puzzle_of(round, attempt),
                    solution_of(round, attempt));
        else round->wanted[still_wanted++] = (PendingPuzzle){wanted.index, wanted.attempts + round->width};
    }
    size_t delivered = round->wanted_count - still_wanted;
    round->wanted_count = still_wanted;
    return delivered;
}

// One attempt at a pattern is a search of its own, so each is a part.
static size_t most_in_part(const lanedoku_recipe *recipe) {
    return recipe->has_pattern ? 1 : most_reductions(recipe_geometry(recipe));
}

// Small parts are slow and uneven, so a thread gets several. It gets no more, as a cancel loses the round in progress.
static size_t most_in_round(const lanedoku_options *options, const lanedoku_recipe *recipe) {
    size_t per_thread = PARTS_PER_THREAD * most_in_part(recipe);
    return (per_thread < MOST_REDUCTIONS ? per_thread : MOST_REDUCTIONS) * (size_t)options_threads(options);
}

static lanedoku_status run_rounds(Stages *stages, Round *round, size_t capacity, const Output *output) {
    for (size_t next = 0, made = 0;;) {
        while (next < stages->total && round->wanted_count < capacity)
            round->wanted[round->wanted_count++] = (PendingPuzzle){next++, 0};
        if (!round->wanted_count) return LANEDOKU_OK;
        // As many attempts at each as a puzzle has taken so far, which wastes few and soon fills the lanes.
        size_t usual = made / (stages->done + 1), room = capacity / round->wanted_count;
        round->width = usual < 1 ? 1 : usual < room ? usual : room;
        size_t count = round->wanted_count * round->width;
        size_t grain = batch_grain(&stages->options, count, most_in_part(round->recipe));
        lanedoku_status status = batch_each(&stages->options, count, grain,
                                            round->recipe->has_pattern ? attempt_pattern : attempt_part, round);
        if (status) return status;
        stages->done += collect(round, output);
        made += count;
        if (stages->done < stages->total && is_cancelled(&stages->options)) return LANEDOKU_ERROR_CANCELLED;
    }
}

static bool can_deliver(const Output *output, const lanedoku_geometry *geometry) {
    Puzzles shape = {output->encoding, output->count, output->puzzles, output->puzzle_stride, geometry};
    return are_clues(&shape) && (!output->solutions || has_room(&shape, output->solutions, output->solution_stride));
}

static lanedoku_status generate(const lanedoku_options *options, const lanedoku_recipe *recipe, uint64_t max_guesses,
                                uint64_t seed, uint64_t first, const Output *output) {
    static const uint8_t BLANKS[MOST_CELLS] = {0};
    const lanedoku_geometry *geometry = recipe_geometry(recipe);
    if (!can_deliver(output, geometry) || lanedoku_recipe_problem(recipe)) return LANEDOKU_ERROR_ARGUMENT;
    for (size_t i = 0; i < output->count; i++) deliver(output, geometry, i, BLANKS, BLANKS);
    Stages stages;
    stages_start(&stages, options, output->count);
    size_t capacity = most_in_round(&stages.options, recipe), cells = (size_t)geometry->cells;
    PendingPuzzle *wanted = malloc(capacity * (sizeof *wanted + 2 * cells + sizeof(bool)));
    if (!wanted) return LANEDOKU_ERROR_MEMORY;
    uint8_t *grids = (uint8_t *)(wanted + capacity);
    Round round = {.recipe = recipe,
                   .reducer = {geometry, recipe->symmetry, max_guesses},
                   .seed = recipe_seed(recipe, seed),
                   .first = first,
                   .wanted = wanted,
                   .puzzles = grids,
                   .solutions = grids + capacity * cells,
                   .is_accepted = (bool *)(grids + 2 * capacity * cells)};
    lanedoku_status status = run_rounds(&stages, &round, capacity, output);
    free(wanted);
    return status;
}

lanedoku_status lanedoku_generate_batch(const lanedoku_options *options, const lanedoku_recipe *recipe,
                                        lanedoku_encoding encoding, size_t count, uint64_t seed, uint64_t first,
                                        void *puzzles, size_t puzzle_stride, void *solutions, size_t solution_stride) {
    recipe = recipe_or_defaults(recipe);
    // Classic puzzles are promised never to depend on the options.
    uint64_t max_guesses = geometry_is_classic(recipe->geometry) ? 0 : options_or_defaults(options)->max_guesses;
    return generate(options, recipe, max_guesses, seed, first,
                    &(Output){encoding, count, puzzles, solutions, puzzle_stride, solution_stride});
}

lanedoku_status lanedoku_geometry_generate_batch(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                                 lanedoku_symmetry symmetry, int fewest_clues, int most_clues,
                                                 size_t count, uint64_t seed, uint64_t first, uint8_t *puzzles,
                                                 size_t puzzle_stride, uint8_t *solutions, size_t solution_stride) {
    lanedoku_recipe recipe = *recipe_or_defaults(NULL);
    if (!geometry || lanedoku_recipe_set_geometry(&recipe, geometry) ||
        lanedoku_recipe_set_symmetry(&recipe, symmetry) ||
        ((fewest_clues || most_clues) && lanedoku_recipe_set_clues(&recipe, fewest_clues, most_clues)))
        return LANEDOKU_ERROR_ARGUMENT;
    return generate(options, &recipe, options_or_defaults(options)->max_guesses, seed, first,
                    &(Output){LANEDOKU_VALUES, count, puzzles, solutions, puzzle_stride, solution_stride});
}
