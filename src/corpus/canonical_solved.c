// The form of a solved grid starts with 123456789, so the choice of the first row and of the order of the columns names
// all digits. Its second row starts with 456 if some band repeats the same triples in every box, and otherwise with
// 457. For each choice of the first two rows, that leaves 108 or 12 of the 1,296 orders of the columns.
#include "corpus/canonical.h"
#include "corpus/orders.h"

typedef struct {
    uint8_t columns[9];  // the source column at each place
    uint8_t homes[9][9]; // for each cell, the column in which the first row has its digit
    int first, second;   // rows
    uint64_t least[9];   // the form so far: a nibble for each cell, the first highest, with digits from 0
} SolvedSearch;

INLINE uint8_t least_digit(const SolvedSearch *search, int row, int column) {
    return 1 + (search->least[row] >> 4 * (8 - column) & 15);
}

INLINE uint64_t read_row(const SolvedSearch *search, const uint8_t places[9], int row) {
    uint64_t digits = 0;
    UNROLLED (at, 9) digits = digits << 4 | places[search->homes[row][search->columns[at]]];
    return digits;
}

static void sort_pair(uint64_t *a, uint64_t *b) {
    uint64_t lesser = *a < *b ? *a : *b;
    *b ^= *a ^ lesser;
    *a = lesser;
}

static void read_band(const SolvedSearch *search, const uint8_t places[9], int band, uint64_t rows[3]) {
    for (int i = 0; i < 3; i++) rows[i] = read_row(search, places, 3 * band + i);
    sort_pair(&rows[0], &rows[1]);
    sort_pair(&rows[1], &rows[2]);
    sort_pair(&rows[0], &rows[1]);
}

static void finish(SolvedSearch *search, const uint8_t places[9], uint64_t second_row) {
    int band = search->first / 3, third = 9 * band + 3 - search->first - search->second;
    uint64_t rows[9] = {0x012345678, second_row, read_row(search, places, third)};
    if (rows[1] == search->least[1] && rows[2] > search->least[2]) return;
    read_band(search, places, (band + 1) % 3, rows + 3);
    read_band(search, places, (band + 2) % 3, rows + 6);
    if (rows[6] < rows[3]) {
        read_band(search, places, (band + 2) % 3, rows + 3);
        read_band(search, places, (band + 1) % 3, rows + 6);
    }
    int row = 1;
    while (row < 8 && rows[row] == search->least[row]) row++;
    if (rows[row] < search->least[row]) memcpy(search->least, rows, sizeof rows);
}

INLINE void try_columns(SolvedSearch *search) {
    uint8_t places[9];
    UNROLLED (at, 9) places[search->columns[at]] = (uint8_t)at;
    uint64_t row = read_row(search, places, search->second);
    if (row <= search->least[1]) finish(search, places, row);
}

INLINE void order_stack(uint8_t columns[3], int stack, unsigned order) {
    UNROLLED (i, 3) columns[i] = (uint8_t)(3 * stack + ORDERS[order][i]);
}

// The second row's first two digits are to be 4 and 5, so their homes lead the second stack.
static void try_first_stack(SolvedSearch *search, int stack, bool repeats_triples) {
    const uint8_t *homes = search->homes[search->second];
    uint8_t *columns = search->columns;
    int a = homes[3 * stack] / 3, b = homes[3 * stack + 1] / 3, c = homes[3 * stack + 2] / 3;
    int second_stack = a == b ? a : c, third_stack = 3 - stack - second_stack;
    EACH_DIGIT (order, repeats_triples ? ALL_ORDERS : orders_ending_with(a == b ? 2 : a == c)) {
        order_stack(columns, stack, order);
        columns[3] = homes[columns[0]];
        columns[4] = homes[columns[1]];
        // Most forms have a 1 as the second row's fourth digit. Once one order has given that, every other must.
        if (homes[columns[3]] != columns[0] && least_digit(search, 1, 3) == 1) continue;
        columns[5] = (uint8_t)(9 * second_stack + 3 - columns[3] - columns[4]);
        EACH_DIGIT (last, repeats_triples ? ALL_ORDERS : orders_starting_with(1U << homes[columns[2]] % 3)) {
            order_stack(columns + 6, third_stack, last);
            try_columns(search);
        }
    }
}

static void try_first_row(SolvedSearch *search, const uint8_t *cells, int first, bool repeats_triples) {
    uint8_t column_of[DIGITS + 1];
    UNROLLED (column, 9) column_of[cells[9 * first + column]] = (uint8_t)column;
    for (int row = 0; row < 9; row++)
        UNROLLED (column, 9) search->homes[row][column] = column_of[cells[9 * row + column]];
    search->first = first;
    for (int other = 1; other < 3; other++) {
        search->second = first - first % 3 + (first + other) % 3;
        for (int stack = 0; stack < 3; stack++) try_first_stack(search, stack, repeats_triples);
    }
}

static unsigned triple_at(const uint8_t *cells) { return 1U << cells[0] | 1U << cells[1] | 1U << cells[2]; }

// If one triple of a band comes again, all do.
static bool has_repeated_triples(const uint8_t *band) {
    return triple_at(band) == triple_at(band + 9 + 3) || triple_at(band) == triple_at(band + 9 + 6);
}

void canonical_form_of_solved(const uint8_t values[CELLS], uint8_t form[CELLS]) {
    uint8_t rows[2][9][9];
    read_rows(values, rows);
    const uint8_t *cells = (const uint8_t *)rows;
    unsigned repeating = 0; // the bands, and then the stacks
    for (size_t band = 0; band < 6; band++) repeating |= (unsigned)has_repeated_triples(cells + 27 * band) << band;
    SolvedSearch search = {.least[1] = UINT64_MAX};
    EACH_DIGIT (band, repeating ? repeating : 0x3f)
        for (int i = 0; i < 3; i++)
            try_first_row(&search, cells + (size_t)CELLS * (band / 3), (int)(3 * (band % 3)) + i, repeating);
    for (int row = 0; row < 9; row++)
        UNROLLED (column, 9) form[9 * row + column] = least_digit(&search, row, column);
}

bool is_solved(const uint8_t values[CELLS]) {
    if (memchr(values, 0, CELLS)) return false;
    UsedDigits taken = {0};
    for (int cell = 0; cell < CELLS; cell++) {
        if (!(used_allows(&taken, cell) << 1 >> values[cell] & 1)) return false;
        used_toggle(&taken, cell, values[cell]);
    }
    return true;
}
