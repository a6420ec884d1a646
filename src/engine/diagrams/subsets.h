// A shortcut for the commonest diagram: distinct digits up to 9, with known sums after some places. There a node is
// just the set of digits so far, so a layer is a bit for each set, and a digit's edges are all one shift.
//
// Bit s stands for the digits from 1 to 8 that the number s has as bits. After k places a set has k digits, so it has
// the 9 exactly if s has only k - 1 bits. The edges of the 9 therefore leave the bit where it is.
#pragma once

#include <stdalign.h>

#include "rules/kinds.h"

enum { SUBSET_DIGITS = 9, SUBSET_SUMS = 37, LAYER_WORDS = 4, LOW_DIGITS = 5, HIGH_DIGITS = SUBSET_DIGITS - LOW_DIGITS };

typedef struct {
    alignas(32) uint64_t words[LAYER_WORDS];
} Layer;

typedef struct {
    Layer by_count[SUBSET_DIGITS + 1], by_sum[SUBSET_SUMS]; // of the digits up to 8
    // For a cell's low or high candidates and one digit: the sets that may take that digit there.
    Layer low_takers[1 << LOW_DIGITS][LOW_DIGITS], high_takers[1 << HIGH_DIGITS][HIGH_DIGITS];
    uint16_t mirrored[1 << SUBSET_DIGITS]; // 1 for 9, 2 for 8, and so on
} SubsetTables;

void subset_tables_init(SubsetTables *tables);

// The sets of `count` digits. Unless `sum` is negative they add up to it.
void subsets_with(const SubsetTables *tables, int count, int sum, Layer *sets);
