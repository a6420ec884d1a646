#include "run/pipeline.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/fail.h"
#include "platform/clock.h"
#include "platform/system/system.h"
#include "platform/threads.h"
#include "run/companion.h"
#include "run/kept.h"

// Threads may run this far ahead of a slow chunk.
enum { CHUNKS_PER_THREAD = 4 };

// For a job that grows its chunks. The limit bounds what one thread gets where slow records follow quick ones.
enum { MOST_GROWTH = 32 };
static const double CHUNK_SECONDS = 0.01;

typedef struct Pipeline Pipeline;

// A chunk, with what only the pipeline knows of it.
typedef struct WorkItem {
    Chunk chunk;
    Pipeline *pipeline;
    uint64_t piece_number, number; // A piece gives several chunks if it ends a large document.
    size_t growth;                 // how many of the splitter's pieces make up its piece
    Buffer input;
    Piece piece;
    Parser *early_parser; // has parsed the piece under `guess`, or is NULL
    Dialect guess;
    int64_t lines;
    SinkPiece output;
    struct WorkItem *next_free;
} WorkItem;

struct Pipeline {
    const Settings *settings;
    const Job *job;
    Input *input;
    Output *output;
    Report *report;
    double started;
    int unstarted_threads;

    // The team's lock guards all that follows. A stream belongs to the thread that is reading, the input's parser to
    // the one that is admitting, and the output and the notes to the one that is placing.
    Team team;
    bool is_reading, is_admitting, is_placing;
    uint64_t pieces_taken, pieces_admitted, chunks_admitted, chunks_placed;
    uint64_t next_index; // in the splitter
    size_t growth;       // of the next piece
    bool has_no_more_pieces, has_failed;
    uint64_t lines, records; // admitted so far
    double fraction_admitted;

    // The parser, as it was left by the last admission.
    bool is_at_rest, has_backlog;
    Dialect dialect;

    WorkItem **finished; // by number, modulo `window`
    size_t window;
    WorkItem *free_items;
    uint64_t records_placed;
    double fraction_placed;
    Note notes[NOTE_KINDS];
    char *failure;
};

static WorkItem *item_of(const Chunk *chunk) { return (WorkItem *)((char *)chunk - offsetof(WorkItem, chunk)); }

// `done` is the part of the work on `item` that is finished. Call it without the lock.
static void show_progress(Pipeline *pipeline, const WorkItem *item, size_t done) {
    if (!report_is_due(pipeline->report)) return;
    team_lock(&pipeline->team);
    uint64_t records = pipeline->records_placed + done;
    double share = pipeline->fraction_placed;
    team_unlock(&pipeline->team);
    if (done) share += (item->piece.share - share) * (double)done / (double)item->chunk.records.count;
    report_progress(pipeline->report, records, share, pipeline->started);
}

// Helps other threads until the condition holds, or without a worker just sleeps. Call it with the lock.
static void wait_until(Pipeline *pipeline, Worker *worker, bool (*is_ready)(const Pipeline *, const WorkItem *),
                       const WorkItem *item) {
    while (!(is_ready(pipeline, item) && (!worker || worker_may_leave(worker)))) {
        if (worker) worker_help(worker);
        else condition_wait(&pipeline->team.changed, &pipeline->team.lock, 0);
        if (!worker || !worker->shows_progress) continue;
        team_unlock(&pipeline->team);
        show_progress(pipeline, NULL, 0);
        team_lock(&pipeline->team);
    }
}

// ---- Placing, and what a chunk may ask for

static void place_output(Pipeline *pipeline, WorkItem *item) {
    Output *output = pipeline->output;
    Chunk *chunk = &item->chunk;
    if (!output->fields && (pipeline->input->starts_late || pipeline->input->follows_other_shard))
        output->fields = chunk->first_fields;
    output_start_table(output, chunk->first_fields);
    if (chunk->last_fields) output->fields = chunk->first_fields = chunk->last_fields;
    sink_place(output->sink, &item->output);
}

static void report_records(Pipeline *pipeline, Chunk *chunk) {
    const Records *records = &chunk->records;
    for (size_t i = 0; i < records_special_count(records); i++) {
        const SpecialRecord *special = &records_specials(records)[i];
        if (special_is_invalid(special))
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
    pipeline->failure = failure_of(records, chunk->file, chunk_first_line(chunk));
    // Another thread may be waiting on a pipe for ever. But work that is being done elsewhere must come to its end.
    if (!pipeline->job->extra_threads && !pipeline->settings->survives_bad_files) {
        sink_deliver(pipeline->output->sink, &item_of(chunk)->output);
        fail("%s", pipeline->failure);
    }
}

// Call it with the lock, which it releases meanwhile.
static void place_chunk(Pipeline *pipeline, WorkItem *item) {
    Sink *sink = pipeline->output->sink;
    pipeline->is_placing = true;
    team_unlock(&pipeline->team);
    double began = clock_seconds();
    if (pipeline->job->in_order) {
        pipeline->job->in_order(&item->chunk);
        sink_prepare(sink, &item->output, chunk_output(&item->chunk));
    }
    place_output(pipeline, item);
    report_records(pipeline, &item->chunk);

    team_lock(&pipeline->team);
    pipeline->report->serial_seconds += clock_seconds() - began;
    pipeline->records_placed += item->chunk.records.count;
    pipeline->fraction_placed = item->piece.share;
    pipeline->finished[pipeline->chunks_placed++ % pipeline->window] = NULL;
    pipeline->is_placing = false;
    team_wake(&pipeline->team);
    team_unlock(&pipeline->team);
    sink_deliver(sink, &item->output);

    team_lock(&pipeline->team);
    item->next_free = pipeline->free_items;
    pipeline->free_items = item;
}

static void finish_chunk(Pipeline *pipeline, WorkItem *item) {
    if (pipeline->settings->keeps_records) kept_finish(&item->chunk);
    if (!pipeline->job->in_order) sink_prepare(pipeline->output->sink, &item->output, chunk_output(&item->chunk));
    team_lock(&pipeline->team);
    pipeline->finished[item->number % pipeline->window] = item;
    while (!pipeline->is_placing && (item = pipeline->finished[pipeline->chunks_placed % pipeline->window]))
        place_chunk(pipeline, item);
    team_unlock(&pipeline->team);
}

static bool may_place(const Pipeline *pipeline, const WorkItem *item) {
    return pipeline->chunks_placed == item->number;
}

static bool has_turn(const Chunk *chunk) {
    Pipeline *pipeline = item_of(chunk)->pipeline;
    team_lock(&pipeline->team);
    bool is_next = may_place(pipeline, item_of(chunk));
    team_unlock(&pipeline->team);
    return is_next;
}

static void write_out(Chunk *chunk, Worker *worker) {
    WorkItem *item = item_of(chunk);
    Pipeline *pipeline = item->pipeline;
    sink_prepare(pipeline->output->sink, &item->output, chunk_output(chunk));
    team_lock(&pipeline->team);
    wait_until(pipeline, worker, may_place, item);
    team_unlock(&pipeline->team);
    double began = clock_seconds();
    place_output(pipeline, item);
    sink_deliver(pipeline->output->sink, &item->output);
    chunk->output.size = 0;
    team_lock(&pipeline->team);
    pipeline->report->serial_seconds += clock_seconds() - began;
    team_unlock(&pipeline->team);
}

static void show_chunk_progress(const Chunk *chunk, size_t records_done) {
    show_progress(item_of(chunk)->pipeline, item_of(chunk), records_done);
}

static uint64_t lines_before(const Chunk *chunk) {
    Input *input = item_of(chunk)->pipeline->input;
    return input->count_lines_before ? input->count_lines_before(input) : 0;
}

static const ChunkHost HOST = {has_turn, write_out, show_chunk_progress, lines_before};

// ---- Reading and admitting. Each of these is called with the lock, and releases it for the slow part.

// The item freed last is the likeliest to be in this thread's cache.
static WorkItem *fresh_item(Pipeline *pipeline) {
    WorkItem *item = pipeline->free_items ? pipeline->free_items : must_have(calloc(1, sizeof *item));
    pipeline->free_items = item->next_free;
    item->pipeline = pipeline;
    item->chunk.settings = pipeline->settings;
    item->chunk.context = pipeline->job->context;
    item->chunk.host = &HOST;
    item->chunk.file = pipeline->input->source.name;
    item->chunk.is_output_input = pipeline->input->is_output;
    item->chunk.unstarted_threads = pipeline->unstarted_threads;
    item->chunk.kept_fields = pipeline->input->kept_fields;
    chunk_clear(&item->chunk);
    return item;
}

static void read_piece(Pipeline *pipeline, WorkItem *item) {
    Splitter *splitter = &pipeline->input->splitter;
    item->piece_number = pipeline->pieces_taken++;
    uint64_t index = pipeline->next_index;
    pipeline->next_index += item->growth = pipeline->growth;
    if (splitter->is_seekable) pipeline->has_no_more_pieces = pipeline->next_index >= splitter_count(splitter);
    else pipeline->is_reading = true;
    team_unlock(&pipeline->team);
    // This clock stands still while the thread waits for a pipe.
    double began = splitter->is_seekable ? 0 : thread_seconds();
    item->piece = splitter->is_seekable ? splitter_piece(splitter, index, item->growth, &item->input)
                                        : splitter_next(splitter, item->growth, &item->input);
    team_lock(&pipeline->team);
    if (splitter->is_seekable) return;
    pipeline->report->serial_seconds += thread_seconds() - began;
    pipeline->is_reading = false;
    pipeline->has_no_more_pieces |= item->piece.is_last;
    team_wake(&pipeline->team);
}

static void parse_piece(const Pipeline *pipeline, Parser *parser, WorkItem *item) {
    const Piece *piece = &item->piece;
    PieceEnd end = !piece->is_last || piece->error ? INPUT_GOES_ON
                   : pipeline->input->ends_early   ? PART_ENDS
                                                   : INPUT_ENDS;
    records_clear(&item->chunk.records);
    item->lines = parser_feed(parser, (char *)piece->text.start, span_size(piece->text), end, &item->chunk.records);
}

static WorkItem *take_piece(Pipeline *pipeline) {
    WorkItem *item = fresh_item(pipeline);
    read_piece(pipeline, item);
    if (!pipeline->is_at_rest) return item;
    item->guess = pipeline->dialect;
    team_unlock(&pipeline->team);
    item->early_parser = parser_new(&pipeline->settings->reading, &item->guess);
    parse_piece(pipeline, item->early_parser, item);
    team_lock(&pipeline->team);
    return item;
}

static void parse_in_turn(Pipeline *pipeline, WorkItem *item) {
    Parser **parser = &pipeline->input->parser, *early = item->early_parser;
    item->early_parser = NULL;
    if (pipeline->has_failed) records_clear(&item->chunk.records);
    else if (early && pipeline->is_at_rest && dialects_are_equal(&item->guess, &pipeline->dialect)) {
        Parser *replaced = *parser;
        *parser = early;
        early = replaced;
    } else parse_piece(pipeline, *parser, item);
    parser_free(early);
    if (item->piece.error && !pipeline->has_failed) records_fail(&item->chunk.records, NO_LINE, item->piece.error);
}

// Gives the item its records and their numbers: those of the parser's backlog if it has one, or else its own piece's.
static void admit(Pipeline *pipeline, WorkItem *item) {
    Chunk *chunk = &item->chunk;
    bool takes_backlog = pipeline->has_backlog;
    pipeline->is_admitting = true;
    team_unlock(&pipeline->team);
    double began = clock_seconds();
    if (takes_backlog) item->lines = parser_resume(pipeline->input->parser, &chunk->records);
    else parse_in_turn(pipeline, item);
    if (pipeline->input->companion) companion_state_solutions(pipeline->input->companion, &chunk->records);
    if (pipeline->settings->survives_bad_files && was_asked_to_stop() && !pipeline->has_failed)
        records_fail(&chunk->records, NO_LINE, "the run was stopped");

    team_lock(&pipeline->team);
    if (takes_backlog) item->piece.share = pipeline->fraction_admitted;
    pipeline->fraction_admitted = item->piece.share;
    pipeline->pieces_admitted += !takes_backlog;
    item->number = pipeline->chunks_admitted++;
    chunk->starts_file = item->number == 0;
    chunk->first_line = pipeline->lines + 1;
    chunk->first_record = pipeline->records + 1;
    pipeline->lines += (uint64_t)item->lines;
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
static Step next_step(const Pipeline *pipeline, const WorkItem *held) {
    bool may_admit = !pipeline->is_admitting && pipeline->chunks_admitted - pipeline->chunks_placed < pipeline->window;
    if (pipeline->has_backlog) return may_admit ? STEP_ADMIT_BACKLOG : STEP_WAIT;
    if (held) return may_admit && pipeline->pieces_admitted == held->piece_number ? STEP_ADMIT_PIECE : STEP_WAIT;
    if (!pipeline->has_no_more_pieces) return pipeline->is_reading ? STEP_WAIT : STEP_TAKE_PIECE;
    return pipeline->pieces_admitted == pipeline->pieces_taken && !pipeline->is_admitting &&
                   pipeline->chunks_placed == pipeline->chunks_admitted
               ? STEP_LEAVE
               : STEP_WAIT;
}

static bool has_step(const Pipeline *pipeline, const WorkItem *held) { return next_step(pipeline, held) != STEP_WAIT; }

// Returns NULL once all is written.
static WorkItem *next_chunk(Pipeline *pipeline, Worker *worker, WorkItem **held) {
    WorkItem *item = NULL;
    team_lock(&pipeline->team);
    for (Step step = STEP_WAIT; !item && step != STEP_LEAVE;) {
        wait_until(pipeline, worker, has_step, *held);
        step = next_step(pipeline, *held);
        if (step == STEP_TAKE_PIECE) *held = take_piece(pipeline);
        else if (step == STEP_ADMIT_BACKLOG) item = fresh_item(pipeline);
        else if (step == STEP_ADMIT_PIECE) {
            item = *held;
            *held = NULL;
        }
    }
    if (item) admit(pipeline, item);
    team_unlock(&pipeline->team);
    return item;
}

static void work_on(Pipeline *pipeline, WorkItem *item, Worker *worker) {
    double began = clock_seconds();
    pipeline->job->work(pipeline->settings, &item->chunk, worker);
    if (!pipeline->job->grows_chunks) return;
    double seconds = clock_seconds() - began;
    size_t growth =
        2 * seconds < CHUNK_SECONDS ? 2 * item->growth : (size_t)((double)item->growth * CHUNK_SECONDS / seconds);
    team_lock(&pipeline->team);
    pipeline->growth = growth < 1 ? 1 : growth > MOST_GROWTH ? MOST_GROWTH : growth;
    team_unlock(&pipeline->team);
}

static void run_worker(Pipeline *pipeline) {
    thread_begin();
    Worker worker;
    worker_init(&worker, &pipeline->team, &pipeline->settings->engine);
    worker.shows_progress =
        thread_number() == 0 && pipeline->report->is_interactive && !is_terminal(pipeline->input->source.fd);
    for (WorkItem *item, *held = NULL; (item = next_chunk(pipeline, &worker, &held));) {
        if (item->chunk.records.count) work_on(pipeline, item, &worker);
        finish_chunk(pipeline, item);
        if (worker.shows_progress) show_progress(pipeline, NULL, 0);
    }
    team_lock(&pipeline->team);
    pipeline->report->totals.guesses += worker.effort.guesses;
    team_unlock(&pipeline->team);
    worker_free(&worker);
}

// These threads feed the other MPI ranks. They are plain pthreads, so that OpenMP's limit cannot leave a rank idle.
typedef struct {
    Pipeline *pipeline;
    int number;
    pthread_t thread;
} ExtraThread;

static void *run_extra_thread(void *context) {
    const ExtraThread *extra = context;
    for (WorkItem *item, *held = NULL; (item = next_chunk(extra->pipeline, NULL, &held));) {
        if (item->chunk.records.count) extra->pipeline->job->extra_work(extra->number, &item->chunk);
        finish_chunk(extra->pipeline, item);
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

static void free_items(Pipeline *pipeline) {
    for (WorkItem *item; (item = pipeline->free_items); free(item)) {
        pipeline->free_items = item->next_free;
        chunk_free(&item->chunk);
        buffer_free(&item->input);
        sink_free_piece(pipeline->output->sink, &item->output);
    }
}

char *pipeline_run(const Settings *settings, const Job *job, Input *input, Output *output, Report *report) {
    int threads = job->uses_one_thread ? 1 : options_threads(&settings->engine);
    // Starting threads takes longer than most work on a puzzle that was given as an argument.
    int unstarted = input->source.fd < 0 && !job->extra_threads ? threads - 1 : 0;
    Pipeline pipeline = {settings,
                         job,
                         input,
                         output,
                         report,
                         clock_seconds(),
                         unstarted,
                         .team = TEAM_INITIALIZER,
                         .growth = 1,
                         .records = input->records_before,
                         .window = CHUNKS_PER_THREAD * (size_t)(threads + job->extra_threads),
                         .records_placed = report->totals.records};
    pipeline.finished = must_have(calloc(pipeline.window, sizeof(WorkItem *)));
    run_threads(&pipeline, threads - unstarted);
    report_notes(report, input->source.name, pipeline.notes);
    const Dialect *dialect = parser_dialect(input->parser);
    if (dialect->stated_count && !pipeline.failure && !input->ends_early &&
        (input->records_passed || !input->starts_late))
        report_count(report, input->source.name, (uint64_t)dialect->count_line + 1, dialect->stated_count - 1,
                     pipeline.records - input->records_before + input->records_passed);
    free_items(&pipeline);
    free(pipeline.finished);
    return pipeline.failure;
}
