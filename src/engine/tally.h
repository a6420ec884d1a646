// How every engine reads its request and adds to the results.
#pragma once

#include "engine/search.h"

static inline const uint8_t *record_at(const Request *request, size_t index) {
    return request->records + index * request->stride;
}

static inline size_t puzzle_of(const Request *request, size_t index) {
    return request->puzzles ? request->puzzles[index] : index;
}

static inline uint32_t weight_of(const Request *request, size_t index) {
    return request->weights ? request->weights[index] : 1;
}

static inline uint8_t *solution_of(const Results *results, size_t puzzle) {
    return results->solutions + puzzle * results->solution_stride;
}

// Every slice ends with this.
static inline void release_held_count(Search *search) {
    if (search->held_count)
        __atomic_fetch_add(&search->results.counts[search->held_puzzle], search->held_count, __ATOMIC_RELAXED);
    search->held_count = 0;
}

// Returns a lower bound of the puzzle's new count. That equals `found` for exactly one call, which found the puzzle's
// first solution and must store it.
static inline uint64_t add_solutions(Search *search, size_t puzzle, uint64_t found) {
    uint64_t *count = &search->results.counts[puzzle];
    uint64_t known = __atomic_load_n(count, __ATOMIC_RELAXED);
    if (!search->is_shared) {
        __atomic_store_n(count, known + found, __ATOMIC_RELAXED);
        return known + found;
    }
    if (!known) return __atomic_add_fetch(count, found, __ATOMIC_RELAXED);
    if (puzzle != search->held_puzzle) release_held_count(search);
    search->held_puzzle = puzzle;
    search->held_count += found;
    known += search->held_count;
    if (known >= search->request.limit) release_held_count(search);
    return known;
}

// Charges one guess to the puzzle, and returns whether its budget allows it.
static inline bool may_guess(const Search *search, size_t puzzle) {
    uint64_t budget = search->request.budget;
    return !budget || __atomic_add_fetch(&search->results.guesses[puzzle], 1, __ATOMIC_RELAXED) <= budget;
}

// Returns whether the puzzle has reached its limit or spent its budget, perhaps in another lane or thread.
static inline bool is_settled(const Search *search, size_t puzzle) {
    const Request *request = &search->request;
    return __atomic_load_n(&search->results.counts[puzzle], __ATOMIC_RELAXED) >= request->limit ||
           (request->budget && __atomic_load_n(&search->results.guesses[puzzle], __ATOMIC_RELAXED) > request->budget);
}

// Text and values carry only the filled cells. The receiver finds the other eliminations again.
static inline void add_branch(Branches *branches, const Request *request, size_t puzzle, uint32_t weight,
                              const uint16_t candidates[CELLS]) {
    assert(branches->count < MOST_BRANCHES && weight > 0);
    size_t index = branches->count++;
    branches->puzzles[index] = (uint32_t)puzzle;
    branches->weights[index] = weight;
    record_write(request->encoding, candidates, (uint8_t *)branches->records[index]);
}

// Adds one branch for each of `digits` at `cell`.
static inline void add_branches(Branches *branches, const Request *request, size_t puzzle, uint32_t weight,
                                uint16_t candidates[CELLS], int cell, unsigned digits) {
    EACH_DIGIT (digit, digits) {
        candidates[cell] = (uint16_t)(1U << digit);
        add_branch(branches, request, puzzle, weight, candidates);
    }
}

// Takes the next record that needs a search, and marks the invalid ones on the way. Returns false if there is none.
static inline bool read_next_record(Search *search, size_t *puzzle, uint32_t *weight, uint16_t candidates[CELLS]) {
    const Request *request = &search->request;
    while (search->next < search->end) {
        size_t index = search->next++;
        *puzzle = puzzle_of(request, index);
        if (request->recount_from && search->results.counts[*puzzle] < request->recount_from) continue;
        if (request->recount_from) __atomic_store_n(&search->results.counts[*puzzle], 0, __ATOMIC_RELAXED);
        if (!record_is_valid(request->encoding, record_at(request, index)))
            search->results.counts[*puzzle] = COUNT_INVALID;
        else if (!request->puzzles || !is_settled(search, *puzzle)) {
            *weight = weight_of(request, index);
            record_read(request->encoding, record_at(request, index), candidates);
            return true;
        }
    }
    return false;
}
