#include "support/styles.h"

#define FRAME "+-------+-------+-------+\n"
#define BOX_FRAME "├───────┼───────┼───────┤\n"
#define FULL_FRAME "+---+---+---+---+---+---+---+---+---+\n"
#define MARKDOWN_RULE "|---|---|---|---|---|---|---|---|---|\n"

// clang-format off
const GridStyle GRID_STYLES[] = {
    {"", "", ".", "", "", "", "\n", "", "", NEEDS_NO_GAP | ANY_SIZE},
    {"Grid 01\n", "", "0", "", "", "", "\r\n", "", "", NEEDS_NO_GAP | ANY_SIZE},
    {"", "", "-", "", "", "", "\n", "", "", NEEDS_NO_GAP | ANY_SIZE},
    {"", "", "-", "", " ", " | ", "\n", "------+-------+------\n", "", ANY_SIZE},
    {"", "", "-", "", "", " ", "\n", "\n", "", ANY_SIZE},
    {"", "", "-", "", "", "|", "\n", "---|---|---\n", "", NEEDS_CORNERS},
    {"", "", ".", "", "", "|", "\n", "---|---|---\n", "", ANY_SIZE},
    {FRAME, "| ", ".", "", " ", " | ", " |\n", FRAME, FRAME, NEEDS_NO_GAP | ANY_SIZE},
    {FRAME, "| ", " ", "", " ", " | ", " |\n", FRAME, FRAME, 0},
    {BOX_FRAME, "│ ", "·", "", " ", " │ ", " │\n", BOX_FRAME, BOX_FRAME, NEEDS_NO_GAP | ANY_SIZE},
    {BOX_FRAME, "║ ", " ", "", " │ ", " ║ ", " ║\n" BOX_FRAME, "", "", 0},
    {FULL_FRAME, "| ", " ", "", " | ", " || ", " |\n" FULL_FRAME, "", "", 0},
    {"    1 2 3   4 5 6   7 8 9\n  " FRAME, "% | ", ".", "", " ", " | ", " |\n", "  " FRAME, "  " FRAME, 0},
    {"  A B C D E F G H I\n", "# ", ".", "", " ", " ", " #\n", "", "", NEEDS_NO_GAP},
    {"   0  1  2  3  4  5  6  7  8\n", "@  ", "0", "", "  ", "  ", "\n", "", "", 0},
    {"", "r#: ", ".", "", "", " ", "\n", "", "", 0},
    {"", "", ".", "", "", "", "  ED=7.1/1.2/1.2\n", "", "", 0},
    {"| | | | | | | | | |\n" MARKDOWN_RULE, "| ", "", "", " | ", " | ", " |\n", "", "", 0},
    {"|1|2|3|4|5|6|7|8|9|\n" MARKDOWN_RULE, "|", ".", "", "|", "|", "|\n", "", "", 0},
    {"| | c1 | c2 | c3 | c4 | c5 | c6 | c7 | c8 | c9 |\n|---" MARKDOWN_RULE, "| r# | ", " ", "", " | ", " | ", " |\n", "", "", 0},
    {"", "", "", "", ",", ",", "\n", "", "", NEEDS_NO_GAP | ANY_SIZE},
    {"", "\"", "", "", "\";\"", "\";\"", "\"\r\n", "", "", ANY_SIZE},
    {"", "", "", ",0", ";", ";", "\n", "", "", ANY_SIZE},
    {"", "", "NaN", ".0", "\t", "\t", "\n", "", "", ANY_SIZE},
    {"0,1,2,3,4,5,6,7,8\n", "", "0", "", ",", ",", "\n", "", "", NEEDS_NO_GAP},
    {"0,1,2,3,4,5,6,7,8\n", "", "", ".0", ",", ",", "\n", "", "", 0},
    {",0,1,2,3,4,5,6,7,8\n", "@,", "", "", ",", ",", "\n", "", "", NEEDS_NO_GAP},
    {",0,1,2,3,4,5,6,7,8\n", "@,", "0", "", ",", ",", "\n", "", "", 0},
    {"\"\",\"V1\",\"V2\",\"V3\",\"V4\",\"V5\",\"V6\",\"V7\",\"V8\",\"V9\"\n", "\"#\",", "NA", "", ",", ",", "\n", "", "", 0},
    {"\t1\t2\t3\t4\t5\t6\t7\t8\t9\n", "%\t", "", "", "\t", "\t", "\n", "", "", 0},
    {"A,B,C,D,E,F,G,H,I\n", "", "", "", ",", ",", "\n", "", "", NEEDS_NO_GAP},
    {"", "Row #,", "", "", ",", ",", "\n", "", "", 0},
    {"Sudoku,,,,,,,,,,\n,,,,,,,,,,\n", ",,", "", "", ",", ",", "\n", "", "", NEEDS_CORNERS},
    {",,,,,,,,,\n", ",", "0", "", ",", ",", "\n", "", "", ANY_SIZE},
    {",,,,,,,,,\n", ",", "", "", ",", ",", "\n", "", "", NEEDS_CORNERS | ANY_SIZE},
    {"", "", "", "", ",", ",,", "\n", ",,,,,,,,,,\n", "", NEEDS_CORNERS},
    {"", "", ".", "", ",", ",", ",,,,\n", "", "", ANY_SIZE},
    {"board = [\n", "    [", "0", "", ", ", ", ", "],  // row #\n", "\n", "]\n", NEEDS_NO_GAP | ANY_SIZE},
    {"[\n", "  [", "None", "", ", ", ", ", "],\n", "", "];\n", ANY_SIZE},
    {"int grid[9][9] =\n{\n", "  {", "0", "", ",", ",", "},\n", "", "};\n", ANY_SIZE},
    {"const b = [", "['", ".", "", "','", "','", "'],", "", "];\n", ANY_SIZE},
    {"x = np.array((", "(", "0", "", ", ", ", ", "),\n", "", "), dtype=int)\n", ANY_SIZE},
    {"rows = [\n", "  \"", ".", "", "", "", "\",\n", "", "]\n", ANY_SIZE},
    {"flat = [\n", "  ", "0", "", ", ", ", ", ",\n", "", "]\n", ANY_SIZE},
    {"[", "[", "0", "", " ", " ", "]\n ", "", "]\n", ANY_SIZE},
    {"", "[", "0", "", ", ", ", ", "]\n", "", "", NEEDS_NO_GAP | ANY_SIZE},
    {"", "", "-", "", "", "", "", "", "\n", ANY_SIZE},
    {"     0    1    2    3    4    5    6    7    8\n", "@  ", "NaN", ".0", "  ", "  ", "\n", "", "", 0},
    {"", "Row #: ", ".", "", "", "", "\n", "", "", 0},
    {"int[][] b = new int[][] {\n", "new int[] {", "0", "", ", ", ", ", "},\n", "", "};\n", ANY_SIZE},
    {"const char *p =\n", "  \"", "0", "", "", "", "\"\n", "", "", ANY_SIZE},
    {"[", " ", "0", "", " ", " ", "\n", "", "]\n", ANY_SIZE},
    {"rows:\n", "  - \"", ".", "", "", "", "\"\n", "", "", ANY_SIZE},
    {"", "- [", "0", "", ", ", ", ", "]\n", "", "", ANY_SIZE},
    {"<grid>\n", " <row>", ".", "", "", "", "</row>\n", "", "</grid>\n", ANY_SIZE},
    {"<table>\n", "<tr><td>", "", "", "</td><td>", "</td><td>", "</td></tr>\n", "", "</table>\n", NEEDS_CORNERS | ANY_SIZE},
    {"\\begin{array}{|ccc|}\n", "", "0", "", " & ", " & ", " \\\\\n", "\\hline\n", "\\end{array}\n", ANY_SIZE},
    {"", "", "+", "", " ", " ", "\n", "", "", ANY_SIZE},
    {"", "", ".", "", " ", " | ", "\n", "––––––+–––––––+––––––\n", "", ANY_SIZE},
};
// clang-format on
const unsigned GRID_STYLE_COUNT = sizeof GRID_STYLES / sizeof GRID_STYLES[0];

const ListStyle LIST_STYLES[] = {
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
const unsigned LIST_STYLE_COUNT = sizeof LIST_STYLES / sizeof LIST_STYLES[0];

// Its rows are shifts of one another, and the first is not in order, since that may be a heading.
static char solution_at(const lanedoku_geometry *geometry, unsigned shift, int cell) {
    int row = cell / geometry->size, column = cell % geometry->size;
    int value = (geometry->box_columns * row + row / geometry->box_rows + column + (int)shift) % geometry->size;
    return "123456789ABCDEFG"[geometry->size - 1 - value];
}

// Sparse puzzles have blank rows and columns, which are the hard cases. The highest symbol shows their series.
static void draw_puzzle(StyledFile *file, bool needs_corners, char *puzzle, char *solution) {
    int size = file->geometry->size, cells = file->geometry->cells;
    unsigned density = 15 + random_below(file->random, 30), shift = random_below(file->random, (unsigned)size);
    for (int cell = 0; cell < cells; cell++) {
        solution[cell] = solution_at(file->geometry, shift, cell);
        bool is_needed = cell == cells / 2 + 1 || (needs_corners && cell % (size + 1) == 0) ||
                         (size > 9 && solution[cell] == 'A' + size - 10);
        puzzle[cell] = (char)(random_below(file->random, 100) < density || is_needed ? solution[cell] : '.');
    }
    puzzle[2] = puzzle[3] = '.';
    buffer_print(&file->puzzles, "%.*s\n", cells, puzzle);
}

static void mark_cell(StyledFile *file) { buffer_add(&file->places, &file->text.size, sizeof(size_t)); }

static void add_filled_in(Buffer *out, const char *text, int row) {
    for (; *text; text++)
        if (*text == '#' || *text == '@') buffer_print(out, "%d", row + (*text == '#'));
        else buffer_add_char(out, (char)(*text == '%' ? 'A' + row : *text));
}

void add_styled_grid(StyledFile *file, const GridStyle *style) {
    const lanedoku_geometry *geometry = file->geometry;
    Buffer *out = &file->text;
    char puzzle[MOST_CELLS], solution[MOST_CELLS];
    draw_puzzle(file, style->traits & NEEDS_CORNERS || file->has_no_blank_rows, puzzle, solution);
    buffer_add_text(out, style->top);
    for (int cell = 0; cell < geometry->cells; cell++) {
        int row = cell / geometry->size, column = cell % geometry->size;
        if (row && !column && row % geometry->box_rows == 0) buffer_add_text(out, style->between_bands);
        if (!column) add_filled_in(out, style->left, row);
        mark_cell(file);
        if (puzzle[cell] == '.') buffer_add_text(out, style->blank);
        else if (*style->digit_end && puzzle[cell] > '9')
            buffer_print(out, "%d%s", puzzle[cell] - 'A' + 10, style->digit_end);
        else buffer_print(out, "%c%s", puzzle[cell], style->digit_end);
        const char *gap = (column + 1) % geometry->box_columns ? style->between_cells : style->between_boxes;
        add_filled_in(out, column + 1 < geometry->size ? gap : style->right, row);
    }
    buffer_add_text(out, style->bottom);
}

void add_styled_list(StyledFile *file, const ListStyle *style, int count) {
    Buffer *out = &file->text;
    int cells = file->geometry->cells;
    buffer_add_text(out, style->start);
    for (int number = 0; number < count; number++) {
        char puzzle[MOST_CELLS], solution[MOST_CELLS];
        draw_puzzle(file, false, puzzle, solution);
        for (const char *c = style->record; *c; c++) {
            if (*c == 'N') buffer_add_number(out, (uint64_t)number);
            else if (*c == 'S') buffer_add(out, solution, (size_t)cells);
            else if (*c != 'P') buffer_add_char(out, *c);
            for (int cell = 0; *c == 'P' && cell < cells; cell++) {
                mark_cell(file);
                buffer_add_char(out, puzzle[cell]);
            }
        }
        buffer_add_text(out, number + 1 < count ? style->between : style->end);
    }
}

void styled_file_free(StyledFile *file) {
    buffer_free(&file->text);
    buffer_free(&file->puzzles);
    buffer_free(&file->places);
}
