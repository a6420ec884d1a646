// Lines, tables and grids of any size.
#include <ctype.h>

#include "io/general/record.h"
#include "io/general/rows.h"
#include "io/read/columns.h"
#include "io/read/decoration.h"
#include "io/read/fields.h"
#include "io/read/reader.h"

enum { LONGEST_OPEN_ROW = 64 << 10 };

// A grid whose rows are still coming, or else a row of a table whose last line ended inside quotes.
typedef struct {
    Line first;
    Rows grid;
    Buffer row;
} Open;

static void read_tokens(const Reading *reading, Span text, Tokens *tokens) {
    tokens_clear(tokens);
    tokens_read(tokens, text, size_read(reading));
}

// ---- A puzzle in a field

// Between words, any run of spaces is one separator.
static bool next_part(Span *rest, char separator, Span *field) {
    while (next_field(rest, separator, field))
        if (separator != ' ' || span_size(trimmed(*field))) return true;
    return false;
}

// Counts from 1. The start is NULL where there is no such column.
static Span field_at(Span line, char separator, int column) {
    Span field = {NULL, NULL};
    for (int i = 0; i < column; i++)
        if (!next_part(&line, separator, &field)) return (Span){line.end, line.end};
    return column ? unquoted(field) : field;
}

// The first field that looks like a puzzle, from 1, or else 0. A full grid, or a short run such as an identifier,
// yields to a later puzzle.
static int find_puzzle_column(const Reading *reading, Span line, char separator, int skipped) {
    int cells = reading->options->geometry->cells, column = 1, best = 0, best_rank = 0;
    for (Span field; next_part(&line, separator, &field); column++) {
        Tokens tokens;
        read_tokens(reading, unquoted(field), &tokens);
        if (column == skipped || !tokens_resemble(&tokens, cells)) continue;
        bool has_blanks =
            memchr(tokens.tokens, TOKEN_BLANK, (size_t)(tokens.count < MOST_TOKENS ? tokens.count : MOST_TOKENS));
        int rank = is_full_general_grid(reading, unquoted(field)) ? 2
                   : has_blanks || 8 * tokens.count >= 7 * cells  ? 3
                                                                  : 1;
        if (rank <= best_rank) continue;
        best = column;
        best_rank = rank;
    }
    return best;
}

static int find_solution_column(const Reading *reading, Span line, char separator, int puzzle, int regions) {
    int column = 1;
    for (Span field; next_part(&line, separator, &field); column++)
        if (column != puzzle && column != regions && is_full_general_grid(reading, unquoted(field))) return column;
    return 0;
}

static int count_open_grids(const Reading *reading, Span line, char separator) {
    int count = 0;
    for (Span field; next_part(&line, separator, &field);) count += is_open_general_grid(reading, unquoted(field));
    return count;
}

static bool lacks_named_column(Reading *reading, int64_t line, const char *name, int column) {
    if (name && !column) reading_fail(reading, line, "no header before this line has a column named '%s'", name);
    return name && !column;
}

static Record place_of_row(Reading *reading, const Line *line, char separator) {
    Columns *columns = &reading->dialect.columns;
    Span above =
        reading->options->keeps_source && !columns->is_confirmed ? trimmed(reading_last_text(reading)) : span_of("");
    bool has_header =
        span_size(above) &&
        (columns->is_named || (separator && count_fields(above, separator) == count_fields(line->text, separator)));
    columns->is_confirmed = true;
    return (Record){line->number, .origin = FROM_LINE, .source = line->source, .has_header = has_header};
}

static bool take_fields(Reading *reading, const Line *line, char separator) {
    const ReadOptions *options = reading->options;
    Columns *columns = &reading->dialect.columns;
    int regions = options->regions_number ? options->regions_number : reading->dialect.regions_column;
    int puzzle = columns->is_named ? columns->puzzle + 1 : options->column_number;
    if (!puzzle) puzzle = find_puzzle_column(reading, line->text, separator, regions);
    if (!puzzle) return false;
    Tokens tokens;
    read_tokens(reading, field_at(line->text, separator, puzzle), &tokens);
    bool may_be_header = !columns->is_named && !reading->dialect.has_record;
    if (!tokens_resemble(&tokens, options->geometry->cells) &&
        (may_be_header || columns_read_header(reading, line->text)))
        return false;

    int solution = options->solution_number ? options->solution_number : columns->solution;
    if (lacks_named_column(reading, line->number, options->column_name, columns->is_named) ||
        lacks_named_column(reading, line->number, options->solution_name, solution) ||
        lacks_named_column(reading, line->number, options->regions_name, regions))
        return true;
    if (!solution && options->reads_solutions)
        solution = find_solution_column(reading, line->text, separator, puzzle, regions);
    if (!columns->is_named) columns->separator = separator;
    size_t room_for_two = 2 * (size_t)options->geometry->cells;
    if (!chooses_column(options) && !regions && span_size(line->text) > room_for_two &&
        count_open_grids(reading, line->text, separator) > 1)
        note_other_puzzles(reading, line->number);
    general_add(reading, place_of_row(reading, line, separator),
                &(GeneralParts){&tokens, field_at(line->text, separator, solution),
                                field_at(line->text, separator, regions), NULL});
    return true;
}

static bool is_whole_line(const Reading *reading, const Tokens *tokens) {
    const ReadOptions *options = reading->options;
    return tokens->count == options->geometry->cells && !tokens->is_uneven && !tokens->strays &&
           !options->column_name && !options->solution_name && !reading->dialect.columns.is_named;
}

static bool take_row(Reading *reading, const Line *line) {
    const Columns *columns = &reading->dialect.columns;
    if (columns->is_named) return take_fields(reading, line, (char)(columns->separator ? columns->separator : '\n'));
    char separator = guess_separator(line->text);
    return (separator && take_fields(reading, line, separator)) || take_fields(reading, line, ' ');
}

// A header such as c0,c1,c2, over a table with a column for each cell.
static bool names_every_cell(const Reading *reading, Span line) {
    char separator = guess_separator(line);
    if (reading->dialect.has_record || !separator || count_fields(line, separator) != reading->options->geometry->cells)
        return false;
    for (Span field; next_field(&line, separator, &field);)
        if (span_size(unquoted(field)) < 2 || !isalpha((unsigned char)*unquoted(field).start)) return false;
    return true;
}

static char separator_of_list(Span line) { return (char)(guess_separator(line) ? guess_separator(line) : ' '); }

// If the file has only this line, all its puzzles are read.
static bool is_list_of_puzzles(const Reading *reading, Span line) {
    return !reading->dialect.has_record && !reading->dialect.columns.is_named && !chooses_column(reading->options) &&
           !reading->options->regions_number && count_open_grids(reading, line, separator_of_list(line)) > 1;
}

static Answer take_list(Reading *reading, const Line *line) {
    Span rest = line->text;
    for (Span field; next_part(&rest, separator_of_list(line->text), &field);) {
        Tokens tokens;
        read_tokens(reading, unquoted(field), &tokens);
        if (tokens_resemble(&tokens, reading->options->geometry->cells))
            general_add(reading, (Record){line->number, .origin = FROM_PART}, &(GeneralParts){.puzzle = &tokens});
    }
    return TAKEN;
}

static bool leaves_quote_open(const Reading *reading, Span text) {
    return (reading->dialect.columns.is_named || reading->options->column_number) && count_char(text, '"') % 2;
}

// ---- Grids

static bool is_grid_row(const Reading *reading, const Tokens *tokens) {
    return !reading->dialect.columns.is_named && tokens_resemble(tokens, size_read(reading)) &&
           tokens->count < 2 * size_read(reading);
}

static void close_record(Reading *reading, void *state) {
    Open *open = state;
    if (open->row.size) {
        open->first.text = buffer_span(&open->row);
        if (!take_row(reading, &open->first)) reading_skip(reading, open->first.number, open->first.text);
        open->row.size = 0;
        return;
    }
    Found damage = {.kind = FOUND_NOTHING};
    const Tokens *top = &open->grid.rows[0];
    // One short line of digits, such as a date or a count, is a title.
    if (open->grid.count == 1 && top->count + top->strays != size_read(reading))
        return reading_skip(reading, open->first.number, span_of(""));
    Tokens cells;
    join_rows(&open->grid, &cells, &damage);
    general_add(reading, (Record){open->first.number, .origin = FROM_GRID, .source = open->first.source},
                &(GeneralParts){&cells, .damage = damage.kind ? damage.cause : NULL});
}

static Answer add_grid_row(Reading *reading, Open *open, const Line *line, const Tokens *row) {
    open->grid.rows[open->grid.count++] = *row;
    open->first.source.end = line->source.end;
    if (open->grid.count < open->grid.size || may_start_with_heading(&open->grid)) return OPEN;
    close_record(reading, open);
    return TAKEN;
}

static Answer go_on(Reading *reading, void *state, const Line *line) {
    Open *open = state;
    if (open->row.size) {
        if (open->row.size > LONGEST_OPEN_ROW) return DECLINED;
        buffer_add_char(&open->row, '\n');
        buffer_add(&open->row, line->text.start, span_size(line->text));
        open->first.source.end = line->source.end;
        if (leaves_quote_open(reading, buffer_span(&open->row))) return OPEN;
        close_record(reading, open);
        return TAKEN;
    }
    Tokens row;
    read_row(line->text, reading->options->geometry, &row);
    int box_rows = reading->options->geometry->box_rows, size = open->grid.size, rows = open->grid.count;
    if (is_grid_row(reading, &row) && !is_comment(line->bare) &&
        (!is_rule(line->bare) || row.count == size_read(reading)))
        return add_grid_row(reading, open, line, &row);
    if (rows == size) return DECLINED;
    if (is_empty_row(line->bare)) return box_rows && rows % box_rows == 0 ? OPEN : DECLINED;
    open->grid.is_first_ruled |= rows == 1 && count_char(line->bare, '|') > (size_t)size;
    return is_rule(line->bare) ? OPEN : DECLINED;
}

static Answer start(Reading *reading, void *state, const Line *line) {
    Open *open = state;
    Tokens tokens;
    if (is_comment(line->bare) || !span_size(line->bare)) return TAKEN;
    read_row(line->text, reading->options->geometry, &tokens);
    if (is_whole_line(reading, &tokens) || span_is(line->bare, "invalid")) {
        const char *damage = tokens.strays ? "an earlier run could not read this record" : NULL;
        general_add(reading, place_of_row(reading, line, guess_separator(line->text)),
                    &(GeneralParts){&tokens, .damage = damage});
        return TAKEN;
    }
    if ((is_rule(line->bare) || is_empty_row(line->bare)) &&
        (tokens.count != size_read(reading) || reading->dialect.columns.is_named))
        return TAKEN;
    open->first = *line;
    if (leaves_quote_open(reading, line->text)) {
        buffer_add(&open->row, line->text.start, span_size(line->text));
        return OPEN;
    }
    if (is_grid_row(reading, &tokens) && !chooses_column(reading->options)) {
        open->grid.size = size_read(reading);
        open->grid.count = 0;
        open->grid.is_first_ruled = false;
        return add_grid_row(reading, open, line, &tokens);
    }
    if (names_every_cell(reading, line->bare)) return DECLINED;
    if (is_list_of_puzzles(reading, line->text) && line->next != NEXT_EXISTS)
        return line->next == NEXT_UNKNOWN ? NEEDS_NEXT : take_list(reading, line);
    if (take_row(reading, line)) return TAKEN;
    if (tokens_resemble(&tokens, reading->options->geometry->cells) && !tokens.is_uneven) {
        general_add(reading, place_of_row(reading, line, 0), &(GeneralParts){.puzzle = &tokens});
        return TAKEN;
    }
    return columns_read_header(reading, line->text) ? TAKEN : DECLINED;
}

static void release(void *state) { buffer_free(&((Open *)state)->row); }

const Reader GENERAL_TEXT_READER = {.layouts = LAYOUT(LINE) | LAYOUT(GRID) | LAYOUT(CSV),
                                    .is_general = true,
                                    .state_size = sizeof(Open),
                                    .start = start,
                                    .go_on = go_on,
                                    .close = close_record,
                                    .release = release};
