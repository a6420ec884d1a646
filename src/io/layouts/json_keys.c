// What the key of a JSON member, or the name of one of pandas' columns, says of its value.
#include "io/layouts/json_value.h"
#include "text/cells.h"
#include "text/runs.h"

enum { MOST_NAMED_COLUMNS = 4096, LONGEST_KEY = 256 };

// What is left of a path after the key; NULL if it does not start with the key.
static const char *after_key(const char *path, Span key) {
    size_t size = span_size(key);
    if (!path || strnlen(path, size) < size || (path[size] && path[size] != '.')) return NULL;
    for (size_t i = 0; i < size; i++)
        if (!span_is((Span){key.start + i, key.start + i + 1}, (char[]){path[i], 0})) return NULL;
    return path + size + (path[size] == '.');
}

// A path may start at any depth, and passes through lists and numbered members.
static const char *follow_path(const char *whole, const char *outer_rest, Span key, bool is_index) {
    bool is_under_way = outer_rest && *outer_rest;
    const char *rest = is_under_way ? after_key(outer_rest, key) : NULL;
    if (!rest) rest = after_key(whole, key);
    return !rest && is_index && is_under_way ? outer_rest : rest;
}

// As in {"53..7....6..": "534678912672"}.
static bool is_puzzle_key(const Notation *notation, Span key) {
    Found found;
    return is_nearly_whole(notation, span_size(key)) ? read_run(notation, key, &found) >= FOUND_DAMAGE
                                                     : is_dotted_piece(notation, key);
}

Role json_role_of(const Interpreter *interpreter, const Path *outer, Span key) {
    const ReadOptions *options = interpreter->reading->options;
    char copy[LONGEST_KEY];
    if (span_size(key) <= sizeof copy && span_find(key, '\\')) key = json_unescape(key, copy);
    Role role = {name_of(key),
                 .is_index = starts_with_one_of(key, DIGIT_CHARACTERS) && consists_of(key, DIGIT_CHARACTERS)};
    for (Part part = 0; part < PARTS; part++) {
        if (!options->columns[part].name) continue;
        role.path.rest[part] = follow_path(options->columns[part].name, outer->rest[part], key, role.is_index);
        role.is_chosen[part] = role.path.rest[part] && !*role.path.rest[part];
    }
    bool is_within_choice = outer->rest[PART_PUZZLE] && !*outer->rest[PART_PUZZLE];
    if (is_within_choice) role.path.rest[PART_PUZZLE] = "";
    role.path.is_free = role.is_chosen[PART_PUZZLE] || is_within_choice || !options->columns[PART_PUZZLE].name ||
                        options->may_lack_column;
    if (names_puzzle(role.name) ? !role.path.is_free : options->columns[PART_SOLUTION].name != NULL)
        role.name = NAME_NONE;
    if (role.is_chosen[PART_SOLUTION]) role.name = NAME_SOLUTION;
    if (role.is_chosen[PART_PUZZLE] && !is_within_choice) role.name = NAME_CHOSEN;
    if (interpreter->column_roles.size && span_is(key, "data")) role.path.named_rows = 2;
    role.is_puzzle = role.path.is_free && is_puzzle_key(&interpreter->reading->notation, key);
    return role;
}

Path json_element_path(const Path *outer) {
    Path path = *outer;
    path.named_rows -= path.named_rows > 0;
    return path;
}

void json_note_columns(Interpreter *interpreter, Span key, const Value *value) {
    if (!span_is(key, "columns") || !starts_with(value->whole.text, "[") || value->whole.count > MOST_NAMED_COLUMNS)
        return;
    JsonScanner names = {.rest = value->whole.text};
    bool is_telling = false;
    interpreter->column_roles.size = 0;
    json_next(&names);
    for (JsonToken token; (token = json_next(&names)) >= TOKEN_STRING;) {
        Role role =
            json_role_of(interpreter, &(Path){0}, token == TOKEN_STRING ? json_inside(names.token) : span_of(""));
        buffer_add(&interpreter->column_roles, &role, sizeof role);
        is_telling |= role.name || role.is_chosen[PART_REGIONS] || role.is_chosen[PART_GROUP];
    }
    if (!is_telling) interpreter->column_roles.size = 0;
}
