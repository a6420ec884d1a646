#include "io/layouts/json_walk.h"

#include "io/layouts/shortcuts.h"
#include "text/json_items.h"
#include "text/runs.h"

// ---- Waiting for a value

// Arrays are mostly lists, which need not be held. An object may have solutions far behind its puzzles.
static size_t most_held(char first) { return first == '[' ? LINE_LIMIT : RECORD_LIMIT; }

// Whether the value has ended or gone wrong. Each byte is scanned once, however many pieces it takes to come.
static bool probe_finds_end(Probe *probe, const Reading *reading, const JsonScanner *before, Span text) {
    uint64_t offset = reading->offset + (uint64_t)(before->rest.start - reading->text.start) + 1;
    if (probe->offset != offset) *probe = (Probe){offset, .scanner = *before};
    probe->scanner.rest = (Span){before->rest.start + probe->scanned, text.end};
    probe->scanner.text_goes_on = true;
    JsonToken token;
    while ((token = json_next(&probe->scanner)) >= TOKEN_END && probe->scanner.depth > before->depth) continue;
    probe->scanned = (size_t)(probe->scanner.rest.start - before->rest.start);
    if (token != TOKEN_CUT) probe->offset = 0;
    return token != TOKEN_CUT;
}

Outcome walk_read_value(Reading *reading, Walk *walk, const Role *role, bool is_record, Value *value) {
    Interpreter *interpreter = &walk->interpreter;
    JsonScanner *scanner = &interpreter->scanner, before = *scanner;
    Span rest = before.rest;
    while (starts_with_one_of(rest, ",: \t\r\n")) rest.start++;
    Span held = span_start(rest, most_held((char)(span_size(rest) ? *rest.start : 0)));
    bool is_clipped = held.end < rest.end && !(walk->depth && walk->frames[walk->depth - 1].is_held);
    bool goes_on = is_clipped || before.text_goes_on;
    if (!is_clipped) held = rest;
    if (!(walk->probe.offset && goes_on) || probe_finds_end(&walk->probe, reading, &before, held)) {
        scanner->rest.end = held.end;
        scanner->text_goes_on = goes_on;
        bool is_read = json_read_value(interpreter, json_next(scanner), role, is_record, value);
        scanner->rest.end = before.rest.end;
        scanner->text_goes_on = before.text_goes_on;
        if (is_read) return VALUE_READ;
        if (interpreter->trouble == TOKEN_TOO_DEEP)
            reading_fail(reading, scanner->rest.start, "the JSON is nested deeper than the limit of %d", NESTING_LIMIT);
        if (interpreter->trouble != TOKEN_CUT || !goes_on) return VALUE_BAD;
        probe_finds_end(&walk->probe, reading, &before, held);
    }
    *scanner = before;
    if (walk->probe.scanner.checked > FIELD_LIMIT) {
        reading_fail(reading, walk->probe.scanner.rest.start, "a JSON string is longer than the limit of 64 MiB");
        return VALUE_BAD;
    }
    if (!is_clipped) return VALUE_GOES_ON;
    walk->probe.offset = 0;
    json_next(scanner);
    return VALUE_TOO_LARGE;
}

void walk_describe_error(const Walk *walk, Found *error) {
    enum { SHOWN_TEXT = 20 };
    const JsonScanner *scanner = &walk->interpreter.scanner;
    if (walk->interpreter.trouble == TOKEN_CUT) {
        found_damage(error, "bad JSON: the value is cut short");
        return;
    }
    Buffer shown = {0};
    buffer_add_escaped(&shown, (Span){scanner->rest.start, find_line_end(span_start(scanner->rest, SHOWN_TEXT + 1))},
                       SHOWN_TEXT);
    found_damage(error, "bad JSON: %s, at '%.*s'", scanner->error, (int)shown.size, buffer_span(&shown).start);
    buffer_free(&shown);
}

// ---- Opening and closing lists

static void pass_to_scanner(Reading *reading, const Walk *walk) {
    reading_pass(reading, walk->interpreter.scanner.rest.start, walk->is_kept ? SOURCE_TEXT : SOURCE_LOST);
}

static void note_unpaired(Reading *reading, const char *at) {
    if (reading->options->reads_solutions) reading_note(reading, NOTE_UNPAIRED_SOLUTIONS, at);
}

// Whether the container, or one within it, has another list of the same length beside the puzzles, such as their ids.
static bool has_list_beside(Span container, const Field *puzzles) {
    Span item, inner;
    if (container.start == puzzles->text.start || puzzles->count < 2) return false;
    for (JsonScanner items = json_items_of(container); json_next_item(&items, NULL, &item);) {
        uint64_t count = 0;
        bool holds_puzzles = item.start <= puzzles->text.start && item.end >= puzzles->text.end;
        for (JsonScanner others = json_items_of(item); !holds_puzzles && json_next_item(&others, NULL, &inner);)
            count++;
        if (holds_puzzles ? has_list_beside(item, puzzles) : count == puzzles->count) return true;
    }
    return false;
}

static void refuse_separate_lists(Reading *reading, const char *at) {
    reading_fail(
        reading, at,
        "records whose fields lie in separate lists cannot be written back; 'lanedoku convert' writes them as lines");
}

static void open_held_list(Reading *reading, Walk *walk, const Value *list) {
    const Field *puzzles = &list->parts[PART_PUZZLE];
    JsonScanner *scanner = &walk->interpreter.scanner;
    Frame *frame = &walk->frames[walk->depth++];
    *frame = (Frame){list->list_path, .is_held = true, .expects_all = *puzzles->text.start == '[', .after = *scanner};
    bool has_columns = list->list_path.named_rows;
    for (Part part = PART_SOLUTION; part < PARTS; part++) {
        const Field *field = &list->parts[part];
        if (!field->text.start) continue;
        bool has_other_keys = field->keys && puzzles->keys && field->keys != puzzles->keys;
        if (field->count == puzzles->count && !has_other_keys) {
            frame->columns[part] = (JsonScanner){.rest = field->text};
            json_next(&frame->columns[part]);
            has_columns = frame->expects_all = true;
        } else if (part == PART_SOLUTION) note_unpaired(reading, field->text.start);
        else frame->beside[part] = *field;
    }
    // Leaving out a puzzle would shift it against the lists beside it.
    has_columns = has_columns || (reading->options->keeps_source && has_list_beside(list->whole.text, puzzles));
    if (walk->depth == 1) walk->is_kept = !has_columns;
    else if (has_columns && walk->is_kept && reading->options->keeps_source)
        refuse_separate_lists(reading, puzzles->text.start);
    if (list->rule.start) frame->beside[PART_PUZZLE].text = list->rule;
    *scanner = (JsonScanner){.rest = puzzles->text};
    json_next(scanner);
}

static void open_large_list(Reading *reading, Walk *walk, const Role *role) {
    Frame *outer = walk->depth ? &walk->frames[walk->depth - 1] : NULL, *frame = &walk->frames[walk->depth++];
    bool is_array = !(walk->interpreter.scanner.objects & 1);
    *frame = (Frame){role->path, .expects_all = is_array && (!outer || names_puzzle(role->name))};
    if (!outer) walk->is_kept = true;
    if (role->name == NAME_SOLUTION) note_unpaired(reading, walk->interpreter.scanner.rest.start);
    frame->is_set_aside =
        role->name == NAME_SOLUTION || (outer && (outer->is_set_aside || (outer->has_named && !role->is_index)));
    if (outer) outer->has_named |= names_puzzle(role->name);
}

void walk_start(Reading *reading, Walk *walk, const Role *role, const Value *value, bool is_held) {
    walk->depth = 0;
    walk->passed = 0;
    walk->has_puzzle = false;
    if (is_held) open_held_list(reading, walk, value);
    else open_large_list(reading, walk, role);
    pass_to_scanner(reading, walk);
}

// ---- Elements

// The next element or member's value of a sound container.
static Field next_field_of(JsonScanner *column) {
    Field field = {0};
    json_next_item(column, NULL, &field.text);
    return field;
}

static void take_parts_beside(Frame *frame, Value *value) {
    if (frame->beside[PART_PUZZLE].text.start) value->rule = frame->beside[PART_PUZZLE].text;
    for (Part part = PART_SOLUTION; part < PARTS; part++) {
        Field field = frame->columns[part].depth ? next_field_of(&frame->columns[part]) : frame->beside[part];
        if (field.text.start && !value->parts[part].text.start) value->parts[part] = field;
    }
}

// In an object of puzzles, members such as "version" are no records. Those of a series such as p1, p2 are, and so is
// a null among the puzzles.
static bool is_record_of(const Walk *walk, const Role *role, Span key, const Value *value) {
    const Frame *frame = &walk->frames[walk->depth - 1];
    if (frame->has_record && !role->name && json_is_gap(&walk->interpreter, value->whole.text)) return true;
    if (frame->expects_all || role->is_puzzle || names_puzzle(role->name)) return true;
    if (value->content > HOLDS_PIECE || (value->content && *value->whole.text.start != '[')) return true;
    if (!key.start) return frame->has_record;
    return value->parts[PART_SOLUTION].text.start || (role->is_index && frame->is_held) ||
           (frame->has_record && ends_with_one_of(key, DIGIT_CHARACTERS));
}

// Returns whether the value is left out: it is a solution, or stands beside the puzzles that a name has chosen.
static bool sets_aside(Reading *reading, Walk *walk, const Role *role, const Value *value) {
    Frame *frame = &walk->frames[walk->depth - 1];
    bool is_in_array = !(walk->interpreter.scanner.objects & 1);
    // A long list of full grids behind the puzzles is their solutions.
    if (is_in_array && !frame->is_held && !frame->has_record && !frame->is_set_aside && walk->has_puzzle &&
        value->content == HOLDS_FULL_GRID) {
        frame->is_set_aside = true;
        note_unpaired(reading, value->whole.text.start);
    }
    if (role->name == NAME_SOLUTION && value->content) note_unpaired(reading, value->whole.text.start);
    return frame->is_set_aside || role->name == NAME_SOLUTION ||
           (frame->has_named && !frame->is_held && !role->is_index);
}

// In a document that is too large to hold, so many values without a puzzle are another column.
static void pass_value(Reading *reading, Walk *walk, const Value *value) {
    enum { MOST_PASSED = 10000 };
    walk->passed += 1 + value->whole.count;
    if (walk->passed > MOST_PASSED && !walk->frames[0].is_held && walk->is_kept && reading->options->keeps_source)
        refuse_separate_lists(reading, value->whole.text.start);
}

static void take_value(Reading *reading, Walk *walk, const Role *role, Span key, Value *value) {
    Frame *frame = &walk->frames[walk->depth - 1];
    if (sets_aside(reading, walk, role, value)) return pass_value(reading, walk, value);
    frame->has_named |= names_puzzle(role->name);
    if (role->is_puzzle) {
        Field solution = value->content == HOLDS_FULL_GRID ? value->parts[PART_PUZZLE] : value->parts[PART_SOLUTION];
        *value = (Value){value->whole,     SHAPE_RECORD,
                         HOLDS_PUZZLE,     {{.text = {key.start - 1, key.end + 1}}, solution},
                         .is_named = true, .has_other = value->content == HOLDS_PUZZLE};
    }
    take_parts_beside(frame, value);
    if (value->shape == SHAPE_LIST) return open_held_list(reading, walk, value);
    if (!is_record_of(walk, role, key, value)) return pass_value(reading, walk, value);
    frame->has_record = true;
    walk->has_puzzle |= value->content == HOLDS_PUZZLE;
    Record record = {.text = {reading->text.start, value->whole.text.end},
                     .source.kind = walk->is_kept ? SOURCE_ELEMENT : SOURCE_LOST};
    json_add_record(reading, &walk->interpreter, value, record);
}

// Takes the next element of the innermost list, or its end.
static Outcome take_step(Reading *reading, Walk *walk) {
    Interpreter *interpreter = &walk->interpreter;
    Frame *frame = &walk->frames[walk->depth - 1];
    JsonScanner *scanner = &interpreter->scanner, before = *scanner;
    bool is_object = scanner->objects & 1;
    Span rest = scanner->rest, key = {0};
    while (starts_with_one_of(rest, " \t\r\n")) rest.start++;
    Role role = {.path = json_element_path(&frame->path)};
    if (is_object || starts_with(rest, "]")) {
        JsonToken token = interpreter->trouble = json_next(scanner);
        if (token == TOKEN_CUT && scanner->text_goes_on) *scanner = before;
        if (token < TOKEN_END)
            return token == TOKEN_CUT && scanner->text_goes_on && span_size(rest) < RECORD_LIMIT ? VALUE_GOES_ON
                                                                                                 : VALUE_BAD;
        if (token == TOKEN_END && frame->is_held) *scanner = frame->after;
        walk->depth -= token == TOKEN_END;
        if (token == TOKEN_END) return VALUE_READ;
        key = json_inside(scanner->token);
        role = json_role_of(interpreter, &frame->path, key);
    }
    Value value;
    Outcome outcome = walk_read_value(reading, walk, &role, !is_object || role.is_index, &value);
    if (outcome == VALUE_GOES_ON) *scanner = before;
    if (outcome == VALUE_TOO_LARGE) open_large_list(reading, walk, &role);
    if (outcome == VALUE_READ && is_object) json_note_columns(interpreter, key, &value);
    if (outcome == VALUE_READ) take_value(reading, walk, &role, key, &value);
    return outcome;
}

// Whether each further string of the innermost list is a record, with nothing beside it.
static bool is_in_plain_array(const Walk *walk) {
    const Frame *frame = &walk->frames[walk->depth - 1];
    const JsonScanner *scanner = &walk->interpreter.scanner;
    for (Part part = 0; part < PARTS; part++)
        if (frame->beside[part].text.start || frame->columns[part].depth) return false;
    return frame->has_record && frame->path.is_free && walk->has_puzzle && !(scanner->objects & 1) &&
           scanner->expectation == EXPECT_COMMA;
}

Answer walk_on(Reading *reading, Walk *walk) {
    JsonScanner *scanner = &walk->interpreter.scanner;
    while (walk->depth && !reading_is_full(reading) && !reading_has_failed(reading)) {
        if (!walk->frames[walk->depth - 1].is_held) {
            scanner->rest = reading->text;
            scanner->text_goes_on = reading->notation.text_goes_on;
        }
        if (is_in_plain_array(walk)) {
            take_plain_strings(reading);
            scanner->rest.start = reading->text.start;
        }
        Outcome outcome = take_step(reading, walk);
        if (outcome == VALUE_GOES_ON) return NEEDS_MORE;
        if (outcome == VALUE_BAD) {
            Found error;
            if (!reading_has_failed(reading)) walk_describe_error(walk, &error);
            if (!reading_has_failed(reading)) reading_fail(reading, scanner->rest.start, "%s", error.cause);
        } else pass_to_scanner(reading, walk);
    }
    return walk->depth ? OPEN : TAKEN;
}
