#include <criterion/criterion.h>
#include <stdio.h>

#include "batch/options.h"
#include "logic/candidate_grid.h"
#include "support/samples.h"

#define HARD_PUZZLE "8......3...1.....5.6..3.9..........1..8.6...9.5.9..86.9....7....43.82....1.5....4"

typedef struct {
    char text[1 << 16];
    int passages, steps, stop_at;
} Collected;

static int collect(void *context, const lanedoku_passage *passage) {
    Collected *collected = context;
    size_t size = strlen(collected->text);
    cr_assert(strlen(passage->text) == passage->size && passage->text[passage->size - 1] == '\n');
    snprintf(collected->text + size, sizeof collected->text - size, "%s", passage->text);
    collected->steps += passage->step != NULL;
    return ++collected->passages == collected->stop_at;
}

static Collected collected;

static lanedoku_status describe(const lanedoku_options *options, const char *puzzle, unsigned flags, int stop_at) {
    uint8_t verdict;
    collected = (Collected){.stop_at = stop_at};
    return lanedoku_describe(options, LANEDOKU_TEXT, puzzle, NULL, flags, 1, collect, &collected, &verdict);
}

Test(describe, a_hint_names_its_house_and_the_digits_that_force_it) {
    cr_assert(!describe(NULL, UNIQUE_PUZZLE, LANEDOKU_DESCRIBE_JSON | LANEDOKU_DESCRIBE_HINT, 0));
    cr_expect_eq(collected.steps, 1);
    cr_expect(strstr(collected.text, "\"causes\":[{\"cell\":\"r3c3\",\"digit\":8},{\"cell\":\"r5c4\",\"digit\":8}],"
                                     "\"houses\":[\"box 2\"]}\n"),
              "%s", collected.text);
}

Test(describe, ends_on_a_cancel_or_at_the_time_limit) {
    for (int stop_at = 1; stop_at <= 2; stop_at++) {
        cr_expect_eq(describe(NULL, UNIQUE_PUZZLE, LANEDOKU_DESCRIBE_HINT, stop_at), LANEDOKU_ERROR_CANCELLED);
        cr_expect_eq(collected.passages, stop_at);
    }
    cr_expect_eq(describe(&(lanedoku_options){.time_limit = 1e-9}, HARD_PUZZLE, 0, 0), LANEDOKU_ERROR_TIME_LIMIT);
    cr_expect(strstr(collected.text, "The time limit ran out here.\n"));
    cr_expect_eq(describe(NULL, UNIQUE_PUZZLE, 8, 0), LANEDOKU_ERROR_ARGUMENT);
    cr_assert(!describe(NULL, NULL, 0, 0));
    cr_expect_str_eq(collected.text, "Puzzle 1: invalid\n");
}

static bool is_ruled_out(const lanedoku_step *step, int cell, int digit) {
    EACH_CELL (peer, peers_of(cell))
        if (step->causes[peer] && step->values[peer] == digit) return true;
    return false;
}

// Until a step has removed a candidate, the causes alone must force a single.
static int check_causes(void *singles, const lanedoku_step *step) {
    if (!step->digit) return 1;
    bool is_naked =
        step->technique == LANEDOKU_TECHNIQUE_NAKED_SINGLE || step->technique == LANEDOKU_TECHNIQUE_LAST_CELL;
    cr_assert(step->houses);
    for (int digit = 1; digit <= DIGITS && is_naked; digit++)
        cr_assert(digit == step->digit || is_ruled_out(step, step->cell, digit));
    if (step->rating == 12 || step->rating == 15)
        EACH_CELL (cell, cells_at(__builtin_ctz(step->houses), ALL_DIGITS))
            cr_assert(cell == step->cell || step->values[cell] || is_ruled_out(step, cell, step->digit));
    ++*(int *)singles;
    return 0;
}

Test(describe, the_causes_of_a_single_force_it) {
    char puzzles[50][CELLS];
    int singles = 0;
    uint8_t verdict;
    cr_assert(!lanedoku_generate_batch(NULL, NULL, LANEDOKU_TEXT, 50, 1, 0, puzzles, CELLS, NULL, 0));
    for (int i = 0; i < 50; i++) lanedoku_explain(NULL, LANEDOKU_TEXT, puzzles[i], check_causes, &singles, &verdict);
    cr_expect(singles > 1000);
}

Test(describe, a_grade_needs_a_high_enough_limit) {
    cr_expect_str_eq(lanedoku_grade_name(26, LANEDOKU_RATING_BEYOND), "hard");
    cr_expect_str_eq(lanedoku_grade_name(LANEDOKU_RATING_BEYOND, 74), "extreme");
    cr_expect(!lanedoku_grade_name(LANEDOKU_RATING_BEYOND, 73) && !lanedoku_grade_name(LANEDOKU_UNRATED, 119));
}

Test(describe, both_rating_calls_keep_the_budget) {
    lanedoku_options options = {.max_guesses = 1};
    uint8_t verdicts[2];
    cr_assert(!lanedoku_rate_batch(&options, LANEDOKU_TEXT, 1, HARD_PUZZLE, 0, NULL, NULL, NULL, verdicts));
    cr_assert(
        !lanedoku_rate_ep_ed_batch(&options, LANEDOKU_TEXT, 1, HARD_PUZZLE, 0, NULL, NULL, NULL, NULL, verdicts + 1));
    cr_expect(verdicts[0] == LANEDOKU_UNKNOWN && verdicts[1] == LANEDOKU_UNKNOWN);
}
