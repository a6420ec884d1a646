// A set of cells, as bits. Grids up to 11x11 use only the first two words, and the hot loops take that count as a
// constant.
#pragma once

#include "grid/geometry.h"

enum { SET_WORDS = MOST_CELLS / 64 };

typedef struct {
    uint64_t words[SET_WORDS];
} CellSet;

#define EACH_BIT(bit, word)                                                                                            \
    for (uint64_t rest_##bit = (word), bit; rest_##bit && (bit = (uint64_t)__builtin_ctzll(rest_##bit), 1);            \
         rest_##bit &= rest_##bit - 1)

static inline void set_add(CellSet *set, int cell) { set->words[cell / 64] |= 1ULL << cell % 64; }
static inline void set_remove(CellSet *set, int cell) { set->words[cell / 64] &= ~(1ULL << cell % 64); }
static inline bool set_has(const CellSet *set, int cell) { return set->words[cell / 64] >> cell % 64 & 1; }

static inline bool set_is_empty(CellSet set) { return !(set.words[0] | set.words[1] | set.words[2] | set.words[3]); }

#define SET_OPERATION(name, expression)                                                                                \
    static inline CellSet name(CellSet a, CellSet b) {                                                                 \
        _Pragma("GCC unroll 4") for (int i = 0; i < SET_WORDS; i++) a.words[i] = (expression);                         \
        return a;                                                                                                      \
    }

SET_OPERATION(set_both, a.words[i] & b.words[i])
SET_OPERATION(set_either, a.words[i] | b.words[i])
SET_OPERATION(set_without, a.words[i] & ~b.words[i])

static inline bool sets_are_equal(CellSet a, CellSet b) {
    return set_is_empty(set_either(set_without(a, b), set_without(b, a)));
}

static inline CellSet set_of(const uint8_t *cells, int count) {
    CellSet set = {{0}};
    for (int i = 0; i < count; i++) set_add(&set, cells[i]);
    return set;
}

// Returns how many there are.
static inline int set_list(CellSet set, uint8_t *cells) {
    int count = 0;
    for (int i = 0; i < SET_WORDS; i++)
        EACH_BIT (bit, set.words[i]) cells[count++] = (uint8_t)(64 * i + (int)bit);
    return count;
}

// Plain x86-64 has no instruction for it.
static inline int set_size(CellSet set) {
    int count = 0;
    for (int i = 0; i < SET_WORDS && (i < 2 || set.words[2] | set.words[3]); i++) {
        uint64_t x = set.words[i] - (set.words[i] >> 1 & 0x5555555555555555ULL);
        x = (x & 0x3333333333333333ULL) + (x >> 2 & 0x3333333333333333ULL);
        count += (int)(((x + (x >> 4)) & 0x0f0f0f0f0f0f0f0fULL) * 0x0101010101010101ULL >> 56);
    }
    return count;
}
