// The general engine, against known counts, the classic engines and a SAT solver.
#include <stdio.h>
#include <stdlib.h>

#include "support/shell.h"

TestSuite(general, .init = shell_enter, .fini = shell_leave);

static lanedoku_geometry *make_geometry(int size, int box_rows, unsigned rules, const uint8_t *regions) {
    lanedoku_geometry *geometry;
    cr_assert(!lanedoku_geometry_new(size, box_rows, rules, regions, &geometry, NULL));
    return geometry;
}

Test(general, counts_the_known_numbers_of_grids) {
    static const struct {
        int size, first_row; // Fixing the first row divides the count by the factorial of the size.
        unsigned rules;
        uint64_t count;
    } cases[] = {{4, 0, 0, 288},
                 {4, 0, LANEDOKU_RULE_X, 48},
                 {4, 0, LANEDOKU_RULE_LATIN, 576},
                 {5, 0, LANEDOKU_RULE_LATIN, 161280},
                 {6, 0, LANEDOKU_RULE_X, 8640},
                 {6, 6, 0, 28200960 / 720}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        lanedoku_geometry *geometry = make_geometry(cases[i].size, 0, cases[i].rules, NULL);
        uint8_t grid[MOST_CELLS] = {0};
        for (int cell = 0; cell < cases[i].first_row; cell++) grid[cell] = (uint8_t)(cell + 1);
        for (size_t kernel = 0; lanedoku_kernel_name(kernel); kernel++) {
            uint64_t count;
            lanedoku_options options = {.threads = 1 + kernel % 3, .kernel = kernel_at(kernel)};
            cr_assert(!lanedoku_geometry_count_batch(&options, geometry, 1, grid, 0, 0, &count, NULL));
            cr_expect_eq(count, cases[i].count, "case %zu on %s", i, options.kernel->name);
        }
        lanedoku_geometry_free(geometry);
    }
}

Test(general, agrees_with_the_reference_on_classic_puzzles) {
    enum { COUNT = 1500 };
    static uint8_t records[COUNT][2 * CELLS], solutions[COUNT][CELLS], verdicts[COUNT], fits[COUNT];
    static uint64_t counts[COUNT];
    Sample *samples = samples_new(17, COUNT, false);
    for (int i = 0; i < COUNT; i++) {
        record_write(LANEDOKU_VALUES, samples[i].candidates, records[i]);
        for (int cell = 0; cell < CELLS; cell++) records[i][CELLS + cell] = (uint8_t)(1 + (box_of(cell) + i) % 9);
    }
    for (size_t setup = 0; lanedoku_kernel_name(setup / 2); setup++) {
        // With the boxes as a map of regions, the puzzles are kept from the classic engines.
        lanedoku_geometry *geometry = setup % 2 ? make_geometry(9, 0, LANEDOKU_RULE_OWN_REGIONS, NULL)
                                                : make_geometry(9, 0, 0, classic_geometry()->regions);
        lanedoku_options options = {.kernel = kernel_at(setup / 2)};
        cr_assert(!lanedoku_geometry_count_batch(&options, geometry, COUNT, records[0], sizeof *records, SAMPLE_LIMIT,
                                                 counts, NULL));
        cr_assert(!lanedoku_geometry_solve_batch(&options, geometry, COUNT, records[0], sizeof *records, solutions[0],
                                                 CELLS, verdicts));
        cr_assert(
            !lanedoku_verify_batch(NULL, LANEDOKU_VALUES, COUNT, records, sizeof *records, solutions, CELLS, fits));
        for (int i = 0; i < COUNT; i++) {
            cr_assert_eq(counts[i], (uint64_t)samples[i].count);
            cr_assert_eq(verdicts[i], counts[i] < 2 ? counts[i] : 2);
            cr_assert_eq(fits[i], counts[i] ? LANEDOKU_FIT_SOLVES : LANEDOKU_FIT_INCOMPLETE);
        }
        lanedoku_geometry_free(geometry);
    }
    free(samples);
}

// Random clues that do not clash. They owe nothing to the generator, so no change there alters the fingerprint.
static void scatter_clues(const lanedoku_geometry *geometry, Random *random, uint8_t *record) {
    uint8_t *regions = has_own_regions(geometry) ? record + geometry->cells : NULL;
    for (int cell = 0; regions && cell < CELLS; cell++) regions[cell] = (uint8_t)(JIGSAW_REGIONS[cell] - '0');
    for (int tries = 0; tries < geometry->cells * geometry->size / 24; tries++) {
        int cell = (int)random_below(random, (unsigned)geometry->cells), other = 0;
        uint8_t value = (uint8_t)(1 + random_below(random, (unsigned)geometry->size));
        while (other < geometry->cells &&
               !(record[other] == value && geometry_are_peers(geometry, regions, cell, other)))
            other++;
        if (other == geometry->cells) record[cell] = value;
    }
}

// A change that should not alter the search must leave these numbers alone. One that should gives the new ones here.
Test(general, a_fixed_workload_takes_a_fixed_number_of_guesses) {
    extern const Kernel kernel_emulated_64;
    static const struct {
        size_t lanes;
        uint64_t alone, with_learner;
    } expected[] = {{64, 12053, 4687}, {128, 20359, 7452}, {256, 26043, 12458}, {512, 28939, 19969}};
    static const struct {
        int size;
        unsigned rules;
    } kinds[] = {{6, LANEDOKU_RULE_LATIN},
                 {9, LANEDOKU_RULE_X},
                 {9, LANEDOKU_RULE_ANTI_KING},
                 {9, LANEDOKU_RULE_OWN_REGIONS},
                 {12, 0},
                 {16, 0}};
    enum { EACH = 6 };
    for (size_t k = 0; k == 0 || kernel_at(k - 1); k++) {
        const Kernel *kernel = k ? kernel_at(k - 1) : &kernel_emulated_64;
        uint64_t guesses[2] = {0};
        Random random = {41};
        for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++) {
            lanedoku_geometry *geometry = make_geometry(kinds[kind].size, 0, kinds[kind].rules, NULL);
            uint8_t records[EACH][MOST_CELLS] = {0};
            for (int i = 0; i < EACH; i++) scatter_clues(geometry, &random, records[i]);
            for (int learns = 0; learns < 2; learns++) {
                Batch batch = {LANEDOKU_VALUES, EACH, records, sizeof *records, 2, .geometry = geometry};
                lanedoku_options options = {
                    .threads = 1, .kernel = kernel, .max_guesses = 3000, .stall_slices = learns ? 4 : 1 << 30};
                cr_assert(!batch_solve(&options, &batch));
                guesses[learns] += batch.guesses;
            }
            lanedoku_geometry_free(geometry);
        }
        size_t width = 0;
        while (expected[width].lanes != kernel->lane_count) width++;
        cr_expect(guesses[0] == expected[width].alone && guesses[1] == expected[width].with_learner,
                  "%s: %zu alone, %zu with the learner", kernel->name, (size_t)guesses[0], (size_t)guesses[1]);
    }
}

// ---- The rules once more, written from their definitions for the SAT solver

typedef struct {
    int size, high;
    unsigned rules;
    const char *regions;
} Kind;

static int window_at(int line, int side) { return line % (side + 1) ? line / (side + 1) : -1; }

static bool must_differ(Kind kind, int a, int b) {
    int n = kind.size, high = kind.high, wide = n / high, ra = a / n, ca = a % n, rb = b / n, cb = b % n;
    int down = abs(ra - rb), across = abs(ca - cb);
    bool share_box =
        kind.regions ? kind.regions[a] == kind.regions[b] : ra / high == rb / high && ca / wide == cb / wide;
    bool share_window = window_at(ra, high) >= 0 && window_at(ca, high) >= 0 &&
                        window_at(ra, high) == window_at(rb, high) && window_at(ca, high) == window_at(cb, high);
    return !down || !across || (share_box && !(kind.rules & LANEDOKU_RULE_LATIN)) ||
           (kind.rules & LANEDOKU_RULE_X && ((ra == ca && rb == cb) || (ra + ca == n - 1 && rb + cb == n - 1))) ||
           (kind.rules & LANEDOKU_RULE_WINDOKU && share_window) ||
           (kind.rules & LANEDOKU_RULE_DISJOINT && ra % high == rb % high && ca % wide == cb % wide) ||
           (kind.rules & LANEDOKU_RULE_ANTI_KNIGHT && down + across == 3) ||
           (kind.rules & LANEDOKU_RULE_ANTI_KING && down == 1 && across == 1);
}

// Whether the puzzle has a solution other than `excluded`, which may be NULL.
static bool is_satisfiable(Kind kind, const uint8_t *puzzle, const uint8_t *excluded) {
    int n = kind.size;
    FILE *file = fopen("problem.cnf", "w");
    for (int a = 0; a < n * n; a++) {
        for (int d = 1; d <= n; d++)
            if (!puzzle[a] || puzzle[a] == d) fprintf(file, "%d ", a * n + d);
        fputs("0\n", file);
        for (int d = 1; d <= n; d++)
            for (int e = 1; e < d; e++) fprintf(file, "-%d -%d 0\n", a * n + d, a * n + e);
        for (int b = 0; b < a; b++)
            for (int d = 1; d <= n && must_differ(kind, a, b); d++)
                if ((!puzzle[a] || puzzle[a] == d) && (!puzzle[b] || puzzle[b] == d))
                    fprintf(file, "-%d -%d 0\n", a * n + d, b * n + d);
    }
    for (int line = 0; line < 2 * n * n; line++) {
        for (int i = 0; i < n; i++)
            fprintf(file, "%d ", (line < n * n ? line / n * n + i : i * n + line / n - n) * n + line % n + 1);
        fputs("0\n", file);
    }
    for (int cell = 0; cell < n * n && excluded; cell++)
        fprintf(file, "-%d %s", cell * n + excluded[cell], cell + 1 < n * n ? "" : "0\n");
    fclose(file);
    int status = shell("minisat -verb=0 -no-pre problem.cnf")->status;
    cr_assert(status == 10 || status == 20);
    return status == 10;
}

// A generated puzzle, the same less a clue, and the same with a clue changed.
static void compare_with_sat(Kind kind, int clues) {
    enum { VARIANTS = 3 };
    int cells = kind.size * kind.size;
    uint8_t regions[MOST_CELLS], puzzles[VARIANTS][MOST_CELLS], solutions[VARIANTS][MOST_CELLS], verdicts[VARIANTS];
    for (int cell = 0; cell < cells && kind.regions; cell++) regions[cell] = (uint8_t)(kind.regions[cell] - '0');
    lanedoku_geometry *geometry = make_geometry(kind.size, kind.high, kind.rules, kind.regions ? regions : NULL);
    cr_assert(!lanedoku_geometry_generate_batch(NULL, geometry, LANEDOKU_SYMMETRY_NONE, clues, clues, VARIANTS, 1, 0,
                                                puzzles[0], MOST_CELLS, NULL, 0));
    for (int i = 1; i < VARIANTS; i++) {
        uint8_t *clue = puzzles[i];
        while (!*clue) clue++;
        *clue = i == 1 ? 0 : (uint8_t)(1 + *clue % kind.size);
    }
    cr_assert(!lanedoku_geometry_solve_batch(NULL, geometry, VARIANTS, puzzles[0], MOST_CELLS, solutions[0], MOST_CELLS,
                                             verdicts));
    cr_expect(verdicts[0] == LANEDOKU_UNIQUE && (clues || verdicts[1] == LANEDOKU_MULTIPLE));
    for (int i = 0; i < VARIANTS; i++) {
        cr_expect_eq(is_satisfiable(kind, puzzles[i], verdicts[i] ? solutions[i] : NULL),
                     verdicts[i] == LANEDOKU_MULTIPLE, "size %d, rules %u, puzzle %d", kind.size, kind.rules, i);
        for (int a = 0; a < cells && verdicts[i]; a++) {
            bool fits = solutions[i][a] && (!puzzles[i][a] || puzzles[i][a] == solutions[i][a]);
            for (int b = 0; b < a; b++) fits &= solutions[i][a] != solutions[i][b] || !must_differ(kind, a, b);
            cr_assert(fits);
        }
    }
    lanedoku_geometry_free(geometry);
}

Test(general, every_size_agrees_with_a_sat_solver) {
    static const int shapes[][3] = {{4, 2, 0},  {6, 2, 0},  {6, 3, 0},    {8, 2, 0},
                                    {10, 2, 0}, {12, 3, 0}, {15, 3, 100}, {16, 4, 110}};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        compare_with_sat((Kind){shapes[i][0], shapes[i][1], 0, NULL}, shapes[i][2]);
}

Test(general, every_rule_agrees_with_a_sat_solver) {
    for (unsigned rule = 1; rule <= LANEDOKU_RULE_LATIN; rule *= 2) compare_with_sat((Kind){9, 3, rule, NULL}, 0);
    compare_with_sat((Kind){8, 2, LANEDOKU_RULE_X | LANEDOKU_RULE_ANTI_KING, NULL}, 0);
    compare_with_sat((Kind){6, 2, LANEDOKU_RULE_ANTI_KNIGHT, NULL}, 0);
    compare_with_sat((Kind){16, 4, LANEDOKU_RULE_WINDOKU, NULL}, 110);
    compare_with_sat((Kind){9, 3, 0, JIGSAW_REGIONS}, 0);
}
