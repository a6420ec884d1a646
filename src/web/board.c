// What the page shows of a game, without any search. A list of values is a text with a letter for each cell, from 'a'.
#include "draw/svg.h"
#include "grid/grid.h"
#include "web/puzzles.h"

enum { BLANK_LETTER = 'a' };

static unsigned candidates_of(size_t cell) {
    uint16_t mask;
    if (puzzles.encoding == LANEDOKU_MASKS) return *(uint16_t *)memcpy(&mask, puzzles.records + 2 * cell, sizeof mask);
    return puzzles.records[cell] ? 1U << (puzzles.records[cell] - 1) : (1U << shape.geometry->size) - 1;
}

static const char *series_in_use(void) {
    bool has_masks = puzzles.encoding == LANEDOKU_MASKS;
    return lanedoku_symbols_series(has_masks ? LANEDOKU_SYMBOLS_FROM_ONE : *puzzles.symbols);
}

// Gives the puzzle's problem, or else nothing, its symbols, and each cell's candidates as a mask.
bool EXPORT(read_board)(void) {
    if (!take_puzzles(1, true)) return false;
    add_problem(0);
    if (output.size > 1) return true;
    add_result(series_in_use());
    for (size_t cell = 0; cell < shape.cells; cell++) add_number_result(candidates_of(cell));
    return true;
}

static unsigned digits_seen(const Picture *picture, int cell) {
    unsigned seen = 0;
    for (int other = 0; other < (int)shape.cells; other++)
        if (other != cell && picture->values[other] && geometry_are_peers(shape.geometry, NULL, cell, other))
            seen |= 1U << (picture->values[other] - 1);
    return seen;
}

// The texts are the puzzle, its clues and the entries. It gives the picture, and for each cell the mask of the digits
// that the others allow it.
bool EXPORT(draw_board)(void) {
    if (!take_puzzles(1, true)) return false;
    Picture picture = {.geometry = shape.geometry, .series = series_in_use()};
    for (size_t cell = 0; cell < shape.cells; cell++) {
        int clue = text_at(1).start[cell] - BLANK_LETTER, entry = text_at(2).start[cell] - BLANK_LETTER;
        picture.values[cell] = (uint8_t)(clue ? clue : entry);
        picture.inks[cell] = clue ? INK_CLUE : INK_FOUND;
    }
    write_svg(&output, &picture);
    end_result();
    for (size_t cell = 0; cell < shape.cells; cell++)
        add_number_result(candidates_of(cell) & ~digits_seen(&picture, (int)cell));
    return true;
}
