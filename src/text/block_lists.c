#include "text/block_lists.h"

#include "text/cells.h"

// Returns the number of dashes, or 0 if the line is no item with one cell.
static int read_item(const Notation *notation, Span line, Cell *cell) {
    int dashes = 0;
    for (line = trimmed(line); starts_with(line, "- "); dashes++) line = trimmed((Span){line.start + 1, line.end});
    if (!dashes) return 0;
    *cell = cell_of_word(notation, trimmed_of(line, "\"'"));
    return *cell <= CELL_EMPTY && is_grid_cell(notation, *cell) ? dashes : 0;
}

FoundKind read_block_list(const Notation *notation, Span text, Found *found) {
    int size = notation->geometry->size, row = 0;
    Cells cells;
    cells.count = 0;
    Span rest = text, line, where = {text.start, text.start};
    for (Cell cell; cells.count < size * size; cells_add(&cells, cell), where.end = line.end) {
        if (!next_line(&rest, notation->text_goes_on, &line)) {
            if (notation->text_goes_on) return found->kind = FOUND_UNFINISHED;
            break;
        }
        int dashes = read_item(notation, line, &cell);
        if (!dashes) break;
        if (!row && dashes > 1 && cells.count % size) row = cells.count / size + 1;
    }
    if (cells.count <= size) return found->kind = FOUND_NOTHING;
    found->where = where;
    return row ? found_damage(found, "row %d of the list does not have %d cells", row, size)
               : decode_cells(notation, &cells, found);
}
