// A program is a list of commands, and a command has a list of options. The command line, the help, the manual page and
// the shell completion all come from these lists.
#pragma once

#include "run/options.h"

typedef struct Command {
    const char *name, *operands, *summary;
    const char *details;          // with examples
    const Option *const *options; // made with OPTIONS
    ReadOptions reading;          // what it wants of the parser
    bool writes_grids;            // one to a line, so that they can be an array
    bool makes_killers;           // so --rules may name them
    int (*run)(const Settings *settings);
} Command;

#define OPTIONS(...) ((const Option *const[]){__VA_ARGS__, &OPTION_QUIET, &OPTION_HELP, &OPTION_VERSION, NULL})

typedef struct Program {
    const char *name, *summary, *examples;
    const char *other_commands;              // if set, where to find those that it lacks
    const Command *const *commands;          // ends with NULL
    const struct Distribution *distribution; // or NULL
    uint64_t seed;                           // in place of a fresh one, or 0
} Program;

#define EACH_COMMAND(command, program)                                                                                 \
    for (const Command *const *commands_ = (program)->commands, *command; (command = *commands_); commands_++)
#define EACH_OPTION(option, command)                                                                                   \
    for (const Option *const *options_ = (command)->options, *option; (option = *options_); options_++)

#define EXIT_STATUS_HELP "0 all was well, 1 some record failed, 2 bad usage or failed input or output."

// Each program defines it.
extern const Program PROGRAM;

bool command_takes(const Command *command, const Option *option);

// Runs the command that the arguments name, and returns the exit status.
int program_run(const Program *program, int argc, char **argv);
