#include "text/columns.h"

// A set of columns has bit c for column c.
typedef uint64_t ColumnSet;

typedef struct {
    const lanedoku_geometry *geometry;
    const Row *const *rows;
    const Row *heading;
    int width;
} Sheet;

static ColumnSet filled_columns(const Row *row) {
    ColumnSet filled = 0;
    for (int column = 0; column < row->count; column++) filled |= (ColumnSet)(row->at[column] != CELL_EMPTY) << column;
    return filled;
}

// The grid's columns from column 0: together, or with an empty one between the boxes.
static ColumnSet shape_of(const lanedoku_geometry *geometry, bool has_gaps) {
    ColumnSet shape = 0;
    for (int i = 0; i < geometry->size; i++) shape |= (ColumnSet)1 << (i + (has_gaps ? i / geometry->box_columns : 0));
    return shape;
}

static bool holds_labels(const Sheet *sheet, int column) {
    Cell labels[LARGEST_SIZE] = {0};
    int bullets = 0, size = sheet->geometry->size;
    for (int i = 0; i < size; i++) {
        labels[i] = sheet->rows[i]->at[column];
        bullets += labels[i] == CELL_BULLET;
    }
    return bullets == size || are_ordinals(labels, size);
}

// Labels in front of a grid whose last column is empty look just like a grid with a separator after each row:
//
//     1,,3,,,,4,,6,
//     2,,,,,,,8,9,
//
// They are labels only under a heading, or if one of them could not be a cell of its row.
static bool are_sure_labels(const Sheet *sheet, ColumnSet filled) {
    int size = sheet->geometry->size;
    if (sheet->heading || sheet->width != size + 1 || filled >> size) return true;
    for (int i = 0; i < size; i++)
        for (int column = 1; column < size; column++)
            if (sheet->rows[i]->at[0] >= CELL_LABEL || sheet->rows[i]->at[column] == sheet->rows[i]->at[0]) return true;
    return false;
}

// The grid's columns lie from `first` on, and include all of `filled`. Returns 0 unless they can lie in only one way,
// or can start right after the labels.
static ColumnSet place_columns(const Sheet *sheet, ColumnSet filled, int first) {
    for (int has_gaps = 0; has_gaps <= (sheet->geometry->box_columns > 0); has_gaps++) {
        ColumnSet shape = shape_of(sheet->geometry, has_gaps), chosen = 0;
        int ways = 0;
        for (int start = first; (shape << start) >> sheet->width == 0; start++) {
            if (filled & ~(shape << start)) continue;
            if (first && start == first) return shape << start;
            chosen = shape << start;
            ways++;
        }
        if (ways) return ways == 1 ? chosen : 0;
    }
    return 0;
}

static ColumnSet choose_columns(Sheet *sheet) {
    int size = sheet->geometry->size;
    if (size < 1) __builtin_unreachable(); // The analyzer cannot know that, and would see negative shifts.
    ColumnSet filled = 0;
    for (int i = 0; i < size; i++) filled |= filled_columns(sheet->rows[i]);
    int leftmost = filled ? __builtin_ctzll(filled) : 0;
    bool has_labels = sheet->width - leftmost > size && holds_labels(sheet, leftmost) && are_sure_labels(sheet, filled);
    int first = has_labels ? leftmost + 1 : 0;
    filled = filled >> first << first;
    // Labels may stand on the right too.
    if (has_labels && sheet->width - first > size && holds_labels(sheet, sheet->width - 1))
        filled &= ~((ColumnSet)1 << --sheet->width);
    ColumnSet headed = sheet->heading ? filled_columns(sheet->heading) : 0;
    if (__builtin_popcountll(headed) > size) headed &= headed - 1;
    if (headed && !(filled & ~headed) && __builtin_ctzll(headed) >= first && !(headed >> sheet->width)) return headed;
    if (!has_labels && sheet->width == size + 1 && !(filled >> size)) return shape_of(sheet->geometry, false);
    return place_columns(sheet, filled, first);
}

// The number of fields that most rows have.
static int usual_width(const Row *const *rows, int size) {
    int width = 0;
    for (int i = 0, lead = 0; i < size; i++) {
        if (!lead) width = rows[i]->count;
        lead += rows[i]->count == width ? 1 : -1;
    }
    return width;
}

// The first row that has neither `width` fields, nor as many as the size and then only empty ones; or NULL.
static const Row *const *find_odd_row(const Row *const *rows, int size, int width) {
    for (int i = 0; i < size; i++)
        if (width ? rows[i]->count != width : rows[i]->count < size || filled_columns(rows[i]) >> size) return rows + i;
    return NULL;
}

FoundKind decode_rows(const Notation *notation, const Row *const *rows, const Row *heading, Found *found) {
    int size = notation->geometry->size;
    Sheet sheet = {notation->geometry, rows, heading, usual_width(rows, size)};
    const Row *const *odd = find_odd_row(rows, size, sheet.width > size ? sheet.width : size);
    if (odd && (find_odd_row(rows, size, 0) || (sheet.width > size && holds_labels(&sheet, 0)))) {
        int margin = sheet.width > size ? sheet.width - size : 0;
        return found_damage(found, "row %td of the grid has %d cells, not %d", odd - rows + 1, (*odd)->count - margin,
                            size);
    }
    ColumnSet columns = odd || sheet.width == size ? shape_of(sheet.geometry, false) : choose_columns(&sheet);
    if (!columns)
        return found_damage(found, "the rows have %d cells, and it is not clear which %d are the grid's", sheet.width,
                            size);
    Cells cells = {0};
    for (int i = 0; i < size; i++)
        for (ColumnSet left = columns; left; left &= left - 1) cells_add(&cells, rows[i]->at[__builtin_ctzll(left)]);
    return decode_cells(notation, &cells, found);
}
