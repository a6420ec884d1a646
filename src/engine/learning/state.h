// The insides of the solver in sat.h, which its files share.
#pragma once

#include <assert.h>
#include <stddef.h>

#include "engine/learning/sat.h"

// Clauses lie end to end in one array of 16-bit words, and are known by their offsets.
//
//     | size | glue | is_used | watched | watched | other literals ... | size | ...
//
// A clause that implied a literal has that one first.
typedef struct {
    uint16_t size;
    uint16_t glue;    // how many decision levels it spanned when it was learned; 0 for a clause of the formula
    uint16_t is_used; // in a conflict, since clauses were last forgotten
    Literal literals[];
} Clause;

enum { CLAUSE_HEADER = sizeof(Clause) / sizeof(uint16_t), CLAUSE_WORDS = 1 << 20 };

typedef struct {
    uint32_t clause;
    Literal blocker; // While this other literal of the clause is true, the clause need not be read.
} Watch;

typedef struct {
    Watch *items;
    uint32_t count, capacity;
} Watches;

// Why a literal is true: a clause's offset, or BY_GROUP plus the false literal of its group's true variable.
typedef uint32_t Reason;
enum { BY_GROUP = CLAUSE_WORDS, NO_REASON = 2 * CLAUSE_WORDS };

// Literals that are all false, though one of them must be true. There is no conflict if `literals` is NULL.
typedef struct {
    const Literal *literals;
    int size;
} Conflict;

typedef struct {
    int size;
    Variable variables[LARGEST_GROUP];
} Group;

// The last matching that was found. Undoing assignments leaves it valid, so it seldom needs repair.
enum { UNMATCHED = LARGEST_GROUP };
typedef struct {
    int size;
    uint8_t column_of[LARGEST_GROUP], row_of[LARGEST_GROUP];
    VariableSquare square;
} Matching;

enum { IS_FALSE = -1, IS_OPEN = 0, IS_TRUE = 1 };

struct Sat {
    SatResult result;
    int variables, group_count, matching_count;
    uint64_t steps, decisions, conflicts;
    uint64_t restarts, restart_at, forgettings, forget_at; // each `_at` is a number of conflicts

    // The true literals in the order of their assignment. Decision n, from 0, stands at `level_starts[n]`.
    int level, assigned, propagated;
    Literal trail[MOST_VARIABLES];
    uint16_t level_starts[MOST_VARIABLES];
    int8_t values[2 * MOST_VARIABLES]; // by literal
    uint16_t levels[MOST_VARIABLES];
    Reason reasons[MOST_VARIABLES];

    // Decisions go to the variable that recent conflicts involved most.
    float activities[MOST_VARIABLES], bump;
    int undecided_count;
    Variable undecided[MOST_VARIABLES]; // all that were open at the last restart

    // For the analysis of a conflict.
    uint8_t marks[MOST_VARIABLES];
    int marked_count;
    Variable marked[MOST_VARIABLES];
    uint64_t level_seen_at[MOST_VARIABLES + 1];
    Literal learned[MOST_VARIABLES], explanation[LARGEST_GROUP * LARGEST_GROUP];

    uint8_t group_counts[MOST_VARIABLES];
    uint16_t groups_of[MOST_VARIABLES][MOST_GROUPS_OF_VARIABLE];
    Group groups[MOST_GROUPS];
    Matching matchings[MOST_MATCHINGS];
    Watches watches[2 * MOST_VARIABLES]; // by the literal whose falsity wakes them
    uint32_t word_count;
    uint16_t *words;
};

static inline Variable variable_of(Literal literal) { return literal >> 1; }
static inline Literal negated(Literal literal) { return literal ^ 1; }
static inline Clause *clause_at(const Sat *sat, uint32_t offset) { return (Clause *)(sat->words + offset); }

static inline void assign(Sat *sat, Literal literal, Reason reason) {
    assert(sat->values[literal] == IS_OPEN);
    sat->values[literal] = IS_TRUE;
    sat->values[negated(literal)] = IS_FALSE;
    sat->levels[variable_of(literal)] = (uint16_t)sat->level;
    sat->reasons[variable_of(literal)] = reason;
    sat->trail[sat->assigned++] = literal;
}

// clauses.c. Where memory runs out, these set `result`.
void clauses_watch(Sat *sat, Literal literal, Watch watch);
Reason clauses_store(Sat *sat, const Literal *literals, int size, int glue);
bool clauses_are_crowded(const Sat *sat);
void clauses_forget(Sat *sat); // at level 0, with nothing left to propagate

// propagate.c. It assigns all that follows, up to the first conflict.
Conflict sat_propagate(Sat *sat);

// analyze.c. It writes a clause to `learned`. The first literal is the only one of the present level, and the second
// has the highest level of the rest.
typedef struct {
    int size, glue;
} Lesson;
Lesson sat_analyze(Sat *sat, Conflict conflict);
