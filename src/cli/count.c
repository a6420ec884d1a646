#include <inttypes.h>

#include "cli/commands.h"
#include "io/fail.h"
#include "run/search.h"

const Option OPTION_LIMIT = {"limit", "N", .help = "stop at N solutions of a puzzle (default 1000000; 0 for no limit)",
                             .most = UINT64_MAX, .default_number = 1000000};

enum { FIELDS = FIELD_PUZZLE | FIELD_VERDICT | FIELD_COUNT };

static void count_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    Answers answers = search_chunk(settings, chunk, worker, number_of(settings, &OPTION_LIMIT), NULL);
    for (size_t i = 0; i < chunk->records.count; i++) {
        Result result = chunk_result(chunk, i);
        result.verdict = verdict_word_if_proven(answers.verdicts[i], answers.limit);
        result.has_count = answers.verdicts[i] <= LANEDOKU_MULTIPLE;
        result.is_at_limit = result.has_count && answers.counts[i] >= answers.limit;
        result.count = result.is_at_limit ? answers.limit : answers.counts[i];
        if (result.is_at_limit && answers.limit == NO_LIMIT) {
            notify("record %" PRIu64 " has more solutions than a count of 64 bits can hold", result.record);
            chunk->totals.unanswered++;
        }
        chunk_write(chunk, FIELDS, &result);
    }
}

static int execute(const Settings *settings) {
    Run run;
    run_open(&run, settings, FIELDS);
    run.report.stops_at_one = number_of(settings, &OPTION_LIMIT) == 1;
    run_inputs(&run, (Job){.work = count_chunk});
    return run_close(&run);
}

const Command command_count = {
    .name = "count",
    .operands = " [FILE...]",
    .summary = "count each puzzle's solutions",
    .details = "Prints a line for each puzzle: its number of solutions, or N+ on reaching the limit.\n\n"
               "Examples:\n"
               "  lanedoku count corpora/multiple.txt\n"
               "  lanedoku count --limit 2 --format csv corpora/multiple.txt\n",
    .options = OPTIONS(&OPTION_LIMIT, VARIANT_INPUT_OPTIONS, INPUT_OPTIONS, OUTPUT_OPTIONS, KEEP_OPTIONS, RUN_OPTIONS,
                       SEARCH_OPTIONS),
    .reading = {.reads_variants = true},
    .run = execute};
