// The answer in a model's reply, at every size and in every way of writing a grid.
#include <criterion/criterion.h>

#include "support/samples.h"
#include "support/styles.h"
#include "text/answer.h"

#define P UNIQUE_PUZZLE
#define S UNIQUE_SOLUTION

// `expected` is a line of cells, or NULL for a reply that is unreadable.
static bool has_answer(const lanedoku_geometry *geometry, Span reply, const char *expected) {
    Found found;
    decode_answer(&(Notation){.geometry = geometry}, reply, &found);
    if (found.kind != FOUND_CLUES) return !expected;
    for (int cell = 0; cell < geometry->cells && expected; cell++)
        if (expected[cell] != ".123456789ABCDEFG"[found.values[cell]]) return false;
    return expected;
}

static void expect_answer(const char *reply, const char *expected) {
    cr_expect(has_answer(classic_geometry(), span_of(reply), expected), "%s", reply);
}

Test(answer, reasoning_never_counts) {
    expect_answer("<think>" S "</think>No solution exists", NULL);
    expect_answer("<THINK>" S, NULL);
    expect_answer("Perhaps " S ".</Reasoning> I give up.", NULL);
    expect_answer("<think><answer>" S "</answer>, or not", NULL);
    expect_answer("<answer>" S "</answer></think>", NULL);
    expect_answer(P "<reasoning>" S "</reasoning>", P);
    expect_answer("<answer><think>" P "</think>" S "</answer>", S);
}

Test(answer, the_last_pair_of_tags_is_all_that_counts) {
    expect_answer(S "<answer>none</answer>" S, NULL);
    expect_answer("<answer>" S "</answer> No. <ANSWER>" P "</ANSWER> " S, P);
    expect_answer("<answer>" S "</answer> I could write <answer> again.", S);
    expect_answer(P " <answer>" S, S);
    expect_answer(S "<answer>534678912672195348</answer>", NULL);
}

#define ROWS(label) label "1: 5 3 4 6 7 8 9 1 2\n" label "2: 6 7 2 1 9 5 3 4 8\n" label "3: 1 9 8 3 4 2 5 6 7\n"
#define ALL_ROWS(label)                                                                                                \
    ROWS(label)                                                                                                        \
    label "4: 8 5 9 7 6 1 4 2 3\n" label "5: 4 2 6 8 5 3 7 9 1\n" label "6: 7 1 3 9 2 4 8 5 6\n" label                 \
          "7: 9 6 1 5 3 7 2 8 4\n" label "8: 2 8 7 4 1 9 6 3 5\n" label "9: 3 4 5 2 8 6 1 7 9\n"

Test(answer, without_tags_the_last_grid_counts) {
    expect_answer("The solution is **" S "**. I hope that helps!", S);
    expect_answer(S "\nNo, let me start again from\n" P, P);
    expect_answer(ALL_ROWS("**Row ") "\nAll digits from 1 to 9 occur.", S);
    expect_answer(P "\nLet me check some rows.\n" ROWS("Row ") "These and all the others have every digit just once.",
                  P);
    expect_answer(P "\nLet me check the columns.\n" ALL_ROWS("Column "), P);
    expect_answer(S "\nThat is wrong, and this is right:\n" ROWS("Row ") "Row 4: 8 5", NULL);
    expect_answer("The answer is " S ". Its top band is 534678912672195348198342567 indeed.", S);
    expect_answer(S "\nOr rather 5346789126721953481983425678597", NULL);
}

Test(answer, reasoning_with_many_digits_is_no_grid) {
    expect_answer(S "\nRow 3 has 1, 9, 8, 3 and 4, so it is missing 2,5,6,7.", S);
    expect_answer(
        S "\n- r1c3: candidates {1,2,4} -> 4\n- r1c4: candidates {2,6} -> 6\n- r1c6: candidates {2,4,8} -> 8\n", S);
    expect_answer(P "\nThe first three rows were hard.\nSo the result is " S ", as stated.\nThat is all there is.", S);
    expect_answer("\u7b54\u6848\u662f\uff1a\n" ALL_ROWS("Row ") "\u6bcf\u884c\u90fd\u6709 1-9", S);
}

// `form` starts each row, and may use its number twice.
static void expect_answer_in_rows(const char *start, const char *form, const char *gap, const char *end) {
    Buffer reply = {0};
    buffer_print(&reply, "The solution is this.\n\n%s", start);
    for (int cell = 0; cell < 81; cell++) {
        if (cell % 9 == 0) buffer_print(&reply, form, cell / 9 + 1, cell / 9 + 1);
        buffer_print(&reply, "%c%s", S[cell], cell % 9 == 8 ? end : gap);
    }
    expect_answer(reply.data, S);
    buffer_free(&reply);
}

Test(answer, rows_are_read_as_models_write_them) {
    expect_answer_in_rows("", "Row %d: ", "", "\n\n");
    expect_answer_in_rows("", "%d. Row %d: ", " ", "\n");
    expect_answer_in_rows("", "%d. **Row %d:** ", ", ", "\n");
    expect_answer_in_rows("", "Row %d - ", " ", "\n");
    expect_answer_in_rows("", "R%d \u2192 ", " ", "\n");
    expect_answer_in_rows("", "R%d -> ", " ", "\n");
    expect_answer_in_rows("{\"solution\": \"", "", " ", "\\n");
    expect_answer_in_rows("", "\\textcolor{red}{", "} & \\textcolor{red}{", "} \\\\ \\cline{1-9}\n");
    expect_answer_in_rows("", "Row %d: ", "", ", ");
    expect_answer_in_rows("{\n", "  \"row%d\": [\n    ", ",\n    ", "\n  ],\n");
    expect_answer("#### " S, S);
    expect_answer(S "\n________________________________________________________________________________", S);
    expect_answer("<think>a</reasoning>" S, NULL);
    expect_answer(
        "5 3 4 6 7 8 9 1 -2\n672195348\n198342567\n859761423\n426853791\n713924856\n961537284\n287419635\n345286179",
        NULL);
}

Test(answer, prose_of_any_length_hides_no_grid_of_letters_or_of_wide_rows) {
    for (int form = 0; form < 3; form++)
        for (int lines = 0; lines < 60; lines++) {
            Buffer reply = {0};
            for (int cell = 0; cell < 81; cell++)
                buffer_print(&reply, "%*c%s", form == 2 ? 40 : 1, "Aa1"[form] + S[cell] - '1',
                             cell % 9 == 8 ? "\n" : " ");
            for (int line = 0; line < lines; line++) buffer_print(&reply, "That is truly just so, trust us.\n");
            Found found;
            decode_answer(&(Notation){classic_geometry(), .symbols = form < 2 ? SYMBOLS_LETTERS : SYMBOLS_UNKNOWN},
                          buffer_span(&reply), &found);
            cr_expect(found.kind == FOUND_CLUES && found.is_full && found.values[80] == 9, "%s", reply.data);
            buffer_free(&reply);
        }
}

Test(answer, every_style_of_grid_is_read_at_every_size) {
    static const char *const around[][2] = {{"", ""},
                                            {"<answer>", "</answer>"},
                                            {"So r1c3 must be 4.\n\n```\n", "```\nEach row has 1 to 9, as it should."}};
    Random random = {1};
    for (int size = 4; size <= 16; size += size == 4 ? 2 : size < 12 ? 3 : 4) {
        lanedoku_geometry *geometry;
        cr_assert(!lanedoku_geometry_new(size, 0, 0, NULL, &geometry, NULL));
        for (unsigned round = 0; round < 6 * GRID_STYLE_COUNT; round++) {
            const GridStyle *style = &GRID_STYLES[round / 6];
            if (size != 9 && !(style->traits & ANY_SIZE)) continue;
            StyledFile file = {&random, geometry, .has_no_blank_rows = true};
            if (round % 2) add_styled_grid(&file, style);
            buffer_print(&file.text, "\n%s", around[round % 3][0]);
            file.puzzles.size = 0;
            add_styled_grid(&file, style);
            buffer_print(&file.text, "%s", around[round % 3][1]);
            // Long prose is passed in pieces, whose edges must hide no grid.
            for (unsigned lines = round % 3 == 1 ? 0 : random_below(&random, 60); lines; lines--)
                buffer_print(&file.text, "\nThis is the reason that r1c%u is not a %u.", 1 + lines % 4, 4 - lines % 4);
            cr_expect(has_answer(geometry, buffer_span(&file.text), file.puzzles.data), "size %d:\n%s", size,
                      file.text.data);
            styled_file_free(&file);
        }
        lanedoku_geometry_free(geometry);
    }
}
