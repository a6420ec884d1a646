#include "io/fail.h"
#include "lab/commands.h"
#include "lab/methods/method.h"

static const Option OPTION_FIRST = {"first", .help = "print any solution, and skip the proof that it is the only one"};
static const Option OPTION_METHOD = {"method", "brute|deduce|hybrid|reshuffle|anneal|genetic|ilp",
                                     .help = "the search method (default hybrid)", .default_number = METHOD_HYBRID};
const Option OPTION_BUDGET = {"budget", "N", .help = "give up after N units of work (the default suits the method)",
                              .least = 1, .most = UINT64_MAX};

enum { FIELDS = FIELD_PUZZLE | FIELD_VERDICT | FIELD_SOLUTION, LAB_CHUNK = 512 };

static const Method *method_of(const Settings *settings) { return &METHODS[number_of(settings, &OPTION_METHOD)]; }

static void solve_record(const Settings *settings, Chunk *chunk, size_t index) {
    const Method *method = method_of(settings);
    Result result = chunk_result(chunk, index);
    Attempt attempt = {.stops_at_first = method->is_random || is_given(settings, &OPTION_FIRST),
                       .random = random_stream(settings->seed, result.record),
                       .budget = number_of(settings, &OPTION_BUDGET)};
    char grid[CELLS];
    bool is_valid = values_read(LANEDOKU_TEXT, (const uint8_t *)records_slot(&chunk->records, index), attempt.grid);
    lanedoku_verdict verdict = is_valid ? method_run(method, &attempt) : LANEDOKU_INVALID;
    values_write(LANEDOKU_TEXT, attempt.grid, (uint8_t *)grid);
    bool is_stalled = verdict == LANEDOKU_UNKNOWN && method == &METHODS[METHOD_DEDUCE];
    bool is_unproven = verdict == LANEDOKU_UNIQUE && attempt.stops_at_first;
    result.verdict = is_unproven ? NULL : verdict_word(verdict);
    result.solution = verdict == LANEDOKU_UNIQUE || is_stalled ? grid : NULL;
    if (is_stalled && settings->format == FORMAT_LINE) buffer_add_text(&chunk->output, "unknown\t");
    if (is_stalled && settings->format == FORMAT_GRID) buffer_add_text(&chunk->output, "# unknown\n");
    chunk_write(chunk, FIELDS, &result);
    totals_add_verdict(&chunk->totals, verdict);
    chunk->totals.guesses += attempt.work;
}

static void solve_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    (void)worker;
    for (size_t i = 0; i < chunk->records.count; i++) solve_record(settings, chunk, i);
}

static int execute(const Settings *settings) {
    const Method *method = method_of(settings);
    if (!method->solve) fail("this build lacks %s; rebuild with GLPK (libglpk-dev)", method->name);
    if (method->is_random) announce_seed(settings);
    Run run;
    run_open(&run, settings, FIELDS);
    run.report.stops_at_one = method->is_random || is_given(settings, &OPTION_FIRST);
    run.report.suggests_first = true;
    run.report.work_unit = method->unit;
    run_inputs(&run, (Job){.work = solve_chunk, .chunk_size = LAB_CHUNK});
    return run_close(&run);
}

const Command command_solve = {
    .name = "solve",
    .operands = " [FILE...]",
    .summary = "solve each puzzle by one classic method",
    .details = "Prints a line for each puzzle: a verified solution, or a verdict. brute, hybrid and ilp prove\n"
               "uniqueness, as deduce does where it finishes. reshuffle, anneal and genetic stop at any solution.\n\n"
               "Examples:\n"
               "  lanedoku-lab solve --method genetic --seed 1 --stats corpora/easy.txt\n"
               "  lanedoku-lab solve --method deduce corpora/easy.txt\n",
    .options = OPTIONS(&OPTION_FIRST, &OPTION_METHOD, &OPTION_BUDGET, &OPTION_SEED, INPUT_OPTIONS, OUTPUT_OPTIONS,
                       RUN_OPTIONS),
    .reading = {.refuses_pencilmarks = true},
    .run = execute};
