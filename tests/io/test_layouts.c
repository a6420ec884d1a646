// Puzzles written in any layout all come back, alone and in files that mix layouts. Damaged ones never pass as sound.
#include <criterion/criterion.h>
#include <stdlib.h>

#include "support/styles.h"
#include "support/transcript.h"

enum { SIZES = 5, SHOWN_TEXT = 2500 };
static lanedoku_geometry *geometries[SIZES];
static Random random_numbers = {1};

static void make_geometries(void) {
    static const int sizes[SIZES] = {9, 4, 6, 12, 16};
    for (int i = 0; i < SIZES; i++) cr_assert(!lanedoku_geometry_new(sizes[i], 0, 0, NULL, &geometries[i], NULL));
}

static void free_geometries(void) {
    for (int i = 0; i < SIZES; i++) lanedoku_geometry_free(geometries[i]);
}

TestSuite(layouts, .init = make_geometries, .fini = free_geometries);

static unsigned below(size_t limit) { return random_below(&random_numbers, (unsigned)limit); }
static StyledFile new_file(int geometry) { return (StyledFile){&random_numbers, .geometry = geometries[geometry]}; }
static int shown_size(const Buffer *text) { return text->size < SHOWN_TEXT ? (int)text->size : SHOWN_TEXT; }

static char *read_text(const StyledFile *file, const Buffer *text, bool reads_solutions) {
    ReadOptions options = {file->geometry, .reads_solutions = reads_solutions};
    return transcribe(&options, text->data, text->size, below(500), 1 + below(2000));
}

// Compares the puzzles alone, without their lines, and allows a note on other text.
static bool comes_back(StyledFile *file) {
    char *transcript = read_text(file, &file->text, false);
    Buffer found = {0};
    for (const char *line = transcript; *line; line = strchr(line, '\n') + 1)
        if (strncmp(line, "skipped", 7) != 0)
            buffer_add(&found, strchr(line, ' ') + 1, (size_t)(strchr(line, '\n') - strchr(line, ' ')));
    bool is_right = spans_are_equal(buffer_span(&found), buffer_span(&file->puzzles));
    cr_expect(is_right, "size %d:\n%.*s\ngave\n%.1000s", file->geometry->size, shown_size(&file->text), file->text.data,
              transcript);
    free(transcript);
    buffer_free(&found);
    styled_file_free(file);
    return is_right;
}

static void add_grids(StyledFile *file, const GridStyle *style, unsigned count, const char *gap) {
    for (unsigned i = 0; i < count; i++) {
        buffer_add_text(&file->text, i ? gap : "");
        add_styled_grid(file, style);
    }
}

static StyledFile file_of_list(int geometry, const ListStyle *style, int count) {
    StyledFile file = new_file(geometry);
    add_styled_list(&file, style, count);
    return file;
}

static int sizes_of(const GridStyle *style) { return style->traits & ANY_SIZE ? SIZES : 1; }

Test(layouts, grids_come_back_in_every_style_and_at_every_size) {
    for (const GridStyle *style = GRID_STYLES; style < GRID_STYLES + GRID_STYLE_COUNT; style++)
        for (unsigned round = 0; round < 150; round++) {
            const char *gap = style->traits & NEEDS_NO_GAP && round % 3 == 0 ? "" : "\n";
            StyledFile file = new_file((int)round % sizes_of(style));
            add_grids(&file, style, 1 + round % 7, gap);
            if (!comes_back(&file)) break;
        }
}

// The longest lists pass the limit of a line, and the size of one portion of a backlog.
Test(layouts, lists_come_back_in_every_style_and_at_any_length) {
    static const struct {
        int geometry, count;
    } files[] = {{0, 1},  {0, 2},   {0, 81}, {0, 17000}, {1, 1}, {1, 2},
                 {1, 16}, {1, 500}, {2, 36}, {3, 3},     {4, 1}, {4, 4500}};
    for (const ListStyle *style = LIST_STYLES; style < LIST_STYLES + LIST_STYLE_COUNT; style++)
        for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
            StyledFile file = file_of_list(files[i].geometry, style, files[i].count);
            if (!comes_back(&file)) break;
        }
}

// After a table, rows of fields are taken for its rows. After JSON Lines, a line that opens a bracket must close it.
Test(layouts, layouts_may_mix_in_a_file) {
    static const int lists[] = {0, 1, 5, 8, 10, 11};
    for (int round = 0; round < 1500; round++) {
        StyledFile file = new_file(0);
        for (int part = 0; part < 3; part++) {
            if (below(3)) add_styled_grid(&file, &GRID_STYLES[below(GRID_STYLE_COUNT)]);
            else add_styled_list(&file, &LIST_STYLES[lists[below(6)]], 2);
            buffer_add_char(&file.text, '\n');
        }
        add_styled_list(&file, &LIST_STYLES[below(LIST_STYLE_COUNT - 1)], 2);
        if (!comes_back(&file)) break;
    }
}

// ---- Damage

typedef enum { CUT, ZEROED, SPLICED, DAMAGES } Damage;

// At least a clue and five cells of the puzzle come before it. Fewer can look like a number or a list of them.
static size_t draw_inner_cell(const StyledFile *file, size_t puzzle) {
    size_t cells = (size_t)file->geometry->cells;
    size_t least = 1 + strspn(file->puzzles.data + puzzle * (cells + 1), ".");
    if (least < 5) least = 5;
    return puzzle * cells + least + below(cells - least);
}

// Whether `check` would fail on anything but the puzzles' verdicts.
static bool shows_fault(const char *transcript) {
    static const char *const faults[] = {"invalid: ", "failed: ", "several ", "unpaired ", "= unreadable", "= empty"};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        if (strstr(transcript, faults[i])) return true;
    return false;
}

static size_t count_records(const char *transcript) {
    size_t count = 0;
    for (const char *line = transcript; *line; line = strchr(line, '\n') + 1) count += is_digit(*line);
    return count;
}

// Damages the second of four puzzles, or from there into the third. What is left may be sound where a splice joins two
// at the same cell, or where the layout is loose: an empty field, a label or a rule can stand in for what is lost. Even
// then no puzzle may vanish.
static bool is_noticed(StyledFile *file, Damage damage, bool is_loose) {
    const size_t *places = (const size_t *)file->places.data, cells = (size_t)file->geometry->cells;
    size_t from = draw_inner_cell(file, 1), to = draw_inner_cell(file, 1 + below(2));
    if (to <= from) to = from + 1;
    Buffer text = {0};
    buffer_add(&text, file->text.data, places[from]);
    if (damage == ZEROED) memset(buffer_extend(&text, places[to] - places[from]), 0, places[to] - places[from]);
    if (damage != CUT) buffer_add(&text, file->text.data + places[to], file->text.size - places[to]);
    char *transcript = read_text(file, &text, true);
    bool may_be_sound = is_loose || (damage == SPLICED && (to - from) % cells == 0);
    size_t left = damage == CUT ? 2 : 4 - (to / cells - from / cells);
    bool is_right = shows_fault(transcript) || (may_be_sound && count_records(transcript) >= left);
    Span before = {text.data + (places[from] > 60 ? places[from] - 60 : 0), text.data + places[from]};
    Span after = span_start((Span){before.end, buffer_span(&text).end}, 60);
    cr_expect(is_right, "damage %d at size %d:\n%.*s<HERE>%.*s\ngave\n%.1000s", damage, file->geometry->size,
              (int)span_size(before), before.start, (int)span_size(after), after.start, transcript);
    free(transcript);
    buffer_free(&text);
    styled_file_free(file);
    return is_right;
}

Test(layouts, a_grid_that_is_cut_zeroed_or_spliced_is_noticed) {
    for (const GridStyle *style = GRID_STYLES; style < GRID_STYLES + GRID_STYLE_COUNT; style++)
        for (int round = 0; round < 180; round++) {
            StyledFile file = new_file(round % sizes_of(style));
            file.has_no_blank_rows = true;
            add_grids(&file, style, 4, "\n");
            if (!is_noticed(&file, round % DAMAGES, *style->between_cells || *style->blank == '-')) break;
        }
}

Test(layouts, a_list_that_is_cut_zeroed_or_spliced_is_noticed) {
    for (const ListStyle *style = LIST_STYLES; style < LIST_STYLES + LIST_STYLE_COUNT; style++)
        for (int round = 0; round < 600; round++) {
            StyledFile file = file_of_list(round % SIZES, style, 4);
            if (!is_noticed(&file, round % DAMAGES, false)) break;
        }
}
