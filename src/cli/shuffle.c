#include "cli/commands.h"
#include "grid/isomorph.h"
#include "io/fail.h"
#include "run/kept.h"
#include "run/run.h"

static const Option OPTION_COPIES = {
    "copies",           "N", .help = "print N isomorphs of each puzzle (default 1)", .least = 1, .most = UINT32_MAX,
    .default_number = 1};

// It draws as lanedoku_shuffle_batch does, but need not check the grid again.
static const char *shuffled(const Settings *settings, const char *grid, uint64_t number, char *isomorph) {
    if (!grid) return NULL;
    Random random = random_stream(settings->seed, number);
    shuffle_grid(settings->reading.geometry, &random, grid, isomorph);
    return isomorph;
}

// Plain lines are their own output once they are shuffled. Returns false for anything else.
static bool shuffle_in_place(const Settings *settings, Chunk *chunk) {
    const Records *records = &chunk->records;
    if (settings->format != FORMAT_LINE || settings->keeps_records || settings->repeats_records ||
        !records_are_lines(records) || records->specials.size || records->solutions.size)
        return false;
    char *lines = records_slot(records, 0);
    for (size_t i = 0; i < records->count; i++)
        shuffled(settings, lines + i * SLOT, chunk->first_record - 1 + i, lines + i * SLOT);
    chunk->in_place = (Span){lines, lines + records->count * SLOT};
    return true;
}

static void shuffle_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    if (shuffle_in_place(settings, chunk)) return;
    uint64_t copies = number_of(settings, &OPTION_COPIES);
    for (size_t i = 0; i < chunk->records.count; i++) {
        Result result = chunk_result(chunk, i);
        const char *clues = result.clues, *stated = records_solution(&chunk->records, i);
        unsigned fields = records_solution_state(&chunk->records, i) ? FIELD_PUZZLE | FIELD_SOLUTION | LEADS_WITH_PUZZLE
                                                                     : FIELD_PUZZLE;
        if (!clues) stated = NULL;
        chunk->totals.verdicts[LANEDOKU_INVALID] += !clues;
        for (uint64_t copy = 0; copy < copies; copy++) {
            char puzzle[MOST_CELLS], solution[MOST_CELLS];
            uint64_t number = (result.record - 1) * copies + copy;
            result.clues = shuffled(settings, clues, number, puzzle);
            result.solution = shuffled(settings, stated, number, solution);
            if (settings->keeps_records) kept_write_changed(chunk, i, result.clues, result.solution);
            else chunk_write(chunk, fields, &result);
            chunk_flush(chunk, worker);
        }
    }
}

static int execute(const Settings *given) {
    const char *problem = shuffle_problem(given->reading.geometry);
    if (problem) fail("shuffle takes only plain boxes, of any size: %s", problem);
    Settings settings = *given;
    settings.repeats_records = number_of(given, &OPTION_COPIES) > 1;
    announce_seed(given);
    return run_job(&settings, 0, (Job){.work = shuffle_chunk, .chunk_size = SMALL_CHUNK});
}

const Command command_shuffle = {
    .name = "shuffle",
    .operands = " [FILE...]",
    .summary = "print random isomorphs",
    .details = "Renames the digits, reorders rows, columns, bands and stacks, and transposes or not, all\n"
               "uniformly at random. A solution column is changed to match, and follows the puzzle.\n"
               "With --keep, both are changed within the record, and its other fields stay.\n"
               "It takes any --size with plain boxes, and no --rules or --regions.\n\n"
               "Examples:\n"
               "  lanedoku shuffle --copies 3 --seed 1 corpora/easy.txt\n",
    .options = OPTIONS(&OPTION_COPIES, &OPTION_SEED, GEOMETRY_INPUT_OPTIONS, INPUT_OPTIONS, &OPTION_SOLUTION_COLUMN,
                       OUTPUT_OPTIONS, &OPTION_KEEP, RUN_OPTIONS),
    .reading = {.refuses_pencilmarks = true, .reads_solutions = true, .refuses_bad_solutions = true},
    .writes_grids = true,
    .run = execute};
