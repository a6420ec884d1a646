#include "grid/isomorph.h"

#ifdef __x86_64__
#include <tmmintrin.h>
#endif

#include "grid/encoding.h"
#include "platform/cpu.h"
#include "platform/unrolled.h"

const char *shuffle_problem(const lanedoku_geometry *geometry) {
    if (geometry->has_regions || has_own_regions(geometry)) return "moving rows and columns would break up the regions";
    if (geometry->rules == LANEDOKU_RULE_LATIN) return "it moves lines within boxes, and a Latin square has none";
    return geometry->rules ? "moving rows and columns keeps only the rules of rows, columns and boxes" : NULL;
}

// These are inlined so that the classic shape gets a copy with constants.

// One random number makes several choices, for as long as they have no more than `most_outcomes` together.
typedef struct {
    Random random;
    uint64_t most_outcomes, outcomes, bits;
} Choices;

// That keeps the bias below one in 2^32.
#define OUTCOMES_PER_NUMBER ((uint64_t)1 << 32)

INLINE unsigned choose(Choices *choices, unsigned count) {
    choices->outcomes *= count;
    if (choices->outcomes > choices->most_outcomes) {
        choices->bits = random_next(&choices->random);
        choices->outcomes = count;
    }
    unsigned chosen = scale_below(choices->bits, count);
    choices->bits *= count;
    return chosen;
}

// Most orders are of three, which a table has ready.
INLINE const uint8_t *draw_order(Choices *choices, int count, uint8_t order[LARGEST_SIZE]) {
    static const uint8_t of_three[6][4] = {{2, 0, 1}, {1, 2, 0}, {1, 0, 2}, {2, 1, 0}, {0, 2, 1}, {0, 1, 2}};
    if (count != 3) {
#pragma GCC unroll 9
        for (unsigned i = 0; i < (unsigned)count; i++) order_insert(order, i, choose(choices, i + 1));
        return order;
    }
    choose(choices, 1);
    unsigned second = choose(choices, 2);
    return of_three[3 * second + choose(choices, 3)];
}

INLINE void draw_lines(Choices *choices, int band_count, int band_size, uint8_t *lines) {
    uint8_t room[2][LARGEST_SIZE];
    const uint8_t *bands = draw_order(choices, band_count, room[0]);
#pragma GCC unroll 3
    for (int band = 0; band < band_count; band++) {
        const uint8_t *within = draw_order(choices, band_size, room[1]);
        int first = band_size * bands[band];
        for (int i = 0; i < band_size; i++) *lines++ = (uint8_t)(first + within[i]);
    }
}

// Only a grid with square boxes can be transposed.
INLINE void draw(Random *random, uint64_t most_outcomes, int box_rows, int box_columns, Isomorphism *change) {
    Choices choices = {*random, most_outcomes, .outcomes = most_outcomes + 1};
    int size = box_rows * box_columns;
    draw_lines(&choices, box_columns, box_rows, change->rows);
    draw_lines(&choices, box_rows, box_columns, change->columns);
    draw_order(&choices, size, change->digits);
    unsigned transposes = box_rows == box_columns && choose(&choices, 2);
    change->column_step = 1 + transposes * (unsigned)(size - 1);
    change->row_step = (unsigned)size + 1 - change->column_step;
    *random = choices.random;
}

// It goes a column at a time, or the compiler would slowly gather each row's bytes into a vector.
INLINE void apply(const Isomorphism *change, int size, const void *from, uint8_t *to) {
    uint8_t before[MOST_CELLS], renamed['9' + 1], zero = is_text_grid(from) ? '0' : 0;
    size_t rows[LARGEST_SIZE];
    memcpy(before, from, (size_t)size * (size_t)size);
    renamed[0] = 0;
    renamed['.'] = renamed['0'] = '.';
    for (int i = 0; i < size; i++) {
        renamed[zero + 1 + i] = (uint8_t)(zero + 1 + change->digits[i]);
        rows[i] = (size_t)change->rows[i] * change->row_step;
    }
#pragma GCC unroll 1
    for (int column = 0; column < size; column++) {
        const uint8_t *line = before + (size_t)change->columns[column] * change->column_step;
        for (int row = 0; row < size; row++) to[size * row + column] = renamed[line[rows[row]]];
    }
}

#ifdef __x86_64__
// The same for a classic grid, 16 cells at a time. A shuffle gives 0 for a negative index, and otherwise looks only at
// its low four bits. So the shuffles of the differences between blocks add up to a look-up in the right block.
__attribute__((target("ssse3"))) static void apply_by_shuffles(const Isomorphism *change, const char *from, char *to) {
#define LOOK_UP(table, indexes) ((Bytes16)_mm_shuffle_epi8((__m128i)(table), (__m128i)(indexes)))
    enum { BLOCKS = CELLS / 16 }; // The last cell is left over.
    const Bytes16 counting = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    uint8_t zero = is_text_grid(from) ? '0' : 0, blank = zero ? '.' : 0;
    Bytes16 rows, columns, digits, differences[BLOCKS + 1], before = {0};
    memcpy(&rows, change->rows, sizeof rows);
    memcpy(&columns, change->columns, sizeof columns);
    memcpy(&digits, change->digits, sizeof digits);
    rows = LOOK_UP(_mm_mullo_epi16((__m128i)counting, _mm_set1_epi16((short)change->row_step)), rows);
    columns = LOOK_UP(_mm_mullo_epi16((__m128i)counting, _mm_set1_epi16((short)change->column_step)), columns);
    Bytes16 is_digit = (Bytes16)(counting - 1 < DIGITS);
    Bytes16 renamed = ((LOOK_UP(digits, counting - 1) + (uint8_t)(zero + 1)) & is_digit) | (blank & ~is_digit);
    UNROLLED (block, BLOCKS + 1) {
        Bytes16 cells = {(uint8_t)from[CELLS - 1]};
        if (block < BLOCKS) memcpy(&cells, from + 16 * block, sizeof cells);
        differences[block] = cells ^ before;
        before = cells;
    }
    uint8_t last = (uint8_t)from[rows[8] + columns[8]];
    UNROLLED (block, BLOCKS) {
        Bytes16 places = counting + (uint8_t)(16 * block), cells = {0};
        Bytes16 sources = LOOK_UP(rows, places / 9) + LOOK_UP(columns, places % 9);
        UNROLLED (k, BLOCKS + 1) cells ^= LOOK_UP(differences[k], sources - (uint8_t)(16 * k));
        cells = LOOK_UP(renamed, cells);
        memcpy(to + 16 * block, &cells, sizeof cells);
    }
    to[CELLS - 1] = (char)renamed[last & 15];
}
#endif

// Each choice has a number of its own here, since stored benchmark runs depend on what is drawn.
Isomorphism isomorphism_draw(Random *random) {
    Isomorphism change;
    draw(random, 0, 3, 3, &change);
    return change;
}

void isomorphism_apply(const Isomorphism *change, const char from[CELLS], char to[CELLS]) {
#ifdef __x86_64__
    if (cpu_features() & CPU_SSE4) return apply_by_shuffles(change, from, to);
#endif
    apply(change, DIGITS, from, (uint8_t *)to);
}

void shuffle_grid(const lanedoku_geometry *geometry, Random *random, const void *from, void *to) {
    Isomorphism change;
    if (geometry_is_classic(geometry)) {
        draw(random, OUTCOMES_PER_NUMBER, 3, 3, &change);
        isomorphism_apply(&change, from, to);
    } else {
        draw(random, OUTCOMES_PER_NUMBER, geometry->box_rows, geometry->box_columns, &change);
        apply(&change, geometry->size, from, to);
    }
}
