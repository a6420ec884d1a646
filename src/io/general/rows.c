#include "io/general/rows.h"

#include "io/read/decoration.h"

enum { LONGEST_COPIED = 2048, FIRST_LETTER_LABEL = 100, NO_LABEL = -2 };

// Puts a dot wherever a space stands for a cell between two bars. `text` is the writable line.
static void mark_blanks(char *text, size_t size, const lanedoku_geometry *geometry) {
    int parts = (int)count_char((Span){text, text + size}, '|') - 1;
    if (parts < 1 || geometry->size % parts || *text != '|' || text[size - 1] != '|') return;
    size_t cells = (size_t)(geometry->size / parts);
    for (char *part = text + 1, *end; part < text + size; part = end + 1) {
        end = memchr(part, '|', (size_t)(text + size - part));
        size_t width = (size_t)(end - part), step = width == cells ? 1 : 2;
        if (cells == 1 && width && consists_of((Span){part, end}, " ")) *part = '.';
        if (cells == 1 || (width != cells && width != 2 * cells + 1)) continue;
        bool is_spaced_evenly = true;
        for (size_t i = 0; step == 2 && i < width; i += 2) is_spaced_evenly &= part[i] == ' ';
        for (size_t i = step - 1; is_spaced_evenly && i < width; i += step)
            if (part[i] == ' ') part[i] = '.';
    }
}

void read_row(Span line, const lanedoku_geometry *geometry, Tokens *row) {
    char copy[LONGEST_COPIED];
    // In source code, a name and = come before the list.
    const char *equals = span_find(line, '=');
    Span value = equals ? trimmed((Span){equals + 1, line.end}) : span_of("");
    if (span_size(value) && is_one_of(*value.start, "[{")) line = value;
    if (span_size(line) <= sizeof copy) {
        line = in_ascii(line, copy);
        Span bare = trimmed(line);
        if (span_size(bare)) mark_blanks(copy + (bare.start - copy), span_size(bare), geometry);
    }
    tokens_clear(row);
    tokens_read(row, line, geometry->size);
}

static int label_of(uint8_t token) {
    if (token >= TOKEN_NUMBER_BASE) return token - TOKEN_NUMBER_BASE;
    return token == TOKEN_BLANK ? NO_LABEL : is_digit((char)token) ? token - '0' : FIRST_LETTER_LABEL + token - 'A';
}

// Labels count up from 0, from 1 or from A.
static bool are_labels(const uint8_t *tokens, int count) {
    int first = label_of(tokens[0]);
    for (int i = 1; i < count; i++)
        if (label_of(tokens[i]) != first + i) return false;
    return first == 0 || first == 1 || first == FIRST_LETTER_LABEL;
}

bool may_start_with_heading(const Rows *rows) {
    const Tokens *top = &rows->rows[0];
    int size = rows->size, corner = top->count == size + 1 && top->tokens[0] == TOKEN_BLANK, blanks = 0;
    if (rows->count != size || top->count != size + corner) return false;
    for (int i = 0; i < top->count; i++) blanks += top->tokens[i] == TOKEN_BLANK;
    if (blanks == top->count) return rows->is_first_ruled;
    if (!are_labels(top->tokens + corner, size)) return false;
    // A full grid may well start with its digits in order, but then no cell below repeats its column's first digit.
    for (const Tokens *row = top + 1; row < top + size; row++)
        for (int i = 0; i < size && i < row->count; i++) {
            uint8_t token = row->tokens[i];
            if (token == TOKEN_BLANK || token == '0' || token == top->tokens[i] || (!top->marks && row->marks))
                return true;
        }
    return corner || top->tokens[0] == '0';
}

static bool has_row_labels(const Tokens *rows, int size) {
    uint8_t labels[LARGEST_SIZE] = {0};
    for (int i = 0; i < size; i++) {
        if (rows[i].count != size + 1) return false;
        labels[i] = rows[i].tokens[0];
    }
    return are_labels(labels, size);
}

void join_rows(const Rows *rows, Tokens *cells, Found *damage) {
    int size = rows->size, count = rows->count > size ? size : rows->count;
    const Tokens *first = rows->rows + (rows->count - count);
    int labels = count == size && has_row_labels(first, size);
    tokens_clear(cells);
    for (int i = 0; i < count; i++) {
        const Tokens *row = &first[i];
        if (row->count + row->strays != size + labels) {
            found_damage(damage, "row %d has %d cells, not %d", i + 1, row->count, size);
            return;
        }
        if (row->strays && !cells->strays) cells->first_stray = row->first_stray;
        cells->strays += row->strays;
        for (int column = labels; column < row->count; column++) tokens_add(cells, row->tokens[column]);
    }
    if (count < size) found_damage(damage, "the grid ends after %d of %d rows", count, size);
}
