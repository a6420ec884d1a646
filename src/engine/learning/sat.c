// The solver's main loop, and the building of its formula.
#include <stdlib.h>
#include <string.h>

#include "engine/learning/state.h"
#include "grid/random.h"

// In conflicts.
enum { RESTART_UNIT = 64, FIRST_FORGETTING = 500, FORGETTING_GROWTH = 100 };

Sat *sat_new(int variables, uint64_t seed) {
    assert(variables <= MOST_VARIABLES);
    Sat *sat = calloc(1, sizeof *sat);
    uint16_t *words = malloc(CLAUSE_WORDS * sizeof *words);
    if (!sat || !words) {
        free(sat);
        free(words);
        return NULL;
    }
    sat->words = words;
    sat->variables = sat->undecided_count = variables;
    sat->forget_at = FIRST_FORGETTING;
    sat->bump = 1 << 16; // One conflict outweighs the random start.
    Random random = {seed};
    for (int variable = 0; variable < variables; variable++) {
        sat->activities[variable] = (float)random_below(&random, 1 << 16);
        sat->undecided[variable] = (Variable)variable;
    }
    return sat;
}

void sat_free(Sat *sat) {
    if (!sat) return;
    for (int literal = 0; literal < 2 * sat->variables; literal++) free(sat->watches[literal].items);
    free(sat->words);
    free(sat);
}

// ---- The formula

void sat_add_clause(Sat *sat, const Literal *literals, int size) {
    assert(sat->level == 0);
    if (sat->result != SAT_UNDECIDED) return;
    int open = 0;
    for (int i = 0; i < size; i++) {
        if (sat->values[literals[i]] == IS_TRUE) return;
        if (sat->values[literals[i]] == IS_OPEN) sat->learned[open++] = literals[i];
    }
    if (open == 0) sat->result = SAT_UNSATISFIABLE;
    else if (open == 1) assign(sat, sat->learned[0], NO_REASON);
    else clauses_store(sat, sat->learned, open, 0);
}

void sat_add_group(Sat *sat, const Variable *variables, int size) {
    assert(size <= LARGEST_GROUP && sat->group_count < MOST_GROUPS && sat->propagated == 0);
    Group *group = &sat->groups[sat->group_count];
    Literal literals[LARGEST_GROUP] = {0};
    for (int i = 0; i < size; i++) {
        Variable variable = variables[i];
        if (sat->values[true_literal(variable)] == IS_FALSE) continue;
        assert(sat->group_counts[variable] < MOST_GROUPS_OF_VARIABLE);
        sat->groups_of[variable][sat->group_counts[variable]++] = (uint16_t)sat->group_count;
        literals[group->size] = true_literal(variable);
        group->variables[group->size++] = variable;
    }
    sat->group_count++;
    sat_add_clause(sat, literals, group->size);
}

void sat_add_matching(Sat *sat, const VariableSquare *square, int size) {
    assert(size <= LARGEST_GROUP && sat->matching_count < MOST_MATCHINGS);
    Matching *matching = &sat->matchings[sat->matching_count++];
    matching->size = size;
    matching->square = *square;
    memset(matching->column_of, UNMATCHED, sizeof matching->column_of);
    memset(matching->row_of, UNMATCHED, sizeof matching->row_of);
}

// ---- Solving

static void backtrack(Sat *sat, int level) {
    if (level == sat->level) return;
    while (sat->assigned > sat->level_starts[level]) {
        Literal literal = sat->trail[--sat->assigned];
        sat->values[literal] = sat->values[negated(literal)] = IS_OPEN;
    }
    sat->propagated = sat->assigned;
    sat->level = level;
}

static void learn(Sat *sat, Conflict conflict) {
    Lesson lesson = sat_analyze(sat, conflict);
    bool is_unit = lesson.size == 1;
    backtrack(sat, is_unit ? 0 : sat->levels[variable_of(sat->learned[1])]);
    assign(sat, sat->learned[0], is_unit ? NO_REASON : clauses_store(sat, sat->learned, lesson.size, lesson.glue));
}

// With so few variables, looking at all of them costs no more than keeping a heap would. A true variable implies far
// more than a false one, and always choosing it takes a third fewer steps than repeating its last value.
static void decide(Sat *sat) {
    int best = -1;
    float highest = -1;
    for (int i = 0; i < sat->undecided_count; i++) {
        Variable variable = sat->undecided[i];
        if (sat->activities[variable] <= highest || sat->values[true_literal(variable)] != IS_OPEN) continue;
        highest = sat->activities[best = variable];
    }
    assert(best >= 0);
    sat->steps += (uint64_t)sat->undecided_count / 4;
    sat->decisions++;
    sat->level_starts[sat->level++] = (uint16_t)sat->assigned;
    assign(sat, true_literal(best), NO_REASON);
}

// Term n, from 1, of 1, 1, 2, 1, 1, 2, 4, 1, ...
static uint64_t luby(uint64_t n) {
    while (n & (n + 1)) n -= (UINT64_C(1) << (63 - __builtin_clzll(n))) - 1;
    return (n + 1) / 2;
}

static void restart(Sat *sat) {
    backtrack(sat, 0);
    sat->restart_at = sat->conflicts + RESTART_UNIT * luby(++sat->restarts);
    int open = 0;
    for (int i = 0; i < sat->undecided_count; i++)
        if (sat->values[true_literal(sat->undecided[i])] == IS_OPEN) sat->undecided[open++] = sat->undecided[i];
    sat->undecided_count = open;
}

static void forget(Sat *sat) {
    backtrack(sat, 0);
    clauses_forget(sat);
    sat->forget_at = sat->conflicts + FIRST_FORGETTING + FORGETTING_GROWTH * ++sat->forgettings;
    if (clauses_are_crowded(sat)) sat->result = SAT_OUT_OF_MEMORY;
}

SatResult sat_solve(Sat *sat, uint64_t steps) {
    for (uint64_t end = sat->steps + steps; sat->result == SAT_UNDECIDED && sat->steps < end;) {
        Conflict conflict = sat_propagate(sat);
        if (sat->result != SAT_UNDECIDED) break; // A watch was lost.
        if (conflict.literals && sat->level == 0) sat->result = SAT_UNSATISFIABLE;
        else if (conflict.literals) learn(sat, conflict);
        else if (sat->assigned == sat->variables) sat->result = SAT_SATISFIED;
        else if (sat->conflicts >= sat->forget_at || clauses_are_crowded(sat)) forget(sat);
        else if (sat->conflicts >= sat->restart_at) restart(sat);
        else decide(sat);
    }
    return sat->result;
}

uint64_t sat_decisions(const Sat *sat) { return sat->decisions; }

bool sat_is_true(const Sat *sat, int variable) { return sat->values[true_literal(variable)] == IS_TRUE; }

// The decisions imply all the rest, so any other model differs in one of them.
void sat_exclude_model(Sat *sat) {
    assert(sat->result == SAT_SATISFIED);
    int size = sat->level;
    for (int level = 0; level < size; level++) sat->learned[level] = negated(sat->trail[sat->level_starts[level]]);
    backtrack(sat, 0);
    sat->result = SAT_UNDECIDED;
    sat_add_clause(sat, sat->learned, size);
}
