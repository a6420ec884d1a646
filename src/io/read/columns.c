#include "io/read/columns.h"

#include "grid/encoding.h"
#include "io/read/fields.h"
#include "io/read/find.h"
#include "io/read/names.h"

void columns_start(Columns *columns, char separator, int puzzle, int fields) {
    columns->separator = separator;
    columns->puzzle = puzzle;
    columns->fields = fields;
    columns->is_confirmed = columns->is_named = false;
}

// The column that a line of names gives to the puzzles, or -1.
static int find_puzzle_name(const ReadOptions *options, Span line, char separator) {
    int best_rank = 0, best = -1, column = 0;
    for (Span field; next_field(&line, separator, &field); column++) {
        int rank =
            options->column_name ? span_is(unquoted(field), options->column_name) : puzzle_name_rank(unquoted(field));
        if (!rank || (best_rank && rank >= best_rank)) continue;
        best_rank = rank;
        best = column;
    }
    return best;
}

// From 1, or 0.
static int find_solution_name(const ReadOptions *options, Span line, char separator) {
    int column = 1;
    for (Span field; next_field(&line, separator, &field); column++)
        if (options->solution_name ? span_is(unquoted(field), options->solution_name)
                                   : is_solution_name(unquoted(field)))
            return column;
    return 0;
}

// From 1, or 0.
static int find_name(const char *name, Span line, char separator) {
    int column = 1;
    for (Span field; name && next_field(&line, separator, &field); column++)
        if (span_is(unquoted(field), name)) return column;
    return 0;
}

// Such as "Sudoku,,,,,,,,", which a spreadsheet writes above a grid.
static bool is_padded_title(Span line, char separator) {
    int count = 0, filled = 0;
    for (Span field; next_field(&line, separator, &field); count++) filled += span_size(unquoted(field)) > 0;
    return filled == 1 && count >= 9;
}

bool columns_read_header(Reading *reading, Span line) {
    const ReadOptions *options = reading->options;
    Columns *columns = &reading->dialect.columns;
    char separator = guess_separator(line);
    if (!reading->dialect.has_record)
        columns->title_fields = (uint16_t)count_fields(line, (char)(separator ? separator : ' '));
    bool has_names =
        !options->column_number && ((separator && !is_padded_title(line, separator)) || options->column_name);
    int puzzle = has_names ? find_puzzle_name(options, line, separator) : -1;
    if (puzzle >= 0) {
        columns_start(columns, separator, puzzle, count_fields(line, separator));
        columns->is_named = true;
    }
    if (puzzle >= 0 || !reading->dialect.has_record) {
        columns->group = find_name(options->group_name, line, (char)(separator ? separator : ' '));
        reading->dialect.regions_column = find_name(options->regions_name, line, (char)(separator ? separator : ' '));
    }
    if (options->solution_number) return puzzle >= 0;
    // Words are parted by spaces only where the user has named one of them.
    if (!separator && options->solution_name) separator = ' ';
    int solution = find_solution_name(options, line, separator);
    if (puzzle >= 0 || (solution && separator && !reading->dialect.has_record)) {
        columns->solution = solution;
        columns->solution_separator = separator;
        columns->knows_solution = solution || options->solution_name;
    }
    return puzzle >= 0;
}

static void adopt(Columns *columns, char separator, int puzzle, int fields) {
    bool is_same = columns->separator == separator && columns->puzzle == puzzle;
    // The R language writes no header for its row names, so its rows have one more field than its header.
    bool has_index = !columns->is_confirmed && columns->fields + 1 == fields && columns->puzzle + 1 == puzzle;
    if (has_index && columns->group) columns->group++;
    if (has_index && columns->solution) columns->solution++;
    else if ((columns->fields && !is_same) || (columns->solution == puzzle + 1 && columns->solution_separator)) {
        columns->knows_solution = false;
        columns->solution = 0;
    }
    columns_start(columns, separator, puzzle, fields);
    columns->is_confirmed = true;
}

// In source code, a list may have a quoted puzzle and a comma on each line.
static bool is_list_item(Span line, Span puzzle) {
    line = trimmed(line);
    return line.start + 1 == puzzle.start && puzzle.end + 2 == line.end && puzzle.end[1] == ',' &&
           is_one_of(*line.start, "'\"");
}

void columns_learn(Reading *reading, Span line, Span puzzle) {
    if (chooses_column(reading->options) || (!reading->dialect.columns.fields && is_list_item(line, puzzle))) return;
    for (const char *separator = FIELD_SEPARATORS; *separator; separator++) {
        int column = 0;
        for (Span rest = line, field; next_field(&rest, *separator, &field); column++) {
            field = unquoted(field);
            if (field.start != puzzle.start || field.end != puzzle.end || (!column && !rest.start)) continue;
            return adopt(&reading->dialect.columns, *separator, column, count_fields(line, *separator));
        }
    }
}

static bool parts_words(char separator) { return separator == ' ' || separator == ':'; }

Span columns_skip_solution(const Reading *reading, Span line, Span where) {
    const Columns *columns = &reading->dialect.columns;
    Span rest = line, field = {line.start, line.start};
    if (!columns->solution_separator || parts_words(columns->solution_separator)) return line;
    for (int column = 0; column < columns->solution; column++)
        if (!next_field(&rest, columns->solution_separator, &field)) return line;
    return rest.start && where.start >= field.start && where.start < field.end ? rest : line;
}

// ---- The stated solution

// Any number of words may come before the grids, so words are counted from the first grid.
static Span from_first_column(const Reading *reading, Span line, char separator) {
    const ReadOptions *options = reading->options;
    if (!parts_words(separator) || options->solution_number || options->solution_name) return line;
    Runs runs = runs_start(line);
    Found found;
    for (Span where; next_run(&runs, &found, &where);)
        if (is_meant_as_puzzle(&found, where)) return (Span){where.start, line.end};
    return line;
}

static bool holds_full_grid(Span field) {
    Found found;
    Span where;
    return span_size(field) >= CELLS && find_puzzle(field, &found, &where) && is_full_grid(&found) &&
           span_size(where) == span_size(field);
}

// The first field after the puzzle's that holds a full grid, or else the first before it; from 1, or 0.
static int find_grid_column(Span line, char separator, Span puzzle, bool may_come_before) {
    int column = 1, before = 0;
    for (Span field; next_field(&line, separator, &field); column++) {
        if (field.start >= puzzle.end && holds_full_grid(unquoted(field))) return column;
        if (!before && may_come_before && field.end <= puzzle.start && holds_full_grid(unquoted(field)))
            before = column;
    }
    return before;
}

// The one other run of cells in the line, as in puzzle=... solution=... or in a link. Returns how many there are.
static int find_other_run(Span line, Span puzzle, Span *other) {
    Runs runs = runs_start(line);
    Found found;
    int count = 0;
    for (Span where; next_run(&runs, &found, &where);)
        if (where.start != puzzle.start && is_meant_as_puzzle(&found, where) && !count++) *other = where;
    return count;
}

static void learn_solution(Reading *reading, Span line, const Found *puzzle, Span where) {
    Columns *columns = &reading->dialect.columns;
    const char separators[] = {columns->separator, ' ', ':'};
    int number = reading->options->solution_number;
    // Under a header, the first rows may lack their solutions. Only a row with room for one settles the question.
    if (!number && columns->is_named && span_size(line) - span_size(where) < CELLS) return;
    columns->solution = 0;
    for (size_t i = !columns->separator; i < sizeof separators && !columns->solution; i++) {
        char separator = columns->solution_separator = separators[i];
        if (!number)
            columns->solution =
                find_grid_column(from_first_column(reading, line, separator), separator, where, !is_full_grid(puzzle));
        else if (span_find(line, separator) || separator == ':') columns->solution = number;
    }
    Span other = where;
    if (!columns->solution && !is_full_grid(puzzle) && find_other_run(line, where, &other) == 1 &&
        holds_full_grid(other)) {
        columns->solution = 1;
        columns->solution_separator = 0;
    }
    columns->knows_solution = true;
}

static void read_solution(Span field, Found *solution) {
    if (!span_size(field)) solution->kind = FOUND_NOTHING;
    else if (span_size(field) == CELLS && text_is_valid(field.start)) found_clues(solution, field.start);
    else if (!find_solution(field, solution)) solution->kind = FOUND_DAMAGE;
}

// ---- The record

// Whether the line holds a puzzle outside the two given stretches.
static bool holds_other_puzzle(Span line, Span a, Span b) {
    if (span_size(line) < span_size(a) + span_size(b) + CELLS) return false;
    Span first = a.start <= b.start ? a : b, second = a.start <= b.start ? b : a;
    if (second.start < first.end) second = (Span){first.end, second.end > first.end ? second.end : first.end};
    return holds_open_puzzle((Span){line.start, first.start}) || holds_open_puzzle((Span){first.end, second.start}) ||
           holds_open_puzzle((Span){second.end, line.end});
}

// Whether a line of text is the header of the record in `row`.
static bool is_header(const Reading *reading, Span text, Span row) {
    if (!span_size(text)) return false;
    char separator = guess_separator(text);
    if (find_puzzle_name(reading->options, text, separator) >= 0) return true;
    if (reading->dialect.has_record || (!separator && find_puzzle_name(reading->options, text, ' ') < 0)) return false;
    if (!separator) separator = ' ';
    return count_fields(text, separator) == count_fields(row, separator);
}

void columns_add_record(Reading *reading, const Line *line, const Found *puzzle, Span where) {
    const ReadOptions *options = reading->options;
    Columns *columns = &reading->dialect.columns;
    Span text = line->text, field = {text.end, text.end};
    Found solution;
    Record record = {line->number, puzzle, .origin = FROM_LINE, .source = line->source,
                     .has_header = options->keeps_source && is_header(reading, reading_last_text(reading), text)};
    if (!columns->knows_solution && !options->solution_name && is_sound(puzzle))
        learn_solution(reading, text, puzzle, where);
    bool may_hold_more =
        span_size(text) >= span_size(where) + CELLS && !columns->has_noted_other_puzzles && !chooses_column(options);
    bool needs_solution = columns->solution && (options->reads_solutions || may_hold_more);
    if (needs_solution && !columns->solution_separator) find_other_run(text, where, &field);
    else if (needs_solution)
        find_field(from_first_column(reading, text, columns->solution_separator), columns->solution_separator,
                   columns->solution - 1, &field);
    if (columns->solution && options->reads_solutions) {
        read_solution(field, &solution);
        record.solution = &solution;
    }
    reading_add(reading, &record);
    if (may_hold_more && holds_other_puzzle(text, where, field)) {
        reading_note(reading, NOTE_OTHER_PUZZLES, line->number);
        columns->has_noted_other_puzzles = true;
    }
    if (options->solution_name && !columns->solution)
        reading_fail(reading, line->number, "no header before this line has a column named '%s'",
                     options->solution_name);
}
