// Follows the tokens, reads keys and plain values, and leaves containers to json_array.c and json_object.c.
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "grid/encoding.h"
#include "io/fail.h"
#include "io/layouts/json_frames.h"
#include "io/read/find.h"
#include "io/read/names.h"

enum { LONG_LIST = 1024, MOST_NAMED_COLUMNS = 4096 };

// The frames are large, and are set as they are opened.
JsonFinder *finder_new(const ReadOptions *options) {
    JsonFinder *finder = must_have(malloc(sizeof *finder));
    finder->options = options;
    finder->entries = finder->column_roles = (Buffer){0};
    memset(finder->solutions, 0, sizeof finder->solutions);
    return finder;
}

void finder_free(JsonFinder *finder) {
    if (!finder) return;
    for (int i = 0; i < NESTING_LIMIT; i++) buffer_free(&finder->solutions[i]);
    buffer_free(&finder->entries);
    buffer_free(&finder->column_roles);
    free(finder);
}

void finder_start(JsonFinder *finder, bool is_record) {
    finder->entries.size = finder->column_roles.size = 0;
    finder->findings = (JsonFindings){.entries = &finder->entries};
    finder->is_record = is_record;
    finder->depth = finder->ignored_depth = 0;
    finder->is_in_names = finder->is_in_rows = false;
}

JsonFindings *finder_findings(JsonFinder *finder) { return &finder->findings; }

// ---- Keys

// What is left of a path such as metadata.puzzle after the key; NULL if it does not start with the key.
static const char *after_key(const char *path, Span key) {
    size_t size = span_size(key);
    if (!path || strlen(path) < size || span_find(key, 0) || strncasecmp(path, key.start, size) != 0) return NULL;
    return !path[size] ? path + size : path[size] == '.' ? path + size + 1 : NULL;
}

// A path may start at any depth, and passes through lists and numbered members.
static const char *follow_path(const char *whole, const char *outer_rest, Span key, bool is_index) {
    const char *rest = outer_rest && *outer_rest ? after_key(outer_rest, key) : NULL;
    if (!rest) rest = after_key(whole, key);
    return rest || !is_index || !outer_rest || !*outer_rest ? rest : outer_rest;
}

static Role role_of(const ReadOptions *options, const Role *outer, Span key) {
    Role role = {.is_index = span_size(key) && is_digit(*key.start) && consists_of(key, "0123456789")};
    if (options->column_name)
        role.column_rest = follow_path(options->column_name, outer->column_rest, key, role.is_index);
    if (options->solution_name)
        role.solution_rest = follow_path(options->solution_name, outer->solution_rest, key, role.is_index);
    if (role.column_rest && !*role.column_rest) role.rank = 1;
    else if (!options->column_name) role.rank = puzzle_name_rank(key);
    role.is_solution =
        options->solution_name ? role.solution_rest && !*role.solution_rest : !role.rank && is_solution_name(key);
    if (role.is_solution && !options->column_name) role.rank = 0;
    role.is_only_solution = role.is_solution && !role.rank && (options->solution_name || (*key.start | ' ') == 's');
    return role;
}

static void take_key(JsonFinder *finder, Span key) {
    Frame *frame = innermost(finder);
    frame->member = role_of(finder->options, &frame->role, key);
    frame->is_indexed = frame->member.is_index && (frame->is_indexed || !frame->size);
    for (const char *c = key.start; finder->options->reads_solutions && c < key.end; c++)
        frame->keys = frame->keys * 31 + (uint8_t)*c;
    if (span_size(key) == CELLS && text_is_valid(key.start) && !finder->options->column_name) {
        Found found;
        found_clues(&found, key.start);
        frame->member = (Role){.is_puzzle = true};
        entries_add(&finder->entries, &found);
    }
    if (finder->depth > 1) return;
    finder->is_in_names = span_is(key, "columns");
    finder->is_in_rows = finder->column_roles.size && span_is(key, "data");
}

static bool has_named_column(const JsonFinder *finder) {
    const Role *roles = (const Role *)finder->column_roles.data;
    for (size_t i = 0; i < finder->column_roles.size / sizeof(Role); i++)
        if (roles[i].rank || roles[i].is_solution) return true;
    return false;
}

// ---- Values

static bool is_named_row(const JsonFinder *finder) {
    return finder->is_in_rows && finder->depth == 3 && finder->frames[2].is_object && finder->frames[2].role.is_index;
}

typedef enum { IS_IGNORED, IS_OPTIONAL, IS_EXPECTED } Relevance;

static Relevance begin_value(JsonFinder *finder, JsonToken token, Span text) {
    if (!finder->depth) return IS_EXPECTED;
    Frame *frame = innermost(finder);
    if (!frame->is_object) return frame->is_expected || frame->kept.content ? IS_EXPECTED : IS_OPTIONAL;
    Role *role = &frame->member;
    if (is_named_row(finder))
        *role = frame->size < finder->column_roles.size / sizeof(Role)
                    ? ((const Role *)finder->column_roles.data)[frame->size]
                    : (Role){0};
    // A number under such a name is an identifier or a size.
    if (token == TOKEN_NUMBER && !finder->options->column_name) role->rank = 0;
    if (role->is_solution && !role->rank && !finder->options->reads_solutions &&
        (role->is_only_solution || frame->kept_rank))
        return IS_IGNORED;
    if (role->rank || (role->is_solution && (role->is_only_solution || frame->kept.content))) return IS_EXPECTED;
    bool is_missing = token == TOKEN_NULL || (token == TOKEN_STRING && !span_size(text));
    return frame->is_indexed && (is_missing || frame->role.rank || frame->role.is_solution) ? IS_EXPECTED : IS_OPTIONAL;
}

static void end_value(JsonFinder *finder, Yield value) {
    if (!finder->depth) {
        finder->findings.count = value.count;
        return;
    }
    (innermost(finder)->is_object ? object_add : array_add)(finder, value);
    innermost(finder)->size++;
}

static char cell_of_number(Span text) {
    if (span_size(text) == 1) return *text.start;
    char digits[32];
    if (span_size(text) >= sizeof digits) return '?';
    snprintf(digits, sizeof digits, "%.*s", (int)span_size(text), text.start);
    double number = strtod(digits, NULL);
    return (char)(number == -1 ? '.' : number >= 0 && number <= 9 && number == (int)number ? '0' + (int)number : '?');
}

static char cell_of_string(Span text) {
    text = trimmed(text);
    return (char)(!span_size(text) || span_is(text, "-1") ? '.' : span_size(text) == 1 ? *text.start : '?');
}

// A plain value in an array may be a cell or a row of a puzzle.
static void add_as_cells(JsonFinder *finder, JsonToken token, Span text) {
    Frame *frame = innermost(finder);
    bool is_row = token == TOKEN_STRING && span_size(text) > 2, is_cell = !is_row && token != TOKEN_BOOLEAN;
    char cell = (char)(token == TOKEN_NULL                ? '.'
                       : token == TOKEN_NUMBER            ? cell_of_number(text)
                       : token == TOKEN_STRING && !is_row ? cell_of_string(text)
                                                          : '?');
    frame->parts += is_cell || (is_row && span_size(text) < SHORTEST_DAMAGED);
    if (!frame->size) frame->starts_with_cell = is_cell;
    array_add_cells(finder, is_row ? text.start : &cell, is_row ? span_size(text) : 1, is_row);
}

// A string may hold a whole grid, line ends and all, or a sentence with a puzzle in it.
static Content read_string(JsonFinder *finder, Span text, Found *found) {
    Span where;
    bool is_named_solution = finder->options->solution_name && finder->depth && innermost(finder)->member.is_solution;
    if (span_size(text) == CELLS && text_is_valid(text.start)) found_clues(found, text.start);
    else if (is_named_solution && find_solution(text, found) == FOUND_CLUES) return content_of(found);
    else if (span_size(text) < 4 || !find_puzzle(text, found, &where)) return HOLDS_NOTHING;
    else if (!is_meant_as_puzzle(found, where) && !span_find(where, '.')) return HOLDS_NOISE;
    else finder->findings.has_other_puzzles |= holds_open_puzzle((Span){where.end, text.end});
    return content_of(found);
}

static Yield read_plain_value(JsonFinder *finder, JsonToken token, Span text, bool is_expected) {
    Yield value = {finder->entries.size, .is_single = true};
    Found found;
    // Once a member has the puzzle's name, another matters only if it is a whole grid.
    bool is_settled = !is_expected && finder->depth && innermost(finder)->kept_rank && span_size(text) < CELLS;
    if (token == TOKEN_STRING && !is_settled && (value.content = read_string(finder, text, &found))) {
        entries_add(&finder->entries, &found);
        value.is_sound = is_sound(&found);
    } else if (is_expected) {
        value.content = HOLDS_NOISE;
        entries_add_kind(&finder->entries, token == TOKEN_NULL     ? ENTRY_NULL
                                           : token != TOKEN_STRING ? ENTRY_OTHER_VALUE
                                           : span_size(text)       ? ENTRY_OTHER_STRING
                                                                   : ENTRY_EMPTY_STRING);
    }
    value.count = value.content != HOLDS_NOTHING;
    return value;
}

static void take_plain_value(JsonFinder *finder, JsonToken token, Span text) {
    Relevance relevance = begin_value(finder, token, text);
    if (relevance == IS_IGNORED) return end_value(finder, (Yield){0});
    if (finder->depth && !innermost(finder)->is_object) add_as_cells(finder, token, text);
    if (finder->is_in_names && finder->depth == 2 && innermost(finder)->size < MOST_NAMED_COLUMNS) {
        Role role = token == TOKEN_STRING ? role_of(finder->options, &(Role){0}, text) : (Role){0};
        buffer_add(&finder->column_roles, &role, sizeof role);
    }
    end_value(finder, read_plain_value(finder, token, text, relevance == IS_EXPECTED));
}

static ObjectKind kind_within(const Frame *outer) {
    if (!outer) return IS_LIKE_OUTERMOST;
    return !outer->is_object || outer->member.is_index ? IS_RECORD : outer->kind;
}

static void open_frame(JsonFinder *finder, JsonToken token) {
    Relevance relevance = begin_value(finder, token, span_of(""));
    if (relevance == IS_IGNORED) {
        finder->ignored_depth = 1;
        return;
    }
    const Frame *outer = finder->depth ? innermost(finder) : NULL;
    Frame *frame = &finder->frames[finder->depth++];
    *frame = (Frame){token == TOKEN_OBJECT, relevance == IS_EXPECTED, .kept.start = finder->entries.size,
                     .kind = kind_within(outer)};
    if (outer && outer->is_object) frame->role = outer->member;
    else if (outer)
        frame->role = (Role){.column_rest = outer->role.column_rest, .solution_rest = outer->role.solution_rest};
    if (finder->is_in_rows && finder->depth == 3 && token == TOKEN_ARRAY && has_named_column(finder))
        frame->is_object = frame->role.is_index = frame->is_expected = true;
}

static void close_frame(JsonFinder *finder) {
    const Frame *frame = innermost(finder);
    Yield value = frame->is_object ? object_end(finder) : array_end(finder);
    const char *cells = finder->cells[--finder->depth];
    if (finder->depth && !innermost(finder)->is_object) {
        bool is_row = !frame->is_object && frame->size < SHORTEST_DAMAGED && (!frame->size || frame->starts_with_cell);
        innermost(finder)->parts += is_row;
        if (frame->is_object) array_add_cells(finder, NULL, 1, false);
        else array_add_cells(finder, is_row && frame->cell_count == frame->size ? cells : NULL, frame->size, true);
    }
    end_value(finder, value);
}

void finder_take(JsonFinder *finder, JsonToken token, Span text) {
    bool opens = token == TOKEN_OBJECT || token == TOKEN_ARRAY;
    if (finder->ignored_depth) {
        finder->ignored_depth += opens - (token == TOKEN_END);
        if (!finder->ignored_depth) end_value(finder, (Yield){0});
    } else if (token == TOKEN_KEY) take_key(finder, text);
    else if (opens) open_frame(finder, token);
    else if (token == TOKEN_END) close_frame(finder);
    else take_plain_value(finder, token, text);
}

// ---- Values too large to hold

// Whether an object around the list will set it aside. If so, it notes what is lost.
static bool drops_list(JsonFinder *finder, int list) {
    const ReadOptions *options = finder->options;
    const Yield *kept = &finder->frames[list].kept;
    bool is_chosen = kept->is_chosen || !options->column_name, is_in_object = false, is_solution = false,
         is_outranked = false;
    for (const Frame *frame = finder->frames; frame < finder->frames + list; frame++) {
        if (!frame->is_object) continue;
        is_in_object = true;
        is_chosen |= frame->member.rank != 0;
        is_solution |= frame->member.is_solution && !frame->member.rank;
        is_outranked |= frame->kept_rank && (!frame->member.rank || frame->member.rank >= frame->kept_rank);
        is_outranked |= kept->content == HOLDS_NOISE && !frame->member.rank;
    }
    if (!is_solution && !is_outranked && (is_chosen || !is_in_object)) return false;
    if (is_solution || kept->content == HOLDS_FULL_GRIDS)
        finder->findings.has_unpaired_solutions |= options->reads_solutions;
    else finder->findings.has_other_puzzles |= kept->is_sound && !options->column_name;
    return true;
}

Buffer finder_release(JsonFinder *finder) {
    Buffer released = {0}, *entries = &finder->entries;
    int list = finder->depth - 1;
    while (list >= 0 && finder->frames[list].kept.count < LONG_LIST) list--;
    if (list < 0) return released;
    bool is_dropped = drops_list(finder, list);
    size_t start = is_dropped ? finder->frames[list].kept.start : 0;
    size_t end = list + 1 < finder->depth ? finder->frames[list + 1].kept.start : entries->size;
    if (is_dropped) {
        memmove(entries->data + start, entries->data + end, entries->size - end);
        entries->size -= end - start;
    } else {
        released = *entries;
        *entries = (Buffer){0};
        buffer_add(entries, released.data + end, released.size - end);
        released.size = end;
    }
    for (int depth = is_dropped ? list : 0; depth < finder->depth; depth++) {
        Frame *frame = &finder->frames[depth];
        if (depth <= list) {
            frame->is_released = true;
            frame->kept.start = start;
            frame->kept.count = 0;
            frame->kept.is_single = false;
            continue;
        }
        size_t *offsets[] = {&frame->kept.start, &frame->first.start, &frame->second.start, &frame->puzzle_at,
                             &frame->full_grid_at};
        for (size_t i = 0; i < sizeof offsets / sizeof offsets[0]; i++) *offsets[i] -= end - start;
    }
    return released;
}
