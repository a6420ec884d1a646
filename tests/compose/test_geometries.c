// Generating and minimizing in other geometries, and the classic shortcut against the path without it.
#include <criterion/criterion.h>

#include "compose/recipe.h"
#include "compose/reduce.h"
#include "support/judge.h"

static lanedoku_geometry *make_geometry(int size, unsigned rules, const uint8_t *regions) {
    lanedoku_geometry *geometry;
    cr_assert(!lanedoku_geometry_new(size, 0, rules, regions, &geometry, NULL));
    return geometry;
}

static lanedoku_recipe recipe_in(const lanedoku_geometry *geometry) {
    lanedoku_recipe recipe = *recipe_or_defaults(NULL);
    cr_assert(!lanedoku_recipe_set_geometry(&recipe, geometry));
    return recipe;
}

static long count_without(const Judge *judge, const uint8_t *puzzle, Orbit blanked) {
    uint16_t candidates[JUDGE_MOST_CELLS], all = (uint16_t)((1U << judge->size) - 1);
    for (int cell = 0; cell < judge->cells; cell++) candidates[cell] = puzzle[cell] ? 1U << (puzzle[cell] - 1) : all;
    for (int i = 0; i < blanked.count; i++) candidates[blanked.cells[i]] = all;
    return judge_count(judge, candidates, 2);
}

static void expect_meets(const Judge *judge, const lanedoku_recipe *recipe, const uint8_t *puzzle,
                         const uint8_t *solution) {
    cr_assert(judge_accepts(judge, solution));
    cr_assert_eq(count_without(judge, puzzle, (Orbit){0}), 1);
    int clues = 0;
    for (int cell = 0; cell < judge->cells; cell++) {
        cr_assert_eq(!puzzle[cell], !puzzle[image_of(recipe->symmetry, judge->size, cell)]);
        if (!puzzle[cell]) continue;
        clues++;
        cr_assert_eq(puzzle[cell], solution[cell]);
        Orbit orbit = orbit_of(recipe->symmetry, judge->size, cell);
        if (orbit.count && recipe_is_minimal(recipe)) cr_assert_eq(count_without(judge, puzzle, orbit), 2);
    }
    cr_assert(clues >= recipe->fewest_clues && clues <= recipe->most_clues);
}

Test(compose, other_geometries_meet_their_recipes) {
    enum { COUNT = 20, SYMMETRIES = 6 };
    static const struct {
        JudgedRules rules;
        int fewest, most;
        bool is_minimal;
    } cases[] = {{{.size = 4, .box_rows = 2}, 0, 0, true},
                 {{.size = 6, .box_rows = 2}, 16, 24, false},
                 {{.size = 6, .box_rows = 2}, 11, 12, true},
                 {{.size = 9, .box_rows = 3, .has_diagonals = true}, 30, 40, false},
                 {{.size = 12, .box_rows = 3}, 100, 110, false}};
    static Judge judge;
    static uint8_t puzzles[COUNT][MOST_CELLS], solutions[COUNT][MOST_CELLS];
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        judge_build(&judge, cases[i].rules);
        lanedoku_geometry *geometry =
            make_geometry(judge.size, cases[i].rules.has_diagonals ? LANEDOKU_RULE_X : 0, NULL);
        lanedoku_recipe recipe = recipe_in(geometry);
        if (cases[i].most) cr_assert(!lanedoku_recipe_set_clues(&recipe, cases[i].fewest, cases[i].most));
        lanedoku_recipe_set_minimal(&recipe, cases[i].is_minimal);
        for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
            lanedoku_recipe_set_symmetry(&recipe, (lanedoku_symmetry)symmetry);
            cr_assert(!lanedoku_generate_batch(NULL, &recipe, LANEDOKU_VALUES, COUNT, i, 0, puzzles, MOST_CELLS,
                                               solutions, MOST_CELLS));
            for (int k = 0; k < COUNT; k++) expect_meets(&judge, &recipe, puzzles[k], solutions[k]);
        }
        lanedoku_geometry_free(geometry);
    }
}

Test(compose, both_calls_give_a_geometry_one_sequence) {
    enum { COUNT = 100, FIRST = 70 };
    for (int size = 6; size <= 9; size += 3) {
        uint8_t whole[COUNT][CELLS] = {0}, again[COUNT][CELLS] = {0};
        lanedoku_geometry *geometry = make_geometry(size, 0, NULL);
        lanedoku_recipe recipe = recipe_in(size == DIGITS ? NULL : geometry);
        int clues = size == DIGITS ? 25 : 10;
        lanedoku_recipe_set_clues(&recipe, clues, clues);
        cr_assert(!lanedoku_generate_batch(&(lanedoku_options){.threads = 1}, &recipe, LANEDOKU_VALUES, COUNT, 5, 0,
                                           whole, CELLS, NULL, 0));
        for (size_t first = 0; first < COUNT; first += FIRST)
            cr_assert(!lanedoku_geometry_generate_batch(
                &(lanedoku_options){.threads = 3}, geometry, LANEDOKU_SYMMETRY_NONE, clues, clues,
                first ? COUNT - FIRST : FIRST, 5, first, again[first], CELLS, NULL, 0));
        cr_expect(!memcmp(whole, again, sizeof whole), "size %d", size);
        lanedoku_geometry_free(geometry);
    }
}

static void reduce_grids(const Reducer *reducer, int target, size_t count, uint8_t (*grids)[CELLS]) {
    static Reduction reductions[MOST_REDUCTIONS];
    static uint8_t solutions[MOST_REDUCTIONS][CELLS];
    memcpy(solutions, grids, count * CELLS);
    for (size_t i = 0; i < count; i++) {
        Random random = random_stream(7, i);
        reduction_start(&reductions[i], reducer->geometry, grids[i], solutions[i], &random);
        reductions[i].target = reductions[i].floor = target;
    }
    cr_assert(!reduce(&(lanedoku_options){.threads = 1}, reducer, reductions, count));
}

// Boxes that are given as a map of regions make the same puzzles, but take neither the singles nor the classic engines.
Test(compose, the_classic_shortcut_removes_the_same_clues) {
    enum { COUNT = 200, SYMMETRIES = 6 };
    static uint8_t grids[COUNT][CELLS], quick[COUNT][CELLS], plain[COUNT][CELLS];
    lanedoku_geometry *mapped = make_geometry(DIGITS, 0, classic_geometry()->regions);
    cr_assert(!geometry_is_classic(mapped));
    cr_assert(!lanedoku_generate_batch(NULL, NULL, LANEDOKU_VALUES, COUNT, 1, 0, quick, CELLS, grids, CELLS));
    for (int setup = 0; setup < 2 * SYMMETRIES; setup++) {
        lanedoku_symmetry symmetry = (lanedoku_symmetry)(setup % SYMMETRIES);
        int target = setup < SYMMETRIES ? 0 : 33;
        reduce_grids(&(Reducer){classic_geometry(), symmetry, 0}, target, COUNT, memcpy(quick, grids, sizeof grids));
        reduce_grids(&(Reducer){mapped, symmetry, 0}, target, COUNT, memcpy(plain, grids, sizeof grids));
        cr_expect(!memcmp(quick, plain, sizeof quick) && memcmp(quick, grids, sizeof quick) != 0, "setup %d", setup);
    }
    cr_assert(!lanedoku_minimize_batch(NULL, LANEDOKU_VALUES, COUNT, grids, CELLS, 2, 0, quick, CELLS, NULL));
    cr_assert(!lanedoku_geometry_minimize_batch(NULL, mapped, COUNT, *grids, CELLS, 2, 0, *plain, CELLS, NULL));
    cr_expect(!memcmp(quick, plain, sizeof quick));
    lanedoku_geometry_free(mapped);
}

// The plainest way: one trial for each clue, with no groups or shortcuts.
Test(compose, minimizing_equals_one_trial_for_each_clue) {
    enum { COUNT = 30 };
    for (unsigned rules = 0; rules <= LANEDOKU_RULE_X; rules++) {
        uint8_t grids[COUNT][CELLS], reduced[COUNT][CELLS], orders[COUNT][CELLS], values[COUNT], verdicts[COUNT];
        lanedoku_geometry *geometry = make_geometry(DIGITS, rules, NULL);
        cr_assert(
            !lanedoku_geometry_generate_batch(NULL, geometry, 0, CELLS, CELLS, COUNT, 1, 0, *grids, CELLS, NULL, 0));
        cr_assert(!lanedoku_geometry_minimize_batch(NULL, geometry, COUNT, *grids, CELLS, 2, 0, *reduced, CELLS, NULL));
        for (size_t i = 0; i < COUNT; i++) random_order((Random[]){random_stream(2, i)}, orders[i], CELLS);
        for (int turn = 0; turn < CELLS; turn++) {
            for (int i = 0; i < COUNT; i++) values[i] = grids[i][orders[i][turn]], grids[i][orders[i][turn]] = 0;
            cr_assert(!lanedoku_geometry_solve_batch(NULL, geometry, COUNT, *grids, CELLS, NULL, 0, verdicts));
            for (int i = 0; i < COUNT; i++) grids[i][orders[i][turn]] = verdicts[i] == LANEDOKU_UNIQUE ? 0 : values[i];
        }
        cr_expect(!memcmp(grids, reduced, sizeof grids));
        lanedoku_geometry_free(geometry);
    }
}

static void expect_problem(const lanedoku_recipe *recipe, const char *words) {
    uint8_t puzzle[MOST_CELLS];
    const char *problem = lanedoku_recipe_problem(recipe);
    cr_assert(problem && strstr(problem, words), "%s", words);
    cr_expect_eq(lanedoku_generate_batch(NULL, recipe, LANEDOKU_VALUES, 1, 1, 0, puzzle, 0, NULL, 0),
                 LANEDOKU_ERROR_ARGUMENT);
}

Test(compose, a_recipe_knows_what_its_geometry_allows) {
    lanedoku_geometry *small = make_geometry(6, 0, NULL), *own = make_geometry(6, LANEDOKU_RULE_OWN_REGIONS, NULL);
    uint8_t cells[CELLS] = {0};
    lanedoku_recipe recipe = recipe_in(small);
    cr_expect_eq(lanedoku_generate_batch(NULL, &recipe, LANEDOKU_TEXT, 1, 1, 0, cells, 0, NULL, 0),
                 LANEDOKU_ERROR_ARGUMENT);
    cr_expect_eq(lanedoku_recipe_set_clues(&recipe, 30, 37), LANEDOKU_ERROR_ARGUMENT);
    lanedoku_recipe_set_pattern(&recipe, cells);
    expect_problem(&recipe, "a pattern of clues is only for classic");
    recipe = recipe_in(own);
    expect_problem(&recipe, "one map of regions");
    recipe = recipe_in(NULL);
    lanedoku_recipe_set_clues(&recipe, 30, 37);
    cr_expect_eq(lanedoku_recipe_set_geometry(&recipe, small), LANEDOKU_ERROR_ARGUMENT);
    cr_expect_eq(lanedoku_recipe_set_geometry(NULL, small), LANEDOKU_ERROR_ARGUMENT);
    cr_expect_eq(
        lanedoku_geometry_generate_batch(NULL, small, LANEDOKU_SYMMETRY_ROTATE90, 13, 15, 1, 1, 0, cells, 0, NULL, 0),
        LANEDOKU_ERROR_ARGUMENT);
    lanedoku_geometry_free(small);
    lanedoku_geometry_free(own);
}

Test(compose, the_budget_limits_trials_only_in_other_geometries) {
    enum { COUNT = 50 };
    uint8_t unlimited[COUNT][CELLS], limited[COUNT][CELLS];
    for (unsigned rules = 0; rules <= LANEDOKU_RULE_X; rules++) {
        lanedoku_geometry *geometry = make_geometry(DIGITS, rules, NULL);
        lanedoku_recipe recipe = recipe_in(geometry);
        cr_assert(!lanedoku_generate_batch(NULL, &recipe, LANEDOKU_VALUES, COUNT, 1, 0, unlimited, CELLS, NULL, 0));
        cr_assert(!lanedoku_generate_batch(&(lanedoku_options){.max_guesses = 1}, &recipe, LANEDOKU_VALUES, COUNT, 1, 0,
                                           limited, CELLS, NULL, 0));
        cr_expect_eq(!memcmp(unlimited, limited, sizeof limited), !rules);
        lanedoku_geometry_free(geometry);
    }
}
