// Learns a clause from a contradiction, as a SAT solver does.
//
// A nogood is a set of removals that cannot all hold. It starts as those behind the contradiction. Its latest removal
// is replaced by that one's premises, until all those of its highest level are in one cell. The clause is its negation.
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

enum { LIVES = 2, SHORT_CLAUSE = 6 }; // A longer clause gets its lives only by being used.

typedef struct {
    Explainer explainer; // Its assumed digits are those that the root lacks, and the nogood.
    const uint16_t *root;
    uint16_t nogood[MOST_CELLS];
    int cells;
    const Removal *trail;
    int position; // The removals from here on have been undone.
    Activity *activity;
} Analysis;

static void add_premises(Analysis *analysis, const Literal *premises, int count) {
    for (int i = 0; i < count; i++) {
        int cell = premises[i].cell;
        assert(!(premises[i].digits & analysis->explainer.candidates[cell]));
        analysis->nogood[cell] |= premises[i].digits & analysis->root[cell];
        analysis->explainer.assumed[cell] |= premises[i].digits;
    }
}

// Undoes the trail up to the nogood's latest removal, and returns that with only the nogood's digits; or with none.
static Removal undo_to_next(Analysis *analysis) {
    while (analysis->position) {
        Removal removal = analysis->trail[--analysis->position];
        analysis->explainer.candidates[removal.cell] |= removal.digits;
        analysis->explainer.assumed[removal.cell] &= (uint16_t)~removal.digits;
        if (removal.digits &= analysis->nogood[removal.cell]) return removal;
    }
    return (Removal){0};
}

static bool is_in_one_cell(const Analysis *analysis, const Board *before) {
    uint16_t count = 0;
    for (int cell = 0; cell < analysis->cells; cell++)
        count += (analysis->nogood[cell] & before->candidates[cell]) != 0;
    return count == 1;
}

static void note_use(Analysis *analysis, Removal removal) {
    if (removal.cause != CAUSE_CLAUSE) return;
    Clause *clause = clause_at(&analysis->explainer.propagator->clauses, removal.source);
    if (clause->lives < LIVES) clause->lives = LIVES;
}

static void resolve(Analysis *analysis, Removal removal) {
    Literal premises[MOST_CELLS];
    analysis->nogood[removal.cell] &= (uint16_t)~removal.digits;
    note_use(analysis, removal);
    add_premises(analysis, premises, explain_removal(&analysis->explainer, removal, removal.digits, premises));
}

// Each literal watches its latest removal, and the latest come first.
static Lesson write_clause(Analysis *analysis, Removal last) {
    Literal literals[MOST_CELLS];
    CellSet listed = {{0}};
    int count = 0, level = 0;
    for (Removal removal = last; removal.digits; removal = undo_to_next(analysis)) {
        activity_add(analysis->activity, analysis->explainer.propagator->model, removal);
        if (set_has(&listed, removal.cell)) continue;
        set_add(&listed, removal.cell);
        if (count == 1) level = removal.level;
        literals[count++] = (Literal){removal.cell, (uint8_t)__builtin_ctz(removal.digits), 0};
    }
    for (int i = 0; i < count; i++) literals[i].digits = analysis->nogood[literals[i].cell];
    return (Lesson){
        clauses_add(&analysis->explainer.propagator->clauses, literals, count, count <= SHORT_CLAUSE ? LIVES : 0),
        level};
}

// The contradiction must be the propagator's last. What `levels[root]` lacks counts as given. Returns false, and adds
// no clause, if the contradiction follows from the levels up to `fixed`. The clauses must have room.
static bool learn(Propagator *propagator, const Level *levels, int root, int fixed, Activity *activity,
                  Lesson *lesson) {
    Analysis analysis = {.explainer.propagator = propagator,
                         .root = levels[root].board.candidates,
                         .cells = propagator->model->cells,
                         .trail = propagator->trail,
                         .position = propagator->board->removal_count,
                         .activity = activity};
    memcpy(analysis.explainer.candidates, propagator->board->candidates, sizeof analysis.explainer.candidates);
    for (int cell = 0; cell < analysis.cells; cell++) analysis.explainer.assumed[cell] = (uint16_t)~analysis.root[cell];
    Literal premises[MOST_CELLS + 1];
    note_use(&analysis, propagator->failure);
    add_premises(&analysis, premises, explain_failure(&analysis.explainer, propagator->failure, premises));
    activity_fade(activity, propagator->model);
    for (Removal removal; (removal = undo_to_next(&analysis)).level > fixed; resolve(&analysis, removal)) {
        if (is_in_one_cell(&analysis, &levels[removal.level - 1].board)) {
            *lesson = write_clause(&analysis, removal);
            return true;
        }
        activity_add(activity, propagator->model, removal);
    }
    return false;
}

// Adds a clause against the guesses that lead from `root` to `top`, with the last one first, and returns it.
static uint32_t forbid_guesses(Propagator *propagator, const Level *levels, int root, int top) {
    Literal literals[MOST_CELLS];
    for (int i = 0; i < top - root; i++) {
        const Level *level = &levels[top - 1 - i];
        int cell = level->guess.cell;
        literals[i] =
            (Literal){(uint8_t)cell, (uint8_t)__builtin_ctz(level->board.candidates[cell] ^ level->guess.digit),
                      (uint16_t)(levels[root].board.candidates[cell] ^ level->guess.digit)};
    }
    return clauses_add(&propagator->clauses, literals, top - root, UINT16_MAX);
}

// Drops the clauses that have not been used lately, unless they explain a removal above `fixed` on the way to `board`.
static void forget_unused(Propagator *propagator, const Board *board, int fixed) {
    uint32_t *held = propagator->needs; // It is free between walks, and longer than the trail.
    Removal *end = propagator->trail + board->removal_count;
    int count = 0;
    for (Removal *removal = propagator->trail; removal < end; removal++)
        if (removal->cause == CAUSE_CLAUSE && removal->level > fixed) held[count++] = removal->source;
    clauses_reduce(&propagator->clauses, held, count);
    for (Removal *removal = propagator->trail; removal < end; removal++)
        if (removal->cause == CAUSE_CLAUSE && removal->level > fixed) removal->source = *held++;
}
