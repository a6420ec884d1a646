// Grids on their way into the general engine's lanes, and out again. state.h draws the packed form.
#pragma once

#include "engine/general/state.h"

#define LOW_BITS UINT64_C(0x0101010101010101)

// Eight cells from `first` on, with 0 for those past the last. No byte outside the grid is read.
INLINE uint64_t read_eight(const uint8_t *values, int first, int cells) {
    if (first + 8 <= cells) return read_word(values + first);
    return first < cells ? read_word(values + cells - 8) >> 8 * (first + 8 - cells) : 0;
}

INLINE void pack_values(const General *general, const uint8_t *values, uint64_t *words) {
    int cells = general->cells, blocks = general->blocks, bits = general->value_bits;
    for (int block = 0; block < blocks; block++) {
        uint64_t eights[8];
        UNROLLED (i, 8) eights[i] = read_eight(values, 64 * block + 8 * i, cells);
        UNROLLED (bit, MOST_VALUE_BITS) {
            if (bit == bits) break;
            uint64_t word = 0;
            UNROLLED (i, 8) word |= (eights[i] >> bit & LOW_BITS) << i;
            words[bit * blocks + block] = word;
        }
    }
}

INLINE void unpack_values(const General *general, const uint64_t *words, uint8_t *values) {
    uint64_t eights[MOST_CELLS / 8];
    for (int block = 0; block < general->blocks; block++) {
        uint64_t sums[8] = {0};
        for (int bit = 0; bit < general->value_bits; bit++)
            UNROLLED (i, 8) sums[i] |= (words[bit * general->blocks + block] >> i & LOW_BITS) << bit;
        memcpy(eights + 8 * block, sums, sizeof sums);
    }
    memcpy(values, eights, (size_t)general->cells);
}

INLINE Word *word_of_lane(Matrix *matrices, int matrix, unsigned lane) {
    return (Word *)&matrices[matrix][lane % 64] + lane / 64;
}

INLINE void put_words(const General *general, Matrix *matrices, unsigned lane, const uint64_t *words) {
    for (int i = 0, count = general->words; i < count; i++) *word_of_lane(matrices, i, lane) = words[i];
}

INLINE void get_words(General *general, unsigned lane, uint64_t *words) {
    for (int i = 0, count = general->words; i < count; i++) words[i] = *word_of_lane(general->matrices, i, lane);
}

// The cell must be blank.
INLINE void put_value(General *general, unsigned lane, int cell, unsigned value) {
    int blocks = general->blocks, bits = general->value_bits;
    for (int bit = 0; bit < bits; bit++)
        *word_of_lane(general->matrices, bit * blocks + (cell >> 6), lane) |= (uint64_t)(value >> bit & 1)
                                                                              << packed_bit(cell);
}

// The lanes in which the cell has each value from 0 to `width`.
INLINE void decode_cell(const General *general, Matrix *matrices, int cell, Plane *is_value, int width) {
    Plane bits[MOST_VALUE_BITS], low[4], high[5];
    UNROLLED (bit, MOST_VALUE_BITS)
        bits[bit] =
            bit < general->value_bits ? matrices[bit * general->blocks + cell / 64][packed_bit(cell)] : NO_LANES;
    UNROLLED (i, 4) {
        low[i] = (i & 1 ? bits[0] : ~bits[0]) & (i & 2 ? bits[1] : ~bits[1]);
        high[i] = (i & 1 ? bits[2] : ~bits[2]) & (i & 2 ? bits[3] : ~bits[3]);
    }
    high[0] = and_not(high[0], bits[4]);
    high[4] = bits[4];
    UNROLLED (value, width + 1) is_value[value] = low[value % 4] & high[value / 4];
}

// A filled cell starts with one candidate, and the first sweep places it.
INLINE void decode_grids(General *general, int width) {
    Plane is_value[LARGEST_SIZE + 1];
    ROLLED (cell, general->cells) {
        decode_cell(general, general->matrices, cell, is_value, width);
        Plane *candidates = &general->candidates[cell * width];
        UNROLLED (d, width) candidates[d] = d < general->size ? is_value[d + 1] | is_value[0] : NO_LANES;
        general->placed[cell] = NO_LANES;
    }
    if (!has_own_regions(general->geometry)) return;
    ROLLED (cell, general->cells) {
        decode_cell(general, general->region_matrices, cell, is_value, width);
        general->regions_of_cell[cell] = 0;
        UNROLLED (region, width) {
            general->in_region[cell][region] = is_value[region + 1] & general->active;
            general->regions_of_cell[cell] |= any_lane(general->in_region[cell][region]) << region;
        }
    }
}

INLINE void encode_grids(General *general, int width) {
    memset(general->matrices, 0, (size_t)general->words * sizeof general->matrices[0]);
    ROLLED (cell, general->cells) {
        UNROLLED (bit, MOST_VALUE_BITS) {
            Plane is_set = NO_LANES;
            UNROLLED (d, width)
                if ((d + 1) >> bit & 1) is_set |= general->candidates[cell * width + d];
            if (bit < general->value_bits)
                general->matrices[bit * general->blocks + cell / 64][packed_bit(cell)] = is_set & general->placed[cell];
        }
    }
}

NOINLINE void words_to_lanes(General *general) {
    for (int i = 0; i < general->words; i++) {
        transpose_matrix(general->matrices[i]);
        if (has_own_regions(general->geometry)) transpose_matrix(general->region_matrices[i]);
    }
    WITH_WIDTH(general, decode_grids, general);
}

// The last matrix must hold the guesses.
NOINLINE void lanes_to_words(General *general) {
    WITH_WIDTH(general, encode_grids, general);
    for (int i = 0; i <= general->words; i++) transpose_matrix(general->matrices[i]);
}
