#include "corpus/audit.h"
#include "io/fail.h"
#include "lab/methods/method.h"

#ifndef HAVE_GLPK
#define solve_by_ilp NULL
#endif

const Method METHODS[METHOD_COUNT] = {
    {"brute", "digits tried", solve_by_brute_force, 1000000000, false},
    {"deduce", "digits placed", solve_by_deduction, CELLS, false},
    {"hybrid", "steps", solve_by_hybrid, 1000000000, false},
    {"reshuffle", "reshuffles", solve_by_reshuffling, 1000000, true},
    {"anneal", "swaps tried", solve_by_annealing, 30000000, true},
    {"genetic", "children", solve_by_evolution, 1000000, true},
    {"ilp", "nodes", solve_by_ilp, 100000, false},
};

lanedoku_verdict method_run(const Method *method, Attempt *attempt) {
    uint8_t clues[CELLS];
    Puzzles puzzle = {LANEDOKU_VALUES, 1, .records = memcpy(clues, attempt->grid, CELLS)};
    if (!attempt->budget) attempt->budget = method->budget;
    if (find_clash(&puzzle, 0).fit)
        return method->is_random || method == &METHODS[METHOD_DEDUCE] ? LANEDOKU_UNKNOWN : LANEDOKU_NONE;
    lanedoku_verdict verdict = method->solve(attempt);
    if (verdict == LANEDOKU_UNIQUE &&
        judge_solution(&puzzle, &(Puzzles){LANEDOKU_VALUES, 1, .records = attempt->grid}, 0).fit)
        fail("the method %s gave a wrong solution", method->name);
    return verdict;
}
