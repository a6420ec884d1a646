// A second file that holds the solutions or the predictions: its record i belongs to record i of the input.
#pragma once

#include "run/input.h"

typedef struct Companion Companion;

// The file is read with the command's options, and the column of solutions, if one is chosen, is that of its records.
// Failure ends the program.
Companion *companion_open(const Settings *settings, const char *argument);

// States the next solutions for the records, or else fails them.
void companion_state_solutions(Companion *companion, Records *records);

// With `expects_end`, it returns a message if records are left, which the caller frees; and otherwise NULL.
char *companion_close(Companion *companion, bool expects_end);
