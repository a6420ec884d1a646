// The learner solves and counts one puzzle by clause learning, at any geometry.
//
// Guessing meets the same contradiction again under every unrelated guess, and the learner meets it once. But each of
// its steps costs a hundred of theirs, so it serves only searches that have stalled (batch/stalls.h). It uses no
// vectors, and gives the same answers in the same order on every machine.
#pragma once

#include "grid/geometry.h"

// Solutions that differ only by a renaming of interchangeable digits count as one here.
enum { MOST_LEARNED_SOLUTIONS = 1024 };

typedef struct Learner Learner;

// Whether the learner's clauses say all that the geometry's rules do. For any other geometry it would be wrong.
bool learner_knows_rules(const lanedoku_geometry *geometry);

// `candidates` has a mask for each cell, and `regions` is the puzzle's own map or NULL. Counting stops at `limit`. The
// seed decides which solutions come first. Returns NULL if there is no memory.
Learner *learner_new(const lanedoku_geometry *geometry, const uint16_t *candidates, const uint8_t *regions,
                     uint64_t limit, uint64_t seed);
void learner_free(Learner *learner);

typedef enum {
    LEARNER_WORKING,
    LEARNER_FINISHED,
    LEARNER_GAVE_UP // There are too many solutions, or too little memory.
} LearnerState;

// Works for about as long as a slice of an engine takes. Call it only while the learner is working.
LearnerState learner_advance(Learner *learner);

uint64_t learner_guesses(const Learner *learner);

// The solutions so far, and at most the limit.
uint64_t learner_count(const Learner *learner);

// Writes one of them as values. Each index below the count gives another.
void learner_solution(const Learner *learner, uint64_t index, uint8_t *values);
