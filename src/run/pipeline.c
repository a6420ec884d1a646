#include "run/pipeline.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/fail.h"
#include "platform/clock.h"
#include "platform/system/system.h"
#include "platform/threads.h"
#include "run/kept.h"

// Threads may run this far ahead of a slow chunk.
enum { CHUNKS_PER_THREAD = 4 };

typedef struct Pipeline Pipeline;

// A chunk, with what only the pipeline knows of it.
typedef struct Parcel {
    Chunk chunk;
    Pipeline *pipeline;
    uint64_t piece_number, number; // A piece gives several chunks if it ends a large document.
    Buffer input;
    Piece piece;
    Parser *early_parser; // has parsed the piece under `guess`, or is NULL
    Dialect guess;
    int64_t lines;
    SinkPiece output;
    struct Parcel *next_free;
} Parcel;

struct Pipeline {
    const Settings *settings;
    const Job *job;
    Input *input;
    Output *output;
    Report *report;
    double started;

    // The team's lock guards all that follows. A stream belongs to the thread that is reading, the input's parser to
    // the one that is admitting, and the output and the notes to the one that is placing.
    Team team;
    bool is_reading, is_admitting, is_placing;
    uint64_t pieces_taken, pieces_admitted, chunks_admitted, chunks_placed;
    bool has_no_more_pieces, has_failed;
    uint64_t lines, records; // admitted so far
    double share_admitted;

    // The parser, as it was left by the last admission.
    bool is_at_rest, has_backlog;
    Dialect dialect;

    Parcel **finished; // by number, modulo `window`
    size_t window;
    Parcel *free_parcels;
    uint64_t records_placed;
    double share_placed;
    Note notes[NOTE_KINDS];
    char *failure;
};

static Parcel *parcel_of(const Chunk *chunk) { return (Parcel *)((char *)chunk - offsetof(Parcel, chunk)); }

// `done` is the part of the work on `parcel` that is finished. Call it without the lock.
static void show_progress(Pipeline *pipeline, const Parcel *parcel, size_t done) {
    if (!report_is_due(pipeline->report)) return;
    team_lock(&pipeline->team);
    uint64_t records = pipeline->records_placed + done;
    double share = pipeline->share_placed;
    team_unlock(&pipeline->team);
    if (done) share += (parcel->piece.share - share) * (double)done / (double)parcel->chunk.records.count;
    report_progress(pipeline->report, records, share, pipeline->started);
}

// Helps other threads until the condition holds, or without a worker just sleeps. Call it with the lock.
static void wait_until(Pipeline *pipeline, Worker *worker, bool (*is_ready)(const Pipeline *, const Parcel *),
                       const Parcel *parcel) {
    while (!(is_ready(pipeline, parcel) && (!worker || worker_may_leave(worker)))) {
        if (worker) worker_help(worker);
        else condition_wait(&pipeline->team.changed, &pipeline->team.lock, 0);
        if (!worker || !worker->shows_progress) continue;
        team_unlock(&pipeline->team);
        show_progress(pipeline, NULL, 0);
        team_lock(&pipeline->team);
    }
}

// ---- Placing, and what a chunk may ask for

static void place_output(Pipeline *pipeline, Parcel *parcel) {
    Output *output = pipeline->output;
    Chunk *chunk = &parcel->chunk;
    if (!output->fields && pipeline->input->starts_late) output->fields = chunk->first_fields;
    output_start_table(output, chunk->first_fields);
    if (chunk->last_fields) output->fields = chunk->first_fields = chunk->last_fields;
    sink_place(output->sink, &parcel->output);
}

static void report_records(Pipeline *pipeline, Chunk *chunk) {
    const Records *records = &chunk->records;
    for (size_t i = 0; i < records_special_count(records); i++) {
        const SpecialRecord *special = &records_specials(records)[i];
        if (!special->is_pencilmarks)
            report_invalid(pipeline->report, chunk->file, chunk_line(chunk, special->index),
                           special_cause(records, special));
    }
    for (int kind = 0; kind < NOTE_KINDS; kind++) {
        Note note = records->notes[kind];
        if (note.count)
            note_add(&pipeline->notes[kind], note.count, (int64_t)chunk_first_line(chunk) + note.first_line);
    }
    chunk->totals.records = records->count;
    report_add(pipeline->report, &chunk->totals);
    if (!records->failure.size) return;
    pipeline->failure =
        records->failure_line == NO_LINE
            ? text_print("%s: %s", chunk->file, records->failure.data)
            : text_print("%s:%" PRIu64 ": %s", chunk->file, chunk_first_line(chunk) + (uint64_t)records->failure_line,
                         records->failure.data);
    // Another thread may be waiting on a pipe for ever. But work that is being done elsewhere must come to its end.
    if (!pipeline->job->extra_threads) {
        sink_deliver(pipeline->output->sink, &parcel_of(chunk)->output);
        fail("%s", pipeline->failure);
    }
}

// Call it with the lock, which it releases meanwhile.
static void place_chunk(Pipeline *pipeline, Parcel *parcel) {
    Sink *sink = pipeline->output->sink;
    pipeline->is_placing = true;
    team_unlock(&pipeline->team);
    double began = clock_seconds();
    if (pipeline->job->in_order) {
        pipeline->job->in_order(&parcel->chunk);
        sink_prepare(sink, &parcel->output, chunk_output(&parcel->chunk));
    }
    place_output(pipeline, parcel);
    report_records(pipeline, &parcel->chunk);

    team_lock(&pipeline->team);
    pipeline->report->serial_seconds += clock_seconds() - began;
    pipeline->records_placed += parcel->chunk.records.count;
    pipeline->share_placed = parcel->piece.share;
    pipeline->finished[pipeline->chunks_placed++ % pipeline->window] = NULL;
    pipeline->is_placing = false;
    team_wake(&pipeline->team);
    team_unlock(&pipeline->team);
    sink_deliver(sink, &parcel->output);

    team_lock(&pipeline->team);
    parcel->next_free = pipeline->free_parcels;
    pipeline->free_parcels = parcel;
}

static void finish_chunk(Pipeline *pipeline, Parcel *parcel) {
    if (pipeline->settings->keeps_records) kept_finish(&parcel->chunk);
    if (!pipeline->job->in_order) sink_prepare(pipeline->output->sink, &parcel->output, chunk_output(&parcel->chunk));
    team_lock(&pipeline->team);
    pipeline->finished[parcel->number % pipeline->window] = parcel;
    while (!pipeline->is_placing && (parcel = pipeline->finished[pipeline->chunks_placed % pipeline->window]))
        place_chunk(pipeline, parcel);
    team_unlock(&pipeline->team);
}

static bool may_place(const Pipeline *pipeline, const Parcel *parcel) {
    return pipeline->chunks_placed == parcel->number;
}

static bool has_turn(const Chunk *chunk) {
    Pipeline *pipeline = parcel_of(chunk)->pipeline;
    team_lock(&pipeline->team);
    bool is_next = may_place(pipeline, parcel_of(chunk));
    team_unlock(&pipeline->team);
    return is_next;
}

static void write_out(Chunk *chunk, Worker *worker) {
    Parcel *parcel = parcel_of(chunk);
    Pipeline *pipeline = parcel->pipeline;
    sink_prepare(pipeline->output->sink, &parcel->output, chunk_output(chunk));
    team_lock(&pipeline->team);
    wait_until(pipeline, worker, may_place, parcel);
    team_unlock(&pipeline->team);
    double began = clock_seconds();
    place_output(pipeline, parcel);
    sink_deliver(pipeline->output->sink, &parcel->output);
    chunk->output.size = 0;
    team_lock(&pipeline->team);
    pipeline->report->serial_seconds += clock_seconds() - began;
    team_unlock(&pipeline->team);
}

static void show_chunk_progress(const Chunk *chunk, size_t records_done) {
    show_progress(parcel_of(chunk)->pipeline, parcel_of(chunk), records_done);
}

static uint64_t lines_before(const Chunk *chunk) {
    Input *input = parcel_of(chunk)->pipeline->input;
    return input->count_lines_before ? input->count_lines_before(input) : 0;
}

static const ChunkHost HOST = {has_turn, write_out, show_chunk_progress, lines_before};

// ---- Reading and admitting. Each of these is called with the lock, and releases it for the slow part.

// The parcel freed last is the likeliest to be in this thread's cache.
static Parcel *fresh_parcel(Pipeline *pipeline) {
    Parcel *parcel = pipeline->free_parcels ? pipeline->free_parcels : must_have(calloc(1, sizeof *parcel));
    pipeline->free_parcels = parcel->next_free;
    parcel->pipeline = pipeline;
    parcel->chunk.settings = pipeline->settings;
    parcel->chunk.context = pipeline->job->context;
    parcel->chunk.host = &HOST;
    parcel->chunk.file = pipeline->input->source.name;
    chunk_clear(&parcel->chunk);
    return parcel;
}

static void read_piece(Pipeline *pipeline, Parcel *parcel) {
    Splitter *splitter = &pipeline->input->splitter;
    parcel->piece_number = pipeline->pieces_taken++;
    if (splitter->is_seekable) pipeline->has_no_more_pieces = pipeline->pieces_taken == splitter_count(splitter);
    else pipeline->is_reading = true;
    team_unlock(&pipeline->team);
    // This clock stands still while the thread waits for a pipe.
    double began = splitter->is_seekable ? 0 : thread_seconds();
    parcel->piece = splitter->is_seekable ? splitter_piece(splitter, parcel->piece_number, &parcel->input)
                                          : splitter_next(splitter, &parcel->input);
    team_lock(&pipeline->team);
    if (splitter->is_seekable) return;
    pipeline->report->serial_seconds += thread_seconds() - began;
    pipeline->is_reading = false;
    pipeline->has_no_more_pieces |= parcel->piece.is_last;
    team_wake(&pipeline->team);
}

static void parse_piece(const Pipeline *pipeline, Parser *parser, Parcel *parcel) {
    const Piece *piece = &parcel->piece;
    PieceEnd end = !piece->is_last || piece->error ? INPUT_GOES_ON
                   : pipeline->input->ends_early   ? PART_ENDS
                                                   : INPUT_ENDS;
    records_clear(&parcel->chunk.records);
    parcel->lines = parser_feed(parser, (char *)piece->text.start, span_size(piece->text), end, &parcel->chunk.records);
}

static Parcel *take_piece(Pipeline *pipeline) {
    Parcel *parcel = fresh_parcel(pipeline);
    read_piece(pipeline, parcel);
    if (!pipeline->is_at_rest) return parcel;
    parcel->guess = pipeline->dialect;
    team_unlock(&pipeline->team);
    parcel->early_parser = parser_new(&pipeline->settings->reading, &parcel->guess);
    parse_piece(pipeline, parcel->early_parser, parcel);
    team_lock(&pipeline->team);
    return parcel;
}

static void parse_in_turn(Pipeline *pipeline, Parcel *parcel) {
    Parser **parser = &pipeline->input->parser, *early = parcel->early_parser;
    parcel->early_parser = NULL;
    if (pipeline->has_failed) records_clear(&parcel->chunk.records);
    else if (early && pipeline->is_at_rest && dialects_are_equal(&parcel->guess, &pipeline->dialect)) {
        Parser *replaced = *parser;
        *parser = early;
        early = replaced;
    } else parse_piece(pipeline, *parser, parcel);
    parser_free(early);
    if (parcel->piece.error && !pipeline->has_failed)
        records_fail(&parcel->chunk.records, NO_LINE, parcel->piece.error);
}

// Gives the parcel its records and their numbers: those of the parser's backlog if it has one, or else its own piece's.
static void admit(Pipeline *pipeline, Parcel *parcel) {
    Chunk *chunk = &parcel->chunk;
    bool takes_backlog = pipeline->has_backlog;
    pipeline->is_admitting = true;
    team_unlock(&pipeline->team);
    double began = clock_seconds();
    if (takes_backlog) parcel->lines = parser_resume(pipeline->input->parser, &chunk->records);
    else parse_in_turn(pipeline, parcel);

    team_lock(&pipeline->team);
    if (takes_backlog) parcel->piece.share = pipeline->share_admitted;
    pipeline->share_admitted = parcel->piece.share;
    pipeline->pieces_admitted += !takes_backlog;
    parcel->number = pipeline->chunks_admitted++;
    chunk->starts_file = parcel->number == 0;
    chunk->first_line = pipeline->lines + 1;
    chunk->first_record = pipeline->records + 1;
    pipeline->lines += (uint64_t)parcel->lines;
    pipeline->records += chunk->records.count;
    pipeline->has_failed |= chunk->records.failure.size > 0;
    pipeline->has_no_more_pieces |= pipeline->has_failed;
    pipeline->has_backlog = !pipeline->has_failed && parser_has_backlog(pipeline->input->parser);
    pipeline->is_at_rest = parser_is_at_rest(pipeline->input->parser);
    pipeline->dialect = *parser_dialect(pipeline->input->parser);
    pipeline->is_admitting = false;
    pipeline->report->serial_seconds += clock_seconds() - began;
    team_wake(&pipeline->team);
}

// ---- The threads

typedef enum { STEP_WAIT, STEP_ADMIT_BACKLOG, STEP_ADMIT_PIECE, STEP_TAKE_PIECE, STEP_LEAVE } Step;

// `held` is the piece that this thread has read and not yet admitted, or NULL.
static Step next_step(const Pipeline *pipeline, const Parcel *held) {
    bool may_admit = !pipeline->is_admitting && pipeline->chunks_admitted - pipeline->chunks_placed < pipeline->window;
    if (pipeline->has_backlog) return may_admit ? STEP_ADMIT_BACKLOG : STEP_WAIT;
    if (held) return may_admit && pipeline->pieces_admitted == held->piece_number ? STEP_ADMIT_PIECE : STEP_WAIT;
    if (!pipeline->has_no_more_pieces) return pipeline->is_reading ? STEP_WAIT : STEP_TAKE_PIECE;
    return pipeline->pieces_admitted == pipeline->pieces_taken && !pipeline->is_admitting &&
                   pipeline->chunks_placed == pipeline->chunks_admitted
               ? STEP_LEAVE
               : STEP_WAIT;
}

static bool has_step(const Pipeline *pipeline, const Parcel *held) { return next_step(pipeline, held) != STEP_WAIT; }

// Returns NULL once all is written.
static Parcel *next_chunk(Pipeline *pipeline, Worker *worker, Parcel **held) {
    Parcel *parcel = NULL;
    team_lock(&pipeline->team);
    for (Step step = STEP_WAIT; !parcel && step != STEP_LEAVE;) {
        wait_until(pipeline, worker, has_step, *held);
        step = next_step(pipeline, *held);
        if (step == STEP_TAKE_PIECE) *held = take_piece(pipeline);
        else if (step == STEP_ADMIT_BACKLOG) parcel = fresh_parcel(pipeline);
        else if (step == STEP_ADMIT_PIECE) {
            parcel = *held;
            *held = NULL;
        }
    }
    if (parcel) admit(pipeline, parcel);
    team_unlock(&pipeline->team);
    return parcel;
}

static void run_worker(Pipeline *pipeline) {
    Worker worker;
    worker_init(&worker, &pipeline->team, &pipeline->settings->engine);
    worker.shows_progress =
        thread_number() == 0 && pipeline->report->is_interactive && !is_terminal(pipeline->input->source.fd);
    for (Parcel *parcel, *held = NULL; (parcel = next_chunk(pipeline, &worker, &held));) {
        const ReadOptions *reading = &pipeline->settings->reading;
        if (reading->geometry && !needs_general_readers(reading))
            records_generalize(&parcel->chunk.records, reading->geometry);
        if (parcel->chunk.records.count) pipeline->job->work(pipeline->settings, &parcel->chunk, &worker);
        finish_chunk(pipeline, parcel);
        if (worker.shows_progress) show_progress(pipeline, NULL, 0);
    }
    team_lock(&pipeline->team);
    pipeline->report->totals.guesses += worker.effort.guesses;
    team_unlock(&pipeline->team);
    worker_free(&worker);
}

// These are not OpenMP's, so that a limit on its threads does not leave the far ends without work.
typedef struct {
    Pipeline *pipeline;
    int number;
    pthread_t thread;
} ExtraThread;

static void *run_extra_thread(void *context) {
    const ExtraThread *extra = context;
    for (Parcel *parcel, *held = NULL; (parcel = next_chunk(extra->pipeline, NULL, &held));) {
        if (parcel->chunk.records.count) extra->pipeline->job->extra_work(extra->number, &parcel->chunk);
        finish_chunk(extra->pipeline, parcel);
    }
    return NULL;
}

static void run_threads(Pipeline *pipeline, int threads) {
    int extra_count = pipeline->job->extra_threads;
    ExtraThread *extras = must_have(calloc((size_t)extra_count + 1, sizeof *extras));
    for (int i = 0; i < extra_count; i++) {
        extras[i] = (ExtraThread){pipeline, .number = i};
        int error = pthread_create(&extras[i].thread, NULL, run_extra_thread, &extras[i]);
        if (error) fail("cannot start a thread: %s", strerror(error));
    }
#pragma omp parallel num_threads(threads) if (threads > 1)
    run_worker(pipeline);
    for (int i = 0; i < extra_count; i++) pthread_join(extras[i].thread, NULL);
    free(extras);
}

static void free_parcels(Pipeline *pipeline) {
    for (Parcel *parcel; (parcel = pipeline->free_parcels); free(parcel)) {
        pipeline->free_parcels = parcel->next_free;
        chunk_free(&parcel->chunk);
        buffer_free(&parcel->input);
        sink_free_piece(pipeline->output->sink, &parcel->output);
    }
}

void pipeline_run(const Settings *settings, const Job *job, Input *input, Output *output, Report *report) {
    int threads = job->uses_one_thread ? 1 : options_threads(&settings->engine);
    Pipeline pipeline = {settings,
                         job,
                         input,
                         output,
                         report,
                         clock_seconds(),
                         .team = TEAM_INITIALIZER,
                         .records = input->records_before,
                         .window = CHUNKS_PER_THREAD * (size_t)(threads + job->extra_threads),
                         .records_placed = report->totals.records};
    pipeline.finished = must_have(calloc(pipeline.window, sizeof(Parcel *)));
    run_threads(&pipeline, threads);
    if (pipeline.failure) fail("%s", pipeline.failure);
    report_notes(report, input->source.name, pipeline.notes);
    free_parcels(&pipeline);
    free(pipeline.finished);
}
