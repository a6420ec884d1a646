// The lanes engine's main loop.
//
// Every step works on all lanes, whether one lane needs it or all do. So each step other than the sweep waits until
// the lanes that need it have wasted as much time as it costs. That one rule suits all kinds of puzzle: trivial ones
// are never scored for a guess, and hard ones are seldom transposed.
#pragma once

#include "engine/escalation.h"
#include "engine/lanes/answers.h"
#include "engine/lanes/share.h"
#include "engine/lanes/subsets.h"
#include "engine/lanes/sweep.h"

// In sixteenths of a sweep.
enum { BRANCH_COST = 14, EXCHANGE_COST = 28, SHARE_COST = 16, SUBSETS_COST = 320 };
enum { SWEEPS_PER_SLICE = 128, EARLY_THRESHOLD_BIT = 3 };

INLINE bool is_due(int waste, int cost, int lanes_served) { return 16 * waste >= cost * lanes_served; }

// Counts the solutions of newly solved lanes, and retires those whose puzzles need no more.
NOINLINE void count_solutions(Lanes *lanes, Plane solved) {
    Search *search = lanes->search;
    const uint64_t limit = search->request.limit;
    LaneSet lanes_solved = {solved}, first, enough;
    for (unsigned word = 0; word < PLANE_WORDS; word++) {
        uint64_t is_first = 0, is_enough = 0;
        for (uint64_t rest = lanes_solved.words[word]; rest; rest &= rest - 1) {
            uint64_t count = add_solutions(search, lanes->puzzles[64 * word + __builtin_ctzll(rest)], 1);
            is_first |= count == 1 ? rest & -rest : 0;
            is_enough |= count >= limit ? rest & -rest : 0;
        }
        first.words[word] = is_first, enough.words[word] = is_enough;
    }
    if (search->results.solutions) lanes->unsaved |= first.plane;
    if (limit > 2) lanes->searches_whole_tree |= solved;
    restart_dead_ends(lanes, solved);
    lanes->uses_costly_rules &= ~solved;
    retire(lanes, enough.plane);
}

INLINE Plane deep_lanes(const Lanes *lanes) {
    Plane shallow = NO_LANES;
    UNROLLED (bit, DEPTH_BITS)
        shallow = borrow(lanes->searches.depth[bit], DEEP_LEVEL >> bit & 1 ? ALL_LANES : NO_LANES, shallow);
    return ~shallow;
}

// Adds dead ends to each lane's weight. A lane drags when its weight gains a new top bit, from the patience bit up.
INLINE void weigh_dead_ends(Lanes *lanes, Plane dead) {
    Plane deep = deep_lanes(lanes), carried = dead & ~deep, risen = NO_LANES;
    // A hidden contradiction that spreads to every lane must be found in each. Among few puzzles, check first.
    Plane escalates_early = lanes->has_many_puzzles ? NO_LANES : ~lanes->searches_whole_tree;
    lanes->searches_whole_tree |= carried & ~escalates_early;
    for (int bit = 0; bit < DEAD_END_BITS; bit++) {
        if (bit == DEEP_WEIGHT_BIT) carried |= dead & deep;
        Plane before = lanes->dead_ends[bit];
        if (bit >= EARLY_THRESHOLD_BIT)
            risen = (risen | (bit < DEAD_END_THRESHOLD_BIT ? carried & escalates_early : carried)) & ~before;
        lanes->dead_ends[bit] ^= carried;
        carried &= before;
    }
    lanes->uses_costly_rules |= risen;
}

// A lane drags on for as long as the costly rules refute its branches.
NOINLINE void escalate_lanes(Lanes *lanes) {
    Plane asking = lanes->stalled & lanes->uses_costly_rules;
    Plane changed = apply_subsets(lanes, asking), cleared = asking & lanes->stalled;
    lanes->refuted |= asking & (lanes->dead | changed);
    lanes->searches_whole_tree |= cleared & ~lanes->refuted;
    lanes->uses_costly_rules &= ~cleared;
    restart_dead_ends(lanes, cleared & lanes->refuted);
}

NOINLINE void retire_settled(Lanes *lanes) {
    LaneSet settled = {NO_LANES};
    EACH_LANE (lane, lanes->active)
        if (is_settled(lanes->search, lanes->puzzles[lane])) add_lane(&settled, lane);
    retire(lanes, settled.plane);
}

INLINE void charge_budgets(Lanes *lanes, Plane guessing) {
    LaneSet broke = {NO_LANES};
    EACH_LANE (lane, guessing)
        if (!may_guess(lanes->search, lanes->puzzles[lane])) add_lane(&broke, lane);
    retire(lanes, broke.plane);
}

INLINE void retire_exhausted(Lanes *lanes) { retire(lanes, (lanes->dead | lanes->solved) & ~any_pending(lanes)); }

INLINE void advance(Lanes *lanes) {
    if (lanes->search->request.budget) charge_budgets(lanes, lanes->stalled & ~lanes->uses_costly_rules);
    Plane guessing = lanes->stalled & ~lanes->uses_costly_rules;
    lanes->search->effort.guesses += (uint64_t)count_lanes(guessing);
    weigh_dead_ends(lanes, lanes->dead);
    if (any_lane(lanes->unsaved & lanes->active)) save_answers(lanes);
    branch(lanes, guessing, lanes->dead | lanes->solved);
}

// Once the puzzles have run out, idle lanes take branches from the others. Returns whether any did.
INLINE bool fill_from_others(Lanes *lanes, Waste *waste, unsigned salt) {
    Plane givers = any_pending(lanes) & lanes->searches_whole_tree & ~lanes->uses_costly_rules;
    int idle = LANES - count_lanes(lanes->active), offered = count_lanes(givers);
    waste->exchange += idle < offered ? idle : offered;
    if (!offered || !idle || !is_due(waste->exchange, SHARE_COST, LANES - idle)) return false;
    waste->exchange = 0;
    if (any_lane((lanes->answered | lanes->unsaved) & ~lanes->active)) write_answers(lanes);
    share_among_lanes(lanes, givers, salt);
    retire_settled(lanes);
    retire_exhausted(lanes);
    return true;
}

NOINLINE void start_lanes(Search *search) {
    Lanes *lanes = search->state;
    memset(lanes, 0, offsetof(Lanes, searches.tags));
    lanes->search = search;
    lanes->waste = (Waste){0};
    lanes->sweeps = 0;
    lanes->levels = lanes->tag_bits = 0;
    lanes->uses_allowed = lanes->has_pencilmarks = search->request.encoding == LANEDOKU_MASKS;
    lanes->has_many_puzzles = search->end - search->next >= LANES / 4;
    lanes->has_split = search->request.puzzles != NULL;
}

// One sweep, and whichever other steps are due around it.
INLINE void run_round(Lanes *lanes) {
    Search *search = lanes->search;
    Waste *waste = &lanes->waste;
    int active = count_lanes(lanes->active);
    if (search->next < search->end) {
        waste->exchange += LANES - active;
        if (!active || is_due(waste->exchange, EXCHANGE_COST, LANES)) {
            write_answers(lanes);
            load_puzzles(lanes);
            waste->exchange = 0;
        }
    }

    Plane counted = lanes->solved;
    sweep(lanes);
    lanes->sweeps++;
    search->effort.lane_sweeps += LANES;
    if (any_lane(lanes->solved & ~counted)) count_solutions(lanes, lanes->solved & ~counted);
    retire_exhausted(lanes);

    active = count_lanes(lanes->active);
    waste->subsets += count_lanes(lanes->stalled & lanes->uses_costly_rules);
    if (waste->subsets && (!any_lane(lanes->active & ~(lanes->stalled & lanes->uses_costly_rules)) ||
                           is_due(waste->subsets, SUBSETS_COST, active))) {
        escalate_lanes(lanes);
        retire_exhausted(lanes);
        waste->subsets = 0;
    }

    bool has_takers = search->next == search->end && fill_from_others(lanes, waste, lanes->sweeps);
    Plane waiting = lanes->dead | lanes->solved | (lanes->stalled & ~lanes->uses_costly_rules);
    waste->branch += count_lanes(waiting);
    if (any_lane(waiting) && (has_takers || is_due(waste->branch, BRANCH_COST, active))) {
        advance(lanes);
        waste->branch = 0;
    }
}

INLINE bool has_work(const Lanes *lanes) { return lanes->search->next < lanes->search->end || any_lane(lanes->active); }

NOINLINE bool advance_lanes(Search *search) {
    Lanes *lanes = search->state;
    assert(lanes->search == search);
    if (lanes->has_split) retire_settled(lanes);
    for (int round = 0; round < SWEEPS_PER_SLICE && has_work(lanes); round++) run_round(lanes);
    release_held_count(search);
    if (has_work(lanes)) return false;
    write_answers(lanes);
    return true;
}

NOINLINE void share_lanes(Search *search, Branches *branches) {
    share_with_threads(search->state, branches);
    retire_exhausted(search->state);
}
