// Walks through the layers of subsets.h. A layer is one vector with AVX2, and otherwise two.
#pragma once

#include <string.h>

#include "engine/diagrams/subsets.h"
#include "grid/grid.h"
#include "platform/unrolled.h"

#ifdef __AVX2__
#include <immintrin.h>
enum { SLICES = 1 };
#else
enum { SLICES = 2 };
#endif

enum { SEVEN = 6, EIGHT = 7, NINE = 8 }; // Digits count from 0 here, and the first six shift within a word.

typedef uint64_t Slice __attribute__((vector_size(sizeof(Layer) / SLICES), may_alias));

typedef struct {
    Slice slices[SLICES];
} Sets;

INLINE Sets sets_in(const Layer *layer) {
    Sets sets;
    UNROLLED (i, SLICES) sets.slices[i] = ((const Slice *)layer->words)[i];
    return sets;
}

INLINE Sets common_sets(Sets a, Sets b) {
    UNROLLED (i, SLICES) a.slices[i] &= b.slices[i];
    return a;
}

INLINE Sets joined_sets(Sets a, Sets b) {
    UNROLLED (i, SLICES) a.slices[i] |= b.slices[i];
    return a;
}

#ifdef __AVX2__
INLINE Sets with_high_digit(Sets sets, int digit) {
    __m256i x = (__m256i)sets.slices[0];
    return (Sets){{(Slice)(digit == SEVEN ? _mm256_slli_si256(x, 8) : _mm256_permute2x128_si256(x, x, 0x08))}};
}

INLINE Sets without_high_digit(Sets sets, int digit) {
    __m256i x = (__m256i)sets.slices[0];
    return (Sets){{(Slice)(digit == SEVEN ? _mm256_srli_si256(x, 8) : _mm256_permute2x128_si256(x, x, 0x81))}};
}

INLINE __m128i either_half(__m256i x) { return _mm256_castsi256_si128(x) | _mm256_extracti128_si256(x, 1); }

// Packing saturates, so what is not zero stays so. Three rounds leave a 16-bit number for each of eight digits.
INLINE unsigned digits_with_sets(const Sets sets[SUBSET_DIGITS]) {
    __m256i packed[NINE];
    UNROLLED (i, NINE) packed[i] = (__m256i)sets[i].slices[0];
    UNROLLED (round, 3)
        UNROLLED (i, 4 >> round) packed[i] = _mm256_packs_epi32(packed[2 * i], packed[2 * i + 1]);
    __m128i bytes = _mm_packs_epi16(either_half(packed[0]), either_half((__m256i)sets[NINE].slices[0]));
    unsigned filled = (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128())) ^ UINT16_MAX;
    return (filled & UINT8_MAX) | (unsigned)(filled > UINT8_MAX) << NINE;
}
#else
INLINE Sets with_high_digit(Sets sets, int digit) {
    Slice low = sets.slices[0], high = sets.slices[1];
    return digit == SEVEN ? (Sets){{{0, low[0]}, {0, high[0]}}} : (Sets){{{0}, low}};
}

INLINE Sets without_high_digit(Sets sets, int digit) {
    Slice low = sets.slices[0], high = sets.slices[1];
    return digit == SEVEN ? (Sets){{{low[1], 0}, {high[1], 0}}} : (Sets){{high, {0}}};
}

// Digits are gathered in each quarter of a vector, and leave it only once.
INLINE unsigned digits_with_sets(const Sets sets[SUBSET_DIGITS]) {
    typedef int32_t Quarters __attribute__((vector_size(16)));
    Quarters digits = {0};
    UNROLLED (digit, SUBSET_DIGITS)
        digits |= ~((Quarters)(sets[digit].slices[0] | sets[digit].slices[1]) == 0) & 1 << digit;
    uint64_t both = ((Slice)digits)[0] | ((Slice)digits)[1];
    return (uint32_t)(both | both >> 32);
}
#endif

// The sets must lack the digit.
INLINE Sets with_digit(Sets sets, int digit) {
    if (digit >= SEVEN) return digit == NINE ? sets : with_high_digit(sets, digit);
    UNROLLED (i, SLICES) sets.slices[i] <<= 1 << digit;
    return sets;
}

// Only those results that lack the digit mean anything.
INLINE Sets without_digit(Sets sets, int digit) {
    if (digit >= SEVEN) return digit == NINE ? sets : without_high_digit(sets, digit);
    UNROLLED (i, SLICES) sets.slices[i] >>= 1 << digit;
    return sets;
}

INLINE Sets takers_among(const SubsetTables *tables, Sets sets, unsigned candidates, int digit) {
    return common_sets(sets, sets_in(digit < LOW_DIGITS
                                         ? &tables->low_takers[candidates % (1U << LOW_DIGITS)][digit]
                                         : &tables->high_takers[candidates >> LOW_DIGITS][digit - LOW_DIGITS]));
}

INLINE Sets step_forwards(const SubsetTables *tables, Sets from, unsigned candidates, const Layer *allowed) {
    Sets to[2] = {0}; // Two chains halve the wait.
    UNROLLED (digit, SUBSET_DIGITS)
        to[digit % 2] = joined_sets(to[digit % 2], with_digit(takers_among(tables, from, candidates, digit), digit));
    return common_sets(joined_sets(to[0], to[1]), sets_in(allowed));
}

// Turns the live sets after a place into those before it, and returns the digits of the edges between them.
INLINE unsigned step_backwards(const SubsetTables *tables, Sets *live, Sets reached, unsigned candidates) {
    Sets edges[SUBSET_DIGITS], from[2] = {0};
    UNROLLED (digit, SUBSET_DIGITS) {
        edges[digit] = common_sets(without_digit(*live, digit), takers_among(tables, reached, candidates, digit));
        from[digit % 2] = joined_sets(from[digit % 2], edges[digit]);
    }
    *live = joined_sets(from[0], from[1]);
    return digits_with_sets(edges);
}

INLINE unsigned digits_in_all(const SubsetTables *tables, Sets sets, int count) {
    Sets lacking[SUBSET_DIGITS];
    UNROLLED (digit, NINE) lacking[digit] = takers_among(tables, sets, ALL_DIGITS, digit);
    lacking[NINE] = common_sets(sets, sets_in(&tables->by_count[count]));
    return ALL_DIGITS & ~digits_with_sets(lacking);
}

// As a walk through the diagram would: writes for each place the candidates that no path uses, and returns the digits
// that every path uses. `allowed` has the sets that may stand after each place.
static unsigned walk_subsets(const SubsetTables *tables, const Layer *allowed, int count, const uint8_t *cells,
                             const uint16_t *candidates, uint16_t *removed) {
    Sets reached[SUBSET_DIGITS], live = {{{1}}};
    for (int place = 0; place < count; place++) {
        reached[place] = live;
        live = step_forwards(tables, live, candidates[cells[place]], &allowed[place]);
    }
    unsigned needed = digits_in_all(tables, live, count);
    for (int place = count - 1; place >= 0; place--) {
        unsigned digits = candidates[cells[place]];
        removed[place] = (uint16_t)(digits & ~step_backwards(tables, &live, reached[place], digits));
    }
    return needed;
}

// The `open` digits of the places must allow no path. Leaves only as many of the `missing` ones as keep it so.
static void cut_subsets(const SubsetTables *tables, const Layer *allowed, int count, const uint16_t *open,
                        uint16_t *missing) {
    Sets live[SUBSET_DIGITS], reached = {{{1}}}, sets = live[count - 1] = sets_in(&allowed[count - 1]);
    for (int place = count - 1; place > 0; place--) {
        step_backwards(tables, &sets, sets_in(&allowed[place - 1]), open[place]);
        live[place - 1] = sets;
    }
    for (int place = 0; place < count; place++) {
        sets = live[place];
        unsigned harmful = step_backwards(tables, &sets, reached, missing[place]);
        reached = step_forwards(tables, reached, open[place] | (missing[place] & ~harmful), &allowed[place]);
        missing[place] = (uint16_t)harmful;
    }
}
