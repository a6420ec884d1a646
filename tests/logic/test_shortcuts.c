// Each shortcut of the rater is held to the results of the plain way.
#include <criterion/criterion.h>

#include "batch/options.h"
#include "grid/random.h"
#include "logic/techniques.h"

enum { COUNT = 300 };
static uint8_t puzzles[COUNT][CELLS], solutions[COUNT][CELLS];

static void generate(lanedoku_encoding encoding) {
    cr_assert(!lanedoku_generate_batch(NULL, NULL, encoding, COUNT, 5, 0, puzzles, CELLS, solutions, CELLS));
}

// Gives puzzles of every number of clues, some of them with a wrong clue, a missing one or a byte that is no cell.
static void vary(lanedoku_encoding encoding) {
    uint8_t zero = encoding == LANEDOKU_TEXT ? '0' : 0;
    for (int i = 0; i < COUNT; i++) {
        for (int cell = 0; cell < CELLS; cell++)
            if (mix_bits((uint64_t)i * CELLS + cell) % COUNT < (uint64_t)i) puzzles[i][cell] = solutions[i][cell];
        if (i % 7 == 0) puzzles[i][i % CELLS] = (uint8_t)(zero + i % 11);
        if (i % 13 == 0) memset(puzzles[i], zero, 27);
    }
}

Test(rating_shortcuts, a_batch_rates_as_single_puzzles_do) {
    static const int limits[] = {11, 12, 15, 44};
    int seen[2] = {0};
    for (lanedoku_encoding encoding = LANEDOKU_TEXT; encoding <= LANEDOKU_VALUES; encoding++) {
        generate(encoding);
        vary(encoding);
        for (int k = 0; k < 4; k++) {
            lanedoku_options options = {.threads = 1, .has_rating_limit = true, .rating_limit = limits[k]};
            uint8_t all[3][COUNT], one[3];
            cr_assert(!lanedoku_rate_batch(&options, encoding, COUNT, puzzles, CELLS, all[0], all[1], NULL, all[2]));
            for (int i = 0; i < COUNT; i++) {
                cr_assert(!lanedoku_rate_batch(&options, encoding, 1, puzzles[i], 0, one, one + 1, NULL, one + 2));
                cr_assert(all[0][i] == one[0] && all[1][i] == one[1] && all[2][i] == one[2], "puzzle %d", i);
                seen[0] += one[0] == 12;
                seen[1] += one[0] == 15;
            }
        }
    }
    cr_expect(seen[0] > 100 && seen[1] > 10);
}

// Returns how many kinds of fish have a step.
static int compare_finders(const CandidateGrid *grid, const uint16_t solution[CELLS]) {
    CandidateGrid informed = *grid;
    Step plain = {0}, quick = {0};
    int found = 0;
    rule_out_sets(&informed, solution);
    for (const Technique *technique = TECHNIQUES; technique->least <= HARDEST_PATTERN; technique++) {
        bool has_step = find_technique(grid, technique, &plain);
        cr_assert_eq(find_technique(&informed, technique, &quick), has_step, "%s", technique->name);
        cr_assert(plain.cell == quick.cell && !memcmp(plain.removed, quick.removed, sizeof plain.removed));
        found += has_step && technique->find == find_fish;
    }
    return found;
}

Test(rating_shortcuts, ruling_out_sets_hides_no_step) {
    int fish = 0;
    generate(LANEDOKU_VALUES);
    for (int i = 0; i < COUNT; i++) {
        uint16_t puzzle[CELLS], solution[CELLS];
        CandidateGrid grid;
        record_read(LANEDOKU_VALUES, puzzles[i], puzzle);
        record_read(LANEDOKU_VALUES, solutions[i], solution);
        grid_start(&grid, puzzle);
        for (Step step = {0}; place_singles(&grid, HARDEST_PATTERN), find_step(&grid, HARDEST_PATTERN, &step);
             step_apply(&step, &grid))
            fish += compare_finders(&grid, solution);
    }
    cr_expect(fish > 10);
}
