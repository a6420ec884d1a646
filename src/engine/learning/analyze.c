// Learns a clause from a conflict, by resolving back to the first unique implication point.
#include "engine/learning/state.h"

enum { UNMARKED, IS_IMPLIED, IS_NOT_IMPLIED }; // by the literals of the clause that is being learned
enum { DEEPEST_PROOF = 24 };                   // This bounds the stack.

static void mark(Sat *sat, Variable variable, uint8_t state) {
    sat->marks[variable] = state;
    sat->marked[sat->marked_count++] = variable;
}

// The false literals that forced the variable. `spare` has room for one.
static Conflict causes_of(const Sat *sat, Variable variable, Literal *spare) {
    Reason reason = sat->reasons[variable];
    assert(reason != NO_REASON);
    if (reason < BY_GROUP) return (Conflict){clause_at(sat, reason)->literals + 1, clause_at(sat, reason)->size - 1};
    *spare = (Literal)(reason - BY_GROUP);
    return (Conflict){spare, 1};
}

// Later conflicts count for more. Raising the bump does that without touching every activity.
static void age_activities(Sat *sat) {
    const float GROWTH = 1.05F, LARGEST = 0x1p60F, SMALLEST = 0x1p-60F;
    sat->bump *= GROWTH;
    if (sat->bump < LARGEST) return;
    sat->bump *= SMALLEST;
    for (int variable = 0; variable < sat->variables; variable++)
        sat->activities[variable] = sat->activities[variable] > SMALLEST ? sat->activities[variable] * SMALLEST : 0;
}

// Returns the size of the clause.
static int resolve(Sat *sat, Conflict causes) {
    int size = 1, unresolved = 0, place = sat->assigned;
    for (Literal spare;;) {
        sat->steps += (uint64_t)causes.size;
        for (int i = 0; i < causes.size; i++) {
            Literal literal = causes.literals[i];
            Variable variable = variable_of(literal);
            if (sat->marks[variable] || !sat->levels[variable]) continue;
            mark(sat, variable, IS_IMPLIED);
            sat->activities[variable] += sat->bump;
            if (sat->levels[variable] == sat->level) unresolved++;
            else sat->learned[size++] = literal;
        }
        assert(unresolved > 0);
        do place--;
        while (!sat->marks[variable_of(sat->trail[place])]);
        sat->learned[0] = negated(sat->trail[place]);
        if (--unresolved == 0) return size;
        Variable variable = variable_of(sat->trail[place]);
        if (sat->reasons[variable] < BY_GROUP) clause_at(sat, sat->reasons[variable])->is_used = true;
        causes = causes_of(sat, variable, &spare);
    }
}

// Whether the variable's value follows from other literals of the clause.
static bool follows_from_clause(Sat *sat, Variable variable, int depth) {
    if (sat->reasons[variable] == NO_REASON || depth == DEEPEST_PROOF) return false;
    Literal spare;
    Conflict causes = causes_of(sat, variable, &spare);
    for (int i = 0; i < causes.size; i++) {
        Variable cause = variable_of(causes.literals[i]);
        sat->steps++;
        if (!sat->levels[cause]) continue;
        if (!sat->marks[cause])
            mark(sat, cause, follows_from_clause(sat, cause, depth + 1) ? IS_IMPLIED : IS_NOT_IMPLIED);
        if (sat->marks[cause] == IS_NOT_IMPLIED) return false;
    }
    return true;
}

static int minimize(Sat *sat, int size) {
    int kept = 1;
    for (int i = 1; i < size; i++)
        if (!follows_from_clause(sat, variable_of(sat->learned[i]), 0)) sat->learned[kept++] = sat->learned[i];
    return kept;
}

static int level_at(const Sat *sat, int place) { return sat->levels[variable_of(sat->learned[place])]; }

static int count_levels(Sat *sat, int size) {
    int count = 0;
    for (int i = 0; i < size; i++) {
        count += sat->level_seen_at[level_at(sat, i)] != sat->conflicts;
        sat->level_seen_at[level_at(sat, i)] = sat->conflicts;
    }
    return count;
}

static void put_highest_second(Sat *sat, int size) {
    for (int i = 2; i < size; i++) {
        if (level_at(sat, i) <= level_at(sat, 1)) continue;
        Literal second = sat->learned[1];
        sat->learned[1] = sat->learned[i];
        sat->learned[i] = second;
    }
}

Lesson sat_analyze(Sat *sat, Conflict conflict) {
    sat->conflicts++;
    int size = minimize(sat, resolve(sat, conflict));
    while (sat->marked_count) sat->marks[sat->marked[--sat->marked_count]] = UNMARKED;
    put_highest_second(sat, size);
    age_activities(sat);
    return (Lesson){size, count_levels(sat, size)};
}
