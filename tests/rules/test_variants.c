#include <criterion/criterion.h>
#include <stdio.h>

#include "rules/kinds.h"
#include "support/plain_variants.h"
#include "support/samples.h"
#include "text/variants/formats.h"

static PlainVariant puzzle;

static const char *next_kernel(void) {
    static size_t index;
    if (!lanedoku_kernel_name(index)) index = 0;
    return lanedoku_kernel_name(index++);
}

// Returns a bit for each verdict that came.
static unsigned compare_some(int count, int size, int kind, Random *random) {
    unsigned verdicts = 0;
    for (int i = 0; i < count; i++) {
        uint64_t solutions;
        plain_draw(&puzzle, size, kind, random);
        const char *fault = plain_compare(&puzzle, next_kernel(), 1, random, &solutions);
        cr_assert_null(fault, "%s: %s", fault, puzzle.text);
        verdicts |= 1U << (solutions < 2 ? solutions : 2);
    }
    return verdicts;
}

Test(variants, each_rule_agrees_with_full_enumeration) {
    cr_assert_eq(PLAIN_KINDS, RULE_KIND_COUNT, "a new rule needs its plain form");
    for (int kind = 0; kind < PLAIN_KINDS; kind++) {
        Random random = random_stream(1, (uint64_t)kind);
        unsigned verdicts = compare_some(8, 4, kind, &random) | compare_some(3, 5, kind, &random) |
                            compare_some(4, 6, kind, &random) | compare_some(1, 9, kind, &random) |
                            compare_some(1, 12, kind, &random);
        cr_expect_gt(verdicts, 1, "%s never had a solution", plain_kind_name(kind));
    }
}

Test(variants, killers_and_mixed_rules_agree_at_every_size) {
    unsigned verdicts = 0;
    for (int size = SMALLEST_SIZE; size <= LARGEST_SIZE; size++) {
        Random random = random_stream(2, (uint64_t)size);
        verdicts |= compare_some(size <= 9 ? 8 : 2, size, -1, &random) |
                    compare_some(size <= 9 ? 12 : 2, size, PLAIN_KINDS, &random);
    }
    cr_expect_eq(verdicts, 7);
}

static lanedoku_variant *read_text(const char *text) {
    lanedoku_variant *variant;
    char problem[LANEDOKU_PROBLEM_SIZE];
    cr_assert(!lanedoku_variant_new(text, strlen(text), NULL, &variant, problem), "%s: %s", text, problem);
    return variant;
}

static uint64_t count_of_text(const char *text, const char *kernel, int threads) {
    const lanedoku_variant *variant = read_text(text);
    lanedoku_options *options = lanedoku_options_new();
    uint64_t count;
    lanedoku_options_set_threads(options, threads);
    cr_assert(!lanedoku_options_set_kernel(options, kernel));
    cr_assert(!lanedoku_variant_count_batch(options, 1, &variant, 0, &count, NULL));
    lanedoku_options_free(options);
    lanedoku_variant_free((lanedoku_variant *)variant);
    return count;
}

// There are 28,200,960 grids of size 6, and each order of the first row has the same share.
Test(variants, threads_share_a_long_count) {
    for (int threads = 1; threads <= 4; threads += 3)
        cr_expect_eq(count_of_text(".Shape~6x6.Thermo~R1C1~R1C2~R1C3~R1C4~R1C5.Cage~21~R2C1~R2C2~R2C3~R2C4~R2C5~R2C6",
                                   "auto", threads),
                     28200960 / 120);
}

// It takes thousands of contradictions, so clauses are learned and dropped between the solutions. A search that learns
// nothing gave the count.
Test(variants, learning_loses_no_solution) {
    const char *text = ".Cage~23~R3C2~R4C2~R4C1~R3C1.Cage~20~R3C9~R4C9~R3C8~R2C8.Cage~25~R7C9~R8C9~R9C9~R9C8"
                       ".Cage~20~R3C4~R2C4~R4C4~R2C5.Cage~19~R5C1~R5C2~R5C3~R6C1.Cage~18~R5C9~R5C8~R4C8~R6C9"
                       ".Cage~25~R1C8~R1C7~R1C6~R1C5.Cage~21~R7C5~R6C5~R7C6~R6C4.Cage~12~R8C7~R9C7~R8C8~R7C7"
                       ".Cage~19~R6C2~R7C2~R8C2~R9C2.Cage~14~R7C1~R8C1~R9C1.Cage~17~R8C3~R9C3~R8C4~R7C3"
                       ".Cage~24~R8C5~R8C6~R9C5~R9C6.Cage~12~R2C6~R3C6~R4C6~R4C7.Cage~18~R3C5~R4C5~R5C5~R5C6"
                       ".Cage~20~R1C4~R1C3~R1C2~R2C2.Cage~19~R3C3~R2C3~R4C3.Cage~24~R5C7~R6C7~R6C6~R6C8";
    cr_expect_eq(count_of_text(text, "auto", 4), 27);
    for (size_t i = 0; lanedoku_kernel_name(i); i++) cr_expect_eq(count_of_text(text, lanedoku_kernel_name(i), 1), 27);
}

static void expect_text(const char *given, const char *written) {
    char text[4096];
    size_t length;
    lanedoku_variant *variant = read_text(given);
    cr_assert(!lanedoku_variant_write(variant, LANEDOKU_FORMAT_CONSTRAINTS, text, sizeof text, &length, NULL));
    cr_expect_str_eq(text, written);
    lanedoku_variant_free(variant);
}

#define ROW "[{},{},{},{}]"
#define F_PUZZLE(members) "{\"size\":4,\"grid\":[" ROW "," ROW "," ROW "," ROW "]," members "}"

Test(variants, formats_mean_what_their_sources_say) {
    expect_text("..Whisper~5~r1c1~r2c2 .~R1C1_1_3~R1C1_3_4.WhiteDot~R1C1~R1C2~R2C2.Cage~~R9C9",
                ".Whisper~R1C1~R2C2.WhiteDot~R1C1~R1C2.WhiteDot~R1C2~R2C2.Cage~0~R9C9.~R1C1_3");
    expect_text("https://sigh.github.io/Interactive-Sudoku-Solver/?q=.AntiKing.%7ER1C1_2&x=1", ".AntiKing.~R1C1_2");
    expect_text("2x2x:1_2m4", ".Shape~4x4.Diagonal~1.Diagonal~-1.~R1C1_1.~R1C2_2.~R4C4_4");
    expect_text("4jk:p,b__b__bc___c_,gba_a_a_a_a,10c10c9a11e",
                ".Shape~4x4.NoBoxes.Jigsaw~0001201122312333.Cage~10~R1C1~R1C2~R1C3~R1C4.Cage~10~R2C1~R2C2~R2C3~R2C4."
                "Cage~9~R3C1~R3C2~R4C1~R4C2.Cage~11~R3C3~R3C4~R4C3~R4C4");
    expect_text(F_PUZZLE("\"minimum\":[{\"cell\":\"R1C1\"},{\"cell\":\"R1C2\"}],\"odd\":[{\"cell\":\"R4C4\"}]"),
                ".Shape~4x4.GreaterThan~R2C1~R1C1.GreaterThan~R1C3~R1C2.GreaterThan~R2C2~R1C2.~R4C4_1_3");
    expect_text(F_PUZZLE("\"littlekillersum\":[{\"cell\":\"R3C0\",\"direction\":\"UR\",\"value\":\"5\"}],"
                         "\"sandwichsum\":[{\"cell\":\"R0C2\",\"value\":\"0\"}],\"diagonal+\":true"),
                ".Shape~4x4.LittleKiller~5~R1C2.Sandwich~0~C2.Diagonal~1");
    expect_text(F_PUZZLE("\"ratio\":[{\"cells\":[\"R1C1\",\"R1C2\"],\"value\":\"3\"}],\"negative\":[\"ratio\"],"
                         "\"nonconsecutive\":true"),
                ".Shape~4x4.BlackDot~3~R1C1~R1C2.StrictBlackDots~3.StrictWhiteDots");
    expect_text(F_PUZZLE("\"whispers\":[{\"lines\":[[\"R1C1\",\"R1C2\",\"R1C3\"]]}],\"line\":[{\"lines\":[[\"R1C3\","
                         "\"R1C2\"]]}],\"title\":\"A\""),
                ".Shape~4x4.Whisper~2~R1C1~R1C2~R1C3");
}

static void expect_refusal(const char *text, const char *reason) {
    lanedoku_variant *variant;
    char problem[LANEDOKU_PROBLEM_SIZE];
    cr_assert_eq(lanedoku_variant_new(text, strlen(text), NULL, &variant, problem), LANEDOKU_ERROR_ARGUMENT, "%.99s",
                 text);
    cr_expect(strstr(problem, reason), "%.99s: %s", text, problem);
}

Test(variants, what_is_not_understood_is_refused_by_name) {
    expect_refusal(".Thermo~R1C1~R1C2.Zipper~R2C1~R2C2", "'Zipper' is a rule that is not read");
    expect_refusal(".Shape~6x6.Thermo~R1C1~R1C7", "Thermo has the cell R1C7, which is off the grid");
    expect_refusal(".Sum~0_=_1_-1~R1C1~R2C2", "Sum cannot have the argument '0_=_1_-1'");
    expect_refusal(".X~R1C1~R2C2", "share a side");
    expect_refusal(".Shape~9x9~0-8", "is not read");
    expect_refusal("https://sudokupad.app/sclN4IgzglgXgpi", "scl format");
    expect_refusal("https://www.f-puzzles.com/?load=N4IgzglgXgpiBcBOANCA", "damaged or cut short");
    expect_refusal("3x3k:zzzc", "cages of Solo's game id");
    expect_refusal(F_PUZZLE("\"lockout\":[{\"lines\":[[\"R1C1\"]]}]"), "'lockout' is a rule that is not read");
    expect_refusal(F_PUZZLE("\"killercage\":[{\"cells\":[\"R1C1\"],\"value\":\"<4\"}]"),
                   "'killercage' cannot have \"<4\"");
    expect_refusal(
        F_PUZZLE("\"renban\":[{\"lines\":[[\"R1C1\",\"R1C2\"]]}],\"line\":[{\"lines\":[[\"R1C2\",\"R1C3\"]]}]"),
        "the drawing 'line' at R1C2");
}

static void expect_refusal_of_many(const char *start, const char *item, int count, const char *reason) {
    Writing text = {0};
    writing_print(&text, "%s", start);
    while (count--) writing_print(&text, "%s", item);
    writing_add(&text, 0);
    expect_refusal(text.data, reason);
    free(text.data);
}

Test(variants, limits_are_kept) {
    expect_refusal_of_many("", ".X~R1C1~R1C2", MOST_RULES + 1, "limit of 1000 rules");
    expect_refusal_of_many(".Sum~9", "~R1C1", MOST_CELLS + 1, "limit of 256 cells");
    expect_refusal_of_many(".Shape~16x16.Sum~2000", "~R1C1", 250, "limit of 60000 nodes");
    expect_refusal_of_many("", ".StrictXV", 30, "limit of 3000 diagrams");
    Writing link = {0};
    char *spaces = memset(malloc(LINK_LIMIT + 1), ' ', LINK_LIMIT + 1);
    writing_print(&link, "https://f-puzzles.com/?load=");
    lz_pack((Span){spaces, spaces + LINK_LIMIT + 1}, &link);
    writing_add(&link, 0);
    expect_refusal(link.data, "limit of 1 MiB");
    free(link.data);
    free(spaces);
}

Test(variants, rules_are_listed_for_drawing) {
    lanedoku_variant *variant = read_text(".Shape~6x6.AntiKing.Cage~7~R1C1~R2C1.Quad~R2C2~4~5.~R6C6_2");
    lanedoku_constraint rule;
    const uint16_t *candidates;
    unsigned rules;
    cr_expect(lanedoku_variant_tell(variant, NULL, &rules, NULL, &candidates) == 6 &&
              rules == LANEDOKU_RULE_ANTI_KING && candidates[35] == 2);
    cr_assert(lanedoku_variant_constraint(variant, 1, &rule));
    cr_expect(!strcmp(rule.name, "Quad") && rule.drawing == LANEDOKU_DRAWING_CORNER && rule.cell_count == 4 &&
              rule.cells[3] == 14 && rule.number_count == 2 && rule.numbers[1] == 5);
    cr_expect(!lanedoku_variant_constraint(variant, 2, &rule));
    lanedoku_variant_free(variant);
}

Test(variants, padding_costs_one_cell_and_an_answer_of_nothing_else_is_unreadable) {
    lanedoku_variant *variant = read_text(".Shape~4x4.Cage~3~R1C1~R1C2.~R4C4_1");
    const lanedoku_variant *batch[] = {variant, variant, variant, NULL};
    uint8_t answers[4][16] = {{1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1}};
    memcpy(answers[1], answers[0], sizeof *answers);
    answers[1][0] = UINT8_MAX;
    memset(answers[2], UINT8_MAX, sizeof *answers);
    lanedoku_mark marks[4], expected[] = {{LANEDOKU_SCORE_CORRECT, 16, 15, 15},
                                          {LANEDOKU_SCORE_WRONG, 15, 15, 14},
                                          {LANEDOKU_SCORE_UNREADABLE, 0, 15, 0},
                                          {LANEDOKU_SCORE_INVALID, 0, 0, 0}};
    cr_assert(!lanedoku_variant_score_batch(NULL, 4, batch, answers[0], sizeof *answers, marks));
    cr_expect(!memcmp(marks, expected, sizeof marks));
    lanedoku_variant_free(variant);
}

static bool is_connected(const lanedoku_constraint *cage) {
    unsigned reached = 1;
    for (size_t i = 0; i < cage->cell_count * cage->cell_count * cage->cell_count; i++) {
        size_t a = i % cage->cell_count, b = i / cage->cell_count % cage->cell_count;
        int apart = abs(cage->cells[a] / 9 - cage->cells[b] / 9) + abs(cage->cells[a] % 9 - cage->cells[b] % 9);
        if (apart == 1 && reached >> a & 1) reached |= 1U << b;
    }
    return reached + 1 == 1U << cage->cell_count;
}

Test(variants, killers_are_unique_and_cover_the_grid_with_small_cages) {
    enum { COUNT = 20 };
    lanedoku_variant *killers[COUNT];
    uint8_t stated[COUNT][81], found[COUNT][81], verdicts[COUNT];
    cr_assert(!lanedoku_killer_generate_batch(NULL, NULL, COUNT, 5, 0, killers, stated[0], 81));
    cr_assert(!lanedoku_variant_solve_batch(NULL, COUNT, (const Variant *const *)killers, found[0], 81, verdicts));
    cr_expect_arr_eq(stated, found, sizeof found);
    for (int i = 0; i < COUNT; i++) {
        lanedoku_constraint cage;
        uint8_t cover[81] = {0}, once[81];
        for (size_t index = 0; lanedoku_variant_constraint(killers[i], index, &cage); index++) {
            cr_expect(cage.cell_count >= 2 && cage.cell_count <= 5 && is_connected(&cage));
            for (size_t cell = 0; cell < cage.cell_count; cell++) cover[cage.cells[cell]]++;
        }
        cr_expect(verdicts[i] == LANEDOKU_UNIQUE && !variant_clue_count(killers[i]) &&
                  !memcmp(cover, memset(once, 1, 81), 81));
        lanedoku_variant_free(killers[i]);
    }
}

Test(variants, classic_candidates_agree_with_the_census) {
    const char *puzzles[] = {MILLION_PUZZLE, TWO_SOLUTIONS, UNIQUE_PUZZLE, NO_SOLUTION};
    for (int i = 0; i < 4; i++) {
        uint16_t found[81], expected[81], deciding[81];
        cr_assert(!lanedoku_candidates_batch(NULL, NULL, LANEDOKU_TEXT, 1, puzzles[i], 0, 0, found, 0, NULL));
        cr_assert(!lanedoku_ambiguity(NULL, LANEDOKU_TEXT, puzzles[i], expected, deciding));
        cr_expect_arr_eq(found, expected, sizeof found);
    }
}
