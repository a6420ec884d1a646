// 0/1 programming by GLPK. A second solve, with the first solution cut off, proves it the only one.
#include "lab/methods/method.h"

#ifdef HAVE_GLPK
#include <glpk.h>

#include "io/fail.h"
#include "lab/methods/cube.h"

// GLPK counts from 1.
static void add_sum(glp_prob *problem, const int *variables, int count, int kind, double bound) {
    int columns[CELLS + 1], row = glp_add_rows(problem, 1);
    double ones[CELLS + 1];
    for (int i = 0; i < count; i++) {
        columns[i + 1] = variables[i] + 1;
        ones[i + 1] = 1;
    }
    glp_set_mat_row(problem, row, count, columns, ones);
    glp_set_row_bnds(problem, row, kind, bound, bound);
}

static glp_prob *build_model(const uint8_t grid[CELLS]) {
    glp_prob *problem = glp_create_prob();
    glp_add_cols(problem, VARIABLES);
    for (int variable = 0; variable < VARIABLES; variable++) {
        glp_set_col_kind(problem, variable + 1, GLP_BV);
        if (grid[variable / DIGITS] == variable % DIGITS + 1) glp_set_col_bnds(problem, variable + 1, GLP_FX, 1, 1);
    }
    for (int constraint = 0; constraint < CONSTRAINTS; constraint++) {
        int variables[9];
        for (int member = 0; member < 9; member++) variables[member] = constraint_variable(constraint, member);
        add_sum(problem, variables, 9, GLP_FX, 1);
    }
    return problem;
}

static void count_node(glp_tree *tree, void *attempt) {
    if (glp_ios_reason(tree) == GLP_ISELECT && !attempt_spend(attempt)) glp_ios_terminate(tree);
}

// LANEDOKU_UNIQUE for any solution.
static lanedoku_verdict search(glp_prob *problem, Attempt *attempt) {
    glp_iocp settings;
    glp_init_iocp(&settings);
    settings.presolve = GLP_ON;
    settings.cb_func = count_node;
    settings.cb_info = attempt;
    int error = glp_intopt(problem, &settings), status = glp_mip_status(problem);
    if (error == GLP_ENOPFS || (!error && status == GLP_NOFEAS)) return LANEDOKU_NONE;
    return status == GLP_OPT || status == GLP_FEAS ? LANEDOKU_UNIQUE : LANEDOKU_UNKNOWN;
}

static void on_error(void *context) {
    (void)context;
    fail("GLPK failed, perhaps for lack of memory");
}

static lanedoku_verdict solve_twice(Attempt *attempt) {
    glp_term_out(GLP_OFF);
    glp_error_hook(on_error, NULL);
    glp_prob *problem = build_model(attempt->grid);
    lanedoku_verdict verdict = search(problem, attempt);
    int chosen[CELLS] = {0};
    for (int variable = 0; variable < VARIABLES && verdict == LANEDOKU_UNIQUE; variable++)
        if (glp_mip_col_val(problem, variable + 1) > 0.5) {
            chosen[variable / DIGITS] = variable;
            attempt->grid[variable / DIGITS] = (uint8_t)(variable % DIGITS + 1);
        }
    if (verdict == LANEDOKU_UNIQUE && !attempt->stops_at_first) {
        // Two solutions differ in four cells at least, and the tighter cut spares the solver near misses.
        add_sum(problem, chosen, CELLS, GLP_UP, CELLS - 4);
        lanedoku_verdict second = search(problem, attempt);
        verdict = second == LANEDOKU_NONE ? LANEDOKU_UNIQUE : second == LANEDOKU_UNIQUE ? LANEDOKU_MULTIPLE : second;
    }
    glp_free_env();
    return verdict;
}

lanedoku_verdict solve_by_ilp(Attempt *attempt) {
    if (glp_config("TLS")) return solve_twice(attempt);
    lanedoku_verdict verdict;
#pragma omp critical(glpk)
    verdict = solve_twice(attempt);
    return verdict;
}
#endif
