// The general engine's deductions: naked and hidden singles, and locked candidates.
#pragma once

#include "engine/general/state.h"

#define EACH_OWN_REGION(region, general, cell) EACH_DIGIT (region, (general)->regions_of_cell[cell])

INLINE int own_house(const General *general, unsigned region) { return general->geometry->house_count + (int)region; }

// Gathers the digits that the cell's houses and rivals have placed, and those that have another place in all its
// houses.
INLINE void look_around(const General *general, int cell, Plane *blocked, Plane *repeated, int width) {
    const CellLinks *links = &general->geometry->links[cell];
    int row = links->houses[0] * width, column = links->houses[1] * width;
    UNROLLED (d, width) {
        blocked[d] = general->taken[row + d] | general->taken[column + d];
        repeated[d] = general->repeated[row + d] & general->repeated[column + d];
    }
    for (int i = 2; i < links->house_count; i++)
        UNROLLED (d, width) {
            blocked[d] |= general->taken[links->houses[i] * width + d];
            repeated[d] &= general->repeated[links->houses[i] * width + d];
        }
    EACH_OWN_REGION(region, general, cell) {
        Plane is_member = general->in_region[cell][region];
        int first = own_house(general, region) * width;
        UNROLLED (d, width) {
            blocked[d] = or_both(blocked[d], general->taken[first + d], is_member);
            repeated[d] = and_unless(repeated[d], is_member, general->repeated[first + d]);
        }
    }
    for (int i = 0; i < links->rival_count; i++) {
        int rival = links->rivals[i];
        UNROLLED (d, width)
            blocked[d] = or_both(blocked[d], general->candidates[rival * width + d], general->placed[rival]);
    }
}

INLINE void mark_taken(General *general, int house, const Plane *digits, Plane placing, int width) {
    UNROLLED (d, width)
        general->taken[house * width + d] = or_both(general->taken[house * width + d], digits[d], placing);
}

// The cells take turns, and each sees what the earlier ones have placed. So no digit is ever placed twice in a house.
// Hidden singles need the counts of sweep_houses.
INLINE void sweep_cells(General *general, bool finds_hidden, bool notes_conflicts, int width) {
    Plane dead = general->dead, moved = NO_LANES, unfinished = NO_LANES;
    ROLLED (cell, general->cells) {
        Plane digits[LARGEST_SIZE], repeated[LARGEST_SIZE], *candidates = &general->candidates[cell * width];
        Plane placed = general->placed[cell], has_hidden = NO_LANES, once = NO_LANES, twice = NO_LANES;
        if (!any_lane(~(placed | dead))) continue;
        look_around(general, cell, digits, repeated, width);
        UNROLLED (d, width) {
            digits[d] = and_unless(candidates[d], digits[d], placed);
            if (finds_hidden) has_hidden = or_but(has_hidden, digits[d], repeated[d]);
        }
        UNROLLED (d, width) {
            if (finds_hidden) digits[d] = and_not_both(digits[d], has_hidden, repeated[d]);
            candidates[d] = digits[d];
            twice = or_both(twice, once, digits[d]);
            once |= digits[d];
        }
        Plane fails = or_both(~once, has_hidden, twice), placing = ~(twice | placed);
        if (notes_conflicts) general->conflicts[cell] += (uint32_t)count_lanes(and_not(fails, dead));
        dead |= fails;
        moved |= placing;
        unfinished |= twice;
        if (!any_lane(and_not(placing, dead))) continue;
        general->placed[cell] = placed | placing;
        const CellLinks *links = &general->geometry->links[cell];
        for (int i = 0; i < links->house_count; i++) mark_taken(general, links->houses[i], digits, placing, width);
        EACH_OWN_REGION(region, general, cell)
        mark_taken(general, own_house(general, region), digits, placing & general->in_region[cell][region], width);
    }
    general->dead = dead;
    general->moved = moved;
    general->unfinished = unfinished;
}

INLINE void note_house(General *general, int house, const Plane *once, const Plane *twice, bool notes_conflicts,
                       int width) {
    Plane has_all = ALL_LANES;
    UNROLLED (d, width) {
        general->repeated[house * width + d] = twice[d];
        if (d < general->size) has_all &= once[d];
    }
    uint32_t conflicts = notes_conflicts && house < general->geometry->house_count
                             ? (uint32_t)count_lanes(~(has_all | general->dead))
                             : 0;
    for (int i = 0; i < general->size && conflicts; i++) general->conflicts[general->houses[house][i]] += conflicts / 4;
    general->dead |= ~has_all;
}

// Counts each digit's places in each house.
INLINE void sweep_houses(General *general, bool notes_conflicts, int width) {
    Plane once[LARGEST_SIZE], twice[LARGEST_SIZE];
    ROLLED (house, general->geometry->house_count) {
        UNROLLED (d, width) once[d] = twice[d] = NO_LANES;
        for (int i = 0; i < general->size; i += 2) {
            const Plane *a = &general->candidates[general->houses[house][i] * width];
            const Plane *b = &general->candidates[general->houses[house][i + 1] * width];
            UNROLLED (d, width) {
                Plane first = in_register(a[d]), second = in_register(b[d]);
                twice[d] |= majority(once[d], first, second);
                once[d] = or3(once[d], first, second);
            }
        }
        note_house(general, house, once, twice, notes_conflicts, width);
    }
    if (!has_own_regions(general->geometry)) return;
    ROLLED (region, general->size) {
        UNROLLED (d, width) once[d] = twice[d] = NO_LANES;
        ROLLED (cell, general->cells) {
            if (!(general->regions_of_cell[cell] >> region & 1)) continue;
            UNROLLED (d, width) {
                Plane here = general->candidates[cell * width + d] & general->in_region[cell][region];
                twice[d] = or_both(twice[d], once[d], here);
                once[d] |= here;
            }
        }
        note_house(general, own_house(general, (unsigned)region), once, twice, notes_conflicts, width);
    }
}

// A digit that one house can have only where it meets another is struck from the rest of that other. A placed
// cell must keep its digit, since the sweeps may pass over it.
INLINE void lock_candidates(General *general, int width) {
    ROLLED (index, general->geometry->overlap_count) {
        const Overlap *overlap = &general->geometry->overlaps[index];
        Plane elsewhere[LARGEST_SIZE];
        UNROLLED (side, 2) {
            UNROLLED (d, width) elsewhere[d] = NO_LANES;
            for (int i = 0; i < overlap->count; i++)
                UNROLLED (d, width) elsewhere[d] |= general->candidates[overlap->rests[side][i] * width + d];
            for (int i = 0; i < overlap->count; i++) {
                int cell = overlap->rests[!side][i];
                UNROLLED (d, width) general->candidates[cell * width + d] &= elsewhere[d] | general->placed[cell];
            }
        }
    }
}

// The same between one of the puzzles' own regions and the rows, or the columns.
INLINE void lock_in_region(General *general, int region, int d, int across, int along) {
    int size = general->size, width = general->width;
    Plane inside[LARGEST_SIZE], outside[LARGEST_SIZE], once = NO_LANES, twice = NO_LANES, is_claimed = NO_LANES;
    for (int line = 0; line < size; line++) {
        Plane in = NO_LANES, out = NO_LANES;
        for (int i = 0, cell = line * across; i < size; i++, cell += along) {
            in = or_both(in, general->candidates[cell * width + d], general->in_region[cell][region]);
            out = or_but(out, general->candidates[cell * width + d], general->in_region[cell][region]);
        }
        inside[line] = in;
        outside[line] = out;
        twice = or_both(twice, once, in);
        once |= in;
        is_claimed |= ~out;
    }
    for (int line = 0; line < size; line++) {
        Plane struck_inside = is_claimed & outside[line], struck_outside = and_not(inside[line], twice);
        if (!any_lane(and_not((struck_inside & inside[line]) | (struck_outside & outside[line]), general->dead)))
            continue;
        for (int i = 0, cell = line * across; i < size; i++, cell += along)
            general->candidates[cell * width + d] &=
                ~blend(struck_outside, struck_inside, general->in_region[cell][region]) | general->placed[cell];
    }
}

NOINLINE void lock_in_own_regions(General *general) {
    for (int region = 0; region < general->size; region++)
        for (int d = 0; d < general->size; d++) {
            lock_in_region(general, region, d, general->size, 1);
            lock_in_region(general, region, d, 1, general->size);
        }
}

NOINLINE void general_sweep_cells(General *general, bool notes_conflicts) {
    WITH_WIDTH(general, sweep_cells, general, true, notes_conflicts);
}
NOINLINE void general_sweep_naked(General *general, bool notes_conflicts) {
    WITH_WIDTH(general, sweep_cells, general, false, notes_conflicts);
}
NOINLINE void general_sweep_houses(General *general, bool notes_conflicts) {
    WITH_WIDTH(general, sweep_houses, general, notes_conflicts);
}
NOINLINE void general_lock_candidates(General *general) {
    WITH_WIDTH(general, lock_candidates, general);
    if (has_own_regions(general->geometry)) lock_in_own_regions(general);
}
