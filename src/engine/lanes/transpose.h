// Grids of nibbles, one for each lane, to and from four planes for each cell.
//
// `nibbles` holds six 64x64 bit matrices for every word of a Plane. Before the transpose, a lane's grid is one word in
// each of them, with two cells to a byte. After it, each bit of those words is a Plane.
//
//     matrix 0-3, byte b:   low nibble cell 8 * matrix + b,   high nibble cell 32 + 8 * matrix + b
//     matrix 4,   byte b:   low nibble cell 64 + b,           high nibble cell 72 + b
//     matrix 5,   byte 0:   low nibble cell 80
#pragma once

#include "engine/lanes/state.h"

#define LOW_NIBBLES UINT64_C(0x0f0f0f0f0f0f0f0f)

typedef uint64_t Words4 __attribute__((vector_size(32)));
typedef uint64_t Words2 __attribute__((vector_size(16)));
typedef uint64_t __attribute__((may_alias)) Word;

enum { MATRIX_WORDS = 64 * PLANE_WORDS };

// The lane's word in the first matrix. Its others follow at steps of MATRIX_WORDS.
INLINE Word *lane_words(Lanes *lanes, unsigned word, unsigned bit) { return (Word *)&lanes->nibbles[0][bit] + word; }

// The four planes of a cell's nibble, lowest bit first.
INLINE Plane *cell_nibble(Lanes *lanes, int cell) {
    int byte = cell < 64 ? cell % 32 : cell < 80 ? 32 + cell % 8 : 40, is_high = cell < 64 ? cell / 32 : cell / 8 % 2;
    return (Plane *)lanes->nibbles + 8 * byte + 4 * is_high;
}

INLINE uint64_t read_word(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

// Stages the low nibbles of 81 bytes.
INLINE void put_nibbles(Word *words, const uint8_t cells[CELLS]) {
    Words4 low, high;
    memcpy(&low, cells, sizeof low);
    memcpy(&high, cells + 32, sizeof high);
    uint64_t tail = (read_word(cells + 64) & LOW_NIBBLES) | (read_word(cells + 72) & LOW_NIBBLES) << 4,
             last = cells[80];
    Words4 both = (low & LOW_NIBBLES) | (high & LOW_NIBBLES) << 4;
    UNROLLED (matrix, 4) words[matrix * MATRIX_WORDS] = both[matrix];
    words[4 * MATRIX_WORDS] = tail;
    words[5 * MATRIX_WORDS] = last;
}

// Writes a lane's nibbles as 81 bytes, each added to `zero`, whose low nibble must be 0.
INLINE void get_nibbles(const Word *words, uint8_t zero, uint8_t cells[CELLS]) {
    uint64_t zeros = zero * UINT64_C(0x0101010101010101), last = words[5 * MATRIX_WORDS];
#ifdef HAS_GATHER_WORDS
    Words4 both = (Words4)gather_words(words, MATRIX_WORDS);
    Words4 low = (both & LOW_NIBBLES) | zeros, high = (both >> 4 & LOW_NIBBLES) | zeros;
    memcpy(cells, &low, sizeof low);
    memcpy(cells + 32, &high, sizeof high);
#else
    // Compilers build wider vectors through memory, which stalls.
    UNROLLED (pair, 2) {
        Words2 both = {words[2 * pair * MATRIX_WORDS], words[(2 * pair + 1) * MATRIX_WORDS]};
        Words2 low = (both & LOW_NIBBLES) | zeros, high = (both >> 4 & LOW_NIBBLES) | zeros;
        memcpy(cells + 16 * pair, &low, sizeof low);
        memcpy(cells + 32 + 16 * pair, &high, sizeof high);
    }
#endif
    Words2 tail;
    memcpy(&tail, words + 4 * MATRIX_WORDS, sizeof tail);
    Words2 shifted = tail >> 4;
    tail = ((Words2){tail[0], shifted[0]} & LOW_NIBBLES) | zeros;
    memcpy(cells + 64, &tail, sizeof tail);
    cells[80] = (uint8_t)(last & 15) | zero;
}

// Trades the upper `shift` bits of each group of 2 * `shift` in `a` for the lower ones in `b`.
INLINE void swap_bits(Plane *a, Plane *b, int shift) {
    Plane lower = NO_LANES + UINT64_MAX / ((UINT64_C(1) << shift) + 1);
#ifdef TERNARY
    Plane new_a = blend(*b << shift, *a, lower);
    *b = blend(*b, *a >> shift, lower);
    *a = new_a;
#else
    Plane differ = (*a >> shift ^ *b) & lower;
    *b ^= differ;
    *a ^= differ << shift;
#endif
}

// Transposes 8x8 matrices whose rows are the eight planes and whose entries have `width` bits.
INLINE void swap_eight(Plane x[8], int width) {
#ifdef HAS_TRANSPOSE_BYTES
    if (width == 8) {
        transpose_bytes(x);
        return;
    }
#endif
    UNROLLED (stage, 3)
        UNROLLED (i, 8)
            if (!(i >> stage & 1)) swap_bits(&x[i], &x[i + (1 << stage)], width << stage);
}

// Does so in place, on rows that lie `width` apart.
INLINE void swap_eight_rows(Plane *rows, int width) {
    Plane x[8];
    UNROLLED (i, 8) x[i] = rows[i * width];
    swap_eight(x, width);
    UNROLLED (i, 8) rows[i * width] = x[i];
}

#ifdef HAS_TRANSPOSE_BITS
// With GFNI the bits move within each word in one instruction, between two transposes of whole bytes.
WITH_GFNI NOINLINE void transpose_matrix_with_gfni(Plane rows[64]) {
    Plane turned[8][8];
    ROLLED (group, 8) {
        Plane x[8];
        UNROLLED (i, 8) x[7 - i] = rows[8 * group + i]; // Reversing the rows makes up for transpose_bits.
        transpose_bytes(x);
        UNROLLED (byte, 8) turned[byte][group] = transpose_bits(x[byte]);
    }
    ROLLED (byte, 8) {
        Plane x[8];
        UNROLLED (group, 8) x[group] = turned[byte][group];
        transpose_bytes(x);
        UNROLLED (bit, 8) rows[8 * byte + bit] = x[bit];
    }
}
#endif

NOINLINE void transpose_matrix(Plane rows[64]) {
#ifdef HAS_TRANSPOSE_BITS
    if (HAS_GFNI()) {
        transpose_matrix_with_gfni(rows);
        return;
    }
#endif
    ROLLED (i, 8) swap_eight_rows(&rows[i], 8);
    ROLLED (i, 8) swap_eight_rows(&rows[8 * i], 1);
}

// The last matrix holds one byte to a word, so its byte stages are plain shifts.
NOINLINE void nibbles_to_planes(Lanes *lanes) {
    ROLLED (matrix, NIBBLE_WORDS - 1) transpose_matrix(lanes->nibbles[matrix]);
    Plane *last = lanes->nibbles[NIBBLE_WORDS - 1];
    ROLLED (i, 8) {
        Plane bytes = NO_LANES;
        UNROLLED (byte, 8) bytes |= (last[8 * byte + i] & 0xff) << 8 * byte;
        last[i] = bytes;
    }
    swap_eight_rows(last, 1);
}

NOINLINE void planes_to_nibbles(Lanes *lanes) {
    ROLLED (matrix, NIBBLE_WORDS - 1) transpose_matrix(lanes->nibbles[matrix]);
    Plane *last = lanes->nibbles[NIBBLE_WORDS - 1];
    swap_eight_rows(last, 1);
    ROLLED (i, 8) {
        Plane bytes = last[i];
        UNROLLED (byte, 8) last[8 * byte + i] = bytes >> 8 * byte;
    }
}

// cell_nibble for each place of each box, as an index into the planes of `nibbles`.
INLINE void index_nibbles(Lanes *lanes) {
    UNROLLED (box, BOXES)
        UNROLLED (place, 9)
            lanes->nibble_at[box][place] = (uint16_t)(cell_nibble(lanes, box_cell(box, place)) - lanes->nibbles[0]);
}

INLINE Plane *place_nibble(Lanes *lanes, int box, int place) {
    return (Plane *)lanes->nibbles + lanes->nibble_at[box][place];
}
