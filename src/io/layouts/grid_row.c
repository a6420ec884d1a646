#include "io/layouts/grid_row.h"

#include <ctype.h>

#include "io/read/decoration.h"
#include "io/read/fields.h"
#include "platform/memory.h"

enum { LONGEST_ROW = 400, LONGEST_TRAILER = 60, MOST_FILLED = 11 };

static int read_ordinal(Span word) {
    static const char *const prefixes[] = {"", "r", "row", "c", "col", "column", "v", "x"};
    if (span_size(word) > 1 && is_one_of(word.end[-1], ":)")) word.end--;
    if (!span_size(word)) return NO_ORDINAL;
    int last = tolower((unsigned char)word.end[-1]);
    // Some tables go from H to J, since I looks like 1.
    if (span_size(word) == 1 && last >= 'a' && last <= 'j') return last == 'j' ? 9 : last - 'a' + 1;
    if (!isdigit(last)) return NO_ORDINAL;
    word.end--;
    if (span_size(word) > 1 && is_one_of(word.end[-1], " _")) word.end--;
    for (size_t i = 0; i < sizeof prefixes / sizeof prefixes[0]; i++)
        if (span_is(word, prefixes[i])) return last - '0';
    return NO_ORDINAL;
}

static void add_field(GridRow *row, Span word) {
    Field field = {(uint16_t)read_cell(word), (int8_t)read_ordinal(word), !span_size(word), false};
    if (span_size(word) > 2 && is_digit(*word.start) && is_one_of(word.start[1], ".,") && field.candidates)
        field.ordinal = (int8_t)(*word.start - '0');
    field.is_list = span_size(word) > 1 && consists_of(word, "123456789") && field.candidates;
    // Text after the cells, such as a rating, is as good as an empty column.
    if (!field.candidates && row->field_count >= 9 && span_size(word) > 1 && field.ordinal == NO_ORDINAL)
        field = (Field){ALL_DIGITS, NO_ORDINAL, .is_empty = true};
    row->has_dashes |= span_is(word, "-");
    if (row->field_count < MOST_FIELDS) row->fields[row->field_count] = field;
    row->field_count++;
}

static void add_cells(GridRow *row, const CellList *list) {
    for (int i = 0; i < 9; i++) {
        unsigned candidates = list->candidates[i];
        int ordinal = is_single(candidates) ? digit_in(candidates) : candidates == ALL_DIGITS && !i ? 0 : NO_ORDINAL;
        row->fields[row->field_count++] = (Field){(uint16_t)candidates, (int8_t)ordinal, false, list->has_lists};
    }
    row->has_dashes |= list->dashes > 0;
}

// As in Markdown, with a bar between every two cells.
static void split_at_bars(Span line, GridRow *row) {
    Span bare = trimmed(line);
    if (count_char(bare, '|') >= 10 && *bare.start == '|' && bare.end[-1] == '|')
        line = (Span){bare.start + 1, bare.end - 1};
    // Where the cells are padded, two bars together are a thick line.
    bool is_padded = span_find(line, ' ');
    for (Span field; next_field(&line, '|', &field);)
        if (span_size(field) || !is_padded || !line.start || !row->field_count) add_field(row, unquoted(field));
    row->is_framed = true;
}

// As in "| 5 3   |   7   |       |", where only its place tells a cell's column.
static bool split_boxes(Span bare, GridRow *row) {
    size_t width = (span_size(bare) - 4) / 3, step = width == 7 ? 2 : width / 3, margin = width > 3;
    if ((width != 3 && width != 7 && width != 9) || span_size(bare) != 3 * width + 4) return false;
    Span cells[9];
    for (size_t at = 0, count = 0; at < span_size(bare); at++) {
        size_t place = at % (width + 1);
        bool is_cell = place > margin && (place - 1 - margin) % step == 0;
        if (is_cell) cells[count++] = trimmed((Span){bare.start + at, bare.start + at + 1});
        else if (bare.start[at] != (place ? ' ' : '|')) return false;
    }
    for (int i = 0; i < 9; i++) add_field(row, cells[i]);
    return row->is_framed = true;
}

// A trailer cannot be more cells: it is a word, or a number such as 7.1.
static bool is_trailer(Span cells, Span rest) {
    Span word;
    if (span_size(rest) > LONGEST_TRAILER || !next_word(&rest, &word)) return false;
    if (span_size(word) == 1) return is_one_of(*word.start, "#(=") && span_size(trimmed(rest));
    if (read_cell(word) && (!consists_of(cells, "0123456789._xX*-|!, \t") ||
                            find_bytes(cells.start, span_size(cells), ".0", 2) || !is_digit(*word.start)))
        return false;
    bool is_rating = span_size(word) >= 3 && is_clue(*word.start) && is_digit(word.end[-1]) && word.end[-2] == '.';
    return is_rating || !consists_of(word, "0123456789._xX*-,;");
}

// Finds nine cells at the start of the text, with nothing after them but a trailer, or `label` once more.
static bool find_leading_cells(Span text, Span label, CellList *list, bool *has_trailer) {
    for (Span rest = text, word, after; next_word(&rest, &word);) {
        Span others = rest;
        bool has_more = next_word(&others, &after);
        bool repeats_label = has_more && span_size(after) == span_size(label) &&
                             !memcmp(after.start, label.start, span_size(label)) && !next_word(&others, &word);
        if (has_more && !repeats_label && !is_trailer((Span){text.start, rest.start}, rest)) continue;
        read_cell_list((Span){text.start, rest.start}, list);
        *has_trailer = has_more && !repeats_label;
        if (list->count == 9 && !list->strays) return true;
    }
    return *has_trailer = false;
}

// Reads a row of words that has a label in front, or only labels.
static void split_words(Span line, GridRow *row) {
    Span rest = line, label;
    CellList list;
    Span number;
    if (next_word(&rest, &label) && span_is(label, "row") && next_word(&rest, &number)) label.end = number.end;
    if (read_ordinal(label) != NO_ORDINAL && find_leading_cells(rest, label, &list, &row->has_trailer)) {
        add_field(row, label);
        return add_cells(row, &list);
    }
    for (Span word; next_word(&line, &word) && read_ordinal(word) != NO_ORDINAL;) add_field(row, word);
    if (span_size(line) || row->field_count != 9) row->field_count = 0;
}

static void read_fields(Span line, const CellList *plain, GridRow *row) {
    char separator = find_cell_separator(line);
    size_t bars = count_char(line, '|');
    bool is_plain = plain->count == 9 && !plain->strays;
    if (separator && count_char(line, separator) >= 8)
        for (Span field; next_field(&line, separator, &field);) add_field(row, unquoted(field));
    else if (bars >= 8) split_at_bars(line, row);
    else if (is_plain) add_cells(row, plain);
    else if (bars != 4 || !split_boxes(trimmed(line), row)) split_words(line, row);
    if (row->field_count > MOST_FIELDS || row->field_count < 9) row->field_count = 0;
}

// Sets what the fields show, and returns whether they could be a row's.
static bool survey_fields(GridRow *row) {
    const Field *filled[MOST_FIELDS];
    int count = 0, strays = 0;
    for (const Field *field = row->fields; field < row->fields + row->field_count; field++) {
        if (field->is_empty) continue;
        // The first field may be the label 0.
        row->spells_blanks |= count && field->candidates == ALL_DIGITS && !field->is_list && !row->has_dashes;
        strays += !field->candidates;
        filled[count++] = field;
    }
    // A heading may have a name over the labels' column.
    const Field **labels = filled + (count == 10 && !filled[0]->candidates && filled[0]->ordinal == NO_ORDINAL);
    row->is_heading = filled + count == labels + 9 && (labels[0]->ordinal == 0 || labels[0]->ordinal == 1);
    for (int i = 1; i < 9 && row->is_heading; i++) row->is_heading = labels[i]->ordinal == labels[0]->ordinal + i;
    row->is_filler = row->field_count && !count;
    row->is_title = count == 1 && strays && filled[0]->ordinal != 0 && filled[0]->ordinal != 1;
    return row->field_count && count <= MOST_FILLED && strays <= 1;
}

// The size of the grid that a plain list could be a row of, or 0.
static int size_of_grid(const CellList *list, int open_size) {
    bool continues = open_size == 9;
    if (list->count == 16 && list->strays == list->big_values &&
        (open_size ? open_size == 16 : list->strays || list->has_lists))
        return 16;
    // A row that is this many cells from nine is still a damaged row of a grid, and not other text.
    enum { SLACK_IN_FIRST_ROW = 1, SLACK_IN_LATER_ROW = 4 };
    int slack = continues ? SLACK_IN_LATER_ROW : SLACK_IN_FIRST_ROW;
    if (list->count >= 9 - slack && list->count <= 9 + slack && list->strays <= 1) return 9;
    if (list->count != 4 || list->strays) return 0;
    for (int i = 0; i < 4; i++)
        if (list->candidates[i] > 1 << 3 && list->candidates[i] != ALL_DIGITS) return 0;
    return 4;
}

// Most text is turned away here, and so is any line with a whole puzzle among its fields.
static bool could_be_row(Span line) {
    size_t signs = 0, run = 0;
    for (const char *c = line.start; c < line.end && run <= NEARLY_WHOLE; c++) {
        signs += !isalpha((unsigned char)*c) || is_blank(*c);
        run = is_digit(*c) || *c == '.' ? run + 1 : 0;
    }
    return run <= NEARLY_WHOLE && (signs >= 4 || span_size(line) == 16);
}

// Source code may have a row as a string, which is then joined to the next.
static Span without_quotes(Span line) {
    Span bare = trimmed(line);
    while (span_size(bare) && is_one_of(bare.end[-1], " +;,)")) bare.end--;
    return count_char(bare, '"') == 2 && span_size(bare) >= 9 + 2 && *bare.start == '"' && bare.end[-1] == '"'
               ? unquoted(bare)
               : line;
}

void read_grid_row(Span line, int open_size, GridRow *row) {
    char copy[LONGEST_ROW];
    CellList plain, shorter;
    *row = (GridRow){0};
    if (span_size(line) > LONGEST_ROW || !could_be_row(line)) return;
    line = in_ascii(line, copy);
    line = without_quotes(line);
    read_cell_list(line, &plain);
    if ((plain.count != 9 || plain.strays) && find_leading_cells(line, span_of(""), &shorter, &row->has_trailer) &&
        row->has_trailer)
        plain = shorter;
    read_fields(line, &plain, row);
    bool fits_wide = survey_fields(row);
    row->size = size_of_grid(&plain, open_size);
    if (row->size != 16 && (fits_wide || row->is_heading)) row->size = 9;
    row->count = plain.count;
    row->strays = plain.strays;
    row->first_stray = plain.first_stray;
    row->has_lists = plain.has_lists;
    if (plain.count == 9) memcpy(row->cells, plain.candidates, sizeof row->cells);
    row->has_dashes |= plain.dashes > 0;
    row->is_filler |= is_plain_row(row) && plain.dashes == 9;
    row->is_all_blank = plain.blanks + plain.empties + plain.dashes == 9;
    row->is_title |= plain.strays && plain.empties == plain.count - 1 && !row->field_count;
    if (!row->is_framed && (is_plain_row(row) || !row->field_count))
        row->spells_blanks = !plain.empties && plain.blanks;
    row->spells_blanks &= !row->is_heading;
}
