#include <inttypes.h>
#include <stdio.h>

#include "cli/commands.h"
#include "corpus/audit.h"
#include "io/fail.h"
#include "io/json_writer.h"
#include "run/search.h"

static const Option OPTION_MINIMAL = {"minimal", .help = "require that no clue can go"};

// The line about one record, which is begun by its first finding.
typedef struct {
    Chunk *chunk;
    size_t index;
    bool has_begun;
    uint16_t puzzle[CELLS];
} Findings;

static Buffer *add_finding(Findings *findings, const char *word) {
    Buffer *out = &findings->chunk->output;
    if (!findings->has_begun)
        buffer_add_place(out, findings->chunk->file, chunk_line(findings->chunk, findings->index));
    buffer_add_text(out, findings->has_begun ? "; " : ": "), buffer_add_text(out, word), buffer_add_text(out, ": ");
    findings->has_begun = true;
    return out;
}

static void add_clash(Buffer *out, const uint16_t grid[CELLS], const uint8_t cells[2]) {
    buffer_print(out, "r%dc%d and r%dc%d are both %d", CELL_NAME(cells[0]), CELL_NAME(cells[1]),
                 digit_in(grid[cells[0]]));
}

static void judge_verdict(Findings *findings, lanedoku_verdict verdict) {
    static const char *const causes[VERDICTS] = {[LANEDOKU_NONE] = "no solution",
                                                 [LANEDOKU_MULTIPLE] = "more than one solution",
                                                 [LANEDOKU_UNKNOWN] = "the budget of guesses ran out"};
    const Records *records = &findings->chunk->records;
    Buffer *out = add_finding(findings, verdict_word(verdict));
    uint8_t cells[2];
    buffer_add_text(out, verdict == LANEDOKU_INVALID
                             ? special_cause(records, records_find_special(records, findings->index))
                             : causes[verdict]);
    if (verdict == LANEDOKU_NONE && find_clash(findings->puzzle, cells))
        buffer_add_text(out, ", as "), add_clash(out, findings->puzzle, cells);
}

static void judge_stated(Findings *findings, const char *stated) {
    uint16_t solution[CELLS];
    uint8_t cells[2];
    lanedoku_fit fit = LANEDOKU_FIT_INVALID;
    if (text_is_valid(stated)) {
        record_read(LANEDOKU_TEXT, (const uint8_t *)stated, solution);
        if (!(fit = judge_solution(findings->puzzle, solution, cells))) return;
    }
    findings->chunk->totals.wrong_solutions++;
    Buffer *out = add_finding(findings, "wrong solution");
    if (fit == LANEDOKU_FIT_INVALID)
        buffer_add_text(out, *stated == SOLUTION_EMPTY ? "it is missing" : "it is not a grid of 81 cells");
    else if (fit == LANEDOKU_FIT_CLASHES) add_clash(out, solution, cells);
    else if (fit == LANEDOKU_FIT_INCOMPLETE) buffer_print(out, "r%dc%d is blank", CELL_NAME(cells[0]));
    else
        buffer_print(out, "it has %d at r%dc%d, which the puzzle does not allow", digit_in(solution[cells[0]]),
                     CELL_NAME(cells[0]));
}

// By record.
static const uint8_t *find_redundant(Chunk *chunk) {
    const Records *records = &chunk->records;
    lanedoku_options options = chunk_options(chunk);
    size_t marked = records_pencilmark_count(records);
    uint8_t *cells = chunk_scratch(chunk, SCRATCH_COMMAND, records->count + marked),
            *of_marked = cells + records->count;
    must_succeed(
        lanedoku_redundant_batch(&options, LANEDOKU_TEXT, records->count, records_slot(records, 0), SLOT, cells));
    must_succeed(lanedoku_redundant_batch(&options, LANEDOKU_MASKS, marked, records->pencilmarks.data,
                                          record_size(LANEDOKU_MASKS), of_marked));
    for (size_t i = 0; i < records_special_count(records); i++) {
        const SpecialRecord *special = &records_specials(records)[i];
        if (special->is_pencilmarks) cells[special->index] = of_marked[special->place];
    }
    return cells;
}

static void judge_record(Chunk *chunk, size_t index, lanedoku_verdict verdict, const char *stated, int redundant) {
    Findings findings;
    findings.chunk = chunk;
    findings.index = index;
    findings.has_begun = false;
    if (stated || verdict == LANEDOKU_NONE) chunk_candidates(chunk, index, findings.puzzle);
    if (verdict != LANEDOKU_UNIQUE) judge_verdict(&findings, verdict);
    if (stated) judge_stated(&findings, stated);
    if (redundant != LANEDOKU_NO_CELL) {
        chunk->totals.not_minimal++;
        buffer_print(add_finding(&findings, "not minimal"), "the clue at r%dc%d is redundant", CELL_NAME(redundant));
    }
    if (findings.has_begun) buffer_add_char(&chunk->output, '\n');
}

static void check_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    const Records *records = &chunk->records;
    char *solutions = records->solutions.size ? spare_slots(chunk) : NULL;
    Answers answers = search_chunk(settings, chunk, worker, 2, solutions);
    const uint8_t *redundant = is_given(settings, &OPTION_MINIMAL) ? find_redundant(chunk) : NULL;
    for (size_t i = 0; i < records->count; i++) {
        lanedoku_verdict verdict = answers.verdicts[i];
        const char *slot = records_slot(records, i), *stated = solutions ? records_solution(records, i) : NULL;
        if (*slot != SPECIAL_SLOT) chunk->totals.by_clues[count_clues(slot)]++;
        if (stated && verdict != LANEDOKU_UNIQUE && (verdict == LANEDOKU_INVALID || *stated == SOLUTION_EMPTY))
            stated = NULL;
        chunk->totals.solutions += stated != NULL;
        if (stated && verdict == LANEDOKU_UNIQUE && !memcmp(stated, solutions + i * SLOT, CELLS)) stated = NULL;
        int cell = redundant ? redundant[i] : LANEDOKU_NO_CELL;
        if (verdict != LANEDOKU_UNIQUE || stated || cell != LANEDOKU_NO_CELL)
            judge_record(chunk, i, verdict, stated, cell);
    }
    if (is_given(settings, &OPTION_JSON)) chunk->output.size = 0;
}

static void write_json_totals(Buffer *text, const Totals *totals) {
    json_begin_object(text, NULL);
    json_add_count(text, "puzzles", totals->records);
    for (int i = 0; i < VERDICTS; i++)
        json_add_count(text, verdict_word(VERDICT_ORDER[i]), totals->verdicts[VERDICT_ORDER[i]]);
    json_add_count(text, "solutions", totals->solutions);
    json_add_count(text, "wrong_solution", totals->wrong_solutions);
    json_add_count(text, "not_minimal", totals->not_minimal);
    json_begin_object(text, "clues");
    for (int clues = 0; clues <= CELLS; clues++) {
        char key[sizeof "81"];
        snprintf(key, sizeof key, "%d", clues);
        if (totals->by_clues[clues]) json_add_count(text, key, totals->by_clues[clues]);
    }
    json_end_object(text);
    json_end_line(text);
}

static void write_totals(Buffer *text, const Totals *totals, bool tests_minimality) {
    enum { LONGEST_BAR = 40 };
    uint64_t most = 0;
    for (int clues = 0; clues <= CELLS; clues++) most = totals->by_clues[clues] > most ? totals->by_clues[clues] : most;
    for (int clues = 0; clues <= CELLS; clues++)
        if (totals->by_clues[clues])
            buffer_print(text, "%2d clues %12" PRIu64 " %.*s\n", clues, totals->by_clues[clues],
                         1 + (int)((LONGEST_BAR - 1) * (double)totals->by_clues[clues] / (double)most),
                         "########################################");
    buffer_print(text, "%" PRIu64 " puzzle%s", totals->records, totals->records == 1 ? "" : "s");
    for (int i = 0; i < VERDICTS; i++)
        buffer_print(text, "%s %" PRIu64 " %s", i ? "," : ":", totals->verdicts[VERDICT_ORDER[i]],
                     verdict_word(VERDICT_ORDER[i]));
    if (totals->solutions)
        buffer_print(text, "; %" PRIu64 " of %" PRIu64 " solutions wrong", totals->wrong_solutions, totals->solutions);
    if (tests_minimality) buffer_print(text, "; %" PRIu64 " not minimal", totals->not_minimal);
    buffer_add_char(text, '\n');
}

static int execute(const Settings *settings) {
    Run run;
    run_open(&run, settings, 0);
    run_inputs(&run, (Job){.work = check_chunk, .chunk_size = is_given(settings, &OPTION_MINIMAL) ? SMALL_CHUNK : 0});
    const Totals *totals = &run.report.totals;
    if (run.is_input_empty) fail("the input is empty, so there is nothing to check");
    Buffer text = {0};
    if (is_given(settings, &OPTION_JSON)) write_json_totals(&text, totals);
    else write_totals(&text, totals, is_given(settings, &OPTION_MINIMAL));
    sink_write(run.output.sink, buffer_span(&text));
    buffer_free(&text);
    run_close(&run);
    bool is_sound =
        totals->verdicts[LANEDOKU_UNIQUE] == totals->records && !totals->wrong_solutions && !totals->not_minimal;
    return is_sound ? STATUS_OK : STATUS_RECORD_FAILED;
}

const Command command_check = {
    .name = "check",
    .operands = " [FILE...]",
    .summary = "verify that every puzzle has exactly one solution, and that stated solutions are right",
    .details = "Prints FILE:LINE: and what is wrong for each puzzle that fails, and then the totals. A column of\n"
               "solutions is verified too. Exits 0 only if nothing is wrong.\n\n"
               "Examples:\n"
               "  lanedoku check corpora/minimal.txt corpora/easy.txt\n"
               "  lanedoku check --minimal --json corpora/minimal.txt\n",
    .options = OPTIONS(&OPTION_MINIMAL, &OPTION_JSON, INPUT_OPTIONS, &OPTION_SOLUTION_COLUMN, &OPTION_OUTPUT,
                       RUN_OPTIONS, SEARCH_OPTIONS),
    .reading = {.reads_solutions = true},
    .run = execute};
