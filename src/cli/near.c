// One puzzle can be seconds of work, so chunks go one at a time and the library has the threads.
#include "compose/near.h"
#include "cli/commands.h"
#include "corpus/classes.h"
#include "io/fail.h"
#include "run/run.h"

static const Option OPTION_REMOVE = {"remove", "A", .help = "take A clues away: 0 to 3 (default 0)",
                                     .most = MOST_CHANGED_CLUES};
static const Option OPTION_ADD = {"add", "B", .help = "put B other clues in: 0 to 3 (default 0)",
                                  .most = MOST_CHANGED_CLUES};
static const Option OPTION_MINIMAL = {"minimal", .help = "require that no clue can go"};
static const Option OPTION_CLASSES = {"classes", .help = "print only the first neighbour of each isomorphism class"};

typedef struct {
    Chunk *chunk;
    Worker *worker;
    size_t first; // of the records being searched
} Listing;

static bool is_new_class(lanedoku_classes *classes, const char puzzle[CELLS]) {
    uint8_t values[CELLS];
    bool is_new;
    values_read(LANEDOKU_TEXT, (const uint8_t *)puzzle, values);
    must_succeed(classes_add(classes, values, &is_new));
    return is_new;
}

static int write_neighbour(void *context, size_t index, const void *puzzle) {
    Listing *listing = context;
    if (listing->chunk->context && !is_new_class(listing->chunk->context, puzzle)) return 0;
    chunk_write(listing->chunk, FIELD_PUZZLE,
                &(Result){listing->chunk->first_record + listing->first + index, .clues = puzzle});
    listing->chunk->totals.neighbours++;
    chunk_flush(listing->chunk, listing->worker);
    return 0;
}

static int show_progress(void *context, size_t done, size_t total) {
    const Listing *listing = context;
    (void)total;
    chunk_show_progress(listing->chunk, listing->worker, listing->first + done);
    return 0;
}

static void search_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    const Records *records = &chunk->records;
    Listing listing = {chunk, worker, 0};
    lanedoku_options options = settings->engine;
    if (worker->shows_progress) lanedoku_options_set_progress(&options, show_progress, &listing);
    for (size_t special = 0; listing.first < records->count; special++) {
        size_t end =
            special < records_special_count(records) ? records_specials(records)[special].index : records->count;
        must_succeed(
            lanedoku_near_batch(&options, LANEDOKU_TEXT, end - listing.first, records_slot(records, listing.first),
                                SLOT, (int)number_of(settings, &OPTION_REMOVE), (int)number_of(settings, &OPTION_ADD),
                                is_given(settings, &OPTION_MINIMAL), write_neighbour, &listing));
        if (end == records->count) break;
        Result result = chunk_result(chunk, end);
        chunk_write(chunk, FIELD_PUZZLE, &result);
        chunk->totals.verdicts[LANEDOKU_INVALID]++;
        listing.first = end + 1;
    }
}

static int execute(const Settings *settings) {
    if (!is_given(settings, &OPTION_REMOVE) && !is_given(settings, &OPTION_ADD))
        fail("near needs --remove or --add, or both");
    lanedoku_classes *classes = NULL;
    if (is_given(settings, &OPTION_CLASSES)) {
        if (is_given(settings, &OPTION_SHARD) || settings->program->distribution)
            fail(
                "--classes must see every neighbour, so it cannot be spread over processes; pass the output to dedupe");
        classes = must_have(lanedoku_classes_new(false));
    }
    Run run;
    run_open(&run, settings, FIELD_PUZZLE);
    run.report.counts_neighbours = true;
    run_inputs(&run,
               (Job){.work = search_chunk, .context = classes, .chunk_size = SMALL_CHUNK, .uses_one_thread = true});
    lanedoku_classes_free(classes);
    return run_close(&run);
}

const Command command_near = {
    .name = "near",
    .operands = " [FILE...]",
    .summary = "print every unique puzzle a few clues away",
    .details = "Prints, for each puzzle, all unique puzzles that lack A of its clues and have B others. A clue\n"
               "that changes its digit counts as one of each. Each further clue costs tens of times as much.\n\n"
               "Examples:\n"
               "  lanedoku generate --seed 1 | lanedoku near --remove 1 --add 1 --minimal\n",
    .options = OPTIONS(&OPTION_REMOVE, &OPTION_ADD, &OPTION_MINIMAL, &OPTION_CLASSES, INPUT_OPTIONS, OUTPUT_OPTIONS,
                       RUN_OPTIONS, KERNEL_OPTIONS),
    .reading = {.refuses_pencilmarks = true},
    .writes_grids = true,
    .run = execute};
