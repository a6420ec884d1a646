#include "run/chunk.h"

#include "run/kept.h"

// A command that streams writes its output once it holds this much.
enum { HELD_OUTPUT = 2 << 20 };

// A search of about a millisecond is worth starting threads for.
enum { SLICES_BEFORE_THREADS = 8 };

void chunk_clear(Chunk *chunk) {
    chunk->output.size = 0;
    chunk->in_place = span_of("");
    chunk->totals = (Totals){0};
    chunk->first_fields = chunk->last_fields = 0;
    chunk->kept_spans = chunk->kept_records = 0;
    records_clear(&chunk->records);
}

void chunk_free(Chunk *chunk) {
    records_free(&chunk->records);
    buffer_free(&chunk->output);
    for (size_t i = 0; i < sizeof chunk->scratch / sizeof(Buffer); i++) buffer_free(&chunk->scratch[i]);
}

static inline Result result_with_clues(const Chunk *chunk, size_t index, const char *clues) {
    const Records *records = &chunk->records;
    return (Result){chunk->first_record + index, clues, .geometry = records->geometry,
                    .symbols = chunk->settings->writes_array ? SYMBOLS_FROM_ONE : records_symbols(records, index)};
}

Result chunk_result(const Chunk *chunk, size_t index) {
    const Records *records = &chunk->records;
    const SpecialRecord *special = records->specials.size ? records_find_special(records, index) : NULL;
    // Returned at once, the usual result is built in place. Copying it would take as long as writing it.
    if (!special) return result_with_clues(chunk, index, records_slot(records, index));
    Result result = result_with_clues(chunk, index, NULL);
    if (special->is_pencilmarks) result.pencilmarks = special_pencilmarks(records, special);
    else if (special->is_variant) set_variant(&result, records_variant(records, index));
    else result.verdict = verdict_word(LANEDOKU_INVALID);
    return result;
}

void chunk_write(Chunk *chunk, unsigned fields, const Result *result) {
    if (chunk->settings->keeps_records) return kept_write(chunk, fields, result);
    Format format = chunk->settings->format;
    if (!chunk->first_fields) chunk->first_fields = fields;
    else if (fields != chunk->last_fields) write_header(&chunk->output, format, fields);
    chunk->last_fields = fields;
    write_result(&chunk->output, format, fields, result);
}

void chunk_flush(Chunk *chunk, Worker *worker) {
    if (chunk->output.size >= HELD_OUTPUT) chunk->host->write_out(chunk, worker);
}

static void help_until(const Chunk *chunk, Team *team, const bool *is_done, uint64_t *guesses) {
    Worker helper;
    worker_init(&helper, team, &chunk->settings->engine);
    team_lock(team);
    while (!*is_done || !worker_may_leave(&helper)) worker_help(&helper);
    *guesses += helper.effort.guesses;
    team_unlock(team);
    worker_free(&helper);
}

void chunk_run_search(const Chunk *chunk, Worker *worker, bool (*advance)(void *context), void *context) {
    for (int slices = 0; !chunk->unstarted_threads || slices < SLICES_BEFORE_THREADS;
         slices += slices < SLICES_BEFORE_THREADS)
        if (advance(context)) return;
    bool is_done = false;
    uint64_t guesses = 0;
#pragma omp parallel num_threads(1 + chunk->unstarted_threads)
    if (thread_number()) help_until(chunk, worker->team, &is_done, &guesses);
    else {
        while (!advance(context)) continue;
        team_lock(worker->team);
        is_done = true;
        team_wake(worker->team);
        team_unlock(worker->team);
    }
    worker->effort.guesses += guesses;
}

lanedoku_options chunk_options(const Chunk *chunk) {
    lanedoku_options options = chunk->settings->engine;
    options.threads = 1;
    return options;
}

bool chunk_candidates(const Chunk *chunk, size_t index, uint16_t candidates[CELLS]) {
    Result result = chunk_result(chunk, index);
    if (result.clues) record_read(LANEDOKU_TEXT, (const uint8_t *)result.clues, candidates);
    else if (result.pencilmarks) memcpy(candidates, result.pencilmarks, record_size(LANEDOKU_MASKS));
    return result.clues || result.pencilmarks;
}

Puzzles chunk_puzzles(Chunk *chunk) {
    size_t count = chunk->records.count;
    if (!chunk->records.pencilmarks.size) return chunk_slots(chunk, records_slot(&chunk->records, 0));
    uint16_t(*masks)[CELLS] = chunk_scratch(chunk, SCRATCH_MASKS, count * sizeof *masks);
    for (size_t i = 0; i < count; i++)
        if (!chunk_candidates(chunk, i, masks[i])) memset(masks[i], 0xff, sizeof *masks);
    return (Puzzles){LANEDOKU_MASKS, count, (const uint8_t *)masks, sizeof *masks, chunk->records.geometry};
}

const lanedoku_variant *const *chunk_variants(Chunk *chunk) {
    const lanedoku_variant **variants = (const lanedoku_variant **)chunk_scratch(
        chunk, SCRATCH_VARIANTS, chunk->records.count * sizeof(lanedoku_variant *));
    for (size_t i = 0; i < chunk->records.count; i++) variants[i] = records_variant(&chunk->records, i);
    return variants;
}

Puzzles chunk_puzzle(const Chunk *chunk, size_t index) {
    const uint16_t *pencilmarks = chunk_result(chunk, index).pencilmarks;
    if (pencilmarks) return (Puzzles){LANEDOKU_MASKS, 1, (const uint8_t *)pencilmarks, 0, chunk->records.geometry};
    Puzzles all = chunk_slots(chunk, records_slot(&chunk->records, 0));
    return puzzles_part(&all, index, 1);
}

Puzzles chunk_stated_solutions(const Chunk *chunk) {
    const Records *records = &chunk->records;
    size_t cells = (size_t)records_cells(records);
    return (Puzzles){records_encoding(records), records->solutions.size / cells,
                     (const uint8_t *)records->solutions.data, cells, records->geometry};
}
