// A shortcut for the commonest diagram: distinct digits up to 9, with known sums after some places. There a node is
// just the set of digits so far, so a layer is a bit for each set, and a digit's edges are all one shift.
//
// Bit s stands for the digits from 1 to 8 that the number s has as bits. After k places a set has k digits, so it has
// the 9 exactly if s has only k - 1 bits. The edges of the 9 therefore leave the bit where it is.
#pragma once

#include "rules/kinds.h"

enum { SUBSET_DIGITS = 9, SUBSET_SUMS = 37 };

typedef uint64_t HalfLayer __attribute__((vector_size(16)));

typedef struct {
    HalfLayer low, high; // without the 8, and with it
} Layer;

typedef struct {
    Layer by_count[SUBSET_DIGITS + 1], by_sum[SUBSET_SUMS]; // of the digits up to 8
} SubsetTables;

void subset_tables_init(SubsetTables *tables);

// The sets of `count` digits. Unless `sum` is negative they add up to it.
Layer subsets_with(const SubsetTables *tables, int count, int sum);

// As a walk through the diagram would: writes for each place the candidates that no path uses, and returns the digits
// that every path uses. `allowed` has the sets that may stand after each place.
unsigned walk_subsets(const Layer *allowed, int count, const uint8_t *cells, const uint16_t *candidates,
                      uint16_t *removed);

// The `open` digits of the places must allow no path. Leaves only as many of the `missing` ones as keep it so.
void cut_subsets(const Layer *allowed, int count, const uint16_t *open, uint16_t *missing);
