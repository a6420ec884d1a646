#include <inttypes.h>

#include "io/fail.h"
#include "lab/commands.h"
#include "lab/methods/cube.h"

static const Option OPTION_LP = {"lp", .help = "write a 0/1 program in CPLEX LP format"};
static const Option OPTION_CNF = {"cnf", .help = "write clauses in DIMACS format"};

static void add_name(Buffer *out, const char *before, int variable) {
    buffer_print(out, "%sx%d%d%d", before, CELL_NAME(variable / DIGITS), variable % DIGITS + 1);
}

static void write_lp(Buffer *out, const uint8_t grid[CELLS]) {
    buffer_add_text(out, "\\ xRCD is 1 where row R, column C holds digit D.\nMinimize\n nothing: 0 x111\nSubject To\n");
    for (int constraint = 0; constraint < CONSTRAINTS; constraint++) {
        for (int member = 0; member < 9; member++)
            add_name(out, member ? " + " : " ", constraint_variable(constraint, member));
        buffer_add_text(out, " = 1\n");
    }
    for (int cell = 0; cell < CELLS; cell++)
        if (grid[cell]) {
            add_name(out, " ", DIGITS * cell + grid[cell] - 1);
            buffer_add_text(out, " = 1\n");
        }
    buffer_add_text(out, "Binary");
    for (int variable = 0; variable < VARIABLES; variable++) add_name(out, variable % DIGITS ? " " : "\n ", variable);
    buffer_add_text(out, "\nEnd\n");
}

static void write_cnf(Buffer *out, const uint8_t grid[CELLS]) {
    int clauses = CONSTRAINTS * (1 + 9 * 8 / 2);
    for (int cell = 0; cell < CELLS; cell++) clauses += grid[cell] != 0;
    buffer_print(out,
                 "c Variable 81 (R - 1) + 9 (C - 1) + D is true where row R, column C holds digit D.\np cnf %d %d\n",
                 VARIABLES, clauses);
    for (int constraint = 0; constraint < CONSTRAINTS; constraint++) {
        for (int a = 0; a < 9; a++)
            buffer_print(out, "%d %s", constraint_variable(constraint, a) + 1, a == 8 ? "0\n" : "");
        for (int a = 0; a < 9; a++)
            for (int b = 0; b < a; b++)
                buffer_print(out, "-%d -%d 0\n", constraint_variable(constraint, b) + 1,
                             constraint_variable(constraint, a) + 1);
    }
    for (int cell = 0; cell < CELLS; cell++)
        if (grid[cell]) buffer_print(out, "%d 0\n", DIGITS * cell + grid[cell]);
}

static int execute(const Settings *settings) {
    if (is_given(settings, &OPTION_LP) == is_given(settings, &OPTION_CNF)) fail("model needs one of --lp and --cnf");
    Run run;
    Buffer values = {0}, text = {0};
    run_open(&run, settings, 0);
    uint64_t count = read_puzzles(&run, 1, &values);
    if (count != 1) fail("a model holds one puzzle, but the input has %" PRIu64, count);
    (is_given(settings, &OPTION_LP) ? write_lp : write_cnf)(&text, (const uint8_t *)values.data);
    sink_write(run.output.sink, buffer_span(&text));
    buffer_free(&values);
    buffer_free(&text);
    return run_close(&run);
}

const Command command_model = {
    .name = "model",
    .operands = " [FILE]",
    .summary = "write one puzzle for an integer programming or SAT solver",
    .details = "Writes the 9x9x9 cube of 0/1 variables, with exactly one 1 in each of its 324 constraints.\n\n"
               "Examples:\n"
               "  head -n 1 corpora/hard.txt | lanedoku-lab model --lp -o puzzle.lp\n",
    .options = OPTIONS(&OPTION_LP, &OPTION_CNF, INPUT_OPTIONS, &OPTION_OUTPUT),
    .reading = {.refuses_pencilmarks = true},
    .run = execute};
