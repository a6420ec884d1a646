// The clauses that a search has learned. Each says that one of its cells holds one of the digits beside it:
//
//     r1c1 in {1, 2, 3}   or   r4c7 in {9}   or   r5c5 in {2, 4, 6, 8}
//
// A clause watches one digit in each of its first two literals, and needs no attention while those are candidates.
#pragma once

#include "grid/geometry.h"

enum { CLAUSE_WORDS = 1 << 20, NO_WATCH = 0 };

typedef struct {
    uint8_t cell, watched; // The second is a digit, from 0.
    uint16_t digits;
} Literal;

typedef struct {
    uint32_t next[2]; // for each watch, the next on the same cell and digit
    uint16_t count;
    uint16_t lives; // how many more reductions it outlasts, unless it is used
    Literal literals[];
} Clause;

// A clause is known by its offset in `words`, and a watch by twice that, plus 0 or 1.
typedef struct {
    uint32_t used, count;
    uint32_t watches[MOST_CELLS][LARGEST_SIZE];
    uint32_t words[CLAUSE_WORDS];
} Clauses;

static inline Clause *clause_at(Clauses *clauses, uint32_t offset) { return (Clause *)(clauses->words + offset); }

static inline void add_watch(Clauses *clauses, uint32_t watch) {
    Clause *clause = clause_at(clauses, watch / 2);
    uint32_t *first = &clauses->watches[clause->literals[watch % 2].cell][clause->literals[watch % 2].watched];
    clause->next[watch % 2] = *first;
    *first = watch;
}

void clauses_clear(Clauses *clauses);

bool clauses_have_room(const Clauses *clauses);

// Returns its offset.
uint32_t clauses_add(Clauses *clauses, const Literal *literals, int count, int lives);

// Drops the clauses that have no lives left, and takes one from the others, which move. The `held` offsets are of
// clauses that must stay, and are updated.
void clauses_reduce(Clauses *clauses, uint32_t *held, int held_count);
