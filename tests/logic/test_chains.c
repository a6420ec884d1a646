#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>

#include "batch/options.h"
#include "logic/chains/chains.h"
#include "support/link_checker.h"
#include "support/samples.h"

#define HARD_PUZZLE "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."

// Counts the links that could be changed without the checker noticing.
static int tamper_with_links(void *context, const lanedoku_step *step) {
    int *counts = context;
    if (!step->link_count) return 0;
    lanedoku_link *links = malloc(step->link_count * sizeof *links);
    lanedoku_step changed = *step;
    changed.links = memcpy(links, step->links, step->link_count * sizeof *links);
    for (lanedoku_link *link = links; link < links + step->link_count; link++) {
        link->is_true = !link->is_true;
        counts[0] += first_bad_link(&changed) < 0;
        link->is_true = !link->is_true;
        if (link->kind == LANEDOKU_LINK_ASSUMPTION || link->kind == LANEDOKU_LINK_PATTERN) continue;
        link->premise_count--;
        counts[0] += first_bad_link(&changed) < 0;
        link->premise_count++;
        counts[1]++;
    }
    free(links);
    return 0;
}

Test(chains, the_checker_rejects_a_changed_link) {
    int counts[2] = {0};
    uint8_t verdict;
    cr_assert(!lanedoku_explain(NULL, LANEDOKU_TEXT, HARD_PUZZLE, tamper_with_links, counts, &verdict));
    cr_expect(!counts[0] && counts[1] > 500, "%d of %d", counts[0], counts[1]);
}

// ---- Names. Each case is the Eureka notation of a chain, on an otherwise empty grid.

static int candidate_cell(const char *name) { return 9 * (name[1] - '1') + name[3] - '1'; }

// Removes the candidates that would keep the link from being strong.
static void make_strong(uint16_t candidates[CELLS], int cell, unsigned digit, int other, unsigned other_digit) {
    if (cell == other) candidates[cell] = (uint16_t)(digit | other_digit);
    for (int peer = 0; peer < CELLS && cell != other; peer++) {
        bool is_in_house = cell / 9 == other / 9   ? peer / 9 == cell / 9
                           : cell % 9 == other % 9 ? peer % 9 == cell % 9
                                                   : box_of(peer) == box_of(cell);
        if (is_in_house && peer != cell && peer != other) candidates[peer] &= (uint16_t)~digit;
    }
}

// `strong_links` is a list such as "1r1c1=1r1c5 2r3c3=4r3c3".
static void expect_name(const char *strong_links, const char *name, const char *notation) {
    uint16_t candidates[CELLS], solution[CELLS];
    char reason[REASON_SIZE];
    for (int cell = 0; cell < CELLS; cell++) candidates[cell] = ALL_DIGITS;
    for (const char *link = strong_links; link < strong_links + strlen(strong_links); link += strlen("1r1c1=1r1c5 "))
        make_strong(candidates, candidate_cell(link + 1), 1U << (link[0] - '1'), candidate_cell(link + 7),
                    1U << (link[6] - '1'));
    uint8_t verdict;
    cr_assert(!lanedoku_solve_batch(NULL, LANEDOKU_MASKS, 1, candidates, 0, solution, 0, &verdict) && verdict);
    CandidateGrid grid;
    Step step = {.reason = reason};
    Chains *chains = chains_new();
    grid_start(&grid, candidates);
    chains_start_puzzle(chains, solution, (ChainLimits){0});
    cr_assert(find_chains(chains, &grid, ALTERNATING_CHAINS, 0, &step), "%s", name);
    cr_expect_str_eq(step.name, name);
    if (notation) cr_expect_str_eq(step.notation, notation);
    chains_free(chains);
}

Test(chains, have_their_everyday_names) {
    expect_name("1r1c1=1r1c4 1r5c1=1r5c5", "Skyscraper",
                "(1)r1c4=(1)r1c1-(1)r5c1=(1)r5c5 => r2c5<>1, r3c5<>1, r4c4<>1, r6c4<>1");
    expect_name("1r1c2=1r1c7 1r2c1=1r7c1", "Two-String Kite", "(1)r1c7=(1)r1c2-(1)r2c1=(1)r7c1 => r7c7<>1");
    expect_name("1r1c1=1r2c2 1r7c2=1r7c8", "Turbot Fish", NULL);
    expect_name("1r1c1=1r1c4 1r4c4=1r4c7 1r8c7=1r8c2", "X-Chain", NULL);
    expect_name("1r1c1=2r1c1 2r1c5=2r5c5 2r5c9=1r5c9", "W-Wing",
                "(1=2)r1c1-(2)r1c5=(2)r5c5-(2=1)r5c9 => r1c9<>1, r5c1<>1");
    expect_name("1r1c1=2r1c1 2r1c5=2r5c5 1r5c5=1r5c9", "M-Wing", NULL);
    expect_name("1r1c1=1r1c5 1r5c5=2r5c5 2r5c9=2r1c9", "S-Wing", NULL);
    expect_name("1r1c1=2r1c1 2r1c5=3r1c5 3r5c5=4r5c5 4r5c9=1r5c9", "XY-Chain", NULL);
    expect_name("1r1c1=2r1c1 2r1c5=3r1c5 3r5c5=4r5c5 4r5c1=1r5c1", "XY-Cycle", NULL);
}

// ---- Hints and limits

typedef struct {
    int count, placements;
    lanedoku_technique last;
    uint16_t pattern[CELLS];
} Steps;

static int count_step(void *context, const lanedoku_step *step) {
    Steps *steps = context;
    steps->count++;
    steps->placements += step->digit != 0;
    steps->last = step->technique;
    memcpy(steps->pattern, step->pattern, sizeof steps->pattern);
    return 0;
}

static int enter_digit(void *entries, const lanedoku_step *step) {
    if (step->digit) ((char *)entries)[step->cell] = (char)('0' + step->digit);
    return 0;
}

Test(chains, hints_alone_finish_a_game) {
    char entries[] = EMPTY_GRID, solution[CELLS];
    uint8_t verdict;
    for (int cell = 0; cell < CELLS; cell++)
        if (HARD_PUZZLE[cell] == '.')
            cr_assert(!lanedoku_hint(NULL, LANEDOKU_TEXT, HARD_PUZZLE, entries, enter_digit, entries, &verdict));
    lanedoku_solve(HARD_PUZZLE, solution);
    for (int cell = 0; cell < CELLS; cell++)
        cr_assert_eq(entries[cell], HARD_PUZZLE[cell] == '.' ? solution[cell] : '.');
}

Test(chains, a_hint_points_at_each_wrong_entry_and_no_right_one) {
    char solution[CELLS];
    uint8_t verdict;
    lanedoku_solve(UNIQUE_PUZZLE, solution);
    for (int cell = 0; cell < CELLS; cell++)
        for (int digit = '1'; digit <= '9'; digit++) {
            char entries[] = UNIQUE_PUZZLE;
            Steps steps = {0};
            entries[cell] = (char)digit;
            cr_assert(!lanedoku_hint(NULL, LANEDOKU_TEXT, UNIQUE_PUZZLE, entries, count_step, &steps, &verdict));
            bool is_wrong = digit != solution[cell];
            cr_assert(steps.placements == !is_wrong && (steps.last == LANEDOKU_TECHNIQUE_WRONG_ENTRY) == is_wrong);
            if (is_wrong) cr_assert(steps.count == 1 && steps.pattern[cell] == 1 << (digit - '1'));
        }
}

Test(chains, an_explanation_ends_at_its_time_limit) {
    lanedoku_options options = {0};
    Steps steps = {0};
    uint8_t verdict;
    cr_expect_eq(lanedoku_options_set_time_limit(&options, -1), LANEDOKU_ERROR_ARGUMENT);
    cr_assert(!lanedoku_options_set_time_limit(&options, 1e-9));
    cr_expect_eq(lanedoku_explain(&options, LANEDOKU_TEXT, HARD_PUZZLE, count_step, &steps, &verdict),
                 LANEDOKU_ERROR_TIME_LIMIT);
    cr_expect(verdict == LANEDOKU_UNIQUE && steps.placements < 50);
}

typedef struct {
    uint16_t solution[CELLS];
    int assumptions, bad_steps;
} Checked;

static int check_step(void *context, const lanedoku_step *step) {
    Checked *checked = context;
    checked->assumptions += step->technique == LANEDOKU_TECHNIQUE_ASSUMPTION;
    checked->bad_steps += step->link_count && first_bad_link(step) >= 0;
    for (int cell = 0; cell < CELLS && !step->level; cell++)
        checked->bad_steps += (step->removed[cell] & checked->solution[cell]) != 0;
    return checked->assumptions > 3;
}

// They have more candidates than any puzzle of clues, and so wider sets.
Test(chains, are_sound_on_hard_pencilmarks_and_then_give_way_to_assumptions) {
    char path[4096], line[1024];
    uint16_t puzzle[CELLS] = {0};
    if (!getenv("LANEDOKU_TEST_DATA")) cr_skip_test("LANEDOKU_TEST_DATA is not set");
    snprintf(path, sizeof path, "%s/corpora/pencilmarks.txt", getenv("LANEDOKU_TEST_DATA"));
    FILE *file = fopen(path, "r");
    cr_assert(file && fgets(line, sizeof line, file));
    fclose(file);
    for (int i = 0; i < CELLS * DIGITS; i++) puzzle[i / 9] |= (line[i] != '.') << i % 9;
    Checked checked = {0};
    uint8_t verdict;
    cr_assert(!lanedoku_solve_batch(NULL, LANEDOKU_MASKS, 1, puzzle, 0, checked.solution, 0, NULL));
    cr_expect_eq(lanedoku_explain(NULL, LANEDOKU_MASKS, puzzle, check_step, &checked, &verdict),
                 LANEDOKU_ERROR_CANCELLED);
    cr_expect(checked.assumptions && !checked.bad_steps);
}
