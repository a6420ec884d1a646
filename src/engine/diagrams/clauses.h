// The clauses that a search has learned. Each says that one of its cells holds one of the digits beside it:
//
//     r1c1 in {1, 2, 3}   or   r4c7 in {9}   or   r5c5 in {2, 4, 6, 8}
//
// A clause watches its first two literals, and needs no attention while each of those has a candidate.
#pragma once

#include "grid/geometry.h"

enum { MOST_CLAUSES = 3000, CLAUSE_WORDS = 1 << 18, WATCH_GROUP = 16 };

typedef struct {
    uint16_t cell, digits;
} Literal;

typedef struct {
    uint16_t count;
    uint16_t lives; // how many more reductions it outlasts, unless it is used
    Literal literals[];
} Clause;

typedef struct {
    uint32_t clause; // its offset in `words`
    Literal other;   // While this one holds, the clause need not be looked at.
} Watch;

// The watched literals of one cell. Their digits stand apart, so that a group of them can be tested at once.
typedef struct {
    int count;
    uint16_t digits[MOST_CLAUSES + WATCH_GROUP];
    Watch watches[MOST_CLAUSES];
} WatchList;

typedef struct {
    uint32_t used, count;
    int cells; // Only their lists are in use.
    WatchList lists[MOST_CELLS];
    uint32_t words[CLAUSE_WORDS];
} Clauses;

static inline Clause *clause_at(Clauses *clauses, uint32_t offset) { return (Clause *)(clauses->words + offset); }

static inline void add_watch(Clauses *clauses, Literal literal, Watch watch) {
    WatchList *list = &clauses->lists[literal.cell];
    list->digits[list->count] = literal.digits;
    list->watches[list->count++] = watch;
}

static inline void clauses_clear(Clauses *clauses) { clauses->used = clauses->count = clauses->cells = 0; }

bool clauses_have_room(const Clauses *clauses);

// Returns its offset. `cells` is the number in the grid.
uint32_t clauses_add(Clauses *clauses, int cells, const Literal *literals, int count, int lives);

// Drops the clauses that have no lives left, and takes one from the others, which move. The `held` offsets are of
// clauses that must stay, and are updated.
void clauses_reduce(Clauses *clauses, uint32_t *held, int held_count);
