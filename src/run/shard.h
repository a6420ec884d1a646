// One part of a file of lines. A line belongs to the part in whose range of bytes it starts.
#pragma once

#include "run/input.h"
#include "run/options.h"

// Narrows the input to the part that the settings name, and lets its parser read the file's header. Only
// `counts_records` makes it parse all that comes before.
void narrow_to_shard(Input *input, const Settings *settings, bool counts_records);

// Whether shards take whole files, as they do where there are several or the one is not plain text.
bool is_sharded_by_file(const Settings *settings);

// The command's files that this process takes. A shard has those whose middles lie in its part of all their bytes.
typedef struct {
    int first, end;
} FileRange;

FileRange files_of_shard(const Settings *settings);
