// Read, work, write: every thread takes a chunk of input through all three.
//
//     claim --> read --> parse --> ADMIT --> work and format --> WRITE
//
// Only the steps in capitals go in input order, one thread at a time. A thread parses before its turn, guessing that
// the parser will stand between records with the habits it last had. Admitting checks that guess, parses again if it
// was wrong, and numbers the lines. A finished chunk whose turn to be written has not come is left for the thread that
// writes the one before it. A thread that must wait helps to solve instead: see batch/team.h.
#pragma once

#include "batch/team.h"
#include "io/sink.h"
#include "io/source.h"
#include "run/report.h"
#include "run/shard.h"

// For commands that take microseconds a puzzle, so that a short file still keeps every thread busy.
enum { SMALL_CHUNK = 64 << 10 };

enum {
    SCRATCH_COUNTS,
    SCRATCH_VERDICTS,
    SCRATCH_PENCILMARK_COUNTS,
    SCRATCH_PENCILMARK_SOLUTIONS,
    SCRATCH_SOLUTIONS,
    SCRATCH_COMMAND,
    SCRATCHES
};

typedef struct Pipeline Pipeline;

typedef struct Chunk {
    Pipeline *pipeline;
    const char *file;
    uint64_t first_line, first_record; // both count from 1, and lines from the shard's start
    Records records;

    Buffer output;                      // for the command to fill,
    Span in_place;                      // or else to point at bytes within `records`
    Totals totals;                      // for the command to add its verdicts to
    unsigned first_fields, last_fields; // see chunk_write
    Buffer scratch[SCRATCHES];

    uint64_t sequence;
    Buffer input;
    bool is_last;
    double share; // of the file, up to this chunk's end
    struct Chunk *next_free;
} Chunk;

typedef void (*ChunkWork)(const Settings *settings, Chunk *chunk, Worker *worker);

// Lets other processes do the work on chunks. They run the same command, as servers.
typedef struct Delegate {
    bool is_server;
    int (*enlist)(void);                                    // returns how many threads they have
    void (*work)(int thread, Chunk *chunk, Worker *worker); // on one of those threads
    void (*serve)(Pipeline *pipeline);                      // a server's whole run; it does not return
    void (*flush)(Chunk *chunk);
} Delegate;

struct Pipeline {
    const Settings *settings;
    ChunkWork work;
    void (*in_order)(Chunk *chunk); // if set, the last step of each chunk's work, just before it is written
    void *context;                  // the command's own
    size_t chunk_size;
    int threads;
    bool numbers_records; // the work uses their numbers, which a shard must then count up to
    unsigned fields;      // of the last header
    Sink sink;
    Report report;

    Team team; // its lock guards all below, except that a turn owns the source, the parser or the sink
    Source source;
    Shard shard;
    int delegated_threads;
    Parser parser;
    Habits habits; // the parser's when it was last admitted to
    bool is_at_rest;
    uint64_t lines, records;             // admitted, of this file and of all
    uint64_t claimed, admitted, written; // chunks of this file
    bool is_reading, is_writing, has_ended;
    Chunk **finished; // by sequence, modulo `window`
    size_t window;
    Chunk *free_chunks;
    Skipped skipped;
    uint64_t records_written;
    double share_written, file_started;
};

// Opens the output, and writes the header that `fields` call for, unless they are 0.
void pipeline_open(Pipeline *pipeline, const Settings *settings, unsigned fields);
// Passes every chunk of every input to `work`.
void pipeline_run(Pipeline *pipeline, ChunkWork work);
void pipeline_run_files(Pipeline *pipeline, ChunkWork work, char *const *files, size_t count);
// Completes the output, and returns the exit status.
int pipeline_close(Pipeline *pipeline);

// All three. A `chunk_size` of 0 suits solving.
int pipeline_main(const Settings *settings, unsigned fields, size_t chunk_size, ChunkWork work);

// Adds a result to the output, under a new header if its fields are not those of the one before.
void chunk_write(Chunk *chunk, unsigned fields, const Result *result);

// For output without bound: if there is much, waits for the chunk's turn and writes it.
void chunk_flush(Chunk *chunk, Worker *worker);

// Whether all earlier chunks are written. From then on any one thread at a time may call chunk_write_out.
bool chunk_has_turn(Chunk *chunk);
void chunk_write_out(Chunk *chunk);

static inline void *chunk_scratch(Chunk *chunk, int which, size_t size) {
    return buffer_room(&chunk->scratch[which], size);
}

// Does nothing unless this thread shows progress and it is time to.
void pipeline_show_progress(Pipeline *pipeline, const Worker *worker);

// For work that is slow within a chunk, on a pipeline with one thread.
void chunk_progress(const Chunk *chunk, size_t records_done);

// The options for a library call on one chunk.
lanedoku_options chunk_options(const Chunk *chunk);

static inline uint64_t chunk_first_line(const Chunk *chunk) {
    return shard_lines_before(&chunk->pipeline->shard) + chunk->first_line;
}

static inline uint64_t chunk_line(const Chunk *chunk, size_t index) {
    return chunk_first_line(chunk) + (uint64_t)records_line(&chunk->records, index);
}

static inline Span chunk_output(const Chunk *chunk) {
    return span_size(chunk->in_place) ? chunk->in_place : buffer_span(&chunk->output);
}

void chunk_clear(Chunk *chunk);
void chunk_free(Chunk *chunk);

// A record's number and puzzle, or the verdict `invalid`.
Result chunk_result(const Chunk *chunk, size_t index);

// A record's clues or pencilmarks. Returns false if it is invalid.
bool chunk_candidates(const Chunk *chunk, size_t index, uint16_t candidates[CELLS]);
