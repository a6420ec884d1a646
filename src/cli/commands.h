// The cli folder holds the commands of the lanedoku program, each in a file with its own options and help.
// program.c lists them.
#pragma once

#include "run/program.h"

extern const Command command_solve, command_count, command_check, command_score, command_candidates, command_convert,
    command_canon, command_shuffle, command_dedupe, command_filter, command_generate, command_minimize, command_near,
    command_unavoidable, command_hunt, command_rate, command_explain, command_print, command_bench, command_info;

// count and solve --all share it.
extern const Option OPTION_LIMIT;

// The puzzle of the help's examples.
#define EXAMPLE_PUZZLE "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"

// solve --all
int list_solutions(const Settings *settings);
