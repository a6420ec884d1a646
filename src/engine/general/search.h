// The general engine's rounds, and its stack of nodes.
#pragma once

#include "engine/general/guess.h"
#include "engine/general/packing.h"
#include "engine/general/rules.h"

NOINLINE void start_general(Search *search) {
    General *general = search->state;
    const lanedoku_geometry *geometry = search->request.geometry;
    memset(general, 0, offsetof(General, active));
    general->geometry = geometry;
    general->size = geometry->size;
    general->cells = geometry->cells;
    general->width = width_for(geometry->size);
    general->value_bits = 32 - __builtin_clz((unsigned)geometry->size);
    general->blocks = (geometry->cells + 63) / 64;
    general->words = general->value_bits * general->blocks;
    general->node_size = sizeof(Node) + (size_t)general->words * sizeof(uint64_t);
    // Until there are conflicts, a guess is best where it touches most cells.
    for (int cell = 0; cell < geometry->cells; cell++) {
        general->order[cell] = (uint8_t)cell;
        general->conflicts[cell] = 4U * geometry->links[cell].house_count + geometry->links[cell].rival_count;
    }
    order_by_conflicts(general);
    for (int house = 0; house < geometry->house_count; house++)
        for (int i = 0; i < LARGEST_SIZE; i++)
            general->houses[house][i] = (uint16_t)(i < geometry->size ? geometry->houses[house][i] : geometry->cells);
    UNROLLED (d, LARGEST_SIZE) general->candidates[geometry->cells * general->width + d] = NO_LANES;
    memset(general->matrices, 0, (size_t)general->words * sizeof general->matrices[0]);
    if (has_own_regions(geometry))
        memset(general->region_matrices, 0, (size_t)general->words * sizeof general->matrices[0]);
}

// ---- Loading the lanes

INLINE void give_lane(General *general, const Request *request, unsigned lane, size_t record, const uint64_t *words) {
    general->records[lane] = (uint32_t)record;
    put_words(general, general->matrices, lane, words);
    if (!has_own_regions(general->geometry)) return;
    uint64_t regions[MOST_WORDS];
    pack_values(general, record_at(request, record) + general->cells, regions);
    put_words(general, general->region_matrices, lane, regions);
}

// Gives the lane the node's next branch, unless its puzzle is settled. Afterwards a node with no digits is used up.
INLINE bool load_branch(Search *search, General *general, unsigned lane, Node *node) {
    bool is_wanted = !is_settled(search, puzzle_of(&search->request, node->record));
    if (is_wanted) give_lane(general, &search->request, lane, node->record, node->words);
    if (is_wanted && node->digits) put_value(general, lane, node->cell, (unsigned)digit_in(node->digits));
    node->digits &= is_wanted ? node->digits - 1 : 0;
    return is_wanted;
}

INLINE bool load_next_puzzle(Search *search, General *general, unsigned lane) {
    const Request *request = &search->request;
    while (search->next < search->end) {
        size_t index = search->next++;
        uint64_t words[MOST_WORDS];
        if (!request->puzzles && !geometry_record_is_valid(general->geometry, record_at(request, index))) {
            search->results.counts[index] = COUNT_INVALID;
            continue;
        }
        pack_values(general, record_at(request, index), words);
        give_lane(general, request, lane, index, words);
        return true;
    }
    return false;
}

// Each of these two returns the lanes that it has filled.
NOINLINE Plane load_from_one_stack(Search *search, General *general) {
    LaneSet filled = {NO_LANES};
    unsigned lane = 0;
    while (lane < LANES && general->node_count) {
        Node *node = node_at(general, general->node_count - 1);
        lane += load_branch(search, general, lane, node);
        general->node_count -= !node->digits;
    }
    while (lane < LANES && load_next_puzzle(search, general, lane)) lane++;
    for (unsigned word = 0; 64 * word < lane; word++)
        filled.words[word] = lane - 64 * word < 64 ? (UINT64_C(1) << lane % 64) - 1 : UINT64_MAX;
    return filled.plane;
}

NOINLINE Plane load_from_own_stacks(Search *search, General *general) {
    LaneSet filled = {NO_LANES};
    for (unsigned lane = 0; lane < LANES; lane++) {
        uint8_t *height = &general->heights[lane];
        Node *node = *height ? node_at(general, (*height - 1U) * LANES + lane) : NULL;
        bool goes_on = node && load_branch(search, general, lane, node);
        size_t used_up = goes_on ? !node->digits : *height;
        *height -= (uint8_t)used_up;
        general->node_count -= used_up;
        general->ages[lane] = goes_on ? general->ages[lane] + 1 : 0;
        if (goes_on || load_next_puzzle(search, general, lane)) add_lane(&filled, lane);
    }
    return filled.plane;
}

// Closes the gaps between the lanes' own stacks, so that their deepest nodes come to the top.
NOINLINE void join_stacks(General *general) {
    for (size_t from = 0, to = 0; to < general->node_count; from++)
        if (from / LANES < general->heights[from % LANES])
            memmove(node_at(general, to++), node_at(general, from), general->node_size);
    memset(general->heights, 0, sizeof general->heights);
    general->has_own_stacks = false;
}

INLINE void choose_stacks(const Search *search, General *general) {
    size_t searches = search->end - search->next;
    uint8_t oldest = 0;
    for (unsigned lane = 0; lane < LANES; lane++) {
        uint8_t age = general->heights[lane] ? general->ages[lane] : 0;
        searches += general->heights[lane] != 0;
        oldest = age > oldest ? age : oldest;
    }
    bool suits_own = searches >= LANES / 2 && oldest + 1 < MOST_OWN_ROUNDS;
    if (general->has_own_stacks && !suits_own) join_stacks(general);
    else if (!general->node_count) general->has_own_stacks = suits_own;
}

// ---- Propagating

INLINE Plane live_lanes(const General *general) { return and_not(general->unfinished, general->dead); }

// Sweeps until no more than one in `share` of the loaded lanes still places digits.
INLINE void follow_general_singles(Search *search, General *general, bool is_long, int share) {
    do {
        general_sweep_houses(general, is_long);
        general_sweep_cells(general, is_long);
        search->effort.lane_sweeps += LANES;
    } while (count_lanes(general->moved & live_lanes(general)) * share > count_lanes(general->active));
}

NOINLINE void propagate_general(Search *search, bool is_long) {
    General *general = search->state;
    size_t planes = (size_t)(general->geometry->house_count + general->size) * (size_t)general->width;
    memset(general->taken, 0, planes * sizeof(Plane));
    general->dead = ~general->active;
    // The first sweep places the filled cells, and the second strikes their digits from the cells before them.
    general_sweep_naked(general, false);
    general_sweep_naked(general, is_long);
    if (!any_lane(live_lanes(general))) return;
    follow_general_singles(search, general, is_long, 2);
    bool has_overlaps = general->geometry->overlap_count || has_own_regions(general->geometry);
    if (!has_overlaps || !any_lane(and_not(live_lanes(general), general->moved))) return;
    general_lock_candidates(general);
    follow_general_singles(search, general, is_long, 4);
}

// ---- Unloading

INLINE void note_general_solution(Search *search, General *general, unsigned lane) {
    const Results *results = &search->results;
    size_t puzzle = puzzle_of(&search->request, general->records[lane]);
    bool is_stored = add_solutions(search, puzzle, 1) == 1 && results->solutions;
    if (!is_stored && !results->visit) return;
    uint64_t words[MOST_WORDS];
    uint8_t values[MOST_CELLS];
    get_words(general, lane, words);
    unpack_values(general, words, is_stored ? solution_of(results, puzzle) : values);
    if (results->visit) results->visit(results->visit_context, puzzle, (const char *)values);
}

// The first lane took the top of the stack, so its node goes back last. That keeps the search depth-first.
NOINLINE void unload_nodes(Search *search) {
    General *general = search->state;
    Plane solved = ~(general->unfinished | general->dead), live = live_lanes(general);
    if (any_lane(live) || search->results.solutions || search->results.visit) {
        general_choose_guesses(general);
        lanes_to_words(general);
    }
    EACH_LANE (lane, solved) note_general_solution(search, general, lane);
    for (unsigned lane = any_lane(live) ? LANES : 0; lane--;) {
        if (!lane_bit(&live, lane)) continue;
        uint64_t guess = *word_of_lane(general->matrices, general->words, lane);
        if (guess && !may_guess(search, puzzle_of(&search->request, general->records[lane]))) continue;
        search->effort.guesses += guess != 0;
        assert(general->node_count < MOST_NODES);
        size_t index = general->has_own_stacks ? general->heights[lane]++ * (size_t)LANES + lane : general->node_count;
        Node *node = node_at(general, index);
        general->node_count++;
        *node = (Node){general->records[lane], (uint16_t)guess, (uint8_t)(guess >> GUESS_CELL_SHIFT)};
        get_words(general, lane, node->words);
    }
}

INLINE void run_general_round(Search *search, General *general) {
    choose_stacks(search, general);
    general->active = (general->has_own_stacks ? load_from_own_stacks : load_from_one_stack)(search, general);
    if (!any_lane(general->active)) return;
    // A round is a slice only of a puzzle that could have all the lanes, so the others take turns to be named.
    unsigned named = general->has_own_stacks ? general->rounds++ % LANES : 0;
    named = lane_bit(&general->active, named) ? named : first_lane(general->active);
    search->current = puzzle_of(&search->request, general->records[named]);
    // A search is long once it fills an eighth of the lanes, and then the lanes' conflicts are mostly its own.
    bool is_long = !general->has_own_stacks && lane_bit(&general->active, LANES / 8) &&
                   puzzle_of(&search->request, general->records[LANES / 8]) == search->current;
    words_to_lanes(general);
    propagate_general(search, is_long);
    if (is_long) order_by_conflicts(general);
    unload_nodes(search);
}

NOINLINE bool advance_general(Search *search) {
    General *general = search->state;
    run_general_round(search, general);
    release_held_count(search);
    return !general->node_count && search->next == search->end;
}

// Gives away the bottom of the stack, where the largest branches lie, but never more than half of it.
NOINLINE void share_general(Search *search, Branches *branches) {
    General *general = search->state;
    size_t size = geometry_record_size(general->geometry), room = sizeof branches->records / size, given = 0;
    if (general->node_count < LANES || general->has_own_stacks) return;
    room = room < MOST_BRANCHES ? room : MOST_BRANCHES;
    for (; given < general->node_count / 2 && branches->count + LARGEST_SIZE <= room; given++) {
        const Node *node = node_at(general, given);
        unsigned digits = node->digits;
        do {
            uint8_t *record = memcpy((uint8_t *)branches->records + branches->count * size,
                                     record_at(&search->request, node->record), size);
            unpack_values(general, node->words, record);
            if (digits) record[node->cell] = (uint8_t)digit_in(digits);
            branches->weights[branches->count] = 1;
            branches->puzzles[branches->count++] = (uint32_t)puzzle_of(&search->request, node->record);
        } while (digits &= digits - 1);
    }
    general->node_count -= given;
    memmove(node_at(general, 0), node_at(general, given), general->node_count * general->node_size);
}
