// JSON documents and JSON Lines.
//
// A document's records are held until it ends, because a syntax error makes it one invalid record. Past DOCUMENT_LIMIT
// they are passed on as they come, so that memory stays bounded.
#include <ctype.h>

#include "io/layouts/json_entries.h"
#include "io/layouts/json_finder.h"
#include "io/read/reader.h"

enum { SHOWN_TEXT = 20, SMALL_DOCUMENT = 4096, RELEASE_STEP = 1 << 20 };

typedef struct {
    JsonScanner scanner;
    JsonFinder *finder;
    int64_t first_line, last_line, record_line;
    uint64_t size, next_release;
    bool has_released, is_source_code;
    char last;        // its last character but white space
    Buffer cut_token; // from the end of the last part of a long line

    // Where JSON is kept, an array of objects is read an element at a time, as JSON Lines are.
    bool is_split;
    uint64_t tokens, elements;
    Buffer text; // of the element, or else of the document's start

    // After a syntax error, only brackets are counted, to find where the document ends.
    Found error;
    int64_t error_line;
    int depth;
    bool is_in_string, is_escaped;
} Document;

// What follows the bracket tells JSON from a title such as [Puzzle], or a label such as [12].
static bool opens_json(Span line) {
    if (!span_size(line) || (*line.start != '[' && *line.start != '{')) return false;
    Span inside = trimmed((Span){line.start + 1, line.end});
    if (starts_with(inside, "{'")) return false; // a dictionary of Python's
    if (!span_size(inside) || is_one_of(*inside.start, "\"[{}]")) return true;
    const char *close = span_find(line, ']');
    bool starts_with_cell = is_digit(*inside.start) || is_one_of(*inside.start, "-nN");
    return *line.start == '[' && starts_with_cell && span_find((Span){line.start, close ? close : line.end}, ',');
}

// Rows in C's braces, NumPy's rows without commas, and a row alone on its line start like JSON, but are not puzzles
// there.
static bool is_source_code(const Reading *reading, Span line) {
    if (reading->dialect.has_json_lines || span_find(line, '"')) return false;
    if (starts_with(line, "{") || !span_find(line, ','))
        return span_size(line) > 2 * (size_t)9 && is_one_of(line.start[1], "[{ ") &&
               count_char(line, '[') < NESTING_LIMIT && consists_of(line, "[]{}0123456789.,; ");
    const char *close = span_find(line, ']');
    return close && count_char(line, '[') == 1 && count_char((Span){line.start, close}, ',') == 8;
}

static void note_error(Document *document, int64_t line, Span near) {
    Buffer shown = {0};
    buffer_add_escaped(&shown, near, SHOWN_TEXT);
    found_damage(&document->error, "bad JSON: %s, at '%.*s'", document->scanner.error, (int)shown.size,
                 buffer_span(&shown).start);
    buffer_free(&shown);
    document->error_line = line;
    document->depth = document->scanner.depth;
}

static void refuse_depth(Reading *reading, const Line *line) {
    reading_fail(reading, line->number, "the JSON is nested deeper than the limit of %d", NESTING_LIMIT);
}

static void count_brackets(Reading *reading, Document *document, const Line *line, Span text) {
    for (const char *c = text.start; c < text.end; c++) {
        if (document->is_escaped) document->is_escaped = false;
        else if (document->is_in_string && *c == '\\') document->is_escaped = true;
        else if (*c == '"') document->is_in_string = !document->is_in_string;
        else if (!document->is_in_string && (*c == ']' || *c == '}')) document->depth -= document->depth > 0;
        else if (!document->is_in_string && (*c == '[' || *c == '{') && ++document->depth > NESTING_LIMIT)
            return refuse_depth(reading, line);
    }
}

static void add_records(Reading *reading, Document *document, const Line *line);

static void keep_text(const Reading *reading, Document *document, Span text) {
    if (reading->options->keeps_json && (document->is_split || document->text.size <= RECORD_LIMIT))
        buffer_add(&document->text, text.start, span_size(text));
}

// Drops the bracket or the comma before an element.
static void drop_opener(Buffer *text) {
    buffer_drop_start(text, (size_t)(trimmed(buffer_span(text)).start + 1 - text->data));
}

static void take_token(Reading *reading, Document *document, JsonToken token, int64_t line) {
    int depth = document->scanner.depth;
    if (++document->tokens == 2 && reading->options->keeps_json && token == TOKEN_OBJECT && depth == 2) {
        document->is_split = true;
        finder_start(document->finder, true);
    }
    if (document->is_split && !depth) {
        buffer_add_char(&document->text, '\n');
        return records_add_source(reading->records, SOURCE_ARRAY_END, buffer_span(&document->text),
                                  &reading->dialect.columns);
    }
    finder_take(document->finder, token, document->scanner.text);
    if (!document->is_split || depth > 1) return;
    drop_opener(&document->text);
    document->record_line = line - (int64_t)count_char(trimmed(buffer_span(&document->text)), '\n');
    add_records(reading, document, NULL);
    document->elements++;
    document->text.size = 0;
    document->has_released = true;
    finder_start(document->finder, true);
}

static void scan(Reading *reading, Document *document, const Line *line) {
    Span rest = {line->is_continuation ? line->text.start : line->bare.start,
                 line->is_unfinished ? line->text.end : line->bare.end};
    if (rest.end < rest.start) rest.end = rest.start;
    // An indented line that ends in a comma is an element of a list in source code.
    bool is_element =
        line->number == document->first_line && !line->is_continuation && line->bare.start > line->text.start;
    Buffer *cut = &document->cut_token;
    bool is_joined = cut->size;
    if (is_joined) {
        buffer_add(cut, line->text.start, span_size(line->text));
        rest = buffer_span(cut);
    }
    if (!line->is_continuation) document->is_in_string = document->is_escaped = false;
    if (!line->is_continuation && line->number > document->first_line) {
        keep_text(reading, document, span_of("\n"));
        keep_text(reading, document, (Span){line->text.start, rest.start});
    }
    while (!document->error.kind) {
        const char *start = rest.start;
        JsonToken token = json_next(&document->scanner, &rest, line->is_unfinished);
        keep_text(reading, document, (Span){start, rest.start});
        if (!token) break;
        if (token == TOKEN_TOO_DEEP) return refuse_depth(reading, line);
        if (token == TOKEN_BAD && is_element && json_is_complete(&document->scanner) && span_is(rest, ","))
            rest.start = rest.end;
        else if (token == TOKEN_BAD) note_error(document, line->number, rest);
        else take_token(reading, document, token, line->number);
    }
    if (document->error.kind) {
        count_brackets(reading, document, line, rest);
        rest.start = rest.end;
    }
    if (is_joined) buffer_drop_start(cut, cut->size - span_size(rest));
    else buffer_add(cut, rest.start, span_size(rest));
    if (cut->size > DOCUMENT_LIMIT)
        reading_fail(reading, line->number, "a JSON string is longer than the limit of 64 MiB");
    if (span_size(line->bare)) document->last = line->bare.end[-1];
    document->size += span_size(line->text) + 1;
}

// Where the user names the solutions' field, a record without one lacks its solution.
static bool unpack_with_solution(Span *rest, Found *puzzle, Found *solution) {
    if (!entries_next_record(rest, puzzle, solution)) solution->kind = FOUND_NOTHING;
    return true;
}

static Backlog backlog_of(const Reading *reading, const Document *document, Buffer entries) {
    return (Backlog){entries, 0, document->first_line,
                     reading->options->solution_name ? unpack_with_solution : entries_next_record};
}

static void give_source(const Reading *reading, Document *document, const Line *line, Record *record) {
    if (line) {
        record->origin = FROM_JSON_LINE;
        record->source = line->source;
    } else if (reading->options->keeps_json && (document->is_split || document->text.size <= RECORD_LIMIT)) {
        if (!document->is_split) buffer_add_char(&document->text, '\n');
        record->origin = FROM_JSON_TEXT;
        record->json_kind = !document->is_split  ? SOURCE_JSON
                            : document->elements ? SOURCE_ELEMENT
                                                 : SOURCE_FIRST_ELEMENT;
        record->json_text = buffer_span(&document->text);
    }
}

// `line` is the document's only line, or NULL.
static void add_records(Reading *reading, Document *document, const Line *line) {
    JsonFindings *findings = finder_findings(document->finder);
    if (findings->has_other_puzzles) reading_note(reading, NOTE_OTHER_PUZZLES, document->record_line);
    if (findings->has_unpaired_solutions) reading_note(reading, NOTE_UNPAIRED_SOLUTIONS, document->record_line);
    Backlog backlog = backlog_of(reading, document, *findings->entries);
    if (backlog.bytes.size > SMALL_DOCUMENT) {
        *findings->entries = (Buffer){0};
        return reading_add_backlog(reading, backlog);
    }
    Found puzzle, solution;
    Record record = {document->record_line, .puzzle = &puzzle};
    if (findings->count == 1) give_source(reading, document, line, &record);
    for (Span rest = buffer_span(&backlog.bytes); span_size(rest);) {
        record.solution = backlog.unpack(&rest, &puzzle, &solution) ? &solution : NULL;
        reading_add(reading, &record);
    }
}

static void end_document(Reading *reading, Document *document, const Line *only_line, int64_t last_line) {
    if (!document->error.kind && !json_is_complete(&document->scanner)) {
        found_damage(&document->error, "bad JSON: the value is cut short");
        document->error_line = last_line;
    }
    if (document->error.kind && document->has_released)
        return reading_fail(reading, document->error_line, "%s", document->error.cause);
    if (document->error.kind) {
        Record record = {document->error_line, .puzzle = &document->error};
        if (only_line) give_source(reading, document, only_line, &record);
        reading_add(reading, &record);
    } else if (!document->is_split) add_records(reading, document, only_line);
}

static bool has_ended(const Document *document) {
    return document->error.kind ? !document->depth : json_is_complete(&document->scanner);
}

static Answer stay_open(Reading *reading, Document *document, const Line *line) {
    if (reading->options->keeps_source) reading_drop_held(reading, line->source.end);
    if (document->size <= document->next_release) return OPEN;
    if (document->error.kind) {
        reading_fail(reading, document->error_line, "%s", document->error.cause);
        return OPEN;
    }
    document->next_release = document->size + RELEASE_STEP;
    Buffer entries = finder_release(document->finder);
    document->has_released |= entries.size > 0;
    if (entries.size) reading_add_backlog(reading, backlog_of(reading, document, entries));
    else buffer_free(&entries);
    return OPEN;
}

// A first line that is broken costs no other, where it ends in a string or stands among JSON Lines.
static Answer end_first_line(Reading *reading, Document *document, const Line *line) {
    bool is_broken = document->is_in_string || (reading->dialect.has_json_lines && span_size(line->bare) > 1);
    if (!has_ended(document) && !is_broken) return stay_open(reading, document, line);
    bool is_undecided = !reading->dialect.has_json_lines && line->next == NEXT_UNKNOWN && !line->is_continuation;
    if (is_undecided && !document->is_split && !document->error.kind && has_ended(document) &&
        finder_findings(document->finder)->depends_on_record)
        return NEEDS_NEXT;
    reading->dialect.has_json_lines |= has_ended(document);
    end_document(reading, document, line->is_continuation ? NULL : line, line->number);
    if (reading->options->keeps_source) reading_drop_held(reading, line->source.end);
    return TAKEN;
}

static Answer take(Reading *reading, Document *document, const Line *line) {
    scan(reading, document, line);
    if (span_size(line->bare)) document->last_line = line->number;
    if (reading_has_failed(reading)) return TAKEN;
    if (line->is_unfinished) return stay_open(reading, document, line);
    if (line->number == document->first_line) return end_first_line(reading, document, line);
    if (!has_ended(document)) return stay_open(reading, document, line);
    end_document(reading, document, NULL, line->number);
    if (reading->options->keeps_source) reading_drop_held(reading, line->source.end);
    return TAKEN;
}

static Answer start(Reading *reading, void *state, const Line *line) {
    if (reading->options->layout == INPUT_JSON ? !span_size(line->bare)
                                               : !opens_json(line->bare) || is_source_code(reading, line->bare))
        return DECLINED;
    Document *document = state;
    if (!document->finder) document->finder = finder_new(reading->options);
    finder_start(document->finder, reading->dialect.has_json_lines || line->next == NEXT_EXISTS);
    json_scanner_reset(&document->scanner);
    document->first_line = document->record_line = line->number;
    document->size = document->tokens = document->elements = document->cut_token.size = document->text.size = 0;
    document->next_release = DOCUMENT_LIMIT;
    document->has_released = document->is_source_code = document->is_split = false;
    document->error.kind = FOUND_NOTHING;
    return take(reading, document, line);
}

// A document goes on after a comma or a bracket, or with one. Anything else at the margin starts afresh after a broken
// line.
static Answer go_on(Reading *reading, void *state, const Line *line) {
    Document *document = state;
    Span bare = line->bare;
    // JavaScript's keys have no quotes, and Python's have single ones. Such lines are left to the other readers.
    document->is_source_code = document->scanner.depth == 1 && document->scanner.expectation == EXPECT_FIRST_KEY &&
                               !document->error.kind && span_find(bare, ':') &&
                               (isalpha((unsigned char)*bare.start) || *bare.start == '\'');
    if (document->is_source_code) return DECLINED;
    bool goes_on = line->is_continuation || !span_size(bare) || bare.start > line->text.start ||
                   is_one_of(document->last, ",:[{") || is_one_of(*bare.start, ",:]}");
    // A comment may hide the comma that ended the last line.
    goes_on |= !document->error.kind && !document->scanner.is_strict && document->scanner.expectation != EXPECT_COMMA;
    return goes_on ? take(reading, document, line) : DECLINED;
}

static void close_document(Reading *reading, void *state) {
    Document *document = state;
    if (!document->is_source_code) end_document(reading, document, NULL, document->last_line);
}

static void release(void *state) {
    Document *document = state;
    finder_free(document->finder);
    buffer_free(&document->scanner.unescaped);
    buffer_free(&document->cut_token);
    buffer_free(&document->text);
}

const Reader JSON_READER = {.layouts = LAYOUT(JSON),
                            .state_size = sizeof(Document),
                            .takes_long_lines = true,
                            .start = start,
                            .go_on = go_on,
                            .close = close_document,
                            .release = release};
