#include "cli/commands.h"
#include "run/run.h"

static const Option OPTION_DEPTH = {"depth", .help = "add the trial-and-error depth, 0 to 3"};

enum { RATING_CHUNK = 16 << 10, DEPTH_CHUNK = 2 << 10 };

static unsigned fields_of(const Settings *settings) {
    return LEADS_WITH_PUZZLE | FIELD_PUZZLE | FIELD_VERDICT | FIELD_RATING | FIELD_TECHNIQUE |
           (is_given(settings, &OPTION_DEPTH) ? FIELD_DEPTH : 0);
}

static void rate_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    (void)worker;
    lanedoku_options options = chunk_options(chunk);
    size_t count = chunk->records.count;
    uint8_t *ratings = chunk_scratch(chunk, SCRATCH_COMMAND, 4 * count), *techniques = ratings + count;
    uint8_t *verdicts = techniques + count, *depths = is_given(settings, &OPTION_DEPTH) ? verdicts + count : NULL;
    must_succeed(lanedoku_rate_batch(&options, LANEDOKU_TEXT, count, records_slot(&chunk->records, 0), SLOT, ratings,
                                     techniques, depths, verdicts));
    for (size_t i = 0; i < count; i++) {
        char text[RATING_SIZE];
        Result result = chunk_result(chunk, i);
        result.verdict = verdict_word(verdicts[i]);
        if (verdicts[i] == LANEDOKU_UNIQUE) {
            result.rating = show_rating(ratings[i], text), result.technique = lanedoku_technique_name(techniques[i]);
            result.has_depth = depths, result.depth = depths ? depths[i] : 0;
        }
        totals_add_verdict(&chunk->totals, verdicts[i]);
        chunk_write(chunk, fields_of(settings), &result);
    }
}

static int execute(const Settings *settings) {
    return run_job(
        settings, fields_of(settings),
        (Job){.work = rate_chunk, .chunk_size = is_given(settings, &OPTION_DEPTH) ? DEPTH_CHUNK : RATING_CHUNK});
}

const Command command_rate = {
    .name = "rate",
    .operands = " [FILE...]",
    .summary = "rate each puzzle's difficulty on the Sudoku Explainer scale",
    .details = "Prints each puzzle, its rating and the technique that earned it. A puzzle that needs chains is\n"
               ">6.2, and one that is not unique gets its verdict.\n\n"
               "Examples:\n"
               "  lanedoku rate corpora/minimal.txt\n"
               "  lanedoku rate --depth " EXAMPLE_PUZZLE "\n",
    .options = OPTIONS(&OPTION_DEPTH, INPUT_OPTIONS, OUTPUT_OPTIONS, RUN_OPTIONS, KERNEL_OPTIONS),
    .reading = {.refuses_pencilmarks = true},
    .run = execute};
