// The engines, compiled for one instruction set.
#pragma once

#include <stdalign.h>

#include "engine/search.h"

typedef struct {
    const char *name;
    size_t lane_count;
    Engine lanes, masks;
    // Finds the candidates that singles alone take to a contradiction. Singles must have run, and filled cells must
    // have no candidates.
    void (*refute)(const uint16_t candidates[CELLS], uint16_t refuted[CELLS]);
    // Narrows each grid as far as the rules go, without a guess. A grid with a contradiction ends with no candidate at
    // all. `state` is the engine's.
    void (*deduce_in_lanes)(void *state, uint16_t (*grids)[CELLS], size_t count, bool uses_costly_rules);
    void (*deduce_in_masks)(uint16_t (*grids)[CELLS], size_t count, bool uses_costly_rules);
} Kernel;

// The state of any kernel's masks engine. It fits on the stack, so one puzzle needs no allocation.
typedef struct {
    alignas(STATE_ALIGNMENT) char bytes[26 << 10];
} MasksState;

extern const Kernel kernel_avx512, kernel_avx2, kernel_sse2, kernel_neon, kernel_portable;

// The kernels that this CPU and its operating system can run, fastest first; NULL past the last.
const Kernel *kernel_at(size_t index);

lanedoku_status kernel_find(const char *name, const Kernel **kernel);

// Runs a request to its end on the masks engine.
void kernel_search(const Kernel *kernel, const Request *request, const Results *results);
