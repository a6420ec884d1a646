// Every grid starts as the same one, and takes a long random walk. A step trades cells between two lines of a band or
// stack, and is as likely as the step back. So under repetition all grids that the walk can reach become equally
// likely. A random isomorphism comes last.
#include "compose/mixing.h"

#include <assert.h>

#include "grid/encoding.h"
#include "grid/isomorph.h"
#include "platform/unrolled.h"

// A round takes a step with each of the 18 pairs of lines. docs/compose.md tells how the number was chosen.
enum { ROUNDS = 10 };
enum { VALUE_BITS = 4, WORD_BITS = 64, CELLS_PER_WORD = WORD_BITS / VALUE_BITS };

// Any grid would do that has many steps to choose from.
static const char FIRST_GRID[] = "672815349584379162139642875957286413861493527423751986316924758248537691795168234";

// One bit of each grid.
typedef uint64_t Bits __attribute__((vector_size(GRIDS_AT_ONCE / 8)));

// A cell of each grid.
typedef struct {
    Bits bits[VALUE_BITS];
} Value;

INLINE Bits differ(const Value *a, const Value *b) {
    return (a->bits[0] ^ b->bits[0]) | (a->bits[1] ^ b->bits[1]) | (a->bits[2] ^ b->bits[2]) |
           (a->bits[3] ^ b->bits[3]);
}

// Two places along a pair of lines are linked if they share a digit, and the links form cycles. Trading all the places
// of a cycle leaves the grid valid and the links as they were.
//
//     1 2 3 | 4 5 6 | 7 8 9        4 2 3 | 1 5 6 | 7 8 9
//     4 7 5 | 1 9 8 | 3 6 2   to   1 7 5 | 4 9 8 | 3 6 2
//
// `coins` choose among the three places of one box, and their cycles are traded.
INLINE void trade_cycles(Value *first, Value *second, int along, const Bits coins[3]) {
    Bits unlinked[3][3][3], stays[3][3]; // `unlinked` is from each place of a box to each of the next box
    for (int box = 0; box < 3; box++) {
        int here = 3 * box * along, there = 3 * ((box + 1) % 3) * along;
        UNROLLED (i, 3) {
            Value a = first[here + i * along], b = second[here + i * along];
            UNROLLED (j, 3)
                unlinked[box][i][j] = differ(&a, &second[there + j * along]) & differ(&b, &first[there + j * along]);
        }
    }
    UNROLLED (box, 3)
        UNROLLED (i, 3) stays[box][i] = box ? ~(Bits){0} : coins[i];
    // No place is more than four links from the start, and each link is crossed within two turns.
    UNROLLED (turn, 8) {
        int box = (turn + 1) % 3, next = (box + 1) % 3, last = (box + 2) % 3;
        UNROLLED (i, 3)
            UNROLLED (j, 3)
                stays[box][i] &= (stays[next][j] | unlinked[box][i][j]) & (stays[last][j] | unlinked[last][j][i]);
    }
    UNROLLED (place, 9)
        UNROLLED (bit, VALUE_BITS) {
            Bits *a = &first[place * along].bits[bit], *b = &second[place * along].bits[bit];
            Bits change = (*a ^ *b) & ~stays[place / 3][place % 3];
            *a ^= change;
            *b ^= change;
        }
}

// Bit j of a word of `matrix[i]` trades places with bit i of that word of `matrix[j]`.
static void transpose(Bits matrix[WORD_BITS]) {
    uint64_t low = UINT32_MAX;
    UNROLLED (level, 6) {
        int width = WORD_BITS / 2 >> level;
        for (int i = 0; i < WORD_BITS; i = (i + width + 1) & ~width) {
            Bits change = (matrix[i] >> width ^ matrix[i + width]) & low;
            matrix[i + width] ^= change;
            matrix[i] ^= change << width;
        }
        low ^= low << width / 2;
    }
}

static void walk_one_round(Value cells[CELLS], Random *randoms, int count) {
    Bits coins[WORD_BITS] = {0};
    for (int grid = 0; grid < count; grid++) coins[grid % WORD_BITS][grid / WORD_BITS] = random_next(&randoms[grid]);
    transpose(coins);
    for (size_t step = 0; step < 9; step++) {
        size_t line = step % 3 * 3 + step / 3, other = step % 3 * 3 + (step / 3 + 1) % 3;
        trade_cycles(cells + 9 * line, cells + 9 * other, 1, coins + 6 * step);
        trade_cycles(cells + line, cells + other, 9, coins + 6 * step + 3);
    }
}

// Writes 16 cells of each grid. In a word, the first eight are the low halves of the bytes.
static void read_cells(const Value *cells, int first, int count, uint8_t (*grids)[CELLS]) {
    const uint64_t low_halves = 0x0f0f0f0f0f0f0f0f;
    Bits words[WORD_BITS];
    for (int i = 0; i < CELLS_PER_WORD; i++) memcpy(&words[i % 8 * 8 + i / 8 * 4], &cells[first + i], sizeof(Value));
    transpose(words);
    for (int grid = 0; grid < count; grid++) {
        uint64_t word = words[grid % WORD_BITS][grid / WORD_BITS];
        memcpy(grids[grid] + first, (uint64_t[]){word & low_halves, word >> 4 & low_halves}, CELLS_PER_WORD);
    }
}

void draw_mixed_grids(Random *randoms, int count, uint8_t (*grids)[CELLS]) {
    assert(count <= GRIDS_AT_ONCE);
    Value cells[CELLS];
    for (int cell = 0; cell < CELLS; cell++)
        UNROLLED (bit, VALUE_BITS) cells[cell].bits[bit] = (Bits){0} - (uint64_t)(FIRST_GRID[cell] >> bit & 1);
    for (int round = 0; round < ROUNDS; round++) walk_one_round(cells, randoms, count);
    for (int first = 0; first < CELLS; first += CELLS_PER_WORD)
        read_cells(cells, first + CELLS_PER_WORD > CELLS ? CELLS - CELLS_PER_WORD : first, count, grids);
    for (int grid = 0; grid < count; grid++) shuffle_values(&randoms[grid], grids[grid]);
}

void draw_pattern_grid(Random *random, uint8_t grid[CELLS]) {
    for (int cell = 0; cell < CELLS; cell++) grid[cell] = (uint8_t)(1 + (cell + cell / 9 * 3 + cell / 27) % 9);
    shuffle_values(random, grid);
}
