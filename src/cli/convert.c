#include "cli/commands.h"
#include "run/run.h"

static void convert_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    (void)worker;
    for (size_t i = 0; i < chunk->records.count; i++) {
        Result result = chunk_result(chunk, i);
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
    .details = "Prints each puzzle as 81 cells, or as 729 characters for pencilmarks. It solves nothing, so it\n"
               "also shows how the other commands will read a file.\n\n"
               "Examples:\n"
               "  lanedoku convert --format csv corpora/easy.txt -o easy.csv\n"
               "  lanedoku convert --format grid " EXAMPLE_PUZZLE "\n",
    .options = OPTIONS(GEOMETRY_INPUT_OPTIONS, INPUT_OPTIONS, OUTPUT_OPTIONS, RUN_OPTIONS),
    .writes_grids = true,
    .run = execute};
