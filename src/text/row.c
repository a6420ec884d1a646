#include "text/row.h"

#include "text/markup.h"

// One try at reading a line that has no markup.
typedef struct {
    const Notation *notation;
    Span text;
    int wanted;
    bool is_row;
    Cell label; // from a caption such as "Row 3:", or 0
    CellLine *line;
} Attempt;

static Cells *begin(const Attempt *attempt) {
    CellLine *line = attempt->line;
    line->cells.count = 0;
    line->separator = 0;
    line->has_trailer = line->is_uneven = false;
    if (attempt->label) cells_add(&line->cells, attempt->label);
    return &line->cells;
}

bool is_heading(const Notation *notation, const Cells *cells) {
    Cell filled[MOST_CELLS + 1];
    int count = 0, size = notation->geometry->size;
    for (int i = 0; i < cells_kept(cells); i++)
        if (cells->at[i] != CELL_EMPTY) filled[count++] = cells->at[i];
    if (!count) return false;
    bool has_corner = count == size + 1 && ordinal_of(filled[0]) == NO_ORDINAL;
    return count == size + has_corner && are_ordinals(filled + has_corner, size);
}

// ---- Fields, each of which is one cell

// A row may have a label at either end, and any number of empty columns.
static bool fits_with_margins(const Attempt *attempt, const Cells *cells) {
    int filled = 0, strays = 0, last = cells_kept(cells) - 1;
    while (last > 0 && cells->at[last] == CELL_EMPTY) last--;
    for (int i = 0; i <= last; i++) {
        if (cells->at[i] == CELL_EMPTY) continue;
        bool may_be_label = (!filled++ || i == last) && ordinal_of(cells->at[i]) != NO_ORDINAL;
        strays += !is_grid_cell(attempt->notation, cells->at[i]) && !may_be_label;
    }
    return cells->count >= attempt->wanted && filled <= attempt->wanted + 2 &&
           (!strays || is_heading(attempt->notation, cells));
}

static bool fits_exactly(const Attempt *attempt, Cells *cells) {
    // A list may end in its separator.
    if (cells->count == attempt->wanted + 1 && cells->at[attempt->wanted] == CELL_EMPTY) cells->count--;
    return cells->count == attempt->wanted && !count_strays(attempt->notation, cells);
}

static bool read_fields(const Attempt *attempt, char separator) {
    Span text = attempt->text, bare = trimmed(text);
    if (separator == '|' && span_size(bare) > 1 && *bare.start == '|' && bare.end[-1] == '|' &&
        count_char(bare, '|') >= (size_t)attempt->wanted)
        text = (Span){bare.start + 1, bare.end - 1};
    // Where the cells are padded, two bars together are a thick line.
    bool skips_bare_bars = separator == '|' && span_find(text, ' ');
    Cells *cells = begin(attempt);
    attempt->line->separator = separator;
    for (Span field = {text.start, text.start};; field.start = ++field.end) {
        while (field.end < text.end && *field.end != separator) field.end++;
        Span word = trimmed_of(field, " \t");
        Cell cell = cell_of_word(attempt->notation, word);
        // Text after the cells, such as a rating, is as good as an empty column.
        if (attempt->is_row && cells->count >= attempt->wanted && cell_kind(cell) == CELL_STRAY) {
            attempt->line->has_trailer = true;
            cell = CELL_EMPTY;
        }
        bool is_thick_line = skips_bare_bars && !span_size(field) && cells->count && field.end < text.end;
        if (!is_thick_line && !span_is(word, "|")) cells_add(cells, cell);
        if (field.end == text.end) break;
    }
    return attempt->is_row ? fits_with_margins(attempt, cells) : fits_exactly(attempt, cells);
}

// Semicolons come first, since where they part the fields a comma may be the decimal mark.
static char find_separator(Span text, size_t least) {
    for (const char *separator = ";,\t|"; *separator; separator++)
        if (count_char(text, *separator) >= least) return *separator;
    return 0;
}

// ---- Words

static inline bool is_cell_gap(char c) {
    bool is_gap = false;
    for (size_t i = 0; i < sizeof CELL_GAPS - 1; i++) is_gap |= c == CELL_GAPS[i];
    return is_gap;
}

// As next_word with CELL_GAPS, but several times faster, since the compiler knows the gaps.
static inline bool next_cell_word(Span *rest, Span *word) {
    const char *at = rest->start;
    while (at < rest->end && is_cell_gap(*at)) at++;
    word->start = at;
    while (at < rest->end && !is_cell_gap(*at)) at++;
    word->end = rest->start = at;
    return span_size(*word);
}

// Text cannot be more cells: it is a word or a sign, or a rating such as 7.0 in a row that is not like "NaN 3.0 7.0".
static bool is_trailer(const Attempt *attempt, Span word) {
    Span before = {attempt->text.start, word.start};
    if (span_size(word) >= 3 && is_digit(*word.start) && is_digit(word.end[-1]) && word.end[-2] == '.')
        return count_char(word, '.') == 1 && !span_find_text(before, ".0") && !span_find_text(before, "NaN");
    if (span_size(word) == 1)
        return is_one_of(*word.start, "#=") || (is_letter(*word.start) && attempt->wanted == DIGITS);
    Cells cells = {0};
    cells_add_characters(&cells, word);
    return count_strays(attempt->notation, &cells) &&
           !is_grid_cell(attempt->notation, cell_of_word(attempt->notation, word));
}

// What may follow the last cell: nothing, the row's label once more, the + that joins strings in Java, or a trailer.
static bool may_end_at(const Attempt *attempt, Span rest, bool is_compact) {
    Span word, after = rest, another;
    if (!next_word(&after, CELL_GAPS, &word)) return true;
    bool is_last = !next_word(&after, CELL_GAPS, &another);
    if (is_last && is_compact && span_is(word, "+")) return true;
    if (is_last && attempt->label && ordinal_of(cell_of_word(attempt->notation, word)) == ordinal_of(attempt->label))
        return true;
    // In "... 9.. ... 9.7 6.." the row goes on.
    if (!is_last && is_dotted_piece(attempt->notation, another)) return false;
    return attempt->line->has_trailer = is_trailer(attempt, word);
}

// Each word is one cell, or with `is_compact` a group with a cell for each character.
static bool read_words(const Attempt *attempt, bool is_compact) {
    Cells *cells = begin(attempt);
    int goal = cells->count + attempt->wanted;
    size_t group = 0;
    for (Span rest = attempt->text, word; next_cell_word(&rest, &word);) {
        // -1 is one blank, except where it may be the two cells of a narrow box.
        bool is_blank = is_compact && span_is(word, "-1") && attempt->notation->geometry->box_columns != 2;
        if (is_compact && !is_blank) cells_add_characters(cells, word);
        else cells_add(cells, cell_of_word(attempt->notation, word));
        attempt->line->is_uneven |= is_compact && group && group != span_size(word);
        group = span_size(word);
        if (cells->count != goal || (!attempt->is_row && attempt->line->is_uneven)) continue;
        int strays = count_strays(attempt->notation, cells) - (attempt->label != 0);
        if ((!strays || is_heading(attempt->notation, cells)) && may_end_at(attempt, rest, is_compact)) return true;
    }
    return false;
}

// As in "| 5 3   |   7   |       |", where only its place tells a cell's column.
static bool read_frame(const Attempt *attempt) {
    Span text = trimmed(attempt->text);
    size_t parts = count_char(text, '|') - 1;
    if (!starts_with(text, "|") || text.end[-1] != '|' || !parts || (size_t)attempt->wanted % parts) return false;
    size_t width = (span_size(text) - 1) / parts - 1, slots = (size_t)attempt->wanted / parts;
    if ((width + 1) * parts + 1 != span_size(text) || !width || width < slots) return false;
    Cells *cells = begin(attempt);
    for (const char *start = text.start + 1; start < text.end; start += width + 1) {
        Cell *box = cells->at + cells->count;
        for (size_t slot = 0; slot < slots; slot++) cells_add(cells, CELL_EMPTY);
        for (Span rest = {start, start + width}, word; next_word(&rest, " ", &word);) {
            if (width == slots) rest.start = word.end = word.start + 1;
            size_t slot = (2 * (size_t)(word.end - start) - 1) * slots / (2 * width);
            Cell cell = cell_of_word(attempt->notation, word);
            if (box[slot] != CELL_EMPTY || cell >= CELL_BLANK) return false;
            box[slot] = cell;
        }
    }
    return true;
}

static bool read_unlabelled_words(const Attempt *attempt) {
    return read_words(attempt, false) || read_words(attempt, true) || (attempt->is_row && read_frame(attempt));
}

// The first word may be the row's label, as in "A | 5 3", "1. 530070000" or "Row 1 5 3", or the bullet of a list.
static bool read_labelled_words(Attempt attempt) {
    Span word, number;
    if (!next_word(&attempt.text, CELL_GAPS, &word)) return false;
    if (span_is(word, "row") && next_word(&attempt.text, CELL_GAPS, &number)) word.end = number.end;
    int ordinal = ordinal_of(cell_of_word(attempt.notation, word));
    attempt.label = ordinal != NO_ORDINAL                      ? (Cell)(CELL_LABEL + ordinal)
                    : span_is(word, "-") || span_is(word, "*") ? CELL_BULLET
                                                               : 0;
    if (!attempt.label) return false;
    // A dash or an arrow may follow a label such as "Row 1".
    Attempt further = attempt;
    Span sign;
    bool has_sign = span_size(word) > 1 && is_letter(*word.start) && next_word(&further.text, CELL_GAPS, &sign) &&
                    span_is(sign, "-");
    return (has_sign && read_unlabelled_words(&further)) || read_unlabelled_words(&attempt);
}

// At size 4, "| 1   |   4 |" has just as many bars as four fields would.
static bool has_bars_around_boxes(const Attempt *attempt) {
    Span bare = trimmed(attempt->text);
    return starts_with(bare, "| ") && bare.end[-1] == '|' && count_char(bare, '|') < (size_t)attempt->wanted;
}

static bool read_exactly(const Attempt *attempt) {
    char separator = find_separator(attempt->text, (size_t)attempt->wanted - 1);
    if (separator == '|' && has_bars_around_boxes(attempt)) separator = 0;
    return (separator && read_fields(attempt, separator)) || read_unlabelled_words(attempt) ||
           (attempt->is_row && !attempt->label && read_labelled_words(*attempt));
}

// A caption ends in : or =, as in "Answer:", "Row 3:" or "- row =".
static bool read_after_caption(Attempt attempt) {
    enum { MOST_SIGNS = 3 };
    Span whole = attempt.text, part = {whole.start, whole.start};
    for (int signs = 0; signs < MOST_SIGNS; signs++, part.start = ++part.end) {
        while (part.end < whole.end && !is_one_of(*part.end, ":=")) part.end++;
        if (part.end == whole.end) break;
        Span label = trimmed_of(part, " -*");
        // As in "1. Row 1:".
        if (span_find_text(label, ". ") && is_digit(*label.start) && holds_one_of(label, "Rr"))
            label.start = span_find_text(label, ". ") + 2;
        int ordinal = attempt.is_row ? ordinal_of(cell_of_word(attempt.notation, trimmed_of(label, "*"))) : NO_ORDINAL;
        attempt.label = ordinal == NO_ORDINAL ? 0 : (Cell)(CELL_LABEL + ordinal);
        // In "53..7... ED=7.1/1.2/1.2" the first word is a damaged row.
        if (attempt.is_row && !attempt.label && starts_with_one_of(trimmed(whole), "." DIGIT_CHARACTERS)) break;
        attempt.text.start = part.end + 1;
        if (!read_exactly(&attempt)) continue;
        if (!attempt.label) attempt.line->caption = (Span){whole.start, part.end + 1};
        return true;
    }
    return false;
}

// ---- Damage

// A blank that is not understood, as in 53oo7oooo, is one kind of stray however often it occurs. Prose has many kinds.
static bool is_mostly_cells(const Notation *notation, const Cells *cells) {
    Cell first_stray = 0;
    int other_strays = 0, signs = 0;
    for (int i = 0; i < cells_kept(cells); i++) {
        Cell cell = cells->at[i];
        bool is_cell = is_grid_cell(notation, cell);
        if (!is_cell && !first_stray) first_stray = cell;
        other_strays += !is_cell && cell != first_stray;
        signs += is_cell && cell != CELL_EMPTY && (cell < CELL_LETTER || cell >= CELL_BLANK);
    }
    return other_strays <= cells->count / 16 && signs;
}

static LineFit read_damaged(const Attempt *attempt) {
    const Cells *cells = &attempt->line->cells;
    char separator = find_separator(attempt->text, (size_t)attempt->wanted / 2);
    if (separator) read_fields(attempt, separator);
    else read_words(attempt, false);
    bool has_groups = 2 * cells->count <= attempt->wanted && !separator;
    if (has_groups) read_words(attempt, true);
    return is_mostly_cells(attempt->notation, cells) ? LINE_DAMAGED : LINE_TEXT;
}

LineFit read_cell_line(const Notation *notation, Span line, int wanted, CellLine *result) {
    result->caption = span_of("");
    result->cells.count = 0;
    if (span_size(line) > sizeof result->copy) return result->fit = LINE_TEXT;
    Attempt attempt = {notation, without_markup(line, result->copy), wanted, wanted == notation->geometry->size,
                       .line = result};
    if (read_exactly(&attempt) || read_after_caption(attempt)) return result->fit = LINE_CELLS;
    if (span_find_text(attempt.text, "**")) {
        attempt.text = without_bold(attempt.text, result->copy);
        if (read_exactly(&attempt) || read_after_caption(attempt)) return result->fit = LINE_CELLS;
    }
    return result->fit = read_damaged(&attempt);
}
