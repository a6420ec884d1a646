// Primitives for AVX2 and AVX-512. Planes are 256 bits wide unless the build sets PLANE_BYTES to 64. With AVX-512 even
// the narrower ones gain ternary logic and twice the registers. Masks and Bytes are always 256 bits wide.
#pragma once

#ifdef EMULATED_INTRINSICS // The tests name a header that stands in for the CPU.
#include EMULATED_INTRINSICS
#else
#include <immintrin.h>
#define WITH_GFNI __attribute__((target("gfni")))
#define HAS_GFNI() (cpu_features() & CPU_GFNI)
#endif

#include "platform/cpu.h"

#if PLANE_BYTES == 64
typedef __m512i Register;
#define INTRINSIC(name) _mm512_##name
#define AND_NOT(a, b) ((Plane)_mm512_andnot_si512((Register)(b), (Register)(a)))
#define PLANE_IS_EMPTY(plane) (!_mm512_test_epi64_mask((Register)(plane), (Register)(plane)))
#else
#define PLANE_BYTES 32
typedef __m256i Register;
#define INTRINSIC(name) _mm256_##name
#define AND_NOT(a, b) ((Plane)_mm256_andnot_si256((Register)(b), (Register)(a)))
#define PLANE_IS_EMPTY(plane) _mm256_testz_si256((Register)(plane), (Register)(plane))
#endif
#if defined(__AVX512VL__) || defined(EMULATED_INTRINSICS)
#define TERNARY(a, b, c, table)                                                                                        \
    ((Plane)INTRINSIC(ternarylogic_epi64)((Register)(a), (Register)(b), (Register)(c), table))
#endif

#include "engine/simd/common.h"

// ---- Planes

// Transposes the 8x8 matrix of bytes that each word of the eight planes forms.
#define HAS_TRANSPOSE_BYTES
INLINE void transpose_bytes(Plane x[8]) {
    // Interleaving works on 16 bytes, or two words. The first step parts the two, and the last joins them again.
    Register twos[2][4], fours[2][4], eights[2][4];
    UNROLLED (i, 4) {
        twos[0][i] = INTRINSIC(unpacklo_epi8)((Register)x[2 * i], (Register)x[2 * i + 1]);
        twos[1][i] = INTRINSIC(unpackhi_epi8)((Register)x[2 * i], (Register)x[2 * i + 1]);
    }
    UNROLLED (word, 2) {
        UNROLLED (i, 2) {
            fours[word][i] = INTRINSIC(unpacklo_epi16)(twos[word][2 * i], twos[word][2 * i + 1]);
            fours[word][2 + i] = INTRINSIC(unpackhi_epi16)(twos[word][2 * i], twos[word][2 * i + 1]);
        }
        UNROLLED (i, 2) {
            eights[word][2 * i] = INTRINSIC(unpacklo_epi32)(fours[word][2 * i], fours[word][2 * i + 1]);
            eights[word][2 * i + 1] = INTRINSIC(unpackhi_epi32)(fours[word][2 * i], fours[word][2 * i + 1]);
        }
    }
    UNROLLED (i, 4) {
        x[2 * i] = (Plane)INTRINSIC(unpacklo_epi64)(eights[0][i], eights[1][i]);
        x[2 * i + 1] = (Plane)INTRINSIC(unpackhi_epi64)(eights[0][i], eights[1][i]);
    }
}

#ifdef TERNARY
#define HAS_TRANSPOSE_BITS
// Transposes the 8x8 matrix of bits in each word, and reverses its columns: bit j of byte i goes to bit 7 - i of byte
// j.
WITH_GFNI INLINE Plane transpose_bits(Plane x) {
    return (Plane)INTRINSIC(gf2p8affine_epi64_epi8)((Register)(NO_LANES + UINT64_C(0x8040201008040201)), (Register)x,
                                                    0);
}
#endif

// ---- Bytes

// Returns whether every byte is `zero` to `zero` + 9, or `blank`. These must all differ in their low four bits.
#define HAS_ARE_CELLS
INLINE bool are_cells(const Bytes parts[3], uint8_t zero, uint8_t blank) {
    uint8_t by_nibble[32];
    UNROLLED (nibble, 16) by_nibble[nibble] = by_nibble[16 + nibble] = nibble <= 9 ? zero + nibble : blank;
    __m256i table = _mm256_loadu_si256((const __m256i *)by_nibble), foreign = _mm256_setzero_si256();
    UNROLLED (i, 3)
        foreign = _mm256_or_si256(foreign,
                                  _mm256_xor_si256((__m256i)parts[i], _mm256_shuffle_epi8(table, (__m256i)parts[i])));
    return _mm256_testz_si256(foreign, foreign);
}

// Reads four words that lie `step` apart.
#define HAS_GATHER_WORDS
INLINE Bytes gather_words(const uint64_t *first, int step) {
    __m256i words[4];
    UNROLLED (i, 4) words[i] = _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)(first + i * step)));
    return (Bytes)_mm256_blend_epi32(_mm256_blend_epi32(words[0], words[1], 0x0c),
                                     _mm256_blend_epi32(words[2], words[3], 0xc0), 0xf0);
}

// ---- Masks

INLINE bool any_mask(Masks x) { return !_mm256_testz_si256((__m256i)x, (__m256i)x); }
INLINE Masks where_empty(Masks x) { return (Masks)(x == 0); }

// With a second bit set, x - 1 is at least x ^ (x - 1), and the difference saturates to 0.
INLINE Masks only_singles(Masks x) { return (Masks)_mm256_subs_epu16((__m256i)(x ^ (x - 1)), (__m256i)(x - 1)); }

INLINE Masks from_next_stack(Masks x) {
    const __m256i order =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(2, 3, 4, 5, 0, 1, 6, 7, 10, 11, 12, 13, 8, 9, 14, 15));
    return (Masks)_mm256_shuffle_epi8((__m256i)x, order);
}

INLINE Masks from_previous_stack(Masks x) {
    const __m256i order =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(4, 5, 0, 1, 2, 3, 6, 7, 12, 13, 8, 9, 10, 11, 14, 15));
    return (Masks)_mm256_shuffle_epi8((__m256i)x, order);
}

INLINE Masks from_next_band(Masks x) { return (Masks)_mm256_permute4x64_epi64((__m256i)x, _MM_SHUFFLE(3, 0, 2, 1)); }
INLINE Masks from_previous_band(Masks x) {
    return (Masks)_mm256_permute4x64_epi64((__m256i)x, _MM_SHUFFLE(3, 1, 0, 2));
}

INLINE Masks lesser(Masks a, Masks b) { return (Masks)_mm256_min_epu16((__m256i)a, (__m256i)b); }

INLINE unsigned least(Masks x) {
    __m128i half = _mm_min_epu16(_mm256_castsi256_si128((__m256i)x), _mm256_extracti128_si256((__m256i)x, 1));
    return (uint16_t)_mm_cvtsi128_si32(_mm_minpos_epu16(half));
}

INLINE Masks masks_without(Masks x, Masks unwanted) {
    return (Masks)_mm256_andnot_si256((__m256i)unwanted, (__m256i)x);
}

// Bit i tells whether element i is 0.
INLINE unsigned empty_elements(Masks x) {
    __m256i empty = (__m256i)where_empty(x);
    return (unsigned)_mm_movemask_epi8(
        _mm_packs_epi16(_mm256_castsi256_si128(empty), _mm256_extracti128_si256(empty, 1)));
}
