#include <inttypes.h>

#include "cli/commands.h"
#include "cli/twins.h"
#include "compose/recipe.h"
#include "corpus/candidates.h"
#include "io/fail.h"
#include "logic/rate.h"
#include "rules/variant.h"
#include "run/kept.h"
#include "run/search.h"

// The choices are in the order of lanedoku_verdict.
static const Option OPTION_VERDICT = {"verdict", "none|unique|multiple|invalid|unknown",
                                      .help = "keep those with that verdict; may be repeated"};
static const Option OPTION_CLUES = {"clues", "A-B", .help = "keep those with A to B clues"};
static const Option OPTION_RATING = {"rating", "A-B", .help = "keep those rated A to B, such as 2.6-4.4, or '>6.2'"};
static const Option OPTION_GRADE = {"grade", "easy|medium|hard|expert|extreme", .help = "keep those of that grade"};
static const Option OPTION_MINIMAL = {"minimal", .help = "keep those that are unique, and need every clue"};
static const Option OPTION_PART = {"part", "I/N",
                                   .help = "keep part I of N, from 0, or parts A-B/N; isomorphs share a part"};

enum { RATING_CHUNK = 8 << 10 };

typedef struct {
    unsigned verdicts;      // a bit for each that passes; 0 where there is no such test
    lanedoku_recipe wishes; // the ranges of clues and of ratings
    uint32_t first_part, last_part, part_count;
    unsigned comparison;
    Sieve sieve;
    uint64_t left_out;
} Filter;

// The records of a chunk on their way through the tests, which go from cheap to costly. One that fails is made invalid
// in `puzzles`, so that the later tests spend nothing on it.
typedef struct {
    const Filter *filter;
    lanedoku_options options;
    Searched searched; // Its puzzles are a copy.
    bool *fails;
    void *results; // room for four bytes a record
} Trial;

static void leave_out(Trial *trial, size_t index) {
    trial->fails[index] = true;
    memset((uint8_t *)puzzle_at(&trial->searched.puzzles, index), UINT8_MAX, sizeof(uint16_t));
    ((uint8_t *)trial->searched.verdicts)[index] = LANEDOKU_INVALID;
}

static void test_clues(Trial *trial, const Chunk *chunk) {
    const lanedoku_recipe *wishes = &trial->filter->wishes;
    Puzzles puzzles = trial->searched.puzzles;
    for (size_t i = 0; i < puzzles.count; i++) {
        if (trial->fails[i]) continue;
        Result record = chunk_result(chunk, i);
        int clues = record.verdict   ? -1
                    : record.variant ? variant_clue_count(record.variant)
                                     : count_clues_at(&puzzles, i);
        if (clues < wishes->fewest_clues || clues > wishes->most_clues) leave_out(trial, i);
    }
}

static void test_part(Trial *trial) {
    const Filter *filter = trial->filter;
    uint32_t *parts = trial->results;
    must_succeed(assign_parts(&trial->options, &trial->searched, filter->comparison, filter->part_count, parts));
    for (size_t i = 0; i < trial->searched.puzzles.count; i++)
        if (parts[i] < filter->first_part || parts[i] > filter->last_part) leave_out(trial, i);
}

static void test_minimal(Trial *trial) {
    uint16_t *redundant = trial->results;
    must_succeed(redundant_batch(&trial->options, &trial->searched.puzzles, redundant));
    for (size_t i = 0; i < trial->searched.puzzles.count; i++)
        if (trial->searched.verdicts[i] != LANEDOKU_UNIQUE || redundant[i] != NO_REDUNDANT_CLUE) leave_out(trial, i);
}

static void test_rating(Trial *trial) {
    const lanedoku_recipe *wishes = &trial->filter->wishes;
    size_t count = trial->searched.puzzles.count;
    uint8_t *ratings = trial->results, *techniques = ratings + count;
    must_succeed(lanedoku_options_set_rating_limit(&trial->options, recipe_rating_limit(wishes)));
    must_succeed(rate_puzzles(&trial->options, trial->searched.puzzles, (Ratings){ratings, .techniques = techniques}));
    for (size_t i = 0; i < count; i++)
        if (ratings[i] == LANEDOKU_UNRATED || !recipe_accepts_rating(wishes, ratings[i], techniques[i]))
            leave_out(trial, i);
}

static Trial start_trial(const Settings *settings, Chunk *chunk, Worker *worker) {
    const Filter *filter = chunk->context;
    size_t count = chunk->records.count;
    bool compares_grids = filter->comparison & LANEDOKU_COMPARE_GRIDS;
    if (filter->verdicts || compares_grids || is_given(settings, &OPTION_MINIMAL) ||
        is_given(settings, &OPTION_MAX_GUESSES))
        search_chunk(settings, chunk, worker, 2, compares_grids ? spare_slots(chunk) : NULL);
    else chunk_scratch(chunk, SCRATCH_VERDICTS, count);
    chunk->totals.verdicts[LANEDOKU_INVALID] = records_invalid_count(&chunk->records);
    Trial trial = {filter, chunk_options(chunk), chunk_searched(chunk),
                   memset(chunk_scratch(chunk, SCRATCH_COMMAND, count), 0, count),
                   chunk_scratch(chunk, SCRATCH_COUNTS, count * sizeof(uint32_t))};
    Puzzles *puzzles = &trial.searched.puzzles;
    puzzles->records =
        memcpy(chunk_scratch(chunk, SCRATCH_KEYS, count * puzzles->stride), puzzles->records, count * puzzles->stride);
    return trial;
}

static void test_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    Trial trial = start_trial(settings, chunk, worker);
    const Filter *filter = trial.filter;
    for (size_t i = 0; i < chunk->records.count && filter->verdicts; i++)
        if (!(filter->verdicts >> trial.searched.verdicts[i] & 1)) leave_out(&trial, i);
    if (is_given(settings, &OPTION_CLUES)) test_clues(&trial, chunk);
    if (filter->part_count) test_part(&trial);
    if (is_given(settings, &OPTION_MINIMAL)) test_minimal(&trial);
    if (filter->wishes.has_rating) test_rating(&trial);
}

static void sift_chunk(Chunk *chunk) {
    Filter *filter = chunk->context;
    const bool *fails = (const bool *)chunk->scratch[SCRATCH_COMMAND].data;
    for (size_t i = 0; i < chunk->records.count; i++) filter->left_out += fails[i];
    kept_sift(&filter->sieve, chunk, fails);
}

// ---- The options

static bool read_part_number(const char **text, uint32_t *number) {
    uint64_t value = 0;
    const char *start = *text;
    while (is_digit(**text) && value <= UINT32_MAX) value = 10 * value + (uint64_t)(*(*text)++ - '0');
    *number = (uint32_t)value;
    return *text > start && value <= UINT32_MAX;
}

static void read_parts(Filter *filter, const char *given) {
    const char *text = given;
    bool is_sound = read_part_number(&text, &filter->first_part);
    filter->last_part = filter->first_part;
    if (is_sound && *text == '-') {
        text++;
        is_sound = read_part_number(&text, &filter->last_part);
    }
    is_sound = is_sound && *text++ == '/' && read_part_number(&text, &filter->part_count) && !*text;
    if (!is_sound || filter->first_part > filter->last_part || filter->last_part >= filter->part_count)
        fail("--part takes I/N or A-B/N, with parts from 0 to N - 1, such as 0/5 or 1-4/5, not '%s'", given);
}

static void read_wishes(lanedoku_recipe *wishes, const Settings *settings) {
    refuse_with_geometry(settings, (const Option *const[]){&OPTION_RATING, &OPTION_GRADE, NULL});
    *wishes = *recipe_or_defaults(NULL);
    must_succeed(lanedoku_recipe_set_geometry(wishes, settings->reading.geometry));
    for (const Option *const *option = (const Option *const[]){&OPTION_CLUES, &OPTION_RATING, &OPTION_GRADE, NULL};
         *option; option++)
        if (is_given(settings, *option) &&
            lanedoku_recipe_set_text(wishes, (*option)->name, text_of(settings, *option)))
            fail("--%s", lanedoku_recipe_problem(wishes));
    if (wishes->has_rating && recipe_rating_limit(wishes) < 0) fail("no technique has a rating in that range");
}

static int execute(const Settings *given) {
    Filter filter = {0};
    Settings settings = *given;
    EACH_ARGUMENT (argument, given)
        if (argument->option == &OPTION_VERDICT) filter.verdicts |= 1U << argument->number;
    read_wishes(&filter.wishes, given);
    if (is_given(given, &OPTION_PART)) {
        read_parts(&filter, text_of(given, &OPTION_PART));
        filter.comparison = comparison_of(given);
        settings.reading.refuses_pencilmarks |= !(filter.comparison & LANEDOKU_COMPARE_GRIDS);
    } else if (is_given(given, &OPTION_SAME) || is_given(given, &OPTION_EXACT))
        fail("--same and --exact go with --part");
    settings.reading.reads_variants =
        !filter.part_count && !filter.wishes.has_rating && !is_given(given, &OPTION_MINIMAL);
    Run run;
    run_open(&run, &settings, 0);
    size_t chunk_size = filter.wishes.has_rating                                ? RATING_CHUNK
                        : filter.part_count || is_given(given, &OPTION_MINIMAL) ? SMALL_CHUNK
                                                                                : 0;
    run_inputs(&run, (Job){test_chunk, sift_chunk, &filter, .chunk_size = chunk_size});
    if (run.report.is_interactive || is_given(given, &OPTION_STATS))
        notify("%" PRIu64 " kept, %" PRIu64 " left out", run.report.totals.records - filter.left_out, filter.left_out);
    return run_close(&run);
}

const Command command_filter = {
    .name = "filter",
    .operands = " [FILE...]",
    .summary = "keep the records that pass some tests, as they were written",
    .details =
        "Prints each record that passes every test, with its header, its other columns and any comments. A record\n"
        "that is left out is no failure. --part splits a corpus so that no puzzle has an isomorph in another part,\n"
        "in any order of rows and in every release.\n\n"
        "Examples:\n"
        "  lanedoku filter --verdict unique --clues 22-24 corpora/minimal.txt\n"
        "  lanedoku filter --part 0/5 corpora/minimal.txt -o test.txt\n"
        "  lanedoku filter --part 1-4/5 corpora/minimal.txt -o train.txt\n",
    .options = OPTIONS(&OPTION_VERDICT, &OPTION_CLUES, &OPTION_RATING, &OPTION_GRADE, &OPTION_MINIMAL, &OPTION_PART,
                       &OPTION_SAME, &OPTION_EXACT, VARIANT_INPUT_OPTIONS, INPUT_OPTIONS, &OPTION_OUTPUT, RUN_OPTIONS,
                       SEARCH_OPTIONS),
    .reading = {.keeps_source = true},
    .writes_grids = true,
    .run = execute};
