// A small solver for satisfiability, by conflict-driven clause learning. It knows nothing of Sudoku.
//
// Beside clauses it has two constraints of its own: groups, of which exactly one variable is true, and matchings. It
// works for as long as it is asked, uses bounded memory, and reports a failed allocation as a result. It reads no clock
// and no global, so equal calls give equal answers on every machine.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    MOST_VARIABLES = 4096,
    LARGEST_GROUP = 16,
    MOST_GROUPS = 2048,
    MOST_GROUPS_OF_VARIABLE = 9,
    MOST_MATCHINGS = 128
};

typedef uint16_t Variable;
typedef uint16_t Literal; // twice its variable, plus 1 if it says that the variable is false

static inline Literal true_literal(int variable) { return (Literal)(2 * variable); }
static inline Literal false_literal(int variable) { return (Literal)(2 * variable + 1); }

typedef enum { SAT_UNDECIDED, SAT_SATISFIED, SAT_UNSATISFIABLE, SAT_OUT_OF_MEMORY } SatResult;

typedef struct Sat Sat;

// NULL if there is no memory. The seed breaks ties between decisions.
Sat *sat_new(int variables, uint64_t seed);
void sat_free(Sat *sat);

// ---- The formula. These come before the first sat_solve, and it reports their failures. Units are best added first.

// No variable may occur twice.
void sat_add_clause(Sat *sat, const Literal *literals, int size);
void sat_add_group(Sat *sat, const Variable *variables, int size);

// A square of variables, in which the formula already asks for exactly one in each row and each column. Resolution
// needs exponential time to see that n rows cannot share n - 1 columns, and this sees it at once.
typedef struct {
    Variable at[LARGEST_GROUP][LARGEST_GROUP];
} VariableSquare;
void sat_add_matching(Sat *sat, const VariableSquare *square, int size);

// ---- Solving

// Goes on from where it stopped, for about `steps` more. A step is a look at one clause or variable.
SatResult sat_solve(Sat *sat, uint64_t steps);
uint64_t sat_decisions(const Sat *sat);

// These two may follow SAT_SATISFIED. The second forbids that assignment, and no other.
bool sat_is_true(const Sat *sat, int variable);
void sat_exclude_model(Sat *sat);
