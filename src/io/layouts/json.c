// JSON documents and JSON Lines. This file finds where each outermost value starts and ends.
#include "io/layouts/json_walk.h"
#include "io/layouts/shortcuts.h"
#include "text/markup.h"

typedef struct {
    Walk walk;
    enum { IN_LISTS, AFTER_VALUE, AFTER_ERROR } place;
    char last; // After an error: the last character of the last line, or 0 within a line.
    ObjectTemplate template;
    uint64_t lines; // that the template has not fitted
} Document;

static bool is_indented(const Line *line) { return line->bare.start > line->text.start; }

// Source code has lists too, and titles such as [Puzzle] have brackets. What has a key or a long string is meant as
// JSON.
static bool is_meant_as_json(const Reading *reading, const Line *line, const char *end) {
    if (reading->dialect.has_json_lines || reading->options->layout == INPUT_JSON) return true;
    JsonScanner scanner = {.rest = {line->bare.start, end}};
    for (JsonToken token; !is_indented(line) && (token = json_next(&scanner)) >= TOKEN_END;)
        if (token == TOKEN_KEY ||
            (token == TOKEN_STRING && is_nearly_whole(&reading->notation, span_size(scanner.token))))
            return true;
    return false;
}

// ---- Syntax errors

// A broken value is one invalid record. If the error is the first thing on a line, the value was cut short above it.
static Answer take_error(Reading *reading, Document *document, const Line *line, Span text) {
    const JsonScanner *scanner = &document->walk.interpreter.scanner;
    const char *at = document->walk.interpreter.trouble == TOKEN_CUT ? text.end : scanner->rest.start;
    if (!is_meant_as_json(reading, line, at)) return DECLINED;
    if (at > text.start && is_line_end(at[-1]) && !starts_with_one_of(scanner->rest, ",:]}"))
        document->walk.interpreter.trouble = TOKEN_CUT;
    if (document->walk.interpreter.trouble == TOKEN_CUT) at = trimmed((Span){text.start, at}).end;
    Span rest = span_start(text_from(reading, at), LINE_LIMIT), last;
    if (!next_line(&rest, reading->notation.text_goes_on, &last) && span_size(last) < LINE_LIMIT &&
        reading->notation.text_goes_on)
        return NEEDS_MORE;
    if (reading->is_part && rest.start > line->next)
        reading_refuse_context(reading, text.start, "one line to a record");
    Found error;
    walk_describe_error(&document->walk, &error);
    reading_add(reading,
                &(Record){&error, .text = {line->text.start, rest.start}, .source.kind = SOURCE_JSON, .line_at = at});
    Span before = trimmed((Span){text.start, last.end});
    document->last = (char)(rest.start > last.end ? before.end[-1] : 0);
    document->place = AFTER_ERROR;
    return text.end == line->text.end && !line->is_long ? TAKEN : OPEN;
}

// A document goes on after a comma or a bracket, or with one. Anything else at the margin starts afresh.
static Answer skip_broken_lines(Reading *reading, Document *document) {
    bool goes_on = reading->notation.text_goes_on;
    while (span_size(reading->text)) {
        if (document->last && !is_one_of(document->last, ",:[{") && !starts_with_one_of(reading->text, ",:]} \t\r\n"))
            return TAKEN;
        Span rest = reading->text, line;
        bool has_end = next_line(&rest, goes_on, &line);
        if (!has_end && span_size(line) < LINE_LIMIT) return NEEDS_MORE;
        if (span_size(trimmed(line)) || !document->last)
            document->last = (char)(!has_end ? 0 : span_size(trimmed(line)) ? trimmed(line).end[-1] : ' ');
        reading_pass(reading, has_end ? rest.start : line.end, SOURCE_TRAILER);
    }
    return goes_on ? NEEDS_MORE : TAKEN;
}

// ---- Whole values

// What follows the value on its line. A comma or a semicolon shows that it is a part of source code.
typedef enum { TAIL_NONE, TAIL_CODE, TAIL_TEXT, TAIL_GOES_ON } Tail;

static Tail read_tail(const Reading *reading, const char *from, const char **next) {
    Span rest = span_start(text_from(reading, from), LINE_LIMIT), line;
    if (!next_line(&rest, reading->notation.text_goes_on, &line) && reading->notation.text_goes_on)
        return span_size(line) < LINE_LIMIT ? TAIL_GOES_ON : TAIL_TEXT;
    *next = rest.start;
    line = trimmed(line);
    if (!span_size(line)) return TAIL_NONE;
    Span comment = trimmed_of(line, ",; ");
    bool is_code = is_one_of(*line.start, ",;") &&
                   (!span_size(comment) || starts_with(comment, "#") || starts_with(comment, "//"));
    return is_code && !find_control_byte(line) ? TAIL_CODE : TAIL_TEXT;
}

static Answer go_on(Reading *reading, void *state) {
    Document *document = state;
    if (document->place == AFTER_ERROR) return skip_broken_lines(reading, document);
    Answer answer = document->place == IN_LISTS ? walk_on(reading, &document->walk) : TAKEN;
    if (answer != TAKEN) return answer;
    document->place = AFTER_VALUE;
    const char *next;
    Tail tail = read_tail(reading, reading->text.start, &next);
    if (tail == TAIL_GOES_ON) return NEEDS_MORE;
    if (tail == TAIL_TEXT) reading_fail(reading, reading->text.start, "bad JSON: text follows the value");
    else reading_pass(reading, next, document->walk.is_kept ? SOURCE_TEXT : SOURCE_LOST);
    return TAKEN;
}

static Outcome read_outermost(Reading *reading, Document *document, Span text, bool goes_on, bool is_record,
                              Value *value) {
    Interpreter *interpreter = &document->walk.interpreter;
    interpreter->reading = reading;
    interpreter->scanner = (JsonScanner){.rest = text, .text_goes_on = goes_on};
    interpreter->column_roles.size = 0;
    document->walk.depth = 0;
    return walk_read_value(reading, &document->walk, &(Role){.path.is_free = true}, is_record, value);
}

static Answer open_lists(Reading *reading, Document *document, const Line *line, const Value *value, bool is_held) {
    reading_pass_lead(reading, line->text.start);
    reading_require_shape(reading, reading->dialect.has_json_lines ? KEPT_JSON_LINES : KEPT_DOCUMENT);
    document->place = IN_LISTS;
    walk_start(reading, &document->walk, &(Role){.path.is_free = true}, value, is_held);
    return OPEN;
}

static bool is_under_solution_title(const Reading *reading) {
    Name name = name_in_title(reading->lead.title, NULL);
    return (name && !names_puzzle(name)) || reading->dialect.is_among_solutions;
}

static Answer start(Reading *reading, void *state, const Line *line) {
    Document *document = state;
    Dialect *dialect = &reading->dialect;
    if (reading->options->layout == INPUT_JSON ? is_comment(line->bare) : !starts_with_one_of(line->bare, "[{"))
        return DECLINED;
    if (starts_with(line->bare, "[") && reading->options->layout != INPUT_JSON && is_under_solution_title(reading))
        return DECLINED;
    // Among JSON Lines, a line that is broken costs no other.
    bool is_line = dialect->has_json_lines && !line->is_long && span_size(line->bare) > 1;
    Span text = {line->bare.start, is_line ? line->text.end : reading->text.end};
    bool goes_on = reading->notation.text_goes_on && !is_line;
    Value value;
    Outcome outcome = read_outermost(reading, document, text, goes_on, dialect->has_json_lines, &value);
    if (reading_has_failed(reading)) return TAKEN;
    if (outcome == VALUE_GOES_ON) return NEEDS_MORE;
    if (outcome == VALUE_TOO_LARGE) return open_lists(reading, document, line, &value, false);
    const char *next = line->next;
    Tail tail = outcome == VALUE_BAD ? TAIL_TEXT : read_tail(reading, value.whole.text.end, &next);
    if (tail == TAIL_GOES_ON) return NEEDS_MORE;
    if (outcome == VALUE_READ && tail == TAIL_TEXT)
        document->walk.interpreter.trouble = json_next(&document->walk.interpreter.scanner);
    if (tail == TAIL_TEXT) return take_error(reading, document, line, text);
    if (!value.content && !value.rule.start && !is_meant_as_json(reading, line, value.whole.text.end)) return DECLINED;

    // A list of a few grids is a record if it is an element in source code, or a line with others below it.
    bool is_one_line = next == line->next;
    Following following = value.shape != SHAPE_LIST || dialect->has_json_lines ? NOTHING_FOLLOWS
                          : tail == TAIL_CODE || is_indented(line)             ? CONTENT_FOLLOWS
                          : is_one_line                                        ? reading_following(reading, next)
                                                                               : NOTHING_FOLLOWS;
    if (following == MAY_FOLLOW) return NEEDS_MORE;
    if (following == CONTENT_FOLLOWS) read_outermost(reading, document, text, goes_on, true, &value);
    dialect->has_json_lines |=
        is_one_line && tail == TAIL_NONE && !is_indented(line) && (value.shape != SHAPE_LIST || following);
    if (!is_one_line && !line->is_long) reading_refuse_context(reading, text.start, "one line to a record");
    if (value.shape == SHAPE_LIST) return open_lists(reading, document, line, &value, true);
    reading_require_shape(reading, KEPT_JSON_LINES);
    json_add_record(reading, &document->walk.interpreter, &value,
                    (Record){.text = {line->text.start, next}, .source.kind = SOURCE_JSON});
    // Where no template fits, trying to learn one from each line would double the work.
    bool learns = dialect->has_json_lines && is_one_line && __builtin_popcountll(++document->lines) == 1;
    if (learns) template_learn_object(&document->template, &document->walk.interpreter, line->text, &value);
    return TAKEN;
}

static void take_run(Reading *reading, void *state) { take_templated_objects(reading, &((Document *)state)->template); }

static void release(void *state) { json_interpreter_free(&((Document *)state)->walk.interpreter); }

const Reader JSON_READER = {.layouts = LAYOUT(JSON),
                            .state_size = sizeof(Document),
                            .takes_long_lines = true,
                            .start = start,
                            .go_on = go_on,
                            .release = release,
                            .take_run = take_run};
