// What the page shows of a game, without any search. A list of values is a text with a letter for each cell, from 'a'.
#include "draw/rules.h"
#include "draw/svg.h"
#include "rules/variant.h"
#include "web/puzzles.h"

enum { BLANK_LETTER = 'a' };

static unsigned candidates_of(size_t cell) {
    const uint16_t *masks = (const uint16_t *)puzzles.records;
    if (lanedoku_variant_tell(*puzzles.variants, NULL, NULL, NULL, &masks) || puzzles.encoding == LANEDOKU_MASKS)
        return masks[cell];
    return puzzles.records[cell] ? 1U << (puzzles.records[cell] - 1) : (1U << shape.geometry->size) - 1;
}

static const char *series_in_use(void) {
    bool has_masks = *puzzles.variants || puzzles.encoding == LANEDOKU_MASKS;
    return lanedoku_symbols_series(has_masks ? LANEDOKU_SYMBOLS_FROM_ONE : *puzzles.symbols);
}

// Gives the puzzle's problem; or else nothing, its symbols, any variant's text, and each cell's candidates as a mask.
bool EXPORT(read_board)(void) {
    if (!take_puzzles(1, TAKES_VARIANTS)) return false;
    add_problem(0);
    if (output.size > 1) return true;
    add_result(series_in_use());
    if (*puzzles.variants) add_variant(*puzzles.variants);
    else end_result();
    for (size_t cell = 0; cell < cells_of(0); cell++) add_number_result(candidates_of(cell));
    return true;
}

static void add_rule_names(unsigned rules) {
    for (unsigned rule = 1; rule <= rules; rule *= 2)
        if (rules & rule && lanedoku_rule_name(rule)) buffer_print(&output, "%s,", lanedoku_rule_name(rule));
    end_result();
}

// The texts are the puzzle, its clues and the entries. It gives the picture, the names of the geometry's rules, and any
// variant's rules in words.
bool EXPORT(draw_board)(void) {
    if (!take_puzzles(1, TAKES_VARIANTS)) return false;
    static lanedoku_geometry room;
    const lanedoku_variant *variant = *puzzles.variants;
    Picture picture = {.geometry = variant ? variant_geometry(variant, &room) : shape.geometry,
                       .variant = variant,
                       .series = series_in_use()};
    for (size_t cell = 0; cell < cells_of(0); cell++) {
        int clue = text_at(1).start[cell] - BLANK_LETTER, entry = text_at(2).start[cell] - BLANK_LETTER;
        picture.values[cell] = (uint8_t)(clue ? clue : entry);
        picture.inks[cell] = clue ? INK_CLUE : INK_FOUND;
    }
    write_svg(&output, &picture);
    end_result();
    add_rule_names(picture.geometry->rules);
    if (variant) add_captions(&output, variant);
    end_result();
    return true;
}
