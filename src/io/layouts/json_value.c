#include "io/layouts/json_value.h"

#include "io/writer.h"
#include "text/cells.h"
#include "text/decode.h"
#include "text/rule_names.h"
#include "text/runs.h"
#include "text/variants/formats.h"
#include "text/variants/grids.h"

enum { LONGEST_UNNAMED_SOLUTION = 4096 };

void json_interpreter_free(Interpreter *interpreter) {
    buffer_free(&interpreter->column_roles);
    for (Part part = 0; part < PARTS; part++) buffer_free(&interpreter->rooms[part]);
}

Span json_text_of(Span value, Buffer *room) {
    Span inside = json_inside(value);
    if (inside.start == value.start || !span_find(inside, '\\')) return inside;
    room->size = 0;
    return json_unescape(inside, buffer_room(room, span_size(inside)));
}

// ---- Grids

const Found *json_decode(Interpreter *interpreter, Span value, Found *room, bool *has_other) {
    if (interpreter->decoded_at == value.start) {
        *has_other = interpreter->decoded_has_other;
        return &interpreter->decoded;
    }
    bool keeps_it = !interpreter->decoded_at || content_of(&interpreter->decoded) != HOLDS_PUZZLE;
    Found *found = keeps_it ? &interpreter->decoded : room;
    reading_decode_puzzle(interpreter->reading, json_text_of(value, &interpreter->rooms[PART_PUZZLE]), found,
                          has_other);
    if (keeps_it) {
        interpreter->decoded_at = value.start;
        interpreter->decoded_has_other = *has_other;
    }
    return found;
}

// Such as "id": "1234567890123". It has too few zeros for a piece of a puzzle.
static bool is_identifier(const Notation *notation, Span text) {
    Found found;
    return consists_of(text, DIGIT_CHARACTERS) && !read_run(notation, text, &found);
}

static void read_as_grid(Interpreter *interpreter, bool decodes, Value *value) {
    Found room;
    value->shape = SHAPE_GRID;
    value->whole.count = 0;
    value->parts[PART_PUZZLE] = value->whole;
    if (is_variant_field(json_inside(value->whole.text))) {
        value->content = HOLDS_RULE;
        value->rule = value->whole.text;
    } else if (decodes)
        value->content = content_of(json_decode(interpreter, value->whole.text, &room, &value->has_other));
    value->mentions_rules = !value->rule.start && mentions_rules(json_inside(value->whole.text));
    if (value->content == HOLDS_PIECE && is_identifier(&interpreter->reading->notation, json_inside(value->whole.text)))
        value->content = HOLDS_NOTHING;
}

// ---- The members of a record

// A size or a version, such as [9, 9] or [1, 0, 2], has no blank or is shorter.
static bool is_cut_array(const Notation *notation, Span array) {
    enum { FEWEST_CELLS = 4 };
    int count = 0, blanks = 0;
    for (Span word; count <= LARGEST_SIZE && next_word(&array, "[],\" \t\r\n", &word); count++) {
        Cell cell = cell_of_word(notation, word);
        if (!is_grid_cell(notation, cell)) return false;
        blanks += !cell || is_blank_cell(cell);
    }
    return count >= FEWEST_CELLS && count <= LARGEST_SIZE && blanks;
}

bool json_is_gap(const Interpreter *interpreter, Span value) {
    Span text = json_inside(value);
    const Notation *notation = &interpreter->reading->notation;
    if (starts_with(value, "[")) return is_cut_array(notation, value);
    return !span_size(text) || span_is(value, "null") ||
           (span_size(text) < 2 * (size_t)notation->geometry->size && text.start > value.start &&
            (is_dotted_piece(notation, text) || (text.end[-1] == '.' && is_digit(*text.start))));
}

// What the members or the elements of a container hold.
typedef struct {
    Choice choice;
    Value slots[SLOTS];
    uint64_t puzzles, full_grids, pieces, containers; // Containers are those of the first three that are no grid.
    uint64_t lone_solutions;                          // objects with a solution and no puzzle
    bool is_indexed, is_keyed_by_puzzles;
} Members;

static void start_members(Members *members) {
    members->choice = (Choice){0};
    members->puzzles = members->full_grids = members->pieces = members->containers = members->lone_solutions = 0;
    members->is_indexed = members->is_keyed_by_puzzles = false;
}

// Whether the member is a part of the rules that the user has chosen, and so no puzzle.
static bool is_map(const Role *role) {
    return role->is_chosen[PART_REGIONS] || role->is_chosen[PART_CAGES] || role->is_chosen[PART_SUMS];
}

static void add_rule(Value *value, Span rule, bool has_more) {
    value->has_more_rules |= has_more || value->rule.start;
    value->rule = rule;
}

static void add_member(const Interpreter *interpreter, Members *members, const Role *role, Value *member,
                       Value *value) {
    Name name = role->name;
    for (Part part = PART_REGIONS; part < PARTS; part++)
        if (role->is_chosen[part]) value->parts[part] = member->whole;
        else if (!value->parts[part].text.start && member->shape != SHAPE_LIST)
            value->parts[part] = member->parts[part];
    if (is_map(role)) return;
    if (member->rule.start && member->shape != SHAPE_LIST) add_rule(value, member->rule, member->has_more_rules);
    value->has_gap |= json_is_gap(interpreter, member->whole.text);
    value->mentions_rules |= member->mentions_rules && member->shape != SHAPE_LIST;
    // A number under such a name is an identifier or a size.
    if (name != NAME_CHOSEN && names_puzzle(name) && !starts_with_one_of(member->whole.text, "\"[{nN"))
        name = NAME_NONE;
    // As in {"puzzle": ..., "metadata": {"solution": ...}}.
    if (!name && !member->content && member->parts[PART_SOLUTION].text.start) {
        members->lone_solutions++;
        member->whole = member->parts[PART_SOLUTION];
        name = NAME_SOLUTION;
    }
    members->pieces += !name && member->shape == SHAPE_ROW && json_is_gap(interpreter, member->whole.text);
    if (!name && !member->content) return;
    Content content = member->content == HOLDS_RULE ? HOLDS_PUZZLE : member->content;
    Slot slot = choice_offer(&members->choice,
                             member->rule.start && member->shape == SHAPE_GRID && !name ? HOLDS_PIECE : content, name);
    if (slot) members->slots[slot] = *member;
    if (name == NAME_SOLUTION || (member->rule.start && member->shape == SHAPE_GRID)) return;
    members->puzzles += content == HOLDS_PUZZLE;
    members->full_grids += content == HOLDS_FULL_GRID;
    members->pieces += content == HOLDS_PIECE && (*member->whole.text.start != '[' || member->shape == SHAPE_LIST);
    members->containers += content >= HOLDS_FULL_GRID && member->shape != SHAPE_GRID;
}

// Two members without telling names may be puzzles and their solutions, in either order.
static bool is_pair(const Members *members) {
    const Choice *choice = &members->choice;
    if (members->puzzles != 1 || members->full_grids != 1 || !chosen_solution(choice) ||
        chosen_puzzle(choice) != SLOT_PUZZLE)
        return false;
    const Value *puzzles = &members->slots[SLOT_PUZZLE], *solutions = &members->slots[chosen_solution(choice)];
    if (puzzles->shape != SHAPE_LIST) return solutions->shape == SHAPE_GRID;
    return solutions->shape == SHAPE_LIST && puzzles->whole.count == solutions->whole.count;
}

static bool is_collection(const Members *members, bool is_record) {
    uint64_t holders = members->puzzles + members->full_grids + (is_record ? 0 : members->pieces);
    if (members->choice.name) return false;
    if (members->is_keyed_by_puzzles) return true;
    if (members->is_indexed && !(is_record && members->puzzles == 1 && !members->containers)) return holders;
    if (holders && members->lone_solutions &&
        members->slots[chosen_puzzle(&members->choice)].parts[PART_SOLUTION].text.start)
        return true;
    return holders > 1 && !is_pair(members) && (!is_record || members->containers);
}

static void end_as_list(const Members *members, const Path *path, Value *value) {
    Field none = {0};
    value->shape = SHAPE_LIST;
    value->content = members->puzzles || members->is_keyed_by_puzzles ? HOLDS_PUZZLE
                     : members->full_grids                            ? HOLDS_FULL_GRID
                                                                      : HOLDS_PIECE;
    value->list_path = *path;
    value->parts[PART_PUZZLE] = value->whole;
    value->parts[PART_SOLUTION] = none;
    value->rule = (Span){0};
    value->has_more_rules = false;
    // Members that have their own regions or group have passed them up.
    if (members->containers)
        for (Part part = PART_REGIONS; part < PARTS; part++) value->parts[part] = none;
}

static void end_as_record(const Members *members, Value *value) {
    Slot puzzle_slot = chosen_puzzle(&members->choice), solution_slot = chosen_solution(&members->choice);
    if (solution_slot) value->parts[PART_SOLUTION] = members->slots[solution_slot].whole;
    if (!puzzle_slot) return;
    const Value *puzzle = &members->slots[puzzle_slot];
    value->shape = puzzle->shape == SHAPE_LIST ? SHAPE_LIST : SHAPE_RECORD;
    value->content = puzzle->content ? puzzle->content : HOLDS_PIECE;
    value->list_path = puzzle->list_path;
    value->is_named = members->choice.name || puzzle->is_named;
    value->has_other = (members->choice.has_other || puzzle->has_other) && !value->is_named;
    value->parts[PART_PUZZLE] = puzzle->whole;
    for (Part part = 0; part < PARTS; part++)
        if (puzzle->parts[part].text.start) value->parts[part] = puzzle->parts[part];
}

// ---- Containers

static bool read_value(Interpreter *interpreter, JsonToken token, const Path *path, bool is_record, bool decodes,
                       Value *value);

static JsonToken next_token(Interpreter *interpreter) {
    return interpreter->trouble = json_next(&interpreter->scanner);
}

// Once a name has chosen the puzzle, another member matters only if it may be the solution.
static bool is_worth_decoding(const Interpreter *interpreter, const Members *members, const Role *role) {
    if (role->name == NAME_SOLUTION || is_map(role)) return false;
    if (!members->choice.name || names_puzzle(role->name)) return true;
    const ReadOptions *options = interpreter->reading->options;
    return options->reads_solutions && !options->columns[PART_SOLUTION].name && !members->choice.solution_name;
}

static bool read_member(Interpreter *interpreter, JsonToken token, const Role *role, bool decodes, Members *members,
                        Value *member) {
    bool may_be_solution = !role->path.is_free && members->choice.name;
    Path path = role->path;
    path.is_free |= may_be_solution;
    if (!read_value(interpreter, token, &path, false, decodes && is_worth_decoding(interpreter, members, role), member))
        return false;
    // A reply may hold a full grid too, but only a member that is one states the solution.
    if (members->choice.name && !role->name && member->shape == SHAPE_GRID &&
        span_size(member->whole.text) > LONGEST_UNNAMED_SOLUTION)
        member->content = HOLDS_NOTHING;
    return true;
}

static bool states_rule(const Interpreter *interpreter, Span key, const Value *member) {
    Span text = member->whole.text;
    bool is_list_or_flag = *text.start == '[' || *text.start == 't';
    // Any other number is a count, such as that of a killer's cages.
    if (!is_list_or_flag && !starts_with_one_of(text, "\"{") && !span_is(text, "1")) return false;
    return names_unknown_rule(interpreter->reading->notation.geometry, key, is_list_or_flag) &&
           (*text.start == '[' ? !consists_of(text, "[]{} \t\r\n") : !is_switched_off(text));
}

static uint32_t with_key(uint32_t hash, Span key) {
    for (const char *c = key.start; c < key.end; c++) hash = hash * 31 + (uint8_t)*c;
    return hash * 31 + 1;
}

static void end_as_f_puzzle(const Members *members, Value *value) {
    Slot solution = chosen_solution(&members->choice);
    Value whole = {value->whole,
                   SHAPE_GRID,
                   HOLDS_RULE,
                   {value->whole},
                   .rule = value->whole.text,
                   .taken_fields = value->taken_fields};
    if (solution == SLOT_SOLUTION) whole.parts[PART_SOLUTION] = members->slots[solution].whole;
    whole.parts[PART_GROUP] = value->parts[PART_GROUP];
    *value = whole;
}

// A killer may have no member with clues.
static void end_as_killer(Value *value) {
    value->shape = SHAPE_RECORD;
    value->content = HOLDS_PUZZLE;
    value->is_named = true;
}

// Its puzzle must not be solved without the rules in that list.
static void end_with_listed_rules(Span key, Value *value) {
    value->shape = SHAPE_RECORD;
    value->content = HOLDS_RULE;
    value->is_named = true;
    value->rule = key;
}

// The members that say what a killer is, where no option has chosen them.
typedef struct {
    Span cages_key;
    Field cages, sums;
} KillerMembers;

// Returns whether the member is the sums, which are no piece of a puzzle.
static bool note_killer_member(KillerMembers *killer, Span key, const Value *member) {
    if (span_is(key, "cages")) killer->cages_key = key, killer->cages = member->whole;
    if (span_is(key, "sums")) killer->sums = member->whole;
    return span_is(key, "sums");
}

// Without sums, "cages" stays a rule that is not read.
static bool take_killer_members(const KillerMembers *killer, Value *value) {
    if (!killer->sums.text.start || !value->rule.start || value->rule.start != killer->cages_key.start) return false;
    if (value->has_more_rules || value->parts[PART_CAGES].text.start) return false;
    value->parts[PART_CAGES] = killer->cages;
    value->parts[PART_SUMS] = killer->sums;
    value->rule = (Span){0};
    return true;
}

static bool read_object(Interpreter *interpreter, const Path *path, bool is_record, bool decodes, Value *value) {
    bool has_size = false, has_cell_objects = false, has_cages = false;
    const char *prefix = interpreter->reading->options->result_prefix;
    KillerMembers killer = {0};
    Span listed_rules = {0}; // the key of a list of variants that is not the puzzles
    Span unknown_rule = {0}, rule_list = {0};
    Members members;
    start_members(&members);
    JsonToken token;
    for (Value member; (token = next_token(interpreter)) == TOKEN_KEY; value->whole.count++) {
        Span key = json_inside(interpreter->scanner.token);
        Role role = json_role_of(interpreter, path, key);
        if (!read_member(interpreter, next_token(interpreter), &role, decodes, &members, &member)) return false;
        json_note_columns(interpreter, key, &member);
        has_size |= span_is(key, "size");
        has_cell_objects |= names_puzzle(role.name) && span_is(key, "grid") && has_objects_for_cells(member.whole.text);
        has_cages |= role.is_chosen[PART_CAGES];
        bool is_unnamed = !role.name && !is_map(&role) && !member.rule.start;
        bool is_sums = is_unnamed && note_killer_member(&killer, key, &member);
        if (is_unnamed && names_rule_list(key) &&
            lists_unknown_rule(interpreter->reading->notation.geometry, member.whole.text))
            rule_list = key;
        if (is_unnamed && member.lists_variants) listed_rules = key;
        if (is_unnamed && states_rule(interpreter, key, &member)) add_rule(value, unknown_rule = key, false);
        else if (!is_sums) add_member(interpreter, &members, &role, &member, value);
        members.is_indexed = role.is_index && (members.is_indexed || !value->whole.count);
        members.is_keyed_by_puzzles |= role.is_puzzle;
        if (!is_record) value->whole.keys = with_key(value->whole.keys, key);
        if (prefix) value->taken_fields |= field_named(prefix, key);
    }
    value->whole.text.end = interpreter->scanner.token.end;
    has_cages |= take_killer_members(&killer, value);
    // In a column of pandas, each variant belongs to its own row.
    value->lists_variants = members.is_indexed && !is_record && value->whole.count > 1 && json_has_variant(value);
    if (has_size && has_cell_objects) end_as_f_puzzle(&members, value);
    else if (listed_rules.start && members.choice.name) end_with_listed_rules(listed_rules, value);
    else if (value->lists_variants || is_collection(&members, is_record)) end_as_list(&members, path, value);
    else end_as_record(&members, value);
    // A variant brings the rules that such a list names.
    if (!value->rule.start && !has_cages && value->content != HOLDS_RULE &&
        (value->shape == SHAPE_LIST || is_record || members.choice.name))
        value->rule = unknown_rule.start ? unknown_rule : rule_list;
    // A list passes only one rule on to its puzzles, so with two it becomes one record, which is refused.
    if (value->has_more_rules && value->shape == SHAPE_LIST) value->shape = SHAPE_RECORD;
    if (has_cages && value->shape != SHAPE_LIST) end_as_killer(value);
    return token == TOKEN_END;
}

// A short string may be a row, as in ["53..7....", "6..195...", ...].
static bool is_row_string(const Notation *notation, Span text) {
    size_t size = (size_t)notation->geometry->size;
    return 2 * span_size(text) <= 3 * size ||
           (span_size(text) < 4 * size && span_size(text) < size * size && holds_one_of(text, " ,"));
}

// Most of the elements decide, so that one damaged cell does not turn a grid into a list.
static bool read_array(Interpreter *interpreter, const Path *path, bool is_record, bool decodes, Value *value) {
    const Notation *notation = &interpreter->reading->notation;
    const Role *names = (const Role *)interpreter->column_roles.data;
    size_t name_count = path->named_rows == 1 ? interpreter->column_roles.size / sizeof *names : 0;
    Role unnamed = {.path = json_element_path(path)};
    Members members;
    start_members(&members);
    uint64_t cells = 0, rows = 0, *count = &value->whole.count;
    JsonToken token;
    for (Value element; (token = next_token(interpreter)) > TOKEN_END; ++*count) {
        Span text = json_inside(interpreter->scanner.token);
        bool is_cell = token > TOKEN_STRING || (token == TOKEN_STRING && span_size(text) <= 2);
        bool is_variant = !is_cell && token == TOKEN_STRING && is_variant_field(text);
        bool is_row = token == TOKEN_STRING && !is_cell && !is_variant && is_row_string(notation, text);
        value->lists_variants |= is_variant;
        cells += is_cell;
        rows += is_row;
        value->has_gap |=
            token == TOKEN_NULL || (token == TOKEN_STRING && json_is_gap(interpreter, interpreter->scanner.token));
        if ((is_cell || is_row) && !name_count) continue;
        const Role *role = *count < name_count ? &names[*count] : &unnamed;
        if (!read_value(interpreter, token, &role->path, true, decodes && role->name != NAME_SOLUTION, &element))
            return false;
        rows += element.shape == SHAPE_ROW;
        add_member(interpreter, &members, role, &element, value);
    }
    value->whole.text.end = interpreter->scanner.token.end;
    uint64_t holders = members.puzzles + members.full_grids, cell_count = (uint64_t)notation->geometry->cells;
    bool has_puzzle = holders || (json_has_variant(value) && !value->has_more_rules);
    bool is_table_row = name_count || (is_record && *count > 1 && has_puzzle && members.puzzles + members.pieces <= 1 &&
                                       members.full_grids <= 1 && !members.containers);
    if (is_table_row) end_as_record(&members, value);
    else if (*count == 1 && rows && value->has_gap) end_as_list(&members, path, value); // as ["53..7"] is
    else if (holders || 2 * (cells + rows) <= *count) {
        if (holders || members.choice.filled) end_as_list(&members, path, value);
    } else if (!rows && *count <= LARGEST_SIZE && *count != cell_count) value->shape = SHAPE_ROW;
    else if (*count <= MOST_CELLS + (size_t)LARGEST_SIZE) read_as_grid(interpreter, decodes && path->is_free, value);
    return token == TOKEN_END;
}

static bool read_value(Interpreter *interpreter, JsonToken token, const Path *path, bool is_record, bool decodes,
                       Value *value) {
    *value = (Value){.whole.text = interpreter->scanner.token};
    if (token == TOKEN_OBJECT) return read_object(interpreter, path, is_record, decodes, value);
    if (token == TOKEN_ARRAY) return read_array(interpreter, path, is_record, decodes, value);
    if (token == TOKEN_STRING) {
        // Words and numbers are no pieces of puzzles, unless a name says that one must stand here.
        bool is_short = span_size(value->whole.text) < (size_t)interpreter->reading->notation.geometry->size + 2;
        is_short = is_short && !is_dotted_piece(&interpreter->reading->notation, json_inside(value->whole.text));
        read_as_grid(interpreter, decodes && path->is_free && !is_short, value);
    }
    return token > TOKEN_END;
}

bool json_read_value(Interpreter *interpreter, JsonToken token, const Role *role, bool is_record, Value *value) {
    interpreter->decoded_at = NULL;
    interpreter->trouble = token;
    return read_value(interpreter, token, &role->path, is_record, true, value);
}
