#include <inttypes.h>

#include "cli/commands.h"
#include "cli/twins.h"
#include "io/fail.h"
#include "run/kept.h"

static const Option OPTION_AGAINST = {"against", "FILE", .help = "also drop what occurs in FILE; may be repeated",
                                      .file_role = NAMES_INPUT_FILE};
static const Option OPTION_DUPLICATES = {"duplicates",
                                         .help = "list what is dropped: its place, its puzzle and its twin's place"};

typedef struct {
    Twins twins;
    Sieve sieve;
    uint64_t dropped;
} Dedupe;

static void make_keys(const Settings *settings, Chunk *chunk, Worker *worker) {
    (void)settings;
    twins_solve_and_make_keys(&((Dedupe *)chunk->context)->twins, chunk, worker);
}

static void write_duplicate(const Dedupe *dedupe, Chunk *chunk, size_t index, uint64_t twin) {
    Result result = chunk_result(chunk, index);
    buffer_add_place(&chunk->output, chunk->file, chunk_line(chunk, index));
    buffer_add_char(&chunk->output, '\t');
    write_result(&chunk->output, FORMAT_LINE, FIELD_PUZZLE, &result);
    chunk->output.data[chunk->output.size - 1] = '\t';
    twins_add_place(&dedupe->twins, twin, &chunk->output);
    buffer_add_char(&chunk->output, '\n');
}

// A record without a class has no twin, and so is kept.
static void sift_chunk(Chunk *chunk) {
    Dedupe *dedupe = chunk->context;
    FoundTwins found = twins_find(&dedupe->twins, chunk);
    bool lists_duplicates = dedupe->twins.keeps_places;
    bool *has_twin = chunk_scratch(chunk, SCRATCH_COMMAND, chunk->records.count);
    for (size_t i = 0; i < chunk->records.count; i++) {
        has_twin[i] = found.findings[i];
        dedupe->dropped += has_twin[i];
        if (has_twin[i] && lists_duplicates) write_duplicate(dedupe, chunk, i, found.classes[i]);
    }
    if (!lists_duplicates) kept_sift(&dedupe->sieve, chunk, has_twin);
}

static int execute(const Settings *given) {
    if (is_given(given, &OPTION_SHARD))
        fail("dedupe cannot be sharded, since a record's twin may lie in any other part");
    Settings settings = *given;
    Dedupe dedupe = {.twins = twins_start(given, LANEDOKU_FINDING_DUPLICATE | LANEDOKU_FINDING_LEAK,
                                          is_given(given, &OPTION_DUPLICATES))};
    // Which records to write is known only in input order, so this command writes them itself.
    settings.keeps_records = false;
    settings.reading.keeps_source = !dedupe.twins.keeps_places;
    Run run;
    run_open(&run, &settings, 0);
    uint64_t against_count = twins_read_against(&dedupe.twins, &run, &OPTION_AGAINST);
    run_inputs(&run, (Job){make_keys, sift_chunk, &dedupe, .chunk_size = SMALL_CHUNK});
    if (run.report.is_interactive || is_given(given, &OPTION_STATS))
        notify("%" PRIu64 " kept, %" PRIu64 " dropped", run.report.totals.records - against_count - dedupe.dropped,
               dedupe.dropped);
    twins_free(&dedupe.twins);
    return run_close(&run);
}

const Command command_dedupe = {
    .name = "dedupe",
    .operands = " [FILE...]",
    .summary = "keep the first record of each isomorphism class",
    .details = "Prints the first record of each class as it was written, with its header and other columns.\n"
               "With --against, it finds what a test set shares with a training set.\n\n"
               "Examples:\n"
               "  lanedoku dedupe corpora/minimal.txt corpora/easy.txt -o distinct.txt\n"
               "  lanedoku dedupe --against corpora/minimal.txt --duplicates corpora/easy.txt\n",
    .options = OPTIONS(&OPTION_SAME, &OPTION_EXACT, &OPTION_KEEP, &OPTION_AGAINST, &OPTION_DUPLICATES,
                       GEOMETRY_INPUT_OPTIONS, INPUT_OPTIONS, &OPTION_OUTPUT, RUN_OPTIONS),
    .reading = {.refuses_pencilmarks = true},
    .writes_grids = true,
    .run = execute};
