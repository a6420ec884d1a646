#include "run/columnar_input.h"

#include <stdlib.h>

#include "io/bytes/columnar.h"
#include "io/fail.h"
#include "io/json_writer.h"
#include "run/kept.h"
#include "text/choice.h"
#include "text/decode.h"
#include "text/json_scanner.h"
#include "text/rule_names.h"

// A column of the file, or a member of one that is a struct.
typedef struct {
    int number;      // of the file's column, from 1
    Span path, name; // such as metadata.puzzle, and puzzle
    Span rule;       // the part of the path that names a rule which is not read
    bool may_hold_grids, has_values;
    bool has_replies; // Some value holds a full grid among other text.
    Content content;  // of its first values
} ArrowColumn;

typedef struct {
    const char *file;
    bool has_rows, has_other_puzzles;
    ArrowColumn *columns;
    int count;
    const ArrowColumn *parts[PARTS]; // or NULL
} ArrowTable;

// ---- The description

// The description is ours to change, so its strings are unescaped in place.
static Span string_at(const JsonScanner *scanner, Buffer *room) {
    Span inside = json_inside(scanner->token), plain = json_unescape(inside, buffer_room(room, span_size(inside)));
    memcpy((char *)inside.start, plain.start, span_size(plain));
    return span_start(inside, span_size(plain));
}

// A reply or a list of solutions may hold full grids too, but only a value that is one states the solution.
static Content content_of_value(const Notation *notation, Span text, bool *is_reply) {
    enum { LONGEST_MARKUP = 2 };
    Found found;
    decode_puzzle(notation, text, &found, NULL);
    Content content = content_of(&found);
    bool is_whole = content == HOLDS_FULL_GRID && span_size(found.where) + LONGEST_MARKUP >= span_size(trimmed(text));
    *is_reply |= content == HOLDS_FULL_GRID && !is_whole;
    return content == HOLDS_FULL_GRID && !is_whole ? HOLDS_PIECE : content;
}

// The commoner of puzzles and full grids decides, so that one damaged solution does not make a column of puzzles.
static void read_samples(const Notation *notation, JsonScanner *scanner, Buffer *room, ArrowColumn *column) {
    int counts[HOLDS_RULE + 1] = {0};
    while (json_next(scanner) == TOKEN_STRING) {
        column->has_values = true;
        counts[content_of_value(notation, string_at(scanner, room), &column->has_replies)]++;
    }
    for (Content content = HOLDS_PIECE; content <= HOLDS_RULE; content++)
        if (counts[content]) column->content = content;
    if (column->content == HOLDS_PUZZLE && counts[HOLDS_FULL_GRID] > counts[HOLDS_PUZZLE])
        column->content = HOLDS_FULL_GRID;
}

// ["metadata.puzzle", 2, "text", "53..7....", "6..195..."]
static ArrowColumn read_column(const Notation *notation, Span line, Buffer *room) {
    JsonScanner scanner = {.rest = line};
    json_next(&scanner);
    json_next(&scanner);
    ArrowColumn column = {.path = string_at(&scanner, room)};
    json_next(&scanner);
    column.number = (int)strtol(scanner.token.start, NULL, 10);
    json_next(&scanner);
    Span kind = json_inside(scanner.token);
    bool is_list_or_flag = span_is(kind, "list") || span_is(kind, "flag");
    column.may_hold_grids = span_is(kind, "list") || span_is(kind, "text");
    for (Span rest = column.path, word; next_word(&rest, ".", &word);) {
        column.name = word;
        if (!span_is(kind, "other") && names_unknown_rule(notation->geometry, column.name, is_list_or_flag))
            column.rule = column.name;
    }
    read_samples(notation, &scanner, room, &column);
    return column;
}

static ArrowTable read_description(const char *file, const ReadOptions *options, Span text) {
    Notation notation = {geometry_or_classic(options->geometry), .symbols = options->symbols,
                         .offset = options->offset};
    Buffer columns = {0}, room = {0};
    Span line;
    next_line(&text, false, &line);
    ArrowTable table = {file, .has_rows = span_is(line, "true")};
    for (; next_line(&text, false, &line) && span_size(line); table.count++) {
        ArrowColumn column = read_column(&notation, line, &room);
        buffer_add(&columns, &column, sizeof column);
    }
    buffer_free(&room);
    table.columns = (ArrowColumn *)columns.data;
    return table;
}

// ---- The choice

#define EACH_COLUMN(column, table)                                                                                     \
    for (const ArrowColumn *column = (table)->columns; column && column < (table)->columns + (table)->count; column++)

// A whole path outranks the name of a member, and the same letters outrank those of another case.
static const ArrowColumn *find_chosen(const ArrowTable *table, ColumnChoice choice) {
    const ArrowColumn *best = NULL;
    int best_fit = 0;
    EACH_COLUMN (column, table) {
        int fit = !choice.name ? column->number == choice.number
                               : spans_are_equal(column->path, span_of(choice.name)) +
                                     2 * span_is(column->path, choice.name) + span_is(column->name, choice.name);
        if (fit <= best_fit) continue;
        best = column;
        best_fit = fit;
    }
    return best;
}

static void choose_as_told(ArrowTable *table, ReadOptions *options) {
    for (Part part = 0; part < PARTS; part++) {
        ColumnChoice choice = options->columns[part];
        if (!chooses(options, part) || (table->parts[part] = find_chosen(table, choice))) continue;
        if (options->may_lack_column) options->columns[part] = (ColumnChoice){0};
        else if (choice.name) fail("%s: it has no column named '%s'", table->file, choice.name);
        else fail("%s: it has no column %d", table->file, choice.number);
    }
}

// Columns named cages and sums need no options.
static void choose_killer_columns(ArrowTable *table, ReadOptions *options) {
    ColumnChoice cages = {.name = "cages"}, sums = {.name = "sums"};
    if (chooses(options, PART_CAGES) || options->holds_solutions || !find_chosen(table, cages) ||
        !find_chosen(table, sums))
        return;
    options->columns[PART_CAGES] = cages;
    options->columns[PART_SUMS] = sums;
}

static bool has_part(const ArrowTable *table, const ArrowColumn *column) {
    for (Part part = 0; part < PARTS; part++)
        if (table->parts[part] == column) return true;
    return false;
}

// A column such as "question" may hold prose, while another holds the puzzles.
static Name telling_name(const ArrowTable *table, const ArrowColumn *column) {
    Name name = name_of(column->name);
    if (!names_puzzle(name) || column->content || !column->has_values) return name;
    EACH_COLUMN (other, table)
        if (other->content == HOLDS_PUZZLE) return NAME_NONE;
    return name;
}

static void choose_by_name_and_content(ArrowTable *table, const ReadOptions *options) {
    const ArrowColumn **parts = table->parts, *slots[SLOTS] = {0};
    Choice choice = {0};
    if (parts[PART_PUZZLE]) slots[choice_offer(&choice, HOLDS_PUZZLE, NAME_CHOSEN)] = parts[PART_PUZZLE];
    EACH_COLUMN (column, table) {
        if (!column->may_hold_grids || column->rule.start || has_part(table, column)) continue;
        // Rules and short values are no reason to choose a column.
        Content content =
            column->content == HOLDS_PUZZLE || column->content == HOLDS_FULL_GRID ? column->content : HOLDS_NOTHING;
        slots[choice_offer(&choice, content, telling_name(table, column))] = column;
    }
    slots[SLOT_NONE] = NULL;
    bool takes_solutions = options->holds_solutions && !parts[PART_PUZZLE] && chosen_solution(&choice);
    parts[PART_PUZZLE] = slots[takes_solutions ? chosen_solution(&choice) : chosen_puzzle(&choice)];
    if (options->reads_solutions && !parts[PART_SOLUTION]) parts[PART_SOLUTION] = slots[chosen_solution(&choice)];
    table->has_other_puzzles = choice.has_other;
}

// Where no column has puzzles, one may have replies that stand in their place, or links that hold them. A
// killer needs no column of clues.
static void require_puzzles(ArrowTable *table, const ReadOptions *options) {
    const ArrowColumn **puzzles = &table->parts[PART_PUZZLE];
    if (table->parts[PART_CAGES]) return;
    EACH_COLUMN (column, table)
        if (!*puzzles && (column->content == HOLDS_RULE || (column->has_replies && options->has_replies[PART_PUZZLE])))
            *puzzles = column;
    if (*puzzles || !table->has_rows) return;
    if (options->holds_solutions) fail("%s: no column holds grids; give the name of one", table->file);
    fail("%s: no column holds puzzles; --column chooses one%s", table->file,
         geometry_is_classic(options->geometry) ? ", and a size other than 9x9 needs --size" : "");
}

// ---- The request

// No result has one of these names, and the JSON reader knows the first two.
static const char *key_of(Part part) {
    static const char *const keys[] = {"puzzles", "solutions", "part_2", "part_3", "part_4", "part_5", "part_6"};
    _Static_assert(PARTS <= sizeof keys / sizeof *keys, "Each part needs a key");
    return keys[part];
}

static void add_member(Buffer *request, const ArrowTable *table, const ArrowColumn *column, Span key, bool is_rule) {
    char *text = text_print("%.*s", (int)span_size(key), key.start);
    json_begin_object(request, NULL);
    json_add_string(request, "key", text);
    json_add_count(request, "column", (uint64_t)(column - table->columns));
    json_add_bool(request, "is_rule", is_rule);
    json_end_object(request);
    free(text);
}

// A column that may state a rule goes along, since a row that has one must not be solved without it.
static void add_members(Buffer *request, const ArrowTable *table) {
    json_begin_array(request, "members");
    for (Part part = 0; part < PARTS; part++)
        if (table->parts[part]) add_member(request, table, table->parts[part], span_of(key_of(part)), false);
    EACH_COLUMN (column, table)
        if (!has_part(table, column) && (column->rule.start || column->content == HOLDS_RULE))
            add_member(request, table, column, column->rule.start ? column->rule : span_of("link"), true);
    json_end_array(request);
}

static void prepare_keeping(Buffer *request, const ArrowTable *table, const Input *input, const Settings *settings) {
    const char *prefix = settings->reading.result_prefix;
    unsigned taken = 0, fields = input->kept_fields | (input->kept_fields & FIELD_COUNT ? NAME_AT_LIMIT : 0);
    EACH_COLUMN (column, table) {
        const char *dot = span_find(column->path, '.');
        if (prefix) taken |= field_named(prefix, (Span){column->path.start, dot ? dot : column->path.end});
    }
    kept_refuse_names(table->file, prefix, taken & fields);
    uint64_t file = 0;
    while (strcmp(settings->files[file], table->file) != 0) file++;
    json_add_count(request, "file", file);
}

bool request_columns(Input *input, const Settings *settings, ReadOptions *options) {
    const Source *source = &input->source;
    if (options->keeps_source && !settings->writes_columnar)
        fail("%s: text cannot keep the types of its columns, so name an output such as -o out.parquet", source->name);
    Buffer description = columnar_describe(source->text), request = {0};
    ArrowTable table = read_description(source->name, options, buffer_span(&description));
    choose_killer_columns(&table, options);
    choose_as_told(&table, options);
    choose_by_name_and_content(&table, options);
    require_puzzles(&table, options);

    json_begin_object(&request, NULL);
    add_members(&request, &table);
    if (options->keeps_source) prepare_keeping(&request, &table, input, settings);
    json_end_line(&request);
    columnar_request(source->text, buffer_span(&request));

    options->layout = INPUT_JSON;
    for (Part part = 0; part < PARTS; part++)
        if (chooses(options, part)) options->columns[part] = (ColumnChoice){.name = key_of(part)};
    free(table.columns);
    buffer_free(&request);
    buffer_free(&description);
    return table.has_other_puzzles;
}
