#include "rules/draft.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rules/diagram.h"

bool draft_refuse(Draft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(draft->problem, sizeof draft->problem, format, arguments);
    va_end(arguments);
    for (char *c = draft->problem; *c; c++)
        if (*c < ' ' || *c > '~') *c = '?';
    return false;
}

bool draft_refuse_for_memory(Draft *draft) {
    draft->is_out_of_memory = true;
    return draft_refuse(draft, "out of memory");
}

bool draft_start(Draft *draft, int size) {
    draft->rule_cells = 0;
    draft->diagonals = 0;
    draft->is_out_of_memory = false;
    if (size < SMALLEST_SIZE || size > LARGEST_SIZE)
        return draft_refuse(draft, "the grid has size %d, and sizes run from 4 to 16", size);
    Variant *variant = memset(&draft->variant, 0, sizeof *variant);
    variant->bytes = sizeof *variant;
    variant->size = size;
    variant->box_rows = usual_box_rows(size);
    for (int cell = 0; cell < size * size; cell++) variant->candidates[cell] = variant_digits(variant);
    return true;
}

void draft_add_clues(Draft *draft, const uint8_t *values) {
    for (int cell = 0; cell < variant_cells(&draft->variant); cell++)
        if (values[cell]) draft->variant.candidates[cell] &= (uint16_t)(1U << values[cell] >> 1);
}

// ---- Rules

static bool check_cells(Draft *draft, int kind, const uint8_t *cells, int count) {
    const RuleKind *row = &RULE_KINDS[kind];
    if (row->scope != SCOPE_UNMARKED && (!count || count < row->fewest_cells))
        return draft_refuse(draft, "%s has too few cells", row->name);
    if (row->syntax == SYNTAX_TOUCHING && (count != 2 || !share_side(draft->variant.size, cells[0], cells[1])))
        return draft_refuse(draft, "%s needs two cells that share a side", row->name);
    // Programs disagree on where the segments of a ring begin.
    if (kind == KIND_REGION_SUM_LINE && count > 1 && cells[0] == cells[count - 1])
        return draft_refuse(draft, "a RegionSumLine that is a closed loop is not read");
    if (draft->variant.rule_count == MOST_RULES || draft->rule_cells + count > MOST_RULE_CELLS)
        return draft_refuse(draft, "the puzzle passes the limit of %d rules, or of %d cells in all its rules",
                            MOST_RULES, MOST_RULE_CELLS);
    return true;
}

static bool check_numbers(Draft *draft, int kind, const int *numbers, int number_count, int count) {
    const RuleKind *row = &RULE_KINDS[kind];
    int least = kind == KIND_QUAD ? 1 : 0, most = kind == KIND_QUAD ? draft->variant.size : LARGEST_NUMBER;
    if (kind == KIND_PILL_ARROW) least = 2, most = count > 3 ? 3 : 2;
    if (!number_count && row->has_number && !row->usual_number)
        return draft_refuse(draft, "%s lacks its number", row->name);
    for (int i = 0; i < number_count; i++)
        if (numbers[i] < least || numbers[i] > most)
            return draft_refuse(draft, "%s cannot have the number %d", row->name, numbers[i]);
    return true;
}

// A pill is read from left to right and from top to bottom, however its cells are listed.
static void sort_cells(uint8_t *cells, int count) {
    for (int i = 1; i < count; i++)
        for (int j = i; j && cells[j - 1] > cells[j]; j--) {
            uint8_t cell = cells[j];
            cells[j] = cells[j - 1];
            cells[j - 1] = cell;
        }
}

bool draft_add(Draft *draft, int kind, const int *numbers, int number_count, const uint8_t *cells, int count) {
    const RuleKind *row = &RULE_KINDS[kind];
    if (!check_cells(draft, kind, cells, count) || !check_numbers(draft, kind, numbers, number_count, count))
        return false;
    // The usual number is left out, and so is the 0 of a cage without a sum.
    if (number_count == 1 && numbers[0] == row->usual_number && (row->usual_number || kind == KIND_CAGE))
        number_count = 0;
    Rule *rule = (Rule *)(draft->rules + (draft->variant.bytes - sizeof(Variant)));
    memset(rule, 0, rule_bytes(count));
    rule->kind = (uint8_t)kind;
    rule->number_count = (uint8_t)number_count;
    for (int i = 0; i < number_count; i++) rule->numbers[i] = (int16_t)numbers[i];
    // A renban may close into a ring, whose first cell comes again. In a cage such a cell counts twice.
    bool is_set = row->is_distinct && kind != KIND_CAGE;
    for (int i = 0; i < count; i++)
        if (!is_set || !memchr(cells, cells[i], (size_t)i)) rule->cells[rule->count++] = cells[i];
    if (kind == KIND_PILL_ARROW) sort_cells(rule->cells, rule->numbers[0]);
    draft->variant.bytes += (uint32_t)rule_bytes(rule->count);
    draft->variant.rule_count++;
    draft->rule_cells += count;
    return true;
}

bool draft_add_slant(Draft *draft, int kind, int number, int row, int column, int down, int right) {
    int size = draft->variant.size, count = 0;
    uint8_t cells[LARGEST_SIZE];
    for (; row >= 0 && row < size && column >= 0 && column < size; row += down, column += right)
        cells[count++] = (uint8_t)(row * size + column);
    return draft_add(draft, kind, &number, RULE_KINDS[kind].has_number, cells, count);
}

bool draft_add_line(Draft *draft, int kind, int number, bool is_row, int line) {
    return draft_add_slant(draft, kind, number, is_row ? line : 0, is_row ? 0 : line, !is_row, is_row);
}

// ---- Houses

static bool add_as_houses(Draft *draft, const uint8_t *regions) {
    for (int region = 1; region <= draft->variant.size; region++) {
        uint8_t cells[LARGEST_SIZE];
        int count = 0;
        for (int cell = 0; cell < variant_cells(&draft->variant); cell++)
            if (regions[cell] == region) cells[count++] = (uint8_t)cell;
        if (!draft_add(draft, KIND_ALL_DIFFERENT, NULL, 0, cells, count)) return false;
    }
    return true;
}

static void write_boxes(const Variant *variant, uint8_t *regions) {
    int size = variant->size, high = variant->box_rows, wide = high ? size / high : 0;
    for (int row = 0; row < size; row++, regions += size)
        for (int stack = 0; stack < high; stack++)
            memset(regions + (ptrdiff_t)stack * wide, 1 + row / high * high + stack, (size_t)wide);
}

bool draft_add_regions(Draft *draft, const uint8_t *labels, bool keeps_boxes) {
    Variant *variant = &draft->variant;
    size_t cells = (size_t)variant_cells(variant);
    uint8_t numbers[UINT8_MAX + 1] = {0}, regions[MOST_CELLS] = {0}, count = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        if (!numbers[labels[cell]] && count <= variant->size) numbers[labels[cell]] = ++count;
        regions[cell] = numbers[labels[cell]];
    }
    int cell_count, bad = find_bad_region(variant->size, regions, &cell_count);
    if (bad) return draft_refuse(draft, "region %d has %d cells, not %d", bad, cell_count, variant->size);
    if (variant->has_regions && !memcmp(variant->regions, regions, cells)) return true;
    if (variant->has_regions || (keeps_boxes && variant->box_rows)) return add_as_houses(draft, regions);
    variant->house_rules &= ~(unsigned)LANEDOKU_RULE_LATIN;
    write_boxes(variant, variant->regions);
    variant->has_regions = memcmp(variant->regions, regions, cells) != 0;
    memcpy(variant->regions, regions, cells);
    return true;
}

static bool take_geometry(Draft *draft, const lanedoku_geometry *geometry, const uint8_t *regions) {
    Variant *variant = &draft->variant;
    if (geometry_is_classic(geometry)) return true;
    if (geometry->size != variant->size)
        return draft_refuse(draft, "the puzzle has size %d, not %d", variant->size, geometry->size);
    if (geometry->box_rows != usual_box_rows(geometry->size)) variant->box_rows = geometry->box_rows;
    variant->house_rules |= geometry->rules & ~(unsigned)LANEDOKU_RULE_OWN_REGIONS;
    if (geometry->has_regions) regions = geometry->regions;
    if (has_own_regions(geometry) && !regions) return draft_refuse(draft, "the puzzle lacks its map of regions");
    return !regions || draft_add_regions(draft, regions, false);
}

// Both diagonals are a rule of the geometry, and one alone is a rule like a cage.
static bool settle_diagonals(Draft *draft) {
    if (draft->diagonals == 3) draft->variant.house_rules |= LANEDOKU_RULE_X;
    if (!draft->diagonals || draft->variant.house_rules & LANEDOKU_RULE_X) return true;
    bool rises = draft->diagonals == 2;
    return draft_add_slant(draft, KIND_DIAGONAL, 0, rises ? draft->variant.size - 1 : 0, 0, rises ? -1 : 1, 1);
}

static bool settle_houses(Draft *draft) {
    Variant *variant = &draft->variant;
    if (variant->has_regions) variant->house_rules &= ~(unsigned)LANEDOKU_RULE_LATIN;
    else if (!variant->box_rows) variant->house_rules |= LANEDOKU_RULE_LATIN;
    if (variant->house_rules & LANEDOKU_RULE_LATIN) memset(variant->regions, 0, sizeof variant->regions);
    else if (!variant->has_regions) write_boxes(variant, variant->regions);
    return geometry_can_exist(variant->size, variant->box_rows, variant->house_rules, variant_map(variant),
                              draft->problem);
}

// ---- The size of the diagrams

typedef struct {
    Draft *draft;
    DiagramRoom *room;
    int parts, nodes;
} Measure;

// At least the nodes of the unrolled diagram, or 0 if they are too many. Most rules need no unrolling to tell.
static int count_nodes(Measure *measure, const Form *form) {
    enum { FIXED_NODES = 3 };
    int size = form->size, spread = form->numbers[0] < form->count * size ? form->numbers[0] : form->count * size;
    if (form->count <= 2) return FIXED_NODES + size;
    if (form->step == step_sum && form->count <= size) return FIXED_NODES + form->count * spread;
    if (!measure->room) measure->room = malloc(sizeof *measure->room);
    measure->draft->is_out_of_memory = !measure->room;
    return measure->room ? diagram_unroll(form, MOST_NODES, measure->room) : 0;
}

static bool measure_part(void *context, const Rule *rule, Form *form, const uint8_t *cells) {
    Measure *measure = context;
    Draft *draft = measure->draft;
    int nodes = count_nodes(measure, form);
    if (draft->is_out_of_memory) return draft_refuse_for_memory(draft);
    if (!nodes)
        return draft_refuse(draft, "the %s at r%dc%d passes the limit of %d nodes in a diagram", kind_of(rule)->name,
                            GEOMETRY_CELL_NAME(&draft->variant, cells[0]), MOST_NODES);
    if ((measure->nodes += nodes) > MOST_VARIANT_NODES || ++measure->parts > MOST_PARTS)
        return draft_refuse(draft, "the rules pass the limit of %d diagrams, or of %d nodes in all", MOST_PARTS,
                            MOST_VARIANT_NODES);
    return true;
}

bool draft_finish(Draft *draft, const lanedoku_geometry *geometry, const uint8_t *regions) {
    if (!take_geometry(draft, geometry, regions) || !settle_diagonals(draft) || !settle_houses(draft)) return false;
    Measure measure = {.draft = draft};
    bool fits = visit_parts(&draft->variant, measure_part, &measure);
    free(measure.room);
    return fits;
}

void draft_plain(Draft *draft, const lanedoku_geometry *geometry, const uint8_t *regions) {
    draft_start(draft, geometry_or_classic(geometry)->size);
    draft_finish(draft, geometry, regions);
}

Variant *variant_copy(const Variant *variant) {
    Variant *copy = malloc(variant->bytes);
    return copy ? memcpy(copy, variant, variant->bytes) : NULL;
}
