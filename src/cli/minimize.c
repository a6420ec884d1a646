#include "cli/commands.h"
#include "compose/reduce.h"
#include "run/run.h"

static unsigned fields_of(const Settings *settings) {
    return FIELD_PUZZLE | regions_field(settings) |
           (settings->format == FORMAT_CSV || settings->format == FORMAT_JSONL ? FIELD_VERDICT : 0);
}

// The records as values, each with any regions of its own. An invalid one stays invalid.
static uint8_t *copy_records(Chunk *chunk, size_t size) {
    const Records *records = &chunk->records;
    uint8_t *copies = chunk_scratch(chunk, SCRATCH_SOLUTIONS, records->count * size);
    for (size_t i = 0; i < records->count; i++)
        records_values(records, i, memcpy(copies + i * size, records_slot(records, i), size));
    return copies;
}

static void minimize_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    (void)worker;
    lanedoku_options options = chunk_options(chunk);
    const lanedoku_geometry *geometry = chunk->records.geometry;
    size_t count = chunk->records.count, size = geometry_record_size(geometry);
    uint8_t *puzzles = copy_records(chunk, size), *verdicts = chunk_scratch(chunk, SCRATCH_COMMAND, count);
    must_succeed(lanedoku_geometry_minimize_batch(&options, geometry, count, puzzles, size, settings->seed,
                                                  chunk->first_record - 1, puzzles, size, verdicts));
    for (size_t i = 0; i < count; i++) {
        Result result = chunk_result(chunk, i);
        result.verdict = verdict_word(verdicts[i]);
        result.clues = verdicts[i] == LANEDOKU_UNIQUE ? (const char *)puzzles + i * size : NULL;
        totals_add_verdict(&chunk->totals, verdicts[i]);
        chunk_write(chunk, fields_of(settings), &result);
    }
}

static int execute(const Settings *settings) {
    require_geometry_for_budget(settings);
    announce_seed(settings);
    return run_job(settings, fields_of(settings),
                   (Job){.work = minimize_chunk, .chunk_size = (size_t)MOST_REDUCTIONS * SLOT});
}

const Command command_minimize = {
    .name = "minimize",
    .operands = " [FILE...]",
    .summary = "remove clues until none can go",
    .details = "Tries each clue once, in a seeded order, and removes it if the puzzle stays unique. A puzzle that\n"
               "is not unique gets its verdict.\n\n"
               "Examples:\n"
               "  lanedoku minimize --seed 1 corpora/easy.txt\n",
    .options =
        OPTIONS(&OPTION_SEED, GEOMETRY_INPUT_OPTIONS, INPUT_OPTIONS, OUTPUT_OPTIONS, RUN_OPTIONS, SEARCH_OPTIONS),
    .reading = {.refuses_pencilmarks = true},
    .writes_grids = true,
    .run = execute};
