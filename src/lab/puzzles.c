#include "lab/commands.h"

typedef struct {
    uint64_t most, count;
    Buffer *values;
} Collection;

static void count_invalid(const Settings *settings, Chunk *chunk, Worker *worker) {
    (void)settings;
    (void)worker;
    chunk->totals.verdicts[LANEDOKU_INVALID] = records_special_count(&chunk->records);
}

static void collect(Chunk *chunk) {
    Collection *collection = chunk->context;
    uint8_t values[CELLS];
    for (size_t i = 0; i < chunk->records.count; i++)
        if (values_read(LANEDOKU_TEXT, (const uint8_t *)records_slot(&chunk->records, i), values) &&
            collection->count++ < collection->most)
            buffer_add(collection->values, values, CELLS);
}

uint64_t read_puzzles(Run *run, uint64_t most, Buffer *values) {
    Collection collection = {most, 0, values};
    run_inputs(run, (Job){.work = count_invalid, .in_order = collect, .context = &collection});
    return collection.count;
}
