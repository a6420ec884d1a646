// The build compiles this file once for each kernel, as it does src/engine/instance.c.
#include "deduce_in_lanes.h"

#include "engine/engines.h"
#include "engine/simd/needs.h"

// Counts the triads of all live lanes. A sweep can only lower this number.
NOINLINE uint64_t count_triads(const Lanes *lanes) {
    const Plane *triads = (const Plane *)lanes->searches.grids.triads;
    uint64_t count = 0;
    for (size_t i = 0; i < sizeof lanes->searches.grids.triads / sizeof(Plane); i++)
        count += (uint64_t)count_lanes(triads[i] & lanes->active & ~lanes->dead);
    return count;
}

INLINE void sweep_until_stalled(Lanes *lanes, bool uses_costly_rules) {
    // A sweep that places no digit may still narrow triads, so those are watched too.
    for (;;) {
        uint64_t before = count_triads(lanes);
        sweep(lanes);
        if (any_lane(lanes->active & ~(lanes->dead | lanes->solved | lanes->stalled)) || count_triads(lanes) != before)
            continue;
        if (!uses_costly_rules || !any_lane(lanes->stalled) || !any_lane(apply_subsets(lanes, lanes->stalled))) return;
    }
}

NOINLINE void deduce_in_lanes(void *state, uint16_t (*grids)[CELLS], size_t count, bool uses_costly_rules) {
    Lanes *lanes = state;
    for (size_t first = 0; first < count; first += LANES) {
        uint64_t counts[LANES];
        Request request = {.encoding = LANEDOKU_MASKS,
                           .records = (const uint8_t *)grids[first],
                           .stride = sizeof grids[0],
                           .count = count - first < LANES ? count - first : LANES};
        Search search = search_new(&request, &(Results){.counts = counts}, lanes);
        start_lanes(&search);
        load_puzzles(lanes);
        assert(count_lanes(lanes->active) == (int)request.count);
        sweep_until_stalled(lanes, uses_costly_rules);
        expand_candidates(lanes);
        EACH_LANE (lane, lanes->active)
            for (int cell = 0; cell < CELLS; cell++) {
                const Plane *digits = &lanes->candidates[box_of(cell)][0][place_of(cell)];
                grids[first + lanes->puzzles[lane]][cell] =
                    lane_bit(&lanes->dead, lane) ? 0 : (uint16_t)lane_number(digits, 9, DIGITS, lane);
            }
    }
}

#define JOINED(prefix, kernel) prefix##kernel
#define SYMBOL(kernel) JOINED(lane_deducer_, kernel)

const LaneDeducer SYMBOL(KERNEL) = {KERNEL_NEEDS, LANES, deduce_in_lanes};
