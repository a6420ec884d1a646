#include "cli/commands.h"

static const Command *const COMMANDS[] = {&command_solve,  &command_count,       &command_check,
                                          &command_score,  &command_candidates,  &command_convert,
                                          &command_canon,  &command_shuffle,     &command_dedupe,
                                          &command_filter, &command_generate,    &command_minimize,
                                          &command_near,   &command_unavoidable, &command_hunt,
                                          &command_rate,   &command_explain,     &command_print,
                                          &command_bench,  &command_info,        NULL};

const Program PROGRAM = {
    .name = "lanedoku",
    .summary = "Solves, verifies, composes and rates Sudoku puzzles by the million. It reads lines, grids, CSV, JSON\n"
               "and XML, compressed or not. No FILE, or -, is standard input.",
    .examples = "  lanedoku solve corpora/minimal.txt -o solutions.txt\n"
                "  lanedoku check corpora/minimal.txt\n"
                "  lanedoku solve " EXAMPLE_PUZZLE "\n",
    .commands = COMMANDS};
