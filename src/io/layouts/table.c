// Puzzles in one column of CSV, TSV and their kin.
#include "grid/encoding.h"
#include "io/read/cell_list.h"
#include "io/read/columns.h"
#include "io/read/decoration.h"
#include "io/read/fields.h"
#include "io/read/find.h"

enum { LONGEST_OPEN_ROW = 64 << 10 };

// A row whose last line ended inside quotes.
typedef struct {
    Buffer text;
    Line line;
} OpenRow;

typedef struct {
    int count, filled;
    Span chosen; // the puzzle's field, which is empty if there are too few
} Row;

static Row split_row(Span line, const Columns *columns) {
    Row row = {.chosen = {line.end, line.end}};
    for (Span field; next_field(&line, columns->separator, &field); row.count++) {
        row.filled += span_size(unquoted(field)) > 0;
        if (row.count == columns->puzzle) row.chosen = unquoted(field);
    }
    return row;
}

static bool finds_open_puzzle(Span text) {
    Found found;
    Span where;
    return find_puzzle(text, &found, &where) > FOUND_DAMAGE && !is_full_grid(&found);
}

// Where a row has lost a field, or is of another table, the column may hold its solution.
static bool has_puzzle_elsewhere(const Reading *reading, Span line, Row row, const Found *found) {
    const Columns *columns = &reading->dialect.columns;
    if (chooses_column(reading->options)) return false;
    if (columns->puzzle && row.count != columns->fields && finds_open_puzzle((Span){line.start, row.chosen.start}))
        return true;
    return !columns->is_named && is_full_grid(found) && holds_open_puzzle(line);
}

// Rows of another layout may follow a table, and a title may look like a header.
static bool belongs_elsewhere(const Reading *reading, Span line, Row row) {
    const Columns *columns = &reading->dialect.columns;
    if (chooses_column(reading->options)) return false;
    if (row.count != columns->fields && span_size(row.chosen)) return true;
    Found found;
    Span where;
    if (find_puzzle(line, &found, &where) > FOUND_DAMAGE && !is_full_grid(&found) &&
        (span_size(row.chosen) || row.count != columns->fields))
        return true;
    if (!found.kind && row.count != columns->fields && row.count >= 9) return true;
    CellList list;
    read_cell_list(line, &list);
    return (list.count == 9 && !list.strays) ||
           (!columns->is_confirmed && !found.kind && span_size(row.chosen) && row.count > 8);
}

// Most rows have 81 plain cells in their column, and the table's number of fields.
static bool take_usual_row(Reading *reading, const Line *line) {
    Columns *columns = &reading->dialect.columns;
    Span field;
    Found puzzle;
    if (!find_field(line->text, columns->separator, columns->puzzle, &field) || span_size(field) != CELLS ||
        !text_is_valid(field.start))
        return false;
    found_clues(&puzzle, field.start);
    if (is_full_grid(&puzzle) && span_size(line->text) > 2 * (size_t)CELLS) return false;
    if (field.start - line->text.start >= CELLS && count_fields(line->text, columns->separator) != columns->fields)
        return false;
    columns->is_confirmed = true;
    columns_add_record(reading, line, &puzzle, field);
    return true;
}

static void name_damage(Found *found, Row row, int column) {
    if (row.count <= column) found_damage(found, "the row has no column %d, which holds the puzzles", column + 1);
    else if (span_size(row.chosen)) found_damage(found, "column %d does not hold a puzzle", column + 1);
    else found_damage(found, "the puzzle cell, in column %d, is empty", column + 1);
}

static bool take_row(Reading *reading, const Line *line) {
    Columns *columns = &reading->dialect.columns;
    Span text = line->text, where;
    if (take_usual_row(reading, line)) return true;
    Row row = split_row(text, columns);
    Found found;
    find_puzzle(row.chosen, &found, &where);
    if ((row.count == 1 && columns->separator) || has_puzzle_elsewhere(reading, text, row, &found)) return false;
    if (!row.filled) return row.count != 9; // An empty row of nine may be a grid's.
    columns->is_confirmed |= is_sound(&found);
    if (!found.kind) {
        if (columns_read_header(reading, text)) return true;
        bool is_header =
            reading->options->column_number && !reading->dialect.has_record && !find_puzzle(text, &(Found){0}, &where);
        if (is_header) return true;
        if (belongs_elsewhere(reading, text, row)) return false;
        name_damage(&found, row, columns->puzzle);
        where = row.chosen;
    }
    columns_add_record(reading, line, &found, where);
    return true;
}

// ---- Quoted fields that hold line ends

static bool leaves_quote_open(const Columns *columns, Span row) {
    if (columns->fields < 2 || !span_find(row, '"')) return false;
    for (Span field; next_field(&row, columns->separator, &field);)
        if (starts_with(trimmed(field), "\"") && count_char(field, '"') % 2) return true;
    return false;
}

static bool is_whole_row(const Columns *columns, Span line) {
    Row row = split_row(line, columns);
    Found found;
    Span where;
    return row.count == columns->fields && find_puzzle(row.chosen, &found, &where) > FOUND_DAMAGE;
}

static void close_row(Reading *reading, void *state) {
    OpenRow *open = state;
    Line *line = &open->line;
    line->text = buffer_span(&open->text);
    Found found;
    Span where;
    if (take_row(reading, line)) return;
    if (find_puzzle(line->text, &found, &where)) columns_add_record(reading, line, &found, where);
    else if (!columns_read_header(reading, line->text)) reading_skip(reading, line->number, line->text);
}

// A stray quote must not swallow the rows after it, so a whole row ends the open one.
static Answer go_on(Reading *reading, void *state, const Line *line) {
    OpenRow *open = state;
    const Columns *columns = &reading->dialect.columns;
    if (open->text.size > LONGEST_OPEN_ROW || is_whole_row(columns, line->text)) return DECLINED;
    buffer_add_char(&open->text, '\n');
    buffer_add(&open->text, line->text.start, span_size(line->text));
    open->line.source.end = line->source.end;
    if (leaves_quote_open(columns, buffer_span(&open->text))) return OPEN;
    close_row(reading, open);
    return TAKEN;
}

static void release(void *state) { buffer_free(&((OpenRow *)state)->text); }

static Answer start_row(Reading *reading, void *state, const Line *line) {
    Columns *columns = &reading->dialect.columns;
    int number = reading->options->column_number;
    if ((!columns->fields && !number) || is_comment(line->bare)) return DECLINED;
    if (leaves_quote_open(columns, line->text)) {
        OpenRow *open = state;
        open->line = *line;
        open->text.size = 0;
        buffer_add(&open->text, line->text.start, span_size(line->text));
        return OPEN;
    }
    if (number && !columns->is_confirmed) {
        char separator = guess_separator(line->text);
        columns_start(columns, (char)(separator ? separator : ' '), number - 1, 1);
    }
    return take_row(reading, line) ? TAKEN : DECLINED;
}

// ---- Shortcuts

// The commonest table has a puzzle and its solution in each row, and nothing else. Its rows need no search for their
// ends.
static char *take_pairs(Reading *reading, char *row, const char *end) {
    enum { PAIR = 2 * CELLS + 1 };
    const Columns *columns = &reading->dialect.columns;
    if (columns->puzzle || columns->solution != 2 || columns->solution_separator != columns->separator) return row;
    while (end - row > PAIR + 1 && row[CELLS] == columns->separator) {
        char *last = row + PAIR + (row[PAIR] == '\r'), *solution = row + CELLS + 1;
        if (*last != '\n' || !text_is_valid(row) || !text_is_valid(solution)) break;
        if (!columns->is_named && cells_are_within((const uint8_t *)row, 0, '1', '9')) break;
        records_add_text(reading->records, piece_line(reading, reading->line++), row);
        if (reading->options->reads_solutions) memcpy(records_state_solution(reading->records), solution, CELLS);
        row = last + 1;
    }
    return row;
}

static char *take_run(Reading *reading, void *state, char *text, const char *end) {
    (void)state;
    const Columns *columns = &reading->dialect.columns;
    if (!columns->is_confirmed || reading->has_title) return text;
    for (char *next; !reading_has_failed(reading); text = next) {
        text = take_pairs(reading, text, end);
        Line line = {.number = reading->line};
        // Comments and documents start with other characters than these.
        if (text == end || (signed char)*text <= ' ' || is_one_of(*text, "#[{<") ||
            !(next = whole_line(text, end, &line)))
            break;
        if (leaves_quote_open(columns, line.text) || !take_usual_row(reading, &line)) break;
        reading->line++;
    }
    return text;
}

static Answer start_header(Reading *reading, void *state, const Line *line) {
    (void)state;
    return columns_read_header(reading, line->text) ? TAKEN : DECLINED;
}

const Reader TABLE_ROW_READER = {.layouts = LAYOUT(CSV),
                                 .state_size = sizeof(OpenRow),
                                 .start = start_row,
                                 .go_on = go_on,
                                 .close = close_row,
                                 .release = release,
                                 .take_run = take_run};
const Reader TABLE_HEADER_READER = {.layouts = LAYOUT(CSV), .start = start_header};
