// The steps of the lanes engine, one at a time. This is compiled once for each kernel.
#include <stdlib.h>

#include "engine/engines.h"
#include "harness.h"
#include "io/fail.h"

static void *prepare(const Corpus *corpus) {
    Lanes *lanes = must_have(aligned_alloc(STATE_ALIGNMENT, STATE_SIZE(Lanes)));
    static uint64_t counts[LANES];
    Request request = {corpus->encoding, .records = (const uint8_t *)corpus->records, .stride = corpus->stride,
                       .count = corpus->count};
    Search search = search_new(&request, &(Results){.counts = counts}, memset(lanes, 0, sizeof *lanes));
    start_lanes(&search);
    load_puzzles(lanes);
    lanes->search = NULL;
    return lanes;
}

// No step branches on its lanes' contents, so repeating one costs what it does in a search.
static void run(void *prepared, LaneStep part) {
    Lanes *lanes = prepared;
    if (part == LANE_STEP_TRANSPOSE) nibbles_to_planes(lanes), planes_to_nibbles(lanes);
    else if (part == LANE_STEP_SWEEP) sweep(lanes);
    else if (part == LANE_STEP_PAIRS) expand_candidates(lanes), strike_subsets(lanes);
    else branch(lanes, ALL_LANES, NO_LANES, false), retire(lanes, ALL_LANES);
}

#define DEFINE_PARTS(name) const Parts parts_##name = {KERNEL_NAME, LANES, prepare, run}
#define EXPAND_AND_DEFINE(name) DEFINE_PARTS(name)
EXPAND_AND_DEFINE(KERNEL);
