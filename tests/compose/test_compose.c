#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

#include "compose/recipe.h"
#include "support/samples.h"

static long count_solutions(const char *puzzle) {
    uint16_t candidates[CELLS];
    reference_read(puzzle, candidates);
    long count = reference_count(candidates, 2);
    cr_assert_neq(count, REFERENCE_GAVE_UP);
    return count;
}

static bool is_minimal(const char *puzzle) {
    uint16_t candidates[CELLS];
    reference_read(puzzle, candidates);
    return reference_first_redundant(candidates) == LANEDOKU_NO_CELL;
}

static int image(int symmetry, int cell) {
    int r = cell / 9, c = cell % 9;
    return (int[]){cell, 80 - cell, 9 * (8 - c) + r, 9 * r + 8 - c, 72 - 9 * r + c, 9 * c + r}[symmetry];
}

Test(compose, puzzles_are_unique_symmetric_and_minimal_or_in_range) {
    enum { COUNT = 25 };
    char puzzles[COUNT][CELLS], solutions[COUNT][CELLS];
    for (int setup = 0; setup < 18; setup++) {
        int symmetry = setup % 6, fewest = (int[]){0, 30, 26}[setup / 6], most = (int[]){81, 45, 28}[setup / 6];
        lanedoku_recipe *recipe = lanedoku_recipe_new();
        lanedoku_recipe_set_symmetry(recipe, (lanedoku_symmetry)symmetry);
        if (fewest) lanedoku_recipe_set_clues(recipe, fewest, most), lanedoku_recipe_set_minimal(recipe, fewest == 26);
        cr_assert(
            !lanedoku_generate_batch(NULL, recipe, LANEDOKU_TEXT, COUNT, setup, 0, puzzles, CELLS, solutions, CELLS));
        lanedoku_recipe_free(recipe);
        for (int i = 0; i < COUNT; i++) {
            uint16_t candidates[CELLS];
            reference_read(puzzles[i], candidates);
            cr_assert(count_solutions(puzzles[i]) == 1 && reference_accepts(candidates, solutions[i]));
            cr_assert(count_clues(puzzles[i]) >= fewest && count_clues(puzzles[i]) <= most);
            for (int cell = 0; cell < CELLS; cell++) {
                cr_assert_eq(puzzles[i][cell] == '.', puzzles[i][image(symmetry, cell)] == '.');
                if (fewest == 30 || puzzles[i][cell] == '.') continue;
                char fewer[CELLS];
                memcpy(fewer, puzzles[i], CELLS);
                for (int next = cell; fewer[next] != '.'; next = image(symmetry, next)) fewer[next] = '.';
                cr_assert_eq(count_solutions(fewer), 2);
            }
        }
    }
}

Test(compose, a_seed_gives_one_sequence_on_every_setup) {
    enum { COUNT = 300, FIRST = 290 };
    static char whole[COUNT][CELLS], again[COUNT][CELLS], reduced[2][COUNT][CELLS];
    lanedoku_recipe recipe = {.stops_early = true, .fewest_clues = 23, .most_clues = 25};
    cr_assert(!lanedoku_generate_batch(NULL, &recipe, LANEDOKU_TEXT, COUNT, 3, 0, whole, CELLS, NULL, 0));
    cr_assert(!lanedoku_minimize_batch(NULL, LANEDOKU_TEXT, COUNT, whole, CELLS, 4, 0, reduced[0], CELLS, NULL));
    lanedoku_options options = {0};
    EACH_SETUP (options) {
        options.threads++;
        cr_assert(!lanedoku_generate_batch(&options, &recipe, LANEDOKU_TEXT, FIRST, 3, 0, again, CELLS, NULL, 0));
        cr_assert(!lanedoku_generate_batch(&options, &recipe, LANEDOKU_TEXT, COUNT - FIRST, 3, FIRST, again[FIRST],
                                           CELLS, NULL, 0));
        cr_assert(
            !lanedoku_minimize_batch(&options, LANEDOKU_TEXT, COUNT, whole, CELLS, 4, 0, reduced[1], CELLS, NULL));
        cr_assert(!memcmp(whole, again, sizeof whole) && !memcmp(reduced[0], reduced[1], sizeof whole));
    }
    for (int i = 0; i < 40; i++) {
        cr_assert(count_solutions(reduced[0][i]) == 1 && is_minimal(reduced[0][i]));
        for (int cell = 0; cell < CELLS; cell++)
            cr_assert(reduced[0][i][cell] == '.' || reduced[0][i][cell] == whole[i][cell]);
    }
}

// Of the three bands, or with the steps swapped the three stacks: those whose boxes hold the same three triples.
static int count_repeating(const uint8_t *grid, int across, int along) {
    int count = 0;
    for (const uint8_t *band = grid; band < grid + 9 * across; band += 3 * across) {
        unsigned first = 0, beside[3] = {0};
        for (int i = 0; i < 9; i++) {
            first |= 1U << band[i % 3 * along];
            beside[i / 3] |= 1U << band[i / 3 * across + (3 + i % 3) * along];
        }
        count += first == beside[1] || first == beside[2];
    }
    return count;
}

// Among all grids 3.6% of bands repeat their triples, by importance sampling. The bounds are four standard errors.
Test(compose, grids_favour_no_digit_place_or_repeated_triple) {
    enum { COUNT = 27000 };
    static uint8_t grids[COUNT][CELLS];
    static double counts[CELLS][DIGITS + 1];
    lanedoku_recipe recipe = {.stops_early = true, .fewest_clues = CELLS, .most_clues = CELLS};
    cr_assert(!lanedoku_generate_batch(NULL, &recipe, LANEDOKU_VALUES, COUNT, 1, 0, grids, CELLS, NULL, 0));
    double repeating = 0, chi_square = 0;
    for (int i = 0; i < COUNT; i++) {
        repeating += count_repeating(grids[i], 9, 1) + count_repeating(grids[i], 1, 9);
        for (int cell = 0; cell < CELLS; cell++) counts[cell][grids[i][cell]]++;
    }
    for (int i = 0; i < CELLS * DIGITS; i++)
        chi_square += pow(counts[i / 9][1 + i % 9] - COUNT / 9.0, 2) / (COUNT / 9.0);
    cr_expect(fabs(chi_square - 648) < 170, "%f", chi_square);
    cr_expect(fabs(repeating / (6 * COUNT) - 0.036) < 0.002, "%f", repeating / (6 * COUNT));

    recipe.source = LANEDOKU_FROM_PATTERN;
    cr_assert(!lanedoku_generate_batch(NULL, &recipe, LANEDOKU_VALUES, 5, 1, 0, grids, CELLS, NULL, 0));
    cr_expect(memcmp(grids[0], grids[1], CELLS) != 0);
    lanedoku_canonical_batch(NULL, LANEDOKU_VALUES, 5, grids, CELLS, grids, CELLS, NULL);
    cr_expect(!memcmp(grids[0], grids[1], 4 * sizeof grids[0]) && count_repeating(grids[0], 9, 1) == 3);
}

// An order-free digest of a list of puzzles.
typedef struct {
    uint64_t count, sum;
} Digest;

static int digest(void *context, size_t index, const void *puzzle) {
    uint64_t hash = index;
    for (int cell = 0; cell < CELLS; cell++) hash = mix_bits(hash + ((const uint8_t *)puzzle)[cell]);
    ((Digest *)context)->count++;
    ((Digest *)context)->sum += hash;
    return 0;
}

static bool clashes(const char *puzzle, int cell) {
    for (int other = 0; other < CELLS; other++)
        if (puzzle[other] == puzzle[cell] && are_peers(cell, other)) return true;
    return false;
}

// Decides the cells in order: each is kept, emptied, filled or changed.
static void search_plainly(char *puzzle, int cell, int removes, int adds, Digest found[2]) {
    if (!removes && !adds && count_solutions(puzzle) == 1) {
        digest(&found[0], 0, puzzle);
        if (is_minimal(puzzle)) digest(&found[1], 0, puzzle);
    }
    if (cell == CELLS || (!removes && !adds)) return;
    char before = puzzle[cell];
    for (const char *c = ".123456789"; *c; c++) {
        int removed = *c != before && before != '.', added = *c != before && *c != '.';
        puzzle[cell] = *c;
        if (removed <= removes && added <= adds && (!added || removes > removed || !clashes(puzzle, cell)))
            search_plainly(puzzle, cell + 1, removes - removed, adds - added, found);
    }
    puzzle[cell] = before;
}

Test(compose, near_equals_a_plain_search) {
    char puzzles[4][CELLS + 1] = {UNIQUE_PUZZLE, TWO_SOLUTIONS};
    lanedoku_generate_batch(NULL, NULL, LANEDOKU_TEXT, 1, 6, 0, puzzles[2], 0, NULL, 0);
    // The widest searches get a grid with few blanks, where the plain one is quick.
    memcpy(puzzles[3], ".34678912672195348198342567859761423426853791713924856961537284287419635345286179", CELLS);
    puzzles[3][32] = puzzles[3][35] = puzzles[3][41] = puzzles[3][44] = '.'; // which leaves two solutions
    static const int cases[][3] = {{0, 1, 0}, {0, 2, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 1},
                                   {1, 0, 2}, {2, 1, 1}, {3, 2, 1}, {3, 1, 2}, {3, 0, 3}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        Digest expected[2] = {{0}}, found[2] = {{0}};
        char *puzzle = puzzles[cases[i][0]];
        search_plainly(puzzle, 0, cases[i][1], cases[i][2], expected);
        for (int minimal = 0; minimal < 2; minimal++)
            cr_assert(!lanedoku_near_batch(NULL, LANEDOKU_TEXT, 1, puzzle, 0, cases[i][1], cases[i][2], minimal, digest,
                                           &found[minimal]));
        cr_expect(expected[0].count && !memcmp(expected, found, sizeof found), "case %zu: %zu, not %zu", i,
                  (size_t)found[0].count, (size_t)expected[0].count);
    }
}
