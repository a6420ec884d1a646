// JSON Lines and JSON documents with puzzles of any size. A value is held whole, and then searched from the top.
#include "io/general/record.h"
#include "io/layouts/json_scanner.h"
#include "io/read/names.h"
#include "io/read/reader.h"

typedef struct {
    Line first;
    Buffer text;
    JsonScanner scanner; // only to tell where the value ends
    size_t scanned;
    Buffer parts[3]; // the text of a record's puzzle, solution and regions
} Value;

enum { PUZZLE, SOLUTION, REGIONS };

// Steps through the members of an object, or the elements of an array, which must be well formed.
typedef struct {
    JsonScanner scanner;
    Span rest, value;
    Buffer key;
} Children;

static bool next_child(Children *children) {
    const char *start = NULL;
    for (JsonToken token;;) {
        const char *before = children->rest.start;
        int depth = children->scanner.depth;
        if ((token = json_next_in_text(&children->scanner, &children->rest)) <= TOKEN_TOO_DEEP) return false;
        if (depth == 1 && token == TOKEN_KEY) {
            children->key.size = 0;
            buffer_add(&children->key, children->scanner.text.start, span_size(children->scanner.text));
            continue;
        }
        if (depth == 1 && token != TOKEN_END)
            for (start = before; is_one_of(*start, ",: \t\r\n");) start++;
        if (!start || children->scanner.depth > 1) continue;
        children->value = (Span){start, children->rest.start};
        return true;
    }
}

static void children_free(Children *children) {
    buffer_free(&children->scanner.unescaped);
    buffer_free(&children->key);
}

// A string as it is, and the strings and numbers of nested lists with commas between them. It stops early past `most`.
static Span flatten(Span value, size_t most, Buffer *out) {
    JsonScanner scanner = {0};
    out->size = 0;
    int count = 0;
    for (JsonToken token; out->size <= most && (token = json_next_in_text(&scanner, &value)) > TOKEN_TOO_DEEP;) {
        if (token == TOKEN_OBJECT) most = 0;
        if (token < TOKEN_KEY || (token == TOKEN_NULL && !scanner.depth)) continue;
        buffer_add(out, ",", count++ > 0);
        if (token == TOKEN_NULL || (!span_size(scanner.text) && scanner.depth)) buffer_add_char(out, '.');
        else buffer_add(out, scanner.text.start, span_size(scanner.text));
    }
    buffer_free(&scanner.unescaped);
    return most ? buffer_span(out) : span_of("");
}

// Whether the value is meant as one grid, and not as several or none.
static bool read_grid(const Reading *reading, Value *state, Span value, Tokens *tokens) {
    enum { LONGEST_GRID = 16 * MOST_CELLS };
    int cells = reading->options->geometry->cells;
    tokens_clear(tokens);
    tokens_read(tokens, flatten(value, LONGEST_GRID, &state->parts[PUZZLE]), size_read(reading));
    return tokens_resemble(tokens, cells) && (*value.start != '[' || tokens->count < cells + cells / 2);
}

// Follows a path such as meta.regions. The start is NULL where there is no such member.
static Span find_member(Span object, const char *path) {
    Children children = {.rest = object};
    Span found = {NULL, NULL};
    while (!found.start && *object.start == '{' && next_child(&children)) {
        size_t size = children.key.size;
        if (span_is(buffer_span(&children.key), path)) found = children.value;
        else if (size && strlen(path) > size && !memcmp(path, children.key.data, size) && path[size] == '.')
            found = find_member(children.value, path + size + 1);
    }
    children_free(&children);
    return found;
}

// Whether a puzzle with blanks lies somewhere within the list or object, which is not itself that puzzle's grid.
static bool holds_puzzles(const Reading *reading, Value *state, Span value) {
    Children children = {.rest = value};
    Tokens tokens;
    bool is_found = false;
    while (!is_found && is_one_of(*value.start, "[{") && next_child(&children))
        is_found = (read_grid(reading, state, children.value, &tokens) &&
                    is_open_general_grid(reading, buffer_span(&state->parts[PUZZLE]))) ||
                   holds_puzzles(reading, state, children.value);
    children_free(&children);
    return is_found;
}

typedef struct {
    int open_grids, lists; // the members that are puzzles with blanks, and those that hold such puzzles
    bool is_named;
} Members;

// Finds the members that hold a record's parts, by their names, or else by what they hold. It takes an array too.
static Members find_parts(const Reading *reading, Value *state, Span object, Span parts[3]) {
    const ReadOptions *options = reading->options;
    const char *names[3] = {options->column_name, options->solution_name, options->regions_name};
    for (int i = 0; i < 3; i++) parts[i] = names[i] ? find_member(object, names[i]) : (Span){NULL, NULL};
    Children children = {.rest = object};
    Members members = {0};
    Span open_grid = {NULL, NULL}, full_grid = {NULL, NULL};
    for (int best_rank = 0; next_child(&children);) {
        Span value = children.value;
        int rank = names[PUZZLE] ? 0 : puzzle_name_rank(buffer_span(&children.key));
        Tokens tokens;
        if (value.start == parts[REGIONS].start || value.start == parts[SOLUTION].start ||
            value.start == parts[PUZZLE].start)
            continue;
        if (rank && (!best_rank || rank < best_rank) && is_one_of(*value.start, "\"[{n")) {
            parts[PUZZLE] = value;
            best_rank = rank;
        } else if (!names[SOLUTION] && is_solution_name(buffer_span(&children.key))) parts[SOLUTION] = value;
        else if (holds_puzzles(reading, state, value)) members.lists++;
        else if (read_grid(reading, state, value, &tokens) && tokens.count == options->geometry->cells) {
            Span *grid = is_full_general_grid(reading, buffer_span(&state->parts[PUZZLE])) ? &full_grid : &open_grid;
            if (!grid->start) *grid = value;
            members.open_grids += grid == &open_grid;
        }
    }
    children_free(&children);
    members.is_named = parts[PUZZLE].start || names[PUZZLE];
    if (!members.is_named) parts[PUZZLE] = open_grid.start ? open_grid : full_grid;
    if (!parts[SOLUTION].start && !names[SOLUTION] && full_grid.start != parts[PUZZLE].start)
        parts[SOLUTION] = full_grid;
    return members;
}

static void add_damage(Reading *reading, Record place, const char *cause) {
    general_add(reading, place, &(GeneralParts){.damage = cause});
}

static void add_record(Reading *reading, Value *state, Record place, const Span parts[3]) {
    enum { LONGEST_PART = 64 << 10 };
    Tokens tokens;
    Span texts[3] = {{NULL, NULL}};
    read_grid(reading, state, parts[PUZZLE], &tokens);
    for (int i = SOLUTION; i <= REGIONS; i++)
        if (parts[i].start) texts[i] = flatten(parts[i], LONGEST_PART, &state->parts[i]);
    general_add(reading, place, &(GeneralParts){&tokens, texts[SOLUTION], texts[REGIONS], NULL});
}

// An inner array with one puzzle is a row of a table, such as [7, puzzle, solution]. Returns whether it is one.
static bool add_row(Reading *reading, Value *state, Span value, Record place) {
    Span parts[3];
    Members members = find_parts(reading, state, value, parts);
    bool is_row = members.open_grids == 1 && !members.lists && parts[PUZZLE].start;
    if (is_row) add_record(reading, state, place, parts);
    return is_row;
}

static size_t count_children(Span container) {
    Children children = {.rest = container};
    size_t count = 0;
    while (is_one_of(*container.start, "[{") && next_child(&children)) count++;
    children_free(&children);
    return count;
}

// A table by columns has a list of puzzles, and lists of the same length beside it. Returns whether it is one.
static bool add_columns(Reading *reading, Value *state, const Span lists[3], Record place) {
    size_t count = count_children(lists[PUZZLE]);
    for (int i = SOLUTION; i <= REGIONS; i++)
        if (lists[i].start && count_children(lists[i]) != count) return false;
    Children columns[3] = {{.rest = lists[PUZZLE]}, {.rest = lists[SOLUTION]}, {.rest = lists[REGIONS]}};
    place.origin = FROM_PART;
    for (size_t row = 0; row < count; row++) {
        if (!next_child(&columns[PUZZLE])) break;
        for (int i = SOLUTION; i <= REGIONS; i++)
            if (lists[i].start) next_child(&columns[i]);
        add_record(reading, state, place,
                   (Span[]){columns[PUZZLE].value, columns[SOLUTION].value, columns[REGIONS].value});
    }
    for (int i = 0; i < 3; i++) children_free(&columns[i]);
    return true;
}

static void search(Reading *reading, Value *state, Span value, Record place, bool is_expected);

// Only the objects of an outermost array keep their text, for --keep.
static void search_children(Reading *reading, Value *state, Span container, bool is_outermost) {
    Children children = {.rest = container};
    bool keeps_elements = is_outermost && *container.start == '[' && reading->options->keeps_json;
    const char *last_end = container.start + 1, *counted = state->text.data;
    Record place = {.line = state->first.number};
    for (size_t before = reading->records->count; next_child(&children); last_end = children.value.end) {
        place.line += (int64_t)count_char((Span){counted, children.value.start}, '\n');
        counted = children.value.start;
        if (keeps_elements) {
            const char *comma = span_find((Span){last_end, children.value.start}, ',');
            place.origin = FROM_JSON_TEXT;
            place.json_kind = comma ? SOURCE_ELEMENT : SOURCE_FIRST_ELEMENT;
            place.json_text = (Span){comma ? comma + 1 : last_end, children.value.end};
        }
        if (*container.start == '[' && *children.value.start == '[' && add_row(reading, state, children.value, place))
            continue;
        search(reading, state, children.value, place,
               *container.start == '[' &&
                   (reading->records->count > before || (is_outermost && *children.value.start == '{')));
    }
    if (keeps_elements && last_end > container.start + 1)
        records_add_source(reading->records, SOURCE_ARRAY_END, (Span){last_end, state->text.data + state->text.size},
                           &reading->dialect.columns);
    children_free(&children);
}

static bool holds_containers_or_strings(Span value) {
    return is_one_of(*value.start, "[{") && is_one_of(*trimmed((Span){value.start + 1, value.end}).start, "[{\"");
}

// `is_expected` says that the value stands where a puzzle must, so that anything else there is a damaged record.
static void search(Reading *reading, Value *state, Span value, Record place, bool is_expected) {
    Span parts[3] = {value};
    Tokens tokens;
    size_t before = reading->records->count;
    Members members = *value.start == '{' ? find_parts(reading, state, value, parts) : (Members){0};
    // An object without a telling key may be a collection, such as lists by difficulty.
    if (!members.is_named && (members.lists || (members.open_grids > 1 && !is_expected))) parts[PUZZLE].start = NULL;
    else if (!reading->options->column_name && members.lists + members.open_grids + members.is_named > 1)
        note_other_puzzles(reading, place.line);
    bool is_grid = parts[PUZZLE].start && read_grid(reading, state, parts[PUZZLE], &tokens) &&
                   !holds_puzzles(reading, state, parts[PUZZLE]);
    if (is_grid || (*value.start == '{' && parts[PUZZLE].start && !holds_containers_or_strings(parts[PUZZLE])))
        return add_record(reading, state, place, parts);
    if (parts[PUZZLE].start && (parts[SOLUTION].start || parts[REGIONS].start) &&
        add_columns(reading, state, parts, place))
        return;
    if (parts[PUZZLE].start && parts[SOLUTION].start) reading_note(reading, NOTE_UNPAIRED_SOLUTIONS, place.line);
    Span container = parts[PUZZLE].start ? parts[PUZZLE] : value;
    if (holds_containers_or_strings(container))
        search_children(reading, state, container, container.start == trimmed(buffer_span(&state->text)).start);
    if (is_expected && reading->records->count == before)
        add_damage(reading, place, "this JSON value holds no puzzle of that size");
}

// ---- Gathering the lines of a value

static Record origin_of(const Reading *reading, const Value *state) {
    bool is_one_line = !span_find(trimmed(buffer_span(&state->text)), '\n');
    if (is_one_line) return (Record){state->first.number, .origin = FROM_JSON_LINE, .source = state->first.source};
    return (Record){state->first.number, .origin = reading->options->keeps_json ? FROM_JSON_TEXT : FROM_PART,
                    .json_kind = SOURCE_JSON, .json_text = buffer_span(&state->text)};
}

static void close_value(Reading *reading, void *state) {
    if (reading->dialect.has_json_lines) add_damage(reading, origin_of(reading, state), "the JSON is cut short");
    else reading_fail(reading, ((Value *)state)->first.number, "the JSON that starts here is cut short");
}

static Answer go_on(Reading *reading, void *state, const Line *line) {
    Value *value = state;
    if (value->text.size && reading->dialect.has_json_lines && !line->is_continuation && starts_with(line->text, "{"))
        return DECLINED;
    buffer_add(&value->text, line->text.start, span_size(line->text));
    if (!line->is_unfinished) buffer_add_char(&value->text, '\n');
    if (value->text.size > DOCUMENT_LIMIT) {
        reading_fail(reading, value->first.number,
                     "at this size, a JSON document may have up to 64 MiB; write it as JSON Lines");
        return TAKEN;
    }
    if (line->is_unfinished) return OPEN;
    Span rest = {value->text.data + value->scanned, value->text.data + value->text.size};
    JsonToken token;
    while ((token = json_next_in_text(&value->scanner, &rest)) > TOKEN_TOO_DEEP) {
    }
    value->scanned = value->text.size;
    Record place = origin_of(reading, value);
    if (token != TOKEN_TEXT_ENDS) {
        const char *cause = token == TOKEN_BAD ? value->scanner.error : "it is nested too deeply";
        if (place.origin == FROM_JSON_LINE) add_damage(reading, place, cause);
        else reading_fail(reading, line->number, "bad JSON: %s", cause);
        return TAKEN;
    }
    if (!json_is_complete(&value->scanner)) return OPEN;
    reading->dialect.has_json_lines |= place.origin == FROM_JSON_LINE;
    search(reading, value, trimmed(buffer_span(&value->text)), place, place.origin == FROM_JSON_LINE);
    return TAKEN;
}

static Answer start(Reading *reading, void *state, const Line *line) {
    Value *value = state;
    if (!span_size(line->bare) || !is_one_of(*line->bare.start, "[{")) return DECLINED;
    // A list of one row's cells is a row of a grid, as a program prints them.
    Tokens row;
    tokens_clear(&row);
    if (!line->is_unfinished && *line->bare.start == '[' && !starts_with(line->bare, "[["))
        tokens_read(&row, line->bare, size_read(reading));
    if (row.count == size_read(reading) ||
        (starts_with(line->bare, "[[") && !span_find(line->bare, ',') && span_size(line->bare) > 4))
        return DECLINED;
    value->first = *line;
    value->text.size = value->scanned = 0;
    json_scanner_reset(&value->scanner);
    return go_on(reading, value, line);
}

static void release(void *state) {
    Value *value = state;
    buffer_free(&value->text);
    buffer_free(&value->scanner.unescaped);
    for (int i = 0; i < 3; i++) buffer_free(&value->parts[i]);
}

const Reader GENERAL_JSON_READER = {.layouts = LAYOUT(JSON),
                                    .is_general = true,
                                    .state_size = sizeof(Value),
                                    .takes_long_lines = true,
                                    .start = start,
                                    .go_on = go_on,
                                    .close = close_value,
                                    .release = release};
