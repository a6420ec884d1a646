#include "io/symbols.h"

#include "grid/encoding.h"
#include "platform/threads.h"

const lanedoku_geometry *geometry_to_spell(int size, bool has_boxes) {
    static lanedoku_geometry geometries[LARGEST_SIZE + 1][2];
    static Lock lock = LOCK_INITIALIZER;
    if (size == DIGITS && has_boxes) return classic_geometry();
    has_boxes &= usual_box_rows(size) > 0;
    lanedoku_geometry *geometry = &geometries[size][has_boxes];
    lock_take(&lock);
    if (!geometry->size) geometry_init(geometry, size, usual_box_rows(size), has_boxes ? 0 : LANEDOKU_RULE_LATIN, NULL);
    lock_release(&lock);
    return geometry;
}

void write_symbol(Buffer *out, Symbols symbols, int value) {
    if (value && symbols == SYMBOLS_NUMBERS) buffer_add_number(out, (uint64_t)value);
    else buffer_add_char(out, (char)(value ? series_of(symbols)[value - 1] : '.'));
}

// Each series is one run of characters, or else digits and then letters, so it needs no table.
static void spell_values(char *to, Symbols symbols, const uint8_t *values, int cells) {
    uint8_t before_first = (uint8_t)(*series_of(symbols) - 1), gap = symbols == SYMBOLS_LETTERS ? 0 : 'A' - '9' - 1;
    for (int next = 0; next < cells; next += (int)sizeof(Bytes16)) {
        int at = next + (int)sizeof(Bytes16) > cells ? cells - (int)sizeof(Bytes16) : next;
        Bytes16 part;
        memcpy(&part, values + at, sizeof part);
        Bytes16 is_blank = (Bytes16)(part == 0);
        part += before_first;
        part += (Bytes16)((SignedBytes16)part > '9') & gap;
        part = (part & ~is_blank) | (is_blank & '.');
        memcpy(to + at, &part, sizeof part);
    }
}

static void write_numbers(Buffer *out, const uint8_t *values, int cells) {
    for (int cell = 0; cell < cells; cell++) {
        buffer_add(out, " ", cell > 0);
        write_symbol(out, SYMBOLS_NUMBERS, values[cell]);
    }
}

void write_grid_line(Buffer *out, const lanedoku_geometry *geometry, Symbols symbols, const char *grid) {
    uint8_t of_text[CELLS];
    if (is_text_grid(grid)) copy_as_values(of_text, grid, CELLS);
    const uint8_t *values = is_text_grid(grid) ? of_text : (const uint8_t *)grid;
    if (symbols == SYMBOLS_NUMBERS) write_numbers(out, values, geometry->cells);
    else spell_values(buffer_extend(out, (size_t)geometry->cells), symbols, values, geometry->cells);
}

static void write_rule(Buffer *out, const lanedoku_geometry *geometry, int cell_width) {
    for (int column = 0; column < geometry->size; column++) {
        if (column) buffer_add_text(out, column % geometry->box_columns ? "-" : "-+-");
        buffer_add(out, "--", (size_t)cell_width);
    }
    buffer_add_char(out, '\n');
}

// `line` has `width` characters for each cell of the row.
static void write_row(Buffer *out, int size, int box_columns, const char *line, int width) {
    char *start = buffer_room(out, (size_t)size * sizeof "16 | "), *to = start;
    for (int box = 0; box < size; box += box_columns) {
        if (box) to = (char *)memcpy(to, "| ", 2) + 2;
        for (int column = 0; column < box_columns; column++) {
            if (width == 2) *to++ = *line++;
            *to++ = *line++;
            *to++ = ' ';
        }
    }
    to[-1] = '\n';
    out->size += (size_t)(to - start);
}

static void spell_two_digits(char *to, const uint8_t *values, int cells) {
    for (int cell = 0; cell < cells; cell++) {
        *to++ = values[cell] < 10 ? ' ' : '1';
        *to++ = (char)(values[cell] ? '0' + values[cell] % 10 : '.');
    }
}

void write_grid_rows(Buffer *out, const lanedoku_geometry *geometry, Symbols symbols, const char *grid) {
    bool has_boxes = geometry->regions[0] && !geometry->has_regions;
    int size = geometry->size, width = symbols == SYMBOLS_NUMBERS && size > 9 ? 2 : 1;
    uint8_t values[MOST_CELLS];
    char line[2 * MOST_CELLS] = {0};
    copy_as_values(values, grid, geometry->cells);
    if (width == 2) spell_two_digits(line, values, geometry->cells);
    else spell_values(line, symbols, values, geometry->cells);
    for (int row = 0; row < size; row++) {
        if (has_boxes && row && row % geometry->box_rows == 0) write_rule(out, geometry, width);
        write_row(out, size, has_boxes ? geometry->box_columns : size, line + (ptrdiff_t)row * size * width, width);
    }
}
