#include <stdlib.h>

#include "grid/grid.h"
#include "text/variants/f_puzzles.h"

// Starts the next member or element.
static void write_comma(Writing *out) {
    if (out->size && !is_one_of(out->data[out->size - 1], "[{:")) writing_add(out, ',');
}

static void write_cells(Writing *out, int size, const uint8_t *cells, int count) {
    for (int i = 0; i < count; i++) {
        write_comma(out);
        writing_print(out, "\"R%dC%d\"", cells[i] / size + 1, cells[i] % size + 1);
    }
}

static void write_list(Writing *out, const char *key, int size, const uint8_t *cells, int count) {
    bool is_line = !strcmp(key, "lines");
    write_comma(out);
    writing_print(out, "\"%s\":%s", key, is_line ? "[[" : "[");
    write_cells(out, size, cells, count);
    writing_print(out, "%s", is_line ? "]]" : "]");
}

// Adds an object to the key's array, which it opens for the first. `count` is how many the array has.
static void open_item(Writing *out, const char *key, int *count) {
    write_comma(out);
    if (!(*count)++) writing_print(out, "\"%s\":[", key);
    writing_add(out, '{');
}

static void close_items(Writing *out, int count) {
    if (count) writing_add(out, ']');
}

// ---- The grid

static bool has_parity(const Variant *variant, int cell, unsigned digits) {
    return variant->candidates[cell] == (variant_digits(variant) & digits);
}

static bool has_map(const Variant *variant) {
    return variant->has_regions || variant->box_rows != usual_box_rows(variant->size);
}

static void write_grid_cell(const Variant *variant, int cell, Writing *out) {
    unsigned digits = variant->candidates[cell];
    write_comma(out);
    writing_add(out, '{');
    if (is_single(digits)) writing_print(out, "\"value\":%d,\"given\":true", digit_in(digits));
    else if (digits != variant_digits(variant) && !has_parity(variant, cell, ODD_DIGITS) &&
             !has_parity(variant, cell, EVEN_DIGITS)) {
        writing_print(out, "\"givenPencilMarks\":[");
        EACH_DIGIT (digit, digits) writing_print(out, "%s%u", digits & ((1U << digit) - 1) ? "," : "", digit + 1);
        writing_add(out, ']');
    }
    if (!variant->regions[0] || has_map(variant)) write_comma(out);
    if (!variant->regions[0]) writing_print(out, "\"region\":null");
    else if (has_map(variant)) writing_print(out, "\"region\":%d", variant->regions[cell] - 1);
    writing_add(out, '}');
}

static void write_grid(const Variant *variant, Writing *out) {
    writing_print(out, "\"size\":%d,\"grid\":[", variant->size);
    for (int row = 0; row < variant->size; row++) {
        writing_print(out, "%s[", row ? "," : "");
        for (int column = 0; column < variant->size; column++)
            write_grid_cell(variant, row * variant->size + column, out);
        writing_add(out, ']');
    }
    writing_add(out, ']');
}

static void write_parity(const Variant *variant, const char *key, unsigned digits, Writing *out) {
    int count = 0;
    for (int cell = 0; cell < variant_cells(variant); cell++) {
        if (!has_parity(variant, cell, digits)) continue;
        open_item(out, key, &count);
        writing_print(out, "\"cell\":\"R%dC%d\"}", GEOMETRY_CELL_NAME(variant, cell));
    }
    close_items(out, count);
}

// ---- Rules

// A pill's line starts in the cell of the pill that is nearest to the shaft.
static void write_arrow(Writing *out, int size, const Rule *rule) {
    uint8_t line[MOST_CELLS];
    int circle = rule->number_count ? rule->numbers[0] : 1, next = rule->cells[circle], least = MOST_CELLS;
    for (int i = 0; i < circle; i++) {
        int distance = abs(rule->cells[i] / size - next / size) + abs(rule->cells[i] % size - next % size);
        if (distance < least) least = distance, line[0] = rule->cells[i];
    }
    memcpy(line + 1, rule->cells + circle, (size_t)(rule->count - circle));
    write_list(out, "lines", size, line, rule->count - circle + 1);
    write_list(out, "cells", size, rule->cells, circle);
}

// The clue stands one step before the first cell. Alone in a corner, that cell's diagonal passes the grid by.
static void write_outside_clue(Writing *out, int size, const Rule *rule) {
    int row = rule->cells[0] / size, column = rule->cells[0] % size;
    int down = rule->count > 1 ? rule->cells[1] / size - row : 1;
    int right = rule->count > 1 ? rule->cells[1] % size - column : !row == !column ? -1 : 1;
    writing_print(out, "\"cell\":\"R%dC%d\"", row + 1 - down, column + 1 - right);
    if (!down || !right) return;
    write_list(out, "cells", size, rule->cells, rule->count);
    writing_print(out, ",\"direction\":\"%c%c\"", down > 0 ? 'D' : 'U', right > 0 ? 'R' : 'L');
}

static void write_rule(Writing *out, int size, const Rule *rule) {
    const RuleKind *kind = kind_of(rule);
    const uint8_t *cells = rule->cells;
    if (kind->drawing == LANEDOKU_DRAWING_ARROW) return write_arrow(out, size, rule);
    if (rule->kind == KIND_GREATER_THAN) write_list(out, "lines", size, (uint8_t[]){cells[1], cells[0]}, 2);
    else if (kind->syntax == SYNTAX_LINE || kind->syntax == SYNTAX_SLANT) write_outside_clue(out, size, rule);
    else if (kind->syntax == SYNTAX_EQUAL_SET) {
        write_list(out, "cells", size, cells, rule->count > 1 ? rule->count - 1 : 1);
        write_list(out, "cloneCells", size, cells + (rule->count > 1), rule->count > 1 ? rule->count - 1 : 1);
    } else write_list(out, is_drawn_as_line(kind) ? "lines" : "cells", size, cells, rule->count);
    if (kind->drawing == LANEDOKU_DRAWING_NAME) writing_print(out, ",\"value\":\"%s\"", kind->name);
    else if (kind->syntax == SYNTAX_CORNER) {
        for (int i = 0; i < rule->number_count; i++)
            writing_print(out, i ? ",%d" : ",\"values\":[%d", rule->numbers[i]);
        writing_add(out, ']');
    } else if (rule->number_count || rule->kind == KIND_WHISPER)
        writing_print(out, ",\"value\":\"%d\"", number_in_rule(rule));
}

// An inequality becomes a thermometer of two cells.
static const char *key_of(const Rule *rule) {
    return RULE_KINDS[rule->kind == KIND_GREATER_THAN ? KIND_THERMO : rule->kind].key;
}

static void write_windows(const Variant *variant, const char *key, int *count, Writing *out) {
    int size = variant->size, side = variant->box_rows;
    for (int top = 1; top + side < size; top += side + 1)
        for (int left = 1; left + side < size; left += side + 1) {
            uint8_t cells[LARGEST_SIZE];
            for (int i = 0; i < size; i++) cells[i] = (uint8_t)((top + i / side) * size + left + i % side);
            open_item(out, key, count);
            write_list(out, "cells", size, cells, size);
            writing_add(out, '}');
        }
}

static void write_rules_of_key(const Variant *variant, const char *key, Writing *out) {
    int count = 0;
    EACH_RULE (rule, variant) {
        if (!key_of(rule) || strcmp(key_of(rule), key) != 0) continue;
        open_item(out, key, &count);
        write_rule(out, variant->size, rule);
        writing_add(out, '}');
    }
    if (key == RULE_KINDS[KIND_ALL_DIFFERENT].key && variant->house_rules & LANEDOKU_RULE_WINDOKU)
        write_windows(variant, key, &count, out);
    close_items(out, count);
}

// The site itself draws only its older kinds of line, so the others get a drawing too.
static void write_pictures(const Variant *variant, Writing *out) {
    int count = 0;
    EACH_RULE (rule, variant) {
        const RuleKind *kind = kind_of(rule);
        bool is_drawn_there = rule->kind == KIND_PALINDROME || rule->kind == KIND_BETWEEN || !kind->key;
        if (is_drawn_there || (kind->drawing != LANEDOKU_DRAWING_LINE && kind->drawing != LANEDOKU_DRAWING_RINGED_LINE))
            continue;
        open_item(out, "line", &count);
        write_list(out, "lines", variant->size, rule->cells, rule->count);
        writing_print(out, ",\"outlineC\":\"#%06X\",\"width\":0.3,\"isNewConstraint\":true}", (unsigned)kind->colour);
    }
    close_items(out, count);
}

static bool has_diagonal(const Variant *variant, bool rises) {
    EACH_RULE (rule, variant)
        if (rule->kind == KIND_DIAGONAL && (rule->cells[0] != 0) == rises) return true;
    return variant->house_rules & LANEDOKU_RULE_X;
}

static void write_flags(const Variant *variant, Writing *out) {
    bool has_kropki = variant_has_kind(variant, KIND_STRICT_KROPKI), has_xv = variant_has_kind(variant, KIND_STRICT_XV);
    bool has_ratio = has_kropki || variant_has_kind(variant, KIND_STRICT_BLACK_DOTS);
    for (int i = 0; i < F_PUZZLES_FLAG_COUNT; i++)
        if (variant->house_rules & F_PUZZLES_FLAGS[i].rule) writing_print(out, ",\"%s\":true", F_PUZZLES_FLAGS[i].key);
    for (int rises = 0; rises < 2; rises++)
        if (has_diagonal(variant, rises)) writing_print(out, ",\"diagonal%c\":true", rises ? '+' : '-');
    if (has_kropki || variant_has_kind(variant, KIND_STRICT_WHITE_DOTS) ||
        variant_has_kind(variant, KIND_ANTI_CONSECUTIVE))
        writing_print(out, ",\"nonconsecutive\":true");
    if (has_ratio || has_xv)
        writing_print(out, ",\"negative\":[%s%s%s]", has_ratio ? "\"ratio\"" : "", has_ratio && has_xv ? "," : "",
                      has_xv ? "\"xv\"" : "");
}

// There the ratios that are ruled out are those that the dots have.
static bool has_same_ratios(const Variant *variant) {
    unsigned marked = variant_has_kind(variant, KIND_BLACK_DOT) ? 0 : 1U << 2, strict = 0;
    EACH_RULE (rule, variant) {
        unsigned ratio = rule->kind == KIND_STRICT_KROPKI       ? 1U << 2
                         : number_in_rule(rule) <= LARGEST_SIZE ? 1U << number_in_rule(rule)
                                                                : 1;
        marked |= rule->kind == KIND_BLACK_DOT ? ratio : 0;
        strict |= rule->kind == KIND_STRICT_KROPKI || rule->kind == KIND_STRICT_BLACK_DOTS ? ratio : 0;
    }
    return !strict || strict == marked;
}

static const char *find_lacked(const Variant *variant) {
    EACH_RULE (rule, variant)
        if (!key_of(rule) && rule->kind != KIND_DIAGONAL && (rule->count || rule->kind > KIND_STRICT_XV))
            return kind_of(rule)->name;
    for (int cell = 0; cell < variant_cells(variant); cell++)
        if (!variant->candidates[cell]) return "a cell with no candidate";
    if (variant_has_kind(variant, KIND_ANTI_CONSECUTIVE) &&
        (variant_has_kind(variant, KIND_WHITE_DOT) || variant_has_kind(variant, KIND_BLACK_DOT)))
        return "AntiConsecutive together with dots";
    if (variant->house_rules & LANEDOKU_RULE_DISJOINT && has_map(variant)) return "DisjointSets together with regions";
    return has_same_ratios(variant) ? NULL : "a strict rule for other ratios than its dots have";
}

static bool is_first_with_key(int kind) {
    for (int earlier = 0; earlier < kind; earlier++)
        if (RULE_KINDS[earlier].key && !strcmp(RULE_KINDS[earlier].key, RULE_KINDS[kind].key)) return false;
    return true;
}

const char *write_f_puzzles_link(const Variant *variant, Writing *out) {
    const char *lacked = find_lacked(variant);
    if (lacked) return lacked;
    Writing json = {0};
    writing_add(&json, '{');
    write_grid(variant, &json);
    write_flags(variant, &json);
    write_parity(variant, "odd", ODD_DIGITS, &json);
    write_parity(variant, "even", EVEN_DIGITS, &json);
    for (int kind = 0; kind < RULE_KIND_COUNT; kind++)
        if (RULE_KINDS[kind].key && is_first_with_key(kind)) write_rules_of_key(variant, RULE_KINDS[kind].key, &json);
    write_pictures(variant, &json);
    writing_add(&json, '}');
    writing_print(out, "https://www.f-puzzles.com/?load=");
    if (json.is_out_of_memory) out->is_out_of_memory = true;
    else lz_pack((Span){json.data, json.data + json.size}, out);
    free(json.data);
    return NULL;
}
