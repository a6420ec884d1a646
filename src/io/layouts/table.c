// Puzzles in one column of CSV, TSV and their kin.
#include "io/layouts/shortcuts.h"
#include "io/layouts/table_columns.h"
#include "io/read/fields.h"
#include "io/read/variants.h"
#include "text/decode.h"
#include "text/markup.h"
#include "text/rows.h"
#include "text/rule_names.h"
#include "text/runs.h"
#include "text/variants/grids.h"

typedef struct {
    RowScan scan;         // of a row whose end has not come,
    uint64_t scan_offset; // which starts here, counting from 1
    Buffer rooms[PARTS];
} Table;

typedef struct {
    Span text;        // without its line end
    const char *next; // the start of the next row
    RowScan scan;
    int count;
    Span parts[PARTS];      // their fields; the start is NULL where there is none
    int rule;               // the column of a field that states one which is not read, or 0
    Span rule_list;         // the field of that column
    Span variant;           // a field that starts with the text of one
    bool has_more_rules;    // A second field has such text.
    const char *header_end; // of the last field that has a column
} Row;

// ---- Splitting

typedef enum { ROW_ENDS, ROW_GOES_ON, QUOTE_NEVER_CLOSES, ROW_TOO_LONG } RowEnd;

static RowEnd cut_row(const Reading *reading, Table *table, const Line *line, const char *separators, Row *row) {
    *row = (Row){line->text, .next = line->next};
    if (!line->is_long && !span_find(line->text, '"')) return ROW_ENDS;
    uint64_t offset = reading->offset + (uint64_t)(line->text.start - reading->text.start) + 1;
    if (table->scan_offset != offset) table->scan = (RowScan){0};
    table->scan_offset = offset;
    Span text = span_start(text_from(reading, line->text.start), RECORD_LIMIT + 1), ending;
    bool has_end = find_row_end(&table->scan, text, separators);
    row->scan = table->scan;
    if (!has_end && span_size(text) > RECORD_LIMIT) return ROW_TOO_LONG;
    if (!has_end && reading->notation.text_goes_on) return ROW_GOES_ON;
    if (row->scan.place == IN_QUOTES) return QUOTE_NEVER_CLOSES;
    row->text.end = text.start + row->scan.size;
    Span rest = text_from(reading, row->text.end);
    next_line(&rest, false, &ending);
    row->next = rest.start;
    return ROW_ENDS;
}

static Answer refuse_row(Reading *reading, const Row *row, RowEnd end) {
    const char *quote = row->text.start + row->scan.quote;
    if (end == ROW_GOES_ON) return NEEDS_MORE;
    if (end == QUOTE_NEVER_CLOSES && reading->is_part) reading_refuse_context(reading, quote, "one line to a record");
    else if (end == QUOTE_NEVER_CLOSES) reading_fail(reading, quote, "a quote opens a field here, and never closes");
    else if (row->scan.place == IN_QUOTES)
        reading_fail(reading, quote, "a quote opens a field here, and does not close within the limit of 64 MiB");
    else reading_fail(reading, row->text.start, "the row is longer than the limit of 64 MiB");
    return TAKEN;
}

static void find_parts(const Columns *columns, Row *row) {
    row->count = 0;
    row->rule = 0;
    row->rule_list = row->variant = (Span){0};
    row->has_more_rules = false;
    memset(row->parts, 0, sizeof row->parts);
    for (Span rest = row->text, field; next_field(&rest, columns->separator, &field);) {
        row->count++;
        for (Part part = 0; part < PARTS; part++)
            if (row->count == columns->parts[part]) row->parts[part] = field;
        Span text = unquoted(field);
        bool is_variant = row->count != columns->parts[PART_CAGES] && is_variant_field(text);
        row->has_more_rules |= is_variant && row->variant.start;
        if (is_variant) row->variant = field;
        if (row->count == columns->rule_list) row->rule_list = text;
        for (int i = 0; i < MOST_RULE_COLUMNS && columns->rules[i] && !is_variant; i++)
            if (row->count == columns->rules[i] && !is_switched_off(text)) row->rule = row->count;
        if (row->count <= columns->fields || !columns->has_header) row->header_end = field.end;
    }
}

// ---- Rows

static void decode_part(const Reading *reading, Table *table, const Row *row, Found *puzzle) {
    puzzle->kind = FOUND_NOTHING;
    puzzle->where = (Span){0};
    if (row->parts[PART_CAGES].start) found_variant(puzzle, row->parts[PART_CAGES]);
    else if (row->parts[PART_PUZZLE].start)
        reading_decode_puzzle(reading, field_text(row->parts[PART_PUZZLE], &table->rooms[PART_PUZZLE]), puzzle, NULL);
}

// The R language writes no header for its row names, so its rows have one more field than its header.
static void shift_for_row_names(Columns *columns) {
    columns->fields++;
    for (Part part = 0; part < PARTS; part++) columns->parts[part] += columns->parts[part] > 0;
}

// Whether only the rows can still show a column of solutions.
static bool seeks_solutions(const Reading *reading, const Columns *columns) {
    const ReadOptions *options = reading->options;
    return options->reads_solutions && !chooses(options, PART_SOLUTION) && !columns->parts[PART_SOLUTION];
}

// Where no name has chosen, or a row does not fit the header, its fields show which holds the puzzle. Returns whether
// the row has a second puzzle.
static bool choose_by_content(const Reading *reading, Table *table, Columns *columns, Row *row, Found *puzzle) {
    int *parts = columns->parts;
    bool is_first = !reading->dialect.has_table_row, is_in_place = content_of(puzzle) >= HOLDS_PUZZLE;
    bool may_move = !chooses(reading->options, PART_PUZZLE) && !is_in_place &&
                    !(columns->is_named && row->variant.start) &&
                    (!columns->is_named || is_first || row->count != columns->fields);
    if (columns->is_named && !may_move && !seeks_solutions(reading, columns)) return false;
    int known = is_in_place || (columns->is_solution_named && row->count == columns->fields) ? parts[PART_SOLUTION] : 0;
    Survey survey = survey_row(reading, columns, row->text, known, &table->rooms[PART_SOLUTION]);
    bool moves =
        may_move && survey.puzzle != parts[PART_PUZZLE] && (survey.content >= HOLDS_PUZZLE || !parts[PART_PUZZLE]);
    // In ",53467" the puzzle is missing, and the full grid is its solution.
    if (moves && survey.content == HOLDS_FULL_GRID && survey.has_gap && !columns->has_header)
        survey = (Survey){.solution = survey.puzzle};
    if (moves && is_first && columns->has_header && row->count == columns->fields + 1 &&
        survey.puzzle == parts[PART_PUZZLE] + 1)
        shift_for_row_names(columns);
    else if (moves) {
        parts[PART_PUZZLE] = survey.puzzle;
        columns->is_named = false;
    }
    bool is_solution_free = !chooses(reading->options, PART_SOLUTION) && (!parts[PART_SOLUTION] || (moves && !known));
    if (is_solution_free && survey.puzzle == parts[PART_PUZZLE]) parts[PART_SOLUTION] = survey.solution;
    find_parts(columns, row);
    if (moves) decode_part(reading, table, row, puzzle);
    return survey.has_other && !columns->is_named;
}

// Titles, comments and other layouts may stand among the rows.
static bool is_other_text(const Reading *reading, const Columns *columns, const Row *row, const Found *puzzle) {
    Span text = trimmed(row->text),
         field = unquoted(row->parts[PART_PUZZLE].start ? row->parts[PART_PUZZLE] : span_of(""));
    bool has_grid = content_of(puzzle) >= HOLDS_FULL_GRID, fits = row->count == columns->fields;
    // An identifier may start with #, so such a row is a comment only if its puzzle comes first, or it is no row.
    if (is_comment(text))
        return columns->parts[PART_PUZZLE] <= 1 || row->count == 1 || (!has_grid && starts_with(text, "# "));
    // Whatever stands in a column of cages is taken for them.
    if (columns->parts[PART_CAGES] && (is_empty_row(text) || is_rule(text))) return true;
    if (has_grid) return !fits && span_size(puzzle->where) < span_size(field) && row->count == 1;
    if (is_empty_row(text) || is_rule(text) || is_grid_row(&reading->notation, row->text)) return true;
    // A footer would have its line end, so this is a row that was cut before its puzzle.
    if (reading->lacks_last_end && row->next == reading->text.end && columns->has_header &&
        row->count < columns->parts[PART_PUZZLE])
        return false;
    if (columns->separator == ' ' || columns->fields == 1)
        return row->count < columns->parts[PART_PUZZLE] || !span_find(text, '"');
    return !fits && (row->count == 1 || span_size(field) || row->count > columns->fields) &&
           !row->parts[PART_SOLUTION].start;
}

static void name_damage(const Reading *reading, const Columns *columns, const Row *row, Found *puzzle) {
    int column = columns->parts[PART_PUZZLE];
    const char *control = span_find(row->text, '"') ? span_find(row->text, 0) : find_control_byte(row->text);
    Span rules = row->variant.start ? unquoted(row->variant) : puzzle->kind == FOUND_RULE ? puzzle->where : span_of("");
    bool has_listed_rule =
        is_sound(puzzle) && !row->variant.start && lists_unknown_rule(reading->notation.geometry, row->rule_list);
    char shown[8];
    if (control) found_damage(puzzle, "the row holds the control byte %s", show_char(*control, shown));
    else if (row->scan.has_lost_quote)
        found_damage(puzzle, "a quoted field takes in the rows below it, up to a quote that is not its end");
    else if (row->rule || has_listed_rule)
        found_damage(puzzle, "column %d holds a rule that is not read", row->rule ? row->rule : columns->rule_list);
    else if (row->has_more_rules || (row->variant.start && row->parts[PART_CAGES].start))
        found_damage(puzzle, "the row has rules in two fields");
    else if (columns->parts[PART_CAGES] > row->count) found_damage(puzzle, "the row lacks its cages");
    else if ((row->variant.start || puzzle->kind >= FOUND_RULE) &&
             has_other_rules(row->text, rules, row->parts[PART_SOLUTION]))
        found_damage(puzzle, OTHER_RULES);
    else if (row->variant.start) found_variant(puzzle, row->variant);
    else if (puzzle->kind >= FOUND_PIECE) return;
    else if (!column) found_damage(puzzle, "the row has a solution, but no puzzle; --column chooses the puzzles");
    else if (row->count < column) found_damage(puzzle, "the row has no column %d, which holds the puzzles", column);
    else if (span_size(unquoted(row->parts[PART_PUZZLE])))
        found_damage(puzzle, "column %d does not hold a puzzle", column);
    else found_damage(puzzle, "the puzzle cell, in column %d, is empty", column);
}

// A column of puzzles that holds no rules itself has the clues.
static void add_variant_fields(Table *table, const Row *row, Record *record) {
    const Span *parts = row->parts;
    Span rules = parts[PART_CAGES].start ? parts[PART_CAGES] : row->variant;
    if (!rules.start) return;
    Span text = field_text(rules, &table->rooms[PART_CAGES]);
    *(parts[PART_CAGES].start ? &record->cages : &record->puzzle->where) = text;
    if (parts[PART_SUMS].start) record->sums = field_text(parts[PART_SUMS], &table->rooms[PART_SUMS]);
    if (parts[PART_PUZZLE].start && parts[PART_PUZZLE].start != rules.start)
        record->clues = field_text(parts[PART_PUZZLE], &table->rooms[PART_PUZZLE]);
}

static void add_row(Reading *reading, Table *table, const Columns *columns, const Row *row, Found *puzzle,
                    bool has_other) {
    const Span *parts = row->parts;
    const char *start = row->text.start;
    Found solution = {.kind = FOUND_NOTHING};
    Record record = {puzzle, columns->parts[PART_SOLUTION] ? &solution : NULL, .has_other = has_other,
                     .text = {start, row->next}};
    name_damage(reading, columns, row, puzzle);
    if (puzzle->kind == FOUND_RULE) add_variant_fields(table, row, &record);
    if (parts[PART_SOLUTION].start)
        record.solution_text = field_text(parts[PART_SOLUTION], &table->rooms[PART_SOLUTION]);
    if (parts[PART_SOLUTION].start && span_size(unquoted(parts[PART_SOLUTION])))
        reading_decode_solution(reading, field_text(parts[PART_SOLUTION], &table->rooms[PART_SOLUTION]), puzzle,
                                &solution);
    if (parts[PART_REGIONS].start) record.regions = field_text(parts[PART_REGIONS], &table->rooms[PART_REGIONS]);
    if (columns->parts[PART_GROUP])
        record.group = parts[PART_GROUP].start ? field_text(parts[PART_GROUP], &table->rooms[PART_GROUP]) : span_of("");
    record.source = (SourceSpan){
        .kind = SOURCE_ROW,
        .puzzle_at = parts[PART_PUZZLE].start ? (uint32_t)(parts[PART_PUZZLE].start - start) : 0,
        .solution_at = parts[PART_SOLUTION].start ? (uint32_t)(parts[PART_SOLUTION].start - start) : 0,
        .results_at = (uint32_t)(row->header_end - start),
        .missing_fields = columns->has_header && row->count < columns->fields ? columns->fields - row->count : 0,
        .separator = (char)(columns->separator == ' ' ? 0 : columns->separator)};
    if (find_line_end(row->text) < row->text.end) reading_refuse_context(reading, start, "one line to a record");
    // Lines with a name or a rating after a tab are still lines.
    bool is_text = columns->fields == 1 || (!columns->has_header && is_one_of(columns->separator, "\t "));
    reading_require_shape(reading, is_text ? KEPT_TEXT : kept_table(columns->fields, columns->separator));
    if (reading_has_failed(reading)) return;
    reading_add(reading, &record);
    reading->dialect.has_table_row = true;
}

// The first row may lack its puzzle or its solution, so the next few are asked too:
//
//     1,null,534678912        1,53..7....,
//     2,6..195...,672195348   2,6..195...,672195348
//
// Returns false if they have not come yet.
static bool ask_next_rows(const Reading *reading, Table *table, Columns *columns, const Row *first,
                          const Found *puzzle) {
    enum { MOST_ROWS = 8, LONGEST_LOOKAHEAD = 64 << 10 };
    int *parts = columns->parts;
    bool doubts_puzzle = puzzle->kind >= FOUND_PIECE && puzzle->is_full && !columns->is_named && !parts[PART_SOLUTION];
    if ((!doubts_puzzle && !seeks_solutions(reading, columns)) || reading->dialect.has_table_row || columns->fields < 2)
        return true;
    Span rest = span_start(text_from(reading, first->next), LONGEST_LOOKAHEAD), line;
    bool is_clipped = span_size(rest) == LONGEST_LOOKAHEAD, goes_on = reading->notation.text_goes_on;
    for (int rows = 0; rows < MOST_ROWS && !parts[PART_SOLUTION]; rows++) {
        if (!next_line(&rest, goes_on || is_clipped, &line)) return is_clipped || !goes_on;
        Survey survey = survey_row(reading, columns, line, 0, &table->rooms[PART_SOLUTION]);
        if (doubts_puzzle && survey.content == HOLDS_PUZZLE && survey.solution == parts[PART_PUZZLE])
            parts[PART_PUZZLE] = survey.puzzle;
        if (survey.puzzle == parts[PART_PUZZLE] && survey.solution <= columns->fields)
            parts[PART_SOLUTION] = survey.solution;
    }
    return true;
}

static void refuse_missing_names(Reading *reading, const Columns *columns, const char *at) {
    for (Part part = 0; part < PARTS && !reading->options->may_lack_column; part++)
        if (reading->options->columns[part].name && !(columns->parts[part] && (part || columns->is_named)))
            reading_fail(reading, at, "no header before this line has a column named '%s'",
                         reading->options->columns[part].name);
}

// `columns` is a copy, which becomes the table's if the row is taken. So is `header`, if it is not empty.
static Answer take_row(Reading *reading, Table *table, Columns columns, Row *row, Span header) {
    Columns *known = &reading->dialect.columns;
    Found puzzle;
    find_parts(&columns, row);
    decode_part(reading, table, row, &puzzle);
    bool has_other = row->count > 1 && choose_by_content(reading, table, &columns, row, &puzzle);
    if (is_other_text(reading, &columns, row, &puzzle)) return DECLINED;
    int column = columns.parts[PART_PUZZLE];
    if (!ask_next_rows(reading, table, &columns, row, &puzzle)) return NEEDS_MORE;
    find_parts(&columns, row);
    if (column != columns.parts[PART_PUZZLE]) decode_part(reading, table, row, &puzzle);
    refuse_missing_names(reading, &columns, row->text.start);
    if (reading->dialect.has_record && columns.parts[PART_PUZZLE] != (known->fields ? known->parts[PART_PUZZLE] : 1))
        reading_refuse_context(reading, row->text.start, "the same columns throughout");
    if (span_size(header))
        reading_pass_header(reading, header, (char)(columns.separator == ' ' ? 0 : columns.separator));
    // A row that does not fit its table says nothing of the next.
    if (row->count == columns.fields || !reading->dialect.has_table_row) *known = columns;
    add_row(reading, table, &columns, row, &puzzle, has_other);
    return TAKEN;
}

// ---- Headers

// Such as "Sudoku,,,,,,,,", which a spreadsheet writes above a grid, or "grid, rest = f()" in source code.
static bool is_like_header(const Reading *reading, Span text, char separator) {
    int count = 0, filled = 0;
    for (Span rest = text, field; next_field(&rest, separator, &field); count++)
        filled += span_size(unquoted(field)) > 0;
    if (filled == 1 && count >= reading->notation.geometry->size) return false;
    return !starts_with(text, " ") && !starts_with(text, "# ") && !span_find_text(text, " = ") &&
           !is_grid_row(&reading->notation, text);
}

static bool is_header(const Reading *reading, Table *table, const Row *row, Columns *columns) {
    const ColumnChoice *choice = &reading->options->columns[PART_PUZZLE];
    char separator = guess_separator(row->text);
    if (!separator && !choice->name) return false;
    *columns = columns_of_header(reading, row->text, (char)(separator ? separator : ','));
    if (!separator && !columns->is_named) *columns = columns_of_header(reading, row->text, ' ');
    // A number chooses a column of whatever line comes first, so only a new shape makes another header.
    if (choice->number && (reading->dialect.has_record || columns->fields < choice->number ||
                           columns->fields == reading->dialect.columns.fields))
        return columns->fields == reading->dialect.columns.fields && reading->dialect.has_record &&
               names_puzzle(name_in_title(row->text, NULL)) &&
               survey_row(reading, columns, row->text, 0, &table->rooms[PART_PUZZLE]).content < HOLDS_PIECE;
    if (!columns->is_named || !is_like_header(reading, row->text, columns->separator)) return false;
    // "INSERT INTO games (id, puzzle) VALUES" is code.
    Survey survey = survey_row(reading, columns, row->text, 0, &table->rooms[PART_PUZZLE]);
    return survey.content < HOLDS_FULL_GRID && !survey.is_code;
}

static Answer take_header(Reading *reading, const Row *row, const Columns *columns) {
    Dialect *dialect = &reading->dialect;
    if (dialect->has_record && memcmp(columns->parts, dialect->columns.parts, sizeof columns->parts) != 0)
        reading_refuse_context(reading, row->text.start, "the same columns throughout");
    reading_pass_header(reading, (Span){row->text.start, row->next},
                        (char)(columns->separator == ' ' ? 0 : columns->separator));
    dialect->columns = *columns;
    dialect->has_table_row = false;
    return TAKEN;
}

// ---- The two readers

static Answer start_row(Reading *reading, void *state, const Line *line) {
    Columns columns = reading->dialect.columns, named;
    if (!columns.fields) return DECLINED;
    Row row = {line->text, .next = line->next};
    // A comment may have a quote that never closes.
    RowEnd end = starts_with(line->bare, "# ") && !line->is_long
                     ? ROW_ENDS
                     : cut_row(reading, state, line, (char[]){columns.separator, 0}, &row);
    if (end != ROW_ENDS) return refuse_row(reading, &row, end);
    if (is_header(reading, state, &row, &named)) return take_header(reading, &row, &named);
    Answer answer = take_row(reading, state, columns, &row, span_of(""));
    if (answer != DECLINED || row.next == line->next) return answer;
    reading_add_damage(reading, (Span){row.text.start, row.next}, SOURCE_ROW, "the row has no puzzle in its column");
    return TAKEN;
}

// Words are columns only where the user has chosen one. A lone column is a table where a header names it and its fields
// have quotes, which may hold several lines.
static char choose_separator(const Reading *reading, Span row) {
    char separator = guess_separator(row);
    if (separator) return separator;
    for (Part part = 0; part < PARTS; part++)
        if (chooses(reading->options, part)) return span_find(row, ':') && !span_find(row, ' ') ? ':' : ' ';
    return names_puzzle(name_of(unquoted(reading->lead.title))) && !reading->dialect.has_record &&
                   !ends_with_one_of(row, ",")
               ? ','
               : 0;
}

// The title above the first row is a header, even with names that say nothing, if it has as many fields.
static Span header_above(const Reading *reading, Span row, char separator) {
    Span title = reading->lead.title;
    if (!title.start || reading->dialect.has_record || reading->lead.numbers) return span_of("");
    int missing = count_fields(row, separator) - count_fields(trimmed_of(title, "\r\n"), separator);
    return missing == 0 ? title : span_of("");
}

// A list in source code may have a quoted puzzle and a comma on each line.
static bool is_list_item(const Line *line) {
    return starts_with_one_of(line->bare, "'\"") &&
           (line->bare.start > line->text.start || ends_with_one_of(line->bare, ","));
}

// The commas of Solo's 3x3k:zzzc,aa_b,10_5 and of a killer string part no fields.
static bool is_within_variant(const Line *line, char separator) {
    Found found;
    return find_variant(line->bare, &found) && span_find(found.where, separator);
}

// Before the first record, a quote may open a field of several lines. If that leads to no table, it was only text.
static Answer start_table(Reading *reading, void *state, const Line *line) {
    Table *table = state;
    Row row = {line->text, .next = line->next};
    if (starts_with(line->bare, "# ") || (line->is_long && !span_find(line->text, '"'))) return DECLINED;
    RowEnd end = reading->dialect.has_record && !line->is_long ? ROW_ENDS
                                                               : cut_row(reading, table, line, FIELD_SEPARATORS, &row);
    if (end == ROW_GOES_ON) return NEEDS_MORE;
    Columns columns;
    if (end == ROW_ENDS && is_header(reading, table, &row, &columns)) return take_header(reading, &row, &columns);
    bool spans_lines = row.next > line->next;
    char separator = choose_separator(reading, row.text);
    if (!separator || is_list_item(line) || is_within_variant(line, separator)) return DECLINED;
    Span header = header_above(reading, row.text, separator);
    columns = columns_of_header(reading, trimmed_of(header, "\r\n"), separator);
    columns.fields = count_fields(row.text, separator);
    Survey survey = survey_row(reading, &columns, row.text, 0, &table->rooms[PART_PUZZLE]);
    bool is_row = (survey.is_whole_field || (spans_lines && survey.content >= HOLDS_FULL_GRID)) && !survey.is_code;
    if (end != ROW_ENDS) return is_row && columns.fields > 1 ? refuse_row(reading, &row, end) : DECLINED;
    if (!is_row && spans_lines && columns.fields > 1 && !row.scan.has_lost_quote && !survey.is_code) {
        // No title has quoted fields of several lines, so this is a header, though its names say nothing.
        columns = columns_of_header(reading, row.text, separator);
        return take_header(reading, &row, &columns);
    }
    if (!is_row) return DECLINED;
    bool had_row = reading->dialect.has_table_row;
    reading->dialect.has_table_row = false;
    Answer answer = take_row(reading, table, columns, &row, header);
    if (answer != TAKEN) reading->dialect.has_table_row = had_row;
    return answer;
}

static void take_run(Reading *reading, void *state) {
    (void)state;
    take_plain_rows(reading);
}

static void release(void *state) {
    for (Part part = 0; part < PARTS; part++) buffer_free(&((Table *)state)->rooms[part]);
}

const Reader TABLE_ROW_READER = {.layouts = LAYOUT(CSV),
                                 .state_size = sizeof(Table),
                                 .takes_long_lines = true,
                                 .start = start_row,
                                 .release = release,
                                 .take_run = take_run};
const Reader TABLE_START_READER = {.layouts = LAYOUT(CSV),
                                   .state_size = sizeof(Table),
                                   .takes_long_lines = true,
                                   .start = start_table,
                                   .release = release};
