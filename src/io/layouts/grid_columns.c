#include "io/layouts/grid_columns.h"

// A set of columns has bit c for column c. These are the two ways that a grid's nine can lie, from column 0.
static const uint64_t TOGETHER = 0x1ff, IN_BOXES = 0x777;

bool find_bad_row(const GridRow *const *rows, int count, Found *found) {
    char shown[8];
    for (int i = 0; i < count; i++) {
        if (rows[i]->strays)
            return found_damage(found, "stray character %s in row %d of the grid",
                                show_char(rows[i]->first_stray, shown), i + 1);
        if (rows[i]->count != 9)
            return found_damage(found, "row %d of the grid has %d cells, not 9", i + 1, rows[i]->count);
    }
    return false;
}

static uint64_t filled_columns(const GridRow *row) {
    uint64_t filled = 0;
    for (int column = 0; column < row->field_count; column++)
        filled |= (uint64_t)!row->fields[column].is_empty << column;
    return filled;
}

// The number of fields that all rows have, or 0.
static int common_width(const GridRow *const rows[9]) {
    for (int i = 1; i < 9; i++)
        if (rows[i]->field_count != rows[0]->field_count) return 0;
    return rows[0]->field_count;
}

static bool holds_labels(const GridRow *const rows[9], int column) {
    int first = (int)rows[0]->fields[column].ordinal;
    for (int i = 0; i < 9; i++)
        if (rows[i]->fields[column].ordinal != first + i) return false;
    return first == 0 || first == 1;
}

static bool has_label_in_its_row(const GridRow *const rows[9]) {
    for (int i = 0; i < 9; i++)
        for (int column = 1; column < 9; column++)
            if (is_single(rows[i]->cells[0]) && rows[i]->cells[column] == rows[i]->cells[0]) return true;
    return false;
}

// The grid's columns lie from `first` to before `width`, and include all of `filled`. Returns 0 unless they can lie in
// only one way.
static uint64_t place_columns(uint64_t filled, int first, int width, bool has_label) {
    const uint64_t shapes[] = {TOGETHER, IN_BOXES};
    for (int i = 0; i < 2; i++) {
        uint64_t chosen = 0;
        int ways = 0;
        for (int start = first; (shapes[i] << start) >> width == 0; start++) {
            if (filled & ~(shapes[i] << start)) continue;
            if (has_label && start == first) return shapes[i] << start;
            chosen = shapes[i] << start;
            ways++;
        }
        if (ways) return ways == 1 ? chosen : 0;
    }
    return 0;
}

static uint64_t choose_columns(const GridRow *const rows[9], const GridRow *heading, int width) {
    uint64_t filled = 0;
    for (int i = 0; i < 9; i++) filled |= filled_columns(rows[i]);
    int first = filled ? __builtin_ctzll(filled) : 0;
    bool has_label = width - first > 9 && holds_labels(rows, first);
    first = has_label ? first + 1 : 0;
    filled = filled >> first << first;
    // Labels may stand on the right too.
    if (has_label && __builtin_popcountll(filled) > 1 && width - first > 9 && holds_labels(rows, width - 1))
        filled &= ~(1ULL << --width);
    uint64_t headed = heading ? filled_columns(heading) : 0;
    if (__builtin_popcountll(headed) > 9) headed &= headed - 1;
    if (headed && !(filled & ~headed) && __builtin_ctzll(headed) >= first && !(headed >> width)) return headed;
    return place_columns(filled, first, width, has_label);
}

static void read_columns(const GridRow *const rows[9], uint64_t columns, Found *found) {
    uint16_t candidates[CELLS];
    bool has_lists = false;
    for (int cell = 0; cell < CELLS;)
        for (uint64_t left = columns; left; left &= left - 1, cell++) {
            const Field *field = &rows[cell / 9]->fields[__builtin_ctzll(left)];
            if (!field->candidates) {
                found_damage(found, "r%dc%d of the grid is neither a digit nor a blank", CELL_NAME(cell));
                return;
            }
            candidates[cell] = field->candidates;
            has_lists |= field->is_list;
        }
    found_candidates(found, candidates, has_lists);
}

static void read_plain(const GridRow *const rows[9], Found *found) {
    uint16_t candidates[CELLS];
    bool has_lists = false;
    for (size_t i = 0; i < 9; i++) {
        memcpy(candidates + 9 * i, rows[i]->cells, sizeof rows[i]->cells);
        has_lists |= rows[i]->has_lists;
    }
    found_candidates(found, candidates, has_lists);
}

void read_grid(const GridRow *const rows[9], const GridRow *heading, Found *found) {
    int width = common_width(rows);
    bool is_plain = !find_bad_row(rows, 9, found);
    // Labels in front of a grid whose last column is empty look just like a grid with a separator after each row.
    bool hides_labels = is_plain && width > 9 && holds_labels(rows, 0) && (heading || has_label_in_its_row(rows));
    if (is_plain && !hides_labels) return read_plain(rows, found);
    if (!width || (width == 9 && !rows[0]->is_framed)) return;
    uint64_t columns = choose_columns(rows, heading, width);
    if (columns) read_columns(rows, columns, found);
    else if (is_plain) read_plain(rows, found);
    else found_damage(found, "the rows have %d cells, and it is not clear which nine are the grid's", width);
}
