// What follows from an assignment, by the groups, the clauses and the matchings.
#include "engine/learning/state.h"

static const Conflict NO_CONFLICT = {NULL, 0};

// A true variable makes the rest of its groups false. That one of a group must be true is an ordinary clause.
static Conflict propagate_groups(Sat *sat, Variable variable) {
    for (int i = 0; i < sat->group_counts[variable]; i++) {
        const Group *group = &sat->groups[sat->groups_of[variable][i]];
        sat->steps += (uint64_t)group->size;
        for (int k = 0; k < group->size; k++) {
            Literal other = false_literal(group->variables[k]);
            if (sat->values[other] == IS_OPEN) assign(sat, other, BY_GROUP + false_literal(variable));
            else if (sat->values[other] == IS_FALSE && group->variables[k] != variable) {
                sat->explanation[0] = other;
                sat->explanation[1] = false_literal(variable);
                return (Conflict){sat->explanation, 2};
            }
        }
    }
    return NO_CONFLICT;
}

// The second literal has become false. Returns whether another took its place.
static bool move_watch(Sat *sat, uint32_t offset) {
    Clause *clause = clause_at(sat, offset);
    Literal *literals = clause->literals;
    for (int i = 2; i < clause->size; i++) {
        Literal other = literals[i];
        if (sat->values[other] == IS_FALSE) continue;
        literals[i] = literals[1];
        literals[1] = other;
        clauses_watch(sat, other, (Watch){offset, literals[0]});
        return true;
    }
    return false;
}

static Conflict propagate_clauses(Sat *sat, Literal falsified) {
    enum { STEPS_TO_READ_CLAUSE = 6 };
    Watches *watches = &sat->watches[falsified];
    Conflict conflict = NO_CONFLICT;
    uint32_t kept = 0, count = watches->count;
    sat->steps += 1 + count;
    for (uint32_t i = 0; i < count; i++) {
        Watch watch = watches->items[kept++] = watches->items[i];
        if (sat->values[watch.blocker] == IS_TRUE || conflict.literals) continue;
        sat->steps += STEPS_TO_READ_CLAUSE;
        Clause *clause = clause_at(sat, watch.clause);
        Literal first = clause->literals[0] ^ clause->literals[1] ^ falsified;
        watches->items[kept - 1].blocker = first;
        if (sat->values[first] == IS_TRUE) continue;
        clause->literals[0] = first;
        clause->literals[1] = falsified;
        if (move_watch(sat, watch.clause)) kept--;
        else if (sat->values[first] == IS_OPEN) assign(sat, first, watch.clause);
        else {
            clause->is_used = true;
            conflict = (Conflict){clause->literals, clause->size};
        }
    }
    watches->count = kept;
    return conflict;
}

// ---- Matchings

static bool is_possible(const Sat *sat, const Matching *matching, int row, int column) {
    return sat->values[true_literal(matching->square.at[row][column])] != IS_FALSE;
}

// Each row on the path to the free `column` takes the column that it reached, and gives up its own to the row before.
static void augment(Matching *matching, const uint8_t *reached_from, int column) {
    while (column != UNMATCHED) {
        int row = reached_from[column], given_up = matching->column_of[row];
        matching->column_of[row] = (uint8_t)column;
        matching->row_of[column] = (uint8_t)row;
        column = given_up;
    }
}

// Searches breadth first for a free column. If there is none, the rows that it met outnumber their columns, so one of
// them would have to take another column (Hall's theorem).
static Conflict match_row(Sat *sat, Matching *matching, int unmatched) {
    uint8_t rows[LARGEST_GROUP] = {(uint8_t)unmatched}, reached_from[LARGEST_GROUP];
    unsigned reached = 0;
    int count = 1, size = 0;
    for (int i = 0; i < count; i++)
        for (int column = 0; column < matching->size; column++) {
            sat->steps++;
            if (reached >> column & 1 || !is_possible(sat, matching, rows[i], column)) continue;
            reached |= 1U << column;
            reached_from[column] = rows[i];
            if (matching->row_of[column] == UNMATCHED) {
                augment(matching, reached_from, column);
                return NO_CONFLICT;
            }
            rows[count++] = matching->row_of[column];
        }
    for (int i = 0; i < count; i++)
        for (int column = 0; column < matching->size; column++)
            if (!(reached >> column & 1)) sat->explanation[size++] = true_literal(matching->square.at[rows[i]][column]);
    return (Conflict){sat->explanation, size};
}

static Conflict repair_matching(Sat *sat, Matching *matching) {
    unsigned unmatched = 0;
    sat->steps += (uint64_t)matching->size;
    for (int row = 0; row < matching->size; row++) {
        int column = matching->column_of[row];
        if (column != UNMATCHED && is_possible(sat, matching, row, column)) continue;
        if (column != UNMATCHED) matching->column_of[row] = matching->row_of[column] = UNMATCHED;
        unmatched |= 1U << row;
    }
    Conflict conflict = NO_CONFLICT;
    for (; unmatched && !conflict.literals; unmatched &= unmatched - 1)
        conflict = match_row(sat, matching, __builtin_ctz(unmatched));
    return conflict;
}

// The matchings are checked before every decision. So a conflict in one involves the present level, as analysis needs.
Conflict sat_propagate(Sat *sat) {
    Conflict conflict = NO_CONFLICT;
    while (sat->propagated < sat->assigned && !conflict.literals) {
        Literal literal = sat->trail[sat->propagated++];
        if (literal == true_literal(variable_of(literal))) conflict = propagate_groups(sat, variable_of(literal));
        if (!conflict.literals) conflict = propagate_clauses(sat, negated(literal));
    }
    for (int i = 0; i < sat->matching_count && !conflict.literals; i++)
        conflict = repair_matching(sat, &sat->matchings[i]);
    return conflict;
}
