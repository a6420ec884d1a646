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

// Returns the number of lanes that it has filled.
NOINLINE unsigned load_nodes(Search *search) {
    General *general = search->state;
    const Request *request = &search->request;
    unsigned lane = 0;
    while (lane < LANES && general->node_count) {
        Node *node = node_at(general, general->node_count - 1);
        if (is_settled(search, puzzle_of(request, node->record))) node->digits = 0;
        else {
            give_lane(general, request, lane, node->record, node->words);
            if (node->digits) put_value(general, lane, node->cell, (unsigned)digit_in(node->digits));
            node->digits &= node->digits - 1;
            lane++;
        }
        general->node_count -= !node->digits;
    }
    for (uint64_t words[MOST_WORDS]; lane < LANES && search->next < search->end; search->next++) {
        const uint8_t *record = record_at(request, search->next);
        if (!request->puzzles && !geometry_record_is_valid(general->geometry, record)) {
            search->results.counts[search->next] = COUNT_INVALID;
            continue;
        }
        pack_values(general, record, words);
        give_lane(general, request, lane++, search->next, words);
    }
    return lane;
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
NOINLINE void unload_nodes(Search *search, unsigned count) {
    General *general = search->state;
    Plane solved = ~(general->unfinished | general->dead), live = live_lanes(general);
    if (any_lane(live) || search->results.solutions || search->results.visit) {
        general_choose_guesses(general);
        lanes_to_words(general);
    }
    EACH_LANE (lane, solved) note_general_solution(search, general, lane);
    for (unsigned lane = count; lane--;) {
        if (!lane_bit(&live, lane)) continue;
        uint64_t guess = *word_of_lane(general->matrices, general->words, lane);
        if (guess && !may_guess(search, puzzle_of(&search->request, general->records[lane]))) continue;
        search->effort.guesses += guess != 0;
        assert(general->node_count < MOST_NODES);
        Node *node = node_at(general, general->node_count++);
        *node = (Node){general->records[lane], (uint16_t)guess, (uint8_t)(guess >> GUESS_CELL_SHIFT)};
        get_words(general, lane, node->words);
    }
}

INLINE void run_general_round(Search *search, General *general) {
    unsigned count = load_nodes(search);
    if (!count) return;
    LaneSet active = {NO_LANES};
    for (unsigned word = 0; 64 * word < count; word++)
        active.words[word] = count - 64 * word < 64 ? (UINT64_C(1) << count % 64) - 1 : UINT64_MAX;
    general->active = active.plane;
    search->current = puzzle_of(&search->request, general->records[0]);
    // A search is long once it fills an eighth of the lanes, and then the lanes' conflicts are mostly its own.
    bool is_long = count > LANES / 8 && puzzle_of(&search->request, general->records[LANES / 8]) == search->current;
    words_to_lanes(general);
    propagate_general(search, is_long);
    if (is_long) order_by_conflicts(general);
    unload_nodes(search, count);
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
    if (general->node_count < LANES) return;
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
