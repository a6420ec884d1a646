// The calls that take any geometry: decoding, visiting solutions, auditing, splitting and scoring.
#include <criterion/criterion.h>

#include "lanedoku.h"
#include "support/samples.h"

#define P UNIQUE_PUZZLE
#define S UNIQUE_SOLUTION

static lanedoku_geometry *geometry_of_size(int size) {
    lanedoku_geometry *geometry;
    cr_assert(!lanedoku_geometry_new(size, 0, 0, NULL, &geometry, NULL));
    return geometry;
}

Test(public_calls, decode_reads_any_spelling_and_names_a_failure) {
    char grid[CELLS], problem[LANEDOKU_PROBLEM_SIZE];
    const char *link = "https://a.example/?p=" P;
    cr_assert(!lanedoku_decode(NULL, LANEDOKU_TEXT, LANEDOKU_AS_PUZZLE, link, strlen(link), grid, NULL, problem));
    cr_expect(!memcmp(grid, P, CELLS));
    cr_expect(lanedoku_decode(NULL, LANEDOKU_TEXT, LANEDOKU_AS_PUZZLE, P, CELLS - 1, grid, NULL, problem));
    cr_expect_str_eq(problem, "80 cells, not 81");
    cr_expect(lanedoku_decode(NULL, LANEDOKU_TEXT, LANEDOKU_AS_PUZZLE, P " " P, 2 * CELLS + 1, grid, NULL, problem));
    cr_expect_str_eq(problem, "the text holds several puzzles");
}

// The first has 1-9A-G, the second 0-9A-F, and the third could have either.
Test(public_calls, each_text_of_a_batch_has_its_own_symbols) {
    enum { SIZE = 12, LENGTH = SIZE * SIZE };
    char text[3][LENGTH];
    uint8_t grids[3][LENGTH], symbols[3] = {0};
    memset(text, '.', sizeof text);
    memcpy(text[0], "1C", 2), memcpy(text[1], "01", 2), memcpy(text[2], "12", 2);
    lanedoku_geometry *geometry = geometry_of_size(SIZE);
    cr_assert(!lanedoku_decode_batch(NULL, geometry, LANEDOKU_VALUES, LANEDOKU_AS_PUZZLE, LANEDOKU_SYMBOLS_UNKNOWN, 3,
                                     text[0], (int64_t[]){0, LENGTH, 2L * LENGTH, 3L * LENGTH}, grids, LENGTH,
                                     symbols));
    cr_expect(!memcmp(symbols, "\1\2\2", 3));
    cr_expect(!memcmp(grids[0], "\1\14", 2) && !memcmp(grids[1], "\1\2", 2) && !memcmp(grids[2], "\2\3", 2));
    lanedoku_geometry_free(geometry);
}

static int count_down(void *left, const void *solution) {
    cr_assert(!memchr(solution, 0, 16));
    return --*(int *)left == 0;
}

Test(public_calls, every_solution_is_visited_up_to_a_limit_or_a_cancel) {
    lanedoku_geometry *geometry = geometry_of_size(4);
    uint8_t empty[16] = {0}, verdict;
    int left = 1000;
    cr_assert(!lanedoku_solutions(NULL, geometry, LANEDOKU_VALUES, empty, 0, count_down, &left, &verdict));
    cr_expect(left == 1000 - 288 && verdict == LANEDOKU_MULTIPLE);
    left = 1000;
    cr_assert(!lanedoku_solutions(NULL, NULL, LANEDOKU_TEXT, EMPTY_GRID, 700, count_down, &left, NULL));
    cr_expect_eq(left, 300);
    cr_expect_eq(lanedoku_solutions(NULL, NULL, LANEDOKU_TEXT, EMPTY_GRID, 0, count_down, &left, NULL),
                 LANEDOKU_ERROR_CANCELLED);
    cr_expect_eq(left, 0);
    lanedoku_geometry_free(geometry);
}

Test(public_calls, an_audit_gives_each_finding) {
    char puzzles[] = P TWO_SOLUTIONS TWO_SOLUTIONS P "?" P, solutions[] = S EMPTY_GRID S EMPTY_GRID S;
    uint8_t findings[5];
    lanedoku_audit *audit;
    cr_assert(!lanedoku_audit_new(NULL, 2 * LANEDOKU_FINDING_LEAK - 1, 0, &audit, NULL));
    cr_assert(!lanedoku_audit_exclude(NULL, audit, LANEDOKU_TEXT, 1, P, CELLS, NULL));
    cr_assert(
        !lanedoku_audit_batch(NULL, audit, LANEDOKU_TEXT, 5, puzzles, CELLS, solutions, CELLS, findings, NULL, NULL));
    enum {
        LEAK = LANEDOKU_FINDING_LEAK | LANEDOKU_FINDING_NOT_MINIMAL,
        MANY = LANEDOKU_FINDING_NOT_UNIQUE,
        WRONG = LANEDOKU_FINDING_WRONG_SOLUTION
    };
    cr_expect(
        !memcmp(findings, (uint8_t[]){LEAK, MANY, MANY | WRONG | LANEDOKU_FINDING_DUPLICATE, LEAK | WRONG, MANY}, 5));
    cr_expect(lanedoku_audit_exclude(NULL, audit, LANEDOKU_TEXT, 1, P, CELLS, NULL));
    lanedoku_audit_free(audit);
}

Test(public_calls, a_copy_of_the_puzzle_earns_no_blanks_and_padding_costs_one_cell) {
    uint8_t answers[4][CELLS];
    lanedoku_mark marks[4];
    for (int i = 0; i < 3; i++)
        cr_assert(
            !lanedoku_decode(NULL, LANEDOKU_VALUES, LANEDOKU_AS_ANSWER, i ? S : P, CELLS, answers[i], NULL, NULL));
    answers[2][2] = 100;
    memset(answers[3], UINT8_MAX, CELLS);
    cr_assert(!lanedoku_score_batch(NULL, NULL, LANEDOKU_TEXT, 4, P, 0, answers[0], CELLS, marks));
    lanedoku_mark expected[] = {{LANEDOKU_SCORE_WRONG, 30, 51, 0},
                                {LANEDOKU_SCORE_CORRECT, 81, 51, 51},
                                {LANEDOKU_SCORE_WRONG, 80, 51, 50},
                                {LANEDOKU_SCORE_UNREADABLE, 0, 51, 0}};
    cr_expect(!memcmp(marks, expected, sizeof marks));
}
