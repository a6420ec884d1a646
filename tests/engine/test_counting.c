// The two ways of counting without visiting every solution: symmetric guesses in the lanes, and the bands engine.
#include <criterion/criterion.h>
#include <stdlib.h>

#include "engine/bands/bands.h"
#include "engine/bands/tables.h"
#include "support/samples.h"

static void draw_sparse_grid(Random *random, unsigned clues, uint16_t candidates[CELLS]) {
    char grid[CELLS];
    uint8_t order[CELLS];
    Isomorphism change = isomorphism_draw(random);
    isomorphism_apply(&change, UNIQUE_SOLUTION, grid);
    random_order(random, order, CELLS);
    for (unsigned i = clues; i < CELLS; i++) grid[order[i]] = '.';
    reference_read(grid, candidates);
}

static uint64_t count_with(lanedoku_options options, const uint16_t candidates[CELLS], uint64_t limit) {
    uint64_t count;
    cr_assert_eq(lanedoku_count_batch(&options, LANEDOKU_MASKS, 1, candidates, 0, limit, &count, NULL), LANEDOKU_OK);
    return count;
}

Test(counting, the_tables_agree_with_the_reference) {
    Tables *tables = aligned_alloc(STATE_ALIGNMENT, STATE_SIZE(Tables));
    tables_init(tables);
    Random random = {21};
    int counted = 0, without_solution = 0;
    for (unsigned i = 0; i < 150; i++) {
        uint16_t candidates[CELLS];
        draw_sparse_grid(&random, 26 + i % 20, candidates);
        for (unsigned struck = 0; struck < i % 3 * 4; struck++)
            candidates[random_below(&random, CELLS)] &= ~(1U << random_below(&random, DIGITS));
        long expected = reference_count(candidates, 1000000);
        if (i % 10) kernel_at(0)->deduce_in_masks(&candidates, 1, false);
        TableCount count = tables_count(tables, candidates, 20000000);
        if (count.is_counted) cr_assert_eq((long)count.solutions, expected, "grid %u", i);
        counted += count.is_counted;
        without_solution += count.is_counted && !expected;
    }
    cr_expect(counted > 130 && without_solution > 10, "%d, %d", counted, without_solution);
    free(tables);
}

Test(counting, every_engine_gives_the_same_high_counts) {
    enum { COUNT = 24, LIMIT = 300000 };
    uint16_t grids[COUNT][CELLS];
    uint8_t records[COUNT][CELLS];
    uint64_t counts[3][COUNT];
    Random random = {22};
    for (unsigned i = 0; i < COUNT; i++) {
        draw_sparse_grid(&random, 19 + i % 6, grids[i]);
        record_write(LANEDOKU_TEXT, grids[i], records[i]);
    }
    records[5][0] = '?';
    for (int engine = LANEDOKU_ENGINE_AUTO; engine <= LANEDOKU_ENGINE_MASKS; engine++)
        lanedoku_count_batch(&(lanedoku_options){.threads = 3, .engine = (lanedoku_engine)engine}, LANEDOKU_TEXT, COUNT,
                             records, CELLS, LIMIT, counts[engine], NULL);
    cr_expect_arr_eq(counts[LANEDOKU_ENGINE_AUTO], counts[LANEDOKU_ENGINE_MASKS], sizeof counts[0]);
    cr_expect_arr_eq(counts[LANEDOKU_ENGINE_LANES], counts[LANEDOKU_ENGINE_MASKS], sizeof counts[0]);
    int by_bands = 0, at_limit = 0;
    for (int i = 0; i < COUNT; i++) {
        by_bands += counts[0][i] >= MANY_SOLUTIONS && counts[0][i] < LIMIT;
        at_limit += counts[0][i] == LIMIT;
    }
    cr_expect(by_bands >= 3 && at_limit >= 2, "%d, %d", by_bands, at_limit);
}

// Every solution has one digit in a cell, so the counts for that cell's digits add up.
Test(counting, parts_of_a_large_count_add_up) {
    uint16_t candidates[CELLS];
    reference_read(MILLION_PUZZLE, candidates);
    int cell = 17;
    unsigned clue = candidates[cell];
    lanedoku_options options = {.threads = 3};
    candidates[cell] = ALL_DIGITS;
    uint64_t whole = count_with(options, candidates, 0);
    candidates[cell] = (uint16_t)(ALL_DIGITS ^ clue);
    cr_expect_eq(whole, MILLION_COUNT + count_with(options, candidates, 0));
    cr_expect_gt(whole, 2 * MILLION_COUNT);
}
