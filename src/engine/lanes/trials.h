// Assumes every candidate of one puzzle, each in a lane of its own, and follows singles alone. The sweep cannot do
// this, since its triads always bring locked candidates with them.
//
// Every open cell, and every missing digit of a house, is a group of which exactly one candidate is true.
#pragma once

#include "engine/tally.h"

enum { CANDIDATES = CELLS * DIGITS, GROUPS = CELLS + HOUSES * DIGITS };

typedef struct {
    int count, group_count;
    uint16_t names[CANDIDATES]; // cell * 9 + digit
    uint8_t sizes[GROUPS];
    uint16_t members[GROUPS][9]; // indexes into `names`
} Groups;

INLINE void gather_groups(const uint16_t candidates[CELLS], Groups *groups) {
    memset(groups->sizes, 0, sizeof groups->sizes);
    groups->count = groups->group_count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        EACH_DIGIT (d, candidates[cell]) {
            const int of_houses = CELLS + (int)d,
                      own[4] = {cell, of_houses + cell / 9 * 9, of_houses + (9 + cell % 9) * 9,
                                of_houses + (18 + box_of(cell)) * 9};
            UNROLLED (i, 4) groups->members[own[i]][groups->sizes[own[i]]++] = (uint16_t)groups->count;
            groups->names[groups->count++] = (uint16_t)(cell * DIGITS + d);
        }
    for (int group = 0; group < GROUPS; group++) {
        memmove(groups->members[groups->group_count], groups->members[group], sizeof groups->members[0]);
        groups->sizes[groups->group_count] = groups->sizes[group];
        groups->group_count += groups->sizes[group] != 0;
    }
}

// Returns the lanes that meet a contradiction.
INLINE Plane follow_singles(const Groups *groups, Plane possible[CANDIDATES], Plane sure[CANDIDATES]) {
    Plane dead = NO_LANES;
    for (Plane moved = ALL_LANES; any_lane(moved & ~dead);) {
        moved = NO_LANES;
        for (int group = 0; group < groups->group_count; group++) {
            const uint16_t *members = groups->members[group], *end = members + groups->sizes[group];
            Plane once = NO_LANES, twice = NO_LANES, taken = NO_LANES;
            for (const uint16_t *k = members; k < end; k++) {
                twice = or_both(twice, once, possible[*k]);
                once |= possible[*k];
                dead = or_both(dead, taken, sure[*k]);
                taken |= sure[*k];
            }
            dead |= ~once;
            moved |= ~(taken ^ twice);
            for (const uint16_t *k = members; k < end; k++) {
                possible[*k] = and_unless(possible[*k], taken, sure[*k]);
                sure[*k] = or_but(sure[*k], possible[*k], twice);
            }
        }
    }
    return dead;
}

typedef struct {
    Plane possible[CANDIDATES], sure[CANDIDATES];
    Groups groups;
} Trials;

static void refute_by_singles(void *state, const uint16_t candidates[CELLS], uint16_t refuted[CELLS]) {
    Trials *trials = state;
    Plane *possible = trials->possible, *sure = trials->sure;
    Groups *groups = &trials->groups;
    gather_groups(candidates, groups);
    memset(refuted, 0, CELLS * sizeof *refuted);
    for (int first = 0; first < groups->count; first += LANES) {
        for (int k = 0; k < groups->count; k++) {
            LaneSet own = {NO_LANES};
            if (k >= first && k < first + LANES) add_lane(&own, (unsigned)(k - first));
            possible[k] = ALL_LANES;
            sure[k] = own.plane;
        }
        Plane dead = follow_singles(groups, possible, sure);
        for (int k = first; k < groups->count && k < first + LANES; k++)
            refuted[groups->names[k] / DIGITS] |= lane_bit(&dead, (unsigned)(k - first)) << groups->names[k] % DIGITS;
    }
}
