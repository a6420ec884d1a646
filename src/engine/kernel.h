// The engines, compiled for one instruction set.
#pragma once

#include <stdalign.h>

#include "engine/census.h"
#include "engine/search.h"

typedef struct {
    const char *name;
    unsigned needs; // the CPU features of platform/cpu.h
    size_t lane_count;
    Engine lanes, columns, masks, general;
    const Engine *diagrams;
    // In the calls below, `state` is memory of the size and alignment that the lanes engine asks for.

    // Finds the candidates that singles alone take to a contradiction. Singles must have run, and filled cells must
    // have no candidates.
    void (*refute)(void *state, const uint16_t candidates[CELLS], uint16_t refuted[CELLS]);
    // Narrows each grid as far as the rules go, without a guess. A grid with a contradiction ends with no candidate at
    // all.
    void (*deduce_in_masks)(uint16_t (*grids)[CELLS], size_t count, bool uses_costly_rules);
    // Adds a solution to each census. `solution` is text whose digits were cyclically increased by `digit_shift`, and
    // this undoes that.
    void (*census_add)(Census *const *censuses, int count, const char solution[CELLS], unsigned digit_shift);
} Kernel;

// A name with that of the kernel which is being compiled in its middle.
#define OF_KERNEL(prefix, suffix) EXPANDED_NAME(prefix, KERNEL, suffix)
#define EXPANDED_NAME(prefix, kernel, suffix) JOINED_NAME(prefix, kernel, suffix)
#define JOINED_NAME(prefix, kernel, suffix) prefix##kernel##suffix

// The state of any kernel's masks engine. It fits on the stack, so one puzzle needs no allocation.
// instance.c asserts that the size is enough.
typedef struct {
    alignas(STATE_ALIGNMENT) char bytes[26 << 10];
} MasksState;

// The kernels that this CPU and its operating system can run, the default first; NULL past the last.
const Kernel *kernel_at(size_t index);
const Kernel *kernel_for_cpu(unsigned features, size_t index);

lanedoku_status kernel_find(const char *name, const Kernel **kernel);

// Runs a request to its end on the masks engine.
void kernel_search(const Kernel *kernel, const Request *request, const Results *results);
