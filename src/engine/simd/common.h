// The simd folder holds the vector operations from which the engines are written, once for each instruction set.
//
// This header has what they all share. The header of an instruction set defines, before it includes this one:
//
//   PLANE_BYTES           the width of a Plane
//   TERNARY(a, b, c, t)   optionally, any logic of three Planes in one instruction, by truth table
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "platform/unrolled.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the transposes assume a little-endian CPU");

#define NOINLINE static __attribute__((noinline, unused))
// Left alone, the compiler merges the stages of an unrolled loop, and then runs out of registers.
#define END_OF_STAGE() __asm__ volatile("" ::: "memory")

#define ROLLED(i, count) _Pragma("GCC unroll 1") for (int i = 0; i < (count); i++)
#if defined(TERNARY) || defined(__aarch64__)
enum { HAS_32_REGISTERS = true };
#define SPARE_REGISTERS() ((void)0)
#else
enum { HAS_32_REGISTERS = false };
#define SPARE_REGISTERS() END_OF_STAGE() // With 16, reading a value again is cheaper than keeping it.
#endif
// Makes END_OF_STAGE apply to a local variable too.
#define KEEP_IN_MEMORY(variable) __asm__ volatile("" : : "r"(&(variable)) : "memory")

// One bit for each lane. Lane n is bit n % 64 of word n / 64.
typedef uint64_t Plane __attribute__((vector_size(PLANE_BYTES)));
enum { PLANE_WORDS = PLANE_BYTES / 8, LANES = PLANE_BYTES * 8 };
#define NO_LANES ((Plane){0})
#define ALL_LANES (~NO_LANES)

// Compilers often rewrite a & ~b into a form that needs an instruction for the NOT, unless an intrinsic hides it.
INLINE Plane and_not(Plane a, Plane b) {
#ifdef AND_NOT
    return AND_NOT(a, b);
#else
    return a & ~b;
#endif
}

// Each function has a formula for its truth table, and the steps that compute it with two-input instructions.
#ifdef TERNARY
#define DEFINE_LOGIC(name, formula, steps)                                                                             \
    INLINE Plane name(Plane x, Plane y, Plane z) {                                                                     \
        enum { a = 0xf0, b = 0xcc, c = 0xaa };                                                                         \
        return TERNARY(x, y, z, (formula)&0xff);                                                                       \
    }
#else
#define DEFINE_LOGIC(name, formula, steps)                                                                             \
    INLINE Plane name(Plane a, Plane b, Plane c) { return steps; }
#endif
#define DEFINE_PLAIN_LOGIC(name, formula) DEFINE_LOGIC(name, formula, formula)

// clang-format off
DEFINE_PLAIN_LOGIC(and3, a & b & c)
DEFINE_PLAIN_LOGIC(or3, a | b | c)
DEFINE_PLAIN_LOGIC(xor3, a ^ b ^ c)
DEFINE_PLAIN_LOGIC(majority, (a & b) | ((a | b) & c))
// This is the majority again. It shares work with xor3 rather than or3, and then needs `b` only once.
DEFINE_LOGIC(carry, (a & b) | ((a ^ b) & c), and_not(a, a ^ b) | ((a ^ b) & c))
DEFINE_PLAIN_LOGIC(or_both, a | (b & c))
DEFINE_PLAIN_LOGIC(xor_both, a ^ (b & c))
DEFINE_LOGIC(blend, (a & ~c) | (b & c), and_not(a, c) | (b & c))
DEFINE_LOGIC(or_but, a | (b & ~c), a | and_not(b, c))
DEFINE_LOGIC(xor_but, a ^ (b & ~c), a ^ and_not(b, c))
DEFINE_LOGIC(and_unless, a & ~(b & ~c), and_not(a, and_not(b, c)))
DEFINE_LOGIC(and_not_both, a & ~(b & c), and_not(a, b & c))
DEFINE_LOGIC(and_equal, a & ~(b ^ c), and_not(a, b ^ c))
// The borrow of a - b - c. Chained from the lowest bit up, it tells whether a < b.
DEFINE_LOGIC(borrow, (~a & b) | (~(a ^ b) & c), and_not(b, a) | and_not(c, a ^ b))
// clang-format on

// Keeps the compiler from loading a Plane again for each use, or from putting off its computation.
INLINE Plane in_register(Plane plane) {
#if defined(__SSE2__) && PLANE_BYTES >= 16 && !defined(EMULATED_INTRINSICS)
    __asm__("" : "+v"(plane));
#endif
    return plane;
}

INLINE bool any_lane(Plane plane) {
#ifdef PLANE_IS_EMPTY
    return !PLANE_IS_EMPTY(plane);
#else
    uint64_t any = 0;
    UNROLLED (word, PLANE_WORDS) any |= plane[word];
    return any;
#endif
}

INLINE int count_lanes(Plane plane) {
    int count = 0;
    UNROLLED (word, PLANE_WORDS) count += __builtin_popcountll(plane[word]);
    return count;
}

// A Plane's words, for code that reads or builds one a lane at a time.
typedef union {
    Plane plane;
    uint64_t words[PLANE_WORDS];
} LaneSet;

INLINE void add_lane(LaneSet *set, unsigned lane) { set->words[lane / 64] |= 1ULL << lane % 64; }

INLINE unsigned lane_bit(const Plane *plane, unsigned lane) {
    return ((const uint8_t *)plane)[lane / 8] >> lane % 8 & 1;
}

// The plane must have one.
INLINE unsigned first_lane(Plane plane) {
    LaneSet set = {plane};
    unsigned word = 0;
    while (!set.words[word]) word++;
    return 64 * word + (unsigned)__builtin_ctzll(set.words[word]);
}

// A `break` leaves only the current word.
#define EACH_LANE(lane, plane)                                                                                         \
    for (LaneSet set_ = {plane}, *once_ = &set_; once_; once_ = 0)                                                     \
        for (unsigned word_ = 0, lane; word_ < PLANE_WORDS; word_++)                                                   \
            for (uint64_t rest_ = set_.words[word_]; rest_ && (lane = 64 * word_ + __builtin_ctzll(rest_), 1);         \
                 rest_ &= rest_ - 1)

typedef uint8_t Bytes __attribute__((vector_size(32)));

// Sixteen candidate masks; masks/board.h draws their layout. Each instruction set adds a few operations on them.
typedef uint16_t Masks __attribute__((vector_size(32)));
