#include "text/decode.h"

#include "text/block_lists.h"
#include "text/choice.h"
#include "text/lists.h"
#include "text/markup.h"
#include "text/pieces.h"
#include "text/row.h"
#include "text/rows.h"
#include "text/runs.h"
#include "text/variants/grids.h"

// After white space a # starts a comment, unless it numbers the puzzle or names its level, as in #12 or #hard.
static bool starts_comment(const Notation *notation, Span text) {
    return !notation->is_reply && *text.start == '#' && (span_size(text) == 1 || !is_visible(text.start[1]));
}

// A word is a piece, however short, where it stands as the next item of a list, or as a value:
//
//     puzzles = ['53..7...', '6.      53..7..., 6..      ?p=6..
static bool is_cut_item(const Notation *notation, Span before, Span word, const char *end) {
    bool is_before_comma = word.end < end && *word.end == ',' && span_find_text(word, "...");
    if (word.end < end && !is_line_end(*word.end) && !is_before_comma) return false;
    bool is_quoted = ends_with_one_of(before, "'\"`");
    before = trimmed((Span){before.start, before.end - is_quoted});
    if (is_quoted) return (!span_size(before) || ends_with_one_of(before, "[{(,:=-")) && has_only_cells(notation, word);
    return (span_is(before, ",") || ends_with_one_of(before, "=")) && is_dotted_piece(notation, word);
}

// f-puzzles' JSON after a name or a grid runs to the line's last brace. Only a title and prose come before its grid.
static FoundKind find_f_puzzles(const Notation *notation, Span text, Found *found) {
    enum { LONGEST_START = 8192 };
    Span start = span_start(text, LONGEST_START);
    if (!is_variant_field((Span){start.start, find_line_end(start)})) return found->kind = FOUND_NOTHING;
    Span json = {text.start, find_line_end(text)};
    if (json.end == text.end && notation->text_goes_on) return found->kind = FOUND_UNFINISHED;
    while (json.end[-1] != '}' && json.end[-1] != '{') json.end--;
    return found_variant(found, json);
}

FoundKind find_next_in_line(const Notation *notation, Span text, Found *found) {
    Span rest = text;
    bool has_brace = false;
    while (span_size(rest) && !is_line_end(*rest.start) && !starts_comment(notation, rest)) {
        if (*rest.start == '{' && !has_brace && find_f_puzzles(notation, rest, found)) return found->kind;
        has_brace |= *rest.start == '{';
        if (is_one_of(*rest.start, "[{(") && read_list(notation, rest, found)) return found->kind;
        Span word = {rest.start, find_word_end(rest)};
        if (word.end == rest.end && notation->text_goes_on) return found->kind = FOUND_UNFINISHED;
        if ((span_size(word) || *rest.start == '>') && find_variant(rest, found))
            return found->where.end == rest.end && notation->text_goes_on ? found->kind = FOUND_UNFINISHED
                                                                          : found->kind;
        if (span_size(word) && read_run(notation, word, found)) return found->kind;
        if (span_size(word) && is_cut_item(notation, (Span){text.start, word.start}, word, text.end))
            return found_piece(notation, found, word, span_size(word));
        rest.start = span_size(word) ? word.end : rest.start + 1;
    }
    return found->kind = notation->text_goes_on && find_line_end(rest) == rest.end ? FOUND_UNFINISHED : FOUND_NOTHING;
}

// These are none: c0,c1,c2,... heads a table with a column for each cell, and 123456789 123456789 ... is one row of
// pencilmarks.
static bool is_whole_puzzle(const Notation *notation, const CellLine *line) {
    const Cells *cells = &line->cells;
    bool is_filled = false, is_open_row = !line->separator;
    for (int i = 0; i < cells_kept(cells); i++) {
        Cell cell = cells->at[i];
        is_filled |= (cell != CELL_EMPTY && cell < CELL_DASH) || cell_kind(cell) == CELL_LIST;
        is_open_row &= cell == 1 + i % DIGITS;
    }
    return is_filled && !is_open_row && is_nearly_whole(notation, (size_t)cells->count) &&
           !are_ordinals(cells->at, cells_kept(cells));
}

// At a small size, a hash or a time has a puzzle's length, but several digits that are too high.
static bool is_serial_number(const Notation *notation, const Cells *cells) {
    int high = 0;
    for (int i = 0; i < cells_kept(cells); i++)
        high += cells->at[i] > notation->geometry->size && cells->at[i] <= DIGITS;
    return 8 * high > cells->count && cells->count < CELLS - DIGITS;
}

// The line has a whole puzzle with something between its cells, or enough cells to be a damaged one.
static FoundKind read_spread_line(const Notation *notation, Span text, LineFit least, Found *found) {
    CellLine line;
    if (!is_nearly_whole(notation, span_size(text) + 1) ||
        read_cell_line(notation, text, notation->geometry->cells, &line) < least || !is_whole_puzzle(notation, &line))
        return found->kind = FOUND_NOTHING;
    if (is_serial_number(notation, &line.cells)) return found->kind = FOUND_NOTHING;
    found->where = trimmed(text);
    if (line.is_uneven && line.cells.count == notation->geometry->cells)
        return found_damage(found, "%d cells, but in groups of uneven length", line.cells.count);
    return decode_cells(notation, &line.cells, found);
}

// As in "Row 1 is 53..7.... so far".
static bool is_quoted_row(const Notation *notation, Span line, Span piece) {
    Span before = trimmed((Span){line.start, piece.start});
    return span_size(piece) == (size_t)notation->geometry->size && span_find(before, ' ') && is_letter(before.end[-1]);
}

// What is surely a puzzle comes first. Then come rows, since each row alone is a piece.
FoundKind find_in_first_line(const Notation *notation, Span text, Found *found) {
    Span rest = text, line;
    if (!next_line(&rest, notation->text_goes_on, &line))
        return found->kind = notation->text_goes_on ? FOUND_UNFINISHED : FOUND_NOTHING;
    if (read_hodoku_line(notation, trimmed(line), found)) return found->kind;
    const char *piece = NULL;
    for (rest = text; find_next_in_line(notation, rest, found) == FOUND_PIECE && found->where.end <= line.end;
         rest.start = found->where.end)
        if (!piece && !is_quoted_row(notation, line, found->where)) piece = rest.start;
    if (found->kind || read_spread_line(notation, line, LINE_CELLS, found)) return found->kind;
    if (starts_with(trimmed(line), "- ") && read_block_list(notation, text, found)) return found->kind;
    FoundKind rows = read_grid_rows(notation, text, found);
    if (rows && !(rows == FOUND_PIECE && piece)) return rows;
    if (read_spread_line(notation, line, LINE_DAMAGED, found)) return found->kind;
    return piece ? find_next_in_line(notation, (Span){piece, text.end}, found) : read_piece_line(notation, line, found);
}

FoundKind next_grid(const Notation *notation, GridWalk *walk, Found *found) {
    Span line;
    while (span_size(walk->rest)) {
        if ((walk->is_within_line ? find_next_in_line : find_in_first_line)(notation, walk->rest, found)) {
            *walk = (GridWalk){{found->where.end, walk->rest.end}, true};
            return found->kind;
        }
        next_line(&walk->rest, false, &line);
        walk->is_within_line = false;
    }
    return found->kind = FOUND_NOTHING;
}

// Most fields are one run and nothing else.
static bool is_one_run(const Notation *notation, Span text, Found *found) {
    return span_size(text) == (size_t)notation->geometry->cells && read_run(notation, text, found) >= FOUND_CLUES;
}

// A lone number is a size or a count, as in "16 16" above the rows.
static bool is_number_line(const Found *found) {
    enum { LONGEST_NUMBER = 3 };
    if (found->kind != FOUND_PIECE) return false;
    for (Span rest = found->where, word; next_word(&rest, " ", &word);)
        if (span_size(word) > LONGEST_NUMBER || !consists_of(word, DIGIT_CHARACTERS)) return false;
    return count_char(found->where, ' ') <= 1;
}

FoundKind decode_puzzle(const Notation *notation, Span text, Found *found, bool *has_other) {
    if (has_other) *has_other = false;
    if (is_one_run(notation, text, found)) return found->kind;
    Notation whole = *notation;
    whole.text_goes_on = false;
    Choice choice = {0};
    Found grids[SLOTS];
    for (GridWalk walk = {.rest = text}; next_grid(&whole, &walk, found);)
        if (!is_number_line(found)) grids[choice_offer(&choice, content_of(found), NAME_NONE)] = *found;
    if (has_other) *has_other = choice.has_other;
    if (chosen_puzzle(&choice)) *found = grids[chosen_puzzle(&choice)];
    return found->kind;
}

FoundKind decode_solution(const Notation *notation, Span text, Found *found) {
    if (is_one_run(notation, text, found)) return found->kind;
    Notation whole = *notation;
    whole.text_goes_on = false;
    int best = 0;
    Found grid;
    found->kind = FOUND_NOTHING;
    for (GridWalk walk = {.rest = text}; next_grid(&whole, &walk, &grid);) {
        int rank = !is_sound(&grid) ? 1 : grid.is_full ? 3 : 2;
        if (rank < best) continue;
        best = rank;
        *found = grid;
    }
    return found->kind;
}
