// The solution that a row states beside its puzzle.
#include "grid/encoding.h"
#include "io/parser.h"

bool is_solution_name(const ReadOptions *options, Span name) {
    return options->solution_name ? span_is(name, options->solution_name)
                                  : span_is(name, "solution") || span_is(name, "solutions") || span_is(name, "answer");
}

void solution_note_header(Parser *parser, Span line, char separator, bool is_header) {
    Dialect *habits = &parser->habits;
    if (parser->options->solution_number) return;
    int column = 1;
    bool is_named = false;
    for (Span field; !is_named && next_field(&line, separator, &field); column += !is_named)
        is_named = is_solution_name(parser->options, unquoted(field));
    if (!is_header && !(is_named && separator && !habits->has_record)) return;
    habits->solution_column = is_named ? column : 0, habits->solution_separator = separator;
    habits->knows_solutions = true;
}

Span solution_skip(const Parser *parser, Span line, Span where) {
    const Dialect *habits = &parser->habits;
    Span rest = line, field = {line.start, line.start};
    if (habits->solution_separator == ' ' || habits->solution_separator == ':') return line;
    for (int column = 0; column < habits->solution_column; column++)
        if (!next_field(&rest, habits->solution_separator, &field)) return line;
    return rest.start && where.start >= field.start && where.start < field.end ? rest : line;
}

// Any number of words may come before a puzzle, so they have no columns.
static Span from_first_column(const Parser *parser, Span line, char separator) {
    Found found;
    Span where;
    bool is_among_words = (separator == ' ' || separator == ':') && !parser->options->solution_number;
    return is_among_words && find_puzzle(line, &found, &where) ? (Span){where.start, line.end} : line;
}

static bool holds_full_grid(Span field) {
    Found found;
    Span where;
    field = unquoted(field);
    return find_puzzle(field, &found, &where) && is_full_grid(&found) && span_size(where) == span_size(field);
}

// The first field after the puzzle's that holds a full grid, from 1; else 0.
static int find_grid_column(Span line, char separator) {
    Found found;
    Span where;
    bool is_past_puzzle = false;
    int column = 1;
    for (Span field; next_field(&line, separator, &field); column++) {
        if (is_past_puzzle && holds_full_grid(field)) return column;
        is_past_puzzle = is_past_puzzle || find_puzzle(unquoted(field), &found, &where) > FOUND_DAMAGE;
    }
    return 0;
}

static void learn_from_first_record(Parser *parser, Span line) {
    Dialect *habits = &parser->habits;
    const char separators[] = {habits->separator, ' ', ':'};
    int number = parser->options->solution_number;
    habits->knows_solutions = true, habits->solution_column = 0;
    for (size_t i = !habits->separator; i < sizeof separators && !habits->solution_column; i++) {
        habits->solution_separator = separators[i];
        if (!number)
            habits->solution_column = find_grid_column(from_first_column(parser, line, separators[i]), separators[i]);
        else if (memchr(line.start, separators[i], span_size(line)) || separators[i] == ':')
            habits->solution_column = number;
    }
}

void solution_add(Parser *parser, const Found *found) {
    char *stated = records_state_solution(parser->records);
    if (found && found->kind == FOUND_CLUES) memcpy(stated, found->clues, CELLS);
    else *stated = found ? SOLUTION_UNREADABLE : SOLUTION_EMPTY;
    if (*stated == SOLUTION_UNREADABLE && parser->options->refuses_bad_solutions)
        records_spoil_last(parser->records, "the solution beside the puzzle is not a grid");
}

void solution_take(Parser *parser, Span line, bool is_sound) {
    Dialect *habits = &parser->habits;
    const char *name = parser->options->solution_name;
    if (name && !habits->solution_column)
        return records_fail(parser->records, parser->line, "no header before this line has a column named '%s'", name);
    if (!habits->knows_solutions && is_sound) learn_from_first_record(parser, line);
    if (!habits->solution_column) return;
    Span field = line = from_first_column(parser, line, habits->solution_separator), where;
    for (int column = 0; column < habits->solution_column; column++)
        if (!next_field(&line, habits->solution_separator, &field)) return solution_add(parser, NULL);
    if (span_size(field) != CELLS) field = unquoted(field);
    if (span_size(field) == CELLS && text_is_valid(field.start))
        return (void)memcpy(records_state_solution(parser->records), field.start, CELLS);
    Found found;
    find_puzzle(field, &found, &where);
    solution_add(parser, span_size(field) ? &found : NULL);
}
