#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "compose/recipe.h"
#include "io/fail.h"
#include "platform/clock.h"
#include "rules/variant.h"
#include "run/pattern.h"
#include "run/run.h"

static const Option OPTION_NUMBER = {
    "number", "N", .help = "make N of them (default 1)", .letter = 'n', .most = UINT64_MAX, .default_number = 1};
static const Option OPTION_SYMMETRY = {"symmetry", "none|rotate180|rotate90|mirror|flip|diagonal",
                                       .help = "of the clues' places; mirror is left to right, flip top to bottom"};
static const Option OPTION_CLUES = {"clues", "A-B", .help = "stop removing at A to B clues"};
static const Option OPTION_BLANK = {"blank", "PERCENT",
                                    .help = "stop removing at that share of blank cells, such as 50 or 30-70"};
static const Option OPTION_RATING = {"rating", "A-B",
                                     .help = "keep only puzzles rated A to B, such as 2.6-4.4, or '>6.2'"};
static const Option OPTION_TECHNIQUE = {"technique", "NAME",
                                        .help = "keep only puzzles whose hardest step is that, such as x-wing"};
static const Option OPTION_GRADE = {"grade", "easy|medium|hard|expert|extreme",
                                    .help = "rated up to 1.5, 1.7-2.5, 2.6-4.4, 4.5-7.4, or 7.5 and up"};
static const Option OPTION_FROM = {"from", "random|pattern",
                                   .help = "where grids come from; all pattern grids are isomorphs of one"};
static const Option OPTION_SOLUTIONS = {"solutions", .help = "print each puzzle's solution beside it"};
static const Option OPTION_GRIDS = {"grids", .help = "print full grids"};
static const Option OPTION_TIME_LIMIT = {"time-limit", "SECONDS", .help = "then end with what was found, and status 1"};
static const Option OPTION_PATTERN = {"pattern", "FILE",
                                      .help = "put clues in the cells that FILE marks with x or a digit",
                                      .file_role = NAMES_INPUT_FILE};
static const Option OPTION_MINIMAL = {"minimal", .help = "require that no clue can go"};

enum { FIRST_WINDOW = 16, WINDOW_PER_THREAD = 8192, FRUITLESS_SECONDS = 5 };
static const double WINDOW_SECONDS = 0.25; // windows grow while they take less, so that slow output still streams

static void set_wishes(lanedoku_recipe *recipe, const Settings *settings) {
    static const Option *const wishes[] = {&OPTION_SYMMETRY, &OPTION_FROM,  &OPTION_CLUES,     &OPTION_BLANK,
                                           &OPTION_RATING,   &OPTION_GRADE, &OPTION_TECHNIQUE, NULL};
    for (const Option *const *option = wishes; *option; option++)
        if (is_given(settings, *option) &&
            lanedoku_recipe_set_text(recipe, (*option)->name, text_of(settings, *option)))
            fail("--%s", lanedoku_recipe_problem(recipe));
    int cells = recipe_geometry(recipe)->cells;
    if (is_given(settings, &OPTION_GRIDS)) must_succeed(lanedoku_recipe_set_clues(recipe, cells, cells));
}

static void set_pattern(lanedoku_recipe *recipe, const Settings *settings) {
    // The file is read as 9x9, so at another size the complaint would be about its number of cells.
    refuse_with_geometry(settings, (const Option *const[]){&OPTION_PATTERN, NULL});
    uint8_t is_clue[CELLS];
    read_pattern(text_of(settings, &OPTION_PATTERN), is_clue);
    lanedoku_recipe_set_pattern(recipe, is_clue);
}

static void refuse_with_killers(const Settings *settings) {
    static const Option *const of_clues[] = {&OPTION_SYMMETRY,  &OPTION_CLUES, &OPTION_BLANK,       &OPTION_RATING,
                                             &OPTION_TECHNIQUE, &OPTION_GRADE, &OPTION_MINIMAL,     &OPTION_PATTERN,
                                             &OPTION_FROM,      &OPTION_GRIDS, &OPTION_MAX_GUESSES, NULL};
    for (const Option *const *option = of_clues; *option; option++)
        if (is_given(settings, *option))
            fail("killers have no clues, so --rules killer excludes --%s", (*option)->name);
    if (settings->reading.geometry->size > DIGITS) fail("killers are made only up to size 9");
}

static lanedoku_recipe read_recipe(const Settings *settings) {
    static const Option *const of_puzzles[] = {&OPTION_SYMMETRY,  &OPTION_CLUES, &OPTION_BLANK,     &OPTION_RATING,
                                               &OPTION_TECHNIQUE, &OPTION_GRADE, &OPTION_SOLUTIONS, &OPTION_MINIMAL,
                                               &OPTION_PATTERN,   NULL};
    for (const Option *const *option = of_puzzles; *option; option++)
        if (is_given(settings, &OPTION_GRIDS) && is_given(settings, *option))
            fail("--grids makes no puzzles, so it excludes --%s", (*option)->name);
    require_geometry_for_budget(settings);
    if (settings->wants_killers) refuse_with_killers(settings);
    lanedoku_recipe recipe = *recipe_or_defaults(NULL);
    lanedoku_recipe_set_geometry(&recipe, settings->reading.geometry);
    lanedoku_recipe_set_minimal(&recipe, is_given(settings, &OPTION_MINIMAL));
    set_wishes(&recipe, settings);
    if (is_given(settings, &OPTION_PATTERN)) set_pattern(&recipe, settings);
    if (lanedoku_recipe_problem(&recipe)) fail("this cannot be met: %s", lanedoku_recipe_problem(&recipe));
    return recipe;
}

typedef struct {
    Run run; // for its output and its report
    unsigned fields;
    uint64_t wanted;
    double deadline;
    uint64_t found;  // when last seen,
    double found_at; // and since when
    bool has_warned;
    Buffer grids, text;
} Generation;

static void warn_if_fruitless(Generation *generation, uint64_t found) {
    double now = clock_seconds();
    if (found != generation->found) generation->found_at = now;
    generation->found = found;
    if (generation->has_warned || now - generation->found_at < FRUITLESS_SECONDS || generation->run.settings->is_quiet)
        return;
    notify("no puzzle has met the recipe in %d s; it may be too rare ever to be found. Widen it, or set --time-limit",
           FRUITLESS_SECONDS);
    generation->has_warned = true;
}

static int watch(void *context, size_t done, size_t total) {
    Generation *generation = context;
    Report *report = &generation->run.report;
    uint64_t found = report->totals.records + done;
    (void)total;
    warn_if_fruitless(generation, found);
    if (report->is_interactive && report_is_due(report))
        report_progress(report, found, (double)found / (double)generation->wanted, report->started);
    return clock_seconds() > generation->deadline;
}

// Returns false once the time is up.
static bool make_window(Generation *generation, const lanedoku_recipe *recipe, uint64_t first, size_t count) {
    const Settings *settings = generation->run.settings;
    lanedoku_options options = settings->engine;
    lanedoku_options_set_progress(&options, watch, generation);
    const lanedoku_geometry *geometry = settings->reading.geometry;
    size_t cells = (size_t)geometry->cells, stride = 2 * cells;
    uint8_t *grids = (uint8_t *)buffer_room(&generation->grids, count * stride);
    lanedoku_encoding encoding = geometry_is_classic(geometry) ? LANEDOKU_TEXT : LANEDOKU_VALUES;
    lanedoku_status status = lanedoku_generate_batch(&options, recipe, encoding, count, settings->seed, first, grids,
                                                     stride, grids + cells, stride);
    if (status == LANEDOKU_ERROR_ARGUMENT) fail("this cannot be met: %s", lanedoku_recipe_failure(recipe));
    if (status != LANEDOKU_ERROR_CANCELLED) must_succeed(status);
    generation->text.size = 0;
    for (size_t i = 0; i < count; i++) {
        const char *puzzle = (const char *)grids + i * stride, *solution = puzzle + cells;
        if (!*solution || *solution == '.') continue;
        write_result(&generation->text, settings->format, generation->fields,
                     &(Result){first + i + 1, puzzle, .solution = solution, .geometry = geometry,
                               .symbols = settings->writes_array ? SYMBOLS_FROM_ONE : settings->reading.symbols});
        generation->run.report.totals.records++;
    }
    sink_write(generation->run.output.sink, buffer_span(&generation->text));
    return !status && !watch(generation, 0, 0);
}

// The same for killers. A window that the time cuts short gives none.
static bool make_killers(Generation *generation, uint64_t first, size_t count) {
    const Settings *settings = generation->run.settings;
    lanedoku_options options = settings->engine;
    lanedoku_options_set_progress(&options, watch, generation);
    Variant **killers = (Variant **)buffer_room(&generation->grids, count * (sizeof(Variant *) + CELLS));
    uint8_t *solutions = (uint8_t *)(killers + count);
    lanedoku_status status = lanedoku_killer_generate_batch(&options, settings->reading.geometry, count, settings->seed,
                                                            first, killers, solutions, CELLS);
    if (status == LANEDOKU_ERROR_ARGUMENT) fail("this cannot be met: no grid obeys these rules");
    if (status == LANEDOKU_ERROR_CANCELLED) return false;
    must_succeed(status);
    generation->text.size = 0;
    for (size_t i = 0; i < count; i++) {
        Result result = {first + i + 1, .solution = (const char *)solutions + i * CELLS};
        set_variant(&result, killers[i]);
        write_result(&generation->text, settings->format, generation->fields, &result);
        lanedoku_variant_free(killers[i]);
    }
    generation->run.report.totals.records += count;
    sink_write(generation->run.output.sink, buffer_span(&generation->text));
    return !watch(generation, 0, 0);
}

// Whether a format can hold a puzzle depends on its geometry alone.
static void refuse_lossy_format(const Settings *settings) {
    static const char blanks[MOST_CELLS];
    char problem[LANEDOKU_PROBLEM_SIZE];
    if ((settings->wants_killers || settings->format >= FORMAT_CONSTRAINTS) &&
        !format_holds_puzzle(settings->format, &(Result){.clues = blanks, .geometry = settings->reading.geometry},
                             problem))
        fail("%s", problem);
}

static int execute(const Settings *settings) {
    lanedoku_recipe recipe = read_recipe(settings);
    refuse_lossy_format(settings);
    uint64_t next = shard_start(settings, number_of(settings, &OPTION_NUMBER), 0),
             end = shard_start(settings, number_of(settings, &OPTION_NUMBER), 1);
    Generation generation = {.fields = is_given(settings, &OPTION_SOLUTIONS)
                                           ? FIELD_PUZZLE | FIELD_SOLUTION | LEADS_WITH_PUZZLE
                                           : FIELD_PUZZLE,
                             .wanted = end - next,
                             .deadline = INFINITY,
                             .found_at = clock_seconds()};
    if (is_given(settings, &OPTION_TIME_LIMIT))
        generation.deadline = clock_seconds() + seconds_of(settings, &OPTION_TIME_LIMIT);
    announce_seed(settings);
    run_open(&generation.run, settings, generation.fields);
    for (size_t window = FIRST_WINDOW; next < end;) {
        size_t count = end - next < window ? (size_t)(end - next) : window;
        double began = clock_seconds();
        if (!(settings->wants_killers ? make_killers(&generation, next, count)
                                      : make_window(&generation, &recipe, next, count)))
            break;
        next += count;
        if (clock_seconds() - began < WINDOW_SECONDS &&
            window < WINDOW_PER_THREAD * (size_t)options_threads(&settings->engine))
            window *= 4;
    }
    buffer_free(&generation.grids);
    buffer_free(&generation.text);
    run_close(&generation.run);
    uint64_t found = generation.run.report.totals.records;
    if (found == generation.wanted) return STATUS_OK;
    notify("the time ran out with %" PRIu64 " of %" PRIu64 " found", found, generation.wanted);
    return STATUS_RECORD_FAILED;
}

const Command command_generate = {
    .name = "generate",
    .operands = "",
    .summary = "make unique puzzles",
    .details = "Makes unique puzzles from random grids. They are minimal, unless --clues or --blank stops the\n"
               "removal early; add --minimal to have both. --rules killer makes killers with no clues.\n\n"
               "Examples:\n"
               "  lanedoku generate -n 1000 --seed 1 -o puzzles.txt\n"
               "  lanedoku generate --symmetry rotate180 --clues 28-32 --format grid\n"
               "  lanedoku generate -n 5 --rating 2.6-4.4 --solutions\n"
               "  lanedoku generate -n 5 --technique x-wing\n"
               "  lanedoku generate -n 5 --rules killer\n",
    .options = OPTIONS(&OPTION_NUMBER, &OPTION_SYMMETRY, &OPTION_CLUES, &OPTION_BLANK, &OPTION_PATTERN, &OPTION_RATING,
                       &OPTION_GRADE, &OPTION_TECHNIQUE, &OPTION_FROM, &OPTION_SOLUTIONS, &OPTION_GRIDS,
                       &OPTION_TIME_LIMIT, &OPTION_MINIMAL, &OPTION_SEED, GEOMETRY_OPTIONS, &OPTION_OUTPUT,
                       &OPTION_PUZZLE_FORMAT, RUN_OPTIONS, SEARCH_OPTIONS),
    .writes_grids = true,
    .makes_killers = true,
    .run = execute};
