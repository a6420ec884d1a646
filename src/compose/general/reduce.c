// Generating and minimizing in any geometry. Each clue is tried once, in a random order, and goes if the puzzle stays
// unique. Many puzzles advance together, one trial of each to a batch.
#include <stdlib.h>

#include "batch/solve.h"
#include "compose/general/grids.h"
#include "compose/symmetry.h"

typedef struct {
    uint8_t record[2 * MOST_CELLS], solution[MOST_CELLS];
    uint8_t order[MOST_CELLS];
    int next, clues;   // `next` is in `order`
    int target, floor; // It stops at `target` clues or fewer, but never goes below `floor`.
    Orbit orbit;       // on trial
    bool is_kept;      // in generating: it has met the request
} Reduction;

typedef struct {
    const lanedoku_geometry *geometry;
    uint64_t max_guesses, seed, first;
    lanedoku_symmetry symmetry;
    int fewest_clues, most_clues;
    const uint8_t *puzzles;
    size_t puzzle_stride;
    uint8_t *results, *solutions, *verdicts;
    size_t result_stride, solution_stride;
} Job;

// Large puzzles take so long that each fills the lanes by itself.
static size_t most_in_part(const lanedoku_geometry *geometry) {
    enum { UP_TO_10X10 = 1024, UP_TO_12X12 = 256, LARGER = 32 };
    return geometry->size <= 10 ? UP_TO_10X10 : geometry->size <= 12 ? UP_TO_12X12 : LARGER;
}

static void start_reduction(const lanedoku_geometry *geometry, Reduction *reduction, Random *random) {
    random_order(random, reduction->order, (unsigned)geometry->cells);
    reduction->next = reduction->clues = reduction->target = reduction->floor = 0;
    for (int cell = 0; cell < geometry->cells; cell++) reduction->clues += reduction->record[cell] != 0;
}

// Returns whether there is another.
static bool choose_trial(const Job *job, Reduction *reduction) {
    while (reduction->next < job->geometry->cells && reduction->clues > reduction->target) {
        int cell = reduction->order[reduction->next++];
        reduction->orbit = orbit_of(job->symmetry, job->geometry->size, cell);
        if (reduction->orbit.count && reduction->record[cell] &&
            reduction->clues - reduction->orbit.count >= reduction->floor)
            return true;
    }
    reduction->orbit.count = 0;
    return false;
}

static void blank_orbit(uint8_t *values, Orbit orbit) {
    for (int i = 0; i < orbit.count; i++) values[orbit.cells[i]] = 0;
}

static lanedoku_status reduce(const Job *job, const lanedoku_options *one_thread, Reduction *reductions, size_t count) {
    size_t size = geometry_record_size(job->geometry);
    uint8_t *trials = malloc(count * (size + 1));
    if (!trials) return LANEDOKU_ERROR_MEMORY;
    lanedoku_options budgeted = *one_thread;
    budgeted.max_guesses = job->max_guesses;
    Batch batch = {LANEDOKU_VALUES,          count, trials, size, 2, .verdicts = trials + count * size,
                   .geometry = job->geometry};
    lanedoku_status status = LANEDOKU_OK;
    while (batch.count && !status) {
        batch.count = 0;
        for (Reduction *reduction = reductions; reduction < reductions + count; reduction++)
            if (choose_trial(job, reduction))
                blank_orbit(memcpy(trials + size * batch.count++, reduction->record, size), reduction->orbit);
        status = is_cancelled(one_thread) ? LANEDOKU_ERROR_CANCELLED : batch_solve(&budgeted, &batch);
        const uint8_t *verdict = batch.verdicts;
        for (Reduction *reduction = reductions; reduction < reductions + count && !status; reduction++) {
            if (!reduction->orbit.count || *verdict++ != LANEDOKU_UNIQUE) continue;
            blank_orbit(reduction->record, reduction->orbit);
            reduction->clues -= reduction->orbit.count;
        }
    }
    free(trials);
    return status;
}

// ---- Minimizing

static lanedoku_status minimize_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Job *job = context;
    const lanedoku_geometry *geometry = job->geometry;
    Reduction *reductions = calloc(count, sizeof *reductions + 1);
    if (!reductions) return LANEDOKU_ERROR_MEMORY;
    uint8_t *verdicts = (uint8_t *)(reductions + count);
    const uint8_t *puzzles = job->puzzles + first * job->puzzle_stride;
    lanedoku_options budgeted = *one_thread;
    budgeted.max_guesses = job->max_guesses;
    lanedoku_status status = batch_solve(&budgeted, &(Batch){LANEDOKU_VALUES, count, puzzles, job->puzzle_stride, 2,
                                                             .verdicts = verdicts, .geometry = geometry});
    for (size_t i = 0; i < count && !status; i++) {
        if (job->verdicts) job->verdicts[first + i] = verdicts[i];
        if (verdicts[i] != LANEDOKU_UNIQUE) continue;
        Random random = random_stream(job->seed, job->first + first + i);
        memcpy(reductions[i].record, puzzles + i * job->puzzle_stride, geometry_record_size(geometry));
        start_reduction(geometry, &reductions[i], &random);
    }
    if (!status) status = reduce(job, one_thread, reductions, count);
    for (size_t i = 0; i < count && !status; i++)
        memcpy(job->results + (first + i) * job->result_stride, reductions[i].record, (size_t)geometry->cells);
    free(reductions);
    return status;
}

lanedoku_status lanedoku_geometry_minimize_batch(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                                 size_t count, const uint8_t *puzzles, size_t puzzle_stride,
                                                 uint64_t seed, uint64_t first, uint8_t *results, size_t result_stride,
                                                 uint8_t *verdicts) {
    if (!holds_grids(geometry, count, puzzles, puzzle_stride, true) ||
        !holds_grids(geometry, count, results, result_stride, false))
        return LANEDOKU_ERROR_ARGUMENT;
    Job job = {geometry,
               options_or_defaults(options)->max_guesses,
               seed,
               first,
               .puzzles = puzzles,
               .puzzle_stride = puzzle_stride,
               .results = results,
               .verdicts = verdicts,
               .result_stride = result_stride};
    return batch_each(options, count, batch_grain(options, count, most_in_part(geometry)), minimize_part, &job);
}

// ---- Generating

static lanedoku_status begin_attempt(const Job *job, const lanedoku_options *one_thread, size_t index, uint64_t attempt,
                                     Reduction *reduction) {
    // Mixing in the request keeps two requests from cutting their puzzles from the same grids.
    uint64_t request = (uint64_t)job->symmetry << 32 | (uint64_t)job->fewest_clues << 16 | (uint64_t)job->most_clues;
    Random random = random_stream(random_stream(job->seed ^ mix_bits(request), job->first + index).state, attempt);
    lanedoku_status status = draw_general_grid(one_thread, job->geometry, &random, reduction->solution);
    memcpy(reduction->record, reduction->solution, (size_t)job->geometry->cells);
    start_reduction(job->geometry, reduction, &random);
    reduction->floor = job->fewest_clues;
    reduction->target =
        job->fewest_clues + (int)random_below(&random, (unsigned)(job->most_clues - job->fewest_clues + 1));
    return status;
}

// Puzzle n of a seed is the first of its attempts that ends within the range of clues.
static lanedoku_status generate_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Job *job = context;
    size_t cells = (size_t)job->geometry->cells;
    Reduction *reductions = calloc(count, sizeof *reductions);
    lanedoku_status status = reductions ? LANEDOKU_OK : LANEDOKU_ERROR_MEMORY;
    for (size_t attempt = 0, wanted = count; wanted && !status; attempt++) {
        for (size_t i = 0; i < count && !status; i++)
            if (!reductions[i].is_kept) status = begin_attempt(job, one_thread, first + i, attempt, &reductions[i]);
        if (!status) status = reduce(job, one_thread, reductions, count);
        for (size_t i = 0; i < count && !status; i++) {
            if (reductions[i].is_kept || (job->most_clues && reductions[i].clues > job->most_clues)) continue;
            reductions[i].is_kept = true;
            wanted--;
            memcpy(job->results + (first + i) * job->result_stride, reductions[i].record, cells);
            if (job->solutions)
                memcpy(job->solutions + (first + i) * job->solution_stride, reductions[i].solution, cells);
        }
    }
    free(reductions);
    return status;
}

lanedoku_status lanedoku_geometry_generate_batch(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                                 lanedoku_symmetry symmetry, int fewest_clues, int most_clues,
                                                 size_t count, uint64_t seed, uint64_t first, uint8_t *puzzles,
                                                 size_t puzzle_stride, uint8_t *solutions, size_t solution_stride) {
    if (!holds_grids(geometry, count, puzzles, puzzle_stride, false) || has_own_regions(geometry) ||
        (solutions && !holds_grids(geometry, count, solutions, solution_stride, false)) ||
        (unsigned)symmetry > LANEDOKU_SYMMETRY_DIAGONAL || fewest_clues < 0 || fewest_clues > most_clues ||
        most_clues > geometry->cells)
        return LANEDOKU_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++) {
        memset(puzzles + i * puzzle_stride, 0, (size_t)geometry->cells);
        if (solutions) memset(solutions + i * solution_stride, 0, (size_t)geometry->cells);
    }
    Job job = {geometry,
               options_or_defaults(options)->max_guesses,
               seed,
               first,
               symmetry,
               fewest_clues,
               most_clues,
               .results = puzzles,
               .solutions = solutions,
               .result_stride = puzzle_stride,
               .solution_stride = solution_stride};
    return batch_each(options, count, batch_grain(options, count, most_in_part(geometry)), generate_part, &job);
}
