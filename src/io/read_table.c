// Puzzles in one column of CSV, TSV and their kin.
#include "grid/encoding.h"
#include "io/parser.h"

static const char SEPARATORS[] = ",;\t|";

bool next_field(Span *rest, char separator, Span *field) {
    if (!rest->start) return false;
    const char *at = rest->start, *end;
    while (at < rest->end && *at == ' ') at++;
    while (at < rest->end && *at == '"' && (end = memchr(at + 1, '"', (size_t)(rest->end - at - 1)))) at = end + 1;
    end = memchr(at, separator, (size_t)(rest->end - at));
    *field = (Span){rest->start, end ? end : rest->end};
    rest->start = end ? end + 1 : NULL;
    return true;
}

typedef struct {
    int count, filled;
    Span chosen; // empty if there are too few fields
} Row;

static Row split_row(Span line, char separator, int column) {
    Row row = {.chosen = {line.end, line.end}};
    for (Span field; next_field(&line, separator, &field); row.count++) {
        row.filled += span_size(unquoted(field)) > 0;
        if (row.count == column) row.chosen = unquoted(field);
    }
    return row;
}

// The separator that gives most fields, or 0.
static char guess_separator(Span line) {
    char best = 0;
    int most = 1;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        int count = split_row(line, *separator, 0).count;
        if (count > most) most = count, best = *separator;
    }
    return best;
}

static bool is_forced(const ReadOptions *options) { return options->column_name || options->column_number; }

static void start_table(Dialect *habits, char separator, int column, int fields) {
    habits->separator = separator, habits->column = column, habits->fields = fields, habits->is_confirmed = false;
}

// The column that a line of names gives to the puzzles, or -1.
static int find_named_column(const ReadOptions *options, Span line, char separator) {
    int best_rank = 0, best = -1, column = 0;
    for (Span field; next_field(&line, separator, &field); column++) {
        int rank =
            options->column_name ? span_is(unquoted(field), options->column_name) : puzzle_name_rank(unquoted(field));
        if (rank && (!best_rank || rank < best_rank)) best_rank = rank, best = column;
    }
    return best;
}

bool table_take_header(Parser *parser, Span line) {
    const ReadOptions *options = parser->options;
    char separator = guess_separator(line);
    bool has_names = !options->column_number && (separator || options->column_name);
    int column = has_names ? find_named_column(options, line, separator) : -1;
    if (column >= 0) start_table(&parser->habits, separator, column, split_row(line, separator, 0).count);
    solution_note_header(parser, line, separator, column >= 0);
    return column >= 0;
}

bool table_is_header(const Parser *parser, Span line) {
    char separator = guess_separator(line);
    if (find_named_column(parser->options, line, separator) >= 0) return true;
    if (parser->habits.has_record || (!separator && find_named_column(parser->options, line, ' ') < 0)) return false;
    if (!separator) separator = ' ';
    return split_row(line, separator, 0).count == split_row(parser->current, separator, 0).count;
}

static void adopt_table(Dialect *habits, char separator, int column, int fields) {
    bool is_same = habits->separator == separator && habits->column == column;
    // R heads every column but its index.
    bool has_index = !habits->is_confirmed && habits->fields + 1 == fields && habits->column + 1 == column;
    if (has_index && habits->solution_column) habits->solution_column++;
    else if (habits->fields && !is_same) habits->knows_solutions = false, habits->solution_column = 0;
    start_table(habits, separator, column, fields);
    habits->is_confirmed = true;
}

bool table_leaves_quote_open(const Parser *parser, Span row) {
    Span last = row;
    if (parser->habits.fields < 2 || !memchr(row.start, '"', span_size(row))) return false;
    for (Span rest = row; next_field(&rest, parser->habits.separator, &last);) {
        int quotes = 0;
        last = trimmed(last);
        for (const char *c = last.start; c < last.end; c++) quotes += *c == '"';
        if (quotes % 2 && *last.start == '"') return true;
    }
    return false;
}

bool table_is_whole_row(const Parser *parser, Span line) {
    Row row = split_row(line, parser->habits.separator, parser->habits.column);
    Found found;
    Span where;
    return row.count == parser->habits.fields && find_puzzle(row.chosen, &found, &where) > FOUND_DAMAGE;
}

// Where a row has lost a field, or is of another table, the column may hold its solution.
static bool has_earlier_puzzle(const Parser *parser, Span line) {
    Found found;
    Span where;
    const Dialect *habits = &parser->habits;
    Row row = split_row(line, habits->separator, habits->column);
    return !is_forced(parser->options) && row.count != habits->fields &&
           find_puzzle((Span){line.start, row.chosen.start}, &found, &where) > FOUND_DAMAGE && !is_full_grid(&found);
}

void table_learn(Parser *parser, Span line, Span puzzle) {
    if (is_forced(parser->options)) return;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        int column = 0;
        for (Span rest = line, field; next_field(&rest, *separator, &field); column++) {
            field = unquoted(field);
            if (field.start != puzzle.start || field.end != puzzle.end || (!column && !rest.start)) continue;
            return adopt_table(&parser->habits, *separator, column, split_row(line, *separator, 0).count);
        }
    }
}

// Rows of another layout may follow a table, and a title may look like a header.
static bool belongs_elsewhere(Parser *parser, Span line, Row row) {
    Found found;
    Span where;
    CellList list;
    if (is_forced(parser->options)) return false;
    if (row.count != parser->habits.fields && span_size(row.chosen)) return true;
    if (find_puzzle(line, &found, &where) > FOUND_DAMAGE && !is_full_grid(&found) &&
        (span_size(row.chosen) || row.count != parser->habits.fields))
        return true;
    read_cell_list(line, &list);
    return (list.count == 9 && !list.strays) ||
           (!parser->habits.is_confirmed && !found.kind && span_size(row.chosen) && row.count > 8);
}

static bool take_puzzle_field(Parser *parser, Span line) {
    Span field = line;
    for (int column = 0; column <= parser->habits.column; column++)
        if (!next_field(&line, parser->habits.separator, &field)) return false;
    field = unquoted(field);
    if (parser->has_title || span_size(field) != CELLS || !text_is_valid(field.start)) return false;
    Found found;
    found.kind = FOUND_CLUES, memcpy(found.clues, field.start, CELLS);
    parser_add(parser, parser->line, &found, FROM_LINE);
    return parser->habits.is_confirmed = true;
}

bool table_take_row(Parser *parser, Span line) {
    Dialect *habits = &parser->habits;
    int number = parser->options->column_number;
    if (number && !habits->is_confirmed) {
        char separator = guess_separator(line);
        start_table(habits, (char)(separator ? separator : ' '), number - 1, 1);
    }
    if (!habits->fields || (habits->column && has_earlier_puzzle(parser, line))) return false;
    if (take_puzzle_field(parser, line)) return true;
    Row row = split_row(line, habits->separator, habits->column);
    if (row.count == 1 && habits->separator) return false;
    if (!row.filled) return row.count != 9; // an empty row, unless it is a grid's

    Found found;
    Span where;
    if (find_puzzle(row.chosen, &found, &where) > FOUND_DAMAGE) habits->is_confirmed = true;
    else if (!found.kind) {
        if (table_take_header(parser, line)) return true;
        if (number && !habits->has_record && !find_puzzle(line, &(Found){0}, &where)) return true; // its header
        if (belongs_elsewhere(parser, line, row)) return false;
        if (row.count <= habits->column)
            found_damage(&found, "the row has no column %d, which holds the puzzles", habits->column + 1);
        else
            found_damage(&found,
                         span_size(row.chosen) ? "column %d does not hold a puzzle"
                                               : "the puzzle cell, in column %d, is empty",
                         habits->column + 1);
    }
    parser_add(parser, parser->line, &found, FROM_LINE);
    return true;
}
