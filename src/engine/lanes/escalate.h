// Decides which lanes use the costly rules, by the counts of dead ends that engine/escalation.h describes.
#pragma once

#include "engine/escalation.h"
#include "engine/lanes/load.h"
#include "engine/lanes/subsets.h"

// Among few puzzles, a lane checks for a hidden contradiction after 8 dead ends. Otherwise it would first share its
// branches, and every lane that took one would have to find that contradiction by itself.
enum { EARLY_THRESHOLD_BIT = 3 };

INLINE Plane deep_lanes(const Lanes *lanes) {
    Plane shallow = NO_LANES;
    UNROLLED (bit, DEPTH_BITS)
        shallow = borrow(lanes->searches.depth[bit], DEEP_LEVEL >> bit & 1 ? ALL_LANES : NO_LANES, shallow);
    return ~shallow;
}

// Counts each lane's dead ends. Each time the count doubles past the threshold, the lane tries the costly rules again.
INLINE void count_dead_ends(Lanes *lanes, Plane dead) {
    Plane deep = deep_lanes(lanes), carried = dead & ~deep, has_doubled = NO_LANES;
    Plane escalates_early = lanes->has_many_puzzles ? NO_LANES : ~lanes->searches_whole_tree;
    lanes->searches_whole_tree |= carried & ~escalates_early;
    UNROLLED (bit, DEAD_END_BITS) {
        if (bit == DEEP_WEIGHT_BIT) carried |= dead & deep;
        Plane before = lanes->dead_ends[bit];
        if (bit >= EARLY_THRESHOLD_BIT)
            has_doubled =
                and_not(has_doubled | (bit < DEAD_END_THRESHOLD_BIT ? carried & escalates_early : carried), before);
        lanes->dead_ends[bit] ^= carried;
        carried &= before;
    }
    lanes->uses_costly_rules |= has_doubled;
}

// The costly rules take as long as dozens of sweeps, so a lane uses them only while they keep finding contradictions.
NOINLINE void escalate_lanes(Lanes *lanes) {
    Plane asking = lanes->stalled & lanes->uses_costly_rules;
    Plane changed = apply_subsets(lanes, asking), unchanged = asking & lanes->stalled;
    lanes->refuted |= asking & (lanes->dead | changed);
    lanes->searches_whole_tree |= unchanged & ~lanes->refuted;
    lanes->uses_costly_rules &= ~unchanged;
    restart_dead_ends(lanes, unchanged & lanes->refuted);
}
