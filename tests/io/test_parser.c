#include <criterion/criterion.h>
#include <stdlib.h>

#include "support/samples.h"
#include "support/transcript.h"
#include "text/json_scanner.h"

#define P UNIQUE_PUZZLE
#define S UNIQUE_SOLUTION
#define Q TWO_SOLUTIONS
#define ZEROS "530070000600195000098000060800060003400803001700020006060000280000419005000080079"
#define TAIL "..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79" // P without two cells
#define BAND1 "53..7....\n6..195...\n.98....6.\n"
#define BAND2 "8...6...3\n4..8.3..1\n7...2...6\n"
#define BAND3 ".6....28.\n...419..5\n....8..79\n"
#define GRID BAND1 BAND2 BAND3

static ReadOptions options;

// The text must read the same whole, a byte at a time, and split in two anywhere.
static void expect_read(const char *text, const char *expected) {
    size_t size = strlen(text);
    for (size_t split = 0; split <= size + 1; split += size > 2000 && split < size - 97 ? 97 : 1) {
        char *found =
            split <= size ? transcribe(&options, text, size, split, size) : transcribe(&options, text, size, 1, 1);
        bool is_right = !strcmp(found, expected);
        if (!is_right || split == size)
            cr_expect(is_right, "split at %zu of:\n%.600s\ngave:\n%.600s", split, text, found);
        free(found);
        if (!is_right) return;
    }
}

// Writes the puzzle with the given text around its cells and rows.
static void expect_layout(const char *start, const char *blank, const char *between_cells, const char *between_rows,
                          const char *end) {
    Buffer text = {0};
    buffer_add_text(&text, start);
    for (int cell = 0; cell < CELLS; cell++) {
        if (P[cell] == '.') buffer_add_text(&text, blank);
        else buffer_add_char(&text, P[cell]);
        buffer_print(&text, "%s", cell == CELLS - 1 ? end : cell % 9 == 8 ? between_rows : between_cells);
    }
    expect_read(text.data, "1 " P "\n");
    buffer_free(&text);
}

Test(parser, reads_lines_with_any_ending) {
    expect_read(P "\n" ZEROS "\r\n" Q "\r" P, "1 " P "\n2 " P "\n3 " Q "\n4 " P "\n");
    expect_read("\xef\xbb\xbf" P "\r\n\r\n\r\n" Q "\r\n", "1 " P "\n4 " Q "\n");
    expect_read("", "");
    expect_read(" \n\n", "");
}

Test(parser, finds_the_puzzle_among_other_words) {
    expect_read("00015097c6c3 " P "  7.2\n" Q "\tname\n" P ":1:" S "\n[12] " Q "#hard\n",
                "1 " P "\n2 " Q "\n3 " P "\n4 " Q "\n");
    expect_read("12345678901234567890123 " P "\n", "1 " P "\n");
}

Test(parser, skips_titles_counts_and_comments_and_counts_other_text) {
    expect_read("My puzzles\n100000000\n# " Q "\n" P "\nthe end\n\nreally\n",
                "4 " P "\nskipped 2 from 5\ncount 100000000\n");
    expect_read("Grid 01\n" GRID "Grid 02\n" GRID, "2 " P "\n12 " P "\n");
    expect_read("[Puzzle]\n9\n" GRID, "3 " P "\n");
    expect_read("hello\tworld\n",
                "failed: no puzzle found; the input starts \"hello\\x09world\" (a size other than 9x9 needs --size)\n");
}

Test(parser, names_damage_and_reads_on) {
    expect_read("3" TAIL "\n553" TAIL "\n5o" TAIL "\n53..7....6..195....98\n" Q "\n",
                "1 invalid: 80 cells, not 81\n2 invalid: 82 cells, not 81\n3 invalid: the letter O at r1c2 is no "
                "symbol of a 9x9 grid\n"
                "4 invalid: 21 cells, not 81\n5 " Q "\n");
    expect_read("3" TAIL "," S "\n", "1 invalid: 80 cells, not 81\n");
    expect_read("3" TAIL " 7\n", "1 invalid: 80 cells, not 81\n");
    expect_read("invalid\n", "1 invalid: 'invalid' stands in place of a puzzle\n");
}

Test(parser, names_spreadsheet_damage_and_other_sizes) {
    expect_read(
        "quizzes,solutions\n8.00E+80,8.12E+80\n",
        "2 invalid: a spreadsheet has turned the puzzle into a number such as 8.00E+80; import the column as text\n");
    expect_read("70000600195000098000060800060003400803001700020006060000280000419005000080079," S "\n",
                "1 invalid: 77 cells, not 81; a spreadsheet may have lost its leading zeros\n");
    expect_read("1..4.4..2..33..2\n1..4\n.4..\n2..3\n3..2\n",
                "1 invalid: 16 cells, not 81; a 4x4 puzzle needs --size 4\n"
                "2 invalid: 16 cells, not 81; a 4x4 puzzle needs --size 4\n");
    for (int rows = 0; rows < 2; rows++) {
        Buffer text = {0};
        for (int i = 0; i < 16; i++)
            buffer_print(&text, "%s", rows ? "1 . . 12 . 3 . . 16 . . 5 . . 10 .\n" : "1..C.3..G..5..A.");
        expect_read(text.data, "1 invalid: 256 cells, not 81; a 16x16 puzzle needs --size 16\n");
        buffer_free(&text);
    }
}

Test(parser, reads_tables) {
    expect_read("Solution;\"Puzzle\"\n" S ";\"" P "\"\n;\n" S ";\n",
                "2 " P "\n4 invalid: the puzzle cell, in column 2, is empty\n");
    expect_read(",name,puzzle\n0,\"a, \"\"b\"\"\"," ZEROS "\n", "2 " P "\n");
    expect_read("1\t" P "\t" S "\n2\t\t" S "\n" Q "\n",
                "1 " P "\n2 invalid: the puzzle cell, in column 2, is empty\n3 " Q "\n");
    expect_read(P "," S "\nn/a," S "\n", "1 " P "\n2 invalid: column 1 does not hold a puzzle\n");
    expect_read("Sudoku, easy\n1," P "\n", "2 " P "\n");
    expect_read("puzzle,id\n" P ",1\nid,puzzle\n2," Q "\n" GRID, "2 " P "\n4 " Q "\n5 " P "\n");
}

Test(parser, tells_a_spreadsheet_s_padding_from_blanks) {
#define EMPTY_ROW ",,,,,,,,\n"
    expect_read("#,puzzle\n#N/A," P "\n#2," Q "\n", "2 " P "\n3 " Q "\n");
    expect_read("My grids" EMPTY_ROW EMPTY_ROW GRID EMPTY_ROW BAND1 EMPTY_ROW BAND2 BAND3 EMPTY_ROW EMPTY_ROW,
                "3 " P "\n13 " P "\n");
    expect_read(EMPTY_ROW "1" EMPTY_ROW EMPTY_ROW EMPTY_ROW EMPTY_ROW EMPTY_ROW EMPTY_ROW EMPTY_ROW EMPTY_ROW,
                "1 .........1.......................................................................\n");
    char commas[CELLS] = {0};
    expect_read(memset(commas, ',', 3),
                "failed: no puzzle found; the input starts \",,,\" (a size other than 9x9 needs --size)\n");
    char *found = transcribe(&options, memset(commas, ',', CELLS - 1), CELLS - 1, CELLS, CELLS);
    cr_expect(strstr(found, "no puzzle found"));
    free(found);
}

Test(parser, obeys_the_chosen_column_and_layout) {
    options.columns[PART_PUZZLE].name = "answer";
    expect_read("puzzle,answer\n" P "," S "\n" P "\n",
                "2 " S "\n3 invalid: the row has too few fields to hold the puzzle column\n");
    expect_read("a,b\n" P "," S "\n", "failed: no header before this line has a column named 'answer'\n");
    options = (ReadOptions){.columns[PART_PUZZLE].number = 2};
    expect_read("a,b\n" P "," S "\n" P ",\n", "2 " S "\n3 invalid: the puzzle cell, in column 2, is empty\n");
    options = (ReadOptions){.columns[PART_PUZZLE].number = 1};
    expect_read("a,b\n" P "," S "\n" Q "\n", "2 " P "\n3 " Q "\n");
    options = (ReadOptions){.layout = INPUT_LINE};
    expect_read(P "\n" GRID, "1 " P "\n2 invalid: this puzzle is not in the layout that --input names\n");
    options = (ReadOptions){.layout = INPUT_GRID};
    expect_read(GRID P "\n", "1 " P "\n10 invalid: this puzzle is not in the layout that --input names\n");
}

Test(parser, reads_cells_with_every_blank_and_separator) {
    static const char *const blanks[] = {".", "0", "_", "x", "*", "-1", ""}, *const separators[] = {",",  "\t", ";",
                                                                                                    ", ", " ",  ""};
    for (int b = 0; b < 7; b++)
        for (int s = 0; s < (b < 5 ? 6 : b == 5 ? 5 : 4); s++) {
            expect_layout("", blanks[b], separators[s], "\n", "\n");
            expect_layout("", blanks[b], separators[s], separators[s], "");
        }
    expect_layout("", "", ",", ",\n", ",\n");
    expect_layout("", ".", "", " ", "\n");
    expect_layout("\t", ".", "", "\n\t", "\n");
    expect_layout("! ", ".", " ", " !\n! ", " !\n");
}

Test(parser, reads_framed_grids_and_refuses_short_ones) {
    expect_read("*-----------*\n|53.|.7.|...|\n6..195...\n.98....6.\n|---+---+---|\n" BAND2 "\n" BAND3
                "*-----------*\n",
                "2 " P "\n");
    expect_read(BAND1 BAND2 "\n" GRID, "1 invalid: the grid is cut short after 6 of 9 rows\n8 " P "\n");
    expect_read(BAND1 Q "\n", "1 invalid: the grid is cut short after 3 of 9 rows\n4 " Q "\n");
    expect_read("53..7...\n6..195...\n.98....6.\n" BAND2 BAND3 GRID,
                "1 invalid: row 1 of the grid has 8 cells, not 9\n10 " P "\n");
    expect_read(BAND1 BAND2 ".6....28.\n..o419..5\n....8..79",
                "1 invalid: the letter O at r8c3 is no symbol of a 9x9 grid\n");
}

Test(parser, reads_pencilmarks_as_a_line_and_as_lists) {
    Buffer line = {0}, lists = {0}, expected = {0};
    for (int cell = 0; cell < CELLS; cell++) {
        buffer_print(&line, "%s", cell % 2 ? "....5...." : "12......9");
        buffer_print(&lists, "%s%c", cell % 2 ? cell % 3 ? "u5" : "5" : "129", cell % 9 == 8 ? '\n' : ' ');
    }
    buffer_print(&expected, "1 %s\n", line.data);
    expect_read(line.data, expected.data);
    expect_read(lists.data, expected.data);
    line.data[2] = '7';
    expect_read(line.data, "1 invalid: pencilmark 3 is '7', where only 3 or a blank can stand\n");
    buffer_free(&line), buffer_free(&lists), buffer_free(&expected);
}

Test(parser, reads_json) {
    expect_layout("[", "0", ",", ",", "]");
    expect_layout("[\n [", "null", ", ", "],\n [", "]\n]\n");
    expect_layout("{\"id\": 1, \"board\": [\"", ".", "", "\",\"", "\"]}");
    expect_read("[\"" P "\", \"" Q "\", 7]", "1 " P "\n1 " Q "\n1 invalid: the value is not a puzzle\n");
    expect_read("{\"solution\":\"" S "\",\"puzzle\":\"" P "\"}\n\"" Q "\"\n{\"id\":3}\n",
                "1 " P "\n2 " Q "\n3 invalid: the object has no puzzle field\n");
    expect_read("{\n \"name\": \"x]\",\n \"items\": [{\"q\": \"" P "\"},\n {\"q\": \"" Q "\"}]\n}\n" P,
                "3 " P "\n4 " Q "\n6 " P "\n");
}

Test(parser, a_broken_json_line_costs_no_other) {
    expect_read("{\"puzzle\":\"53\n{\"puzzle\":\"" P "\"}\n{\"puzzle\":\n{\"puzzle\":\"" Q "\"}\n",
                "1 invalid: bad JSON: the line ends within a string, at '\"53'\n2 " P
                "\n3 invalid: bad JSON: the value is cut short\n4 " Q "\n");
    char deep[NESTING_LIMIT + 2] = {0};
    expect_read(memset(deep, '[', NESTING_LIMIT + 1), "failed: the JSON is nested deeper than the limit of 64\n");
}

#ifdef HAVE_EXPAT
Test(parser, reads_opensudoku) {
    expect_read("<?xml version=\"1.0\" encoding=\"UTF-16\"?>\n<opensudoku>\n<!-- " Q " -->\n<game data='" ZEROS
                "'/>\n<game/>\n</opensudoku>\n" Q,
                "4 " P "\n5 invalid: the game has no puzzle in its data attribute\n7 " Q "\n");
    expect_read("<opensudoku><game data='" P "'/>", "1 " P "\nfailed: bad XML: the document is cut short\n");
    expect_read("<?xml version='1.0' encoding='Shift_JIS'?>\n<opensudoku><\x96\xbc\x91\x4f/><game data='" P
                "'/></opensudoku>",
                "2 " P "\n");
    expect_read(
        "<?xml version='1.0'?>\n<opensudoku><\xd0\xb8\xd0\xbc\xd1\x8f>caf\xe9</\xd0\xb8\xd0\xbc\xd1\x8f><game data='" P
        "'/></opensudoku>",
        "2 " P "\n");
}

Test(parser, a_saved_game_gives_its_clues_alone) {
    Buffer text = {0};
    buffer_add_text(&text, "<opensudoku><game data='version: 1&#10;");
    for (int cell = 0; cell < CELLS; cell++)
        buffer_print(&text, "%c|%s|%d|", cell % 2 || P[cell] != '.' ? S[cell] : '0', cell % 5 ? "-" : "1,2,",
                     P[cell] == '.');
    buffer_print(&text, "'/></opensudoku>");
    expect_read(text.data, "1 " P "\n");
    buffer_free(&text);
}
#endif

Test(parser, finds_the_stated_solutions) {
    options.reads_solutions = true;
    expect_read("answer;x;quiz\n" S ";1;" P "\n;2;" P "\n" TAIL ";3;" P "\n",
                "2 " P "\n  = " S "\n3 " P "\n  = empty\n4 " P "\n  = unreadable\n");
    expect_read(P "," Q ",\"" S "\"\n" P ",x," Q "\n" P "\n",
                "1 " P "\n  = " S "\n2 " P "\n  = " Q "\n3 " P "\n  = empty\nseveral 1 from 1\n");
    expect_read(P "  " S "\n" P " " S " hard\n", "1 " P "\n  = " S "\n2 " P "\n  = " S "\n");
    expect_read("puzzle,other\n" P ",\n" P "," S "\n", "2 " P "\n  = empty\n3 " P "\n  = " S "\n");
    expect_read(P "\n" P " " S "\n", "1 " P "\n2 " P "\n  = " S "\n");
    options.columns[PART_SOLUTION].name = "other";
    expect_read("puzzle,solution,other\n" P "," Q "," S "\n", "2 " P "\n  = " S "\n");
    expect_read(P "\n", "failed: no header before this line has a column named 'other'\n");
    options.columns[PART_SOLUTION].name = NULL, options.columns[PART_SOLUTION].number = 3;
    expect_read(P "\t" S "\t" Q "\n", "1 " P "\n  = " Q "\n");
}

Test(parser, keeps_records_as_written) {
    options.keeps_source = true;
    expect_read("# note\r\nid,quiz\r\n\r\n1," ZEROS "\r\n2,\"" P "\"",
                "<text># note\r\n<header>id,quiz\r\n<text>\r\n<record>1," ZEROS "\r\n<record>2,\"" P "\"\n");
    expect_read("a,b\n" P ",x\n", "<header>a,b\n<record>" P ",x\n");
    expect_read("2\n" P "\n# note\n" Q " x\r", "<count>2\n<record>" P "\n<text># note\n<record>" Q " x\rcount 2\n");
    expect_read("One\n+---+\n" GRID "+---+\r\n\nTwo\n" BAND1 P "\n",
                "<record>One\n+---+\n" GRID "<trailer>+---+\r\n\n<record>Two\n" BAND1 "<record>" P "\n");
}

Test(parser, never_takes_a_solution_for_its_puzzle) {
    expect_read("solution,clues\n" S "," P "\n" S "," Q "\n", "2 " P "\n3 " Q "\n");
    expect_read("1," P "," S "\n" ZEROS "," S "\n", "1 " P "\n2 " P "\n");
    options.reads_solutions = true;
    expect_read("puzzle,solution\n\"1\"," P "," S "\n", "2 " P "\n  = " S "\n");
    expect_read("easy " P " " S "\nvery hard " P " " S "\n", "1 " P "\n  = " S "\n2 " P "\n  = " S "\n");
}

Test(parser, rows_of_a_puzzle_and_a_solution_are_read_like_any_others) {
    const char *table = "quizzes,solutions\n" P "," S "\n" Q "," S "\r\n" P "," Q "\n" P "," S "\r" P ",x3" TAIL "\n"
                        "x?" TAIL "," S "\n" Q "," S "\n";
    expect_read(table, "2 " P "\n3 " Q "\n4 " P "\n5 " P "\n6 " P
                       "\n7 invalid: '?' at r1c2 is no symbol of a 9x9 grid\n8 " Q "\n");
    options.reads_solutions = true;
    expect_read("puzzle,solution\n" P "," S "\n" Q "," P "\r\n" P ",??" TAIL "\n" Q "," S "\n",
                "2 " P "\n  = " S "\n3 " Q "\n  = " P "\n4 " P "\n  = unreadable\n5 " Q "\n  = " S "\n");
}

Test(parser, a_quoted_field_ends_at_its_closing_quote_and_nowhere_else) {
    expect_read("puzzle,note\n" P ",\"a\r\n" S "\"\n" Q ",\"5\n" P ",x\n",
                "2 " P "\nfailed: a quote opens a field here, and never closes\n");
    expect_read("puzzle,note\n" P ",\"a\n" Q ",b\n\"\n" Q ",5\" wide\n", "2 " P "\n5 " Q "\n");
    expect_read("\"the\nid\",puzzle\n1," P "\n", "3 " P "\n");
    expect_read("id,puzzle\n1,\"" GRID "\"\n2," Q "\n", "2 " P "\n12 " Q "\n");
    options.keeps_source = true;
    expect_read("puzzle,note\n" P ",\"a\r\nb\"\r\n", "<header>puzzle,note\n<record>" P ",\"a\r\nb\"\r\n");
}

Test(parser, names_an_empty_cell_and_spaces_for_blanks) {
    expect_read("puzzle\n\"\"\n53  7    6  195    98    6 8   6   34  8 3  17   2   6 6    28    419  5    8  79\n",
                "2 invalid: the puzzle cell is empty\n3 invalid: its blanks are spaces; write them as . or 0\n");
}

Test(parser, one_line_of_puzzles_is_a_list_only_where_it_is_alone) {
    expect_read("Mine\n" P "," Q " " P "\n\n# the end\n", "2 " P "\n2 " Q "\n2 " P "\n");
    expect_read(P "," Q "\n\n" Q "," P "\n", "1 " P "\n3 " Q "\nseveral 2 from 1\n");
    expect_read("start,later\n" P "," Q "\n", "2 " P "\nseveral 1 from 2\n");
    expect_read("['" P "', '3" TAIL "']", "1 " P "\n1 invalid: 80 cells, not 81\n");
    options.reads_solutions = true;
    expect_read(P " " S " " Q, "1 " P "\n  = " S "\n1 " Q "\n");
}

Test(parser, tells_puzzle_from_solution_by_content) {
    options.reads_solutions = true;
#define SOLVED P "\n  = " S "\n"
    expect_read("label,input\n" S "," P "\n" S "," P "\n", "2 " SOLVED "3 " SOLVED);
    expect_read(S " " P "\n" S " " P "\n", "1 " SOLVED "2 " SOLVED);
    expect_read(P "," S "\n" P "," S "\n" S "," P "\n", "1 " SOLVED "2 " SOLVED "3 " SOLVED);
    expect_read(S ",3" TAIL "\n", "1 invalid: 80 cells, not 81\n  = " S "\n");
    expect_read("{\"y\":\"" S "\",\"x\":\"" P "\"}\n{\"x\":\"" P "\",\"y\":\"" S "\"}\n", "1 " SOLVED "2 " SOLVED);
    expect_read("{\"y\":[\"" S "\"],\"x\":[\"" P "\"]}", "1 " SOLVED);
    expect_read("[[1,\"" S "\",\"" P "\"],[2,\"" P "\",\"" S "\",2.5]]", "1 " SOLVED "1 " SOLVED);
    expect_read("[\"" P "\",\"" S "\"]\n[7,\"" P "\",\"" S "\"]\n", "1 " SOLVED "2 " SOLVED);
    expect_read("{'puzzle': '" P "', 'solution': '" S "'}\npuzzle=" P " solution=" S, "1 " SOLVED "2 " SOLVED);
    expect_read("{\"x\":{\"a\":\"" P "\",\"b\":\"" Q "\"},\"solutions\":{\"b\":\"" S "\",\"a\":\"" S "\"}}",
                "1 " P "\n1 " Q "\nunpaired 1 from 1\n");
    options.columns[PART_SOLUTION].name = "y";
    expect_read("x,y\n" P "," Q "\n", "2 " P "\n  = " Q "\n");
    expect_read("x y\n" P " " Q "\n", "2 " P "\n  = " Q "\n");
    expect_read("{\"x\":\"" P "\",\"y\":\"" Q "\"}\n{\"x\":\"" P "\"}", "1 " P "\n  = " Q "\n2 " P "\n  = empty\n");
}

Test(parser, json_objects_are_records_or_collections) {
#define TWO_FIELDS "{\"a\":\"" P "\",\"b\":\"" Q "\"}"
    expect_read(TWO_FIELDS "\n", "1 " P "\n1 " Q "\n");
    expect_read(TWO_FIELDS "\n" TWO_FIELDS, "1 " P "\n2 " P "\nseveral 2 from 1\n");
    expect_read("[" TWO_FIELDS "]", "1 " P "\nseveral 1 from 1\n");
    expect_read("{\"puzzle\":{\"0\":null,\"1\":\"" P "\"},\"id\":{\"0\":5,\"1\":6}}",
                "1 invalid: the value is not a puzzle\n1 " P "\n");
    expect_read("{\"id\":\"12345678901234567890123\",\"t\":NaN,\"u\":\"\\u0000\",\"x\":\"" P "\"}", "1 " P "\n");
    options.columns[PART_PUZZLE].name = "meta.b";
    expect_read("{\"b\":\"" P "\",\"meta\":" TWO_FIELDS "}\n" TWO_FIELDS,
                "1 " Q "\n2 invalid: the object has no puzzle field\n");
    options.columns[PART_PUZZLE].name = "b";
    expect_read("{\"columns\":[\"a\",\"b\"],\"data\":[[\"" P "\",\"" Q "\"]]}", "1 " Q "\n");
    options = (ReadOptions){.reads_solutions = true};
    expect_read("{\"puzzles\":[\"" P "\",\"" Q "\"],\"solutions\":[\"" S "\"]}",
                "1 " P "\n1 " Q "\nunpaired 1 from 1\n");
}

Test(parser, a_syntax_error_costs_the_whole_document) {
    expect_read("[\n\"" P "\",\n\"" Q "\",\n]\n" P, "4 invalid: bad JSON: a value is expected, at ']'\n5 " P "\n");
    expect_read("[\n \"" P "\",\n \"" Q "\"\n", "3 invalid: bad JSON: the value is cut short\n");
}

Test(parser, a_player_s_progress_is_no_puzzle) {
    expect_read("[Puzzle]\n" GRID "[State]\n" GRID "[PencilMarks]\n,,12,,,,,,\n[Puzzle]\n" GRID, "2 " P "\n24 " P "\n");
    expect_read("[State]\n" GRID, "2 " P "\n");
}

Test(parser, hodoku_lines_keep_their_deleted_candidates) {
    expect_read(":0000:x:+5+3" TAIL ":::\n", "1 " P "\n");
    char *found = transcribe(&options, ":0000:x:+53" TAIL ":113 213::", CELLS + 19, SIZE_MAX, 1);
    cr_expect(!strncmp(found, "1 ....5......3........3456789123456789", 38), "%s", found);
    free(found);
}

static void expect_same_in_pieces(const char *text) {
    char *whole = transcribe(&options, text, strlen(text), SIZE_MAX, 1);
    expect_read(text, whole);
    free(whole);
}

Test(parser, odd_text_reads_the_same_in_any_pieces) {
    expect_same_in_pieces("x = [[5], [\n\"" S "\n");
    options = (ReadOptions){.keeps_source = true};
    expect_same_in_pieces("5\nnone\n95\n" P "\n");
    options = (ReadOptions){.columns[PART_SOLUTION].name = "absent"};
    expect_same_in_pieces("none\n" P "\n");
}

Test(parser, finds_the_puzzle_in_a_link) {
    expect_read("https://a.example/p?s=" ZEROS "&d=3\nhttps://a.example/" Q "/hard\n", "1 " P "\n2 " Q "\n");
}
