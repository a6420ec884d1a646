#include "cli/commands.h"
#include "cli/explain/tell.h"
#include "io/fail.h"
#include "io/page.h"

static void set_format(Settings *settings, const Argument *argument) {
    settings->format = argument->number ? FORMAT_JSONL : FORMAT_LINE;
}

static const Option OPTION_HINT = {"hint", .help = "give only the next step"};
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

static void flush(void *context) { chunk_flush(((Place *)context)->chunk, ((Place *)context)->worker); }

static void explain_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    lanedoku_options options = chunk_options(chunk);
    Audience audience = {&options, settings->format == FORMAT_JSONL, is_given(settings, &OPTION_HINT), &chunk->output,
                         flush,    &(Place){chunk, worker}};
    for (size_t i = 0; i < chunk->records.count; i++) {
        Result record = chunk_result(chunk, i);
        chunk->totals.verdicts[tell(&audience, &record)]++;
    }
}

static void add_to_page(Chunk *chunk) {
    const Settings *settings = chunk->settings;
    lanedoku_options options = chunk_options(chunk);
    Audience audience = {&options, true, is_given(settings, &OPTION_HINT), chunk->context, NULL, NULL};
    for (size_t i = 0; i < chunk->records.count && chunk->first_record + i <= MOST_ON_PAGE; i++) {
        Result record = chunk_result(chunk, i);
        tell(&audience, &record);
    }
}

static int execute(const Settings *settings) {
    if (is_given(settings, &OPTION_HTML) && is_given(settings, &OPTION_SHARD))
        fail("--html writes one page, so it cannot be sharded");
    Run run;
    Buffer data = {0};
    run_open(&run, settings, 0);
    run_inputs(&run, (Job){.work = explain_chunk,
                           .in_order = is_given(settings, &OPTION_HTML) ? add_to_page : NULL,
                           .context = &data,
                           .chunk_size = EXPLAIN_CHUNK,
                           .numbers_records = true});
    int status = run_close(&run);
    if (is_given(settings, &OPTION_HTML)) {
        if (run.report.totals.records > MOST_ON_PAGE) notify("the page holds the first %d puzzles only", MOST_ON_PAGE);
        page_save(text_of(settings, &OPTION_HTML), PAGE, buffer_span(&data));
    }
    buffer_free(&data);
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
               "  lanedoku generate --rating 4.2-6.2 | lanedoku explain --html steps.html\n",
    .options = OPTIONS(&OPTION_HINT, &OPTION_HTML, INPUT_OPTIONS, &OPTION_OUTPUT, &OPTION_PROSE_FORMAT, RUN_OPTIONS,
                       KERNEL_OPTIONS),
    .run = execute};
