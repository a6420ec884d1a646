#include <inttypes.h>

#include "cli/commands.h"
#include "io/fail.h"
#include "run/run.h"

// A puzzle is never written without one of its rules.
static void refuse_if_lost(const Chunk *chunk, size_t index, Result *result) {
    char problem[LANEDOKU_PROBLEM_SIZE];
    if (format_holds_puzzle(chunk->settings->format, result, problem)) return;
    notify("record %" PRIu64 ": %s", chunk->first_record + index, problem);
    *result = (Result){result->record, .verdict = verdict_word(LANEDOKU_INVALID)};
}

static void convert_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    (void)worker;
    for (size_t i = 0; i < chunk->records.count; i++) {
        Result result = chunk_result(chunk, i);
        if (!result.verdict && (result.variant || settings->format >= FORMAT_CONSTRAINTS))
            refuse_if_lost(chunk, i, &result);
        chunk->totals.verdicts[LANEDOKU_INVALID] += result.verdict != NULL;
        write_result(&chunk->output, settings->format, FIELD_PUZZLE | regions_field(settings), &result);
    }
}

static int execute(const Settings *settings) {
    return run_job(settings, FIELD_PUZZLE | regions_field(settings), (Job){.work = convert_chunk});
}

const Command command_convert = {
    .name = "convert",
    .operands = " [FILE...]",
    .summary = "print each puzzle as it was read, in one layout",
    .details = "Prints each puzzle as 81 cells, as 729 characters for pencilmarks, or as constraint text if it\n"
               "has rules of its own. It solves nothing, so it also shows how the other commands will read a file.\n\n"
               "Examples:\n"
               "  lanedoku convert --format csv corpora/easy.txt -o easy.csv\n"
               "  lanedoku convert --format grid " EXAMPLE_PUZZLE "\n",
    .options = OPTIONS(VARIANT_INPUT_OPTIONS, INPUT_OPTIONS, &OPTION_OUTPUT, &OPTION_PUZZLE_FORMAT, RUN_OPTIONS),
    .reading = {.reads_variants = true},
    .writes_grids = true,
    .run = execute};
