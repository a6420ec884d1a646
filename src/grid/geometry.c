#include "grid/geometry.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALL_RULES = 2 * LANEDOKU_RULE_OWN_REGIONS - 1 };

int find_bad_region(int size, const uint8_t *regions, int *cell_count) {
    uint16_t counts[UINT8_MAX + 1] = {0};
    for (int cell = 0; cell < size * size; cell++) counts[regions[cell]]++;
    // The counts add up, so a number out of range leaves one in range short.
    for (int region = 1; region <= size; region++)
        if ((*cell_count = counts[region]) != size) return region;
    return 0;
}

// ---- Building a geometry

static bool share_house(const lanedoku_geometry *geometry, int house_count, int a, int b) {
    const CellLinks *links = &geometry->links[a];
    for (int i = 0; i < links->house_count; i++)
        if (links->houses[i] < house_count && memchr(geometry->houses[links->houses[i]], b, (size_t)geometry->size))
            return true;
    return false;
}

// Adds the cells whose label is that as a house.
static void add_house(lanedoku_geometry *geometry, const uint8_t *labels, int label) {
    int house = geometry->house_count++, count = 0;
    for (int cell = 0; cell < geometry->cells; cell++) {
        if (labels[cell] != label) continue;
        geometry->houses[house][count++] = (uint8_t)cell;
        CellLinks *links = &geometry->links[cell];
        links->houses[links->house_count++] = (uint8_t)house;
    }
}

typedef enum { ROWS, COLUMNS, BOXES, DISJOINT_GROUPS, DIAGONAL, ANTIDIAGONAL, WINDOWS } Family;

// The lines between the windows, and around them, count as one more band or stack.
static int window_of(int line, int side) { return line % (side + 1) ? line / (side + 1) : side - 1; }

// From 1, or 0 for a cell in no house of the family.
static int label_of(const lanedoku_geometry *geometry, Family family, int row, int column) {
    int high = geometry->box_rows, wide = geometry->box_columns;
    switch (family) {
    case ROWS: return 1 + row;
    case COLUMNS: return 1 + column;
    case BOXES: return 1 + row / high * high + column / wide;
    case DISJOINT_GROUPS: return 1 + row % high * wide + column % wide;
    case DIAGONAL: return row == column;
    case ANTIDIAGONAL: return row + column == geometry->size - 1;
    default: return 1 + window_of(row, high) * high + window_of(column, high);
    }
}

static void label_cells(const lanedoku_geometry *geometry, Family family, uint8_t labels[MOST_CELLS]) {
    for (int cell = 0; cell < geometry->cells; cell++)
        labels[cell] = (uint8_t)label_of(geometry, family, cell / geometry->size, cell % geometry->size);
}

static void add_family(lanedoku_geometry *geometry, Family family, int count) {
    uint8_t labels[MOST_CELLS] = {0};
    label_cells(geometry, family, labels);
    for (int label = 1; label <= count; label++) add_house(geometry, labels, label);
}

// The cells that the windows leave in their rows and columns must be houses too.
static void add_windows(lanedoku_geometry *geometry, bool are_stated) {
    uint8_t labels[MOST_CELLS];
    int side = geometry->box_rows;
    label_cells(geometry, WINDOWS, labels);
    for (int window = 0; window < geometry->size; window++)
        if ((window / side < side - 1 && window % side < side - 1) == are_stated)
            add_house(geometry, labels, window + 1);
}

static void add_houses(lanedoku_geometry *geometry) {
    int size = geometry->size;
    add_family(geometry, ROWS, size);
    add_family(geometry, COLUMNS, size);
    if (!geometry->has_regions && !(geometry->rules & (LANEDOKU_RULE_LATIN | LANEDOKU_RULE_OWN_REGIONS)))
        label_cells(geometry, BOXES, geometry->regions);
    for (int region = 1; region <= size && geometry->regions[0]; region++)
        add_house(geometry, geometry->regions, region);
    if (geometry->rules & LANEDOKU_RULE_DISJOINT) add_family(geometry, DISJOINT_GROUPS, size);
    if (geometry->rules & LANEDOKU_RULE_X) add_family(geometry, DIAGONAL, 1);
    if (geometry->rules & LANEDOKU_RULE_X) add_family(geometry, ANTIDIAGONAL, 1);
    if (geometry->rules & LANEDOKU_RULE_WINDOKU) add_windows(geometry, true);
    geometry->stated_houses = geometry->house_count;
    if (geometry->rules & LANEDOKU_RULE_WINDOKU) add_windows(geometry, false);
}

static void add_rivals(lanedoku_geometry *geometry) {
    int size = geometry->size;
    for (int cell = 0; cell < geometry->cells; cell++)
        for (int other = 0; other < geometry->cells; other++) {
            int area = abs(cell / size - other / size) * abs(cell % size - other % size);
            unsigned rule = area == 2 ? LANEDOKU_RULE_ANTI_KNIGHT : area == 1 ? LANEDOKU_RULE_ANTI_KING : 0;
            CellLinks *links = &geometry->links[cell];
            if (geometry->rules & rule && !share_house(geometry, geometry->house_count, cell, other))
                links->rivals[links->rival_count++] = (uint8_t)other;
        }
}

static uint8_t list_rest(const uint8_t *house, const uint8_t *other, int size, uint8_t rest[LARGEST_SIZE]) {
    uint8_t count = 0;
    for (int i = 0; i < size; i++)
        if (!memchr(other, house[i], (size_t)size)) rest[count++] = house[i];
    return count;
}

// Overlaps only help the search, so any past the limit are left out.
static void add_overlaps(lanedoku_geometry *geometry) {
    for (int a = 0; a < geometry->house_count; a++)
        for (int b = 0; b < a && geometry->overlap_count < MOST_OVERLAPS; b++) {
            Overlap *overlap = &geometry->overlaps[geometry->overlap_count];
            list_rest(geometry->houses[a], geometry->houses[b], geometry->size, overlap->rests[0]);
            overlap->count = list_rest(geometry->houses[b], geometry->houses[a], geometry->size, overlap->rests[1]);
            geometry->overlap_count += overlap->count && overlap->count < geometry->size - 1;
        }
}

int usual_box_rows(int size) {
    int best = 0;
    for (int rows = 2; rows * rows <= size; rows++)
        if (size % rows == 0) best = rows;
    return best;
}

static const char *find_problem(int size, int box_rows, unsigned rules, bool has_regions) {
    bool has_own = rules & LANEDOKU_RULE_OWN_REGIONS, is_latin = rules & LANEDOKU_RULE_LATIN;
    if (size < SMALLEST_SIZE || size > LARGEST_SIZE) return "sizes run from 4 to 16";
    if (rules > ALL_RULES) return "there is no such rule";
    if (box_rows && (box_rows < 2 || box_rows > size / 2 || size % box_rows))
        return "boxes of that shape do not fill the grid";
    if (has_regions + has_own + is_latin > 1)
        return "a grid has one map of regions, or one for each puzzle, or none (latin)";
    if (!box_rows && (rules & LANEDOKU_RULE_DISJOINT || !(has_regions || has_own || is_latin)))
        return "a prime size has no boxes, so it needs regions or the rule latin, and cannot be disjoint";
    return rules & LANEDOKU_RULE_WINDOKU && box_rows * box_rows != size ? "windoku needs square boxes" : NULL;
}

bool geometry_can_exist(int size, int box_rows, unsigned rules, const uint8_t *regions,
                        char problem[LANEDOKU_PROBLEM_SIZE]) {
    const char *found = find_problem(size, box_rows, rules, regions);
    int cell_count, bad_region = !found && regions ? find_bad_region(size, regions, &cell_count) : 0;
    if (bad_region)
        snprintf(problem, LANEDOKU_PROBLEM_SIZE, "region %d has %d cells, not %d", bad_region, cell_count, size);
    else if (found) snprintf(problem, LANEDOKU_PROBLEM_SIZE, "%s", found);
    return !found && !bad_region;
}

void geometry_init(lanedoku_geometry *made, int size, int box_rows, unsigned rules, const uint8_t *regions) {
    memset(made, 0, offsetof(lanedoku_geometry, overlaps));
    made->size = size;
    made->cells = size * size;
    made->box_rows = box_rows;
    made->box_columns = box_rows ? size / box_rows : 0;
    made->rules = rules;
    made->is_classic = size == 9 && !rules && !regions;
    made->has_regions = regions;
    if (regions) memcpy(made->regions, regions, (size_t)made->cells);
    add_houses(made);
    if (rules & (LANEDOKU_RULE_ANTI_KNIGHT | LANEDOKU_RULE_ANTI_KING)) add_rivals(made);
}

lanedoku_status lanedoku_geometry_new(int size, int box_rows, unsigned rules, const uint8_t *regions,
                                      lanedoku_geometry **geometry, char problem[LANEDOKU_PROBLEM_SIZE]) {
    char unwanted[LANEDOKU_PROBLEM_SIZE];
    if (!problem) problem = unwanted;
    if (!box_rows && size <= LARGEST_SIZE) box_rows = usual_box_rows(size);
    snprintf(problem, LANEDOKU_PROBLEM_SIZE, "%s", geometry ? "" : "there is no place for the result");
    if (!geometry || !geometry_can_exist(size, box_rows, rules, regions, problem)) return LANEDOKU_ERROR_ARGUMENT;
    if (!(*geometry = calloc(1, sizeof **geometry))) return LANEDOKU_ERROR_MEMORY;
    geometry_init(*geometry, size, box_rows, rules, regions);
    add_overlaps(*geometry);
    return LANEDOKU_OK;
}

void lanedoku_geometry_free(lanedoku_geometry *geometry) { free(geometry); }

// ---- The classic geometry is a constant, so that no program waits for it to be built.

#define NINE(of, i) of(i, 0), of(i, 1), of(i, 2), of(i, 3), of(i, 4), of(i, 5), of(i, 6), of(i, 7), of(i, 8)
#define NINE_LISTS(list, of)                                                                                           \
    list(of, 0), list(of, 1), list(of, 2), list(of, 3), list(of, 4), list(of, 5), list(of, 6), list(of, 7), list(of, 8)
#define HOUSE(of, i)                                                                                                   \
    { NINE(of, i) }
#define ROW_CELL(row, place) (9 * (row) + (place))
#define COLUMN_CELL(column, place) ROW_CELL(place, column)
#define BOX_CELL(box, place) ROW_CELL((box) / 3 * 3 + (place) / 3, (box) % 3 * 3 + (place) % 3)
#define REGION_AT(row, column) (1 + (row) / 3 * 3 + (column) / 3)
#define LINKS_AT(row, column)                                                                                          \
    {                                                                                                                  \
        .house_count = 3, .houses = { row, 9 + (column), 17 + REGION_AT(row, column) }                                 \
    }

// It lists no overlaps, since only the general engine uses them.
static const lanedoku_geometry CLASSIC = {
    .size = 9,
    .cells = 81,
    .box_rows = 3,
    .box_columns = 3,
    .is_classic = true,
    .regions = {NINE_LISTS(NINE, REGION_AT)},
    .house_count = 27,
    .stated_houses = 27,
    .houses = {NINE_LISTS(HOUSE, ROW_CELL), NINE_LISTS(HOUSE, COLUMN_CELL), NINE_LISTS(HOUSE, BOX_CELL)},
    .links = {NINE_LISTS(NINE, LINKS_AT)}};

const lanedoku_geometry *classic_geometry(void) { return &CLASSIC; }

// ---- Records and cells

bool geometry_values_are_valid(const lanedoku_geometry *geometry, const uint8_t *values) {
    uint8_t most = 0;
    for (int cell = 0; cell < geometry->cells; cell++) most = values[cell] > most ? values[cell] : most;
    return most <= geometry->size;
}

bool geometry_record_is_valid(const lanedoku_geometry *geometry, const uint8_t *record) {
    int cell_count;
    return geometry_values_are_valid(geometry, record) &&
           !(has_own_regions(geometry) && find_bad_region(geometry->size, record + geometry->cells, &cell_count));
}

bool geometry_are_peers(const lanedoku_geometry *geometry, const uint8_t *regions, int a, int b) {
    return share_house(geometry, geometry->stated_houses, a, b) || (regions && regions[a] == regions[b]) ||
           memchr(geometry->links[a].rivals, b, geometry->links[a].rival_count);
}

const char *lanedoku_rule_name(lanedoku_rule rule) {
    static const char *const names[] = {"x", "windoku", "disjoint", "anti-knight", "anti-king", "latin"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (rule == 1U << i) return names[i];
    return NULL;
}
