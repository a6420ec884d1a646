#include "text/cells.h"

#include <stdio.h>

#define FOUR_FROM(first, cell) [first] = (cell) + 1, (cell) + 2, (cell) + 3, (cell) + 4
#define LETTERS_FROM(a)                                                                                                \
    FOUR_FROM(a, CELL_LETTER), FOUR_FROM((a) + 4, CELL_LETTER + 4), FOUR_FROM((a) + 8, CELL_LETTER + 8),               \
        FOUR_FROM((a) + 12, CELL_LETTER + 12)

// clang-format off
const uint8_t CELL_OF_CHAR[UINT8_MAX + 1] = {
    ['0'] = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, LETTERS_FROM('A'), LETTERS_FROM('a'),
    ['.'] = CELL_BLANK + 1, ['_'] = CELL_BLANK + 1, ['*'] = CELL_BLANK + 1, ['x'] = CELL_BLANK + 1, ['X'] = CELL_BLANK + 1,
    ['-'] = CELL_DASH + 1, ['+'] = CELL_PLUS + 1, ['?'] = CELL_QUERY + 1};
// clang-format on

// ---- Words

bool is_missing_word(Span word) {
    return (starts_with_one_of(word, "nN") || starts_with(word, "undefined")) &&
           span_is_any(word, (const char *const[]){"nan", "na", "n/a", "none", "null", "nil", "undefined", NULL});
}

// Programs write a whole number as 5.0, 5,0, 5. or 5.000000e+00.
static Span without_zero_fraction(Span word) {
    const char *point = word.start + starts_with(word, "-");
    while (point < word.end && is_digit(*point)) point++;
    if (point == word.end || point == word.start || !is_digit(point[-1]) || !is_one_of(*point, ".,")) return word;
    Span fraction = {point + 1, word.end};
    if (span_size(fraction) > 4 && span_is((Span){word.end - 4, word.end}, "e+00")) fraction.end -= 4;
    return consists_of(fraction, "0") ? (Span){word.start, point} : word;
}

// Up to three digits as a number; else NO_ORDINAL.
static int small_number(Span word) {
    if (!span_size(word) || span_size(word) > 3) return NO_ORDINAL;
    int number = 0;
    for (const char *c = word.start; c < word.end; c++) {
        if (!is_digit(*c)) return NO_ORDINAL;
        number = 10 * number + *c - '0';
    }
    return number < CELL_DETAIL ? number : NO_ORDINAL;
}

// Rising digits, with the marks that solvers put on a pattern, as in *457, #45 or 1-49. SudoCue writes a placed 5 as
// u5.
static unsigned candidates_of(Span word) {
    unsigned mask = 0;
    bool is_marked = false;
    if (span_size(word) == 2 && starts_with(word, "-")) return 0; // That is a negative number.
    for (const char *c = word.start + starts_with(word, "u"); c < word.end; c++) {
        if (is_one_of(*c, "*#^@+-")) is_marked = true;
        else if (*c < '1' || *c > '9' || mask >> (*c - '1') & (is_marked ? 1 : ALL_DIGITS)) return 0;
        else mask |= 1U << (*c - '1');
    }
    return mask;
}

// Such as r3, Row 3, c3, V3, 3) or C:.
static Cell label_of(Span word) {
    static const char *const prefixes[] = {"", "r", "row", "c", "col", "column", "v", "x", "cell", NULL};
    Span prefix = word = trimmed_of(word, ":)");
    while (span_size(prefix) && is_digit(prefix.end[-1])) prefix.end--;
    int ordinal =
        span_size(word) == 1 ? ordinal_of(cell_of_char(*word.start)) : small_number((Span){prefix.end, word.end});
    if (ordinal == NO_ORDINAL) return 0;
    return span_size(word) == 1 || span_is_any(trimmed_of(prefix, " _"), prefixes) ? (Cell)(CELL_LABEL + ordinal) : 0;
}

// NumPy writes 12 as 1.200000e+01.
static bool is_exponent_form(Span word) {
    return span_size(word) > 6 && starts_with(word, "1.") && span_is((Span){word.end - 4, word.end}, "e+01") &&
           word.start[2] >= '0' && word.start[2] <= '6' && consists_of((Span){word.start + 3, word.end - 4}, "0");
}

Cell cell_of_word(const Notation *notation, Span word) {
    if (is_exponent_form(word)) return (Cell)(10 + word.start[2] - '0');
    if (span_size(word) > 1) word = without_zero_fraction(word);
    if (span_size(word) <= 1) return span_size(word) ? cell_of_char(*word.start) : CELL_EMPTY;
    if (span_is(word, "-1") || span_is(word, "..") || span_is(word, "__") || is_missing_word(word)) return CELL_BLANK;
    if (span_is(word, "--")) return CELL_DASH;
    unsigned candidates = notation->geometry->size == DIGITS ? candidates_of(word) : 0;
    if (candidates) return (Cell)(is_single(candidates) ? digit_in(candidates) : CELL_LIST + (int)candidates);
    int number = span_size(word) == 2 ? small_number(word) : NO_ORDINAL;
    if (number != NO_ORDINAL && number <= LARGEST_SIZE) return (Cell)number;
    Cell label = label_of(word);
    if (label) return label;
    const char *stray = word.start;
    while (stray + 1 < word.end && is_digit(*stray)) stray++;
    return (Cell)(CELL_STRAY + (uint8_t)*stray);
}

// At size 9, letters are far more often text, labels or a map of regions than values.
static int letters_allowed(const Notation *notation) {
    int size = notation->geometry->size;
    return size != DIGITS || notation->symbols == SYMBOLS_LETTERS ? size : 0;
}

bool is_grid_cell(const Notation *notation, Cell cell) {
    if (cell >= CELL_STRAY) return cell_kind(cell) == CELL_LIST;
    return cell >= CELL_BLANK || cell < CELL_LETTER + letters_allowed(notation);
}

bool has_only_cells(const Notation *notation, Span word) {
    for (const char *c = word.start; c < word.end; c++)
        if (!is_grid_cell(notation, cell_of_char(*c))) return false;
    return true;
}

bool is_dotted_piece(const Notation *notation, Span word) {
    return has_only_cells(notation, word) && (starts_with(word, ".") || span_find_text(word, "..")) &&
           !consists_of(word, ".");
}

int ordinal_of(Cell cell) {
    if (cell < CELL_BLANK) return cell < CELL_LETTER ? cell : cell - CELL_LETTER + 1;
    return cell_kind(cell) == CELL_LABEL ? cell & CELL_DETAIL : NO_ORDINAL;
}

bool are_ordinals(const Cell *cells, int count) {
    int first = ordinal_of(cells[0]);
    for (int i = 1; i < count; i++) {
        // Some tables end A to H with J, since I looks like 1.
        bool skips_i = count == DIGITS && i == DIGITS - 1 && cells[i] == cell_of_char('J');
        if (ordinal_of(cells[i]) != first + i && !skips_i) return false;
    }
    return first == 0 || first == 1;
}

void cells_add_characters(Cells *cells, Span word) {
    Cell *to = cells->at + cells_kept(cells);
    Span kept = span_start(word, (size_t)(MOST_CELLS + 1 - cells_kept(cells)));
    for (const char *c = kept.start; c < kept.end; c++) *to++ = cell_of_char(*c);
    cells->count += (int)span_size(word);
}

int count_strays(const Notation *notation, const Cells *cells) {
    int64_t strays = 0;
    for (int i = 0; i < cells_kept(cells); i++) strays += !is_grid_cell(notation, cells->at[i]);
    return strays ? (int)(strays * cells->count / cells_kept(cells)) : 0;
}

// ---- From cells to a grid

// A set of cells has bit c for the cell c, and its top bit for all from CELL_STRAY on.
typedef uint64_t CellSet;
enum { TOP_BIT = 63 };
#define CELL_RANGE(first, last) (((CellSet)2 << (last)) - ((CellSet)1 << (first)))
#define ONLY(cell) ((CellSet)1 << (cell))

static CellSet set_of(const Cells *cells) {
    CellSet set = 0;
    for (int i = 0; i < cells_kept(cells); i++) set |= ONLY(cells->at[i] < TOP_BIT ? cells->at[i] : TOP_BIT);
    return set;
}

static int count_zeros(const Cells *cells) {
    int count = 0;
    for (int i = 0; i < cells_kept(cells); i++) count += cells->at[i] == 0;
    return count;
}

// A 0 is a blank where the highest symbol of a series from 1 occurs, or where there are more of them than of any value.
static Symbols tell_symbols(const Notation *notation, const Cells *cells, CellSet seen) {
    int size = notation->geometry->size;
    bool has_digits = seen & CELL_RANGE(1, 9), has_numbers = seen & CELL_RANGE(10, LARGEST_SIZE);
    if (seen & CELL_RANGE(CELL_LETTER, CELL_BLANK - 1) && letters_allowed(notation) && !has_digits && !has_numbers)
        return SYMBOLS_LETTERS;
    if (size <= DIGITS) return SYMBOLS_FROM_ONE;
    bool has_zeros = seen & ONLY(0), has_blanks = seen & CELL_RANGE(CELL_BLANK, CELL_QUERY);
    if (has_numbers)
        return has_zeros && has_blanks && !(seen & ONLY(size)) && count_zeros(cells) <= size ? SYMBOLS_UNKNOWN
                                                                                             : SYMBOLS_NUMBERS;
    if (seen & ONLY(CELL_LETTER + size - 10) || (has_zeros && !has_blanks && count_zeros(cells) > size))
        return SYMBOLS_FROM_ONE;
    return has_zeros ? SYMBOLS_FROM_ZERO : has_digits ? SYMBOLS_UNKNOWN : SYMBOLS_FROM_ONE;
}

// Fills in what each cell means, and returns the cells that mean something.
static CellSet list_values(int size, Symbols symbols, CellSet seen, uint8_t value_of[TOP_BIT]) {
    CellSet blanks = ONLY(CELL_BLANK) | ONLY(CELL_EMPTY) | (symbols == SYMBOLS_FROM_ZERO ? 0 : ONLY(0));
    CellSet doubtful = seen & CELL_RANGE(CELL_DASH, CELL_QUERY);
    if (!(seen & blanks)) blanks |= doubtful & -doubtful;
    memset(value_of, 0, TOP_BIT);
    CellSet values = 0;
    for (int value = 1; value <= size; value++) {
        int cell = symbols == SYMBOLS_NUMBERS ? value : CELL_OF_CHAR[(uint8_t)series_of(symbols)[value - 1]] - 1;
        value_of[cell] = (uint8_t)value;
        values |= ONLY(cell);
    }
    return values | blanks;
}

static FoundKind name_bad_cell(const Notation *notation, Cell cell, int index, Found *found) {
    int size = notation->geometry->size;
    char shown[16];
    if (cell < CELL_LETTER) snprintf(shown, sizeof shown, "'%d'", cell);
    else if (cell < CELL_BLANK) snprintf(shown, sizeof shown, "the letter %c", 'A' + cell - CELL_LETTER);
    else if (cell <= CELL_QUERY) show_char(".,-+?"[cell - CELL_BLANK], shown);
    else if (cell_kind(cell) == CELL_STRAY) show_char((char)(cell & CELL_DETAIL), shown);
    else strcpy(shown, "a word");
    return found_damage(found, "%s at r%dc%d is no symbol of a %dx%d grid%s", shown, index / size + 1, index % size + 1,
                        size, size,
                        size > DIGITS && cell < CELL_BLANK ? "; see --symbols"
                        : size == DIGITS && cell == 10     ? "; see --offset"
                                                           : "");
}

// A map has one label within each region, and another in every other.
static bool is_map_of_regions(const lanedoku_geometry *geometry, const Cells *cells, CellSet seen) {
    if (!geometry->has_regions || __builtin_popcountll(seen) != geometry->size) return false;
    Cell label_of_region[LARGEST_SIZE + 1];
    for (int cell = 0; cell < geometry->cells; cell++) label_of_region[geometry->regions[cell]] = cells->at[cell];
    for (int cell = 0; cell < geometry->cells; cell++)
        if (label_of_region[geometry->regions[cell]] != cells->at[cell]) return false;
    return true;
}

// The grid has a list of candidates, or a cell that means nothing.
static FoundKind decode_pencilmarks(const Notation *notation, const Cells *cells, CellSet known,
                                    const uint8_t *value_of, Found *found) {
    for (int i = 0; i < cells->count; i++) {
        Cell cell = cells->at[i];
        if (cell_kind(cell) != CELL_LIST && (cell >= TOP_BIT || !(known & ONLY(cell))))
            return name_bad_cell(notation, cell, i, found);
    }
    for (int i = 0; i < CELLS; i++) {
        Cell cell = cells->at[i];
        found->pencilmarks[i] = cell >= CELL_LIST ? cell & CELL_DETAIL
                                : value_of[cell]  ? 1 << (value_of[cell] - 1)
                                                  : ALL_DIGITS;
    }
    return found->kind = FOUND_PENCILMARKS;
}

static FoundKind decode_values(const Notation *notation, const Cells *cells, CellSet seen, Found *found) {
    const lanedoku_geometry *geometry = notation->geometry;
    if (cells->count != geometry->cells) return found_wrong_count(notation, found, (size_t)cells->count);
    if (is_map_of_regions(geometry, cells, seen)) return found->kind = FOUND_MAP;
    if (!found->symbols)
        return found_damage(found, "its symbols could be read in more than one way; give --symbols " SYMBOL_CHOICES);
    uint8_t value_of[TOP_BIT];
    CellSet known = list_values(geometry->size, found->symbols, seen, value_of);
    if (seen & ~known) return decode_pencilmarks(notation, cells, known, value_of, found);
    for (int i = 0; i < geometry->cells; i++) found->values[i] = value_of[cells->at[i]];
    return found->kind = FOUND_CLUES;
}

FoundKind decode_cells(const Notation *notation, const Cells *cells, Found *found) {
    CellSet seen = set_of(cells);
    found->symbols = notation->symbols ? notation->symbols : tell_symbols(notation, cells, seen);
    if (!found->symbols) found->symbols = notation->earlier;
    decode_values(notation, cells, seen, found);
    bool has_blanks =
        seen & CELL_RANGE(CELL_BLANK, CELL_QUERY) || (seen & ONLY(0) && found->symbols != SYMBOLS_FROM_ZERO);
    found->is_full = !has_blanks && found->kind != FOUND_PENCILMARKS;
    return found->kind;
}
