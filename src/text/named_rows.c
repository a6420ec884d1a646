#include "text/named_rows.h"

#include "text/cells.h"

#define GAPS " \t\r\n,;:=|*[]{}\"'"

// The number in "row1", "R1" or "Row 1", or else 0.
static int take_row_name(const Notation *notation, Span word, Span *rest) {
    Span number;
    if (!starts_with_one_of(word, "Rr")) return 0;
    if (span_is(word, "row") && next_word(rest, GAPS, &number)) word.end = number.end;
    Cell label = cell_of_word(notation, word);
    return cell_kind(label) == CELL_LABEL ? ordinal_of(label) : 0;
}

bool find_named_rows(const Notation *notation, Span text, Found *found) {
    int size = notation->geometry->size, row = 0;
    bool has_grid = false;
    Found grid;
    Cells cells;
    cells.count = 0;
    for (Span word; next_word(&text, GAPS, &word);) {
        int named = take_row_name(notation, word, &text);
        if (named == 1) cells.count = 0, grid.where = word;
        if (named) row = named == 1 || (row && named == row + 1 && cells.count == row * size) ? named : 0;
        if (named || !row) continue;
        word.end -= span_size(word) == (size_t)size + 1 && ends_with_one_of(word, ".");
        if (span_size(word) >= (size_t)size) cells_add_characters(&cells, word);
        else cells_add(&cells, cell_of_word(notation, word));
        // A further cell spoils the grid, and any other word ends it.
        if (cells.count > size * size && is_digit(*word.start)) has_grid = false;
        if (cells.count > row * size) row = 0;
        if (row != size || cells.count != size * size) continue;
        has_grid = decode_cells(notation, &cells, &grid) >= FOUND_CLUES;
        grid.where.end = word.end;
        *found = grid;
    }
    return has_grid;
}
