#include "text/lists.h"

#include "text/cells.h"

enum {
    LONGEST_LIST = 1 << 16,
    LONGEST_ROW_STRING = 4 * LARGEST_SIZE,
    LONGEST_COMMENT = 256,
    LONGEST_WORD = 32,
    MOST_DEPTH = 8
};

typedef enum { LIST_END, LIST_OPEN, LIST_CLOSE, LIST_COMMA, LIST_WORD, LIST_STRING, LIST_OTHER } ListToken;

typedef struct {
    const Notation *notation;
    Span rest, word;
    ListToken token;
    const char *end; // of the last token that belongs to the grid
    Cells cells;
    bool is_nested, is_between_rows;
    int rows, odd_row, odd_count; // The first row of a wrong length counts from 1.
} List;

// ---- Tokens

static bool is_word_character(char c) { return is_digit(c) || is_letter(c) || is_one_of(c, "._-+*?"); }

// The size of what counts as a space: white space, a comment, or the "new int[]" that Java writes before a list.
static size_t gap_size(Span text) {
    const char *end = NULL;
    if (space_size(text) || is_one_of(*text.start, "\\|")) return space_size(text) == 2 ? 2 : 1;
    text = span_start(text, LONGEST_COMMENT);
    if (*text.start == '#' || starts_with(text, "//")) end = find_line_end(text);
    if (starts_with(text, "/*")) end = (end = span_find_text(text, "*/")) ? end + 2 : text.end;
    if (starts_with(text, "new ") && (end = span_find_text(span_start(text, LONGEST_WORD), "[] {"))) end += 2;
    return end ? (size_t)(end - text.start) : 0;
}

static ListToken scan_token(Span *rest, Span *word) {
    for (size_t gap; span_size(*rest) && !is_digit(*rest->start) && (gap = gap_size(*rest));) rest->start += gap;
    *word = (Span){rest->start, rest->start};
    if (!span_size(*rest)) return LIST_END;
    char c = *rest->start++;
    if (c == ',' || c == ';') return LIST_COMMA;
    if (is_word_character(c)) {
        while (span_size(*rest) && is_word_character(*rest->start)) rest->start++;
        word->end = rest->start;
        return LIST_WORD;
    }
    if (!is_one_of(c, "'\"")) return is_one_of(c, "[{(") ? LIST_OPEN : is_one_of(c, "]})") ? LIST_CLOSE : LIST_OTHER;
    Span inside = span_start(*rest, LONGEST_ROW_STRING);
    *word = (Span){rest->start, find_control_or(inside, c, c)};
    if (word->end == inside.end || *word->end != c) return LIST_OTHER;
    rest->start = word->end + 1;
    return LIST_STRING;
}

static ListToken advance(List *list) {
    list->end = list->rest.start;
    return list->token = scan_token(&list->rest, &list->word);
}

// ---- Innermost lists

static void end_row(List *list, int count) {
    list->rows++;
    if (count == list->notation->geometry->size || list->odd_row) return;
    list->odd_row = list->rows;
    list->odd_count = count;
}

// A string is one cell, or a row with a cell for each character or for each word.
static bool add_string(List *list, Span string) {
    int before = list->cells.count, size = list->notation->geometry->size;
    if (span_size(string) <= 2) {
        cells_add(&list->cells, cell_of_word(list->notation, trimmed(string)));
        return true;
    }
    if (span_size(string) > (size_t)size && holds_one_of(string, " ,"))
        for (Span word; next_word(&string, " ,|", &word);) cells_add(&list->cells, cell_of_word(list->notation, word));
    else if (2 * span_size(string) > 3 * (size_t)size) return false;
    else
        for (const char *c = string.start; c < string.end; c++)
            cells_add(&list->cells, *c == ' ' ? CELL_EMPTY : cell_of_char(*c));
    end_row(list, list->cells.count - before);
    return true;
}

static Cell cell_of_item(const Notation *notation, Span word) {
    Cell cell = cell_of_word(notation, word);
    if (cell >= CELL_LETTER || !notation->offset) return cell;
    return (Cell)(cell >= notation->offset ? cell - notation->offset : CELL_STRAY + *word.start);
}

// Reads cells up to the first token that is none, and returns how many. JavaScript leaves a hole between two commas.
static int read_items(List *list) {
    int before = list->cells.count;
    for (ListToken last = LIST_COMMA;; last = list->token, advance(list)) {
        if (list->token == LIST_WORD) cells_add(&list->cells, cell_of_item(list->notation, list->word));
        else if (list->token == LIST_COMMA && last == LIST_COMMA) cells_add(&list->cells, CELL_EMPTY);
        else if (list->token != LIST_COMMA && !(list->token == LIST_STRING && add_string(list, list->word))) break;
    }
    return list->cells.count - before;
}

// Rows have only punctuation between them, such as the dash of a YAML list.
static bool find_next_row(List *list) {
    const char *end = list->rest.start;
    while (advance(list) == LIST_COMMA || (list->token == LIST_WORD && span_is(list->word, "-"))) continue;
    list->end = end;
    list->is_between_rows = list->token != LIST_OPEN;
    return !list->is_between_rows;
}

// The first row has been read. With a bracket around the rows, they go on until it closes.
static bool read_more_rows(List *list, bool has_outer_bracket) {
    while (list->token == LIST_CLOSE) {
        if (!has_outer_bracket && list->rows == list->notation->geometry->size) return true;
        if (!find_next_row(list)) return has_outer_bracket && list->token == LIST_CLOSE;
        advance(list);
        int rows = list->rows, count = read_items(list);
        if (list->rows == rows) end_row(list, count);
    }
    return false;
}

// ---- The whole list

// The text ends within the list, or the line within a string, as in [['5', '3', '. In [[5, 3, 0, 0, 7]], the outer
// bracket shows that more rows were meant.
static bool is_cut_short(const List *list) {
    bool ends_in_string = list->token == LIST_OTHER &&
                          (list->word.end == list->rest.end || is_line_end(*list->word.end)) &&
                          ends_with_one_of((Span){list->end, list->rest.start}, "'\"");
    if (list->is_between_rows && !list->is_nested) return false;
    if (list->token == LIST_END || ends_in_string) return list->cells.count > (list->is_nested ? 0 : 1);
    return list->is_nested && list->rows <= 1 && 2 * list->cells.count > list->notation->geometry->size;
}

static FoundKind decode_list(const List *list, bool is_closed, Found *found) {
    const Notation *notation = list->notation;
    int size = notation->geometry->size, count = list->cells.count;
    bool has_other_size = list->rows != size && count == list->rows * list->rows;
    // One row alone is just a list of numbers, and so are short rows such as coordinates.
    bool is_like_grid =
        list->rows ? list->rows > 1 && (has_other_size ? list->rows >= SMALLEST_SIZE : 2 * count > list->rows * size)
                   : 2 * count > 3 * size;
    if ((!is_like_grid && !is_cut_short(list)) || (has_other_size && count > MOST_CELLS)) return FOUND_NOTHING;
    if (!has_other_size && count_strays(notation, &list->cells) > count / 8) return FOUND_NOTHING;
    if (is_like_grid && has_other_size) return found_wrong_count(notation, found, (size_t)count);
    if (list->odd_row)
        return found_damage(found, "row %d of the list has %d cells, not %d", list->odd_row, list->odd_count, size);
    if (list->rows && list->rows != size) return found_damage(found, "the list has %d rows, not %d", list->rows, size);
    if (decode_cells(notation, &list->cells, found) != FOUND_DAMAGE || !is_closed) return found->kind;
    return is_nearly_whole(notation, (size_t)count) && 4 * count <= 5 * size * size ? FOUND_DAMAGE : FOUND_PIECE;
}

FoundKind read_list(const Notation *notation, Span text, Found *found) {
    List list;
    list.notation = notation;
    list.rest = span_start(text, LONGEST_LIST);
    list.cells.count = list.rows = list.odd_row = 0;
    const char *inner = NULL, *outer = NULL;
    for (int depth = 0; advance(&list) == LIST_OPEN && depth < MOST_DEPTH; depth++) {
        outer = inner;
        inner = list.word.start;
    }
    list.is_nested = outer;
    list.is_between_rows = false;
    int count = read_items(&list);
    bool is_row = !list.rows && count && count <= LARGEST_SIZE && count != notation->geometry->cells;
    if (is_row) end_row(&list, count);
    bool is_closed = is_row ? read_more_rows(&list, outer) : list.token == LIST_CLOSE;
    found->where = (Span){is_row && outer ? outer : inner, is_closed ? list.rest.start : list.end};
    // The last token may go on in the text that is still to come, unless it closed the list.
    bool is_near_end = text.end - list.rest.start <= LONGEST_ROW_STRING && find_line_end(list.rest) == text.end;
    if (notation->text_goes_on && !is_closed && is_near_end && span_size(text) < LONGEST_LIST)
        return found->kind = FOUND_UNFINISHED;
    found->kind = decode_list(&list, is_closed, found);
    if (!found->kind) found->where.end = text.start + 1;
    return found->kind;
}
