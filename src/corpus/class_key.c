// Colour refinement gives each row, column and digit a number that does not depend on how the grid is arranged. If no
// two lines get the same colour, sorting them arranges all isomorphs alike. If some do, they do in every isomorph, and
// the much slower canonical form serves for that class.
#include "corpus/class_key.h"

#include <string.h>

#include "corpus/canonical.h"
#include "corpus/clued.h"
#include "grid/encoding.h"

// One round after the counts orders most proper puzzles, and two order nearly all.
enum { MOST_ROUNDS = 4, LINES = 18, COLOURS = 32 };

typedef struct {
    uint8_t row, column, box, digit;
} Clue;

typedef struct {
    int count;
    Clue at[CELLS];
    uint32_t weights[CELLS]; // what tells a clue of a solved grid from the others at the start
} Clues;

// Rows are 0 to 8, columns 9 to 17, and the digits 1 to 9 follow from 19 on.
typedef struct {
    uint32_t of[COLOURS];
} Colours;

static inline uint32_t scramble(uint32_t x) {
    x *= 0x9e3779b1;
    return x ^ x >> 15;
}

#define PLACE(cell)                                                                                                    \
    { (cell) / 9, (cell) % 9, (cell) / 27 * 3 + (cell) % 9 / 3, 0 }
#define PLACES_3(cell) PLACE(cell), PLACE((cell) + 1), PLACE((cell) + 2)
#define PLACES_9(cell) PLACES_3(cell), PLACES_3((cell) + 3), PLACES_3((cell) + 6)
#define PLACES_27(cell) PLACES_9(cell), PLACES_9((cell) + 9), PLACES_9((cell) + 18)

// The first colours are the numbers of clues.
static void list_clues(const uint8_t values[CELLS], Clues *clues, Colours *colours) {
    enum { ONE_CLUE = 0x3c6ef372 };
    static const Clue places[CELLS] = {PLACES_27(0), PLACES_27(27), PLACES_27(54)};
    uint64_t clued[2];
    int count = 0;
    find_clued(values, clued);
    for (int half = 0; half < 2; half++)
        for (uint64_t rest = clued[half]; rest; rest &= rest - 1, count++) {
            int cell = 64 * half + __builtin_ctzll(rest);
            clues->at[count] = places[cell];
            clues->at[count].digit = values[cell];
            clues->weights[count] = 0;
            colours->of[places[cell].row] += ONE_CLUE;
            colours->of[9 + places[cell].column] += ONE_CLUE;
            colours->of[LINES + values[cell]] += ONE_CLUE;
        }
    clues->count = count;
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
    uint32_t sums[COLOURS] = {0}, boxes[BOXES] = {0}, marks[CELLS], *of = colours->of;
    for (int i = 0; i < clues->count; i++) {
        uint32_t row = of[clues->at[i].row], column = of[9 + clues->at[i].column];
        marks[i] = scramble((row * column ^ of[LINES + clues->at[i].digit]) + row + column + clues->weights[i]);
        boxes[clues->at[i].box] += marks[i];
    }
    for (int i = 0; i < clues->count; i++) {
        // The low bits count the clues, so that a line with any cannot sum to 0.
        uint32_t mark = (scramble(marks[i] + 2 * boxes[clues->at[i].box]) & ~15U) + 1;
        sums[clues->at[i].row] += mark;
        sums[9 + clues->at[i].column] += mark;
        sums[LINES + clues->at[i].digit] += mark;
    }
    for (int i = 0; i < COLOURS; i++) of[i] = scramble(sums[i]);
}

// Gives each of nine lines its place. Returns false on a tie, except between lines without clues, whose order cannot
// matter. Those, and only those, have the colour 0.
static bool place_lines(const uint32_t colours[9], uint8_t places[9]) {
    uint32_t bands[3] = {band_colour(colours), band_colour(colours + 3), band_colour(colours + 6)};
    bool has_tie = bands[0] == bands[1] || bands[1] == bands[2] || bands[0] == bands[2];
    for (int band = 0; band < 3; band++) {
        int first = 3 * ((bands[band] > bands[0]) + (bands[band] > bands[1]) + (bands[band] > bands[2]));
        const uint32_t *lines = &colours[3 * (size_t)band];
        for (int i = 0; i < 3; i++) {
            uint32_t line = lines[i], second = lines[(i + 1) % 3], third = lines[(i + 2) % 3];
            places[3 * band + i] = (uint8_t)(first + (line > second) + (line > third));
            has_tie |= (line == second) & (line != 0);
        }
    }
    return !has_tie;
}

static uint32_t side_colour(const uint32_t *lines) {
    return scramble(band_colour(lines)) + scramble(band_colour(lines + 3)) + scramble(band_colour(lines + 6));
}

// `arranged` must start blank.
static bool arrange(const Clues *clues, const Colours *colours, uint8_t arranged[CELLS]) {
    uint8_t rows[9], columns[9];
    uint32_t of_rows = side_colour(colours->of), of_columns = side_colour(colours->of + 9);
    if (of_rows == of_columns || !place_lines(colours->of, rows) || !place_lines(colours->of + 9, columns))
        return false;
    unsigned row_step = of_rows < of_columns ? 9 : 1, column_step = 10 - row_step;
    for (int i = 0; i < clues->count; i++)
        arranged[rows[clues->at[i].row] * row_step + columns[clues->at[i].column] * column_step] = clues->at[i].digit;
    return true;
}

// Returns whether the grid is solved.
static bool arrange_like_isomorphs(const uint8_t values[CELLS], uint8_t arranged[CELLS]) {
    Clues clues;
    Colours colours = {0};
    list_clues(values, &clues, &colours);
    bool is_solved_grid = clues.count == CELLS && is_solved(values);
    if (is_solved_grid) {
        add_cycle_lengths(values, 9, 1, clues.weights);
        add_cycle_lengths(values, 1, 9, clues.weights);
    }
    for (int round = 1; round <= MOST_ROUNDS; round++) {
        refine(&clues, &colours);
        if (arrange(&clues, &colours, arranged)) return is_solved_grid;
    }
    canonical_form(values, arranged);
    return is_solved_grid;
}

// Lists the clues in reading order, renamed in order of appearance unless they must stay.
static int list_digits(const uint8_t values[CELLS], const uint64_t clued[2], bool renames, uint8_t digits[CELLS + 1]) {
    uint8_t firsts[sizeof(SignedBytes16)], names[DIGITS + 1];
    int count = 0;
    for (int half = 0; half < 2; half++)
        for (uint64_t rest = clued[half]; rest; rest &= rest - 1)
            digits[count++] = values[64 * half + __builtin_ctzll(rest)];
    digits[count] = 0;
    if (!renames) return count;
    SignedBytes16 all, earlier = {0};
    memset(firsts, CELLS, sizeof firsts);
    for (int i = count; i--;) firsts[digits[i]] = (uint8_t)i;
    memcpy(&all, firsts, sizeof all);
    for (int digit = 1; digit <= DIGITS; digit++) earlier -= all >= (int8_t)firsts[digit];
    memcpy(names, &earlier, sizeof names);
    for (int i = 0; i < count; i++) digits[i] = names[digits[i]];
    return count;
}

static void pack(const uint8_t *digits, int count, uint8_t *bytes) {
    for (int i = 0; i < count; i += 2) bytes[i / 2] = (uint8_t)(digits[i] << 4 | digits[i + 1]);
}

void class_key(const uint8_t values[CELLS], bool is_exact, ClassKey *key) {
    uint8_t arranged[CELLS] = {0}, digits[CELLS + 1];
    uint64_t clued[2];
    bool is_solved_grid = !is_exact && arrange_like_isomorphs(values, arranged);
    find_clued(is_exact ? values : arranged, clued);
    int count = list_digits(is_exact ? values : arranged, clued, !is_exact, digits);
    if (is_solved_grid) {
        key->bytes[0] = SOLVED_KEY;
        for (size_t row = 1; row < 8; row++) pack(digits + 9 * row, 8, key->bytes + 1 + 4 * (row - 1));
        return;
    }
    key->bytes[0] = (uint8_t)(2 * count + (int)(clued[1] >> 16));
    memcpy(key->bytes + 1, clued, KEY_MASK_SIZE - 1);
    pack(digits, count, key->bytes + KEY_MASK_SIZE);
}
