#include <criterion/criterion.h>
#include <omp.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/samples.h"
#include "workload/seeds.h"

Test(batch, solves_one_puzzle) {
    char grid[CELLS + 1] = UNIQUE_PUZZLE;
    cr_expect_eq(lanedoku_solve(grid, grid), LANEDOKU_UNIQUE);
    cr_expect_str_eq(grid, UNIQUE_SOLUTION);
    cr_expect_eq(lanedoku_solve(TWO_SOLUTIONS, NULL), LANEDOKU_MULTIPLE);
    cr_expect_eq(lanedoku_solve(NO_SOLUTION, grid), LANEDOKU_NONE);
    cr_expect_str_eq(grid, EMPTY_GRID);
    cr_expect_eq(lanedoku_solve(NULL, grid), LANEDOKU_INVALID);
}

Test(batch, refuses_bad_arguments) {
    lanedoku_options *options = lanedoku_options_new();
    char grids[2][CELLS];
    cr_expect_eq(lanedoku_options_set_threads(options, -1), LANEDOKU_ERROR_ARGUMENT);
    cr_expect_eq(lanedoku_options_set_engine(options, (lanedoku_engine)3), LANEDOKU_ERROR_ARGUMENT);
    cr_expect_eq(lanedoku_options_set_kernel(options, "abacus"), LANEDOKU_ERROR_ARGUMENT);
    cr_expect(lanedoku_options_set_kernel(options, "neon") + lanedoku_options_set_kernel(options, "sse2") >=
              LANEDOKU_ERROR_UNSUPPORTED);
    cr_expect_eq(lanedoku_solve_batch(options, LANEDOKU_TEXT, 1, NULL, CELLS, NULL, 0, NULL), LANEDOKU_ERROR_ARGUMENT);
    cr_expect_eq(lanedoku_solve_batch(options, LANEDOKU_MASKS, 2, grids, CELLS, NULL, 0, NULL),
                 LANEDOKU_ERROR_ARGUMENT);
    cr_expect_eq(lanedoku_solve_batch(options, (lanedoku_encoding)3, 1, grids, CELLS, NULL, 0, NULL),
                 LANEDOKU_ERROR_ARGUMENT);
    cr_expect_eq(lanedoku_solve_batch(NULL, LANEDOKU_TEXT, 0, NULL, 0, NULL, 0, NULL), LANEDOKU_OK);
    lanedoku_options_free(options);
}

Test(batch, calls_every_foreign_byte_invalid_at_every_cell) {
    static uint8_t records[256][CELLS];
    uint8_t verdicts[256];
    lanedoku_options options = {.threads = 1, .first_only = true};
    int wrong = 0;
    EACH_SETUP (options)
        for (int cell = 0; cell < CELLS; cell++) {
            bool is_text = cell % 2;
            for (int byte = 0; byte < 256; byte++) {
                for (int i = 0; i < CELLS; i++) records[byte][i] = (uint8_t)(UNIQUE_SOLUTION[i] - (is_text ? 0 : '0'));
                records[byte][cell] = (uint8_t)byte;
            }
            lanedoku_solve_batch(&options, is_text ? LANEDOKU_TEXT : LANEDOKU_VALUES, 256, records, CELLS, NULL, 0,
                                 verdicts);
            for (int byte = 0; byte < 256; byte++)
                wrong += (verdicts[byte] != LANEDOKU_INVALID) !=
                         (is_text ? byte == '.' || (byte >= '0' && byte <= '9') : byte <= 9);
        }
    cr_expect_eq(wrong, 0);
}

// Returns `size` bytes that touch a forbidden page at their start or their end.
static uint8_t *guarded(size_t size, bool at_end) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE), inner = (size / page + 1) * page;
    uint8_t *pages = mmap(NULL, inner + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    cr_assert(pages != MAP_FAILED && !mprotect(pages + page, inner, PROT_READ | PROT_WRITE));
    return memset(pages + page + (at_end ? inner - size : 0), 0xee, size);
}

static void expect_only_records_touched(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                        bool at_end) {
    size_t size = record_size(encoding), stride = size + 3, extent = (count - 1) * stride + size;
    uint8_t *puzzles = guarded(extent, at_end), *solutions = guarded(extent, at_end),
            *verdicts = guarded(count, at_end);
    uint16_t candidates[CELLS];
    reference_read(TWO_SOLUTIONS, candidates);
    for (size_t i = 0; i < count; i++) record_write(encoding, candidates, puzzles + i * stride);
    cr_assert_eq(lanedoku_solve_batch(options, encoding, count, puzzles, stride, solutions, stride, verdicts),
                 LANEDOKU_OK);
    size_t wrong = 0;
    for (size_t i = 0; i < extent; i++) wrong += (solutions[i] == 0xee) != (i % stride >= size);
    cr_expect(!wrong && verdicts[0] == LANEDOKU_MULTIPLE && verdicts[count - 1] == LANEDOKU_MULTIPLE);
}

Test(batch, touches_no_byte_outside_the_records) {
    lanedoku_options options = {.threads = 1};
    EACH_SETUP (options)
        for (int variant = 0; variant < 12; variant++)
            expect_only_records_touched(&options, (lanedoku_encoding)(variant % 3),
                                        variant / 3 % 2 ? options.kernel->lane_count + 1 : 1, variant / 6);
}

Test(batch, gives_the_same_answers_on_any_number_of_threads) {
    Sample *samples = samples_new(5, 3000, false);
    for (int threads = 1; threads <= 9; threads += 4) {
        const char *fault = samples_check(&(lanedoku_options){.threads = threads}, LANEDOKU_TEXT, samples, 3000);
        cr_expect_null(fault, "%s", fault);
    }
    free(samples);
}

// A batch of this size starts in the columns engine, which hands its long searches over to the lanes.
Test(batch, counts_a_small_batch_of_the_hardest_puzzles) {
    enum { COUNT = 48, SEEDS = sizeof HARDEST_SEEDS / sizeof *HARDEST_SEEDS };
    char puzzles[COUNT][CELLS];
    Random random = {1};
    for (size_t k = 0; kernel_at(k); k++)
        for (int round = 0; round < 8; round++) {
            for (int i = 0; i < COUNT; i++) {
                Isomorphism change = isomorphism_draw(&random);
                isomorphism_apply(&change, HARDEST_SEEDS[i % SEEDS], puzzles[i]);
            }
            uint64_t counts[COUNT];
            lanedoku_options options = {.threads = 1 + round % 2, .kernel = kernel_at(k)};
            cr_assert(!lanedoku_count_batch(&options, LANEDOKU_TEXT, COUNT, puzzles, CELLS, 2 + round, counts, NULL));
            for (int i = 0; i < COUNT; i++) cr_assert_eq(counts[i], 1, "%.81s on %s", puzzles[i], kernel_at(k)->name);
        }
}

Test(batch, splits_one_count_without_losing_a_solution) {
    uint16_t masks[CELLS];
    reference_read(MILLION_PUZZLE, masks);
    for (int engine = LANEDOKU_ENGINE_AUTO; engine <= LANEDOKU_ENGINE_MASKS; engine++) {
        lanedoku_options options = {.threads = 5, .engine = (lanedoku_engine)engine};
        uint64_t counts[3];
        lanedoku_count_batch(&options, LANEDOKU_TEXT, 1, MILLION_PUZZLE, CELLS, 0, &counts[0], NULL);
        lanedoku_count_batch(&options, LANEDOKU_MASKS, 1, masks, sizeof masks, MILLION_COUNT + 1, &counts[1], NULL);
        lanedoku_count_batch(&options, LANEDOKU_TEXT, 1, EMPTY_GRID, CELLS, 300000, &counts[2], NULL);
        cr_expect_arr_eq(counts, ((uint64_t[]){MILLION_COUNT, MILLION_COUNT, 300000}), sizeof counts, "engine %d",
                         engine);
    }
}

Test(batch, stops_at_the_budget_and_blanks_the_solution) {
    lanedoku_options options = {.max_guesses = 5};
    EACH_SETUP (options) {
        char grids[] = EMPTY_GRID UNIQUE_PUZZLE;
        uint8_t verdicts[2];
        lanedoku_solve_batch(&options, LANEDOKU_TEXT, 2, grids, CELLS, grids, CELLS, verdicts);
        cr_expect(verdicts[0] == LANEDOKU_UNKNOWN && verdicts[1] == LANEDOKU_UNIQUE);
        cr_expect_str_eq(grids, EMPTY_GRID UNIQUE_SOLUTION);
    }
}

static int cancel_on_second_call(void *calls, size_t done, size_t total) {
    return done < total && omp_get_thread_num() == 0 && ++*(int *)calls == 2;
}

Test(batch, cancels_an_endless_count, .timeout = 120) {
    for (int engine = LANEDOKU_ENGINE_AUTO; engine <= LANEDOKU_ENGINE_MASKS; engine++) {
        int calls = 0;
        uint64_t count;
        lanedoku_options options = {.threads = 3, .engine = (lanedoku_engine)engine};
        lanedoku_options_set_progress(&options, cancel_on_second_call, &calls);
        cr_expect_eq(lanedoku_count_batch(&options, LANEDOKU_TEXT, 1, SPARSE_GRID, CELLS, 0, &count, NULL),
                     LANEDOKU_ERROR_CANCELLED);
        cr_expect_eq(calls, 2);
    }
}

static bool counts_a_million(void) {
    uint64_t count = 0;
    lanedoku_count_batch(&(lanedoku_options){.threads = 2}, LANEDOKU_TEXT, 1, MILLION_PUZZLE, CELLS, 0, &count, NULL);
    return count == MILLION_COUNT;
}

Test(batch, works_inside_a_parallel_region_and_after_a_fork, .timeout = 120) {
    int wrong = 0, status;
#pragma omp parallel num_threads(2) reduction(+ : wrong)
    wrong += !counts_a_million();
    cr_expect_eq(wrong, 0);
    pid_t child = fork();
    if (!child) _exit(!counts_a_million());
    cr_expect(waitpid(child, &status, 0) == child && status == 0);
}
