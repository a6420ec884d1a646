// Seeded random numbers that are the same on every machine: the SplitMix64 sequence.
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t mix_bits(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9ULL;
    x = (x ^ x >> 27) * 0x94d049bb133111ebULL;
    return x ^ x >> 31;
}

static inline uint64_t random_next(Random *random) { return mix_bits(random->state += 0x9e3779b97f4a7c15ULL); }

// One of many independent sequences under a seed, so that threads need not share one.
static inline Random random_stream(uint64_t seed, uint64_t index) { return (Random){mix_bits(mix_bits(seed) + index)}; }

// Takes 64 random bits to a number from 0 to `bound` - 1. The bias is below `bound` in 2^64.
static inline unsigned scale_below(uint64_t bits, unsigned bound) {
#ifdef __SIZEOF_INT128__
    return (unsigned)((__uint128_t)bits * bound >> 64);
#else
    return (unsigned)(((bits >> 32) * bound + ((bits & UINT32_MAX) * bound >> 32)) >> 32);
#endif
}

static inline unsigned random_below(Random *random, unsigned bound) { return scale_below(random_next(random), bound); }

// Adds `last` to an order of the numbers below it. What stood at its place goes to the end.
static inline void order_insert(uint8_t *order, unsigned last, unsigned place) {
    order[last] = 0; // in case that is the place, for which a branch would be mispredicted
    order[last] = order[place];
    order[place] = (uint8_t)last;
}

// Writes 0 to `count` - 1 in a random order.
static inline void random_order(Random *random, uint8_t *order, unsigned count) {
    for (unsigned i = 0; i < count; i++) order_insert(order, i, random_below(random, i + 1));
}
