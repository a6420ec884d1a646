#include <inttypes.h>

#include "cli/check_report.h"
#include "cli/commands.h"
#include "cli/twins.h"
#include "cli/wrong_solution.h"
#include "corpus/variants.h"
#include "io/fail.h"
#include "run/search.h"

static const Option OPTION_MINIMAL = {"minimal", .help = "require that no clue can go"};
static const Option OPTION_DISTINCT = {"distinct", .help = "require that no puzzle is an isomorph of an earlier one"};
static const Option OPTION_AGAINST = {"against", "FILE",
                                      .help = "require that none has an isomorph in FILE; may be repeated",
                                      .file_role = NAMES_INPUT_FILE};
static const Option OPTION_EXPECT = {"expect", "N", "require exactly N records", .most = UINT64_MAX};
static const Option OPTION_SOLUTION_FILE = {
    "solution-file", "FILE", "FILE has the solution of each record, in their order", .file_role = NAMES_INPUT_FILE};

// The line about one record, which is begun by its first finding.
typedef struct {
    Chunk *chunk;
    size_t index;
    bool has_begun;
} Findings;

static Buffer *add_finding(Findings *findings, const char *word) {
    Buffer *out = &findings->chunk->output;
    if (!findings->has_begun)
        buffer_add_place(out, findings->chunk->file, chunk_line(findings->chunk, findings->index));
    buffer_add_text(out, findings->has_begun ? "; " : ": ");
    buffer_add_text(out, word);
    buffer_add_text(out, ": ");
    findings->has_begun = true;
    return out;
}

static void judge_verdict(Findings *findings, lanedoku_verdict verdict) {
    static const char *const causes[VERDICTS] = {[LANEDOKU_NONE] = "no solution",
                                                 [LANEDOKU_MULTIPLE] = "more than one solution",
                                                 [LANEDOKU_UNKNOWN] = "the budget of guesses ran out"};
    const Records *records = &findings->chunk->records;
    Buffer *out = add_finding(findings, verdict_word(verdict));
    buffer_add_text(out, verdict == LANEDOKU_INVALID
                             ? special_cause(records, records_find_special(records, findings->index))
                             : causes[verdict]);
    if (verdict != LANEDOKU_NONE) return;
    Puzzles puzzle = chunk_puzzle(findings->chunk, findings->index);
    const Variant *variant = records_variant(records, findings->index);
    Fault clash = variant ? find_variant_clash(variant) : find_clash(&puzzle, 0);
    if (!clash.fit) return;
    buffer_add_text(out, ", as ");
    describe_fault(out, records, findings->index, clash);
}

// Counts a stated solution, and returns what is wrong with it.
static Fault judge_stated(Chunk *chunk, const Searched *searched, const Puzzles *stated, size_t index) {
    SolutionState state = records_solution_state(&chunk->records, index);
    lanedoku_verdict verdict = searched->verdicts[index];
    if (state == SOLUTION_UNSTATED) return (Fault){.fit = LANEDOKU_FIT_SOLVES};
    const Variant *variant = state == SOLUTION_READ ? records_variant(&chunk->records, index) : NULL;
    uint8_t grid[MOST_CELLS];
    if (variant) records_solution_values(&chunk->records, index, grid);
    Fault fault = variant ? judge_variant_solution(variant, grid)
                          : judge_stated_solution(searched, stated, index, state == SOLUTION_EMPTY);
    chunk->totals.solutions += fault.fit || (state == SOLUTION_READ && verdict != LANEDOKU_INVALID);
    return fault;
}

static void add_twin(Findings *findings, unsigned finding, uint64_t class) {
    const Twins *twins = findings->chunk->context;
    Totals *totals = &findings->chunk->totals;
    bool is_leak = finding == LANEDOKU_FINDING_LEAK;
    (*(is_leak ? &totals->leaks : &totals->duplicates))++;
    Buffer *out = add_finding(findings, is_leak ? "leak" : "duplicate");
    buffer_add_text(out, twins->compares_grids ? "the same solution grid as " : "the same puzzle as ");
    twins_add_place(twins, class, out);
}

static void write_findings(Chunk *chunk, size_t index, lanedoku_verdict verdict, Fault fault, int redundant,
                           FoundTwins twins) {
    Findings findings = {chunk, index, false};
    chunk->totals.failures++;
    if (verdict != LANEDOKU_UNIQUE) judge_verdict(&findings, verdict);
    if (fault.fit) {
        chunk->totals.wrong_solutions++;
        describe_fault(add_finding(&findings, "wrong solution"), &chunk->records, index, fault);
    }
    if (redundant != NO_REDUNDANT_CLUE) {
        chunk->totals.not_minimal++;
        buffer_print(add_finding(&findings, "not minimal"), "the clue at r%dc%d is redundant",
                     GEOMETRY_CELL_NAME(chunk->records.geometry, redundant));
    }
    if (twins.findings && twins.findings[index]) add_twin(&findings, twins.findings[index], twins.classes[index]);
    buffer_add_char(&chunk->output, '\n');
}

// Takes what search_records left in the chunk. The arrays of `twins` may be NULL.
static void judge_records(Chunk *chunk, FoundTwins twins) {
    const Records *records = &chunk->records;
    Searched searched = chunk_searched(chunk);
    Puzzles stated = chunk_stated_solutions(chunk);
    const uint16_t *redundant =
        is_given(chunk->settings, &OPTION_MINIMAL) ? (const uint16_t *)chunk->scratch[SCRATCH_COMMAND].data : NULL;
    const char *slot = records_slot(records, 0);
    size_t size = records_slot_size(records);
    for (size_t i = 0; i < records->count; i++, slot += size) {
        lanedoku_verdict verdict = searched.verdicts[i];
        if (*slot != SPECIAL_SLOT) chunk->totals.by_clues[count_grid_clues(slot, records_cells(records))]++;
        else if (records_variant(records, i)) chunk->totals.by_clues[variant_clue_count(records_variant(records, i))]++;
        Fault fault =
            i < stated.count ? judge_stated(chunk, &searched, &stated, i) : (Fault){.fit = LANEDOKU_FIT_SOLVES};
        int cell = redundant ? redundant[i] : NO_REDUNDANT_CLUE;
        if (verdict != LANEDOKU_UNIQUE || fault.fit || cell != NO_REDUNDANT_CLUE ||
            (twins.findings && twins.findings[i]))
            write_findings(chunk, i, verdict, fault, cell, twins);
    }
    if (is_given(chunk->settings, &OPTION_JSON)) chunk->output.size = 0;
}

// Twins are known only in input order, so with them the judging waits until then.
static void search_records(const Settings *settings, Chunk *chunk, Worker *worker) {
    const Twins *twins = chunk->context;
    char *solutions = chunk->records.solutions.size || (twins && twins->compares_grids) ? spare_slots(chunk) : NULL;
    search_chunk(settings, chunk, worker, 2, solutions);
    if (is_given(settings, &OPTION_MINIMAL)) {
        uint16_t *redundant = chunk_scratch(chunk, SCRATCH_COMMAND, chunk->records.count * sizeof *redundant);
        lanedoku_options options = chunk_options(chunk);
        Puzzles puzzles = chunk_puzzles(chunk);
        must_succeed(redundant_batch(&options, &puzzles, redundant));
    }
    if (twins) twins_make_keys(twins, chunk);
    else judge_records(chunk, (FoundTwins){0});
}

static void judge_with_twins(Chunk *chunk) { judge_records(chunk, twins_find(chunk->context, chunk)); }

static bool seeks_twins(const Settings *settings) {
    return is_given(settings, &OPTION_AGAINST) || is_given(settings, &OPTION_DISTINCT);
}

static void refuse_misuse(const Settings *settings) {
    if (!geometry_is_classic(settings->reading.geometry) && is_given(settings, &OPTION_MINIMAL) &&
        is_given(settings, &OPTION_MAX_GUESSES))
        fail("at this size or with these rules, --minimal needs every trial to finish, so it excludes --max-guesses");
    if (!seeks_twins(settings) && (is_given(settings, &OPTION_SAME) || is_given(settings, &OPTION_EXACT)))
        fail("--same and --exact go with --against or --distinct");
    if (seeks_twins(settings) && settings->program->distribution) fail("--against and --distinct cannot run over MPI");
    if (is_given(settings, &OPTION_SHARD) &&
        (is_given(settings, &OPTION_DISTINCT) || is_given(settings, &OPTION_EXPECT)))
        fail("--distinct and --expect need one process to see every record");
}

// Returns whether every record could be compared. One that could not might be the leak.
static bool read_against(Twins *twins, Run *run) {
    Totals *totals = &run->report.totals;
    twins_read_against(twins, run, &OPTION_AGAINST);
    bool is_whole = !totals->verdicts[LANEDOKU_INVALID] && !totals->verdicts[LANEDOKU_UNKNOWN] && !totals->unchecked;
    if (totals->unanswered)
        notify("%" PRIu64 " puzzles given to --against are not unique, and so have no grid to compare",
               totals->unanswered);
    *totals = (Totals){0};
    return is_whole;
}

static void compare_with_expected(Run *run) {
    Report *report = &run->report;
    uint64_t expected = number_of(run->settings, &OPTION_EXPECT);
    if (is_given(run->settings, &OPTION_EXPECT) && expected != report->totals.records)
        report_omission(
            report, "--expect", 0, "wrong count",
            text_print("%" PRIu64 " puzzles were expected, and there are %" PRIu64, expected, report->totals.records));
}

static void write_report(Run *run, bool is_against_whole, Buffer *text) {
    const Settings *settings = run->settings;
    CheckReport report = {run,
                          {true, run->report.totals.solutions > 0, is_given(settings, &OPTION_MINIMAL),
                           is_given(settings, &OPTION_DISTINCT), is_given(settings, &OPTION_AGAINST),
                           is_given(settings, &OPTION_EXPECT)},
                          run->was_stopped        ? "the run was stopped"
                          : run->has_failed_files ? "a file could not be read to its end"
                          : !is_against_whole     ? "--against has records that could not be read"
                                                  : NULL};
    (is_given(settings, &OPTION_JSON) ? write_check_json : write_check_totals)(text, &report);
    sink_write(run->output.sink, buffer_span(text));
}

static int execute(const Settings *given) {
    refuse_misuse(given);
    Settings settings = *given;
    unsigned twin_findings =
        LANEDOKU_FINDING_LEAK | (is_given(given, &OPTION_DISTINCT) ? LANEDOKU_FINDING_DUPLICATE : 0);
    Twins twins = seeks_twins(given) ? twins_start(given, twin_findings, true) : (Twins){0};
    settings.reading.refuses_pencilmarks |= twins.audit && !twins.compares_grids;
    settings.reading.reads_variants = !twins.audit && !is_given(given, &OPTION_MINIMAL);
    settings.survives_bad_files = true;
    settings.refuses_empty_files = given->file_count > 1 && !is_given(given, &OPTION_EXPECT);
    take_companion(&settings, &OPTION_SOLUTION_FILE);
    Run run;
    run_open(&run, &settings, 0);
    Buffer text = {0};
    if (!is_given(given, &OPTION_JSON)) run.report.findings = &text;
    bool is_against_whole = read_against(&twins, &run);
    run_inputs(&run, (Job){search_records, twins.audit ? judge_with_twins : NULL, twins.audit ? &twins : NULL,
                           .chunk_size = is_given(given, &OPTION_MINIMAL) ? SMALL_CHUNK : 0});
    if (run.is_input_empty && !is_given(given, &OPTION_EXPECT))
        fail("the input is empty, so there is nothing to check");
    compare_with_expected(&run);
    write_report(&run, is_against_whole, &text);
    buffer_free(&text);
    twins_free(&twins);
    if (run_close(&run) == STATUS_TROUBLE) return STATUS_TROUBLE;
    return is_against_whole && !run.report.totals.failures && !run.report.totals.unchecked ? STATUS_OK
                                                                                           : STATUS_RECORD_FAILED;
}

const Command command_check = {
    .name = "check",
    .operands = " [FILE...]",
    .summary = "verify that every puzzle has exactly one solution, and that stated solutions are right",
    .details = "Prints FILE:LINE: and what is wrong for each puzzle that fails, and then the totals. A column of\n"
               "solutions is verified too. Exits 0 only if nothing is wrong.\n\n"
               "Examples:\n"
               "  lanedoku check corpora/minimal.txt corpora/easy.txt\n"
               "  lanedoku check --minimal --json corpora/minimal.txt\n"
               "  lanedoku check --distinct --against corpora/minimal.txt corpora/easy.txt\n",
    .options = OPTIONS(&OPTION_MINIMAL, &OPTION_DISTINCT, &OPTION_AGAINST, &OPTION_SAME, &OPTION_EXACT, &OPTION_EXPECT,
                       &OPTION_JSON, VARIANT_INPUT_OPTIONS, INPUT_OPTIONS, &OPTION_SOLUTION_COLUMN,
                       &OPTION_SOLUTION_FILE, &OPTION_OUTPUT, RUN_OPTIONS, SEARCH_OPTIONS),
    .reading = {.reads_solutions = true},
    .run = execute};
