// A shortcut for derived sums of digits up to 9 that may repeat. A layer is one word, with a bit for each sum so far.
// Digits count from 0, and a digit that is taken away is mirrored, so that every edge is a shift to the left.
#pragma once

#include "engine/diagrams/model.h"
#include "grid/grid.h"
#include "platform/unrolled.h"

INLINE unsigned as_addends(const Model *model, const Part *part, int place, unsigned digits) {
    return place < part->added ? digits : model->subsets.mirrored[digits];
}

#ifdef __AVX2__
#include <immintrin.h>

// A shift by 64 leaves nothing, so it stands for a digit that is missing.
INLINE __m256i shifts_of(unsigned digits, int first) {
    __m256i own = _mm256_setr_epi64x(first, first + 1, first + 2, first + 3);
    return own | _mm256_andnot_si256(_mm256_srlv_epi64(_mm256_set1_epi64x(digits << 6), own), _mm256_set1_epi64x(64));
}

INLINE uint64_t either_word(__m256i x) {
    __m128i half = _mm256_castsi256_si128(x) | _mm256_extracti128_si256(x, 1);
    return (uint64_t)_mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
}

INLINE uint64_t sums_after(uint64_t sums, unsigned digits) {
    __m256i all = _mm256_set1_epi64x((int64_t)sums);
    return either_word(_mm256_sllv_epi64(all, shifts_of(digits, 0)) | _mm256_sllv_epi64(all, shifts_of(digits, 4))) |
           (sums << 8 & -(uint64_t)(digits >> 8));
}

INLINE uint64_t sums_before(uint64_t sums, unsigned digits) {
    __m256i all = _mm256_set1_epi64x((int64_t)sums);
    return either_word(_mm256_srlv_epi64(all, shifts_of(digits, 0)) | _mm256_srlv_epi64(all, shifts_of(digits, 4))) |
           (sums >> 8 & -(uint64_t)(digits >> 8));
}

INLINE unsigned digits_between(uint64_t before, uint64_t after) {
    unsigned misses = 0;
    UNROLLED (i, 2) {
        __m256i met = _mm256_sllv_epi64(_mm256_set1_epi64x((int64_t)before), shifts_of(ALL_DIGITS, 4 * i)) &
                      _mm256_set1_epi64x((int64_t)after);
        misses |= (unsigned)_mm256_movemask_pd((__m256d)(met == 0)) << 4 * i;
    }
    return (misses ^ UINT8_MAX) | (unsigned)((before << 8 & after) != 0) << 8;
}
#else
INLINE uint64_t sums_after(uint64_t sums, unsigned digits) {
    uint64_t after = 0;
    UNROLLED (digit, SUBSET_DIGITS) after |= sums << digit & -(uint64_t)(digits >> digit & 1);
    return after;
}

INLINE uint64_t sums_before(uint64_t sums, unsigned digits) {
    uint64_t before = 0;
    UNROLLED (digit, SUBSET_DIGITS) before |= sums >> digit & -(uint64_t)(digits >> digit & 1);
    return before;
}

INLINE unsigned digits_between(uint64_t before, uint64_t after) {
    unsigned digits = 0;
    UNROLLED (digit, SUBSET_DIGITS) digits |= (unsigned)((before << digit & after) != 0) << digit;
    return digits;
}
#endif

// As walk_subsets, but it finds no digit that must occur.
static void walk_balance(const Model *model, const Part *part, const uint16_t *candidates, uint16_t *removed) {
    uint64_t before[LONGEST_BALANCE], after[LONGEST_BALANCE], reached = 1, live = part->goal;
    for (int place = 0, back = part->count - 1; back >= 0; place++, back--) {
        before[place] = reached;
        after[back] = live;
        reached = sums_after(reached, as_addends(model, part, place, candidates[part->cells[place]]));
        live = sums_before(live, as_addends(model, part, back, candidates[part->cells[back]]));
    }
    for (int place = 0; place < part->count; place++)
        removed[place] = (uint16_t)(candidates[part->cells[place]] &
                                    ~as_addends(model, part, place, digits_between(before[place], after[place])));
}

// As cut_subsets.
static void cut_balance(const Model *model, const Part *part, const uint16_t *open, uint16_t *missing) {
    uint64_t after[LONGEST_BALANCE], reached = 1, live = part->goal;
    for (int place = part->count - 1; place >= 0; place--) {
        after[place] = live;
        live = sums_before(live, as_addends(model, part, place, open[place]));
    }
    for (int place = 0; place < part->count; place++) {
        unsigned harmful = as_addends(model, part, place, digits_between(reached, after[place]));
        reached = sums_after(reached, as_addends(model, part, place, open[place] | (missing[place] & ~harmful)));
        missing[place] &= (uint16_t)harmful;
    }
}
