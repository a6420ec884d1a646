#include "rules/variant.h"

#include <stdio.h>
#include <string.h>

#include "grid/grid.h"

bool variants_fit(const Variant *const *variants, size_t count, size_t cells) {
    for (size_t i = 0; i < count && count > 1; i++)
        if (variants[i] && (size_t)variant_cells(variants[i]) > cells) return false;
    return true;
}

bool variant_clues(const Variant *variant, uint8_t *values) {
    bool says_all = true;
    for (int cell = 0; cell < variant_cells(variant); cell++) {
        unsigned digits = variant->candidates[cell];
        values[cell] = (uint8_t)(is_single(digits) ? digit_in(digits) : 0);
        says_all &= values[cell] || digits == variant_digits(variant);
    }
    return says_all;
}

int variant_clue_count(const Variant *variant) {
    int count = 0;
    for (int cell = 0; cell < variant_cells(variant); cell++) count += is_single(variant->candidates[cell]);
    return count;
}

bool variant_has_kind(const Variant *variant, int kind) {
    EACH_RULE (rule, variant)
        if (rule->kind == kind) return true;
    return false;
}

bool variant_has_geometry(const Variant *variant, const lanedoku_geometry *geometry) {
    return variant->size == geometry->size && variant->box_rows == geometry->box_rows &&
           variant->house_rules == geometry->rules && variant->has_regions == geometry->has_regions &&
           !memcmp(variant->regions, geometry->regions, (size_t)geometry->cells);
}

const lanedoku_geometry *variant_geometry(const Variant *variant, lanedoku_geometry *room) {
    if (variant_has_geometry(variant, classic_geometry())) return classic_geometry();
    geometry_init(room, variant->size, variant->box_rows, variant->house_rules, variant_map(variant));
    return room;
}

// ---- Parts

typedef struct {
    const Variant *variant;
    const Rule *rule;
    PartVisitor visit;
    void *context;
} PartWalk;

static bool visit_part(const PartWalk *walk, const uint8_t *cells, int count) {
    const uint8_t *regions = walk->variant->regions;
    Form form;
    form.step = step_of(walk->rule);
    form.size = (int16_t)walk->variant->size;
    form.count = (int16_t)count;
    memcpy(form.numbers, walk->rule->numbers, sizeof form.numbers);
    form.numbers[0] = (int16_t)number_in_rule(walk->rule);
    // Other kinds get no marks, so that they share their diagrams wherever they lie.
    bool has_marks = walk->rule->kind == KIND_REGION_SUM_LINE;
    for (int i = 0; i < count; i++)
        form.places[i] = (FormPlace){.mark = has_marks && i && regions[cells[i]] != regions[cells[i - 1]]};
    return walk->visit(walk->context, walk->rule, &form, cells);
}

static bool visit_pair(const PartWalk *walk, int a, int b) {
    return visit_part(walk, (uint8_t[]){(uint8_t)a, (uint8_t)b}, 2);
}

static bool visit_unmarked(const PartWalk *walk) {
    enum { RIGHT = 1, BELOW = 2 };
    int size = walk->variant->size;
    uint8_t marked[MOST_CELLS] = {0};
    EACH_RULE (mark, walk->variant) {
        if (mark->kind > KIND_STRICT_XV || !(kind_of(walk->rule)->exempting >> mark->kind & 1)) continue;
        int a = mark->cells[0], b = mark->cells[1];
        marked[a < b ? a : b] |= a / size == b / size ? RIGHT : BELOW;
    }
    for (int cell = 0; cell < size * size; cell++) {
        if (cell % size < size - 1 && !(marked[cell] & RIGHT) && !visit_pair(walk, cell, cell + 1)) return false;
        if (cell / size < size - 1 && !(marked[cell] & BELOW) && !visit_pair(walk, cell, cell + size)) return false;
    }
    return true;
}

static bool visit_rule(const PartWalk *walk) {
    const uint8_t *cells = walk->rule->cells;
    Scope scope = kind_of(walk->rule)->scope;
    int count = walk->rule->count;
    if (scope == SCOPE_WHOLE) return visit_part(walk, cells, count);
    if (scope == SCOPE_UNMARKED) return visit_unmarked(walk);
    for (int i = 0; i < (scope == SCOPE_LINKS ? count - 1 : count / 2); i++)
        if (!visit_pair(walk, cells[i], cells[scope == SCOPE_LINKS ? i + 1 : count - 1 - i])) return false;
    return true;
}

bool visit_parts(const Variant *variant, PartVisitor visit, void *context) {
    EACH_RULE (rule, variant)
        if (step_of(rule) && !visit_rule(&(PartWalk){variant, rule, visit, context})) return false;
    return true;
}

// ---- Checking a grid

typedef struct {
    const uint8_t *values;
    const Rule *broken;
    int cell;
} Check;

static bool is_obeyed(void *context, const Rule *rule, Form *form, const uint8_t *cells) {
    Check *check = context;
    int32_t state = 0;
    for (int i = 0; i < form->count && state != REJECT; i++)
        state = form->step(form, i, state, check->values[cells[i]]);
    if (state == REJECT) *check = (Check){check->values, rule, cells[0]};
    return state != REJECT;
}

// A cell may be listed twice, and then does not clash with itself.
static bool has_repeat(const Rule *rule, const uint8_t *values) {
    int holders[LARGEST_SIZE + 1] = {0};
    for (int i = 0; i < rule->count; i++) {
        int *holder = &holders[values[rule->cells[i]]];
        if (*holder && *holder != rule->cells[i] + 1) return true;
        *holder = rule->cells[i] + 1;
    }
    return false;
}

bool find_breach(const Variant *variant, const uint8_t *values, char breach[BREACH_SIZE]) {
    Check check = {.values = values};
    EACH_RULE (rule, variant)
        if (!check.broken && kind_of(rule)->is_distinct && has_repeat(rule, values))
            check = (Check){values, rule, rule->cells[0]};
    if (!check.broken && visit_parts(variant, is_obeyed, &check)) return false;
    char number[8] = "";
    if (check.broken->number_count && kind_of(check.broken)->has_number)
        snprintf(number, sizeof number, " %d", check.broken->numbers[0]);
    snprintf(breach, BREACH_SIZE, "%s%s at r%dc%d", kind_of(check.broken)->name, number,
             GEOMETRY_CELL_NAME(variant, check.cell));
    return true;
}
