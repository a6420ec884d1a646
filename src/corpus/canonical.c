// The form is built a row at a time, from all arrangements that have tied for the least rows so far.
//
// Columns that have only been blank need no order yet, so one arrangement stands for all their orders. They lead their
// stack, and stacks of nothing else lead the grid. A puzzle's first rows are nearly blank, so few arrangements arise.
#include "corpus/canonical.h"

#include <stdbool.h>
#include <string.h>

enum { FRONTIER = 48, ALL_LINES = 0x1ff };
#define NO_ROW UINT64_MAX

typedef struct {
    uint8_t columns[9];        // the source column at each place
    uint8_t names[DIGITS + 1]; // of the digits met so far
    uint8_t named, is_transposed;
    uint8_t band;   // of the last row
    uint16_t blank; // source columns
    uint16_t unused_rows;
} Arrangement;

typedef struct {
    uint8_t rows[2][9][9]; // as given, and transposed
    uint16_t clued[2][9];  // the columns in which each row has a clue
    uint64_t least[9];     // the form so far: a nibble for each cell, the first highest
} Search;

// The arrangements that give the least row at one level.
typedef struct {
    Search *search;
    int level, count;
    const uint8_t *row; // the one on trial
    unsigned clued;
    Arrangement tied[FRONTIER];
} Frontier;

static void extend(Search *search, int level, const Arrangement *arrangements, int count);

static void extend_frontier(Frontier *frontier) {
    if (frontier->count && frontier->level < 8)
        extend(frontier->search, frontier->level + 1, frontier->tied, frontier->count);
    frontier->count = 0;
}

static void offer(Frontier *frontier, Arrangement *arrangement, uint64_t row) {
    uint64_t *least = frontier->search->least;
    if (row < least[frontier->level]) {
        least[frontier->level] = row;
        frontier->count = 0;
        for (int level = frontier->level + 1; level < 9; level++) least[level] = NO_ROW;
    }
    frontier->tied[frontier->count] = *arrangement;
    frontier->tied[frontier->count].blank &= ~frontier->clued;
    if (++frontier->count == FRONTIER) extend_frontier(frontier);
}

static inline void swap_columns(Arrangement *arrangement, int a, int b, int width) {
    for (int i = 0; i < width; i++) {
        uint8_t column = arrangement->columns[a + i];
        arrangement->columns[a + i] = arrangement->columns[b + i];
        arrangement->columns[b + i] = column;
    }
}

static inline int count_in_stack(unsigned columns, int column) {
    static const uint8_t counts[8] = {0, 1, 1, 2, 1, 2, 2, 3}, firsts[9] = {0, 0, 0, 3, 3, 3, 6, 6, 6};
    return counts[columns >> firsts[column] & 7];
}

static inline bool is_blank_stack(const Arrangement *arrangement, int at) {
    return at < 9 && count_in_stack(arrangement->blank, arrangement->columns[at]) == 3;
}

static inline bool is_blank_column(const Arrangement *arrangement, int at) {
    return arrangement->blank >> arrangement->columns[at] & 1;
}

// What is still to choose at a place.
typedef enum { CHOOSE_STACK, CHOOSE_COLUMN, CHOSEN } Choice;

static void fill(Frontier *frontier, Arrangement *arrangement, int at, uint64_t row, Choice choice);

static void fill_swapped(Frontier *frontier, Arrangement arrangement, int at, int other, uint64_t row, Choice choice) {
    swap_columns(&arrangement, at, other, choice == CHOOSE_COLUMN ? 3 : 1);
    fill(frontier, &arrangement, at, row, choice);
}

// Brings forward the stack with the fewest clues in this row, and tries any others with as few.
static inline void choose_stack(Frontier *frontier, Arrangement *arrangement, int at, uint64_t row) {
    int fewest = count_in_stack(frontier->clued, arrangement->columns[at]);
    for (int other = at + 3; fewest && is_blank_stack(arrangement, other); other += 3) {
        int clues = count_in_stack(frontier->clued, arrangement->columns[other]);
        if (clues < fewest) {
            fewest = clues;
            swap_columns(arrangement, at, other, 3);
        }
    }
    for (int other = at + 3; fewest && is_blank_stack(arrangement, other); other += 3)
        if (count_in_stack(frontier->clued, arrangement->columns[other]) == fewest)
            fill_swapped(frontier, *arrangement, at, other, row, CHOOSE_COLUMN);
}

// Brings forward a column that stays blank, or else tries each.
static inline void choose_column(Frontier *frontier, Arrangement *arrangement, int at, uint64_t row) {
    int end = at + 1;
    for (; end % 3 && is_blank_column(arrangement, end); end++)
        if (!frontier->row[arrangement->columns[end]]) return swap_columns(arrangement, at, end, 1);
    if (!(frontier->search->least[frontier->level] >> 4 * (8 - at) > row << 4)) return; // no digit can tie here
    for (int other = at + 1; other < end; other++) fill_swapped(frontier, *arrangement, at, other, row, CHOSEN);
}

// Fills the places from `at` on, for as long as the row can still tie with the least.
static void fill(Frontier *frontier, Arrangement *arrangement, int at, uint64_t row, Choice choice) {
    for (; at < 9; at++, choice = CHOOSE_STACK) {
        if (choice != CHOSEN && is_blank_column(arrangement, at)) {
            if (choice == CHOOSE_STACK && at % 3 == 0) choose_stack(frontier, arrangement, at, row);
            if (frontier->row[arrangement->columns[at]]) choose_column(frontier, arrangement, at, row);
        }
        int digit = frontier->row[arrangement->columns[at]];
        if (digit && !arrangement->names[digit]) arrangement->names[digit] = ++arrangement->named;
        row = row << 4 | arrangement->names[digit];
        if (row > frontier->search->least[frontier->level] >> 4 * (8 - at)) return;
    }
    offer(frontier, arrangement, row);
}

static void try_row(Frontier *frontier, Arrangement arrangement, int row) {
    frontier->row = frontier->search->rows[arrangement.is_transposed][row];
    frontier->clued = frontier->search->clued[arrangement.is_transposed][row];
    arrangement.unused_rows &= ~(1U << row);
    arrangement.band = (uint8_t)(row / 3);
    fill(frontier, &arrangement, 0, 0, CHOOSE_STACK);
}

// Of equal rows in a band, only the first need be tried.
static bool repeats_row(const Search *search, const Arrangement *arrangement, int row) {
    const uint16_t *clued = search->clued[arrangement->is_transposed];
    const uint8_t(*rows)[9] = search->rows[arrangement->is_transposed];
    for (int other = row - row % 3; other < row; other++)
        if (clued[other] == clued[row] && arrangement->unused_rows >> other & 1 && !memcmp(rows[other], rows[row], 9))
            return true;
    return false;
}

static void extend(Search *search, int level, const Arrangement *arrangements, int count) {
    Frontier frontier;
    frontier.search = search;
    frontier.level = level;
    frontier.count = 0;
    for (const Arrangement *next = arrangements; next < arrangements + count; next++)
        EACH_DIGIT (row, next->unused_rows & (level % 3 ? 7U << 3 * next->band : ALL_LINES))
            if (!repeats_row(search, next, (int)row)) try_row(&frontier, *next, (int)row);
    extend_frontier(&frontier);
}

// The blanks that a first row can start with. Only rows with the most are worth trying.
static int count_leading_blanks(unsigned clued) {
    int blank_stacks = 0, most = 0;
    for (int column = 0; column < 9; column += 3) {
        int blanks = 3 - count_in_stack(clued, column);
        blank_stacks += blanks == 3;
        most = blanks < 3 && blanks > most ? blanks : most;
    }
    return 3 * blank_stacks + most;
}

void canonical_form(const uint8_t values[CELLS], uint8_t form[CELLS]) {
    Search search = {.least = {NO_ROW}};
    for (int row = 0; row < 9; row++)
        for (int column = 0; column < 9; column++) {
            uint8_t value = search.rows[0][row][column] = search.rows[1][column][row] = values[9 * row + column];
            search.clued[0][row] |= (value != 0) << column;
            search.clued[1][column] |= (value != 0) << row;
        }
    int blanks[18], most = 0;
    for (int line = 0; line < 18; line++) {
        blanks[line] = count_leading_blanks(search.clued[line / 9][line % 9]);
        most = blanks[line] > most ? blanks[line] : most;
    }
    Frontier frontier;
    frontier.search = &search;
    frontier.level = frontier.count = 0;
    Arrangement start = {.columns = {0, 1, 2, 3, 4, 5, 6, 7, 8}, .blank = ALL_LINES, .unused_rows = ALL_LINES};
    for (int line = 0; line < 18; line++) {
        start.is_transposed = line >= 9;
        if (blanks[line] == most && !repeats_row(&search, &start, line % 9)) try_row(&frontier, start, line % 9);
    }
    extend_frontier(&frontier);
    for (int row = 0; row < 9; row++)
        for (int column = 0; column < 9; column++) form[9 * row + column] = search.least[row] >> 4 * (8 - column) & 15;
}
