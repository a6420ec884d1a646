// Trial and error: a candidate is assumed, and struck out if singles then lead to a contradiction. At depth two, that
// method itself may be used under the assumption.
#pragma once

#include "engine/kernel.h"

// A kernel, and memory for its trials, of the size and alignment that its lanes engine asks for.
typedef struct {
    const Kernel *kernel;
    void *state;
} Refuter;

// The least depth, from 0 to 3, that solves a unique puzzle.
int depth_of(const Refuter *refuter, const uint16_t candidates[CELLS], const uint16_t solution[CELLS]);

// A quick estimate of how hard a unique puzzle is, from 0 to about 400, for choosing which of many to rate.
int estimate_hardness(const Refuter *refuter, const uint16_t candidates[CELLS]);
