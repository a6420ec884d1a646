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
    if ((!columns->fields && !number) || is_comment(line->bare) || is_rule(line->bare)) return DECLINED;
    if (number && !columns->is_confirmed) {
        // A line that ends inside quotes has fewer fields than its header.
        char separator = guess_separator(line->text);
        int fields = separator ? count_fields(line->text, separator) : 1;
        if (!leaves_quote_open(columns, line->text))
            columns_start(columns, (char)(separator ? separator : ' '), number - 1, fields);
    }
    if (leaves_quote_open(columns, line->text)) {
        OpenRow *open = state;
        open->line = *line;
        open->text.size = 0;
        buffer_add(&open->text, line->text.start, span_size(line->text));
        return OPEN;
    }
    return take_row(reading, line) ? TAKEN : DECLINED;
}

// ---- Shortcuts

// The start of the field after the one at `at`, which must be short and plain; else NULL.
static const char *skip_short_field(const char *at, const char *end, char separator) {
    for (const char *limit = end - at > SHORTEST_DAMAGED ? at + SHORTEST_DAMAGED : end; at < limit; at++) {
        if (*at == separator) return at + 1;
        if ((uint8_t)*at < ' ' || *at == '"') break;
    }
    return NULL;
}

// Most tables have a puzzle, perhaps a solution, and a few short fields such as a number and a rating. Returns the
// start of the next row, or NULL if this one is not so.
static char *take_simple_row(Reading *reading, char *row, const char *end) {
    const Columns *columns = &reading->dialect.columns;
    const char *at = row, *puzzle = NULL, *solution = NULL;
    for (int column = 0; column < columns->fields; column++) {
        bool is_last = column + 1 == columns->fields;
        if (column == columns->puzzle || column + 1 == columns->solution) {
            if (end - at <= CELLS + 1 || !text_is_valid(at)) return NULL;
            *(column == columns->puzzle ? &puzzle : &solution) = at;
            at += CELLS;
            at += is_last && *at == '\r';
            if (*at++ != (is_last ? '\n' : columns->separator)) return NULL;
        } else if (!is_last) at = skip_short_field(at, end, columns->separator);
        else {
            const char *next = skip_short_field(at, end, '\n');
            if (!next && (next = skip_short_field(at, end, '\r'))) next = next < end && *next == '\n' ? next + 1 : NULL;
            at = next && !span_find((Span){at, next}, columns->separator) ? next : NULL;
        }
        if (!at) return NULL;
    }
    if (!puzzle || (columns->solution && !solution) ||
        (!columns->is_named && cells_are_within((const uint8_t *)puzzle, 0, '1', '9')))
        return NULL;
    records_add_text(reading->records, piece_line(reading, reading->line), puzzle);
    if (solution && reading->options->reads_solutions) records_state_solution_text(reading->records, solution);
    return row + (at - row);
}

static char *take_run(Reading *reading, void *state, char *text, const char *end) {
    (void)state;
    const Columns *columns = &reading->dialect.columns;
    if (!columns->is_confirmed || reading->has_title) return text;
    for (char *next; !reading_has_failed(reading); text = next, reading->line++) {
        // Comments and documents start with other characters than these.
        if (text == end || !is_visible(*text) || (!is_digit(*text) && is_one_of(*text, "#[{<"))) break;
        // Three short fields have no room for a solution.
        bool is_settled = columns->solution ? columns->solution_separator == columns->separator
                                            : columns->knows_solution || (columns->is_named && columns->fields <= 4 &&
                                                                          !reading->options->solution_number);
        if (is_settled && columns->fields > 1 && (next = take_simple_row(reading, text, end))) continue;
        Line line = {.number = reading->line};
        if (!(next = whole_line(text, end, &line)) || leaves_quote_open(columns, line.text) ||
            !take_usual_row(reading, &line))
            break;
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
                                 .take_run = take_run,
                                 .runs_by_line = true};
const Reader TABLE_HEADER_READER = {.layouts = LAYOUT(CSV), .start = start_header};
