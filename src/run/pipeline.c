#include "run/pipeline.h"

#include <inttypes.h>
#include <omp.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/fail.h"

enum {
    CHUNK_SIZE = 1 << 20, // lanes drain at the end of every chunk, so it should hold many times their number
    HELD_OUTPUT = 2 << 20,
    CHUNKS_PER_THREAD = 4 // how far threads may run ahead of a slow chunk
};

static bool is_server(const Settings *settings) {
    return settings->program->delegate && settings->program->delegate->is_server;
}

static void add_serial_time(Pipeline *pipeline, double since) {
    pipeline->report.serial_seconds += omp_get_wtime() - since;
}

// Helps other threads until the condition holds. Call it with the lock.
static void wait_until(Pipeline *pipeline, Worker *worker, bool (*is_ready)(void *context), void *context) {
    while (!(is_ready(context) && worker_may_leave(worker))) {
        worker_help(worker);
        if (!worker->shows_progress) continue;
        team_unlock(&pipeline->team);
        pipeline_show_progress(pipeline, worker);
        team_lock(&pipeline->team);
    }
}

static bool can_claim(void *context) {
    const Pipeline *pipeline = context;
    return pipeline->has_ended || (!pipeline->is_reading && pipeline->claimed - pipeline->written < pipeline->window);
}

// The chunk freed last is the likeliest to be in this thread's cache.
static Chunk *fresh_chunk(Pipeline *pipeline) {
    Chunk *chunk = pipeline->free_chunks ? pipeline->free_chunks : must_have(calloc(1, sizeof *chunk));
    pipeline->free_chunks = chunk->next_free;
    chunk->pipeline = pipeline, chunk->file = pipeline->source.name;
    chunk->sequence = pipeline->claimed++;
    chunk_clear(chunk);
    return chunk;
}

// Call it with the lock, which it releases. Returns why the input ends too early, or NULL.
static const char *read_chunk(Pipeline *pipeline, Chunk *chunk, Span *text) {
    Source *source = &pipeline->source;
    if (source->is_ranged) {
        off_t from = source->start + (off_t)(chunk->sequence * pipeline->chunk_size),
              to = from + (off_t)pipeline->chunk_size;
        pipeline->has_ended = chunk->is_last = to >= source->size;
        team_unlock(&pipeline->team);
        chunk->share = chunk->is_last ? 1 : (double)(to - source->start) / (double)(source->size - source->start);
        return source_read_range(source, &chunk->input, from, to, text);
    }
    pipeline->is_reading = true;
    team_unlock(&pipeline->team);
    chunk->is_last = !source_read(source, &chunk->input, pipeline->chunk_size, text);
    chunk->share = source->size ? (double)source->consumed / (double)source->size : 0;
    team_lock(&pipeline->team);
    pipeline->is_reading = false, pipeline->has_ended |= chunk->is_last;
    team_wake(&pipeline->team);
    team_unlock(&pipeline->team);
    return chunk->is_last ? source->error : NULL;
}

static bool may_admit(void *context) { return ((Chunk *)context)->pipeline->admitted == ((Chunk *)context)->sequence; }

// Waits for the turn, and leaves the pipeline's parser at the end of the chunk. Returns the number of lines.
static int64_t parse_chunk(Pipeline *pipeline, Chunk *chunk, Span text, const Habits *guess, Worker *worker,
                           double *turn_began) {
    Parser early = {.options = &pipeline->settings->reading, .habits = guess ? *guess : (Habits){0}};
    int64_t lines = guess ? parser_feed(&early, (char *)text.start, span_size(text), &chunk->records) : 0;
    team_lock(&pipeline->team);
    wait_until(pipeline, worker, may_admit, chunk);
    team_unlock(&pipeline->team);
    *turn_began = omp_get_wtime();
    if (guess && pipeline->is_at_rest && habits_equal(guess, &pipeline->habits)) {
        parser_free(&pipeline->parser);
        pipeline->parser = early;
        return lines;
    }
    parser_free(&early);
    records_clear(&chunk->records);
    return parser_feed(&pipeline->parser, (char *)text.start, span_size(text), &chunk->records);
}

// Returns NULL once the file has been shared out.
static Chunk *take_chunk(Pipeline *pipeline, Worker *worker) {
    team_lock(&pipeline->team);
    wait_until(pipeline, worker, can_claim, pipeline);
    if (pipeline->has_ended) return team_unlock(&pipeline->team), NULL;
    Chunk *chunk = fresh_chunk(pipeline);
    Habits habits = pipeline->habits;
    bool can_guess = pipeline->is_at_rest;
    Span text;
    const char *error = read_chunk(pipeline, chunk, &text);

    double turn_began;
    int64_t lines = parse_chunk(pipeline, chunk, text, can_guess ? &habits : NULL, worker, &turn_began);
    if (error) records_fail(&chunk->records, INT64_MIN, "%s", error);
    if (chunk->is_last && is_given(pipeline->settings, &OPTION_SHARD))
        shard_finish(&pipeline->shard, &pipeline->parser);
    if (chunk->is_last) parser_finish(&pipeline->parser);

    team_lock(&pipeline->team);
    chunk->first_line = pipeline->lines + 1, chunk->first_record = pipeline->records + 1;
    pipeline->lines += (uint64_t)lines, pipeline->records += chunk->records.count;
    pipeline->habits = pipeline->parser.habits, pipeline->is_at_rest = parser_is_at_rest(&pipeline->parser);
    pipeline->has_ended |= chunk->records.failure.size > 0;
    pipeline->admitted++;
    add_serial_time(pipeline, turn_began);
    team_wake(&pipeline->team);
    team_unlock(&pipeline->team);
    return chunk;
}

static void start_table(Pipeline *pipeline, unsigned fields) {
    if (!fields || fields == pipeline->fields) return;
    Buffer header = {0};
    write_header(&header, pipeline->settings->format, fields);
    sink_write(&pipeline->sink, buffer_span(&header));
    buffer_free(&header);
    pipeline->fields = fields;
}

static void write_output(Pipeline *pipeline, Chunk *chunk) {
    if (!pipeline->fields && pipeline->shard.records_before) pipeline->fields = chunk->first_fields;
    start_table(pipeline, chunk->first_fields);
    if (chunk->last_fields) pipeline->fields = chunk->first_fields = chunk->last_fields;
    sink_write(&pipeline->sink, chunk_output(chunk));
    chunk->output.size = 0;
}

static void write_chunk(Pipeline *pipeline, Chunk *chunk) {
    const Records *records = &chunk->records;
    if (pipeline->in_order) pipeline->in_order(chunk);
    write_output(pipeline, chunk);
    for (size_t i = 0; i < records_oddity_count(records); i++) {
        const Oddity *oddity = &records_oddities(records)[i];
        if (!oddity->is_pencilmarks)
            report_invalid(&pipeline->report, chunk->file, chunk_line(chunk, oddity->index),
                           oddity_cause(records, oddity));
    }
    if (!pipeline->skipped.count && records->skipped.count)
        pipeline->skipped.first_line = (int64_t)chunk_first_line(chunk) + records->skipped.first_line;
    pipeline->skipped.count += records->skipped.count;
    if (records->failure.size && records->failure_line == INT64_MIN) fail("%s: %s", chunk->file, records->failure.data);
    if (records->failure.size)
        fail("%s:%" PRIu64 ": %s", chunk->file, chunk_first_line(chunk) + (uint64_t)records->failure_line,
             records->failure.data);
    chunk->totals.records = records->count;
    report_add(&pipeline->report, &chunk->totals);
}

static void finish_chunk(Pipeline *pipeline, Chunk *chunk) {
    team_lock(&pipeline->team);
    pipeline->finished[chunk->sequence % pipeline->window] = chunk;
    while (!pipeline->is_writing && (chunk = pipeline->finished[pipeline->written % pipeline->window])) {
        pipeline->is_writing = true;
        team_unlock(&pipeline->team);
        double began = omp_get_wtime();
        write_chunk(pipeline, chunk);
        team_lock(&pipeline->team);
        add_serial_time(pipeline, began);
        pipeline->records_written += chunk->records.count, pipeline->share_written = chunk->share;
        pipeline->finished[pipeline->written++ % pipeline->window] = NULL;
        chunk->next_free = pipeline->free_chunks, pipeline->free_chunks = chunk;
        pipeline->is_writing = false;
        team_wake(&pipeline->team);
    }
    team_unlock(&pipeline->team);
}

static bool may_write(void *context) { return ((Chunk *)context)->pipeline->written == ((Chunk *)context)->sequence; }

void chunk_flush(Chunk *chunk, Worker *worker) {
    Pipeline *pipeline = chunk->pipeline;
    if (chunk->output.size < HELD_OUTPUT) return;
    if (is_server(pipeline->settings)) return pipeline->settings->program->delegate->flush(chunk);
    team_lock(&pipeline->team);
    wait_until(pipeline, worker, may_write, chunk);
    team_unlock(&pipeline->team);
    write_output(pipeline, chunk);
}

bool chunk_has_turn(Chunk *chunk) {
    if (is_server(chunk->pipeline->settings)) return false;
    team_lock(&chunk->pipeline->team);
    bool has_turn = may_write(chunk);
    team_unlock(&chunk->pipeline->team);
    return has_turn;
}

void chunk_write_out(Chunk *chunk) { write_output(chunk->pipeline, chunk); }

void pipeline_show_progress(Pipeline *pipeline, const Worker *worker) {
    if (!worker->shows_progress || !report_is_due(&pipeline->report)) return;
    team_lock(&pipeline->team);
    uint64_t records = pipeline->records_written;
    double share = pipeline->share_written;
    team_unlock(&pipeline->team);
    report_progress(&pipeline->report, records, share, pipeline->file_started);
}

void chunk_progress(const Chunk *chunk, size_t records_done) {
    Pipeline *pipeline = chunk->pipeline;
    double before = pipeline->share_written, part = (double)records_done / (double)chunk->records.count;
    if (report_is_due(&pipeline->report))
        report_progress(&pipeline->report, pipeline->records_written + records_done,
                        before + part * (chunk->share - before), pipeline->file_started);
}

static bool is_all_written(void *context) { return ((Pipeline *)context)->written == ((Pipeline *)context)->claimed; }

static void work_through_file(Pipeline *pipeline) {
    Worker worker;
    worker_init(&worker, &pipeline->team, &pipeline->settings->engine);
    worker.shows_progress =
        omp_get_thread_num() == 0 && pipeline->report.is_interactive && !isatty(pipeline->source.fd);
    for (Chunk *chunk; (chunk = take_chunk(pipeline, &worker));) {
        int delegated = omp_get_thread_num() - pipeline->threads;
        if (chunk->records.count && delegated >= 0)
            pipeline->settings->program->delegate->work(delegated, chunk, &worker);
        else if (chunk->records.count) pipeline->work(pipeline->settings, chunk, &worker);
        finish_chunk(pipeline, chunk);
        pipeline_show_progress(pipeline, &worker);
    }
    team_lock(&pipeline->team);
    wait_until(pipeline, &worker, is_all_written, pipeline);
    pipeline->report.totals.guesses += worker.effort.guesses;
    team_unlock(&pipeline->team);
    worker_free(&worker);
}

static void run_file(Pipeline *pipeline, const char *argument) {
    if (pipeline->report.is_interactive && !strcmp(argument, "-") && isatty(STDIN_FILENO))
        notify("reading puzzles from the keyboard; Ctrl-D ends");
    source_open(&pipeline->source, argument);
    pipeline->parser = (Parser){.options = &pipeline->settings->reading};
    pipeline->lines = pipeline->claimed = pipeline->admitted = pipeline->written = 0;
    pipeline->is_at_rest = pipeline->has_ended = false;
    pipeline->skipped = (Skipped){0};
    pipeline->share_written = 0, pipeline->file_started = omp_get_wtime();
    if (is_given(pipeline->settings, &OPTION_SHARD)) {
        shard_open(&pipeline->shard, pipeline->settings, &pipeline->source, &pipeline->parser,
                   pipeline->numbers_records);
        pipeline->records = pipeline->shard.records_before;
    }
    int threads = pipeline->threads + pipeline->delegated_threads;
#pragma omp parallel num_threads(threads) if (threads > 1)
    work_through_file(pipeline);
    report_skipped(&pipeline->report, pipeline->source.name, pipeline->skipped);
    parser_free(&pipeline->parser);
    source_close(&pipeline->source);
}

void pipeline_open(Pipeline *pipeline, const Settings *settings, unsigned fields) {
    *pipeline = (Pipeline){.settings = settings,
                           .chunk_size = CHUNK_SIZE,
                           .threads = options_threads(&settings->engine),
                           .team = TEAM_INITIALIZER};
    report_start(&pipeline->report, settings);
    pipeline->numbers_records =
        settings->format == FORMAT_CSV || settings->format == FORMAT_JSONL || is_given(settings, &OPTION_SEED);
    if (is_server(settings)) return;
    if (settings->shard) pipeline->fields = fields;
    sink_open(&pipeline->sink, text_of(settings, &OPTION_OUTPUT));
    start_table(pipeline, fields);
}

void pipeline_run_files(Pipeline *pipeline, ChunkWork work, char *const *files, size_t count) {
    pipeline->work = work;
    const Delegate *delegate = pipeline->settings->program->delegate;
    if (is_given(pipeline->settings, &OPTION_SHARD) && count > 1)
        fail("--shard takes one file, since the parts of several would not join in order");
    if (is_server(pipeline->settings)) delegate->serve(pipeline);
    pipeline->delegated_threads = delegate ? delegate->enlist() : 0;
    pipeline->window = CHUNKS_PER_THREAD * (size_t)(pipeline->threads + pipeline->delegated_threads);
    pipeline->finished = must_have(calloc(pipeline->window, sizeof(Chunk *)));
    for (size_t i = 0; i < count; i++) run_file(pipeline, files[i]);
    for (Chunk *chunk; (chunk = pipeline->free_chunks); chunk_free(chunk)) pipeline->free_chunks = chunk->next_free;
    free(pipeline->finished);
}

void pipeline_run(Pipeline *pipeline, ChunkWork work) {
    const Settings *settings = pipeline->settings;
    if (settings->file_count) pipeline_run_files(pipeline, work, settings->files, (size_t)settings->file_count);
    else pipeline_run_files(pipeline, work, (char *[]){"-"}, 1);
}

int pipeline_close(Pipeline *pipeline) {
    sink_close(&pipeline->sink);
    return report_finish(&pipeline->report);
}

int pipeline_main(const Settings *settings, unsigned fields, size_t chunk_size, ChunkWork work) {
    Pipeline pipeline;
    pipeline_open(&pipeline, settings, fields);
    if (chunk_size) pipeline.chunk_size = chunk_size;
    pipeline_run(&pipeline, work);
    return pipeline_close(&pipeline);
}
