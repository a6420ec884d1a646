#include "cli/commands.h"
#include "io/fail.h"
#include "run/search.h"

static const Option OPTION_FIRST = {"first", .help = "print any solution, and skip the proof that it is the only one"};
static const Option OPTION_ALL = {"all", .help = "print every solution, each after its record's number"};

enum { FIELDS = FIELD_PUZZLE | FIELD_VERDICT | FIELD_SOLUTION };

// The solutions are already lines, so only the verdicts among them need writing, and the gaps closing.
static void write_in_place(Chunk *chunk, const Answers *answers) {
    static const char lines[VERDICTS][16] = {"none\n", "", "multiple\n", "invalid\n", "unknown\n"};
    static const uint8_t sizes[VERDICTS] = {5, SLOT, 9, 8, 8};
    char *start = records_slot(&chunk->records, 0), *end = start;
    if (chunk->totals.verdicts[LANEDOKU_UNIQUE] == chunk->records.count) end += chunk->records.count * SLOT;
    else
        for (size_t i = 0; i < chunk->records.count; i++) {
            lanedoku_verdict verdict = answers->verdicts[i];
            if (verdict == LANEDOKU_UNIQUE) memmove(end, start + i * SLOT, SLOT);
            else memcpy(end, lines[verdict], sizeof lines[verdict]);
            end += sizes[verdict];
        }
    chunk->in_place = (Span){start, end};
}

static void write_formatted(Chunk *chunk, const Answers *answers, const char *solutions) {
    for (size_t i = 0; i < chunk->records.count; i++) {
        Result result = chunk_result(chunk, i);
        result.verdict = verdict_word_if_proven(answers->verdicts[i], answers->limit);
        if (answers->verdicts[i] == LANEDOKU_UNIQUE)
            result.solution = result.variant ? (const char *)variant_solution(chunk, i)
                                             : solutions + i * records_slot_size(&chunk->records);
        chunk_write(chunk, FIELDS, &result);
    }
}

static void solve_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    bool is_in_place =
        settings->format == FORMAT_LINE && !settings->keeps_records && records_are_lines(&chunk->records);
    char *solutions = is_in_place ? records_slot(&chunk->records, 0) : spare_slots(chunk);
    chunk->needs_only_unique = true;
    Answers answers = search_chunk(settings, chunk, worker, is_given(settings, &OPTION_FIRST) ? 1 : 2, solutions);
    chunk->totals.unanswered = chunk->totals.verdicts[LANEDOKU_NONE] + chunk->totals.verdicts[LANEDOKU_MULTIPLE];
    if (is_in_place) write_in_place(chunk, &answers);
    else write_formatted(chunk, &answers, solutions);
}

static int execute(const Settings *settings) {
    if (is_given(settings, &OPTION_ALL) && is_given(settings, &OPTION_FIRST))
        fail("--first and --all exclude each other");
    if (is_given(settings, &OPTION_LIMIT) && !is_given(settings, &OPTION_ALL))
        fail("solve takes --limit only with --all");
    refuse_together(settings, &OPTION_KEEP, &OPTION_ALL);
    if (is_given(settings, &OPTION_ALL)) return list_solutions(settings);
    Run run;
    run_open(&run, settings, FIELDS);
    run.report.stops_at_one = is_given(settings, &OPTION_FIRST);
    run.report.suggests_first = true;
    run_inputs(&run, (Job){.work = solve_chunk});
    return run_close(&run);
}

const Command command_solve = {
    .name = "solve",
    .operands = " [FILE...]",
    .summary = "print each puzzle's solution, or why there is not exactly one",
    .details = "Prints a line for each puzzle: its solution if it has exactly one, or else multiple, none,\n"
               "invalid or unknown.\n\n"
               "Examples:\n"
               "  lanedoku solve corpora/minimal.txt -o solutions.txt\n"
               "  lanedoku solve --all --limit 10 corpora/multiple.txt\n"
               "  lanedoku solve --format grid " EXAMPLE_PUZZLE "\n",
    .options = OPTIONS(&OPTION_FIRST, &OPTION_ALL, &OPTION_LIMIT, VARIANT_INPUT_OPTIONS, INPUT_OPTIONS, OUTPUT_OPTIONS,
                       KEEP_OPTIONS, RUN_OPTIONS, SEARCH_OPTIONS),
    .reading = {.reads_variants = true},
    .writes_grids = true,
    .run = execute};
