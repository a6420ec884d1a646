// The lanes' rules without their search, so that tests can see what each rule concludes. Each grid gets a lane.
#pragma once

#include "engine/kernel.h"

typedef struct {
    unsigned needs; // This and the next are those of its kernel.
    size_t lane_count;
    // As Kernel.deduce_in_masks. `state` is memory for the kernel's lanes engine.
    void (*deduce)(void *state, uint16_t (*grids)[CELLS], size_t count, bool uses_costly_rules);
} LaneDeducer;
