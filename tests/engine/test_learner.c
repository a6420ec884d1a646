// The learner alone, against the independent solvers and known counts.
#include <criterion/criterion.h>
#include <stdlib.h>

#include "engine/learning/learner.h"
#include "support/judge.h"
#include "support/samples.h"

enum { MOST_SLICES = 20000 };

static LearnerState run(Learner *learner, int slices) {
    cr_assert(learner);
    LearnerState state = LEARNER_WORKING;
    while (state == LEARNER_WORKING && slices--) state = learner_advance(learner);
    return state;
}

static void fill(uint16_t *candidates, int size) {
    for (int cell = 0; cell < size * size; cell++) candidates[cell] = (uint16_t)((1U << size) - 1);
}

static int compare_grids(const void *a, const void *b) { return memcmp(a, b, MOST_CELLS); }

// The count must be right, and as many solutions must be valid and different.
static void expect_solutions(Learner *learner, const Judge *judge, const uint16_t *candidates, long count) {
    cr_assert_eq(run(learner, MOST_SLICES), LEARNER_FINISHED);
    cr_assert_eq(learner_count(learner), (uint64_t)count);
    uint8_t(*grids)[MOST_CELLS] = calloc((size_t)count + 1, sizeof *grids);
    bool are_right = true;
    for (long i = 0; i < count; i++) {
        learner_solution(learner, (uint64_t)i, grids[i]);
        are_right &= judge_accepts(judge, grids[i]);
        for (int cell = 0; cell < judge->cells; cell++) are_right &= candidates[cell] << 1 >> grids[i][cell] & 1;
    }
    qsort(grids, (size_t)count, sizeof *grids, compare_grids);
    for (long i = 1; i < count; i++) are_right &= compare_grids(grids[i - 1], grids[i]) != 0;
    cr_assert(are_right);
    free(grids);
    learner_free(learner);
}

Test(learner, agrees_with_the_reference_on_clues_and_pencilmarks) {
    enum { COUNT = 120 };
    static Judge judge;
    judge_build(&judge, (JudgedRules){.size = 9, .box_rows = 3});
    for (int has_marks = 0; has_marks < 2; has_marks++) {
        Sample *samples = samples_new(21, COUNT, has_marks);
        for (int i = 0; i < COUNT; i++)
            expect_solutions(learner_new(classic_geometry(), samples[i].candidates, NULL, SAMPLE_LIMIT, (uint64_t)i),
                             &judge, samples[i].candidates, samples[i].count);
        free(samples);
    }
}

// Few restrictions leave digits interchangeable, in one class or several.
Test(learner, agrees_with_the_judge_on_small_maps_and_rules) {
    enum { LIMIT = 150 };
    static Judge judge;
    Random random = {22};
    int kinds[3] = {0};
    for (int round = 0; round < 200; round++) {
        int size = 4 + round % 3, cells = size * size;
        char labels[MOST_CELLS] = {0};
        uint8_t regions[MOST_CELLS];
        for (int cell = 0; cell < cells; cell++) labels[cell] = (char)('1' + cell / size);
        for (unsigned swaps = random_below(&random, 5); swaps; swaps--) {
            unsigned a = random_below(&random, (unsigned)cells), b = random_below(&random, (unsigned)cells);
            char label = labels[a];
            labels[a] = labels[b], labels[b] = label;
        }
        for (int cell = 0; cell < cells; cell++) regions[cell] = (uint8_t)(labels[cell] - '0');
        JudgedRules rules = {size, 0, round % 5 == 1, round % 7 == 2, round % 11 == 3, labels};
        unsigned flags = (rules.has_diagonals ? LANEDOKU_RULE_X : 0) |
                         (rules.is_anti_king ? LANEDOKU_RULE_ANTI_KING : 0) |
                         (rules.is_anti_knight ? LANEDOKU_RULE_ANTI_KNIGHT : 0);
        bool is_own = round % 2;
        lanedoku_geometry *geometry;
        cr_assert(!lanedoku_geometry_new(size, 0, flags | (is_own ? LANEDOKU_RULE_OWN_REGIONS : 0),
                                         is_own ? NULL : regions, &geometry, NULL));
        judge_build(&judge, rules);
        uint16_t candidates[MOST_CELLS];
        fill(candidates, size);
        for (int marks = (size == 6 ? 8 : size - 3) + (int)random_below(&random, 4); marks; marks--)
            candidates[random_below(&random, (unsigned)cells)] &= (uint16_t)(3U << random_below(&random, 3) * 2 >> 1);
        long count = judge_count(&judge, candidates, LIMIT);
        kinds[(count > 0) + (count == LIMIT)]++;
        expect_solutions(learner_new(geometry, candidates, is_own ? regions : NULL, LIMIT, 0), &judge, candidates,
                         count);
        lanedoku_geometry_free(geometry);
    }
    cr_expect(kinds[0] > 20 && kinds[1] > 20 && kinds[2] > 10, "%d, %d, %d", kinds[0], kinds[1], kinds[2]);
}

Test(learner, counts_the_known_numbers_of_grids_or_gives_up) {
    static const struct {
        int size;
        unsigned rules;
        uint64_t count; // 0 where there are too many
    } cases[] = {{4, 0, 288},
                 {4, LANEDOKU_RULE_LATIN, 576},
                 {4, LANEDOKU_RULE_DISJOINT, 168},
                 {6, LANEDOKU_RULE_X, 8640},
                 {5, LANEDOKU_RULE_LATIN, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        lanedoku_geometry *geometry;
        cr_assert(!lanedoku_geometry_new(cases[i].size, 0, cases[i].rules, NULL, &geometry, NULL));
        uint16_t candidates[MOST_CELLS];
        fill(candidates, cases[i].size);
        Learner *learner = learner_new(geometry, candidates, NULL, NO_LIMIT, 0);
        cr_expect_eq(run(learner, MOST_SLICES), cases[i].count ? LEARNER_FINISHED : LEARNER_GAVE_UP);
        if (cases[i].count) cr_expect_eq(learner_count(learner), cases[i].count);
        learner_free(learner);
        lanedoku_geometry_free(geometry);
    }
}

// Clauses alone would need millions of conflicts. The other cells keep the digits from being interchangeable.
Test(learner, sees_at_once_that_fourteen_cells_cannot_share_thirteen_digits) {
    lanedoku_geometry *geometry;
    cr_assert(!lanedoku_geometry_new(16, 0, 0, NULL, &geometry, NULL));
    uint16_t candidates[MOST_CELLS];
    fill(candidates, 16);
    for (int i = 0; i < 14; i++) candidates[i] = (1U << 13) - 1;
    for (int digit = 0; digit < 16; digit++) candidates[100 + digit] ^= (uint16_t)(1U << digit);
    Learner *learner = learner_new(geometry, candidates, NULL, 2, 0);
    cr_expect(run(learner, 1) == LEARNER_FINISHED && !learner_count(learner));
    learner_free(learner);
    lanedoku_geometry_free(geometry);
}

Test(learner, stays_out_of_rules_that_it_does_not_know) {
    static lanedoku_geometry geometry = {.rules = LANEDOKU_RULE_X};
    cr_expect(learner_knows_rules(&geometry));
    geometry.rules |= 1U << 20;
    cr_expect(!learner_knows_rules(&geometry));
}
