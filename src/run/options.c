#include "run/options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "grid/random.h"
#include "io/fail.h"
#include "platform/system/system.h"

static uint64_t parse_number(const Option *option, const char *text, uint64_t least, uint64_t most) {
    char *end;
    errno = 0;
    uint64_t number = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno || number < least || number > most)
        fail("--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", option->name, least, most, text);
    return number;
}

static uint64_t parse_choice(const Option *option, const char *text) {
    const char *choice = option->value;
    for (uint64_t index = 0; *choice; index++) {
        size_t size = strcspn(choice, "|");
        if (span_is((Span){choice, choice + size}, text)) return index;
        choice += size + (choice[size] == '|');
    }
    fail("--%s takes %s, not '%s'", option->name, option->value, text);
}

void settings_add(Settings *settings, const Option *option, const char *text) {
    Argument argument = {option, text, 0};
    if (option->most) argument.number = parse_number(option, text, option->least, option->most);
    else if (option->value && strchr(option->value, '|')) argument.number = parse_choice(option, text);
    buffer_add(&settings->arguments, &argument, sizeof argument);
    if (option->apply) option->apply(settings, &argument);
}

static Argument last_use(const Settings *settings, const Option *option) {
    Argument last = {.number = option->default_number};
    EACH_ARGUMENT (argument, settings)
        if (argument->option == option) last = *argument;
    return last;
}

bool is_given(const Settings *settings, const Option *option) { return last_use(settings, option).option; }
const char *text_of(const Settings *settings, const Option *option) { return last_use(settings, option).text; }
uint64_t number_of(const Settings *settings, const Option *option) { return last_use(settings, option).number; }

void refuse_together(const Settings *settings, const Option *one, const Option *other) {
    if (is_given(settings, one) && is_given(settings, other))
        fail("--%s and --%s exclude each other", one->name, other->name);
}

double seconds_of(const Settings *settings, const Option *option) {
    if (!is_given(settings, option)) return 0;
    char *end;
    double seconds = strtod(text_of(settings, option), &end);
    if (*end || !(seconds > 0))
        fail("--%s takes a number of seconds above 0, not '%s'", option->name, text_of(settings, option));
    return seconds;
}

uint64_t shard_start(const Settings *settings, uint64_t total, uint64_t later) {
    uint64_t index = settings->shard + later;
    return total / settings->shards * index + total % settings->shards * index / settings->shards;
}

// It has 53 bits, so that JSON readers keep it whole.
uint64_t fresh_seed(void) { return mix_bits(system_entropy()) >> 11; }

void announce_seed(const Settings *settings) {
    if (is_given(settings, &OPTION_SEED)) return;
    if (is_given(settings, &OPTION_SHARD)) fail("--shard needs --seed here, so that all parts draw from one sequence");
    if (!settings->is_quiet) notify("seed %" PRIu64, settings->seed);
}

// ---- The shared options

static void set_kernel(Settings *settings, const Argument *argument) {
    lanedoku_status status = lanedoku_options_set_kernel(&settings->engine, argument->text);
    if (status == LANEDOKU_OK) return;
    Buffer usable = {0};
    for (size_t i = 0; lanedoku_kernel_name(i); i++)
        buffer_print(&usable, "%s%s", i ? ", " : "", lanedoku_kernel_name(i));
    fail(status == LANEDOKU_ERROR_UNSUPPORTED ? "this CPU cannot run the kernel '%s'; it can run %s"
                                              : "there is no kernel '%s'; this CPU can run %s",
         argument->text, usable.data);
}

void choose_column(Settings *settings, const Argument *argument, Part part) {
    const char *text = argument->text;
    bool is_name = text[strspn(text, "0123456789")] || !strcmp(text, "0"); // pandas names its first column 0.
    settings->reading.columns[part] =
        is_name ? (ColumnChoice){.name = text}
                : (ColumnChoice){.number = (int)parse_number(argument->option, text, 1, LINE_LIMIT)};
}

bool take_companion(Settings *settings, const Option *option) {
    if (!is_given(settings, option)) return false;
    refuse_together(settings, option, &OPTION_SHARD);
    settings->companion = text_of(settings, option);
    settings->companion_column = settings->reading.columns[PART_SOLUTION];
    settings->reading.columns[PART_SOLUTION] = (ColumnChoice){0};
    return true;
}

static void set_column(Settings *settings, const Argument *argument) { choose_column(settings, argument, PART_PUZZLE); }

static void set_solution_column(Settings *settings, const Argument *argument) {
    choose_column(settings, argument, PART_SOLUTION);
}

static void set_shard(Settings *settings, const Argument *argument) {
    const char *text = argument->text;
    char *end;
    size_t digits = strspn(text, "0123456789");
    bool has_slash = digits && text[digits] == '/' && isdigit((unsigned char)text[digits + 1]);
    settings->shard = strtoull(text, &end, 10);
    settings->shards = has_slash ? strtoull(end + 1, &end, 10) : 0;
    if (*end || settings->shard >= settings->shards || settings->shards > UINT32_MAX)
        fail("--shard takes I/N with I from 0 to N - 1, such as 0/4, not '%s'", text);
}

static void set_offset(Settings *settings, const Argument *argument) {
    settings->reading.offset = (int)argument->number;
}
static void set_seed(Settings *settings, const Argument *argument) { settings->seed = argument->number; }
static void set_layout(Settings *settings, const Argument *argument) {
    settings->reading.layout = (InputLayout)argument->number;
}
static void set_format(Settings *settings, const Argument *argument) { settings->format = (Format)argument->number; }
static void set_threads(Settings *settings, const Argument *argument) {
    settings->engine.threads = (int)argument->number;
}
static void set_engine(Settings *settings, const Argument *argument) {
    settings->engine.engine = (lanedoku_engine)argument->number;
}
static void set_budget(Settings *settings, const Argument *argument) {
    settings->engine.max_guesses = argument->number;
}
static void set_quiet(Settings *settings, const Argument *argument) {
    (void)argument;
    settings->is_quiet = true;
}

static void set_keep(Settings *settings, const Argument *argument) {
    (void)argument;
    settings->keeps_records = settings->reading.keeps_source = true;
    if (!settings->reading.result_prefix) settings->reading.result_prefix = "";
}
static void set_prefix(Settings *settings, const Argument *argument) {
    for (const char *c = argument->text; *c; c++)
        if ((!isalnum((unsigned char)*c) && *c != '_' && *c != '.') || c - argument->text >= LONGEST_PREFIX)
            fail("--prefix takes up to %d letters, digits, dots and underscores, not '%s'", LONGEST_PREFIX,
                 argument->text);
    settings->reading.result_prefix = argument->text;
}

const Option OPTION_KEEP = {"keep", .help = "write each record back as it was, with the results in it",
                            .apply = set_keep};
const Option OPTION_PREFIX = {"prefix", "TEXT", "start the names that --keep adds with TEXT", .apply = set_prefix};
const Option OPTION_JSON = {"json", .help = "print one JSON object and nothing else"};
const Option OPTION_SEED = {"seed", "N", "the same seed gives the same output (default: a fresh one, reported)",
                            .most = UINT64_MAX, .apply = set_seed};
const Option OPTION_INPUT = {"input", "auto|line|grid|csv|json|xml|npy",
                             "the input's layout (default: told from its content)", .apply = set_layout};
const Option OPTION_COLUMN = {"column", "NAME", "the column or JSON field with the puzzles; a number counts from 1",
                              .apply = set_column};
const Option OPTION_OFFSET = {"offset", "N", "an array's values are N too high, as where 1 is a blank", .most = 100,
                              .apply = set_offset};
const Option OPTION_SOLUTION_COLUMN = {"solution-column", "NAME",
                                       "the column or JSON field with the solutions, or its number",
                                       .apply = set_solution_column};
const Option OPTION_OUTPUT = {"output", "FILE",
                              "write FILE, which appears when complete; .gz and .zst compress; .npy is an array",
                              .letter = 'o', .file_role = NAMES_OUTPUT_FILE};
const Option OPTION_FORMAT = {"format", "line|grid|csv|jsonl", "the output's layout (default line)",
                              .apply = set_format};
const Option OPTION_PUZZLE_FORMAT = {"format", "line|grid|csv|jsonl|constraints|f-puzzles",
                                     "the output's layout (default line)", .apply = set_format};
const Option OPTION_SHARD = {"shard", "I/N", "do only part I of N, from 0; the parts' outputs join to the whole",
                             .apply = set_shard};
const Option OPTION_THREADS = {"threads",
                               "N",
                               "use N threads (default: OMP_NUM_THREADS, or every core)",
                               .letter = 't',
                               .most = MOST_THREADS,
                               .apply = set_threads};
const Option OPTION_KERNEL = {"kernel", "NAME", "force an instruction set; 'lanedoku info' lists them",
                              .apply = set_kernel};
const Option OPTION_ENGINE = {"engine", "auto|lanes|masks", "force the batch engine or the one-puzzle engine",
                              .apply = set_engine};
const Option OPTION_MAX_GUESSES = {"max-guesses", "N", "call a puzzle unknown after N guesses (default 0: never)",
                                   .most = UINT64_MAX, .apply = set_budget};
const Option OPTION_STATS = {"stats", .help = "end with totals and the rate on standard error"};
const Option OPTION_QUIET = {"quiet", .help = "no progress, summary or notes; errors still show", .letter = 'q',
                             .apply = set_quiet};
const Option OPTION_HELP = {"help", .help = "show this help", .letter = 'h'};
const Option OPTION_VERSION = {"version", .help = "show the version"};
