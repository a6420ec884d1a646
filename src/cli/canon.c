#include "cli/commands.h"
#include "run/run.h"

static unsigned fields_of(const Settings *settings) { return settings->keeps_records ? FIELD_CANONICAL : FIELD_PUZZLE; }

static void canon_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    (void)worker;
    lanedoku_options options = chunk_options(chunk);
    size_t count = chunk->records.count;
    char *slots = records_slot(&chunk->records, 0);
    uint8_t *invalid = chunk_scratch(chunk, SCRATCH_COMMAND, count);
    must_succeed(lanedoku_canonical_batch(&options, LANEDOKU_TEXT, count, slots, SLOT, slots, SLOT, invalid));
    for (size_t i = 0; i < count; i++) {
        Result result = chunk_result(chunk, i);
        chunk->totals.verdicts[LANEDOKU_INVALID] += invalid[i];
        chunk_write(chunk, fields_of(settings), &result);
    }
}

static int execute(const Settings *settings) {
    return run_job(settings, fields_of(settings), (Job){.work = canon_chunk, .chunk_size = SMALL_CHUNK});
}

const Command command_canon = {
    .name = "canon",
    .operands = " [FILE...]",
    .summary = "print each grid's row-minlex form, which its isomorphs share",
    .details = "Prints the least of each grid's 3,359,232 arrangements, with blanks lowest and digits renamed\n"
               "in order of appearance. Any grid has one: unique or not, full, empty or clashing.\n\n"
               "Examples:\n"
               "  lanedoku canon corpora/minimal.txt\n",
    .options = OPTIONS(INPUT_OPTIONS, OUTPUT_OPTIONS, KEEP_OPTIONS, RUN_OPTIONS),
    .reading = {.refuses_pencilmarks = true},
    .writes_grids = true,
    .run = execute};
