#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/samples.h"

enum { ISOMORPHS = 1000, MOST_GUESSES = 500 };

Test(search, agrees_with_the_reference_around_every_lane_count) {
    Sample *samples = samples_new(1, 800, false);
    lanedoku_options options = {.threads = 1};
    EACH_SETUP (options) {
        size_t lanes = options.kernel->lane_count, sizes[] = {0, 1, 2, lanes - 1, lanes, lanes + 1, 800};
        for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++)
            for (int encoding = LANEDOKU_TEXT; encoding <= LANEDOKU_MASKS; encoding++) {
                const char *fault = samples_check(&options, (lanedoku_encoding)encoding, samples, sizes[i]);
                cr_assert_null(fault, "%s", fault);
            }
    }
    int kinds[3] = {0};
    for (int i = 0; i < 800; i++) kinds[samples[i].count < 2 ? samples[i].count : 2]++;
    cr_expect(kinds[0] > 80 && kinds[1] > 80 && kinds[2] > 80, "the samples should be of all kinds");
    free(samples);
}

Test(search, agrees_with_the_reference_on_pencilmarks) {
    Sample *samples = samples_new(2, 600, true);
    samples[7] = (Sample){.count = 0};
    lanedoku_options options = {.threads = 2};
    EACH_SETUP (options) {
        const char *fault = samples_check(&options, LANEDOKU_MASKS, samples, 600);
        cr_assert_null(fault, "%s", fault);
    }
    free(samples);
}

Test(search, small_batches_agree_with_the_reference) {
    static const size_t sizes[] = {12, 15, 16, 17, 33, 159};
    Sample *clues = samples_new(7, 160, false), *pencilmarks = samples_new(8, 160, true);
    for (size_t k = 0; kernel_at(k); k++)
        for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++)
            for (int encoding = LANEDOKU_TEXT; encoding <= LANEDOKU_MASKS; encoding++) {
                lanedoku_options options = {.threads = 1 + (int)i % 2, .kernel = kernel_at(k)};
                const char *fault = samples_check(&options, (lanedoku_encoding)encoding,
                                                  encoding == LANEDOKU_MASKS ? pencilmarks : clues, sizes[i]);
                cr_assert_null(fault, "%s", fault);
            }
    free(clues);
    free(pencilmarks);
}

// Sixteen searches that are each some fifty guesses deep need more forks than the columns engine has.
Test(search, a_small_batch_of_deep_searches_ends) {
    enum { COUNT = 40 };
    char puzzles[COUNT][CELLS];
    uint64_t counts[COUNT];
    for (int i = 0; i < COUNT; i++) memcpy(puzzles[i], i % 8 == 7 ? NO_SOLUTION : EMPTY_GRID, CELLS);
    for (uint64_t limit = 2; limit < 10000; limit *= 30) {
        lanedoku_count_batch(NULL, LANEDOKU_TEXT, COUNT, puzzles, CELLS, limit, counts, NULL);
        for (int i = 0; i < COUNT; i++) cr_assert_eq(counts[i], i % 8 == 7 ? 0 : limit);
    }
}

// Returns false after the last. A count of 100000 means at least that.
static bool next_case(FILE *file, char puzzle[CELLS + 1], uint64_t *count) {
    for (char line[512]; fgets(line, sizeof line, file);)
        if (*line != '#') {
            memcpy(puzzle, line, CELLS);
            puzzle[CELLS] = 0;
            *count = strtoull(line + CELLS, NULL, 10);
            return true;
        }
    fclose(file);
    return false;
}

static FILE *open_cases(const char *path) {
    FILE *file = fopen(path, "r");
    cr_assert(file, "%s", path);
    return file;
}

Test(search, counts_the_known_cases) {
    char puzzle[CELLS + 1];
    uint64_t expected, count;
    for (FILE *file = open_cases(SOURCE_DIR "/tests/data/verdicts.txt"); next_case(file, puzzle, &expected);) {
        lanedoku_options options = {0};
        EACH_SETUP (options) {
            cr_assert_eq(lanedoku_count_batch(&options, LANEDOKU_TEXT, 1, puzzle, CELLS, 100000, &count, NULL),
                         LANEDOKU_OK);
            cr_expect_eq(count, expected, "%s on %s, engine %d", puzzle, options.kernel->name, options.engine);
        }
    }
}

static void expect_no_stall(const char *path) {
    static char isomorphs[ISOMORPHS][CELLS];
    char puzzle[CELLS + 1];
    uint64_t count;
    Random random = {3};
    for (FILE *file = open_cases(path); next_case(file, puzzle, &count);) {
        for (int i = 0; i < ISOMORPHS; i++) {
            Isomorphism change = isomorphism_draw(&random);
            isomorphism_apply(&change, puzzle, isomorphs[i]);
        }
        for (int engine = LANEDOKU_ENGINE_LANES; engine <= LANEDOKU_ENGINE_MASKS; engine++)
            for (size_t size = 1; size <= ISOMORPHS; size *= ISOMORPHS) {
                lanedoku_options options = {.threads = 1, .engine = (lanedoku_engine)engine};
                uint8_t verdicts[ISOMORPHS];
                Batch batch = {LANEDOKU_TEXT, size, .puzzle_stride = CELLS, .limit = 2};
                for (size_t first = 0; first < ISOMORPHS; first += size) {
                    batch.puzzles = isomorphs[first];
                    batch.verdicts = verdicts + first;
                    batch_solve(&options, &batch);
                }
                size_t wrong = 0;
                for (int i = 0; i < ISOMORPHS; i++) wrong += verdicts[i] != (count < 2 ? count : 2);
                cr_expect(!wrong && batch.guesses / ISOMORPHS < MOST_GUESSES,
                          "%s, engine %d, batches of %zu: %zu wrong, %zu guesses each", puzzle, engine, size, wrong,
                          (size_t)batch.guesses / ISOMORPHS);
            }
    }
}

Test(search, no_isomorph_of_a_known_case_stalls) { expect_no_stall(SOURCE_DIR "/tests/data/verdicts.txt"); }

// Sweeps trust placed digits, so loading alone must catch a full grid whose only fault is in its lines.
Test(search, refuses_full_grids_with_two_cells_swapped) {
    static char grids[CELLS * CELLS][CELLS];
    static uint8_t verdicts[CELLS * CELLS];
    for (int i = 0; i < CELLS * CELLS; i++) {
        memcpy(grids[i], UNIQUE_SOLUTION, CELLS);
        grids[i][i / CELLS] = UNIQUE_SOLUTION[i % CELLS], grids[i][i % CELLS] = UNIQUE_SOLUTION[i / CELLS];
    }
    lanedoku_options options = {0};
    EACH_SETUP (options) {
        lanedoku_solve_batch(&options, LANEDOKU_TEXT, CELLS * CELLS, grids, CELLS, NULL, 0, verdicts);
        int wrong = 0;
        for (int i = 0; i < CELLS * CELLS; i++)
            wrong += verdicts[i] != (memcmp(grids[i], UNIQUE_SOLUTION, CELLS) ? LANEDOKU_NONE : LANEDOKU_UNIQUE);
        cr_expect_eq(wrong, 0, "%s, engine %d", options.kernel->name, options.engine);
    }
}

// Whether loading or the first sweep finds a clash depends on which other boxes have the digit.
Test(search, refuses_a_repeated_clue_without_a_guess) {
    static char puzzles[CELLS << DIGITS][CELLS];
    static uint8_t verdicts[CELLS << DIGITS];
    size_t count = 0;
    for (int extra = 0; extra < CELLS; extra++)
        for (unsigned rows = 0; rows < 1 << DIGITS; rows++) {
            char digit = (char)('1' + (UNIQUE_SOLUTION[extra] - '0' + rows % 8) % 9), *puzzle = puzzles[count];
            bool clashes = false;
            for (int cell = 0; cell < CELLS; cell++) {
                bool is_given = UNIQUE_SOLUTION[cell] == digit && rows >> cell / 9 & 1;
                puzzle[cell] = is_given || cell == extra ? digit : '.';
                clashes |=
                    is_given && (cell / 9 == extra / 9 || cell % 9 == extra % 9 || box_of(cell) == box_of(extra));
            }
            count += clashes;
        }
    cr_assert_gt(count, 30000);
    lanedoku_options options = {0};
    EACH_SETUP (options) {
        Batch batch = {LANEDOKU_TEXT, count, puzzles, CELLS, .limit = 2, .verdicts = verdicts};
        cr_assert(!batch_solve(&options, &batch));
        int wrong = 0;
        for (size_t i = 0; i < count; i++) wrong += verdicts[i] != LANEDOKU_NONE;
        cr_expect(!wrong && !batch.guesses, "%s, engine %d: %d wrong, %zu guesses", options.kernel->name,
                  options.engine, wrong, (size_t)batch.guesses);
    }
}

// A lane takes its next puzzle while a solution still waits in it, and finds more before that one is written.
Test(search, each_solution_goes_to_its_own_puzzle) {
    enum { SAMPLES = 300, BATCH = 550, COUNT = 40 * BATCH };
    static uint8_t records[COUNT][CELLS], verdicts[COUNT];
    Sample *samples = samples_new(5, SAMPLES, false);
    lanedoku_options options = {.threads = 1, .engine = LANEDOKU_ENGINE_LANES};
    for (size_t k = 0; (options.kernel = kernel_at(k / 2)); k++) {
        for (int i = 0; i < COUNT; i++) record_write(LANEDOKU_TEXT, samples[i * 7 % SAMPLES].candidates, records[i]);
        // At the end of each batch, idle lanes take branches of other puzzles too.
        bool only_unique = k % 2;
        for (int first = 0; first < COUNT; first += BATCH) {
            Batch batch = {LANEDOKU_TEXT,
                           BATCH,
                           records[first],
                           CELLS,
                           2,
                           records[first],
                           CELLS,
                           .verdicts = verdicts + first,
                           .stores_only_unique = only_unique};
            cr_assert(!batch_solve(&options, &batch));
        }
        int wrong = 0;
        for (int i = 0; i < COUNT; i++) {
            const Sample *sample = &samples[i * 7 % SAMPLES];
            bool is_stored = sample->count == 1 || (sample->count && !only_unique);
            wrong += verdicts[i] != (sample->count < 2 ? sample->count : 2) ||
                     (is_stored && !reference_accepts(sample->candidates, (const char *)records[i]));
        }
        cr_expect_eq(wrong, 0, "%s, only unique %d", options.kernel->name, only_unique);
    }
    free(samples);
}

static void count_visit(void *context, size_t puzzle, const char *solution) {
    (void)puzzle, (void)solution;
    ++*(uint64_t *)context;
}

// A search can be stopped between any two slices.
Test(search, a_visitor_has_seen_every_solution_when_a_slice_ends) {
    for (size_t k = 0; kernel_at(k); k++) {
        const Engine *engine = &kernel_at(k)->lanes;
        uint64_t count = 0, visits = 0;
        Request request = {LANEDOKU_TEXT, NO_LIMIT, .records = (const uint8_t *)MILLION_PUZZLE, .stride = CELLS,
                           .count = 1};
        Results results = {.counts = &count, .visit = count_visit, .visit_context = &visits};
        Search search = search_new(&request, &results, aligned_alloc(STATE_ALIGNMENT, engine->state_size));
        engine->start(&search);
        for (int slice = 0; slice < 20; slice++) {
            cr_assert(!engine->advance(&search));
            cr_assert_eq(visits, count, "%s, slice %d", kernel_at(k)->name, slice);
        }
        cr_expect_gt(count, 0);
        free(search.state);
    }
}

// Sparse grids are where the costly rules run, so this checks that they never change a verdict.
Test(search, engines_agree_on_random_sparse_grids) {
    enum { COUNT = 20000 };
    static char puzzles[COUNT][CELLS], solutions[COUNT][CELLS];
    static uint8_t verdicts[2][COUNT];
    Random random = {4};
    for (int i = 0; i < COUNT; i++) {
        unsigned used[HOUSES] = {0};
        memset(puzzles[i], '.', CELLS);
        for (int clue = 0; clue < 14 + i % 14; clue++) {
            int cell = (int)random_below(&random, CELLS), d = (int)random_below(&random, 5 + i % 5);
            unsigned *row = &used[cell / 9], *col = &used[9 + cell % 9], *box = &used[18 + box_of(cell)];
            if (puzzles[i][cell] != '.' || (*row | *col | *box) >> d & 1) continue;
            puzzles[i][cell] = (char)('1' + d), *row |= 1U << d, *col |= 1U << d, *box |= 1U << d;
        }
    }
    for (int engine = 0; engine < 2; engine++) {
        lanedoku_options options = {.engine = (lanedoku_engine)(LANEDOKU_ENGINE_LANES + engine)};
        lanedoku_solve_batch(&options, LANEDOKU_TEXT, COUNT, puzzles, CELLS, solutions, CELLS, verdicts[engine]);
        int wrong = 0;
        for (int i = 0; i < COUNT; i++) {
            uint16_t candidates[CELLS];
            reference_read(puzzles[i], candidates);
            wrong += verdicts[engine][i] != LANEDOKU_NONE && !reference_accepts(candidates, solutions[i]);
        }
        cr_expect_eq(wrong, 0);
    }
    cr_expect_arr_eq(verdicts[0], verdicts[1], COUNT);
}
