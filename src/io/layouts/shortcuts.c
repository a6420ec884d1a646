#include "io/layouts/shortcuts.h"

#include "platform/unrolled.h"
#include "text/decode.h"
#include "text/rule_names.h"
#include "text/runs.h"
#include "text/variants/formats.h"
#include "text/variants/grids.h"

// ---- What lines, rows and objects share

typedef struct {
    Span text; // with its line end
    const char *end, *puzzle, *solution, *regions;
    SourceKind kind;
    unsigned taken_fields;
} PlainRecord;

// The start of the next line, if a line end is at `at` and is surely whole; else NULL.
static inline const char *after_line_end(const Reading *reading, const char *at) {
    Span rest = text_from(reading, at);
    return starts_with(rest, "\n") ? at + 1 : starts_with(rest, "\r\n") ? at + 2 : NULL;
}

static bool is_plain_classic(const Reading *reading) {
    return records_hold_text(reading->records) && reading->notation.symbols <= SYMBOLS_FROM_ONE;
}

// `solution` may be NULL.
INLINE bool are_classic_runs(const char *puzzle, const char *solution, bool may_be_full) {
    return text_is_valid(puzzle) && (!solution || text_is_valid(solution)) &&
           (may_be_full || !cells_are_within((const uint8_t *)puzzle, 0, '1', '9'));
}

INLINE bool add_classic(Reading *reading, const PlainRecord *plain, bool may_be_full) {
    if (!are_classic_runs(plain->puzzle, plain->solution, may_be_full)) return false;
    records_add_text(reading->records, reading_next_line(reading), plain->puzzle);
    if (plain->solution && reading->options->reads_solutions)
        records_state_solution_text(reading->records, plain->solution);
    return true;
}

static bool add_any_size(Reading *reading, const PlainRecord *plain, bool may_be_full) {
    Notation *notation = &reading->notation;
    const lanedoku_geometry *geometry = notation->geometry;
    Found puzzle, solution, regions;
    if (read_run(notation, (Span){plain->puzzle, plain->puzzle + geometry->cells}, &puzzle) != FOUND_CLUES ||
        (puzzle.is_full && !may_be_full))
        return false;
    if (plain->solution &&
        read_run(notation, (Span){plain->solution, plain->solution + geometry->cells}, &solution) != FOUND_CLUES)
        return false;
    if (plain->regions &&
        decode_regions(geometry->size, (Span){plain->regions, plain->regions + geometry->cells}, &regions) != FOUND_MAP)
        return false;
    records_add_clues(reading->records, reading_next_line(reading), puzzle.values, puzzle.symbols,
                      plain->regions ? regions.values : NULL);
    if (plain->solution && reading->options->reads_solutions)
        records_state_solution(reading->records, SOLUTION_READ, solution.values);
    notation->earlier = reading->dialect.symbols = puzzle.symbols;
    return true;
}

static void keep_line(Reading *reading, const PlainRecord *plain) {
    const char *start = plain->text.start;
    const Columns *columns = &reading->dialect.columns;
    SourceSpan source = {.kind = plain->kind,
                         .taken_fields = plain->taken_fields,
                         .puzzle_at = (uint32_t)(plain->puzzle - start),
                         .solution_at = plain->solution ? (uint32_t)(plain->solution - start) : 0,
                         .results_at = (uint32_t)(plain->end - start),
                         .separator = (char)(columns->separator == ' ' ? 0 : columns->separator)};
    records_add_source(reading->records, source, plain->text);
}

INLINE bool add_plain(Reading *reading, const PlainRecord *plain, bool is_classic, bool may_be_full) {
    if (is_classic ? !add_classic(reading, plain, may_be_full) : !add_any_size(reading, plain, may_be_full))
        return false;
    if (reading->options->keeps_source) keep_line(reading, plain);
    reading_pass_lines(reading, plain->text.end, 1);
    reading->dialect.awaits_solution = !plain->solution;
    reading->dialect.is_after_grid = false;
    return true;
}

static bool may_take_runs(const Reading *reading) {
    return !chooses(reading->options, PART_GROUP) && !reading->dialect.has_titled_solutions && reading->dialect.symbols;
}

static bool may_hold_rules(Span field) {
    enum { SHORTEST = 7 };
    return span_size(field) >= SHORTEST && (is_variant_field(field) || mentions_rules(field));
}

static bool may_hold_grid(const Notation *notation, Span field) {
    return 2 * span_size(field) > (size_t)notation->geometry->cells ||
           (span_size(field) > (size_t)notation->geometry->size && may_hold_cut_solution(notation, field));
}

// ---- Lines

// Such lines are their own slots, so they are solved where they lie.
static void take_classic_lines(Reading *reading) {
    char *first = (char *)reading->text.start, *line = first;
    while (reading->text.end - line >= SLOT && line[CELLS] == '\n' && text_is_valid(line)) line += SLOT;
    size_t count = (size_t)(line - first) / SLOT;
    if (!count) return;
    records_add_lines(reading->records, first, SLOT, count, reading_next_line(reading));
    reading_pass_lines(reading, line, count);
    reading->dialect.awaits_solution = true;
    reading->dialect.is_after_grid = false;
}

// Programs write a large number after a puzzle as 1.2e+06. Only a dot that starts a word may start a rule, and
// no rule has a name in capitals, as ED=7.1 does.
static bool is_within_word(const char *at) {
    if (*at == '=') return at[-1] < 'a';
    return *at == '.' ? is_digit(at[-1]) || is_letter(at[-1]) : *at == '+' && at[-1] == 'e' && is_digit(at[-2]);
}

// How many of eight bytes are digits before the first that is not.
static int count_leading_digits(const char bytes[8]) {
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    word ^= '0' * ones;
    uint64_t others = ((word + (0x80 - 10) * ones) | word) & 0x80 * ones;
    return others ? __builtin_ctzll(others) / 8 : 8;
}

// The end of the words after a puzzle, if they are too few to hold another and start no table, list or rule; else NULL.
static const char *end_of_remark(const Reading *reading, const char *at) {
    static const bool is_special[UINT8_MAX + 1] = {
        [0 ... ' ' - 1] = 1, [','] = 1, [';'] = 1, ['|'] = 1, ['['] = 1, ['{'] = 1, ['('] = 1, ['~'] = 1,
        ['?'] = 1,           ['+'] = 1, [':'] = 1, ['<'] = 1, ['='] = 1, ['z'] = 1, ['.'] = 1};
    Span rest = span_start(text_from(reading, at), (size_t)reading->notation.geometry->cells * 3 / 4);
    if (!starts_with(rest, " ")) return at;
    // Most often it is one number, and the loop would mispredict its length.
    if (span_size(rest) > 8) rest.start += 1 + count_leading_digits(rest.start + 1);
    while (rest.start < rest.end && (!is_special[(uint8_t)*rest.start] || is_within_word(rest.start))) rest.start++;
    return rest.start;
}

void take_plain_lines(Reading *reading) {
    const ReadOptions *options = reading->options;
    size_t size = (size_t)reading->notation.geometry->size, cells = size * size;
    if (!may_take_runs(reading) || reading->dialect.columns.fields || reading->dialect.states_solutions ||
        options->layout == INPUT_GRID || chooses(options, PART_PUZZLE) || chooses(options, PART_SOLUTION) ||
        chooses(options, PART_REGIONS) || chooses(options, PART_CAGES))
        return;
    bool is_classic = is_plain_classic(reading);
    for (PlainRecord plain = {.kind = SOURCE_ROW};;) {
        if (is_classic && reading->is_in_piece && !options->keeps_source) take_classic_lines(reading);
        if (span_size(reading->text) <= cells) return;
        plain.puzzle = plain.text.start = reading->text.start;
        plain.end = end_of_remark(reading, plain.puzzle + cells);
        plain.text.end = after_line_end(reading, plain.end);
        Span remark = {plain.puzzle + cells, plain.end};
        if (!plain.text.end || (span_size(remark) > size && may_hold_cut_solution(&reading->notation, remark)) ||
            !add_plain(reading, &plain, is_classic, !span_size(remark)))
            return;
    }
}

// ---- Rows

// The end of a field that the readers would pass over, or NULL. Only where a name has chosen may it be a long one.
static const char *end_of_other_field(const Reading *reading, const char *at, bool is_quoted) {
    const Columns *columns = &reading->dialect.columns;
    const char *end = find_control_or(text_from(reading, at), '"', (char)(is_quoted ? '"' : columns->separator));
    bool is_searched = !columns->is_named || (reading->options->reads_solutions && !columns->parts[PART_SOLUTION]);
    if (is_searched && may_hold_grid(&reading->notation, (Span){at, end})) return NULL;
    return may_hold_rules((Span){at, end}) || (end == at && columns->separator == ' ') ? NULL : end;
}

static bool split_plain_row(const Reading *reading, PlainRecord *plain) {
    const Columns *columns = &reading->dialect.columns;
    const char *at = plain->text.start = reading->text.start, *limit = reading->text.end;
    for (int column = 1;; column++) {
        const char **run = column == columns->parts[PART_PUZZLE]     ? &plain->puzzle
                           : column == columns->parts[PART_SOLUTION] ? &plain->solution
                           : column == columns->parts[PART_REGIONS]  ? &plain->regions
                                                                     : NULL;
        bool is_quoted = at < limit && *at == '"';
        at += is_quoted;
        if (run && limit - at <= reading->notation.geometry->cells) return false;
        if (run) *run = at;
        at = run ? at + reading->notation.geometry->cells : end_of_other_field(reading, at, is_quoted);
        if (!at || limit - at <= is_quoted || (is_quoted && *at++ != '"')) return false;
        if (column == columns->fields) break;
        if (*at++ != columns->separator) return false;
    }
    plain->end = at;
    return (plain->text.end = after_line_end(reading, at));
}

// Rows of just a puzzle and a solution that is not wanted have one length. Each group is copied while it is in the
// cache.
static void take_classic_pairs(Reading *reading) {
    enum { ROW = 2 * SLOT, GROUP = 64 };
    const Columns *columns = &reading->dialect.columns;
    for (size_t count = GROUP; count == GROUP;) {
        char *first = (char *)reading->text.start, *row = first;
        for (count = 0; count < GROUP && reading->text.end - row >= ROW && row[CELLS] == columns->separator &&
                        row[ROW - 1] == '\n' && are_classic_runs(row, row + SLOT, columns->is_named);
             count++)
            row += ROW;
        if (!count) return;
        records_add_lines(reading->records, first, ROW, count, reading_next_line(reading));
        reading_pass_lines(reading, row, count);
        reading->dialect.awaits_solution = reading->dialect.is_after_grid = false;
    }
}

void take_plain_rows(Reading *reading) {
    const Columns *columns = &reading->dialect.columns;
    if (!may_take_runs(reading) || !reading->dialect.has_table_row || columns->rules[0] || columns->rule_list ||
        columns->parts[PART_CAGES] || !columns->parts[PART_PUZZLE] ||
        columns->parts[PART_SOLUTION] == columns->parts[PART_PUZZLE])
        return;
    for (Part part = 0; part < PARTS; part++)
        if (columns->parts[part] > columns->fields) return;
    bool is_classic = is_plain_classic(reading);
    if (is_classic && columns->fields == 2 && columns->parts[PART_SOLUTION] == 2 && !columns->parts[PART_REGIONS] &&
        !reading->options->keeps_source && !reading->options->reads_solutions)
        take_classic_pairs(reading);
    // Comments, JSON, XML and a byte order mark start with other characters than most rows.
    for (PlainRecord plain = {.kind = SOURCE_ROW};
         span_size(reading->text) && (is_digit(*reading->text.start) ||
                                      (is_visible(*reading->text.start) && !is_one_of(*reading->text.start, "#[{<`")));)
        if (!split_plain_row(reading, &plain) || !add_plain(reading, &plain, is_classic, columns->is_named)) return;
}

// ---- JSON

void take_plain_strings(Reading *reading) {
    if (!may_take_runs(reading) || !is_plain_classic(reading) || reading->options->keeps_source ||
        chooses(reading->options, PART_SOLUTION))
        return;
    while (starts_with(reading->text, ",") && !reading_is_full(reading)) {
        const char *next = after_line_end(reading, reading->text.start + 1);
        Span rest = text_from(reading, next ? next : reading->text.start + 1);
        while (starts_with_one_of(rest, " \t")) rest.start++;
        if (span_size(rest) < CELLS + 2 || *rest.start != '"' || rest.start[CELLS + 1] != '"' ||
            !text_is_valid(rest.start + 1))
            return;
        reading_pass_lines(reading, rest.start + CELLS + 2, next != NULL);
        records_add_text(reading->records, reading_next_line(reading), rest.start + 1);
        reading->dialect.awaits_solution = true;
    }
}

// Whether the key says nothing, whatever its value may be in a later line.
static bool is_idle_key(const Interpreter *interpreter, Span key) {
    Role role = json_role_of(interpreter, &(Path){.is_free = true}, key);
    return !role.name && !role.is_puzzle && !role.is_index && !names_rule_list(key) &&
           !names_unknown_rule(interpreter->reading->notation.geometry, key, true);
}

void template_learn_object(ObjectTemplate *template, const Interpreter *interpreter, Span line, const Value *value) {
    const ReadOptions *options = interpreter->reading->options;
    if (!value->is_named || !starts_with(line, "{") || chooses(options, PART_REGIONS) || chooses(options, PART_CAGES) ||
        value->rule.start)
        return;
    ObjectTemplate learned = {.puzzle = -1, .solution = -1, .taken_fields = value->taken_fields};
    JsonScanner scanner = {.rest = line};
    size_t size = 0;
    json_next(&scanner);
    for (JsonToken token = TOKEN_KEY; token != TOKEN_END; line.start = scanner.token.end) {
        token = json_next(&scanner);
        Span key = json_inside(scanner.token);
        if (token == TOKEN_KEY && (token = json_next(&scanner)) < TOKEN_STRING) return;
        Span between = {line.start, token == TOKEN_END ? scanner.token.end : scanner.token.start};
        if (size + span_size(between) > LARGEST_TEMPLATE) return;
        memcpy(learned.text + size, between.start, span_size(between));
        learned.ends[learned.count] = size += span_size(between);
        if (token == TOKEN_END) break;
        if (learned.count == MOST_TEMPLATE_VALUES) return;
        if (scanner.token.start == value->parts[PART_PUZZLE].text.start) learned.puzzle = learned.count;
        else if (scanner.token.start == value->parts[PART_SOLUTION].text.start && !is_idle_key(interpreter, key))
            learned.solution = learned.count;
        else if (!is_idle_key(interpreter, key)) return;
        learned.tokens[learned.count++] = token;
    }
    bool ends_plainly = size > 1 && learned.ends[learned.count] - learned.ends[learned.count - 1] == 1;
    if (ends_plainly && learned.puzzle >= 0 && (learned.solution >= 0 || !chooses(options, PART_SOLUTION)))
        *template = learned;
}

// The end of a value that the readers would pass over, or NULL.
static const char *end_of_other_value(const Reading *reading, const ObjectTemplate *template, int index, Span rest) {
    JsonScanner scanner = {.rest = rest, .text_goes_on = true};
    if (!span_size(rest) || !is_visible(*rest.start) || json_next(&scanner) != template->tokens[index]) return NULL;
    bool is_searched = template->solution < 0 && (reading->options->reads_solutions || index < template->puzzle);
    if (is_searched && may_hold_grid(&reading->notation, scanner.token)) return NULL;
    return may_hold_rules(json_inside(scanner.token)) ? NULL : scanner.token.end;
}

static bool split_plain_object(const Reading *reading, const ObjectTemplate *template, PlainRecord *plain) {
    size_t cells = (size_t)reading->notation.geometry->cells, start = 0;
    Span rest = plain->text = reading->text;
    for (int i = 0;; start = template->ends[i++]) {
        size_t size = template->ends[i] - start;
        if (span_size(rest) < size || memcmp(rest.start, template->text + start, size) != 0) return false;
        rest.start += size;
        if (i == template->count) break;
        if (i == template->puzzle || i == template->solution) {
            if (span_size(rest) < cells + 2 || *rest.start != '"' || rest.start[cells + 1] != '"') return false;
            *(i == template->puzzle ? &plain->puzzle : &plain->solution) = rest.start + 1;
            rest.start += cells + 2;
        } else if (!(rest.start = end_of_other_value(reading, template, i, rest))) return false;
    }
    plain->end = rest.start - 1;
    return (plain->text.end = after_line_end(reading, rest.start));
}

void take_templated_objects(Reading *reading, const ObjectTemplate *template) {
    if (!template->count || !may_take_runs(reading)) return;
    bool is_classic = is_plain_classic(reading);
    PlainRecord plain = {.kind = SOURCE_JSON, .taken_fields = template->taken_fields};
    while (split_plain_object(reading, template, &plain) && add_plain(reading, &plain, is_classic, true)) continue;
}

// ---- Grids

static bool is_plain_cell(char c) { return is_digit(c) || c == '.'; }

// A first row of 1 to 9 or 0 to 8 may be a heading.
static bool gather_cells(const GridTemplate *template, const char *text, char cells[CELLS]) {
#pragma GCC unroll 9
    for (int cell = 0; cell < CELLS; cell++) cells[cell] = text[template->places[cell]];
    return text_is_valid(cells) && memcmp(cells, "123456789", 9) != 0 && memcmp(cells + 1, "12345678", 8) != 0;
}

void template_learn_grid(GridTemplate *template, const Reading *reading, const char *start, const Found *grid) {
    Span text = {start, reading->text.start};
    if (!is_plain_classic(reading) || grid->kind != FOUND_CLUES || span_size(text) > LARGEST_TEMPLATE ||
        !ends_with_one_of(text, "\n") || text.end - grid->where.end > 2 || !reading->dialect.is_after_grid ||
        !consists_of(grid->where, "0123456789. |,-+\r\n"))
        return;
    template->size = 0;
    int cells = 0;
    for (const char *c = start; c < text.end; c++) {
        bool is_cell = c >= grid->where.start && is_plain_cell(*c);
        if (is_cell && cells == CELLS) return;
        if (is_cell) template->places[cells++] = (uint16_t)(c - start);
        // The digits of a title such as "Grid 01" change too.
        template->least[c - start] = (uint8_t)(is_cell ? '.' : is_digit(*c) ? '0' : *c);
        template->range[c - start] = is_cell ? '9' - '.' : is_digit(*c) ? 9 : 0;
    }
    template->lines = (int)count_char(text, '\n');
    template->first_row = (int)count_char((Span){start, grid->where.start}, '\n');
    char gathered[CELLS];
    if (cells == CELLS && count_char(text, '\r') % (size_t) template->lines == 0 &&
        gather_cells(template, start, gathered))
        template->size = span_size(text);
}

static bool fits_template(const GridTemplate *template, Span text) {
    size_t size = template->size;
    uint8_t misses = 0;
    if (span_size(text) < size) return false;
    for (size_t i = 0; i < size; i++)
        misses |= (uint8_t)((uint8_t)text.start[i] - template->least[i]) > template->range[i];
    return !misses;
}

// Empty lines go with the record above them, so a template does not have them.
static Span after_empty_lines(Span text, size_t *lines) {
    for (*lines = 0; starts_with(text, "\n") || starts_with(text, "\r\n"); ++*lines)
        text.start += *text.start == '\r' ? 2 : 1;
    return text;
}

void take_templated_grids(Reading *reading, GridTemplate *template) {
    const ReadOptions *options = reading->options;
    if (!template->size || options->keeps_source || !may_take_runs(reading) || reading->dialect.columns.fields) return;
    size_t gap, next_gap;
    Span text = after_empty_lines(reading->text, &gap);
    for (bool fits = fits_template(template, text); fits; gap = next_gap) {
        char cells[CELLS];
        const char *end = text.start + template->size;
        if (!gather_cells(template, text.start, cells)) return;
        text = after_empty_lines((Span){end, text.end}, &next_gap);
        fits = fits_template(template, text);
        // Only a grid that is followed by its like surely has no solution below it.
        if (!fits && options->reads_solutions) return;
        records_add_text(reading->records, reading_next_line(reading) + (int64_t)gap + template->first_row, cells);
        reading_pass_lines(reading, end, gap + (size_t) template->lines);
        reading->dialect.awaits_solution = reading->dialect.is_after_grid = true;
    }
}
