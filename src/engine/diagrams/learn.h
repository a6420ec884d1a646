// Learns a clause from a contradiction, as a SAT solver does.
#pragma once

#include "engine/diagrams/activity.h"
#include "engine/diagrams/explain.h"

// The board at level n follows from n guesses.
typedef struct {
    Board board;
    Guess guess; // leads to the next level
} Level;

typedef struct {
    uint32_t clause;
    int level; // the lowest at which the clause removes something
} Lesson;

// The contradiction must be the propagator's last. What `levels[root]` lacks counts as given. Returns false, and adds
// no clause, if the contradiction follows from the levels up to `fixed`. The clauses must have room.
bool learn(Propagator *propagator, const Level *levels, int root, int fixed, Activity *activity, Lesson *lesson);

// Adds a clause against the guesses that lead from `root` to `top`, with the last one first, and returns it.
uint32_t forbid_guesses(Propagator *propagator, const Level *levels, int root, int top);

// Drops the clauses that have not been used lately, unless they explain a removal above `fixed` on the way to `board`.
void forget_unused(Propagator *propagator, const Board *board, int fixed);
