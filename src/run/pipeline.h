// Takes one input through a job. Every thread takes a piece through all the steps:
//
//     read --> parse --> ADMIT --> work, format and compress --> PLACE --> write
//
// Only the steps in capitals go in input order, one thread at a time, and so does reading from a stream. A thread
// parses before its turn, guessing that the parser will stand between records with the dialect it last had. Admitting
// checks that guess, parses again if it was wrong, and numbers the lines. A finished chunk whose turn to be placed has
// not come is left for the thread that places the one before it. A thread that must wait helps to solve instead: see
// batch/team.h.
#pragma once

#include "run/chunk.h"
#include "run/input.h"
#include "run/output.h"

// Input that cannot be read ends the program, after the results so far are written. Where the settings say to survive
// that, it returns the message, which the caller frees. Otherwise it returns NULL.
char *pipeline_run(const Settings *settings, const Job *job, Input *input, Output *output, Report *report);
