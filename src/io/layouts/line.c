// One puzzle on a line, among any other words. If it fills a field, the line may be the first row of a table.
#include "grid/encoding.h"
#include "io/bytes/codecs.h"
#include "io/read/columns.h"
#include "io/read/fields.h"
#include "io/read/find.h"

static bool find_in_line(const Reading *reading, const Line *line, Found *found, Span *where) {
    Span text = *where = line->text;
    if (span_is(line->bare, "invalid")) return found_damage(found, "an earlier run could not read this record");
    if (starts_with(text, BAD_ARRAY_VALUE)) return found_damage(found, "%.*s", (int)span_size(text), text.start);
    if (span_is(line->bare, "\"\"")) return found_damage(found, "the puzzle cell is empty");
    if (find_puzzle(text, found, where)) {
        Span rest = !is_sound(found) || is_full_grid(found) ? columns_skip_solution(reading, text, *where) : text;
        if (rest.start != text.start && !find_puzzle(rest, found, where))
            found_damage(found, "the row has a solution, but no puzzle");
        return true;
    }
    return span_size(text) == CELLS && consists_of(text, " 123456789") &&
           found_damage(found, "its blanks are spaces; write them as . or 0");
}

static Answer start(Reading *reading, void *state, const Line *line) {
    (void)state;
    const ReadOptions *options = reading->options;
    const Columns *columns = &reading->dialect.columns;
    Found found;
    Span where;
    if (!find_in_line(reading, line, &found, &where)) return DECLINED;
    if (options->column_name && !columns->fields && !options->may_lack_column) {
        reading_fail(reading, line->number, "no header before this line has a column named '%s'", options->column_name);
        return TAKEN;
    }
    if ((options->column_name || options->column_number > 1) && !(options->may_lack_column && !columns->is_confirmed))
        found_damage(&found, "the row has too few fields to hold the puzzle column");
    else if (is_sound(&found) && options->layout != INPUT_LINE) columns_learn(reading, line->text, where);
    columns_add_record(reading, line, &found, where);
    return TAKEN;
}

static char *take_plain_lines(Reading *reading, char *text, const char *end) {
    char *line = text;
    while (end - line >= SLOT && line[CELLS] == '\n' && text_is_valid(line)) line += SLOT;
    size_t count = (size_t)(line - text) / SLOT;
    records_add_lines(reading->records, text, count, piece_line(reading, reading->line));
    reading->line += (int64_t)count;
    return line;
}

// The line starts with its puzzle, and what follows neither makes a table nor could be a better puzzle.
static bool is_usual(Span text, const Found *puzzle) {
    if (span_size(text) == CELLS) return true;
    Span rest = {text.start + CELLS, text.end};
    if (!is_one_of(*rest.start, " :")) return false;
    while (span_size(rest) && *rest.start == ' ') rest.start++;
    return (!span_size(rest) || is_visible(*rest.start)) &&
           !(span_size(rest) && is_one_of(*rest.start, FIELD_SEPARATORS)) && !is_full_grid(puzzle);
}

static char *take_run(Reading *reading, void *state, char *text, const char *end) {
    (void)state;
    const Columns *columns = &reading->dialect.columns;
    if (columns->fields || !columns->knows_solution || reading->has_title || chooses_column(reading->options))
        return text;
    for (char *next;; text = next) {
        if (!columns->solution) text = take_plain_lines(reading, text, end);
        Line line = {.number = reading->line};
        Found puzzle;
        if (end - text < SLOT || !text_is_valid(text) || !(next = whole_line(text, end, &line))) return text;
        found_clues(&puzzle, text);
        if (!is_usual(line.text, &puzzle) || (span_size(line.text) == CELLS && columns->solution)) return text;
        columns_add_record(reading, &line, &puzzle, (Span){text, text + CELLS});
        reading->line++;
    }
}

const Reader LINE_READER = {
    .layouts = LAYOUT(LINE) | LAYOUT(CSV), .start = start, .take_run = take_run, .runs_by_line = true};
