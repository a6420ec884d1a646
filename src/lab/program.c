#include "lab/commands.h"

static const Command *const COMMANDS[] = {&command_solve, &command_compare, &command_model,  &command_queens,
                                          &command_deal,  &command_decide,  &command_redeal, NULL};

const Program PROGRAM = {.name = "lanedoku-lab",
                         .summary =
                             "The classic search methods side by side, on Sudoku, N queens and mahjong solitaire.",
                         .examples = "  lanedoku-lab solve --method anneal --seed 1 corpora/easy.txt\n"
                                     "  lanedoku-lab queens --count 12\n"
                                     "  lanedoku-lab mahjong deal -n 10 | lanedoku-lab mahjong check\n",
                         .commands = COMMANDS};
