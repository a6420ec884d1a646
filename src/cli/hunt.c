#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "io/bytes/replace.h"
#include "io/bytes/whole.h"
#include "io/fail.h"
#include "logic/techniques.h"
#include "platform/clock.h"
#include "run/run.h"

static const Option OPTION_FOR = {"for", "fewest-clues|most-clues|hardest", .help = "what to look for"};
static const Option OPTION_SAME_PATTERN = {"same-pattern",
                                           .help = "keep the clues in their cells; only for the hardest"};
static const Option OPTION_THRESHOLD = {"threshold", "SCORE",
                                        .help = "print all that are at least this good (default: the best so far)"};
static const Option OPTION_TARGET = {"target", "SCORE", .help = "stop at a puzzle this good, such as 17 or 10.5"};
static const Option OPTION_TIME_LIMIT = {"time-limit", "SECONDS", .help = "then stop; status 1 if a target is not met"};
static const Option OPTION_STATE = {"state", "FILE", .help = "save the hunt there, and resume it if FILE exists",
                                    .file_role = NAMES_OUTPUT_FILE};

enum { SECONDS_BETWEEN_SAVES = 30, NO_SCORE = LANEDOKU_BEST_SO_FAR };

typedef struct {
    Run run;
    lanedoku_hunt *hunt;
    lanedoku_goal goal;
    int target;
    double deadline, saved_at;
    uint64_t printed;
    Buffer text;
} Hunting;

static int read_score(const Settings *settings, const Option *option, lanedoku_goal goal) {
    const char *text = text_of(settings, option);
    if (!text) return NO_SCORE;
    bool is_rating = goal == LANEDOKU_HARDEST;
    int score = read_in_parts(text, is_rating ? 10 : 1);
    if (score < 0)
        fail("--%s takes %s, not '%s'", option->name, is_rating ? "a rating in tenths" : "a number of clues", text);
    return score < UINT8_MAX ? score : UINT8_MAX;
}

static unsigned fields_of(lanedoku_goal goal) {
    return FIELD_PUZZLE | LEADS_WITH_PUZZLE | (goal == LANEDOKU_HARDEST ? FIELD_RATING : FIELD_CLUES);
}

static const char *show_score(int rating, char text[RATING_SIZE]) {
    return show_rating(rating > TOP_OF_SCALE ? LANEDOKU_RATING_BEYOND : rating, TOP_OF_SCALE, text);
}

static int write_find(void *context, const char puzzle[CELLS], int score) {
    Hunting *hunting = context;
    char rating[RATING_SIZE];
    write_result(&hunting->text, hunting->run.settings->format, fields_of(hunting->goal),
                 &(Result){++hunting->printed, puzzle, .rating = show_score(score, rating)});
    return 0;
}

static void describe(const Hunting *hunting, Buffer *text) {
    int best;
    uint64_t found;
    char rating[RATING_SIZE];
    lanedoku_hunt_tell(hunting->hunt, &best, &found, NULL);
    buffer_print(text, "%" PRIu64 " distinct puzzles seen in %.0f s, %" PRIu64 " printed; ", found,
                 clock_seconds() - hunting->run.report.started, hunting->printed);
    if (best < 0)
        buffer_print(text, "none so far is both minimal and scored, which more time or sparser puzzles may mend");
    else if (hunting->goal == LANEDOKU_HARDEST) buffer_print(text, "the best is rated %s", show_score(best, rating));
    else buffer_print(text, "the best has %d clues", best);
}

static void save(Hunting *hunting) {
    size_t size = lanedoku_hunt_save(hunting->hunt, NULL, 0);
    char *bytes = must_have(malloc(size));
    lanedoku_hunt_save(hunting->hunt, bytes, size);
    replace_now(text_of(hunting->run.settings, &OPTION_STATE), (Span){bytes, bytes + size});
    free(bytes);
    hunting->saved_at = clock_seconds();
}

static bool is_save_due(const Hunting *hunting) {
    return is_given(hunting->run.settings, &OPTION_STATE) &&
           clock_seconds() - hunting->saved_at > SECONDS_BETWEEN_SAVES;
}

static bool must_stop(const Hunting *hunting) { return was_asked_to_stop() || clock_seconds() > hunting->deadline; }

static int watch(void *context, size_t done, size_t total) {
    Hunting *hunting = context;
    (void)done;
    (void)total;
    if (hunting->run.report.is_interactive && report_is_due(&hunting->run.report)) {
        Buffer text = {0};
        describe(hunting, &text);
        notify_in_place(text.data);
        buffer_free(&text);
    }
    return must_stop(hunting);
}

// Returns whether any puzzle still waits for a move.
static bool search(Hunting *hunting, int threshold) {
    lanedoku_options options = hunting->run.settings->engine;
    lanedoku_options_set_progress(&options, watch, hunting);
    uint64_t waiting;
    do {
        lanedoku_status status = lanedoku_hunt_step(&options, hunting->hunt, threshold, write_find, hunting);
        if (status != LANEDOKU_ERROR_CANCELLED) must_succeed(status);
        if (hunting->text.size) sink_write(hunting->run.output.sink, buffer_span(&hunting->text));
        hunting->text.size = 0;
        if (is_save_due(hunting)) save(hunting);
        lanedoku_hunt_tell(hunting->hunt, NULL, NULL, &waiting);
    } while (waiting && !lanedoku_hunt_has_met(hunting->hunt, hunting->target) && !watch(hunting, 0, 0));
    return waiting;
}

static void add_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    (void)worker;
    size_t count = chunk->records.count;
    uint8_t *verdicts = chunk_scratch(chunk, SCRATCH_COMMAND, count);
    must_succeed(lanedoku_hunt_add(&settings->engine, chunk->context, LANEDOKU_TEXT, count,
                                   records_slot(&chunk->records, 0), SLOT, verdicts));
    for (size_t i = 0; i < count; i++) totals_add_verdict(&chunk->totals, verdicts[i]);
}

// Returns whether there was a state to resume.
static bool resume(lanedoku_hunt *hunt, const char *path) {
    Buffer bytes = {0};
    const char *problem = NULL;
    if (!path || !read_file_if_present(path, &bytes)) return false;
    lanedoku_status status = bytes.size ? lanedoku_hunt_load(hunt, bytes.data, bytes.size, &problem) : LANEDOKU_OK;
    if (problem) fail("cannot resume from %s: %s", path, problem);
    must_succeed(status);
    bool is_resumed = bytes.size;
    buffer_free(&bytes);
    return is_resumed;
}

static void read_starts(Hunting *hunting, bool is_resumed) {
    Run *run = &hunting->run;
    if (!is_resumed || run->settings->file_count)
        run_inputs(run, (Job){.work = add_chunk, .context = hunting->hunt, .uses_one_thread = true});
    uint64_t found;
    lanedoku_hunt_tell(hunting->hunt, NULL, &found, NULL);
    if (!found) fail("a hunt needs a unique puzzle to start from; 'lanedoku generate' makes some");
    if (run->report.totals.unanswered)
        notify("%" PRIu64 " starting puzzles are not unique, and are left out", run->report.totals.unanswered);
}

static int execute(const Settings *settings) {
    if (!is_given(settings, &OPTION_FOR)) fail("hunt needs --for fewest-clues, most-clues or hardest");
    Hunting hunting = {.goal = (lanedoku_goal)number_of(settings, &OPTION_FOR), .deadline = INFINITY};
    int threshold = read_score(settings, &OPTION_THRESHOLD, hunting.goal);
    hunting.target = read_score(settings, &OPTION_TARGET, hunting.goal);
    const char *problem =
        lanedoku_hunt_problem(hunting.goal, is_given(settings, &OPTION_SAME_PATTERN), threshold, hunting.target);
    if (problem) fail("%s", problem);
    if (is_given(settings, &OPTION_TIME_LIMIT))
        hunting.deadline = clock_seconds() + seconds_of(settings, &OPTION_TIME_LIMIT);
    must_succeed(
        lanedoku_hunt_new(hunting.goal, is_given(settings, &OPTION_SAME_PATTERN), settings->seed, &hunting.hunt));
    bool is_resumed = resume(hunting.hunt, text_of(settings, &OPTION_STATE));
    if (!is_resumed) announce_seed(settings);
    run_open(&hunting.run, settings, fields_of(hunting.goal));
    read_starts(&hunting, is_resumed);

    stop_on_request();
    if (!search(&hunting, threshold)) notify("every puzzle within reach has been tried");
    if (is_given(settings, &OPTION_STATE)) save(&hunting);
    sink_close(hunting.run.output.sink);
    describe(&hunting, &hunting.text);
    bool is_short = hunting.target != NO_SCORE && !lanedoku_hunt_has_met(hunting.hunt, hunting.target);
    if (!settings->is_quiet || is_short) notify("%s%s", hunting.text.data, is_short ? ", short of the target" : "");
    buffer_free(&hunting.text);
    lanedoku_hunt_free(hunting.hunt);
    const Totals *totals = &hunting.run.report.totals;
    return is_short || totals->unanswered || totals->verdicts[LANEDOKU_INVALID] ? STATUS_RECORD_FAILED : STATUS_OK;
}

const Command command_hunt = {
    .name = "hunt",
    .operands = " [FILE...]",
    .summary = "search for puzzles with few clues, many clues or a high rating",
    .details = "Starts from the given puzzles, and changes a few clues of the best ones again and again. It prints\n"
               "each minimal puzzle that equals or beats the best so far, one of each isomorphism class, with its\n"
               "clues or rating. Ctrl-C ends it with its output and its state written.\n\n"
               "Examples:\n"
               "  lanedoku hunt --for fewest-clues --target 19 corpora/minimal.txt\n"
               "  lanedoku hunt --for hardest --time-limit 1 --state hard.hunt corpora/symmetric.txt\n",
    .options = OPTIONS(&OPTION_FOR, &OPTION_SAME_PATTERN, &OPTION_THRESHOLD, &OPTION_TARGET, &OPTION_TIME_LIMIT,
                       &OPTION_STATE, &OPTION_SEED, INPUT_OPTIONS, OUTPUT_OPTIONS, &OPTION_THREADS, KERNEL_OPTIONS),
    .reading = {.refuses_pencilmarks = true},
    .run = execute};
