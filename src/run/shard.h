// One part of a file of lines. A line belongs to the part in whose range of bytes it starts.
#pragma once

#include "run/input.h"
#include "run/options.h"

// Narrows the input to the part that the settings name, and lets its parser read the file's header. Only
// `counts_records` makes it parse all that comes before.
void narrow_to_shard(Input *input, const Settings *settings, bool counts_records);
