// The methods folder holds the classic ways to solve a Sudoku, so that they can be compared with the engine.
//
// They all have the signature below.
#pragma once

#include <stdbool.h>

#include "grid/grid.h"
#include "grid/random.h"
#include "lanedoku.h"

typedef struct {
    uint8_t grid[CELLS]; // the puzzle's values; then a solution, or for `deduce` how far it came
    bool stops_at_first;
    Random random;
    uint64_t budget, work;
} Attempt;

// As with the library's first-only, LANEDOKU_UNIQUE means "at least one" unless the method proves more.
typedef lanedoku_verdict Solver(Attempt *attempt);
Solver solve_by_brute_force, solve_by_deduction, solve_by_hybrid, solve_by_reshuffling, solve_by_annealing,
    solve_by_evolution, solve_by_ilp;

typedef struct {
    const char *name, *unit; // of work
    Solver *solve;           // NULL where the build lacks it
    uint64_t budget;
    bool is_random; // and so it proves nothing
} Method;

// In the order of --method's choices.
enum { METHOD_DEDUCE = 1, METHOD_HYBRID = 2, METHOD_COUNT = 7 };
extern const Method METHODS[METHOD_COUNT];

// Runs the method, with its usual budget if the attempt has none, and verifies any solution.
lanedoku_verdict method_run(const Method *method, Attempt *attempt);

static inline bool attempt_spend(Attempt *attempt) { return attempt->work < attempt->budget && ++attempt->work; }
