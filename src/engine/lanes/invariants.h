// What holds between the steps of the lanes engine. Builds with assertions check it, except just after loading, since
// clues that clash may not be found until the first sweep.
#pragma once

#include "engine/lanes/state.h"

#ifdef NDEBUG
INLINE void check_invariants(const Lanes *lanes) { (void)lanes; }
#else
INLINE Plane exactly_one(const Plane x[3]) { return or3(x[0], x[1], x[2]) & ~majority(x[0], x[1], x[2]); }

// In a live lane, each placed digit has one row and one column, and the closed cells are just those digits' cells.
NOINLINE void check_box(const Lanes *lanes, int box) {
    const Searches *searches = &lanes->searches;
    Plane live = lanes->active & ~lanes->dead, taken[9] = {0};
    for (int d = 0; d < DIGITS; d++) {
        const Triads *triads = &searches->grids.triads[box][d];
        Plane placed = live & ~searches->grids.unplaced[box][d];
        assert(!any_lane(placed & ~(exactly_one(triads->row) & exactly_one(triads->col))));
        for (int place = 0; place < 9; place++) {
            Plane here = and3(placed, triads->row[place / 3], triads->col[place % 3]);
            assert(!any_lane(here & taken[place]));
            taken[place] |= here;
        }
        Plane is_deeper = NO_LANES;
        for (int bit = 0; bit < lanes->tag_bits; bit++) {
            Plane tag = searches->tags[bit][box][d];
            assert(!any_lane(tag & live & ~placed));
            is_deeper = borrow(searches->depth[bit], tag ^ searches->depth[bit], is_deeper);
        }
        assert(!any_lane(is_deeper & lanes->active));
    }
    for (int place = 0; place < 9; place++)
        assert(!any_lane(live & ~(taken[place] ^ searches->grids.open[box][place])));
}

NOINLINE void check_invariants(const Lanes *lanes) {
    const Searches *searches = &lanes->searches;
    assert(!any_lane(or3(lanes->dead, lanes->solved, lanes->stalled) & ~lanes->active));
    assert(!any_lane(majority(lanes->dead, lanes->solved, lanes->stalled)));
    assert(!any_lane(lanes->has_moved_on & ~lanes->answered));
    assert(!any_lane(lanes->unsaved & lanes->active & ~lanes->solved));
    // A lane's pending guesses are at the levels just below its depth, and no lane is deeper than `levels`.
    Plane has_pending = NO_LANES, has_ended = NO_LANES;
    for (int level = 0; level <= lanes->levels; level++) {
        has_ended |= lanes_at(searches->depth, DEPTH_BITS, level);
        Plane pending = level < lanes->levels ? searches->pending[level] : NO_LANES;
        assert(!any_lane(pending & has_ended) && !any_lane(has_pending & ~pending & ~has_ended));
        has_pending |= pending;
    }
    assert(!any_lane(~has_ended) && !any_lane(has_pending ^ lanes->has_pending));
    assert(!any_lane(has_pending & ~lanes->active));
    for (int box = 0; box < BOXES; box++) check_box(lanes, box);
}
#endif
