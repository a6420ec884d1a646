// Primitives in the compiler's own vector notation. Planes of 16 bytes become SSE2 or NEON, and those of 8 plain
// integers. Masks are wider than these registers, so this avoids comparisons, which compilers would not split.
#pragma once

#include "engine/simd/common.h"

typedef uint64_t BandWords __attribute__((vector_size(sizeof(Masks))));
typedef int16_t SignedMasks __attribute__((vector_size(sizeof(Masks))));

INLINE bool any_mask(Masks x) {
    BandWords bands = (BandWords)x;
    return bands[0] | bands[1] | bands[2] | bands[3];
}

INLINE Masks where_negative(Masks x) { return (Masks)((SignedMasks)x >> 15); }
INLINE Masks where_empty(Masks x) { return where_negative(x - 1); }
INLINE Masks only_singles(Masks x) { return x & where_empty(x & (x - 1)); }

INLINE Masks from_next_stack(Masks x) {
    return (Masks)(((BandWords)x >> 16 | (BandWords)x << 32) & UINT64_C(0xffffffffffff));
}
INLINE Masks from_previous_stack(Masks x) {
    return (Masks)(((BandWords)x >> 32 | (BandWords)x << 16) & UINT64_C(0xffffffffffff));
}
INLINE Masks from_next_band(Masks x) {
    return (Masks)(BandWords){((BandWords)x)[1], ((BandWords)x)[2], ((BandWords)x)[0]};
}
INLINE Masks from_previous_band(Masks x) {
    return (Masks)(BandWords){((BandWords)x)[2], ((BandWords)x)[0], ((BandWords)x)[1]};
}

// Both must be under 0x8000.
INLINE Masks lesser(Masks a, Masks b) { return b + ((a - b) & where_negative(a - b)); }

INLINE unsigned least(Masks x) {
    unsigned best = x[0];
    UNROLLED (i, 16) best = x[i] < best ? x[i] : best;
    return best;
}

INLINE Masks masks_without(Masks x, Masks unwanted) { return x & ~unwanted; }

// Bit i tells whether element i is 0.
INLINE unsigned empty_elements(Masks x) {
    unsigned empty = 0;
    UNROLLED (i, 16) empty |= (unsigned)!x[i] << i;
    return empty;
}
