#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "batch/options.h"
#include "logic/techniques.h"
#include "support/judge.h"
#include "support/link_checker.h"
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
    bool is_chain = step->rating > HARDEST_PATTERN && step->rating < LANEDOKU_RATING_BEYOND &&
                    step->technique != LANEDOKU_TECHNIQUE_ALIGNED_TRIPLE_EXCLUSION;
    if (is_chain != (step->link_count > 0) ||
        (is_chain && (first_bad_link(step) >= 0 || !strstr(step->notation, " => "))))
        return 1;
    replay->steps++;
    replay->used |= 1ULL << step->technique;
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

// A line has a puzzle of this project, Sudoku Explainer 1.2.1's ER/EP/ED for it, and our name for its hardest step.
typedef struct {
    char puzzle[82], technique[32];
    int ratings[3];
} Reference;

static bool read_reference(FILE *file, Reference *reference) {
    char ratings[32], *rest = ratings;
    if (fscanf(file, "%81s %31s %31s", reference->puzzle, ratings, reference->technique) != 3) return false;
    for (int i = 0; i < 3; i++) reference->ratings[i] = (int)lround(10 * strtod(rest + (i > 0), &rest));
    return true;
}

Test(logic, ratings_agree_with_sudoku_explainer) {
    FILE *file = fopen(SOURCE_DIR "/tests/data/ratings.txt", "r");
    int count = 0, unequal = 0;
    for (Reference reference; read_reference(file, &reference); count++) {
        uint8_t ours[3], opening[2];
        cr_assert(!lanedoku_rate_ep_ed_batch(NULL, LANEDOKU_TEXT, 1, reference.puzzle, 0, ours, ours + 1, ours + 2,
                                             NULL, NULL));
        cr_assert(!lanedoku_rate_ep_ed_batch(NULL, LANEDOKU_TEXT, 1, reference.puzzle, 0, NULL, opening, opening + 1,
                                             NULL, NULL));
        cr_expect(!memcmp(opening, ours + 1, 2));
        for (int i = 0; i < 3; i++) {
            cr_expect(abs(ours[i] - reference.ratings[i]) <= (reference.ratings[i] > HARDEST_PATTERN ? 4 : 0), "%s",
                      reference.puzzle);
            unequal += ours[i] != reference.ratings[i];
        }
    }
    fclose(file);
    cr_expect(count > 300 && unequal <= count / 40, "%d of %d", unequal, count);
}

// A limit cuts the rating short, and never changes it.
static void expect_limits(const char *puzzle, int rating) {
    for (int limit = rating - 1; limit <= rating; limit++) {
        lanedoku_options options = {0};
        uint8_t tenths, technique;
        cr_assert(!lanedoku_options_set_rating_limit(&options, limit));
        cr_assert(!lanedoku_rate_batch(&options, LANEDOKU_TEXT, 1, puzzle, 0, &tenths, &technique, NULL, NULL));
        cr_expect_eq(tenths, limit < rating ? LANEDOKU_RATING_BEYOND : rating);
        cr_expect_eq(technique == LANEDOKU_TECHNIQUE_CHAINS, limit < rating && limit >= HARDEST_PATTERN);
        cr_expect_eq(technique == LANEDOKU_TECHNIQUE_BEYOND, limit < rating && limit < HARDEST_PATTERN);
    }
}

static void expect_technique(lanedoku_technique technique) {
    FILE *file = fopen(SOURCE_DIR "/tests/data/ratings.txt", "r");
    int found = 0;
    bool is_explained = false;
    for (Reference reference; found < 3 && read_reference(file, &reference);) {
        if (strcmp(reference.technique, lanedoku_technique_name(technique)) != 0) continue;
        uint8_t tenths, hardest;
        cr_assert(!lanedoku_rate_batch(NULL, LANEDOKU_TEXT, 1, reference.puzzle, 0, &tenths, &hardest, NULL, NULL));
        cr_expect_eq(hardest, technique);
        expect_limits(reference.puzzle, tenths);
        is_explained |= replay(reference.puzzle).used >> technique & 1;
        found++;
    }
    fclose(file);
    cr_expect(is_explained);
}

#define TEST_OF(name)                                                                                                  \
    Test(techniques, name) { expect_technique(LANEDOKU_TECHNIQUE_##name); }
// clang-format off
TEST_OF(LAST_CELL) TEST_OF(HIDDEN_SINGLE_BOX) TEST_OF(HIDDEN_SINGLE_LINE) TEST_OF(DIRECT_POINTING)
TEST_OF(DIRECT_HIDDEN_PAIR) TEST_OF(NAKED_SINGLE) TEST_OF(DIRECT_HIDDEN_TRIPLE) TEST_OF(POINTING) TEST_OF(CLAIMING)
TEST_OF(NAKED_PAIR) TEST_OF(X_WING) TEST_OF(HIDDEN_PAIR) TEST_OF(NAKED_TRIPLE) TEST_OF(SWORDFISH) TEST_OF(HIDDEN_TRIPLE)
TEST_OF(XY_WING) TEST_OF(XYZ_WING) TEST_OF(UNIQUE_RECTANGLE) TEST_OF(UNIQUE_LOOP) TEST_OF(NAKED_QUAD) TEST_OF(JELLYFISH)
TEST_OF(HIDDEN_QUAD) TEST_OF(BIVALUE_UNIVERSAL_GRAVE) TEST_OF(ALIGNED_PAIR_EXCLUSION) TEST_OF(X_CYCLE)
TEST_OF(Y_CYCLE) TEST_OF(FORCING_X_CHAIN) TEST_OF(XY_CYCLE) TEST_OF(FORCING_CHAIN) TEST_OF(ALIGNED_TRIPLE_EXCLUSION)
TEST_OF(NISHIO) TEST_OF(CELL_CHAINS) TEST_OF(REGION_CHAINS) TEST_OF(DYNAMIC_CHAINS) TEST_OF(DYNAMIC_CHAINS_PLUS)
TEST_OF(NESTED_CHAINS)

// An easier step always comes first in a real puzzle, so this one is set up by hand.
Test(techniques, DIRECT_CLAIMING) {
    // clang-format on
    uint16_t candidates[CELLS];
    reference_read(EMPTY_GRID, candidates);
    for (int column = 3; column < 9; column++)
        candidates[column] &= ~1U, candidates[9 + column] &= column == 8 ? ~0U : ~1U;
    CandidateGrid grid;
    Step step = {0};
    grid_start(&grid, candidates);
    cr_assert(find_technique(&grid, technique_of(LANEDOKU_TECHNIQUE_DIRECT_CLAIMING), &step));
    cr_expect(step.rating == 19 && step.cell == 17 && step.digit == 1);
}

static void replay_file(const char *path, int most) {
    FILE *file = fopen(path, "r");
    int count = 0;
    cr_assert(file);
    for (char line[256]; count < most && fgets(line, sizeof line, file);)
        if (strlen(line) > CELLS && text_is_valid(line)) {
            replay(line);
            count++;
        }
    fclose(file);
    cr_expect_eq(count, most);
}

Test(logic, every_step_is_sound) {
    replay_file(SOURCE_DIR "/corpora/minimal.txt", 1000);
    replay_file(SOURCE_DIR "/corpora/hard.txt", 40);
    replay_file(SOURCE_DIR "/tests/data/ratings.txt", 300);
}

Test(logic, every_step_is_sound_on_the_public_sample) {
    char path[4096];
    if (!getenv("LANEDOKU_TEST_DATA")) cr_skip_test("LANEDOKU_TEST_DATA is not set");
    snprintf(path, sizeof path, "%s/corpora/typical.txt", getenv("LANEDOKU_TEST_DATA"));
    replay_file(path, 21375);
}

// These need every kind of nesting that puzzles of clues do.
Test(logic, every_step_is_sound_on_the_hardest_puzzles) {
    char path[4096], line[256];
    if (!getenv("LANEDOKU_TEST_DATA")) cr_skip_test("LANEDOKU_TEST_DATA is not set");
    snprintf(path, sizeof path, "%s/corpora/rated.txt", getenv("LANEDOKU_TEST_DATA"));
    FILE *file = fopen(path, "r");
    int count = 0;
    cr_assert(file);
    while (fgets(line, sizeof line, file))
        if (++count % 19 == 0) cr_expect_not(replay(line).used >> LANEDOKU_TECHNIQUE_ASSUMPTION & 1);
    fclose(file);
    cr_expect_eq(count, 248);
}

Test(logic, trials_in_lanes_refute_what_singles_do) {
    enum { COUNT = 30 };
    Sample *samples = samples_new(11, COUNT, false);
    int refutations = 0;
    for (int i = 0; i < COUNT; i++) {
        CandidateGrid grid;
        Step step = {0};
        uint16_t expected[CELLS] = {0}, refuted[CELLS];
        if (!samples[i].count) continue;
        // Without a band there are more candidates than any kernel has lanes.
        for (int cell = 0; cell < 27 * (i % 2); cell++) samples[i].candidates[cell] = ALL_DIGITS;
        grid_start(&grid, samples[i].candidates);
        while (find_naked_single(&grid, 0, &step) || find_step(&grid, 15, &step)) step_apply(&step, &grid);
        for (int cell = 0; cell < CELLS; cell++)
            EACH_DIGIT (d, grid.candidates[cell]) {
                CandidateGrid trial = grid;
                grid_place(&trial, cell, (int)d + 1);
                while (find_naked_single(&trial, 0, &step) || find_step(&trial, 15, &step)) step_apply(&step, &trial);
                if (trial.open_count) expected[cell] |= find_contradiction(&trial, &step) << d;
                refutations += expected[cell] >> d & 1;
            }
        for (size_t k = 0; kernel_at(k); k++) {
            void *state = aligned_alloc(STATE_ALIGNMENT, kernel_at(k)->lanes.state_size);
            kernel_at(k)->refute(state, grid.candidates, refuted);
            free(state);
            cr_assert(!memcmp(refuted, expected, sizeof expected), "sample %d on %s", i, kernel_at(k)->name);
        }
    }
    cr_expect(refutations > 100);
    free(samples);
}

// These puzzles can be sparse enough for the reference to give up, so a search that never does is the judge.
static long exact_count(const uint16_t puzzle[CELLS], long limit) {
    static Judge judge;
    if (!judge.size) judge_build(&judge, (JudgedRules){.size = DIGITS, .box_rows = 3});
    return judge_count(&judge, puzzle, limit);
}

static void expect_ambiguity(uint16_t puzzle[CELLS]) {
    uint16_t possible[CELLS], deciding[CELLS];
    cr_assert(!lanedoku_ambiguity(NULL, LANEDOKU_MASKS, puzzle, possible, deciding));
    for (int cell = 0; cell < CELLS; cell++) {
        uint16_t own = puzzle[cell];
        EACH_DIGIT (d, own) {
            puzzle[cell] = (uint16_t)(1U << d);
            long count = exact_count(puzzle, 2);
            cr_assert((possible[cell] >> d & 1) == (count > 0) && (deciding[cell] >> d & 1) == (count == 1));
        }
        puzzle[cell] = own;
    }
}

static void expect_conflict(const uint16_t puzzle[CELLS]) {
    uint16_t conflict[CELLS];
    cr_assert(!lanedoku_conflict(NULL, LANEDOKU_MASKS, puzzle, conflict));
    cr_assert_eq(exact_count(conflict, 1), 0);
    for (int cell = 0; cell < CELLS; cell++) {
        if (conflict[cell] == ALL_DIGITS) continue;
        cr_assert_eq(conflict[cell], puzzle[cell]);
        conflict[cell] = ALL_DIGITS;
        cr_assert_eq(exact_count(conflict, 1), 1);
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
