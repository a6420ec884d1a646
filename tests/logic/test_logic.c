#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>

#include "logic/techniques.h"
#include "support/samples.h"

typedef struct {
    char solution[CELLS];
    int level;
    uint64_t steps, used;
} Replay;

// Outside assumptions no step may touch the solution, and an assumption must be false.
static int replay_step(void *context, const lanedoku_step *step) {
    Replay *replay = context;
    bool is_assumption = step->technique == LANEDOKU_TECHNIQUE_ASSUMPTION;
    int removed = 0;
    replay->level += is_assumption - (step->technique == LANEDOKU_TECHNIQUE_REFUTATION);
    for (int cell = 0; cell < CELLS; cell++) {
        removed |= step->removed[cell];
        if (step->removed[cell] & ~step->candidates[cell] ||
            (!step->level && step->removed[cell] >> (replay->solution[cell] - '1') & 1))
            return 1;
    }
    if (step->digit && step->level == is_assumption &&
        (replay->solution[step->cell] == '0' + step->digit) == is_assumption)
        return 1;
    replay->steps++, replay->used |= 1ULL << step->technique;
    return step->level != replay->level || step->reason[strlen(step->reason) - 1] != '.' ||
           !(removed || step->digit || step->technique == LANEDOKU_TECHNIQUE_CONTRADICTION);
}

static Replay replay(const char *puzzle) {
    Replay replay = {0};
    uint8_t verdict;
    lanedoku_solve(puzzle, replay.solution);
    if (lanedoku_explain(NULL, LANEDOKU_TEXT, puzzle, replay_step, &replay, &verdict) || verdict != LANEDOKU_UNIQUE ||
        replay.level)
        cr_assert_fail("step %d of %.81s", (int)replay.steps + 1, puzzle);
    return replay;
}

// Sudoku Explainer 1.2.1 gives these puzzles the same ratings.
static void expect_technique(lanedoku_technique technique) {
    FILE *file = fopen(SOURCE_DIR "/tests/data/ratings.txt", "r");
    int found = 0;
    for (char puzzle[82], rating[8], name[32]; fscanf(file, "%81s %7s %31s", puzzle, rating, name) == 3;) {
        if (strcmp(name, lanedoku_technique_name(technique)) != 0) continue;
        uint8_t tenths, hardest;
        cr_assert(!lanedoku_rate_batch(NULL, LANEDOKU_TEXT, 1, puzzle, 0, &tenths, &hardest, NULL, NULL));
        cr_expect_eq(tenths, *rating == '>' ? LANEDOKU_RATING_BEYOND : 10 * (rating[0] - '0') + rating[2] - '0');
        cr_expect_eq(hardest, technique);
        cr_expect(replay(puzzle).used >> (*rating == '>' ? LANEDOKU_TECHNIQUE_ASSUMPTION : technique) & 1);
        found++;
    }
    fclose(file);
    cr_expect(found);
}

#define TEST_OF(name)                                                                                                  \
    Test(techniques, name) { expect_technique(LANEDOKU_TECHNIQUE_##name); }
// clang-format off
TEST_OF(LAST_CELL) TEST_OF(HIDDEN_SINGLE_BOX) TEST_OF(HIDDEN_SINGLE_LINE) TEST_OF(DIRECT_POINTING)
TEST_OF(DIRECT_HIDDEN_PAIR) TEST_OF(NAKED_SINGLE) TEST_OF(DIRECT_HIDDEN_TRIPLE) TEST_OF(POINTING) TEST_OF(CLAIMING)
TEST_OF(NAKED_PAIR) TEST_OF(X_WING) TEST_OF(HIDDEN_PAIR) TEST_OF(NAKED_TRIPLE) TEST_OF(SWORDFISH) TEST_OF(HIDDEN_TRIPLE)
TEST_OF(XY_WING) TEST_OF(XYZ_WING) TEST_OF(UNIQUE_RECTANGLE) TEST_OF(UNIQUE_LOOP) TEST_OF(NAKED_QUAD) TEST_OF(JELLYFISH)
TEST_OF(HIDDEN_QUAD) TEST_OF(BIVALUE_UNIVERSAL_GRAVE) TEST_OF(ALIGNED_PAIR_EXCLUSION) TEST_OF(CHAINS)

// An easier step always comes first in a real puzzle, so this one is set up by hand.
Test(techniques, DIRECT_CLAIMING) {
    // clang-format on
    uint16_t candidates[CELLS];
    reference_read(EMPTY_GRID, candidates);
    for (int column = 3; column < 9; column++)
        candidates[column] &= ~1U, candidates[9 + column] &= column == 8 ? ~0U : ~1U;
    Sheet sheet;
    Step step = {0};
    sheet_start(&sheet, candidates);
    cr_assert(find_technique(&sheet, technique_of(LANEDOKU_TECHNIQUE_DIRECT_CLAIMING), &step));
    cr_expect(step.rating == 19 && step.cell == 17 && step.digit == 1);
}

static void replay_file(const char *path, int most) {
    FILE *file = fopen(path, "r");
    int count = 0;
    cr_assert(file);
    for (char line[256]; count < most && fgets(line, sizeof line, file);)
        if (strlen(line) > CELLS && text_is_valid(line)) replay(line), count++;
    fclose(file);
    cr_expect_eq(count, most);
}

Test(logic, every_step_is_sound) {
    replay_file(SOURCE_DIR "/corpora/minimal.txt", 1000);
    replay_file(SOURCE_DIR "/corpora/hard.txt", 5);
}

Test(logic, every_step_is_sound_on_the_public_sample) {
    char path[4096];
    if (!getenv("LANEDOKU_TEST_DATA")) cr_skip_test("LANEDOKU_TEST_DATA is not set");
    snprintf(path, sizeof path, "%s/corpora/typical.txt", getenv("LANEDOKU_TEST_DATA"));
    replay_file(path, 21375);
}

Test(logic, trials_in_lanes_refute_what_singles_do) {
    enum { COUNT = 30 };
    Sample *samples = samples_new(11, COUNT, false);
    int refutations = 0;
    for (int i = 0; i < COUNT; i++) {
        Sheet sheet;
        Step step = {0};
        uint16_t expected[CELLS] = {0}, refuted[CELLS];
        if (!samples[i].count) continue;
        // Without a band there are more candidates than any kernel has lanes.
        for (int cell = 0; cell < 27 * (i % 2); cell++) samples[i].candidates[cell] = ALL_DIGITS;
        sheet_start(&sheet, samples[i].candidates);
        while (find_naked_single(&sheet, 0, &step) || find_step(&sheet, 15, &step)) step_apply(&step, &sheet);
        for (int cell = 0; cell < CELLS; cell++)
            EACH_DIGIT (d, sheet.candidates[cell]) {
                Sheet trial = sheet;
                sheet_place(&trial, cell, (int)d + 1);
                while (find_naked_single(&trial, 0, &step) || find_step(&trial, 15, &step)) step_apply(&step, &trial);
                if (trial.open_count) expected[cell] |= find_contradiction(&trial, &step) << d;
                refutations += expected[cell] >> d & 1;
            }
        for (size_t k = 0; kernel_at(k); k++) {
            void *state = aligned_alloc(STATE_ALIGNMENT, kernel_at(k)->lanes.state_size);
            kernel_at(k)->refute(state, sheet.candidates, refuted);
            free(state);
            cr_assert(!memcmp(refuted, expected, sizeof expected), "sample %d on %s", i, kernel_at(k)->name);
        }
    }
    cr_expect(refutations > 100);
    free(samples);
}

static void expect_ambiguity(uint16_t puzzle[CELLS]) {
    uint16_t possible[CELLS], deciding[CELLS];
    cr_assert(!lanedoku_ambiguity(NULL, LANEDOKU_MASKS, puzzle, possible, deciding));
    for (int cell = 0; cell < CELLS; cell++) {
        uint16_t own = puzzle[cell];
        EACH_DIGIT (d, own) {
            puzzle[cell] = (uint16_t)(1U << d);
            long count = reference_count(puzzle, 2);
            cr_assert((possible[cell] >> d & 1) == (count > 0) && (deciding[cell] >> d & 1) == (count == 1));
        }
        puzzle[cell] = own;
    }
}

static void expect_conflict(const uint16_t puzzle[CELLS]) {
    uint16_t conflict[CELLS];
    cr_assert(!lanedoku_conflict(NULL, LANEDOKU_MASKS, puzzle, conflict));
    cr_assert(reference_count(conflict, 1) <= 0);
    for (int cell = 0; cell < CELLS; cell++) {
        if (conflict[cell] == ALL_DIGITS) continue;
        cr_assert_eq(conflict[cell], puzzle[cell]);
        conflict[cell] = ALL_DIGITS;
        cr_assert_neq(reference_count(conflict, 1), 0);
        conflict[cell] = puzzle[cell];
    }
}

Test(logic, diagnoses_agree_with_the_reference) {
    enum { COUNT = 60 };
    Sample *samples = samples_new(12, COUNT, false);
    int seen[2] = {0};
    for (int i = 0; i < COUNT; i += 2)
        if (samples[i].count > 1) expect_ambiguity(samples[i].candidates), seen[0]++;
        else if (!samples[i].count) expect_conflict(samples[i].candidates), seen[1]++;
    cr_expect(seen[0] && seen[1]);
    free(samples);
}
