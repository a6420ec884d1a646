// Command-line options, and the settings that they produce.
//
// A command defines its own options beside its code, and lists them together with the shared ones below.
#pragma once

#include "batch/options.h"
#include "io/read/parser.h"
#include "io/writer.h"
#include "text/span.h"

enum { MOST_THREADS = 4096 };

typedef struct Settings Settings;
typedef struct Option Option;

// One use of an option on the command line.
typedef struct {
    const Option *option;
    const char *text; // empty for an option without a value
    uint64_t number;  // the whole number, or the index of the choice
} Argument;

typedef enum { NAMES_NO_FILE, NAMES_INPUT_FILE, NAMES_OUTPUT_FILE } FileRole;

struct Option {
    const char *name;
    const char *value; // How the help shows its value, or NULL. Words split by | are its only choices.
    const char *help;
    char letter;
    uint64_t least, most;    // The value is a whole number in this range, unless `most` is 0.
    uint64_t default_number; // the number where the option is not given
    FileRole file_role;      // Such files are checked before any work starts.
    void (*apply)(Settings *settings, const Argument *argument); // may be NULL
};

struct Settings {
    const struct Program *program;
    const struct Command *command;
    Buffer arguments; // Argument, in the order given
    char **files;
    int file_count;

    // These come from the shared options.
    lanedoku_options engine;
    ReadOptions reading;
    Format format;
    uint64_t seed;
    uint64_t shard, shards; // 0 of 1 without --shard
    bool is_quiet, keeps_records;
    bool writes_columnar; // The output goes to Parquet or Arrow.
    bool writes_array;    // It goes to a .npy file.
    bool wants_killers;
    const char *companion;         // the file of solutions or predictions, or NULL
    ColumnChoice companion_column; // that holds them
    bool refuses_empty_files;
    bool survives_bad_files; // A file that fails is reported, and so is a signal, but the run still gives its totals.
    bool shards_by_file;     // A shard takes whole files, and no part of one.
    bool repeats_records;    // The command writes several copies of each.
};

extern const Option OPTION_KEEP, OPTION_PREFIX, OPTION_JSON, OPTION_SEED, OPTION_INPUT, OPTION_COLUMN, OPTION_OFFSET,
    OPTION_SOLUTION_COLUMN, OPTION_OUTPUT, OPTION_FORMAT, OPTION_PUZZLE_FORMAT, OPTION_SHARD, OPTION_THREADS,
    OPTION_KERNEL, OPTION_ENGINE, OPTION_MAX_GUESSES, OPTION_STATS, OPTION_QUIET, OPTION_HELP, OPTION_VERSION;

#define INPUT_OPTIONS &OPTION_INPUT, &OPTION_COLUMN, &OPTION_OFFSET
#define OUTPUT_OPTIONS &OPTION_OUTPUT, &OPTION_FORMAT
#define KEEP_OPTIONS &OPTION_KEEP, &OPTION_PREFIX
#define RUN_OPTIONS &OPTION_SHARD, &OPTION_THREADS, &OPTION_STATS
#define KERNEL_OPTIONS &OPTION_KERNEL, &OPTION_ENGINE
#define SEARCH_OPTIONS KERNEL_OPTIONS, &OPTION_MAX_GUESSES

// Checks the value and adds the option to the settings. A bad value ends the program.
void settings_add(Settings *settings, const Option *option, const char *text);

#define EACH_ARGUMENT(argument, settings)                                                                              \
    for (const Argument *argument = (const Argument *)buffer_span(&(settings)->arguments).start;                       \
         (const char *)argument < buffer_span(&(settings)->arguments).end; argument++)

// Where an option is repeated, its last value counts. The text is NULL if the option is not given.
bool is_given(const Settings *settings, const Option *option);
const char *text_of(const Settings *settings, const Option *option);
uint64_t number_of(const Settings *settings, const Option *option);

// Ends the program if both options are given.
void refuse_together(const Settings *settings, const Option *one, const Option *other);

// The value of an option that takes a time; 0 if it is not given. A bad value ends the program.
double seconds_of(const Settings *settings, const Option *option);

// Takes the option's value as the name of that part's column, or else its number from 1.
void choose_column(Settings *settings, const Argument *argument, Part part);

// If that option is given, its file becomes the companion, and the choice of a column of solutions applies there.
bool take_companion(Settings *settings, const Option *option);

// Where this shard's part of `total` things starts, or with a `later` of 1 the next shard's.
uint64_t shard_start(const Settings *settings, uint64_t total, uint64_t later);

uint64_t fresh_seed(void);
// A command calls this before it uses the seed, so that the user learns a fresh one.
void announce_seed(const Settings *settings);
