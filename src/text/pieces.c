#include "text/pieces.h"

#include "text/markup.h"
#include "text/row.h"

// Such as "-- 3 --", which numbers a page or a puzzle.
static bool is_number_between_dashes(Span text) {
    Span number = trimmed_of(text, "-");
    return number.start > text.start && number.start - text.start == text.end - number.end &&
           consists_of(trimmed(number), DIGIT_CHARACTERS);
}

// Letters are cells at the large sizes, so a line with any must look less like a word than Done. or Page 2 does.
static bool is_like_cells(Span text, bool is_spread) {
    size_t upper = 0, lower = 0, digits = 0, blanks = 0;
    for (const char *c = text.start; c < text.end; c++) {
        upper += *c >= 'A' && *c <= 'P';
        lower += *c >= 'a' && *c <= 'p';
        digits += is_digit(*c);
        blanks += cell_of_char(*c) == CELL_BLANK;
    }
    // Dashes are blanks in 45-9--- and 4 5 - -, but not in a date or a range.
    if (span_find(text, '-')) {
        bool is_joining = is_digit(*text.start) && is_digit(text.end[-1]) && !span_find_text(text, "--") &&
                          !span_find_text(text, "- -");
        return digits + upper && !lower && !blanks && !is_joining && !is_number_between_dashes(text);
    }
    if (is_spread) return digits || blanks || span_find(text, ',') || span_find(text, '+');
    if (upper + lower) return !(upper && lower) && (blanks > 1 || (upper && digits && !span_find(text, ' ')));
    return digits || span_find(text, '.');
}

// As in "Row 1: 53", "r1 5 3" or "A | 5 3".
static Span without_row_label(const Notation *notation, Span text) {
    Span rest = text, word, number;
    if (!next_word(&rest, CELL_GAPS, &word)) return text;
    if (span_is(word, "row") && next_word(&rest, CELL_GAPS, &number)) word.end = number.end;
    Cell cell = cell_of_word(notation, word);
    bool is_label = is_letter(*word.start) && ordinal_of(cell) != NO_ORDINAL &&
                    (span_size(word) > 1 || starts_with_one_of(trimmed_of(rest, " "), "|,;\t"));
    return is_label && !(is_grid_cell(notation, cell) && !span_find(text, '|')) ? trimmed(rest) : text;
}

FoundKind read_piece_line(const Notation *notation, Span line, Found *found) {
    char copy[LONGEST_CELL_LINE];
    line = trimmed(line);
    found->kind = FOUND_NOTHING;
    if (span_size(line) > sizeof copy || is_rule(line)) return FOUND_NOTHING;
    Span text = without_row_label(notation, trimmed(without_markup(line, copy)));
    Cells cells = {0};
    int words = 0;
    for (Span rest = text, word; next_word(&rest, CELL_GAPS, &word); words++) {
        Cell cell = cell_of_word(notation, word);
        if (cell <= CELL_BLANK) cells_add(&cells, cell);
        else cells_add_characters(&cells, word);
    }
    if (!cells.count || count_strays(notation, &cells) || is_heading(notation, &cells)) return FOUND_NOTHING;
    // <id>12</id> and 12/31 have markup, and are no cells.
    bool is_one_value = span_find(line, '<') ? words == 1 && !span_find(text, ',') : span_find(line, '/') != NULL;
    if (is_one_value ? !is_dotted_piece(notation, text) : !is_like_cells(text, cells.count == words))
        return FOUND_NOTHING;
    found_piece(notation, found, line, (size_t)cells.count);
    if (span_size(line) > 2 * (size_t)CELLS / 3 && span_size(line) <= CELLS && consists_of(line, " 123456789"))
        return found_damage(found, "its blanks are spaces; write them as . or 0");
    return FOUND_PIECE;
}
