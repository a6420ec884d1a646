#include <stdlib.h>

#include "text/json_items.h"
#include "text/variants/f_puzzles.h"

// Clues and drawings may stand in the ring of cells around the grid, so rows and columns count from 0 to size + 1.
enum { RING = LARGEST_SIZE + 2, MOST_AREAS = MOST_RULES + MOST_CELLS };

typedef struct {
    uint32_t rows[RING];
} Area;

typedef struct {
    Draft *draft;
    int size;
    Span key; // of the rule that is being read
    int area_count;
    Area areas[MOST_AREAS]; // of the rules that have been read
} FPuzzle;

// ---- Values

// Such as null, false, "" and [].
static bool is_blank(Span value) {
    if (starts_with_one_of(value, "\"[{")) return !span_size(trimmed((Span){value.start + 1, value.end - 1}));
    return span_is(value, "null") || span_is(value, "false");
}

// A flag may be written as a number.
static bool is_off(Span value) { return is_blank(value) || span_is(value, "0"); }

static bool is_number(Span value, int *number) { return read_whole_number(trimmed(json_inside(value)), number); }

// ---- Cells

static bool refuse_value(const FPuzzle *puzzle, Span value) {
    return draft_refuse(puzzle->draft, "'%.*s' cannot have %.*s", QUOTED(puzzle->key), QUOTED(value));
}

// "R1C1", in the grid or the ring around it.
static bool is_position(const FPuzzle *puzzle, Span value, int *row, int *column) {
    Span name = json_inside(value);
    const char *c = span_find(name, 'C') ? span_find(name, 'C') : span_find(name, 'c');
    return c && starts_with_one_of(name, "Rr") && read_whole_number((Span){name.start + 1, c}, row) &&
           read_whole_number((Span){c + 1, name.end}, column) && *row <= puzzle->size + 1 &&
           *column <= puzzle->size + 1;
}

static bool is_inside(const FPuzzle *puzzle, int line) { return line >= 1 && line <= puzzle->size; }

static bool read_cell(const FPuzzle *puzzle, Span value, uint8_t *cell) {
    int row, column;
    if (!is_position(puzzle, value, &row, &column) || !is_inside(puzzle, row) || !is_inside(puzzle, column))
        return draft_refuse(puzzle->draft, "'%.*s' has the cell %.*s, which is off the grid", QUOTED(puzzle->key),
                            QUOTED(value));
    *cell = (uint8_t)((row - 1) * puzzle->size + column - 1);
    return true;
}

typedef struct {
    int count;
    uint8_t cells[MOST_CELLS];
} CellList;

static bool add_cells(const FPuzzle *puzzle, Span array, CellList *list) {
    Span value;
    EACH_ELEMENT (value, array) {
        if (list->count == MOST_CELLS)
            return draft_refuse(puzzle->draft, "'%.*s' passes the limit of %d cells", QUOTED(puzzle->key), MOST_CELLS);
        if (!read_cell(puzzle, value, &list->cells[list->count++])) return false;
    }
    return true;
}

// Gathers the cells that a value names at any depth. Returns false if it has other strings, as a drawing's cells may.
static bool find_area(const FPuzzle *puzzle, Span value, Area *area) {
    JsonScanner scanner = {.rest = value};
    bool has_only_cells = true;
    *area = (Area){{0}};
    for (JsonToken token; (token = json_next(&scanner)) >= TOKEN_END;) {
        int row, column;
        if (token == TOKEN_STRING && is_position(puzzle, scanner.token, &row, &column)) area->rows[row] |= 1U << column;
        else has_only_cells &= token == TOKEN_ARRAY || token == TOKEN_END || token == TOKEN_NULL;
    }
    return has_only_cells;
}

static Area *add_area(FPuzzle *puzzle) {
    if (puzzle->area_count < MOST_AREAS) return memset(&puzzle->areas[puzzle->area_count++], 0, sizeof(Area));
    draft_refuse(puzzle->draft, "the puzzle passes the limit of %d rules", MOST_RULES);
    return NULL;
}

// ---- Rules. Each function reads one element of a key's array.

static bool read_lines(const FPuzzle *puzzle, int kind, Span item, const int *number, int number_count) {
    Span line, lines = json_member(item, "lines");
    if (!starts_with(lines, "[")) return refuse_value(puzzle, item);
    EACH_ELEMENT (line, lines) {
        CellList list = {0};
        if (!add_cells(puzzle, line, &list) ||
            !draft_add(puzzle->draft, kind, number, number_count, list.cells, list.count))
            return false;
    }
    return true;
}

// Lines or cells, with any number as their value.
static bool read_plain_rule(const FPuzzle *puzzle, int kind, Span item) {
    Span value = json_member(item, "value");
    int number = kind == KIND_WHISPER ? (puzzle->size + 1) / 2 : 0;
    bool has_number = !is_blank(value) || kind == KIND_WHISPER || kind == KIND_CAGE;
    if (!is_blank(value) && !(RULE_KINDS[kind].has_number && is_number(value, &number)))
        return refuse_value(puzzle, value);
    if (is_drawn_as_line(&RULE_KINDS[kind])) return read_lines(puzzle, kind, item, &number, has_number);
    CellList list = {0};
    return add_cells(puzzle, json_member(item, "cells"), &list) &&
           draft_add(puzzle->draft, kind, &number, has_number, list.cells, list.count);
}

// Each line starts in one of the circle's cells.
static bool read_arrow(const FPuzzle *puzzle, Span item) {
    CellList circle = {0};
    Span line;
    int before = puzzle->draft->variant.rule_count;
    if (!add_cells(puzzle, json_member(item, "cells"), &circle)) return false;
    EACH_ELEMENT (line, json_member(item, "lines")) {
        CellList list = circle;
        if (!add_cells(puzzle, line, &list)) return false;
        uint8_t *start = list.cells + circle.count;
        if (list.count <= circle.count + 1) continue;
        if (!memchr(circle.cells, *start, (size_t)circle.count))
            return draft_refuse(puzzle->draft, "an arrow does not start in its circle");
        memmove(start, start + 1, (size_t)(--list.count - circle.count));
        bool is_pill = circle.count > 1;
        if (!draft_add(puzzle->draft, is_pill ? KIND_PILL_ARROW : KIND_ARROW, &circle.count, is_pill, list.cells,
                       list.count))
            return false;
    }
    return puzzle->draft->variant.rule_count > before ||
           draft_refuse(puzzle->draft, "an arrow has a circle but no line");
}

static bool read_little_killer(const FPuzzle *puzzle, Span item) {
    Span direction = json_inside(json_member(item, "direction")), value = json_member(item, "value");
    int row, column, sum;
    if (!is_number(value, &sum)) return refuse_value(puzzle, value);
    if (!is_position(puzzle, json_member(item, "cell"), &row, &column) ||
        (is_inside(puzzle, row) && is_inside(puzzle, column)) || span_size(direction) != 2 ||
        !starts_with_one_of(direction, "UD") || !ends_with_one_of(direction, "LR"))
        return refuse_value(puzzle, item);
    int down = *direction.start == 'D' ? 1 : -1, right = direction.end[-1] == 'R' ? 1 : -1;
    return draft_add_slant(puzzle->draft, KIND_LITTLE_KILLER, sum, row - 1 + down, column - 1 + right, down, right);
}

// The editor leaves a clue with no value wherever one was begun.
static bool read_sandwich(const FPuzzle *puzzle, Span item) {
    Span value = json_member(item, "value");
    int row, column, sum;
    if (is_blank(value)) return true;
    if (!is_number(value, &sum)) return refuse_value(puzzle, value);
    if (!is_position(puzzle, json_member(item, "cell"), &row, &column) ||
        is_inside(puzzle, row) == is_inside(puzzle, column))
        return refuse_value(puzzle, item);
    return draft_add_line(puzzle->draft, KIND_SANDWICH, sum, is_inside(puzzle, row),
                          (is_inside(puzzle, row) ? row : column) - 1);
}

static bool read_xv(const FPuzzle *puzzle, Span item) {
    Span value = json_member(item, "value");
    CellList list = {0};
    bool is_x = span_is(json_inside(value), "X");
    if (is_blank(value)) return true;
    if (!is_x && !span_is(json_inside(value), "V")) return refuse_value(puzzle, value);
    return add_cells(puzzle, json_member(item, "cells"), &list) &&
           draft_add(puzzle->draft, is_x ? KIND_X : KIND_V, NULL, 0, list.cells, list.count);
}

static bool read_quadruple(const FPuzzle *puzzle, Span item) {
    CellList list = {0};
    Span value;
    int numbers[RULE_NUMBERS], count = 0, size = puzzle->size, first = MOST_CELLS;
    EACH_ELEMENT (value, json_member(item, "values"))
        if (count == RULE_NUMBERS || !is_number(value, &numbers[count++])) return refuse_value(puzzle, value);
    if (!add_cells(puzzle, json_member(item, "cells"), &list)) return false;
    for (int i = 0; i < list.count; i++) first = list.cells[i] < first ? list.cells[i] : first;
    uint8_t cells[] = {(uint8_t)first, (uint8_t)(first + 1), (uint8_t)(first + size), (uint8_t)(first + size + 1)};
    bool is_square = count && list.count == 4 && first % size < size - 1 && first / size < size - 1;
    for (int i = 0; i < 4 && is_square; i++) is_square = memchr(list.cells, cells[i], 4);
    return is_square ? draft_add(puzzle->draft, KIND_QUAD, numbers, count, cells, 4) : refuse_value(puzzle, item);
}

static bool read_clone(const FPuzzle *puzzle, Span item) {
    CellList cells = {0}, clones = {0};
    if (!add_cells(puzzle, json_member(item, "cells"), &cells) ||
        !add_cells(puzzle, json_member(item, "cloneCells"), &clones))
        return false;
    if (cells.count != clones.count || !cells.count) return refuse_value(puzzle, item);
    for (int i = 0; i < cells.count; i++)
        if (!draft_add(puzzle->draft, KIND_SAME_VALUES, NULL, 0, (uint8_t[]){cells.cells[i], clones.cells[i]}, 2))
            return false;
    return true;
}

static bool read_rule(const FPuzzle *puzzle, int kind, Span item) {
    switch (kind) {
    case KIND_ARROW: return read_arrow(puzzle, item);
    case KIND_LITTLE_KILLER: return read_little_killer(puzzle, item);
    case KIND_SANDWICH: return read_sandwich(puzzle, item);
    case KIND_X: return read_xv(puzzle, item);
    case KIND_QUAD: return read_quadruple(puzzle, item);
    case KIND_SAME_VALUES: return read_clone(puzzle, item);
    default: return read_plain_rule(puzzle, kind, item);
    }
}

// Any member that we do not know might change the rule, as "unique": false does to a cage.
static bool has_known_members(const FPuzzle *puzzle, Span item) {
    static const char *const known[] = {
        "cell",  "cells", "lines", "value",  "values", "direction", "cloneCells",      "outlineC",       "fontC",
        "baseC", "color", "width", "height", "size",   "angle",     "isNewConstraint", "fromConstraint", NULL};
    Span key, value;
    for (JsonScanner members = json_items_of(item); json_next_item(&members, &key, &value);)
        if (!span_is_any(key, known) && (span_is(key, "unique") ? !span_is(value, "true") : !is_blank(value)))
            return draft_refuse(puzzle->draft, "'%.*s' has the member '%.*s', which is not read", QUOTED(puzzle->key),
                                QUOTED(key));
    return true;
}

static bool read_rules(FPuzzle *puzzle, int kind, Span items) {
    Span item;
    EACH_ELEMENT (item, items) {
        int before = puzzle->draft->variant.rule_count;
        if (!starts_with(item, "{")) return refuse_value(puzzle, item);
        if (!has_known_members(puzzle, item) || !read_rule(puzzle, kind, item)) return false;
        if (puzzle->draft->variant.rule_count == before) continue;
        Area *area = add_area(puzzle);
        if (!area) return false;
        find_area(puzzle, item, area);
    }
    return true;
}

// Odd, even, minimum and maximum each mark one cell.
static bool read_marks(FPuzzle *puzzle, Span items, bool is_marked[MOST_CELLS]) {
    Span item;
    memset(is_marked, 0, MOST_CELLS * sizeof *is_marked);
    EACH_ELEMENT (item, items) {
        uint8_t cell = 0;
        Area *area;
        if (!read_cell(puzzle, json_member(item, "cell"), &cell) || !(area = add_area(puzzle))) return false;
        find_area(puzzle, item, area);
        is_marked[cell] = true;
    }
    return true;
}

static bool read_parity(FPuzzle *puzzle, Span items, unsigned digits) {
    bool is_marked[MOST_CELLS];
    if (!read_marks(puzzle, items, is_marked)) return false;
    for (int cell = 0; cell < MOST_CELLS; cell++)
        if (is_marked[cell]) puzzle->draft->variant.candidates[cell] &= (uint16_t)digits;
    return true;
}

// A maximum is greater than each neighbour that is not one too.
static bool read_extremes(FPuzzle *puzzle, Span items, bool is_maximum) {
    bool is_marked[MOST_CELLS];
    int cells = puzzle->size * puzzle->size;
    if (!read_marks(puzzle, items, is_marked)) return false;
    for (int cell = 0; cell < cells; cell++)
        for (int other = 0; other < cells && is_marked[cell]; other++) {
            uint8_t pair[] = {(uint8_t)(is_maximum ? cell : other), (uint8_t)(is_maximum ? other : cell)};
            if (!is_marked[other] && share_side(puzzle->size, cell, other) &&
                !draft_add(puzzle->draft, KIND_GREATER_THAN, NULL, 0, pair, 2))
                return false;
        }
    return true;
}

static bool read_diagonal(FPuzzle *puzzle, bool rises) {
    Area *area = add_area(puzzle);
    for (int row = 1; area && row <= puzzle->size; row++)
        area->rows[row] = 1U << (rises ? puzzle->size + 1 - row : row);
    draft_add_diagonal(puzzle->draft, rises);
    return area;
}

// ---- Rules for the pairs that have no mark. They depend on the marks, so they are read after those.

// Every ratio that some dot has is ruled out elsewhere.
static bool add_strict_ratios(Draft *draft) {
    bool is_seen[LARGEST_NUMBER + 1] = {[2] = !variant_has_kind(&draft->variant, KIND_BLACK_DOT)};
    EACH_RULE (rule, &draft->variant)
        if (rule->kind == KIND_BLACK_DOT) is_seen[number_in_rule(rule)] = true;
    for (int ratio = 1; ratio <= LARGEST_SIZE; ratio++)
        if (is_seen[ratio] && !draft_add(draft, KIND_STRICT_BLACK_DOTS, &ratio, 1, NULL, 0)) return false;
    return true;
}

static bool has_other_ratio(const Variant *variant) {
    EACH_RULE (rule, variant)
        if (rule->kind == KIND_BLACK_DOT && rule->number_count) return true;
    return false;
}

static bool read_negatives(FPuzzle *puzzle, Span json) {
    Draft *draft = puzzle->draft;
    bool has_ratio = false, has_xv = false, has_difference = !is_off(json_member(json, "nonconsecutive"));
    Span name, names = json_member(json, "negative");
    if (!is_blank(names) && !starts_with(names, "[")) return draft_refuse(draft, "'negative' is not a list");
    EACH_ELEMENT (name, names) {
        if (span_is(name, "\"ratio\"")) has_ratio = true;
        else if (span_is(name, "\"xv\"")) has_xv = true;
        else if (!span_is(name, "\"foglight\""))
            return draft_refuse(draft, "the negative of %.*s is a rule that is not read", QUOTED(name));
    }
    if (has_xv && !draft_add(draft, KIND_STRICT_XV, NULL, 0, NULL, 0)) return false;
    if (has_ratio && has_difference && !has_other_ratio(&draft->variant))
        return draft_add(draft, KIND_STRICT_KROPKI, NULL, 0, NULL, 0);
    if (has_ratio && !add_strict_ratios(draft)) return false;
    bool has_dots =
        variant_has_kind(&draft->variant, KIND_WHITE_DOT) || variant_has_kind(&draft->variant, KIND_BLACK_DOT);
    return !has_difference ||
           draft_add(draft, has_dots ? KIND_STRICT_WHITE_DOTS : KIND_ANTI_CONSECUTIVE, NULL, 0, NULL, 0);
}

// ---- Drawings

static const char *const DRAWING_KEYS[] = {"line", "circle", "rectangle", "text", "cage", NULL};

static bool is_picture_of_rule(const FPuzzle *puzzle, Span cells) {
    Area drawn;
    if (!find_area(puzzle, cells, &drawn)) return false;
    for (int i = 0; i < puzzle->area_count; i++) {
        uint32_t outside = 0;
        for (int row = 0; row < RING; row++) outside |= drawn.rows[row] & ~puzzle->areas[i].rows[row];
        if (!outside) return true;
    }
    return !memcmp(&drawn, &(Area){{0}}, sizeof drawn);
}

static bool check_drawing(const FPuzzle *puzzle, Span cells) {
    Span first = cells;
    json_next_item((JsonScanner[]){json_items_of(cells)}, NULL, &first);
    return is_picture_of_rule(puzzle, cells) ||
           draft_refuse(puzzle->draft, "the drawing '%.*s' at %.*s stands for a rule that is not read",
                        QUOTED(puzzle->key), QUOTED(json_inside(first)));
}

static bool check_drawings(const FPuzzle *puzzle, Span items) {
    Span item, line;
    EACH_ELEMENT (item, items) {
        if (!check_drawing(puzzle, json_member(item, "cells"))) return false;
        EACH_ELEMENT (line, json_member(item, "lines"))
            if (!check_drawing(puzzle, line)) return false;
    }
    return true;
}

// ---- The grid

typedef struct {
    uint8_t givens[MOST_CELLS], entries[MOST_CELLS], regions[MOST_CELLS];
    bool marks_givens, has_regions;
    int cells_in_no_region;
} GridCells;

static bool read_pencilmarks(const FPuzzle *puzzle, Span marks, int cell) {
    Span mark;
    unsigned digits = 0;
    EACH_ELEMENT (mark, marks) {
        int digit;
        if (!is_number(mark, &digit) || !is_inside(puzzle, digit)) return refuse_value(puzzle, marks);
        digits |= 1U << digit >> 1;
    }
    if (digits) puzzle->draft->variant.candidates[cell] &= (uint16_t)digits;
    return true;
}

static bool read_grid_cell(const FPuzzle *puzzle, Span object, int cell, GridCells *grid) {
    int size = puzzle->size, high = puzzle->draft->variant.box_rows ? puzzle->draft->variant.box_rows : 1;
    int digit = 0, region = cell / size / high * high + cell % size / (size / high);
    bool is_given = false;
    Span key, value;
    if (!starts_with(object, "{")) return refuse_value(puzzle, object);
    for (JsonScanner scanner = json_items_of(object); json_next_item(&scanner, &key, &value);)
        if (span_is(key, "given")) grid->marks_givens = true, is_given = !is_off(value);
        else if (span_is(key, "value") && !is_blank(value) && (!is_number(value, &digit) || digit > size))
            return refuse_value(puzzle, object);
        else if (span_is(key, "givenPencilMarks") && !read_pencilmarks(puzzle, value, cell)) return false;
        else if (span_is(key, "region")) {
            grid->has_regions = true;
            grid->cells_in_no_region += is_blank(value);
            if (!is_blank(value) && (!is_number(value, &region) || region > UINT8_MAX))
                return refuse_value(puzzle, object);
        }
    (is_given ? grid->givens : grid->entries)[cell] = (uint8_t)digit;
    grid->regions[cell] = (uint8_t)region;
    return true;
}

// A value that is not marked as given is a player's entry, unless the grid marks none either way.
static bool read_grid(const FPuzzle *puzzle, Span rows) {
    Draft *draft = puzzle->draft;
    GridCells grid = {0};
    Span row, object;
    int size = puzzle->size, count = 0;
    EACH_ELEMENT (row, rows) {
        int end = count + size;
        EACH_ELEMENT (object, row)
            if (count++ < end && !read_grid_cell(puzzle, object, count - 1, &grid)) return false;
        if (count != end) return draft_refuse(draft, "the f-puzzles grid is not square");
    }
    draft_add_clues(draft, grid.marks_givens ? grid.givens : grid.entries);
    if (grid.cells_in_no_region >= count) draft->variant.house_rules |= LANEDOKU_RULE_LATIN;
    else if (grid.cells_in_no_region) return draft_refuse(draft, "a grid with some cells in no region is not read");
    else if (grid.has_regions) return draft_add_regions(draft, grid.regions, false);
    return true;
}

// ---- The whole

static bool read_member(FPuzzle *puzzle, Span key, Span value) {
    // These are read apart, or say nothing of the solution.
    static const char *const others[] = {"grid",
                                         "negative",
                                         "nonconsecutive",
                                         "solution",
                                         "disabledlogic",
                                         "truecandidatesoptions",
                                         "highlightConflicts",
                                         "fogofwar",
                                         "foglight",
                                         NULL};
    if (is_off(value) || span_is_any(key, others) || span_is_any(key, DRAWING_KEYS)) return true;
    for (int i = 0; i < F_PUZZLES_FLAG_COUNT; i++)
        if (span_is(key, F_PUZZLES_FLAGS[i].key)) return puzzle->draft->variant.house_rules |= F_PUZZLES_FLAGS[i].rule;
    if (span_is(key, "diagonal+") || span_is(key, "diagonal-")) return read_diagonal(puzzle, span_is(key, "diagonal+"));
    bool is_list = starts_with(value, "[");
    if (span_is(key, "odd") || span_is(key, "even"))
        return is_list ? read_parity(puzzle, value, span_is(key, "odd") ? ODD_DIGITS : EVEN_DIGITS)
                       : refuse_value(puzzle, value);
    if (span_is(key, "minimum") || span_is(key, "maximum"))
        return is_list ? read_extremes(puzzle, value, span_is(key, "maximum")) : refuse_value(puzzle, value);
    for (int kind = 0; kind < RULE_KIND_COUNT; kind++)
        if (RULE_KINDS[kind].key && span_is(key, RULE_KINDS[kind].key))
            return is_list ? read_rules(puzzle, kind, value) : refuse_value(puzzle, value);
    // A string or a number is a title, an author, the rules in prose or the like.
    return !starts_with_one_of(value, "[{t") ||
           draft_refuse(puzzle->draft, "'%.*s' is a rule that is not read", QUOTED(key));
}

static bool read_members(FPuzzle *puzzle, Span json, Span rows) {
    const Variant *variant = &puzzle->draft->variant;
    Span value;
    puzzle->key = span_of("grid");
    if (!read_grid(puzzle, rows)) return false;
    for (JsonScanner scanner = json_items_of(json); json_next_item(&scanner, &puzzle->key, &value);)
        if (!read_member(puzzle, puzzle->key, value)) return false;
    for (JsonScanner scanner = json_items_of(json); json_next_item(&scanner, &puzzle->key, &value);)
        if (span_is_any(puzzle->key, DRAWING_KEYS) && !check_drawings(puzzle, value)) return false;
    // There the groups follow the regions, and here the boxes.
    if (variant->has_regions && variant->house_rules & LANEDOKU_RULE_DISJOINT)
        return draft_refuse(puzzle->draft, "'disjointgroups' with irregular regions is not read");
    return read_negatives(puzzle, json);
}

bool read_f_puzzles(Span json, Draft *draft) {
    json = trimmed(json);
    if (!json_is_sound_object(json)) return draft_refuse(draft, "the JSON of the f-puzzles puzzle is damaged");
    Span rows = json_member(json, "grid"), row, stated = json_member(json, "size");
    int size = 0, stated_size;
    EACH_ELEMENT (row, rows) size++;
    if (!is_blank(stated) && (!is_number(stated, &stated_size) || stated_size != size))
        return draft_refuse(draft, "the f-puzzles grid has %d rows, but its size is %.*s", size, QUOTED(stated));
    if (!draft_start(draft, size)) return false;
    FPuzzle *puzzle = malloc(sizeof *puzzle);
    if (!puzzle) return draft_refuse_for_memory(draft);
    puzzle->draft = draft;
    puzzle->size = size;
    puzzle->area_count = 0;
    bool is_read = read_members(puzzle, json, rows);
    free(puzzle);
    return is_read;
}
