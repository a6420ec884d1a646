// Constraint text, as Interactive Sudoku Solver writes it: .Cage~10~R1C1~R1C2.Thermo~R3C1~R3C2.~R5C5_4
//
// Each item starts with a dot and a name, and each of its arguments with a tilde. An item with no name has clues. A row
// or a column is one digit, with a to g for 10 to 16.
#include "grid/grid.h"
#include "text/variants/formats.h"

static const struct {
    const char *name;
    unsigned rule;
} HOUSE_RULES[] = {{"NoBoxes", LANEDOKU_RULE_LATIN},
                   {"Windoku", LANEDOKU_RULE_WINDOKU},
                   {"DisjointSets", LANEDOKU_RULE_DISJOINT},
                   {"AntiKnight", LANEDOKU_RULE_ANTI_KNIGHT},
                   {"AntiKing", LANEDOKU_RULE_ANTI_KING}};
enum { HOUSE_RULE_COUNT = sizeof HOUSE_RULES / sizeof *HOUSE_RULES };

static const char LINE_NAMES[] = "123456789abcdefg";

static unsigned house_rule_named(Span name) {
    for (int i = 0; i < HOUSE_RULE_COUNT; i++)
        if (span_is(name, HOUSE_RULES[i].name)) return HOUSE_RULES[i].rule;
    return 0;
}

// -1 if there is none.
static int kind_named(Span name) {
    for (int kind = 0; kind < RULE_KIND_COUNT; kind++)
        if (span_is(name, RULE_KINDS[kind].name)) return kind;
    return -1;
}

bool is_constraint_name(Span name) { return house_rule_named(name) || kind_named(name) >= 0; }

bool slant_from(int size, int cell, int *down, int *right) {
    int row = cell / size, column = cell % size, last = size - 1;
    *down = row == last || (column == last && row) ? -1 : 1;
    *right = !column || (row == last && column < last) ? 1 : -1;
    return (!row || !column || row == last || column == last) && cell != last * size && cell != size * size - 1;
}

// ---- Reading

typedef struct {
    Span name;
    Span rest; // empty, or from the tilde before the next argument
} Item;

// An argument may be empty.
static bool next_argument(Item *item, Span *argument) {
    *argument = (Span){item->rest.end, item->rest.end};
    if (!span_size(item->rest)) return false;
    item->rest.start++;
    const char *tilde = span_find(item->rest, '~');
    *argument = trimmed((Span){item->rest.start, tilde ? tilde : item->rest.end});
    item->rest.start = tilde ? tilde : item->rest.end;
    return true;
}

static bool next_item(Span *text, Item *item) {
    Span whole;
    if (!next_word(text, ".", &whole)) return false;
    const char *tilde = span_find(whole, '~');
    *item = (Item){trimmed((Span){whole.start, tilde ? tilde : whole.end}), {tilde ? tilde : whole.end, whole.end}};
    return true;
}

static bool refuse_argument(Draft *draft, const Item *item, Span argument) {
    Span name = span_size(item->name) ? item->name : span_of("a clue");
    if (!span_size(argument)) return draft_refuse(draft, "%.*s lacks an argument", QUOTED(name));
    return draft_refuse(draft, "%.*s cannot have the argument '%.*s'", QUOTED(name), QUOTED(argument));
}

static bool has_ended(Draft *draft, Item *item) {
    Span argument;
    return !next_argument(item, &argument) || refuse_argument(draft, item, argument);
}

static int line_named(char c) { return is_digit(c) ? c - '1' : is_letter(c) ? (c | ' ') - 'a' + 9 : -1; }

static bool read_cell(Draft *draft, const Item *item, Span text, uint8_t *cell) {
    int size = draft->variant.size;
    if (span_size(text) != 4 || (text.start[0] | ' ') != 'r' || (text.start[2] | ' ') != 'c')
        return refuse_argument(draft, item, text);
    int row = line_named(text.start[1]), column = line_named(text.start[3]);
    *cell = (uint8_t)(row * size + column);
    if (row >= 0 && row < size && column >= 0 && column < size) return true;
    return draft_refuse(draft, "%.*s has the cell %.*s, which is off the grid",
                        QUOTED(span_size(item->name) ? item->name : span_of("a clue")), QUOTED(text));
}

static bool take_cell(Draft *draft, Item *item, uint8_t *cell) {
    Span argument;
    next_argument(item, &argument);
    return read_cell(draft, item, argument, cell);
}

static bool take_number(Draft *draft, Item *item, int *number) {
    Span argument;
    next_argument(item, &argument);
    return read_whole_number(argument, number) || refuse_argument(draft, item, argument);
}

// R1C1_5 is a clue, and R1C1_1_3 leaves two candidates.
static bool read_clues(Draft *draft, Item *item) {
    for (Span argument, word; next_argument(item, &argument);) {
        Span rest = argument;
        uint8_t cell = 0;
        unsigned digits = 0;
        if (!next_word(&rest, "_", &word)) return refuse_argument(draft, item, argument);
        if (!read_cell(draft, item, word, &cell)) return false;
        for (int digit; next_word(&rest, "_", &word); digits |= 1U << digit >> 1)
            if (!read_whole_number(word, &digit) || !digit || digit > draft->variant.size)
                return refuse_argument(draft, item, argument);
        if (!digits) return refuse_argument(draft, item, argument);
        draft->variant.candidates[cell] &= (uint16_t)digits;
    }
    return true;
}

static bool add_touching(Draft *draft, int kind, const int *number, int number_count, const uint8_t *cells, int count) {
    int before = draft->variant.rule_count;
    for (int a = 0; a < count; a++)
        for (int b = a + 1; b < count; b++)
            if (share_side(draft->variant.size, cells[a], cells[b]) &&
                !draft_add(draft, kind, number, number_count, (uint8_t[]){cells[a], cells[b]}, 2))
                return false;
    return draft->variant.rule_count > before ||
           draft_refuse(draft, "%s needs two cells that share a side", RULE_KINDS[kind].name);
}

static bool read_cells(Draft *draft, Item *item, int kind) {
    const RuleKind *row = &RULE_KINDS[kind];
    uint8_t cells[MOST_CELLS];
    int number = 0, count = 0;
    Item ahead = *item;
    Span first;
    bool has_number = next_argument(&ahead, &first) && !starts_with_one_of(first, "Rr") &&
                      (row->has_number || row->syntax == SYNTAX_EQUAL_SET);
    // A cage's sum may be empty.
    if (has_number && kind == KIND_CAGE && !span_size(first)) *item = ahead;
    else if (has_number && !take_number(draft, item, &number)) return false;
    if (row->syntax == SYNTAX_NOTHING)
        return has_ended(draft, item) && draft_add(draft, kind, &number, has_number, NULL, 0);
    while (span_size(item->rest)) {
        if (count == MOST_CELLS) return draft_refuse(draft, "%s passes the limit of %d cells", row->name, MOST_CELLS);
        if (!take_cell(draft, item, &cells[count++])) return false;
    }
    if (row->syntax == SYNTAX_TOUCHING) return add_touching(draft, kind, &number, has_number, cells, count);
    if (row->syntax != SYNTAX_EQUAL_SET) return draft_add(draft, kind, &number, has_number, cells, count);
    if (number != count) return draft_refuse(draft, "%s is read only where each of its sets is one cell", row->name);
    return draft_add(draft, kind, NULL, 0, cells, count);
}

static bool read_corner(Draft *draft, Item *item, int kind) {
    int size = draft->variant.size, numbers[RULE_NUMBERS], count = 0;
    uint8_t cell = 0;
    if (!take_cell(draft, item, &cell)) return false;
    if (cell / size == size - 1 || cell % size == size - 1)
        return draft_refuse(draft, "%s has cells off the grid", RULE_KINDS[kind].name);
    do
        if (!take_number(draft, item, &numbers[count++])) return false;
    while (span_size(item->rest) && count < RULE_NUMBERS);
    uint8_t cells[] = {cell, (uint8_t)(cell + 1), (uint8_t)(cell + size), (uint8_t)(cell + size + 1)};
    return has_ended(draft, item) && draft_add(draft, kind, numbers, count, cells, 4);
}

// The line may have a direction, as in R3,1.
static bool read_line(Draft *draft, Item *item, int kind) {
    Span argument;
    int number = 0, line;
    if (!take_number(draft, item, &number)) return false;
    next_argument(item, &argument);
    Span name = argument;
    if (span_size(name) > 2 && span_is((Span){name.end - 2, name.end}, ",1")) name.end -= 2;
    if (!starts_with_one_of(name, "RrCc") || !read_whole_number((Span){name.start + 1, name.end}, &line) || !line ||
        line > draft->variant.size)
        return refuse_argument(draft, item, argument);
    return has_ended(draft, item) && draft_add_line(draft, kind, number, starts_with_one_of(name, "Rr"), line - 1);
}

static bool read_slant(Draft *draft, Item *item, int kind) {
    int size = draft->variant.size, number = 0, down, right;
    uint8_t cell = 0;
    if (!take_number(draft, item, &number) || !take_cell(draft, item, &cell) || !has_ended(draft, item)) return false;
    if (!slant_from(size, cell, &down, &right))
        return draft_refuse(draft, "no %s starts at r%dc%d", RULE_KINDS[kind].name,
                            GEOMETRY_CELL_NAME(&draft->variant, cell));
    return draft_add_slant(draft, kind, number, cell / size, cell % size, down, right);
}

static bool read_diagonal(Draft *draft, Item *item) {
    Span argument;
    next_argument(item, &argument);
    if (!span_is(argument, "1") && !span_is(argument, "-1")) return refuse_argument(draft, item, argument);
    draft_add_diagonal(draft, span_is(argument, "1"));
    return has_ended(draft, item);
}

// Older text has the shape before the map. Without NoBoxes the boxes stay.
static bool read_jigsaw(Draft *draft, Item *item, bool keeps_boxes) {
    Span map;
    next_argument(item, &map);
    if (span_size(item->rest)) next_argument(item, &map);
    if (span_size(map) != (size_t)variant_cells(&draft->variant))
        return draft_refuse(draft, "Jigsaw has %zu cells, not %d", span_size(map), variant_cells(&draft->variant));
    return has_ended(draft, item) && draft_add_regions(draft, (const uint8_t *)map.start, keeps_boxes);
}

static bool read_item(Draft *draft, Item *item, bool keeps_boxes) {
    if (!span_size(item->name) || span_is(item->name, "Given")) return read_clues(draft, item);
    int kind = kind_named(item->name);
    if (kind < 0 && span_is(item->name, "Jigsaw")) return read_jigsaw(draft, item, keeps_boxes);
    if (kind < 0 && house_rule_named(item->name)) return has_ended(draft, item);
    // SearchPriority is advice to another solver, and no rule.
    if (kind < 0)
        return span_is(item->name, "Shape") || span_is(item->name, "SearchPriority") ||
               draft_refuse(draft, "'%.*s' is a rule that is not read", QUOTED(item->name));
    switch (RULE_KINDS[kind].syntax) {
    case SYNTAX_CORNER: return read_corner(draft, item, kind);
    case SYNTAX_LINE: return read_line(draft, item, kind);
    case SYNTAX_SLANT: return read_slant(draft, item, kind);
    case SYNTAX_DIAGONAL: return read_diagonal(draft, item);
    default: return read_cells(draft, item, kind);
    }
}

// 6x6, perhaps with its digits, as in 6x6~6 or 6x6~1-6.
static bool read_shape(Draft *draft, Item item, int *size) {
    Span shape, digits, whole = {item.name.start, item.rest.end};
    next_argument(&item, &shape);
    const char *x = span_find(shape, 'x');
    int columns, highest;
    bool is_square = x && read_whole_number((Span){shape.start, x}, size) &&
                     read_whole_number((Span){x + 1, shape.end}, &columns) && columns == *size;
    if (is_square && next_argument(&item, &digits)) {
        digits.start += starts_with(digits, "1-") ? 2 : 0;
        is_square = read_whole_number(digits, &highest) && highest == *size && !span_size(item.rest);
    }
    return is_square ||
           draft_refuse(draft, "'%.*s' is not read: a grid is square, with digits from 1 to its size", QUOTED(whole));
}

// The shape and the houses may stand anywhere, and the other items depend on them.
bool read_constraints(Span text, int size, Draft *draft) {
    Item item;
    unsigned house_rules = 0;
    int shape = 0;
    for (Span rest = text; next_item(&rest, &item);) {
        house_rules |= house_rule_named(item.name);
        if (!span_is(item.name, "Shape")) continue;
        if (!read_shape(draft, item, &size)) return false;
        if (shape && shape != size) return draft_refuse(draft, "the text has two different shapes");
        shape = size;
    }
    if (!draft_start(draft, size)) return false;
    draft->variant.house_rules = house_rules;
    while (next_item(&text, &item))
        if (!read_item(draft, &item, !(house_rules & LANEDOKU_RULE_LATIN))) return false;
    return true;
}

// ---- Writing

static void write_cell(Writing *out, int size, int cell) {
    const char name[] = {'~', 'R', LINE_NAMES[cell / size], 'C', LINE_NAMES[cell % size]};
    for (size_t i = 0; i < sizeof name; i++) writing_add(out, name[i]);
}

// A little killer is named by one of its ends. -1 for one that is a single cell.
static int named_end(int size, const Rule *rule) {
    for (int end = 0, down, right; end < 2 && rule->count > 1; end++) {
        int cell = rule->cells[end ? rule->count - 1 : 0], next = rule->cells[end ? rule->count - 2 : 1];
        if (slant_from(size, cell, &down, &right) && next == cell + down * size + right) return cell;
    }
    return -1;
}

static void write_rule(Writing *out, int size, const Rule *rule) {
    const RuleKind *kind = kind_of(rule);
    if (kind->syntax == SYNTAX_SLANT && named_end(size, rule) < 0) kind = &RULE_KINDS[KIND_SUM];
    int first = rule->count ? rule->cells[0] : 0;
    writing_print(out, ".%s", kind->name);
    if (kind->syntax == SYNTAX_EQUAL_SET) writing_print(out, "~%d", rule->count);
    if (kind->has_number && (rule->number_count || !kind->usual_number))
        writing_print(out, "~%d", number_in_rule(rule));
    switch (kind->syntax) {
    case SYNTAX_CORNER:
        write_cell(out, size, first);
        for (int i = 0; i < rule->number_count; i++) writing_print(out, "~%d", rule->numbers[i]);
        break;
    case SYNTAX_LINE:
        if (rule->cells[1] == first + 1) writing_print(out, "~R%d", first / size + 1);
        else writing_print(out, "~C%d", first + 1);
        break;
    case SYNTAX_SLANT: write_cell(out, size, named_end(size, rule)); break;
    case SYNTAX_DIAGONAL: writing_print(out, "~%d", first ? 1 : -1); break;
    default:
        for (int i = 0; i < rule->count; i++) write_cell(out, size, rule->cells[i]);
    }
}

// A cell with no candidate is written as two clues that differ.
static void write_clues(const Variant *variant, Writing *out) {
    for (int cell = 0; cell < variant_cells(variant); cell++) {
        unsigned digits = variant->candidates[cell];
        for (int turn = 0; turn < (digits ? 1 : 2) && digits != variant_digits(variant); turn++) {
            writing_add(out, '.');
            write_cell(out, variant->size, cell);
            EACH_DIGIT (digit, digits ? digits : 1U << turn) writing_print(out, "_%u", digit + 1);
        }
    }
}

const char *write_constraints(const Variant *variant, Writing *out) {
    int size = variant->size;
    bool has_other_boxes = variant->box_rows != usual_box_rows(size);
    bool has_map = variant->regions[0] && (variant->has_regions || has_other_boxes);
    unsigned house_rules = variant->house_rules | (has_map ? LANEDOKU_RULE_LATIN : 0);
    if (has_other_boxes && house_rules & LANEDOKU_RULE_DISJOINT) return "disjoint groups with boxes of this shape";
    if (has_other_boxes && house_rules & LANEDOKU_RULE_WINDOKU) return "windoku with boxes of this shape";
    size_t start = out->size;
    if (size != DIGITS) writing_print(out, ".Shape~%dx%d", size, size);
    for (int i = 0; i < HOUSE_RULE_COUNT; i++)
        if (house_rules & HOUSE_RULES[i].rule) writing_print(out, ".%s", HOUSE_RULES[i].name);
    if (house_rules & LANEDOKU_RULE_X) writing_print(out, ".Diagonal~1.Diagonal~-1");
    if (has_map) writing_print(out, ".Jigsaw~");
    for (int cell = 0; has_map && cell < size * size; cell++)
        writing_add(out, "0123456789abcdef"[variant->regions[cell] - 1]);
    EACH_RULE (rule, variant) write_rule(out, size, rule);
    write_clues(variant, out);
    if (out->size == start) writing_print(out, ".Shape~%dx%d", size, size);
    return NULL;
}
