// The lab folder holds lanedoku-lab, a second program with the classic search methods, N queens and mahjong solitaire.
// Each command has a file, and program.c lists them.
#pragma once

#include "run/run.h"

extern const Command command_solve, command_compare, command_model, command_queens, command_deal, command_decide,
    command_redeal;

// solve and compare share it.
extern const Option OPTION_BUDGET;

// Reads the first `most` puzzles of the input, as 81 values each, and returns how many there were in all.
uint64_t read_puzzles(Run *run, uint64_t most, Buffer *values);
