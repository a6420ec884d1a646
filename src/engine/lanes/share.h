// Hands a lane's oldest untried branch, which is probably its largest, to an idle lane or to another thread.
#pragma once

#include "engine/lanes/load.h"

// A shift moves each lane by `words` 64-bit words, and then rotates it within its word by `bits`.
typedef struct {
    int words, bits;
} Shift;

// Lanes that would come from beyond the plane's ends get bits of its neighbours in memory.
INLINE Plane shifted(const Plane *plane, Shift shift) {
    Plane moved;
    memcpy(&moved, (const uint8_t *)plane - 8 * (ptrdiff_t)shift.words, sizeof moved);
    return moved << shift.bits | moved >> (-shift.bits & 63);
}

INLINE Plane shifted_alone(Plane plane, Shift shift) {
    Plane padded[3] = {NO_LANES, plane, NO_LANES};
    return shifted(&padded[1], shift);
}

INLINE Shift opposite(Shift shift) { return (Shift){-shift.words, -shift.bits & 63}; }

// Tries a few shifts, one that surely works among them, for the one that brings most givers to takers.
INLINE Shift best_shift(Plane givers, Plane takers, unsigned salt) {
    enum { SHIFT_STEP = 37 }; // It is odd, so that successive salts reach all 64 shifts.
    unsigned giver = 0, taker = 0;
    for (unsigned word = 0; word < PLANE_WORDS; word++) {
        if (givers[word]) giver = 64 * word + __builtin_ctzll(givers[word]);
        if (takers[word]) taker = 64 * word + __builtin_ctzll(takers[word]);
    }
    Shift best = {(int)(taker / 64) - (int)(giver / 64), (int)(taker - giver) & 63};
    int most = count_lanes(shifted_alone(givers, best) & takers);
    for (int words = 1 - PLANE_WORDS; words < PLANE_WORDS; words++)
        for (unsigned attempt = 0; attempt < (words ? 1 : 4); attempt++) {
            Shift shift = {words, (int)((salt + attempt) * SHIFT_STEP & 63)};
            int pairs = count_lanes(shifted_alone(givers, shift) & takers);
            if (pairs > most) {
                most = pairs;
                best = shift;
            }
        }
    return best;
}

// A shifted read overlaps an adjacent plane. The loop runs in the direction in which that plane has not just been
// written, which avoids a store-forwarding stall.
NOINLINE void copy_lanes(void *planes, size_t bytes, Shift shift, Plane takers) {
    ptrdiff_t count = (ptrdiff_t)(bytes / sizeof(Plane)), step = shift.words > 0 ? -1 : 1;
    Plane *plane = (Plane *)planes + (step < 0 ? count - 1 : 0);
    for (ptrdiff_t i = 0; i < count; i++)
        plane[i * step] = blend(plane[i * step], shifted(&plane[i * step], shift), takers);
}

INLINE void copy_searches(Lanes *lanes, Shift shift, Plane takers) {
    Searches *searches = &lanes->searches;
    copy_lanes(&searches->grids, sizeof searches->grids, shift, takers);
    copy_lanes(searches->tags, lanes->tag_bits * sizeof searches->tags[0], shift, takers);
    copy_lanes(searches->depth, sizeof searches->depth, shift, takers);
    copy_lanes(searches->stack, lanes->levels * sizeof(OpenGuess), shift, takers);
    copy_lanes(searches->failures.cells, sizeof searches->failures.cells, shift, takers);
    if (lanes->has_pencilmarks) copy_lanes(searches->pencilmarks, sizeof searches->pencilmarks, shift, takers);
}

// Sets the takers' depth, and reopens on their next return every digit that was placed at that depth or deeper.
INLINE void rebase_tags(Lanes *lanes, Plane takers, const Plane depth[DEPTH_BITS]) {
    Searches *searches = &lanes->searches;
    for (int i = 0; i < BOXES * DIGITS; i++) {
        Plane *tags = (Plane *)searches->tags + i, is_older = NO_LANES, placed_at[DEPTH_BITS];
        for (int bit = 0; bit < lanes->tag_bits; bit++) {
            placed_at[bit] = tags[bit * BOXES * DIGITS] ^ searches->depth[bit];
            is_older = borrow(placed_at[bit], depth[bit], is_older);
        }
        for (int bit = 0; bit < lanes->tag_bits; bit++)
            tags[bit * BOXES * DIGITS] =
                blend(tags[bit * BOXES * DIGITS], (placed_at[bit] ^ depth[bit]) & is_older, takers);
    }
    UNROLLED (bit, DEPTH_BITS) searches->depth[bit] = blend(searches->depth[bit], depth[bit], takers);
}

INLINE void recount_pending(Lanes *lanes) {
    lanes->has_pending = NO_LANES;
    for (int level = 0; level < lanes->levels; level++) lanes->has_pending |= lanes->searches.pending[level];
}

// A taker starts as a dead copy of its giver, with that one guess to return to. So `branch` must come next, and the
// idle lanes must have been vacated.
NOINLINE void share_among_lanes(Lanes *lanes, Plane givers, unsigned salt) {
    assert(!any_lane(or_but(lanes->unsaved, lanes->answered, lanes->has_moved_on) & ~lanes->active));
    Searches *searches = &lanes->searches;
    Shift shift = best_shift(givers, ~lanes->active, salt);
    Plane takers = shifted_alone(givers, shift) & ~lanes->active;
    givers = shifted_alone(takers, opposite(shift));
    copy_searches(lanes, shift, takers);
    Plane depth[DEPTH_BITS] = {0};
    for (int level = 0; level < lanes->levels; level++) {
        Plane giving = givers & searches->pending[level], taking = shifted_alone(giving, shift);
        givers &= ~giving;
        searches->pending[level] ^= giving | taking;
        UNROLLED (bit, DEPTH_BITS)
            if ((level + 1) >> bit & 1) depth[bit] |= taking;
    }
    rebase_tags(lanes, takers, depth);
    recount_pending(lanes);
    EACH_LANE (lane, takers)
        lanes->puzzles[lane] = lanes->puzzles[(lane / 64 - shift.words) * 64 + (lane - shift.bits) % 64];
    restart_dead_ends(lanes, takers);
    lanes->active |= takers;
    lanes->dead |= takers;
    lanes->searches_whole_tree |= takers;
    lanes->has_old_tags &= ~takers;
    if (lanes->uses_allowed) lanes->narrowed |= takers; // so that returning resets their `allowed`
    lanes->has_split = true;
}

INLINE unsigned lane_number(const Plane *planes, size_t step, int bits, unsigned lane) {
    unsigned number = 0;
    for (int bit = 0; bit < bits; bit++) number |= lane_bit(planes + bit * step, lane) << bit;
    return number;
}

INLINE int which_of_three(const Plane choice[3], unsigned lane) {
    return (int)(lane_bit(&choice[1], lane) + 2 * lane_bit(&choice[2], lane));
}

// A lane's grid as it stood before its guess at `level`.
INLINE void read_ancestor(const Lanes *lanes, unsigned lane, unsigned level, uint16_t candidates[CELLS]) {
    const Searches *searches = &lanes->searches;
    unsigned depth = lane_number(searches->depth, 1, DEPTH_BITS, lane);
    for (int box = 0; box < BOXES; box++) {
        for (int place = 0; place < 9; place++)
            candidates[box_cell(box, place)] = lanes->has_pencilmarks
                                                   ? lane_number(&searches->pencilmarks[box][0][place], 9, DIGITS, lane)
                                                   : ALL_DIGITS;
        for (int d = 0; d < DIGITS; d++) {
            if ((lane_number(&searches->tags[0][box][d], BOXES * DIGITS, lanes->tag_bits, lane) ^ depth) > level)
                continue;
            const Triads *triads = &searches->grids.triads[box][d];
            int place = 3 * which_of_three(triads->row, lane) + which_of_three(triads->col, lane);
            candidates[box_cell(box, place)] = 1U << d;
        }
    }
}

NOINLINE void share_with_threads(Lanes *lanes, Branches *branches) {
    Searches *searches = &lanes->searches;
    LaneSet given = {NO_LANES};
    for (int level = 0; level < lanes->levels; level++) {
        const OpenGuess *guess = &searches->stack[level];
        Plane earlier = given.plane;
        EACH_LANE (lane, searches->pending[level] & ~earlier) {
            if (branches->count + DIGITS > MOST_BRANCHES) break;
            uint16_t candidates[CELLS];
            read_ancestor(lanes, lane, (unsigned)level, candidates);
            unsigned where[4];
            UNROLLED (i, 4) where[i] = lane_number(guess->where[i], 1, 2, lane);
            int box = (int)(3 * where[0] + where[1]), place = (int)(3 * where[2] + where[3]);
            unsigned doublings = lanes->has_doublings ? lane_number(guess->doublings, 1, DOUBLING_BITS, lane) : 0;
            add_branches(branches, &lanes->search->request, lanes->puzzles[lane], 1U << doublings, candidates,
                         box_cell(box, place), lane_number(guess->digits, 1, DIGITS, lane));
            add_lane(&given, lane);
        }
        searches->pending[level] &= earlier | ~given.plane;
    }
    recount_pending(lanes);
    lanes->has_split = true;
}
