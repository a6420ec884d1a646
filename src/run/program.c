#include "run/program.h"

#include <assert.h>
#include <getopt.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/bytes/codecs.h"
#include "io/bytes/columnar.h"
#include "io/bytes/replace.h"
#include "io/bytes/sink.h"
#include "io/bytes/source.h"
#include "io/fail.h"
#include "platform/system/system.h"
#include "run/geometry.h"
#include "run/machine.h"
#include "run/run.h"
#include "run/shard.h"

enum { FIRST_LONG_CODE = 256, MOST_OPTIONS = 64 };

bool command_takes(const Command *command, const Option *option) {
    EACH_OPTION (own, command)
        if (own == option) return true;
    return false;
}

// Whether `typed` is the option's letter or its whole name. getopt would take any unambiguous prefix, but a script that
// relied on one would break when an option is added.
static bool spells(const char *typed, const Option *option) {
    if (typed[1] != '-') return typed[1] == option->letter;
    return strcspn(typed + 2, "=") == strlen(option->name) && !strncmp(typed + 2, option->name, strlen(option->name));
}

static _Noreturn void refuse_option(const Settings *settings, const char *typed) {
    const char *program = settings->program->name, *name = settings->command->name;
    EACH_COMMAND (other, settings->program)
        EACH_OPTION (option, other)
            if (spells(typed, option) && other != settings->command && !command_takes(settings->command, option))
                fail("%s does not take --%s; see '%s %s --help'", name, option->name, program, name);
    fail("unknown option %s; see '%s %s --help'", typed, program, name);
}

static void parse_options(Settings *settings, int argc, char **argv) {
    const Command *command = settings->command;
    struct option longs[MOST_OPTIONS + 1] = {{0}};
    char letters[2 * MOST_OPTIONS + 2] = ":", *letter = letters + 1;
    int count = 0;
    EACH_OPTION (option, command) {
        assert(count < MOST_OPTIONS);
        longs[count] = (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                                       FIRST_LONG_CODE + count};
        count++;
        if (option->letter) *letter++ = option->letter;
        if (option->letter && option->value) *letter++ = ':';
    }
    for (int code; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;) {
        const Option *option = NULL;
        for (int i = 0; i < count; i++)
            if (code == FIRST_LONG_CODE + i || code == command->options[i]->letter) option = command->options[i];
        const char *typed = argv[optind - 1 - (option && option->value && optarg == argv[optind - 1])];
        if (code == ':') fail("%s needs a value; see '%s %s --help'", typed, settings->program->name, command->name);
        if (!option && optopt && optopt < FIRST_LONG_CODE) refuse_option(settings, (char[]){'-', (char)optopt, 0});
        if (!option || (code >= FIRST_LONG_CODE && !spells(typed, option))) refuse_option(settings, typed);
        settings_add(settings, option, option->value ? optarg : "");
    }
    settings->files = argv + optind;
    settings->file_count = argc - optind;
}

static bool are_one_file(const char *a, const char *b) {
    if (!strcmp(a, "-") || !strcmp(b, "-")) return false;
    return access(a, F_OK) ? !strcmp(a, b) : are_one_regular_file(a, b);
}

static void check_output_file(const Settings *settings, const Argument *output) {
    EACH_ARGUMENT (other, settings) {
        if (!other->option->file_role || other->option == output->option || !are_one_file(output->text, other->text))
            continue;
        if (other->option->file_role == NAMES_OUTPUT_FILE) fail("%s cannot hold two outputs", output->text);
        fail("%s is given to --%s, so the output must not replace it", output->text, other->option->name);
    }
    sink_check(output->text);
}

// Some files are read or written last, and their faults must not wait until the work is done.
static void check_named_files(const Settings *settings) {
    EACH_ARGUMENT (argument, settings) {
        if (argument->option->file_role == NAMES_INPUT_FILE) source_check(argument->text, settings->reading.geometry);
        if (argument->option->file_role == NAMES_OUTPUT_FILE && argument->text == text_of(settings, argument->option))
            check_output_file(settings, argument);
    }
}

static int show(Buffer *text) {
    sink_save(NULL, buffer_span(text));
    buffer_free(text);
    return STATUS_OK;
}

static int show_version(const Program *program) {
    Buffer text = {0};
    buffer_print(&text, "%s %s\n", program->name, lanedoku_version());
    return show(&text);
}

static int show_command_help(const Program *program, const Command *command) {
    enum { HELP_COLUMN = 24 };
    Buffer text = {0};
    buffer_print(&text, "Usage: %s %s [OPTIONS]%s\n\n%s\nOptions:\n", program->name, command->name, command->operands,
                 command->details);
    EACH_OPTION (option, command) {
        size_t start = text.size;
        if (option->letter) buffer_print(&text, "  -%c, ", option->letter);
        buffer_print(&text, "%s--%s %s", option->letter ? "" : "      ", option->name,
                     option->value ? option->value : "");
        if (text.size - start >= HELP_COLUMN) {
            buffer_add_char(&text, '\n');
            start = text.size;
        }
        buffer_print(&text, "%*s%s\n", (int)(HELP_COLUMN - (text.size - start)), "", option->help);
    }
    return show(&text);
}

static int show_program_help(const Program *program) {
    Buffer text = {0};
    buffer_print(&text, "Usage: %s COMMAND [OPTIONS] [FILE...]\n\n%s\n\nCommands:\n", program->name, program->summary);
    int width = 0;
    EACH_COMMAND (command, program)
        if ((int)strlen(command->name) > width) width = (int)strlen(command->name);
    EACH_COMMAND (command, program) buffer_print(&text, "  %-*s  %s\n", width, command->name, command->summary);
    buffer_print(&text,
                 "\nExamples:\n%s\n'%s COMMAND --help' lists a command's options.\n"
                 "Exit status: " EXIT_STATUS_HELP "\n",
                 program->examples, program->name);
    return show(&text);
}

static bool asks_for_help(const char *word) {
    return !strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help");
}

// A name may have two words. Returns NULL where help is asked for after the first.
static const Command *find_command(const Program *program, char *const *words) {
    const char *main_command = program->commands[0]->name, *name = words[0];
    size_t size = strlen(name);
    bool is_first_word = false;
    EACH_COMMAND (command, program) {
        const char *rest = strncmp(name, command->name, size) ? "?" : command->name + size;
        if (*rest == ' ' ? words[1] && !strcmp(words[1], rest + 1) : !*rest && !strchr(name, ' ')) return command;
        is_first_word |= *rest == ' ';
    }
    if (is_first_word && words[1] && asks_for_help(words[1])) return NULL;
    if (is_first_word) fail("%s needs one of its commands; see '%s --help'", name, program->name);
    if (*name == '-')
        fail("the command comes before its options, as in '%s %s %s'; see '%s --help'", program->name, main_command,
             name, program->name);
    if (!access(name, F_OK)) fail("no command given; try '%s %s %s'", program->name, main_command, name);
    if (program->other_commands) fail("there is no command '%s' here; %s", name, program->other_commands);
    fail("unknown command '%s'; see '%s --help'", name, program->name);
}

static bool takes_format(const Command *command) {
    return command_takes(command, &OPTION_FORMAT) || command_takes(command, &OPTION_PUZZLE_FORMAT);
}

static bool is_format_given(const Settings *settings) {
    return is_given(settings, &OPTION_FORMAT) || is_given(settings, &OPTION_PUZZLE_FORMAT);
}

// Parquet and Arrow are written from a table: the user's own with --keep, and else ours as CSV.
static void prepare_columnar_output(Settings *settings) {
    const Command *command = settings->command;
    if (!command_takes(command, &OPTION_KEEP) && !takes_format(command) && !command->reading.keeps_source)
        fail("%s writes no table, so it cannot write %s", command->name, text_of(settings, &OPTION_OUTPUT));
    if (is_format_given(settings) || is_given(settings, &OPTION_JSON))
        fail("the name %s sets the format, so it excludes --format and --json", text_of(settings, &OPTION_OUTPUT));
    if (!settings->keeps_records && takes_format(command)) settings->format = FORMAT_CSV;
}

static void refuse_other_than_grids(const Settings *settings) {
    const char *name = text_of(settings, &OPTION_OUTPUT);
    if (!settings->command->writes_grids)
        fail("%s writes no grids, so it cannot write the array %s", settings->command->name, name);
    if (is_format_given(settings) || settings->keeps_records)
        fail("the name %s sets the format, so it excludes --format and --keep", name);
}

static void settle_output(Settings *settings) {
    if (settings->keeps_records && is_format_given(settings))
        fail("--keep writes the input's own layout, so it excludes --format");
    if (is_given(settings, &OPTION_PREFIX) && !settings->keeps_records) fail("--prefix goes with --keep");
    if (settings->keeps_records && settings->program->distribution) fail("--keep cannot run over MPI; use --shard");
    refuse_binary_name(text_of(settings, &OPTION_OUTPUT));
    settings->writes_array = is_array_name(text_of(settings, &OPTION_OUTPUT));
    if (settings->writes_array) refuse_other_than_grids(settings);
    settings->writes_columnar = is_columnar_name(text_of(settings, &OPTION_OUTPUT));
    if (settings->writes_columnar) prepare_columnar_output(settings);
}

static int run_command(Settings *settings) {
    const Program *program = settings->program;
    const Command *command = settings->command;
    if (is_given(settings, &OPTION_HELP)) return show_command_help(program, command);
    if (is_given(settings, &OPTION_VERSION)) return show_version(program);
    if (settings->file_count && !*command->operands) fail("%s takes no files", command->name);
    settle_output(settings);
    lanedoku_geometry *geometry = settle_geometry(settings);
    if (program->distribution && program->distribution->is_server) settings->is_quiet = true;
    else check_named_files(settings);
    settings->shards_by_file = is_sharded_by_file(settings);
    if (settings->writes_array) npy_write_grids(text_of(settings, &OPTION_OUTPUT), settings->reading.geometry->cells);
    int status = command->run(settings);
    lanedoku_geometry_free(geometry);
    return status;
}

static int dispatch(const Program *program, int argc, char **argv) {
    if (argc < 2) fail("no command given; see '%s --help'", program->name);
    if (!strcmp(argv[1], "--version")) return show_version(program);
    bool wants_help = asks_for_help(argv[1]);
    const Command *command = argv[1 + wants_help] ? find_command(program, argv + 1 + wants_help) : NULL;
    if (!command) return show_program_help(program);
    if (wants_help) return show_command_help(program, command);
    int words = strchr(command->name, ' ') ? 2 : 1;
    Settings settings = {program, command, .reading = command->reading, .shards = 1};
    if (command_takes(command, &OPTION_SEED)) settings.seed = program->seed ? program->seed : fresh_seed();
    parse_options(&settings, argc - words, argv + words);
    int status = run_command(&settings);
    buffer_free(&settings.arguments);
    return status;
}

int program_run(const Program *program, int argc, char **argv) {
    fail_install(program->name);
    int status = dispatch(program, argc, argv);
    replacements_commit();
    fail_stand_down();
    return status;
}
