// A chunk is a piece of the input as a command sees it: its records, and room for their results.
#pragma once

#include "batch/each.h"
#include "batch/team.h"
#include "run/report.h"

enum {
    SCRATCH_COUNTS,
    SCRATCH_VERDICTS,
    SCRATCH_PENCILMARK_COUNTS,
    SCRATCH_PENCILMARK_SOLUTIONS,
    SCRATCH_VARIANTS,
    SCRATCH_VARIANT_COUNTS,
    SCRATCH_VARIANT_SOLUTIONS,
    SCRATCH_SOLUTIONS,
    SCRATCH_MASKS,
    SCRATCH_KEYS,
    SCRATCH_COMMAND,
    SCRATCHES
};

typedef struct Chunk Chunk;

// What a chunk needs from whoever made it.
typedef struct {
    bool (*has_turn)(const Chunk *chunk);
    void (*write_out)(Chunk *chunk, Worker *worker);
    void (*show_progress)(const Chunk *chunk, size_t records_done);
    uint64_t (*lines_before)(const Chunk *chunk); // that `first_line` leaves out
} ChunkHost;

struct Chunk {
    const Settings *settings;
    void *context; // the command's own
    const ChunkHost *host;

    const char *file;
    bool starts_file;
    bool is_output_input;              // The output will replace that file.
    int unstarted_threads;             // that chunk_run_search may start
    unsigned kept_fields;              // the results that --keep adds to each record
    uint64_t first_line, first_record; // Both count from 1. Use chunk_line for the first.
    Records records;

    Buffer output;                      // The command fills this,
    Span in_place;                      // or else points this at bytes within `records`.
    Totals totals;                      // The command adds its verdicts.
    bool needs_only_unique;             // of the solutions that search_chunk finds
    unsigned first_fields, last_fields; // See chunk_write.
    size_t kept_spans, kept_records;    // written so far, with --keep
    Buffer scratch[SCRATCHES];
};

// What a command does with its input.
typedef struct {
    void (*work)(const Settings *settings, Chunk *chunk, Worker *worker); // on any thread
    void (*in_order)(Chunk *chunk); // If set, it sees each chunk just before that is written.
    void *context;
    size_t chunk_size;    // in bytes of input; 0 suits solving
    bool grows_chunks;    // while the work is quick, since its cost for a record is not known beforehand
    bool uses_one_thread; // since the work on one chunk has threads of its own
    bool numbers_records; // The work uses their numbers, which a shard must then count up to.

    // These threads take chunks like the others, but have the work done elsewhere.
    int extra_threads;
    void (*extra_work)(int thread, Chunk *chunk);
} Job;

// For commands that take microseconds a puzzle, so that a short file still keeps every thread busy.
enum { SMALL_CHUNK = 64 << 10 };

// A record's number and puzzle, or the verdict `invalid`.
Result chunk_result(const Chunk *chunk, size_t index);

// A classic record's clues or pencilmarks. Returns false if it is invalid.
bool chunk_candidates(const Chunk *chunk, size_t index, uint16_t candidates[CELLS]);

// Grids in the records' encoding, a slot's size apart.
static inline Puzzles chunk_slots(const Chunk *chunk, const char *slots) {
    const Records *records = &chunk->records;
    return (Puzzles){records_encoding(records), records->count, (const uint8_t *)slots, records_slot_size(records),
                     records->geometry};
}

// All records for one library call: their slots, or masks if any has pencilmarks. An invalid record stays invalid.
Puzzles chunk_puzzles(Chunk *chunk);

// There a variant is invalid too. This has the variants, and NULL for each other record.
const lanedoku_variant *const *chunk_variants(Chunk *chunk);

// One record, as chunk_puzzles gives it.
Puzzles chunk_puzzle(const Chunk *chunk, size_t index);

// The stated solutions, up to the last. One that is not a grid is invalid.
Puzzles chunk_stated_solutions(const Chunk *chunk);

static inline uint64_t chunk_first_line(const Chunk *chunk) {
    return chunk->host->lines_before(chunk) + chunk->first_line;
}

static inline uint64_t chunk_line(const Chunk *chunk, size_t index) {
    return chunk_first_line(chunk) + (uint64_t)records_line(&chunk->records, index);
}

// The options for a library call on one chunk.
lanedoku_options chunk_options(const Chunk *chunk);

static inline void *chunk_scratch(Chunk *chunk, int which, size_t size) {
    return buffer_room(&chunk->scratch[which], size);
}

// Adds a result to the output, under a new header if its fields are not those of the one before. With --keep it
// adds the user's record, with the result in it.
void chunk_write(Chunk *chunk, unsigned fields, const Result *result);

// For output without bound: if there is much, waits for the chunk's turn and writes it. Meanwhile `worker`, which may
// be NULL, helps other threads.
void chunk_flush(Chunk *chunk, Worker *worker);

// Whether all earlier chunks are written. From then on any one thread at a time may call chunk_write_out.
static inline bool chunk_has_turn(const Chunk *chunk) { return chunk->host->has_turn(chunk); }
static inline void chunk_write_out(Chunk *chunk) { chunk->host->write_out(chunk, NULL); }

// Calls `advance`, which does a slice of a search, until that returns true. If the search proves long, the chunk's
// unstarted threads help with it.
void chunk_run_search(const Chunk *chunk, Worker *worker, bool (*advance)(void *context), void *context);

// Does nothing unless this worker shows progress and it is time to.
static inline void chunk_show_progress(const Chunk *chunk, const Worker *worker, size_t records_done) {
    if (worker->shows_progress) chunk->host->show_progress(chunk, records_done);
}

static inline Span chunk_output(const Chunk *chunk) {
    return span_size(chunk->in_place) ? chunk->in_place : buffer_span(&chunk->output);
}

void chunk_clear(Chunk *chunk);
void chunk_free(Chunk *chunk);
