#include <inttypes.h>

#include "cli/commands.h"
#include "draw/illustrated.h"
#include "io/fail.h"
#include "run/page.h"
#include "run/run.h"

static void set_format(Settings *settings, const Argument *argument) {
    settings->format = argument->number ? FORMAT_JSONL : FORMAT_LINE;
}

static const Option OPTION_HINT = {"hint", .help = "give only the next step"};
static const Option OPTION_ENTRIES = {
    "entries", "GRID", .help = "hint at a game: the player's grid, typed or as a file", .file_role = NAMES_INPUT_FILE};
static const Option OPTION_TIME_LIMIT = {"time-limit", "SECONDS",
                                         .help = "stop each puzzle's explanation then, and end with status 1"};
static const Option OPTION_STATES = {"states", .help = "in jsonl, add the grid and the candidates after each step"};
static const Option OPTION_HTML = {"html", "FILE", .help = "also write an interactive page",
                                   .file_role = NAMES_OUTPUT_FILE};
static const Option OPTION_PROSE_FORMAT = {"format", "line|jsonl", "prose (the default), or objects for programs",
                                           .apply = set_format};

enum { EXPLAIN_CHUNK = 4 << 10, MOST_ON_PAGE = 100 };

static const char PAGE[] = {
#include "explain.html.inc"
};

typedef struct {
    Chunk *chunk;
    Worker *worker;
} Place;

static int write_passage(void *context, const lanedoku_passage *passage) {
    const Place *place = context;
    buffer_add(&place->chunk->output, passage->text, passage->size);
    if (passage->step) chunk_flush(place->chunk, place->worker);
    return 0;
}

// What all chunks share.
typedef struct {
    lanedoku_options options;
    unsigned flags;
    size_t entry_grids;
    uint16_t entries[CELLS];
    Buffer page_data;
} Explaining;

static const uint16_t *entries_of(const Explaining *explaining) {
    return explaining->entry_grids ? explaining->entries : NULL;
}

// NULL for an invalid record.
static const uint16_t *puzzle_of(const Chunk *chunk, size_t index, uint16_t room[CELLS]) {
    return chunk_candidates(chunk, index, room) ? room : NULL;
}

static bool is_in_time(lanedoku_status status) {
    if (status != LANEDOKU_ERROR_TIME_LIMIT) must_succeed(status);
    return !status;
}

static void explain_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    (void)settings;
    const Explaining *explaining = chunk->context;
    for (size_t i = 0; i < chunk->records.count; i++) {
        uint16_t room[CELLS];
        uint8_t verdict;
        lanedoku_status status = lanedoku_describe(&explaining->options, LANEDOKU_MASKS, puzzle_of(chunk, i, room),
                                                   entries_of(explaining), explaining->flags, chunk->first_record + i,
                                                   write_passage, &(Place){chunk, worker}, &verdict);
        chunk->totals.verdicts[is_in_time(status) ? verdict : LANEDOKU_UNKNOWN]++;
    }
}

static void add_to_page(Chunk *chunk) {
    Explaining *explaining = chunk->context;
    for (size_t i = 0; i < chunk->records.count && chunk->first_record + i <= MOST_ON_PAGE; i++) {
        uint16_t room[CELLS];
        is_in_time(write_illustrated(&explaining->page_data, &explaining->options, puzzle_of(chunk, i, room),
                                     entries_of(explaining), explaining->flags & LANEDOKU_DESCRIBE_HINT,
                                     chunk->first_record + i));
    }
}

static void do_nothing(const Settings *settings, Chunk *chunk, Worker *worker) {
    (void)settings;
    (void)chunk;
    (void)worker;
}

static void keep_entries(Chunk *chunk) {
    Explaining *explaining = chunk->context;
    for (size_t i = 0; i < chunk->records.count; i++)
        explaining->entry_grids += chunk_candidates(chunk, i, explaining->entries);
}

// The options that say how to read the puzzles do not apply to the entries.
static void read_entries(Run *run, Explaining *explaining) {
    const Settings *settings = run->settings;
    Settings plain = *settings;
    plain.reading = (ReadOptions){.geometry = classic_geometry()};
    plain.shard = 0;
    plain.shards = 1;
    run->settings = &plain;
    run_file(run, &(Job){.work = do_nothing, .in_order = keep_entries, .context = explaining},
             text_of(settings, &OPTION_ENTRIES));
    if (explaining->entry_grids != 1 || run->report.totals.records != 1)
        fail("--entries takes one readable grid, and '%s' holds %s", text_of(settings, &OPTION_ENTRIES),
             run->report.totals.records > 1 ? "several" : "none");
    run->settings = settings;
    run->report.totals = (Totals){0};
}

static int execute(const Settings *settings) {
    if (is_given(settings, &OPTION_HTML) && is_given(settings, &OPTION_SHARD))
        fail("--html writes one page, so it cannot be sharded");
    if (is_given(settings, &OPTION_STATES) && settings->format != FORMAT_JSONL)
        fail("--states goes with --format jsonl");
    Explaining explaining = {.options = settings->engine,
                             .flags = (settings->format == FORMAT_JSONL ? LANEDOKU_DESCRIBE_JSON : 0) |
                                      (is_given(settings, &OPTION_STATES) ? LANEDOKU_DESCRIBE_STATES : 0) |
                                      (is_given(settings, &OPTION_HINT) ? LANEDOKU_DESCRIBE_HINT : 0)};
    explaining.options.threads = 1;
    must_succeed(lanedoku_options_set_time_limit(&explaining.options, seconds_of(settings, &OPTION_TIME_LIMIT)));
    Run run;
    run_open(&run, settings, 0);
    if (is_given(settings, &OPTION_ENTRIES)) read_entries(&run, &explaining);
    run_inputs(&run, (Job){.work = explain_chunk,
                           .in_order = is_given(settings, &OPTION_HTML) ? add_to_page : NULL,
                           .context = &explaining,
                           .chunk_size = EXPLAIN_CHUNK,
                           .numbers_records = true});
    uint64_t unfinished = run.report.totals.verdicts[LANEDOKU_UNKNOWN];
    if (unfinished)
        notify("the time ran out on %" PRIu64 " of %" PRIu64 " puzzles", unfinished, run.report.totals.records);
    int status = run_close(&run);
    if (is_given(settings, &OPTION_HTML)) {
        if (run.report.totals.records > MOST_ON_PAGE) notify("the page holds the first %d puzzles only", MOST_ON_PAGE);
        page_save(text_of(settings, &OPTION_HTML), PAGE, buffer_span(&explaining.page_data));
    }
    buffer_free(&explaining.page_data);
    return status;
}

const Command command_explain = {
    .name = "explain",
    .operands = " [FILE...]",
    .summary = "give the steps that solve a puzzle, or why it is not proper",
    .details = "For a unique puzzle, prints each step with its reason. For one with several solutions, prints\n"
               "where they differ and which clues would settle it. For one with none, prints clues that conflict.\n\n"
               "Examples:\n"
               "  lanedoku explain --hint " EXAMPLE_PUZZLE "\n"
               "  lanedoku generate --rating 6.5-7.2 | lanedoku explain --html steps.html\n",
    .options = OPTIONS(&OPTION_HINT, &OPTION_ENTRIES, &OPTION_TIME_LIMIT, &OPTION_STATES, &OPTION_HTML, INPUT_OPTIONS,
                       &OPTION_OUTPUT, &OPTION_PROSE_FORMAT, RUN_OPTIONS, KERNEL_OPTIONS),
    .run = execute};
