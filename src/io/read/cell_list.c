#include "io/read/cell_list.h"

#include <stddef.h>

#include "io/read/fields.h"

// Rising digits; else 0.
static unsigned candidate_list(Span word) {
    unsigned mask = 0;
    for (const char *c = word.start; c < word.end; c++) {
        if (!is_clue(*c) || mask >> (*c - '1')) return 0;
        mask |= 1U << (*c - '1');
    }
    return mask;
}

// Takes off what programs add to a digit: Markdown's bold, the `u` of a placed digit, or the fraction of a float.
static Span undecorated(Span word) {
    if (span_size(word) == 5 && starts_with(word, "**") && word.end[-1] == '*')
        return (Span){word.start + 2, word.end - 2};
    if (span_size(word) == 2 && *word.start == 'u' && is_clue(word.start[1])) return (Span){word.start + 1, word.end};
    const char *point = word.start + 1 + starts_with(word, "-");
    if (word.end - point < 2 || !is_digit(point[-1]) || !is_one_of(*point, ".,")) return word;
    Span fraction = {point + 1, word.end};
    if (span_size(fraction) > 4 && span_is((Span){word.end - 4, word.end}, "e+00")) fraction.end -= 4;
    return consists_of(fraction, "0") ? (Span){word.start, point} : word;
}

unsigned read_cell(Span word) {
    static const char *const missing[] = {"", "-1", "nan", "na", "<na>", "none", "null"};
    word = span_size(word) > 1 ? undecorated(word) : word;
    if (span_size(word) == 1 && (is_blank(*word.start) || *word.start == '-')) return ALL_DIGITS;
    if (span_size(word) && is_digit(*word.start)) return candidate_list(word);
    for (size_t i = 0; i < sizeof missing / sizeof missing[0]; i++)
        if (span_is(word, missing[i])) return ALL_DIGITS;
    return 0;
}

static void add_cell(CellList *list, unsigned candidates) {
    if (list->count < CELLS) list->candidates[list->count] = (uint16_t)candidates;
    list->count++;
}

static void add_stray(CellList *list, char c, bool suits_16x16) {
    if (!list->strays++) list->first_stray = c;
    list->big_values += suits_16x16;
    add_cell(list, ALL_DIGITS);
}

static void add_char(CellList *list, char c) {
    list->blanks += is_blank(c);
    list->dashes += c == '-';
    if (c >= '1' && c <= '9') add_cell(list, 1U << (c - '1'));
    else if (is_blank(c) || c == '-') add_cell(list, ALL_DIGITS);
    else add_stray(list, c, is_one_of(c, "ABCDEFGabcdefg"));
}

// A word is one cell, or where `is_compact` a cell for each character.
static void add_word(CellList *list, Span word, bool is_compact) {
    size_t size = span_size(word);
    if (size == 1 || (is_compact && size && !span_is(word, "-1"))) {
        for (const char *c = word.start; c < word.end; c++) add_char(list, *c);
        return;
    }
    unsigned candidates = read_cell(word);
    if (!candidates) return add_stray(list, word.start[is_clue(*word.start)], size == 2 && *word.start == '1');
    add_cell(list, candidates);
    bool is_list = size && candidate_list(word);
    list->has_lists |= is_list;
    list->empties += !size;
    list->floats += size == 3 && word.start[1] == '.';
    list->blanks += size && !is_list && candidates == ALL_DIGITS;
}

static bool is_gap(Span rest) { return space_size(rest) || *rest.start == '|' || *rest.start == '!'; }

bool next_word(Span *rest, Span *word) {
    while (span_size(*rest) && is_gap(*rest)) rest->start += space_size(*rest) == 2 ? 2 : 1;
    word->start = rest->start;
    while (span_size(*rest) && !is_gap(*rest)) rest->start++;
    word->end = rest->start;
    return span_size(*word);
}

// Dashes also join numbers and draw lines, so they are blanks only in a whole row or puzzle that has no other blank.
static void judge_dashes(CellList *list) {
    if (!list->dashes || (!list->blanks && (list->count == 9 || list->count == CELLS))) return;
    if (!list->strays) list->first_stray = '-';
    list->strays += list->dashes;
    list->dashes = 0;
}

static void read_words(Span line, char separator, bool is_compact, CellList *list) {
    memset(list, 0, offsetof(CellList, candidates));
    int first_size = 0;
    bool ends_empty = false;
    for (Span word; separator ? next_field(&line, separator, &word) : next_word(&line, &word);) {
        if (separator) word = unquoted(word);
        if (span_size(word) == 1 && is_one_of(*word.start, "|!")) continue;
        int before = list->count;
        add_word(list, word, is_compact);
        ends_empty = !span_size(word);
        if (!first_size) first_size = list->count;
        list->has_unequal_groups |= !ends_empty && list->count - before != first_size;
    }
    if (ends_empty && (list->count == 9 + 1 || list->count == CELLS + 1)) {
        list->count--;
        list->empties--;
    }
    judge_dashes(list);
}

char find_cell_separator(Span line) {
    // Where the decimal mark is a comma, semicolons part the fields.
    if (span_find(line, ',') && (count_char(line, ';') < 8 || count_char(line, ',') > count_char(line, ';') + 1))
        return ',';
    if (span_find(line, ';')) return ';';
    return span_find(line, '\t') ? '\t' : 0;
}

static bool is_row_or_puzzle(const CellList *list) {
    return !list->strays && (list->count == 9 || list->count == CELLS);
}

static void read_separated(Span line, char separator, CellList *list) {
    enum { MOST_GROUPS = 27, FEWEST_CELLS = 5 };
    read_words(line, separator, false, list);
    if (is_row_or_puzzle(list) || list->count == 16 || list->count > MOST_GROUPS ||
        (list->floats && list->floats == list->count))
        return;
    CellList compact;
    read_words(line, separator, true, &compact);
    if (is_row_or_puzzle(&compact) || list->count < FEWEST_CELLS) *list = compact;
}

void read_cell_list(Span line, CellList *list) {
    char separator = find_cell_separator(line);
    read_separated(line, separator, list);
    if (is_row_or_puzzle(list) || !separator) return;
    // A tab may be mere indentation, and a spreadsheet pads a column of rows with empty fields.
    Span bare = trimmed(line);
    while (span_size(bare) && bare.end[-1] == separator) bare.end--;
    CellList spaced;
    read_separated(bare, 0, &spaced);
    if (is_row_or_puzzle(&spaced) && (separator != '\t' || !span_find(bare, '\t') || span_find(bare, ' ')))
        *list = spaced;
}
