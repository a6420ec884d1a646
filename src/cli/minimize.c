#include "cli/commands.h"
#include "compose/reduce.h"
#include "run/run.h"

static unsigned fields_of(const Settings *settings) {
    return FIELD_PUZZLE | regions_field(settings) |
           (settings->format == FORMAT_CSV || settings->format == FORMAT_JSONL ? FIELD_VERDICT : 0);
}

static void minimize_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    (void)worker;
    lanedoku_options options = chunk_options(chunk);
    size_t count = chunk->records.count;
    char *slots = records_slot(&chunk->records, 0);
    uint8_t *verdicts = chunk_scratch(chunk, SCRATCH_COMMAND, count);
    const lanedoku_geometry *geometry = chunk_geometry(chunk);
    if (geometry) {
        uint8_t *records = chunk_general(chunk, 0)->bytes;
        must_succeed(lanedoku_geometry_minimize_batch(&options, geometry, count, records, general_stride(geometry),
                                                      settings->seed, chunk->first_record - 1, records,
                                                      general_stride(geometry), verdicts));
    } else
        must_succeed(lanedoku_minimize_batch(&options, LANEDOKU_TEXT, count, slots, SLOT, settings->seed,
                                             chunk->first_record - 1, slots, SLOT, verdicts));
    for (size_t i = 0; i < count; i++) {
        Result result = chunk_result(chunk, i);
        result.verdict = verdict_word(verdicts[i]);
        if (verdicts[i] != LANEDOKU_UNIQUE) result.clues = NULL;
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
    .run = execute};
