#include "cli/commands.h"
#include "run/search.h"

enum { FIELDS = FIELD_PUZZLE | FIELD_VERDICT | FIELD_COUNT };

static void count_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    Answers answers = search_chunk(settings, chunk, worker, NUMBER_OF(settings, LIMIT), NULL);
    for (size_t i = 0; i < chunk->records.count; i++) {
        Result result = chunk_result(chunk, i);
        result.verdict = proven_word(answers.verdicts[i], answers.limit);
        result.has_count = answers.verdicts[i] <= LANEDOKU_MULTIPLE;
        result.is_at_limit = result.has_count && answers.counts[i] >= answers.limit;
        result.count = result.is_at_limit ? answers.limit : answers.counts[i];
        write_result(&chunk->output, settings->format, FIELDS, &result);
    }
}

static int run(const Settings *settings) { return pipeline_main(settings, FIELDS, 0, count_chunk); }

const Command command_count = {
    .name = "count",
    .operands = " [FILE...]",
    .summary = "count each puzzle's solutions",
    .details = "Prints a line for each puzzle: its number of solutions, or N+ on reaching the limit.\n\n"
               "Examples:\n"
               "  lanedoku count corpora/multiple.txt\n"
               "  lanedoku count --limit 2 --format csv corpora/multiple.txt\n",
    .options = TAKES_RECORDS | TAKES_ENGINE | TAKES(FORMAT) | TAKES(LIMIT),
    .run = run};
