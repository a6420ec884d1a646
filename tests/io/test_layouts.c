// Puzzles written in any layout all come back, alone and in files that mix layouts.
#include <criterion/criterion.h>
#include <stdlib.h>

#include "grid/random.h"
#include "io/span.h"
#include "support/samples.h"
#include "support/transcript.h"

// In these strings # is the row's number from 1, @ its number from 0, and % its letter.
typedef struct {
    const char *top, *left, *blank, *digit_end, *between_cells, *between_boxes, *right, *between_bands, *bottom;
    bool needs_corners; // Without clues in the outer rows and columns, its margins are ambiguous.
} GridStyle;

#define FRAME "+-------+-------+-------+\n"
#define BOX_FRAME "├───────┼───────┼───────┤\n"
#define FULL_FRAME "+---+---+---+---+---+---+---+---+---+\n"
#define MARKDOWN_RULE "|---|---|---|---|---|---|---|---|---|\n"

// clang-format off
static const GridStyle GRID_STYLES[] = {
    {"", "", ".", "", "", "", "\n", "", "", false},
    {"Grid 01\n", "", "0", "", "", "", "\r\n", "", "", false},
    {"", "", "-", "", "", "", "\n", "", "", false},
    {"", "", "-", "", " ", " | ", "\n", "------+-------+------\n", "", false},
    {"", "", "-", "", "", " ", "\n", "\n", "", false},
    {"", "", "-", "", "", "|", "\n", "---|---|---\n", "", true},
    {"", "", ".", "", "", "|", "\n", "---|---|---\n", "", false},
    {FRAME, "| ", ".", "", " ", " | ", " |\n", FRAME, FRAME, false},
    {FRAME, "| ", " ", "", " ", " | ", " |\n", FRAME, FRAME, false},
    {BOX_FRAME, "│ ", "·", "", " ", " │ ", " │\n", BOX_FRAME, BOX_FRAME, false},
    {BOX_FRAME, "║ ", " ", "", " │ ", " ║ ", " ║\n" BOX_FRAME, "", "", false},
    {FULL_FRAME, "| ", " ", "", " | ", " || ", " |\n" FULL_FRAME, "", "", false},
    {"    1 2 3   4 5 6   7 8 9\n  " FRAME, "% | ", ".", "", " ", " | ", " |\n", "  " FRAME, "  " FRAME, false},
    {"  A B C D E F G H I\n", "# ", ".", "", " ", " ", " #\n", "", "", false},
    {"   0  1  2  3  4  5  6  7  8\n", "@  ", "0", "", "  ", "  ", "\n", "", "", false},
    {"", "r#: ", ".", "", "", " ", "\n", "", "", false},
    {"", "", ".", "", "", "", "  ED=7.1/1.2/1.2\n", "", "", false},
    {"| | | | | | | | | |\n" MARKDOWN_RULE, "| ", "", "", " | ", " | ", " |\n", "", "", false},
    {"|1|2|3|4|5|6|7|8|9|\n" MARKDOWN_RULE, "|", ".", "", "|", "|", "|\n", "", "", false},
    {"| | c1 | c2 | c3 | c4 | c5 | c6 | c7 | c8 | c9 |\n|---" MARKDOWN_RULE, "| r# | ", " ", "", " | ", " | ", " |\n", "", "", false},
    {"", "", "", "", ",", ",", "\n", "", "", false},
    {"", "\"", "", "", "\";\"", "\";\"", "\"\r\n", "", "", false},
    {"", "", "", ",0", ";", ";", "\n", "", "", false},
    {"", "", "NaN", ".0", "\t", "\t", "\n", "", "", false},
    {"0,1,2,3,4,5,6,7,8\n", "", "0", "", ",", ",", "\n", "", "", false},
    {"0,1,2,3,4,5,6,7,8\n", "", "", ".0", ",", ",", "\n", "", "", false},
    {",0,1,2,3,4,5,6,7,8\n", "@,", "", "", ",", ",", "\n", "", "", false},
    {",0,1,2,3,4,5,6,7,8\n", "@,", "0", "", ",", ",", "\n", "", "", false},
    {"\"\",\"V1\",\"V2\",\"V3\",\"V4\",\"V5\",\"V6\",\"V7\",\"V8\",\"V9\"\n", "\"#\",", "NA", "", ",", ",", "\n", "", "", false},
    {"\t1\t2\t3\t4\t5\t6\t7\t8\t9\n", "%\t", "", "", "\t", "\t", "\n", "", "", false},
    {"A,B,C,D,E,F,G,H,I\n", "", "", "", ",", ",", "\n", "", "", false},
    {"", "Row #,", "", "", ",", ",", "\n", "", "", false},
    {"Sudoku,,,,,,,,,,\n,,,,,,,,,,\n", ",,", "", "", ",", ",", "\n", "", "", true},
    {",,,,,,,,,\n", ",", "0", "", ",", ",", "\n", "", "", false},
    {",,,,,,,,,\n", ",", "", "", ",", ",", "\n", "", "", true},
    {"", "", "", "", ",", ",,", "\n", ",,,,,,,,,,\n", "", true},
    {"", "", ".", "", ",", ",", ",,,,\n", "", "", false},
    {"board = [\n", "    [", "0", "", ", ", ", ", "],  // row #\n", "\n", "]\n", false},
    {"[\n", "  [", "None", "", ", ", ", ", "],\n", "", "];\n", false},
    {"int grid[9][9] =\n{\n", "  {", "0", "", ",", ",", "},\n", "", "};\n", false},
    {"const b = [", "['", ".", "", "','", "','", "'],", "", "];\n", false},
    {"x = np.array((", "(", "0", "", ", ", ", ", "),\n", "", "), dtype=int)\n", false},
    {"rows = [\n", "  \"", ".", "", "", "", "\",\n", "", "]\n", false},
    {"flat = [\n", "  ", "0", "", ", ", ", ", ",\n", "", "]\n", false},
    {"[", "[", "0", "", " ", " ", "]\n ", "", "]\n", false},
    {"", "[", "0", "", ", ", ", ", "]\n", "", "", false},
    {"", "", "-", "", "", "", "", "", "\n", false},
    {"     0    1    2    3    4    5    6    7    8\n", "@  ", "NaN", ".0", "  ", "  ", "\n", "", "", false},
    {"", "Row #: ", ".", "", "", "", "\n", "", "", false},
    {"int[][] b = new int[][] {\n", "new int[] {", "0", "", ", ", ", ", "},\n", "", "};\n", false},
    {"const char *p =\n", "  \"", "0", "", "", "", "\"\n", "", "", false},
    {"[", " ", "0", "", " ", " ", "\n", "", "]\n", false},
};
// clang-format on
enum { STYLES = sizeof GRID_STYLES / sizeof GRID_STYLES[0] };

static void add_filled_in(Buffer *out, const char *text, int row) {
    for (; *text; text++)
        buffer_add_char(out, (char)(*text == '#'   ? '1' + row
                                    : *text == '@' ? '0' + row
                                    : *text == '%' ? 'A' + row
                                                   : *text));
}

static void write_grid(Buffer *out, const GridStyle *style, const char puzzle[CELLS]) {
    buffer_add_text(out, style->top);
    for (int cell = 0; cell < CELLS; cell++) {
        if (cell == 27 || cell == 54) buffer_add_text(out, style->between_bands);
        if (cell % 9 == 0) add_filled_in(out, style->left, cell / 9);
        if (puzzle[cell] == '.') buffer_add_text(out, style->blank);
        else buffer_print(out, "%c%s", puzzle[cell], style->digit_end);
        add_filled_in(out,
                      cell % 9 == 8   ? style->right
                      : cell % 3 == 2 ? style->between_boxes
                                      : style->between_cells,
                      cell / 9);
    }
    buffer_add_text(out, style->bottom);
}

// Sparse puzzles have blank rows and columns, which are the hard cases.
static void draw_puzzle(Random *random, bool needs_corners, char puzzle[CELLS]) {
    unsigned density = 15 + random_below(random, 30), shift = random_below(random, 9);
    for (int cell = 0; cell < CELLS; cell++) {
        bool is_clue = random_below(random, 100) < density || cell == 40 || (needs_corners && cell % 10 == 0);
        puzzle[cell] = (char)(is_clue ? '1' + (UNIQUE_SOLUTION[cell] + shift) % 9 : '.');
    }
}

// Compares the puzzles alone, without their lines, and allows a note on other text.
static void expect_puzzles(Random *random, Buffer *text, Buffer *puzzles) {
    char *transcript = transcribe(&(ReadOptions){0}, text->data, text->size, random_below(random, 500),
                                  1 + random_below(random, 2000));
    Buffer found = {0};
    for (const char *line = transcript; *line; line = strchr(line, '\n') + 1)
        if (strncmp(line, "skipped", 7) != 0)
            buffer_add(&found, strchr(line, ' ') + 1, (size_t)(strchr(line, '\n') - strchr(line, ' ')));
    cr_assert(found.data && puzzles->data && found.size == puzzles->size &&
                  !memcmp(found.data, puzzles->data, found.size),
              "%.*s\ngave\n%.1000s", text->size < 2500 ? (int)text->size : 2500, text->data, transcript);
    free(transcript);
    buffer_free(&found);
    buffer_free(text);
    buffer_free(puzzles);
}

static void add_grid(Random *random, const GridStyle *style, Buffer *text, Buffer *puzzles) {
    char puzzle[CELLS];
    draw_puzzle(random, style->needs_corners, puzzle);
    write_grid(text, style, puzzle);
    buffer_print(puzzles, "%.81s\n", puzzle);
}

Test(layouts, grids_come_back_in_every_style) {
    Random random = {1};
    for (int round = 0; round < 100 * STYLES; round++) {
        Buffer text = {0}, puzzles = {0};
        for (int i = 0; i <= round / STYLES % 4; i++) {
            if (i) buffer_add_char(&text, '\n');
            add_grid(&random, &GRID_STYLES[round % STYLES], &text, &puzzles);
        }
        expect_puzzles(&random, &text, &puzzles);
    }
}

Test(layouts, grids_may_follow_one_another_without_a_gap) {
    static const int styles[] = {0, 1, 2, 7, 9, 13, 20, 24, 26, 30, 37, 45};
    Random random = {2};
    for (int round = 0; round < 600; round++) {
        Buffer text = {0}, puzzles = {0};
        for (int i = 0; i <= round % 7; i++) add_grid(&random, &GRID_STYLES[styles[round % 12]], &text, &puzzles);
        expect_puzzles(&random, &text, &puzzles);
    }
}

typedef struct {
    const char *start, *record, *between, *end; // In `record`, P is the puzzle, S a solution and N the record's number.
} ListStyle;

static const ListStyle LIST_STYLES[] = {
    {"", "P", "\n", "\n"},
    {"", "N P 2.6", "\r\n", "\r\n"},
    {"id,puzzle,solution\n", "N,P,S", "\n", "\n"},
    {"a;b\n", "\"S\";\"P\"", "\n", "\n"},
    {"[", "\"P\"", ",", "]\n"},
    {"[\n", " {\"y\": \"S\",\n  \"x\": \"P\"}", ",\n", "\n]\n"},
    {"{\"puzzle\":{", "\"N\":\"P\"", ",", "}}\n"},
    {"{", "\"N\":{\"quiz\":\"P\",\"answer\":\"S\"}", ",", "}\n"},
    {"{\n", " \"levelN\": [\"P\"]", ",\n", "\n}\n"},
    {"{\"columns\":[\"id\",\"x\",\"y\"],\"data\":[", "[N,\"P\",\"S\"]", ",", "]}\n"},
    {"puzzles = [\n", "    'P'", ",\n", "\n]\n"},
    {"", "https://a.example/?p=P&n=N", "\n", "\n"},
    {"", "{\"id\":N,\"puzzle\":\"P\"}", "\n", "\n"},
    {"| id | puzzle |\n|:---|---:|\n", "| N | P |", "\n", "\n"},
    {"[", "{\"0\":\"P\",\"1\":\"S\"}", ",", "]\n"},
    {"{", "\"P\":\"S\"", ",", "}\n"},
    {"a = [\n", "  [\"P\", \"S\"]", ",\n", ",\n]\n"},
    {"a = [\n", "  {\n  id: N,\n  puzzle: 'P',\n  }", ",\n", "\n]\n"},
    {"import x\na = [", "'P'", ", ", "]\nprint(a)\n"},
    {"", "https://a.example/sudoku-P.html", "\n", "\n"},
    {"", "P", ", ", "\n"}, // This one does not mix with others.
};
enum { LISTS = sizeof LIST_STYLES / sizeof LIST_STYLES[0] };

static void add_list(Random *random, const ListStyle *style, int count, Buffer *text, Buffer *puzzles) {
    buffer_add_text(text, style->start);
    for (int number = 0; number < count; number++) {
        char puzzle[CELLS];
        for (int cell = 0; cell < CELLS; cell++)
            puzzle[cell] = (char)(random_below(random, 3) ? '.' : UNIQUE_SOLUTION[cell]);
        buffer_print(puzzles, "%.81s\n", puzzle);
        for (const char *c = style->record; *c; c++)
            if (*c == 'N') buffer_add_number(text, (uint64_t)number);
            else
                buffer_add(text, *c == 'P' ? puzzle : *c == 'S' ? UNIQUE_SOLUTION : c, is_one_of(*c, "PS") ? CELLS : 1);
        buffer_add_text(text, number + 1 < count ? style->between : style->end);
    }
}

// The longest lists pass the limit of a line, and the size of one portion of a backlog.
Test(layouts, lists_come_back_in_every_style_and_at_any_length) {
    Random random = {3};
    for (int round = 0; round < 4 * LISTS; round++) {
        Buffer text = {0}, puzzles = {0};
        add_list(&random, &LIST_STYLES[round % LISTS], (int[]){1, 2, 81, 27000}[round / LISTS], &text, &puzzles);
        expect_puzzles(&random, &text, &puzzles);
    }
}

// After a table, rows of fields are taken for its rows. After JSON Lines, a line that opens a bracket must close it.
Test(layouts, layouts_may_mix_in_a_file) {
    static const int lists[] = {0, 1, 5, 8, 10, 11};
    Random random = {4};
    for (int round = 0; round < 1500; round++) {
        Buffer text = {0}, puzzles = {0};
        for (int part = 0; part < 3; part++) {
            if (random_below(&random, 3))
                add_grid(&random, &GRID_STYLES[random_below(&random, STYLES)], &text, &puzzles);
            else add_list(&random, &LIST_STYLES[lists[random_below(&random, 6)]], 2, &text, &puzzles);
            buffer_add_char(&text, '\n');
        }
        add_list(&random, &LIST_STYLES[random_below(&random, LISTS - 1)], 2, &text, &puzzles);
        expect_puzzles(&random, &text, &puzzles);
    }
}
