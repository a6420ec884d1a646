#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

#include "corpus/canonical.h"
#include "corpus/classes.h"
#include "grid/encoding.h"
#include "grid/isomorph.h"
#include "support/samples.h"

// Clashing grids with few digits, sparse and dense ones, and ones that are their own transpose or rotation.
static void draw_grid(Random *random, uint8_t grid[CELLS]) {
    unsigned digits = 1 + random_below(random, DIGITS), density = random_below(random, 50),
             kind = random_below(random, 4);
    for (int cell = 0; cell < CELLS; cell++) {
        int twin = kind == 0 ? cell % 9 * 9 + cell / 9 : kind == 1 ? 80 - cell : cell;
        unsigned digit =
            kind == 2 ? 1 + (unsigned)(cell / 9 * 3 + cell / 27 + cell) % 9 : 1 + random_below(random, digits);
        grid[cell] = twin < cell ? grid[twin] : random_below(random, 48) < density ? digit : 0;
    }
}

Test(corpus, isomorphs_share_a_form_that_none_undercuts) {
    enum { COUNT = 600 };
    static uint8_t grids[COUNT][CELLS], forms[COUNT][CELLS], others[COUNT][CELLS];
    Random random = {5};
    for (int i = 0; i < COUNT; i++) draw_grid(&random, grids[i]);
    cr_assert(!lanedoku_canonical_batch(NULL, LANEDOKU_VALUES, COUNT, grids, CELLS, forms, CELLS, NULL));
    for (uint64_t seed = 0; seed < 4; seed++) {
        cr_assert(!lanedoku_shuffle_batch(NULL, LANEDOKU_VALUES, COUNT, seed ? grids : forms, CELLS, seed, 0, others,
                                          CELLS, NULL));
        for (int i = 0; i < COUNT; i++) cr_assert(memcmp(forms[i], others[i], CELLS) <= 0);
        cr_assert(!lanedoku_canonical_batch(NULL, LANEDOKU_VALUES, COUNT, others, CELLS, others, CELLS, NULL));
        cr_assert(!memcmp(forms, others, sizeof forms));
    }
}

// Some of these repeat their triples in a band. The last is the pattern grid, which has many automorphisms.
Test(corpus, the_shortcut_for_solved_grids_gives_the_same_form) {
    enum { COUNT = 120 };
    uint8_t grids[COUNT][CELLS], puzzles[COUNT][CELLS], forms[2][CELLS];
    cr_assert(!lanedoku_generate_batch(NULL, NULL, LANEDOKU_VALUES, COUNT, 1, 0, puzzles, CELLS, grids, CELLS));
    for (int cell = 0; cell < CELLS; cell++)
        grids[COUNT - 1][cell] = (uint8_t)(1 + (cell / 9 * 3 + cell / 27 + cell) % 9);
    int repeating = 0;
    for (int i = 0; i < COUNT; i++) {
        cr_assert(is_solved(grids[i]) && !is_solved(puzzles[i]));
        canonical_form_of_solved(grids[i], forms[0]);
        canonical_form_by_rows(grids[i], forms[1]);
        cr_assert(!memcmp(forms[0], forms[1], CELLS), "grid %d", i);
        repeating += forms[0][11] == 6;
    }
    cr_expect(repeating > 5 && repeating < COUNT / 2);
}

Test(corpus, classes_agree_with_canonical_forms) {
    enum { DRAWN = 1500, SOLVED = 40, COUNT = DRAWN + 2 * SOLVED };
    static uint8_t grids[2 * COUNT][CELLS], forms[2 * COUNT][CELLS];
    static uint64_t numbers[2][2 * COUNT];
    Random random = {6};
    for (int i = 0; i < DRAWN; i++) draw_grid(&random, grids[i]);
    cr_assert(!lanedoku_generate_batch(NULL, NULL, LANEDOKU_VALUES, SOLVED, 1, 0, grids[DRAWN], CELLS,
                                       grids[DRAWN + SOLVED], CELLS));
    cr_assert(!lanedoku_shuffle_batch(NULL, LANEDOKU_VALUES, COUNT, grids, CELLS, 1, 0, grids[COUNT], CELLS, NULL));
    cr_assert(!lanedoku_canonical_batch(NULL, LANEDOKU_VALUES, 2 * COUNT, grids, CELLS, forms, CELLS, NULL));
    for (int exact = 0; exact < 2; exact++) {
        lanedoku_classes *classes = lanedoku_classes_new(exact);
        cr_assert(!lanedoku_classify_batch(NULL, classes, LANEDOKU_VALUES, 2 * COUNT, exact ? forms : grids, CELLS,
                                           numbers[exact]));
        lanedoku_classes_free(classes);
    }
    cr_expect(!memcmp(numbers[0], numbers[1], sizeof numbers[0]));
}

// Two clues in a triad have 54 * 6 ordered places, and transposition alone takes them from rows to columns.
// Most CPUs take a shortcut with byte shuffles.
Test(corpus, an_isomorphism_moves_and_renames_each_cell) {
    Random random = {5};
    for (int trial = 0; trial < 1000; trial++) {
        Isomorphism change = isomorphism_draw(&random);
        bool is_text = trial % 2;
        char grid[CELLS], expected[CELLS];
        uint8_t values[CELLS];
        for (int cell = 0; cell < CELLS; cell++) {
            values[cell] = (uint8_t)random_below(&random, 10);
            grid[cell] = (char)(!is_text ? values[cell] : values[cell] || trial % 4 == 1 ? '0' + values[cell] : '.');
        }
        for (int cell = 0; cell < CELLS; cell++) {
            int value = values[change.rows[cell / 9] * change.row_step + change.columns[cell % 9] * change.column_step];
            value = value ? 1 + change.digits[value - 1] : 0;
            expected[cell] = (char)(is_text ? ".123456789"[value] : value);
        }
        isomorphism_apply(&change, grid, grid);
        cr_assert_arr_eq(grid, expected, CELLS, "trial %d", trial);
    }
}

Test(corpus, shuffle_is_uniform) {
    enum { DRAWS = 64800, PLACES = 324 };
    static int counts[CELLS][CELLS], digit_counts[DIGITS + 1];
    for (uint64_t i = 0; i < DRAWS; i++) {
        uint8_t grid[CELLS] = {1, 2}, marker[CELLS] = {1};
        lanedoku_shuffle_batch(NULL, LANEDOKU_VALUES, 1, grid, 0, 9, i, grid, 0, NULL);
        lanedoku_shuffle_batch(NULL, LANEDOKU_VALUES, 1, marker, 0, 9, i, marker, 0, NULL);
        int first = 0, second = 0;
        while (!marker[first]) first++;
        while (!grid[second] || second == first) second++;
        counts[first][second]++, digit_counts[grid[first]]++;
    }
    double chi_square = -DRAWS;
    for (int i = 0; i < CELLS; i++)
        for (int j = 0; j < CELLS; j++) chi_square += (double)counts[i][j] * counts[i][j] * PLACES / DRAWS;
    cr_expect(chi_square > 230 && chi_square < 430, "%f", chi_square);
    for (int digit = 1; digit <= DIGITS; digit++) cr_expect(abs(digit_counts[digit] - DRAWS / DIGITS) < 350);
}

// Two clues in a box's first row can go to any two cells that share a box and a row, or a column if boxes are square.
Test(corpus, shuffle_is_uniform_at_every_size) {
    enum { DRAWS_PER_PLACE = 12 };
    static const int shapes[][2] = {{2, 2}, {2, 3}, {3, 2}, {2, 4}, {3, 3}, {2, 5}, {3, 4}, {2, 7}, {3, 5}, {4, 4}};
    static int counts[MOST_CELLS][MOST_CELLS];
    for (size_t shape = 0; shape < sizeof shapes / sizeof *shapes; shape++) {
        int rows = shapes[shape][0], columns = shapes[shape][1], size = rows * columns, cells = size * size;
        int places = cells * (columns - 1) * (rows == columns ? 2 : 1), draws = DRAWS_PER_PLACE * places;
        lanedoku_geometry *geometry;
        cr_assert(!lanedoku_geometry_new(size, rows, 0, NULL, &geometry, NULL));
        memset(counts, 0, sizeof counts);
        double chi_square = -draws;
        for (int i = 0; i < draws; i++) {
            uint8_t grid[MOST_CELLS] = {1, 2}, marker[MOST_CELLS] = {1};
            lanedoku_geometry_shuffle_batch(NULL, geometry, 1, grid, 0, 9, (uint64_t)i, grid, 0, NULL);
            lanedoku_geometry_shuffle_batch(NULL, geometry, 1, marker, 0, 9, (uint64_t)i, marker, 0, NULL);
            int first = 0, second = 0;
            while (!marker[first]) first++;
            while (!grid[second] || second == first) second++;
            chi_square += (2.0 * counts[first][second]++ + 1) / DRAWS_PER_PLACE;
        }
        cr_expect(fabs(chi_square - places) < 4 * sqrt(2.0 * places), "size %d: %f", size, chi_square);
        lanedoku_geometry_free(geometry);
    }
}

Test(corpus, shuffle_refuses_other_rules_and_flags_invalid_grids) {
    uint8_t grids[2][16] = {{1}, {5}}, invalid[2];
    for (unsigned rules = 0; rules <= LANEDOKU_RULE_OWN_REGIONS; rules = rules ? 2 * rules : 1) {
        lanedoku_geometry *geometry;
        cr_assert(!lanedoku_geometry_new(4, 0, rules, NULL, &geometry, NULL));
        cr_expect_eq(
            lanedoku_geometry_shuffle_batch(NULL, geometry, rules ? 0 : 2, *grids, 16, 1, 0, *grids, 16, invalid),
            rules ? LANEDOKU_ERROR_ARGUMENT : LANEDOKU_OK);
        lanedoku_geometry_free(geometry);
    }
    cr_expect(!invalid[0] && invalid[1] && !memcmp(grids[1], (uint8_t[16]){0}, 16));
}

Test(corpus, an_invalid_record_is_flagged_or_fails_the_call) {
    char grids[] = UNIQUE_PUZZLE UNIQUE_PUZZLE;
    uint8_t invalid[2];
    grids[90] = 'x';
    cr_expect_eq(lanedoku_canonical_batch(NULL, LANEDOKU_TEXT, 2, grids, CELLS, grids, CELLS, NULL),
                 LANEDOKU_ERROR_ARGUMENT);
    cr_expect(!lanedoku_canonical_batch(NULL, LANEDOKU_TEXT, 2, grids, CELLS, grids, CELLS, invalid));
    cr_expect(!invalid[0] && invalid[1] && !strcmp(grids + CELLS, EMPTY_GRID));
    cr_expect_eq(lanedoku_canonical_batch(NULL, LANEDOKU_MASKS, 1, grids, 0, grids, 0, invalid),
                 LANEDOKU_ERROR_ARGUMENT);
}

Test(corpus, classes_are_told_apart_even_if_every_hash_collides) {
    enum { COUNT = 1500 };
    static char grids[COUNT][CELLS];
    static uint64_t numbers[COUNT];
    for (int i = 0; i < COUNT; i++) memcpy(grids[i], i % 2 ? TWO_SOLUTIONS : UNIQUE_PUZZLE, CELLS);
    lanedoku_shuffle_batch(NULL, LANEDOKU_TEXT, COUNT, grids, CELLS, 1, 0, grids, CELLS, NULL);
    grids[COUNT - 1][0] = '?';
    for (int setup = 0; setup < 2; setup++) {
        lanedoku_classes *classes = lanedoku_classes_new(setup % 2);
        for (int call = 0; call < 2; call++) {
            cr_assert(!lanedoku_classify_batch(NULL, classes, LANEDOKU_TEXT, COUNT, grids, CELLS, numbers));
            for (uint64_t i = 0; i < COUNT; i++)
                cr_assert_eq(numbers[i], i == COUNT - 1 ? LANEDOKU_NO_CLASS : setup % 2 ? i : i % 2);
        }
        lanedoku_classes_free(classes);
    }
}

Test(corpus, verify_and_clash_name_each_fault) {
    char solutions[5][CELLS + 1] = {UNIQUE_SOLUTION, UNIQUE_PUZZLE, UNIQUE_SOLUTION, UNIQUE_SOLUTION, "?"};
    const char puzzles[] = UNIQUE_PUZZLE UNIQUE_PUZZLE UNIQUE_PUZZLE TWO_SOLUTIONS UNIQUE_PUZZLE;
    uint8_t fits[5], cells[10];
    memset(solutions[2], '5', CELLS); // every house sums to 45
    cr_assert(!lanedoku_verify_batch(NULL, LANEDOKU_TEXT, 5, puzzles, CELLS, solutions, CELLS + 1, fits));
    cr_expect(!memcmp(fits, "\0\1\2\3\4", 5));
    cr_assert(!lanedoku_clash_batch(NULL, LANEDOKU_TEXT, 5, solutions, CELLS + 1, cells));
    cr_expect(!memcmp(cells, "\xff\xff\xff\xff\0\1\xff\xff\xff\xff", 10));
}

Test(corpus, the_first_redundant_clue_is_the_references) {
    enum { COUNT = 300 };
    for (int with_pencilmarks = 0; with_pencilmarks < 2; with_pencilmarks++) {
        Sample *samples = samples_new(8, COUNT, with_pencilmarks);
        uint8_t cells[COUNT];
        cr_assert(!lanedoku_redundant_batch(NULL, LANEDOKU_MASKS, COUNT, samples, sizeof *samples, cells));
        for (int i = 0; i < COUNT; i++)
            cr_assert_eq(cells[i],
                         samples[i].count == 1 ? reference_first_redundant(samples[i].candidates) : LANEDOKU_NO_CELL);
        free(samples);
    }
}

// Masks take no shortcut. Minimal puzzles get a further clue, which makes few of theirs redundant.
Test(corpus, unavoidable_sets_hide_no_redundant_clue) {
    enum { COUNT = 2000 };
    static uint8_t puzzles[COUNT][CELLS], solutions[COUNT][CELLS], cells[2][COUNT];
    static uint16_t masks[COUNT][CELLS];
    cr_assert(!lanedoku_generate_batch(NULL, NULL, LANEDOKU_VALUES, COUNT, 3, 0, puzzles, CELLS, solutions, CELLS));
    for (int i = 0; i < COUNT; i++) {
        puzzles[i][i % CELLS] = solutions[i][i % CELLS];
        record_read(LANEDOKU_VALUES, puzzles[i], masks[i]);
    }
    cr_assert(!lanedoku_redundant_batch(NULL, LANEDOKU_VALUES, COUNT, puzzles, CELLS, cells[0]));
    cr_assert(!lanedoku_redundant_batch(NULL, LANEDOKU_MASKS, COUNT, masks, sizeof *masks, cells[1]));
    cr_expect(!memcmp(cells[0], cells[1], COUNT));
}

static int cancel(void *calls, size_t done, size_t total) { return ++*(int *)calls && done < total; }

Test(corpus, progress_can_cancel) {
    enum { COUNT = 20000 };
    static char grids[COUNT][CELLS];
    int calls = 0;
    for (int i = 0; i < COUNT; i++) memset(grids[i], '1', CELLS); // All its arrangements tie, so it is slow.
    lanedoku_options options = {.threads = 2, .progress = cancel, .progress_context = &calls};
    cr_expect_eq(lanedoku_canonical_batch(&options, LANEDOKU_TEXT, COUNT, grids, CELLS, grids, CELLS, NULL),
                 LANEDOKU_ERROR_CANCELLED);
    cr_expect_eq(calls, 1);
}

Test(corpus, a_clash_is_named_by_its_own_two_cells) {
    // The 5 in r1c2 is no peer of the clash, and the 7 in r1c9 is a peer with another digit.
    char grid[] = EMPTY_GRID;
    grid[1] = grid[35] = grid[80] = '5';
    grid[8] = '7';
    uint8_t cells[2];
    cr_assert(!lanedoku_clash_batch(NULL, LANEDOKU_TEXT, 1, grid, CELLS, cells));
    cr_expect(cells[0] == 35 && cells[1] == 80);
}
