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

enum { SHORT_CLAUSE = 6 }; // A longer clause outlasts the next reduction only if it is used.

typedef struct {
    Explainer explainer; // Its assumed digits are those that the root lacks, and the nogood.
    const uint16_t *root;
    uint16_t nogood[MOST_CELLS];
    int cells, other_cell;
    const Removal *trail;
    int first;    // The removals before this one led to the root.
    int position; // The removals from here on have been undone.
    Activity *activity;
    float weight;
} Analysis;

INLINE void add_premises(Analysis *analysis, const Literal *premises, int count) {
    for (int i = 0; i < count; i++) {
        int cell = premises[i].cell;
        assert(!(premises[i].digits & analysis->explainer.candidates[cell]));
        analysis->nogood[cell] |= premises[i].digits & analysis->root[cell];
        analysis->explainer.assumed[cell] |= premises[i].digits;
    }
}

static void start_analysis(Analysis *restrict analysis, Propagator *propagator, const Board *root, Activity *activity) {
    analysis->explainer.propagator = propagator;
    analysis->root = root->candidates;
    analysis->cells = propagator->model->cells;
    analysis->trail = propagator->trail;
    analysis->first = root->removal_count;
    analysis->position = propagator->board->removal_count;
    analysis->activity = activity;
    analysis->weight = activity_weigh(activity, propagator->model, propagator->board);
    analysis->other_cell = 0;
    memcpy(analysis->explainer.candidates, propagator->board->candidates, sizeof analysis->explainer.candidates);
    for (int cell = 0; cell < MOST_CELLS; cell++) {
        analysis->explainer.assumed[cell] = (uint16_t)~root->candidates[cell];
        analysis->nogood[cell] = 0;
    }
}

// Undoes the trail up to the nogood's latest removal, and returns that with only the nogood's digits; or with none.
INLINE Removal undo_to_next(Analysis *analysis) {
    for (int position = analysis->position; position > analysis->first;) {
        Removal removal = analysis->trail[--position];
        analysis->explainer.candidates[removal.cell] |= removal.digits;
        analysis->explainer.assumed[removal.cell] &= (uint16_t)~removal.digits;
        if (!(removal.digits &= analysis->nogood[removal.cell])) continue;
        analysis->position = position;
        return removal;
    }
    return (Removal){0};
}

// Whether that cell has all the nogood's removals since `before`. The last cell that showed otherwise mostly does
// again.
INLINE bool is_only_cell(Analysis *analysis, int cell, const Board *before) {
    int other = analysis->other_cell;
    if (other != cell && analysis->nogood[other] & before->candidates[other]) return false;
    for (other = 0; other < analysis->cells; other++)
        if (analysis->nogood[other] & before->candidates[other] && other != cell) break;
    analysis->other_cell = other % analysis->cells;
    return other == analysis->cells;
}

static void note_use(Analysis *analysis, Removal removal) {
    if (removal.cause != CAUSE_CLAUSE) return;
    Clause *clause = clause_at(&analysis->explainer.propagator->clauses, removal.source);
    if (!clause->lives) clause->lives = 1;
}

static void resolve(Analysis *analysis, Removal removal) {
    Literal premises[MOST_CELLS];
    analysis->nogood[removal.cell] &= (uint16_t)~removal.digits;
    note_use(analysis, removal);
    add_premises(analysis, premises, explain_removal(&analysis->explainer, removal, removal.digits, premises));
}

// The cells with the latest removals come first, and so are watched.
static Lesson write_clause(Analysis *analysis) {
    Propagator *propagator = analysis->explainer.propagator;
    uint16_t *positions = propagator->reached; // It is free between walks, and longer than the trail.
    int removals = 0, count = 0, second_level = 0;
    for (int position = analysis->position; position >= analysis->first; position--) {
        positions[removals] = (uint16_t)position;
        removals += (analysis->trail[position].digits & analysis->nogood[analysis->trail[position].cell]) != 0;
    }
    Literal literals[MOST_CELLS + 1];
    bool is_listed[MOST_CELLS] = {0};
    for (int i = 0; i < removals; i++) {
        Removal removal = analysis->trail[positions[i]];
        removal.digits &= analysis->nogood[removal.cell];
        activity_add(analysis->activity, propagator->model, removal, analysis->weight);
        literals[count] = (Literal){removal.cell, analysis->nogood[removal.cell]};
        second_level = count == 1 ? removal.level : second_level;
        count += !is_listed[removal.cell];
        is_listed[removal.cell] = true;
    }
    return (Lesson){clauses_add(&propagator->clauses, analysis->cells, literals, count, count <= SHORT_CLAUSE),
                    count > 1 ? second_level : 0};
}

// The contradiction must be the propagator's last. What `levels[root]` lacks counts as given. Returns false, and adds
// no clause, if the contradiction follows from the levels up to `fixed`. The clauses must have room.
static bool learn(Propagator *propagator, const Level *levels, int root, int fixed, Activity *activity,
                  Lesson *lesson) {
    Analysis analysis;
    start_analysis(&analysis, propagator, &levels[root].board, activity);
    Literal premises[MOST_CELLS + 1];
    note_use(&analysis, propagator->failure);
    add_premises(&analysis, premises, explain_failure(&analysis.explainer, propagator->failure, premises));
    for (Removal removal; (removal = undo_to_next(&analysis)).level > fixed; resolve(&analysis, removal)) {
        if (is_only_cell(&analysis, removal.cell, &levels[removal.level - 1].board)) {
            *lesson = write_clause(&analysis);
            return true;
        }
        activity_add(activity, propagator->model, removal, analysis.weight);
    }
    return false;
}

// Adds a clause against the guesses that lead from `root` to `top`, with the last one first, and returns it.
static uint32_t forbid_guesses(Propagator *propagator, const Level *levels, int root, int top) {
    Literal literals[MOST_CELLS];
    for (int i = 0; i < top - root; i++) {
        const Level *level = &levels[top - 1 - i];
        int cell = level->guess.cell;
        literals[i] = literal(cell, levels[root].board.candidates[cell] ^ level->guess.digit);
    }
    return clauses_add(&propagator->clauses, propagator->model->cells, literals, top - root, UINT16_MAX);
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
