// One puzzle can be seconds of work, so chunks go one at a time and the library has the threads.
#include "cli/commands.h"
#include "io/fail.h"
#include "run/run.h"

static const Option OPTION_REMOVE = {"remove", "A", .help = "take A clues away: 0 to 2 (default 0)", .most = 2};
static const Option OPTION_ADD = {"add", "B", .help = "put B other clues in: 0 to 2 (default 0)", .most = 2};
static const Option OPTION_MINIMAL = {"minimal", .help = "require that no clue can go"};

typedef struct {
    Chunk *chunk;
    Worker *worker;
    size_t first; // of the records being searched
} Listing;

static int write_neighbour(void *context, size_t index, const void *puzzle) {
    Listing *listing = context;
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
    if (number_of(settings, &OPTION_REMOVE) + number_of(settings, &OPTION_ADD) > 3)
        fail("--remove and --add may be at most 3 together");
    Run run;
    run_open(&run, settings, FIELD_PUZZLE);
    run.report.counts_neighbours = true;
    run_inputs(&run, (Job){.work = search_chunk, .chunk_size = SMALL_CHUNK, .uses_one_thread = true});
    return run_close(&run);
}

const Command command_near = {
    .name = "near",
    .operands = " [FILE...]",
    .summary = "print every unique puzzle a few clues away",
    .details = "Prints, for each puzzle, all unique puzzles that lack A of its clues and have B others. A clue\n"
               "that changes its digit counts as one of each. A and B may be at most 3 together.\n\n"
               "Examples:\n"
               "  lanedoku generate --seed 1 | lanedoku near --remove 1 --add 1 --minimal\n",
    .options = OPTIONS(&OPTION_REMOVE, &OPTION_ADD, &OPTION_MINIMAL, INPUT_OPTIONS, OUTPUT_OPTIONS, RUN_OPTIONS,
                       KERNEL_OPTIONS),
    .reading = {.refuses_pencilmarks = true},
    .run = execute};
