// Comments, rules and empty lines, which every layout allows.
#include "io/read/decoration.h"
#include "io/read/fields.h"
#include "io/read/find.h"
#include "io/read/reader.h"

static bool is_puzzle(Span field) {
    Found found;
    Span where;
    return find_puzzle(field, &found, &where) > FOUND_DAMAGE && span_size(where) == span_size(field);
}

// A row whose identifier starts with # is skipped like any comment, but the user may not have meant it as one.
static bool looks_like_row(const Columns *columns, Span line) {
    Span field;
    if (span_size(line) < CELLS) return false;
    if (columns->fields > 1)
        return count_fields(line, columns->separator) == columns->fields &&
               find_field(line, columns->separator, columns->puzzle, &field) && is_puzzle(field);
    char separator = guess_separator(line);
    if (!separator || space_size((Span){line.start + 1, line.end})) return false;
    while (next_field(&line, separator, &field))
        if (is_puzzle(unquoted(field))) return true;
    return false;
}

static Answer take_comment(Reading *reading, void *state, const Line *line) {
    (void)state;
    if (!is_comment(line->bare)) return DECLINED;
    if (looks_like_row(&reading->dialect.columns, line->bare)) reading_note(reading, NOTE_COMMENTED_ROWS, line->number);
    return TAKEN;
}

static Answer take_rule(Reading *reading, void *state, const Line *line) {
    (void)reading;
    (void)state;
    return is_empty_row(line->bare) || is_rule(line->bare) ? TAKEN : DECLINED;
}

const Reader COMMENT_READER = {.layouts = ~0U, .start = take_comment};
const Reader RULE_READER = {.layouts = ~0U, .start = take_rule};
