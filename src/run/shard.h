// One part of a file of lines. A line belongs to the part in whose range of bytes it starts.
#pragma once

#include "io/source.h"
#include "run/program.h"

typedef struct {
    Source before; // the file up to this part
    bool is_last;

    uint64_t records_before;
    uint64_t lines_before; // 0 until someone asks
} Shard;

// Narrows the source to this part, and lets the parser read the file's header. Only `counts_records` makes it parse all
// that comes before.
void shard_open(Shard *shard, const Settings *settings, Source *source, Parser *parser, bool counts_records);

// Call it before parser_finish.
void shard_finish(const Shard *shard, Parser *parser);

uint64_t shard_count_lines(Shard *shard);

// Any thread may call it.
static inline uint64_t shard_lines_before(Shard *shard) {
    uint64_t lines = __atomic_load_n(&shard->lines_before, __ATOMIC_RELAXED);
    return lines || shard->before.size == shard->before.start ? lines : shard_count_lines(shard);
}
