// The lanes engine's main loop.
//
// Every step works on all lanes, whether one lane needs it or all do. So each step other than the sweep waits until
// the lanes that need it have wasted as much time as it costs. That one rule suits all kinds of puzzle: trivial ones
// are never scored for a guess, and hard ones are seldom transposed.
#pragma once

#include "engine/lanes/answers.h"
#include "engine/lanes/escalate.h"
#include "engine/lanes/invariants.h"
#include "engine/lanes/share.h"
#include "engine/lanes/sweep.h"

// In sixteenths of a sweep, tuned on the avx2 kernel. Halving or doubling one changes the speed by under 10%.
// The costly rules really take about 64 sweeps, but a wait that long slows sparse grids among easy ones by an eighth.
enum { BRANCH_COST = 13, SAVE_COST = 1, WRITE_COST = 16, SHARE_COST = 16, SUBSETS_COST = 400 };
// A refill comes sooner if no solution has to be saved for it, as is usual just after a step of backtracking.
enum { EXCHANGE_COST = 10, SAVING_EXCHANGE_COST = 18 };
enum { SWEEPS_PER_SLICE = 48, IDLE_PER_BLOCKED = 8 };
enum { DEEP_LEAF_WEIGHT = 16 }; // Deep dead ends show that careless guesses are going wrong.
enum { EARLY_BOXES = 2 };       // Two to four gain 1 to 4% on the public sets. More add too many guesses.

INLINE bool is_due(int waste, int cost, int lanes_served) { return 16 * waste >= cost * lanes_served; }

// Where puzzles have solutions to spare, nearly any guess leads to one. Then it does not pay to wait until a lane has
// surely stalled, or to score every cell. The two ways cost the same when about an eighth of the leaves that the search
// reaches are further solutions of a puzzle.
INLINE bool has_extra_solutions(const Lanes *lanes) { return 8 * lanes->recent.extra_solutions > lanes->recent.leaves; }

INLINE void note_leaves(Lanes *lanes, Plane leaves, Plane extra_solutions) {
    LeafCounts *recent = &lanes->recent;
    recent->leaves += count_lanes(leaves);
    recent->extra_solutions += count_lanes(extra_solutions);
    if (recent->leaves > 4 * LANES) *recent = (LeafCounts){recent->leaves / 2, recent->extra_solutions / 2};
}

// Counts the solutions of newly solved lanes, and retires those whose puzzles need no more.
INLINE void count_solutions(Lanes *lanes, Plane solved) {
    const Search *search = lanes->search;
    bool is_local = search->request.limit <= 2 && !lanes->has_split;
    Counted counted = is_local ? count_in_planes(lanes, solved) : count_in_results(lanes, solved);
    // A visitor gets every solution, and they come in quick succession. So they are written before they block a lane.
    if (search->results.visit && any_lane(solved & lanes->answered)) write_answers(lanes);
    if (search->results.visit) lanes->unsaved |= solved;
    else if (search->results.solutions) lanes->unsaved |= counted.first;
    if (search->results.stores_only_unique) lanes->answered &= ~and_not(solved, counted.first | lanes->has_moved_on);
    if (search->request.limit > 2) lanes->searches_whole_tree |= solved;
    note_leaves(lanes, solved, solved & ~counted.first);
    lanes->has_solution |= solved;
    lanes->uses_costly_rules &= ~solved;
    restart_dead_ends(lanes, solved);
    if (any_lane(counted.enough)) retire(lanes, counted.enough);
}

NOINLINE void retire_settled(Lanes *lanes) {
    LaneSet settled = {NO_LANES};
    EACH_LANE (lane, lanes->active)
        if (is_settled(lanes->search, lanes->puzzles[lane])) add_lane(&settled, lane);
    retire(lanes, settled.plane);
}

NOINLINE void charge_budgets(Lanes *lanes, Plane guessed) {
    LaneSet spent = {NO_LANES};
    EACH_LANE (lane, guessed)
        if (!may_guess(lanes->search, lanes->puzzles[lane])) add_lane(&spent, lane);
    retire(lanes, spent.plane);
}

INLINE void retire_exhausted(Lanes *lanes) { retire(lanes, (lanes->dead | lanes->solved) & ~lanes->has_pending); }

// Careless guesses are made soonest where the next sweep is a full one, since that is the costlier one to wait for.
INLINE int early_boxes(const Lanes *lanes) {
    return !has_extra_solutions(lanes) ? EARLY_BOXES : lanes->is_sweep_light ? BOXES - 1 : BOXES / 2 + 1;
}

// A lane that placed digits only early in the sweep has probably stalled, and guessing now saves the sweep that would
// prove it. With a budget only a sure stall may cost a guess, so that a puzzle that the rules solve is never cut off.
INLINE Plane ready_to_guess(const Lanes *lanes) {
    if (lanes->search->request.budget) return lanes->stalled & ~lanes->uses_costly_rules;
    Plane waiting = or3(lanes->dead, lanes->solved, lanes->uses_costly_rules);
    for (int box = early_boxes(lanes); box < BOXES; box++) waiting |= lanes->moved[box];
    return and_not(lanes->active, waiting);
}

NOINLINE void guess_or_backtrack(Lanes *lanes) {
    count_dead_ends(lanes, lanes->dead);
    note_leaves(lanes, lanes->dead, NO_LANES);
    lanes->recent.leaves += DEEP_LEAF_WEIGHT * count_lanes(lanes->dead & deep_lanes(lanes));
    // A lane that holds a solution can backtrack only once that is saved.
    Plane returning = or_but(lanes->dead, lanes->solved, lanes->unsaved);
    Plane guessed =
        branch(lanes, ready_to_guess(lanes), returning, lanes->is_sweep_light || has_extra_solutions(lanes));
    lanes->search->effort.guesses += (uint64_t)count_lanes(guessed);
    if (lanes->new_guesses < LANES) lanes->new_guesses += count_lanes(guessed);
    if (lanes->search->request.budget) charge_budgets(lanes, guessed);
}

// Once the puzzles have run out, idle lanes take branches from the others. Returns whether any did.
INLINE bool fill_from_others(Lanes *lanes) {
    WaitingCosts *waste = &lanes->waste;
    Plane givers = lanes->has_pending & lanes->searches_whole_tree & ~lanes->uses_costly_rules;
    int idle = LANES - count_lanes(lanes->active), offered = count_lanes(givers);
    waste->exchange += idle < offered ? idle : offered;
    if (!offered || !idle || !is_due(waste->exchange, SHARE_COST, LANES - idle)) return false;
    waste->exchange = 0;
    write_counts(lanes);
    if (any_lane(blocked_lanes(lanes) & ~lanes->active)) write_answers(lanes);
    vacate_lanes(lanes);
    share_among_lanes(lanes, givers, lanes->sweeps);
    retire_settled(lanes);
    retire_exhausted(lanes);
    return true;
}

INLINE void refill_if_due(Lanes *lanes) {
    int active = count_lanes(lanes->active);
    lanes->waste.exchange += LANES - active;
    int cost = any_lane(saving_lanes(lanes) & ~lanes->active) ? SAVING_EXCHANGE_COST : EXCHANGE_COST;
    if (active && !is_due(lanes->waste.exchange, cost, LANES)) return;
    write_counts(lanes);
    // Solutions gather until they fill half of a transpose, or keep too many lanes idle.
    if (2 * count_lanes(writable_lanes(lanes)) > LANES ||
        IDLE_PER_BLOCKED * count_lanes(blocked_lanes(lanes)) >= LANES - active)
        write_answers(lanes);
    vacate_lanes(lanes);
    load_puzzles(lanes);
    lanes->waste.exchange = 0;
}

INLINE void escalate_if_due(Lanes *lanes) {
    Plane asking = lanes->stalled & lanes->uses_costly_rules;
    if (!any_lane(asking)) return;
    lanes->waste.subsets += count_lanes(asking);
    if (any_lane(lanes->active & ~asking) && !is_due(lanes->waste.subsets, SUBSETS_COST, count_lanes(lanes->active)))
        return;
    escalate_lanes(lanes);
    retire_exhausted(lanes);
    lanes->waste.subsets = 0;
}

// Makes room for the solutions of lanes that wait to backtrack, and saves them.
INLINE void save_if_due(Lanes *lanes, int sweeps) {
    Plane waiting = lanes->unsaved & lanes->active;
    if (!any_lane(waiting)) return;
    WaitingCosts *waste = &lanes->waste;
    int active = count_lanes(lanes->active), blocked = count_lanes(waiting & lanes->answered);
    waste->write += blocked * sweeps;
    if (is_due(waste->write, WRITE_COST, active)) write_answers(lanes);
    waiting &= saving_lanes(lanes);
    waste->save += count_lanes(waiting) * sweeps;
    if (any_lane(waiting) && is_due(waste->save, SAVE_COST, active)) save_answers(lanes);
}

// Lanes that have just taken a branch from another must return to it before any sweep.
INLINE void branch_if_due(Lanes *lanes, int sweeps, bool has_takers) {
    Plane waiting = lanes->dead | lanes->solved | ready_to_guess(lanes);
    if (!any_lane(waiting)) return;
    lanes->waste.branch += count_lanes(waiting) * sweeps;
    if (!has_takers && !is_due(lanes->waste.branch, BRANCH_COST, count_lanes(lanes->active))) return;
    save_if_due(lanes, sweeps);
    guess_or_backtrack(lanes);
    lanes->waste.branch = 0;
}

// Light and full sweeps take turns, except where that would make the last few puzzles wait longer for their guesses.
INLINE void run_next_sweep(Lanes *lanes) {
    bool takes_turns = lanes->search->next < lanes->search->end || has_extra_solutions(lanes);
    lanes->is_sweep_light = takes_turns && !lanes->is_sweep_light && !lanes->uses_allowed;
    // Filling triads costs a third of a light sweep. It pays while many lanes have to guess.
    lanes->fills_triads = lanes->is_sweep_light && lanes->new_guesses >= LANES / 8 && !has_extra_solutions(lanes);
    if (lanes->fills_triads) lanes->new_guesses = 0;
    if (lanes->is_sweep_light) sweep_lightly(lanes);
    else sweep(lanes);
    lanes->sweeps++;
    lanes->search->effort.lane_sweeps += LANES;
}

// A careful guess needs the counts of a full sweep.
INLINE bool awaits_full_sweep(const Lanes *lanes) { return lanes->is_sweep_light && !has_extra_solutions(lanes); }

// One sweep, and whichever other steps are due around it.
INLINE void run_round(Lanes *lanes) {
    Search *search = lanes->search;
    if (search->next < search->end) refill_if_due(lanes);

    Plane counted = lanes->solved;
    int sweeps = 1 + awaits_full_sweep(lanes); // since the last chance to guess
    run_next_sweep(lanes);
    if (any_lane(lanes->solved & ~counted)) count_solutions(lanes, lanes->solved & ~counted);
    retire_exhausted(lanes);
    check_invariants(lanes);
    if (awaits_full_sweep(lanes)) return;
    escalate_if_due(lanes);
    bool has_takers = search->next == search->end && fill_from_others(lanes);
    check_invariants(lanes);
    branch_if_due(lanes, sweeps, has_takers);
    check_invariants(lanes);
}

NOINLINE void start_lanes(Search *search) {
    Lanes *lanes = search->state;
    const Request *request = &search->request;
    assert(!search->results.visit || !search->results.solutions);
    memset(lanes, 0, offsetof(Lanes, searches.tags));
    lanes->search = search;
    lanes->uses_allowed = lanes->has_pencilmarks = request->encoding == LANEDOKU_MASKS;
    lanes->has_many_puzzles = search->end - search->next >= LANES / 4;
    lanes->has_split = request->puzzles != NULL;
    lanes->has_doublings = request->limit > 2 && !lanes->has_pencilmarks && !search->results.visit;
    index_nibbles(lanes);
    index_neighbours(lanes);
}

INLINE bool has_work(const Lanes *lanes) { return lanes->search->next < lanes->search->end || any_lane(lanes->active); }

NOINLINE bool advance_lanes(Search *search) {
    Lanes *lanes = search->state;
    assert(lanes->search == search);
    if (lanes->has_split || search->is_shared) retire_settled(lanes);
    for (int round = 0; round < SWEEPS_PER_SLICE && has_work(lanes); round++) run_round(lanes);
    write_counts(lanes);
    release_held_count(search);
    // A visitor may end the search, and must have seen all that was found if it is stopped.
    if (search->results.visit) write_answers(lanes);
    if (any_lane(lanes->active)) search->current = lanes->puzzles[first_lane(lanes->active)];
    if (has_work(lanes)) return false;
    while (any_lane(lanes->answered | lanes->unsaved)) write_answers(lanes);
    return true;
}

NOINLINE void share_lanes(Search *search, Branches *branches) {
    share_with_threads(search->state, branches);
    retire_exhausted(search->state);
}
