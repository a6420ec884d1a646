// Chooses the columns of a Parquet or Arrow file that a command needs, so that no other is read.
#pragma once

#include "run/input.h"
#include "run/options.h"

// Asks the input's reader for them, and changes `options` to fit the JSON Lines that will come. Returns whether a
// second column of puzzles is left unread, with no name to choose between them.
bool request_columns(Input *input, const Settings *settings, ReadOptions *options);
