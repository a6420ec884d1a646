// Searches on which guessing stalls, and the race between the engines and the learner.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/judge.h"
#include "support/shell.h"

TestSuite(stalls, .init = shell_enter, .fini = shell_leave);

// lanedoku-stalls found this map. No grid fits it, and guessing alone cannot tell in millions of guesses.
#define MAP_WITHOUT_GRIDS "111222233141523333141522333144522666145555556447776666477788699478889999778888999"

enum { MOST_GUESSES = 1000000, NEVER = UINT_MAX / 2 };

static void read_stalling_marks(Random *random, uint16_t masks[CELLS]) {
    char text[CELLS * DIGITS];
    FILE *file = fopen(SOURCE_DIR "/tests/data/stalling-pencilmarks.txt", "r");
    cr_assert(file && fread(text, sizeof text, 1, file));
    fclose(file);
    Isomorphism change = isomorphism_draw(random);
    uint8_t names[DIGITS];
    random_order(random, names, DIGITS);
    for (int cell = 0; cell < CELLS; cell++) {
        masks[cell] = 0;
        for (int d = 0; d < DIGITS; d++)
            masks[cell] |= (uint16_t)((text[isomorphism_source(&change, cell) * DIGITS + d] != '.') << names[d]);
    }
}

static lanedoku_geometry *jigsaw(const char *map) {
    uint8_t regions[CELLS];
    for (int cell = 0; cell < CELLS; cell++) regions[cell] = (uint8_t)(map[cell] - '0');
    lanedoku_geometry *geometry;
    cr_assert(!lanedoku_geometry_new(9, 0, 0, regions, &geometry, NULL));
    return geometry;
}

// The batches are of the sizes that go to the masks, the columns and the lanes, and are solved in place.
Test(stalls, pencilmarks_end_in_any_orientation_among_other_puzzles) {
    enum { MOST = 600 };
    static const size_t sizes[] = {1, 1, 1, 14, MOST};
    static uint16_t grids[MOST][CELLS];
    Random random = {31};
    for (size_t setup = 0; setup < 2 * sizeof sizes / sizeof *sizes; setup++) {
        size_t count = sizes[setup / 2], step = count / 2 + 1;
        uint8_t verdicts[MOST];
        for (size_t i = 0; i < count; i++)
            if (i % step) reference_read(UNIQUE_PUZZLE, grids[i]);
            else read_stalling_marks(&random, grids[i]);
        lanedoku_options options = {.threads = 1 + 2 * (int)(setup % 2),
                                    .engine = (lanedoku_engine)(setup < 6 ? setup / 2 : 0)};
        Batch batch = {LANEDOKU_MASKS, count, grids, sizeof *grids, 2, grids, sizeof *grids, .verdicts = verdicts};
        cr_assert(!batch_solve(&options, &batch));
        for (size_t i = 0; i < count; i++) cr_assert_eq(verdicts[i], i % step ? LANEDOKU_UNIQUE : LANEDOKU_NONE);
        if (options.threads == 1) cr_expect_lt(batch.guesses, MOST_GUESSES, "setup %zu", setup);
    }
}

static uint8_t solve_empty_grid(const lanedoku_options *options, lanedoku_status expected) {
    lanedoku_geometry *geometry = jigsaw(MAP_WITHOUT_GRIDS);
    uint8_t grid[CELLS] = {0}, verdict;
    cr_expect_eq(lanedoku_geometry_solve_batch(options, geometry, 1, grid, 0, grid, 0, &verdict), expected);
    lanedoku_geometry_free(geometry);
    return verdict;
}

Test(stalls, a_map_without_grids_ends_within_a_budget_that_guessing_alone_passes) {
    lanedoku_options options = {.threads = 1, .max_guesses = MOST_GUESSES};
    cr_expect_eq(solve_empty_grid(&options, LANEDOKU_OK), LANEDOKU_NONE);
    cr_expect_eq(solve_empty_grid(&(lanedoku_options){.threads = 4}, LANEDOKU_OK), LANEDOKU_NONE);
    options.stall_slices = NEVER;
    cr_expect_eq(solve_empty_grid(&options, LANEDOKU_OK), LANEDOKU_UNKNOWN);
    options = (lanedoku_options){.threads = 2, .max_guesses = 300, .stall_slices = 1};
    cr_expect_eq(solve_empty_grid(&options, LANEDOKU_OK), LANEDOKU_UNKNOWN);
}

static int cancel(void *context, size_t done, size_t total) {
    (void)context, (void)done, (void)total;
    return 1;
}

// A grid for scattered regions would be a Latin square with an orthogonal mate, which neither method finds soon.
Test(stalls, a_search_that_is_learning_can_be_cancelled) {
    uint8_t regions[MOST_CELLS], grid[MOST_CELLS] = {0};
    random_order(&(Random){32}, regions, 15 * 15);
    for (int cell = 0; cell < 15 * 15; cell++) regions[cell] = regions[cell] % 15 + 1;
    lanedoku_geometry *geometry;
    cr_assert(!lanedoku_geometry_new(15, 0, 0, regions, &geometry, NULL));
    lanedoku_options options = {.threads = 3, .progress = cancel, .stall_slices = 1};
    cr_expect_eq(lanedoku_geometry_solve_batch(&options, geometry, 1, grid, 0, NULL, 0, NULL),
                 LANEDOKU_ERROR_CANCELLED);
    lanedoku_geometry_free(geometry);
}

Test(stalls, generate_says_that_no_grid_fits) {
    expect("lanedoku generate --seed 1 --time-limit 60 --regions " MAP_WITHOUT_GRIDS, 2, "", "no full grid");
}

// The learner allocates thousands of times, so this fails a sample. Guessing then goes on alone, up to its budget.
Test(stalls, a_learner_without_memory_gives_no_wrong_verdict) {
    expect(
        "for n in $(seq 1 3 40) 100 300 1000 2000 3000 99999; do FAULT=malloc:$n lanedoku-faulty solve -t 1 --kernel "
        "portable --max-guesses 20000 --regions " MAP_WITHOUT_GRIDS " $EMPTY 2>err; [ $? -le 2 ] || echo crashed; "
        "done | sort -u",
        0, "none\nunknown\n", NULL);
}

// ---- The race. The learner joins in after each number of slices, so that it wins before, between and after solutions.

enum { RACERS = 12, RACE_LIMIT = 150, MOST_VISITS = 1024 };

typedef struct {
    Judge judge;
    lanedoku_geometry *geometry;
    uint8_t puzzles[RACERS][CELLS];
    long counts[RACERS];
} Race;

// Minimal puzzles as they are, less a clue, and with a clue changed. Free it with end_race.
static Race *start_race(void) {
    Race *race = malloc(sizeof *race);
    judge_build(&race->judge, (JudgedRules){.size = 9, .regions = JIGSAW_REGIONS});
    race->geometry = jigsaw(JIGSAW_REGIONS);
    cr_assert(!lanedoku_geometry_generate_batch(NULL, race->geometry, LANEDOKU_SYMMETRY_NONE, 0, 0, RACERS, 33, 0,
                                                *race->puzzles, CELLS, NULL, 0));
    for (int i = 0; i < RACERS; i++) {
        uint8_t *clue = race->puzzles[i];
        while (!*clue) clue++;
        if (i % 3) *clue = i % 3 == 1 ? 0 : *clue % DIGITS + 1;
        uint16_t candidates[CELLS];
        record_read(LANEDOKU_VALUES, race->puzzles[i], candidates);
        race->counts[i] = judge_count(&race->judge, candidates, RACE_LIMIT);
    }
    return race;
}

static void end_race(Race *race) {
    lanedoku_geometry_free(race->geometry);
    free(race);
}

static bool solves(const Race *race, size_t i, const uint8_t *grid) {
    for (int cell = 0; cell < CELLS; cell++)
        if (race->puzzles[i][cell] && race->puzzles[i][cell] != grid[cell]) return false;
    return judge_accepts(&race->judge, grid);
}

// Returns the sweeps that it took.
static uint64_t run_race(const Race *race, const lanedoku_options *options, uint64_t limit, size_t at_once) {
    uint8_t grids[RACERS][CELLS];
    uint64_t counts[RACERS], sweeps = 0;
    memcpy(grids, race->puzzles, sizeof grids);
    for (size_t i = 0; i < RACERS; i += at_once) {
        Batch batch = {LANEDOKU_VALUES,           at_once, grids[i], CELLS, limit, grids[i], CELLS, counts + i,
                       .geometry = race->geometry};
        cr_assert(!batch_solve(options, &batch));
        sweeps += batch.lane_sweeps;
    }
    for (size_t i = 0; i < RACERS; i++) {
        cr_assert_eq(counts[i], (uint64_t)race->counts[i] < limit ? (uint64_t)race->counts[i] : limit);
        cr_assert(!counts[i] || solves(race, i, grids[i]));
    }
    return sweeps;
}

Test(stalls, counts_and_solutions_are_right_whoever_wins) {
    Race *race = start_race();
    for (unsigned slices = 1; slices <= 12; slices++) {
        lanedoku_options options = {.threads = 1 + (int)slices % 3, .stall_slices = slices};
        run_race(race, &options, 2, 1);
        run_race(race, &options, slices % 2 ? 1 : RACE_LIMIT, RACERS);
    }
    cr_expect_lt(run_race(race, &(lanedoku_options){.threads = 1, .stall_slices = 1}, 2, 1),
                 run_race(race, &(lanedoku_options){.threads = 1, .stall_slices = NEVER}, 2, 1));
    end_race(race);
}

typedef struct {
    size_t count;
    uint8_t grids[MOST_VISITS][CELLS];
} Visits;

static void note_visit(void *context, size_t puzzle, const char *solution) {
    (void)puzzle;
    Visits *visits = context;
    if (visits->count < MOST_VISITS) memcpy(visits->grids[visits->count++], solution, CELLS);
}

static int compare_grids(const void *a, const void *b) { return memcmp(a, b, CELLS); }

Test(stalls, a_visitor_gets_each_solution_once_whoever_wins) {
    static Visits visits;
    Race *race = start_race();
    for (unsigned slices = 1; slices <= 8; slices++)
        for (size_t i = 0; i < RACERS; i++) {
            uint64_t count, limit = slices % 2 ? RACE_LIMIT : 3;
            visits.count = 0;
            Batch batch = {LANEDOKU_VALUES,
                           1,
                           race->puzzles[i],
                           CELLS,
                           limit,
                           .counts = &count,
                           .visit = note_visit,
                           .visit_context = &visits,
                           .geometry = race->geometry};
            cr_assert(!batch_solve(&(lanedoku_options){.threads = 1, .stall_slices = (slices + 1) / 2}, &batch));
            cr_assert_eq(count, (uint64_t)race->counts[i] < limit ? (uint64_t)race->counts[i] : limit);
            cr_assert(count == limit ? visits.count >= count : visits.count == count);
            qsort(visits.grids, visits.count, CELLS, compare_grids);
            bool are_right = true;
            for (size_t k = 0; k < visits.count; k++)
                are_right &=
                    solves(race, i, visits.grids[k]) && (!k || compare_grids(visits.grids[k - 1], visits.grids[k]));
            cr_assert(are_right);
        }
    end_race(race);
}

Test(stalls, the_hunt_for_slow_inputs_runs) {
    const Outcome *outcome = shell(BINARY_DIR "/lanedoku-stalls 0.5 1");
    cr_expect(outcome->status == 0 && strstr(outcome->out, "16x16: "), "%s", outcome->out);
}
