// Colour refinement gives each row, column and digit a number that does not depend on how the grid is arranged. If no
// two lines get the same colour, sorting them arranges all isomorphs alike. If some do, they do in every isomorph, and
// the much slower canonical form serves for that class.
#include "corpus/class_key.h"

#include <string.h>

#include "corpus/canonical.h"

// One round after the counts orders most proper puzzles, and two order nearly all.
enum { MOST_ROUNDS = 4, LINES = 18, COLOURS = 32 };

typedef struct {
    int count;
    uint8_t rows[CELLS + 1], columns[CELLS + 1], digits[CELLS + 1];
    uint32_t weights[CELLS]; // what tells a clue from others at the start
} Clues;

// Rows are 0 to 8, columns 9 to 17, and the digits 1 to 9 follow from 19 on.
typedef struct {
    uint32_t of[COLOURS];
} Colours;

static inline uint32_t scramble(uint32_t x) {
    x *= 0x9e3779b1;
    return x ^ x >> 15;
}

static void list_clues(const uint8_t values[CELLS], Clues *clues) {
    int count = 0;
#pragma GCC unroll 81
    for (int cell = 0; cell < CELLS; cell++) {
        clues->rows[count] = (uint8_t)(cell / 9);
        clues->columns[count] = (uint8_t)(cell % 9);
        clues->digits[count] = values[cell];
        count += values[cell] != 0;
    }
    clues->count = count;
}

static bool is_solved(const uint8_t values[CELLS]) {
    Taken taken = {0};
    for (int cell = 0; cell < CELLS; cell++) {
        if (!(taken_allows(&taken, cell) << 1 >> values[cell] & 1)) return false;
        taken_toggle(&taken, cell, values[cell]);
    }
    return true;
}

// The cells of a solved grid all look alike to the counts. But two lines of a band permute the digits between them, and
// the length of the cycle through a cell tells it from others.
static void add_cycle_lengths(const uint8_t values[CELLS], int across, int along, uint32_t weights[CELLS]) {
    uint32_t lengths[CELLS] = {0};
    for (int line = 0; line < 9; line++) {
        int a = line * across, b = (line - line % 3 + (line + 1) % 3) * across;
        uint8_t next[DIGITS + 1];
        for (int i = 0; i < 9 * along; i += along) next[values[a + i]] = values[b + i];
        for (int i = 0; i < 9 * along; i += along) {
            uint32_t length = 1;
            for (int digit = values[b + i]; digit != values[a + i]; digit = next[digit]) length++;
            lengths[a + i] += scramble(length);
            lengths[b + i] += scramble(length);
        }
    }
    for (int cell = 0; cell < CELLS; cell++) weights[cell] += scramble(lengths[cell]);
}

static inline uint32_t band_colour(const uint32_t *lines) { return lines[0] + lines[1] + lines[2]; }

// Rows and columns enter alike, so that transposing swaps their colours. A line without clues keeps the colour of any
// other such line in its band.
static void refine(const Clues *clues, Colours *colours) {
    static const uint8_t thirds[9] = {0, 0, 0, 1, 1, 1, 2, 2, 2};
    uint32_t sums[COLOURS] = {0}, boxes[BOXES] = {0}, marks[CELLS], *of = colours->of;
    for (int i = 0; i < clues->count; i++) {
        uint32_t row = of[clues->rows[i]], column = of[9 + clues->columns[i]];
        marks[i] = scramble((row * column ^ of[LINES + clues->digits[i]]) + row + column + clues->weights[i]);
        boxes[3 * thirds[clues->rows[i]] + thirds[clues->columns[i]]] += marks[i];
    }
    for (int i = 0; i < clues->count; i++) {
        uint32_t mark = scramble(marks[i] + 2 * boxes[3 * thirds[clues->rows[i]] + thirds[clues->columns[i]]]);
        sums[clues->rows[i]] += mark;
        sums[9 + clues->columns[i]] += mark;
        sums[LINES + clues->digits[i]] += mark;
    }
    for (int i = 0; i < COLOURS; i++) of[i] = scramble(sums[i]);
}

// Gives each of nine lines its place. Returns false on a tie, except between lines without clues, whose order cannot
// matter. Those have the colour 0.
static bool place_lines(const uint32_t colours[9], const uint8_t *clue_lines, int count, uint8_t places[9]) {
    uint32_t bands[3] = {band_colour(colours), band_colour(colours + 3), band_colour(colours + 6)};
    bool has_tie = bands[0] == bands[1] || bands[1] == bands[2] || bands[0] == bands[2];
    for (int band = 0; band < 3; band++) {
        int first = 3 * ((bands[band] > bands[0]) + (bands[band] > bands[1]) + (bands[band] > bands[2]));
        const uint32_t *lines = &colours[3 * (size_t)band];
        for (int i = 0; i < 3; i++)
            places[3 * band + i] =
                (uint8_t)(first + (lines[i] > lines[0]) + (lines[i] > lines[1]) + (lines[i] > lines[2]));
    }
    unsigned seen = 0, shared = 0;
    for (int line = 0; line < 9; line++) {
        shared |= seen & 1U << places[line];
        seen |= 1U << places[line];
    }
    for (int i = 0; shared && i < count; i++) has_tie |= shared >> places[clue_lines[i]] & 1;
    return !has_tie;
}

static uint32_t side_colour(const uint32_t *lines) {
    return scramble(band_colour(lines)) + scramble(band_colour(lines + 3)) + scramble(band_colour(lines + 6));
}

// A grid whose blank cells need not be set, since `clued` lists the others.
typedef struct {
    uint8_t values[CELLS];
    uint64_t clued[2];
} Arranged;

static inline void put_clue(Arranged *arranged, unsigned cell, uint8_t digit) {
    arranged->values[cell] = digit;
    arranged->clued[0] |= (uint64_t)(cell < 64) << cell % 64;
    arranged->clued[1] |= (uint64_t)(cell >= 64) << cell % 64;
}

static bool arrange(const Clues *clues, const Colours *colours, Arranged *arranged) {
    uint8_t rows[9], columns[9];
    uint32_t of_rows = side_colour(colours->of), of_columns = side_colour(colours->of + 9);
    if (of_rows == of_columns || !place_lines(colours->of, clues->rows, clues->count, rows) ||
        !place_lines(colours->of + 9, clues->columns, clues->count, columns))
        return false;
    unsigned row_step = of_rows < of_columns ? 9 : 1, column_step = 10 - row_step;
    for (int i = 0; i < clues->count; i++)
        put_clue(arranged, rows[clues->rows[i]] * row_step + columns[clues->columns[i]] * column_step,
                 clues->digits[i]);
    return true;
}

static bool arrange_by_colour(const uint8_t values[CELLS], Clues *clues, bool is_solved_grid, Arranged *arranged) {
    Colours colours = {0};
    memset(clues->weights, 0, sizeof clues->weights);
    if (is_solved_grid) {
        add_cycle_lengths(values, 9, 1, clues->weights);
        add_cycle_lengths(values, 1, 9, clues->weights);
    }
    enum { ONE_CLUE = 0x3c6ef372 };
    for (int i = 0; i < clues->count; i++) {
        colours.of[clues->rows[i]] += ONE_CLUE;
        colours.of[9 + clues->columns[i]] += ONE_CLUE;
        colours.of[LINES + clues->digits[i]] += ONE_CLUE;
    }
    for (int round = 1; round <= MOST_ROUNDS; round++) {
        refine(clues, &colours);
        if (arrange(clues, &colours, arranged)) return true;
    }
    return false;
}

// Lists the clues in reading order, renamed in order of appearance unless they must stay.
static int list_digits(const Arranged *arranged, bool renames, uint8_t digits[CELLS + 1]) {
    uint8_t names[DIGITS + 1] = {0}, named = 0;
    int count = 0;
    for (int half = 0; half < 2; half++)
        for (uint64_t rest = arranged->clued[half]; rest; rest &= rest - 1) {
            uint8_t digit = arranged->values[64 * half + __builtin_ctzll(rest)], is_new = !names[digit];
            named += is_new;
            names[digit] |= named & -is_new;
            digits[count++] = renames ? names[digit] : digit;
        }
    digits[count] = 0;
    return count;
}

static void pack(const uint8_t *digits, int count, uint8_t *bytes) {
    for (int i = 0; i < count; i += 2) bytes[i / 2] = (uint8_t)(digits[i] << 4 | digits[i + 1]);
}

void class_key(const uint8_t values[CELLS], bool is_exact, ClassKey *key) {
    Clues clues;
    Arranged arranged;
    uint8_t form[CELLS], digits[CELLS + 1];
    arranged.clued[0] = arranged.clued[1] = 0;
    list_clues(values, &clues);
    bool is_solved_grid = !is_exact && clues.count == CELLS && is_solved(values);
    if (is_exact || !arrange_by_colour(values, &clues, is_solved_grid, &arranged)) {
        if (!is_exact) canonical_form(values, form);
        for (unsigned cell = 0; cell < CELLS; cell++)
            if ((is_exact ? values : form)[cell]) put_clue(&arranged, cell, (is_exact ? values : form)[cell]);
    }
    int count = list_digits(&arranged, !is_exact, digits);
    if (is_solved_grid) {
        key->bytes[0] = SOLVED_KEY;
        for (size_t row = 1; row < 8; row++) pack(digits + 9 * row, 8, key->bytes + 1 + 4 * (row - 1));
        return;
    }
    key->bytes[0] = (uint8_t)(2 * count + (int)(arranged.clued[1] >> 16));
    memcpy(key->bytes + 1, arranged.clued, KEY_MASK_SIZE - 1);
    pack(digits, count, key->bytes + KEY_MASK_SIZE);
}
