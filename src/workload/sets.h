// The workload folder holds the benchmark's built-in puzzles, for `lanedoku bench` and for the web page.
#pragma once

#include "grid/grid.h"
#include "lanedoku.h"

// Any change to the built-in puzzles needs a new version, as scores compare only within one.
enum { WORKLOAD_VERSION = 1, BUILT_IN_WORKLOADS = 5 };

typedef struct {
    const char *name, *const *seeds;
    size_t seed_count, count;
    lanedoku_verdict verdict; // of every puzzle
} PuzzleSet;

extern const PuzzleSet PUZZLE_SETS[BUILT_IN_WORKLOADS];

void write_puzzle_set(int index, char (*puzzles)[CELLS]);
