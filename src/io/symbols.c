#include "io/symbols.h"

void write_symbol(Buffer *out, Symbols symbols, int value) {
    if (value && symbols == SYMBOLS_NUMBERS) buffer_add_number(out, (uint64_t)value);
    else buffer_add_char(out, (char)(value ? series_of(symbols)[value - 1] : '.'));
}

void write_general_line(Buffer *out, const lanedoku_geometry *geometry, Symbols symbols, const uint8_t *values) {
    if (symbols == SYMBOLS_NUMBERS) {
        for (int cell = 0; cell < geometry->cells; cell++) {
            buffer_add(out, " ", cell > 0);
            write_symbol(out, symbols, values[cell]);
        }
        return;
    }
    char by_value[LARGEST_SIZE + 1] = {'.'}, *to = buffer_extend(out, (size_t)geometry->cells);
    memcpy(by_value + 1, series_of(symbols), LARGEST_SIZE);
    for (int cell = 0; cell < geometry->cells; cell++) to[cell] = by_value[values[cell]];
}

static void write_rule(Buffer *out, const lanedoku_geometry *geometry, int cell_width) {
    for (int column = 0; column < geometry->size; column++) {
        if (column) buffer_add_text(out, column % geometry->box_columns ? "-" : "-+-");
        buffer_add(out, "--", (size_t)cell_width);
    }
    buffer_add_char(out, '\n');
}

void write_general_grid(Buffer *out, const lanedoku_geometry *geometry, Symbols symbols, const uint8_t *values) {
    bool has_boxes = geometry->regions[0] && !geometry->has_regions;
    int cell_width = symbols == SYMBOLS_NUMBERS && geometry->size > 9 ? 2 : 1;
    for (int row = 0; row < geometry->size; row++) {
        if (has_boxes && row && row % geometry->box_rows == 0) write_rule(out, geometry, cell_width);
        for (int column = 0; column < geometry->size; column++, values++) {
            if (column) buffer_add_text(out, has_boxes && column % geometry->box_columns == 0 ? " | " : " ");
            buffer_add(out, " ", cell_width == 2 && *values < 10);
            write_symbol(out, symbols, *values);
        }
        buffer_add_char(out, '\n');
    }
}
