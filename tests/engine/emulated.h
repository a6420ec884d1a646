// Stands in for <immintrin.h>, so that the AVX-512 kernels can be tested on any CPU.
#pragma once

#include <stdbool.h>

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#include <simde/x86/gfni.h>

extern bool emulates_gfni;
#define WITH_GFNI
#define HAS_GFNI() emulates_gfni

// SIMDe's ternary logic is a switch of 256 cases at each use, which takes minutes to compile. This is the definition
// from Intel's manual: the three bits, first operand highest, are an index into the table.
#undef _mm256_ternarylogic_epi64
#undef _mm512_ternarylogic_epi64
#define BY_TABLE(table, index, a, b, c)                                                                                \
    ((table) >> (index)&1 ? ((index)&4 ? a : ~a) & ((index)&2 ? b : ~b) & ((index)&1 ? c : ~c) : NO_LANES)
#define BY_HALF_TABLE(table, from, a, b, c)                                                                            \
    (BY_TABLE(table, from, a, b, c) | BY_TABLE(table, from + 1, a, b, c) | BY_TABLE(table, from + 2, a, b, c) |        \
     BY_TABLE(table, from + 3, a, b, c))
#define _mm256_ternarylogic_epi64(a, b, c, table)                                                                      \
    (BY_HALF_TABLE(table, 0, (Plane)(a), (Plane)(b), (Plane)(c)) |                                                     \
     BY_HALF_TABLE(table, 4, (Plane)(a), (Plane)(b), (Plane)(c)))
#define _mm512_ternarylogic_epi64 _mm256_ternarylogic_epi64

// Debian 12's SIMDe gets this one wrong: it answers 1 if any word is 0, and not only if all are.
#undef _mm256_testz_si256
static inline int _mm256_testz_si256(__m256i a, __m256i b) {
    uint64_t words[4];
    _mm256_storeu_si256((__m256i *)words, _mm256_and_si256(a, b));
    return !(words[0] | words[1] | words[2] | words[3]);
}
