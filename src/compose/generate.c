// Puzzle n of a seed is the first of its attempts that meets the recipe, and each attempt has random numbers of its
// own. So any number of attempts, at one puzzle or at many, can run side by side without changing the result.
#include <stdlib.h>

#include "batch/each.h"
#include "compose/grids.h"
#include "compose/pattern.h"
#include "compose/recipe.h"
#include "compose/reduce.h"
#include "logic/rater.h"

enum { PATTERN_ATTEMPTS = 8 }; // in a round, for each thread

typedef struct {
    size_t index;
    uint64_t attempts; // so far
} PendingPuzzle;

typedef struct {
    bool is_accepted;
    uint8_t puzzle[CELLS], solution[CELLS];
} Attempt;

typedef struct {
    const lanedoku_recipe *recipe;
    uint64_t seed, first;
    PendingPuzzle *wanted;
    size_t wanted_count, width; // a round makes `width` attempts at each
    Attempt *attempts;
} Round;

// Draws the solutions of up to GRIDS_AT_ONCE attempts, and leaves their random numbers ready for what follows.
static void draw_solutions(const Round *round, size_t first, size_t count, Random *randoms) {
    uint8_t grids[GRIDS_AT_ONCE][CELLS];
    for (size_t i = 0; i < count; i++) {
        const PendingPuzzle *wanted = &round->wanted[(first + i) / round->width];
        randoms[i] = random_stream(random_stream(round->seed, round->first + wanted->index).state,
                                   wanted->attempts + (first + i) % round->width);
        if (round->recipe->source == LANEDOKU_FROM_PATTERN) draw_pattern_grid(&randoms[i], grids[i]);
    }
    if (round->recipe->source == LANEDOKU_FROM_RANDOM) draw_grids(randoms, (int)count, grids);
    for (size_t i = 0; i < count; i++) memcpy(round->attempts[first + i].solution, grids[i], CELLS);
}

static void begin_attempt(const Round *round, size_t number, Random random, Reduction *reduction) {
    const lanedoku_recipe *recipe = round->recipe;
    memcpy(reduction->values, round->attempts[number].solution, CELLS);
    reduction_start(reduction, &random);
    if (recipe_is_minimal(recipe)) return;
    reduction->floor = recipe->fewest_clues;
    reduction->target =
        recipe->fewest_clues + (int)random_below(&random, (unsigned)(recipe->most_clues - recipe->fewest_clues + 1));
}

static bool is_acceptable(const lanedoku_recipe *recipe, Rater *rater, int clues, const Attempt *attempt) {
    if (clues < recipe->fewest_clues || clues > recipe->most_clues) return false;
    if (rater->limit < 0) return true;
    uint16_t puzzle[CELLS], solution[CELLS];
    record_read(LANEDOKU_VALUES, attempt->puzzle, puzzle);
    record_read(LANEDOKU_VALUES, attempt->solution, solution);
    Rating rating = rate_unique(rater, puzzle, solution, false);
    return recipe_accepts_rating(recipe, rating.rating, rating.technique);
}

static lanedoku_status attempt_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Round *round = context;
    Reduction *reductions = malloc(count * sizeof *reductions);
    if (!reductions) return LANEDOKU_ERROR_MEMORY;
    Random randoms[GRIDS_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        if (i % GRIDS_AT_ONCE == 0)
            draw_solutions(round, first + i, count - i < GRIDS_AT_ONCE ? count - i : GRIDS_AT_ONCE, randoms);
        begin_attempt(round, first + i, randoms[i % GRIDS_AT_ONCE], &reductions[i]);
    }
    Rater rater = rater_make(one_thread, recipe_rating_limit(round->recipe));
    rater.status = reduce(one_thread, round->recipe->symmetry, reductions, count);
    for (size_t i = 0; i < count && !rater.status; i++) {
        Attempt *attempt = &round->attempts[first + i];
        memcpy(attempt->puzzle, reductions[i].values, CELLS);
        attempt->is_accepted = is_acceptable(round->recipe, &rater, reductions[i].clues, attempt);
    }
    rater_free(&rater);
    free(reductions);
    return rater.status;
}

// One attempt at a pattern is a search of its own, so each is a part.
static lanedoku_status attempt_pattern(void *context, size_t number, size_t count, const lanedoku_options *one_thread) {
    const Round *round = context;
    Attempt *attempt = &round->attempts[number];
    Random random;
    draw_solutions(round, number, 1, &random);
    memcpy(attempt->puzzle, attempt->solution, CELLS);
    Rater rater = rater_make(one_thread, recipe_rating_limit(round->recipe));
    rater.status = fill_pattern(one_thread, round->recipe->is_clue, &random, attempt->puzzle, attempt->solution);
    int clues = 0;
    for (int cell = 0; cell < CELLS; cell++) clues += attempt->puzzle[cell] != 0;
    uint8_t redundant = LANEDOKU_NO_CELL;
    if (!rater.status && clues && round->recipe->wants_minimal)
        rater.status = lanedoku_redundant_batch(one_thread, LANEDOKU_VALUES, count, attempt->puzzle, CELLS, &redundant);
    attempt->is_accepted =
        !rater.status && clues && redundant == LANEDOKU_NO_CELL && is_acceptable(round->recipe, &rater, clues, attempt);
    rater_free(&rater);
    return rater.status;
}

typedef struct {
    lanedoku_encoding encoding;
    uint8_t *puzzles, *solutions;
    size_t puzzle_stride, solution_stride;
} Output;

static void deliver(const Output *output, size_t index, const Attempt *attempt) {
    values_write(output->encoding, attempt->puzzle, output->puzzles + index * output->puzzle_stride);
    if (output->solutions)
        values_write(output->encoding, attempt->solution, output->solutions + index * output->solution_stride);
}

// Delivers what the round found, and keeps the rest wanted.
static void collect(Round *round, const Output *output) {
    size_t still_wanted = 0;
    for (size_t i = 0; i < round->wanted_count; i++) {
        const Attempt *attempt = round->attempts + i * round->width, *end = attempt + round->width;
        while (attempt < end && !attempt->is_accepted) attempt++;
        if (attempt < end) deliver(output, round->wanted[i].index, attempt);
        else
            round->wanted[still_wanted++] =
                (PendingPuzzle){round->wanted[i].index, round->wanted[i].attempts + round->width};
    }
    round->wanted_count = still_wanted;
}

static lanedoku_status run_rounds(Stages *stages, Round *round, size_t capacity, const Output *output) {
    size_t next = 0, made = 0;
    while (stages->done < stages->total) {
        while (next < stages->total && round->wanted_count < capacity)
            round->wanted[round->wanted_count++] = (PendingPuzzle){next++, 0};
        // As many attempts at each as a puzzle has taken so far, which wastes few and soon fills the lanes.
        size_t usual = made / (stages->done + 1), room = capacity / round->wanted_count;
        round->width = usual < 1 ? 1 : usual < room ? usual : room;
        size_t count = round->wanted_count * round->width;
        lanedoku_status status =
            round->recipe->has_pattern
                ? batch_each(&stages->options, count, 1, attempt_pattern, round)
                : batch_each(&stages->options, count, batch_grain(&stages->options, count, MOST_REDUCTIONS),
                             attempt_part, round);
        if (status) return status;
        collect(round, output);
        made += count;
        stages->done = next - round->wanted_count;
        if (stages->done < stages->total && is_cancelled(&stages->options)) return LANEDOKU_ERROR_CANCELLED;
    }
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_generate_batch(const lanedoku_options *options, const lanedoku_recipe *recipe,
                                        lanedoku_encoding encoding, size_t count, uint64_t seed, uint64_t first,
                                        void *puzzles, size_t puzzle_stride, void *solutions, size_t solution_stride) {
    Puzzles shape = {encoding, count, puzzles, puzzle_stride, NULL};
    if (!are_valid_clue_arguments(&shape) || (solutions && !has_room(&shape, solutions, solution_stride)) ||
        lanedoku_recipe_problem(recipe))
        return LANEDOKU_ERROR_ARGUMENT;
    Output output = {encoding, puzzles, solutions, puzzle_stride, solution_stride};
    for (size_t i = 0; i < count; i++) deliver(&output, i, &(Attempt){0});
    Stages stages;
    stages_start(&stages, options, count);
    recipe = recipe_or_defaults(recipe);
    // A cancel loses the round in progress, so a round of slow attempts is kept small.
    size_t capacity =
        (recipe->has_pattern ? PATTERN_ATTEMPTS : MOST_REDUCTIONS) * (size_t)options_threads(&stages.options);
    Round round = {recipe, recipe_seed(recipe, seed), first, .wanted = malloc(capacity * sizeof(PendingPuzzle)),
                   .attempts = malloc(capacity * sizeof(Attempt))};
    lanedoku_status status =
        round.wanted && round.attempts ? run_rounds(&stages, &round, capacity, &output) : LANEDOKU_ERROR_MEMORY;
    free(round.wanted);
    free(round.attempts);
    return status;
}
