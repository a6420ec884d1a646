#include <stdio.h>

#include "cli/commands.h"
#include "io/fail.h"
#include "logic/rate.h"
#include "logic/techniques.h"
#include "run/run.h"

enum { HIGHEST_LIMIT = 20 };

static void set_limit(Settings *settings, const Argument *argument) {
    int tenths = read_in_parts(argument->text, 10);
    if (tenths < 0 || tenths > 10 * HIGHEST_LIMIT)
        fail("--up-to takes a rating from 0 to %d in tenths, such as 6.2, not '%s'", HIGHEST_LIMIT, argument->text);
    must_succeed(lanedoku_options_set_rating_limit(&settings->engine, tenths));
}

static const Option OPTION_DEPTH = {"depth", .help = "add the trial-and-error depth, 0 to 3"};
static const Option OPTION_EP_ED = {"ep-ed",
                                    .help = "add the hardest step up to the first placement, and the first step"};
static const Option OPTION_UP_TO = {"up-to", "R", "stop at the first step above R, and print >R", .apply = set_limit};

// Chains take from microseconds to seconds, so their chunks start small enough to spread a short file over the threads.
enum { PATTERN_CHUNK = 16 << 10, CHAIN_CHUNK = 2 << 10 };

static unsigned fields_of(const Settings *settings) {
    bool has_columns = settings->keeps_records || settings->format == FORMAT_CSV || settings->format == FORMAT_JSONL;
    return LEADS_WITH_PUZZLE | FIELD_PUZZLE | FIELD_VERDICT | FIELD_RATING | FIELD_TECHNIQUE |
           (has_columns && is_given(settings, &OPTION_EP_ED) ? FIELD_PEARL | FIELD_DIAMOND : 0) |
           (is_given(settings, &OPTION_DEPTH) ? FIELD_DEPTH : 0);
}

static int limit_of(const Settings *settings) {
    return settings->engine.has_rating_limit ? settings->engine.rating_limit : TOP_OF_SCALE;
}

static Ratings rate_records(const Settings *settings, Chunk *chunk) {
    lanedoku_options options = chunk_options(chunk);
    size_t count = chunk->records.count;
    uint8_t *room = chunk_scratch(chunk, SCRATCH_COMMAND, 6 * count);
    bool has_ep_ed = is_given(settings, &OPTION_EP_ED);
    Ratings all = {.ratings = room,
                   .techniques = room + count,
                   .verdicts = room + 2 * count,
                   .pearls = has_ep_ed ? room + 3 * count : NULL,
                   .diamonds = has_ep_ed ? room + 4 * count : NULL,
                   .depths = is_given(settings, &OPTION_DEPTH) ? room + 5 * count : NULL};
    must_succeed(rate_puzzles(&options, chunk_puzzles(chunk), all));
    return all;
}

static void rate_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    (void)worker;
    Ratings all = rate_records(settings, chunk);
    unsigned fields = fields_of(settings);
    int limit = limit_of(settings);
    for (size_t i = 0; i < chunk->records.count; i++) {
        char rating[RATING_SIZE], pearl[RATING_SIZE], diamond[RATING_SIZE], joined[3 * RATING_SIZE];
        Result result = chunk_result(chunk, i);
        result.verdict = verdict_word(all.verdicts[i]);
        if (all.verdicts[i] == LANEDOKU_UNIQUE) {
            result.rating = show_rating(all.ratings[i], limit, rating);
            result.technique = lanedoku_technique_name(all.techniques[i]);
            result.has_depth = all.depths;
            result.depth = all.depths ? all.depths[i] : 0;
        }
        if (all.verdicts[i] == LANEDOKU_UNIQUE && all.pearls) {
            result.pearl = show_rating(all.pearls[i], limit, pearl);
            result.diamond = show_rating(all.diamonds[i], limit, diamond);
            snprintf(joined, sizeof joined, "%s/%s/%s", rating, pearl, diamond);
            if (!(fields & FIELD_PEARL)) result.rating = joined;
        }
        totals_add_verdict(&chunk->totals, all.verdicts[i]);
        chunk_write(chunk, fields, &result);
    }
}

static int execute(const Settings *settings) {
    bool is_quick = limit_of(settings) <= HARDEST_PATTERN && !is_given(settings, &OPTION_DEPTH);
    return run_job(
        settings, fields_of(settings),
        (Job){.work = rate_chunk, .chunk_size = is_quick ? PATTERN_CHUNK : CHAIN_CHUNK, .grows_chunks = true});
}

const Command command_rate = {
    .name = "rate",
    .operands = " [FILE...]",
    .summary = "rate each puzzle's difficulty on the Sudoku Explainer scale",
    .details = "Prints each puzzle, its rating from 1.0 to 11.9 and the technique that earned it. A puzzle that is\n"
               "not unique gets its verdict. The hardest puzzles take seconds each, which --up-to avoids.\n\n"
               "Examples:\n"
               "  lanedoku rate corpora/minimal.txt\n"
               "  lanedoku rate --ep-ed --up-to 9 corpora/hard.txt\n"
               "  lanedoku rate --depth " EXAMPLE_PUZZLE "\n",
    .options = OPTIONS(&OPTION_EP_ED, &OPTION_UP_TO, &OPTION_DEPTH, INPUT_OPTIONS, OUTPUT_OPTIONS, KEEP_OPTIONS,
                       RUN_OPTIONS, KERNEL_OPTIONS),
    .run = execute};
