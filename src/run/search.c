#include "run/search.h"

#include <inttypes.h>

#include "io/fail.h"

char *spare_slots(Chunk *chunk) {
    return chunk_scratch(chunk, SCRATCH_SOLUTIONS, chunk->records.count * records_slot_size(&chunk->records));
}

static size_t record_of_pencilmarks(const Records *records, size_t place) {
    const SpecialRecord *special = records_specials(records);
    while (!special->is_pencilmarks || special->place != place) special++;
    return special->index;
}

// A long count tells how far it has got, on the progress line and if it is interrupted.
static void note_count(Chunk *chunk, const Block *block) {
    if (block->limit <= 2) return;
    const Search *root = &block->root.search;
    size_t puzzle = __atomic_load_n(&block->current, __ATOMIC_RELAXED);
    uint64_t count = __atomic_load_n(&root->results.counts[puzzle], __ATOMIC_RELAXED);
    if (count <= 2 || count >= root->request.limit || !chunk_has_turn(chunk)) return;
    size_t index = root->request.encoding == LANEDOKU_MASKS ? record_of_pencilmarks(&chunk->records, puzzle) : puzzle;
    note_progress("record %" PRIu64 " has at least %" PRIu64 " solutions", chunk->first_record + index, count);
}

typedef struct {
    Chunk *chunk;
    Worker *worker;
    Block block;
} ChunkSearch;

static bool advance(void *context) {
    ChunkSearch *running = context;
    if (block_advance(&running->block, running->worker)) return true;
    note_count(running->chunk, &running->block);
    chunk_show_progress(running->chunk, running->worker, 0);
    return false;
}

static void search(Chunk *chunk, Worker *worker, const Request *request, const Results *results) {
    ChunkSearch running = {chunk, .worker = worker};
    block_start(&running.block, worker, request, results);
    chunk_run_search(chunk, worker, advance, &running);
    if (team_is_out_of_memory(worker->team)) must_succeed(LANEDOKU_ERROR_MEMORY);
}

static Results results_in(Chunk *chunk, int scratch, size_t count) {
    uint64_t *numbers = chunk_scratch(chunk, scratch, 2 * count * sizeof *numbers);
    return (Results){.counts = numbers, .guesses = numbers + count};
}

// Pencilmarks lie apart from the slots, so they are a second request, whose results then go to their records' places.
static void search_pencilmarks(Chunk *chunk, Worker *worker, Request request, const Results *by_record) {
    const Records *records = &chunk->records;
    request.encoding = LANEDOKU_MASKS;
    request.records = (const uint8_t *)records->pencilmarks.data;
    request.stride = record_size(LANEDOKU_MASKS);
    request.count = records_pencilmark_count(records);
    Results results = results_in(chunk, SCRATCH_PENCILMARK_COUNTS, request.count);
    results.solution_stride = request.stride;
    if (by_record->solutions)
        results.solutions = chunk_scratch(chunk, SCRATCH_PENCILMARK_SOLUTIONS, records->pencilmarks.size);
    search(chunk, worker, &request, &results);
    for (size_t i = 0; i < records_special_count(records); i++) {
        SpecialRecord special = records_specials(records)[i];
        if (!special.is_pencilmarks) continue;
        by_record->counts[special.index] = results.counts[special.place];
        if (request.budget) by_record->guesses[special.index] = results.guesses[special.place];
        if (results.solutions && results.counts[special.place])
            record_write(LANEDOKU_TEXT, (const uint16_t *)results.solutions + special.place * CELLS,
                         by_record->solutions + special.index * SLOT);
    }
}

// So do variants, whose solutions stay apart, since they may be larger than a slot.
static void search_variants(Chunk *chunk, Worker *worker, const Request *others, const Results *by_record) {
    size_t count = others->count;
    Request request = {
        .limit = others->limit, .budget = others->budget, .count = count, .variants = chunk_variants(chunk)};
    Results results = results_in(chunk, SCRATCH_VARIANT_COUNTS, count);
    results.solution_stride = MOST_CELLS;
    if (by_record->solutions) results.solutions = chunk_scratch(chunk, SCRATCH_VARIANT_SOLUTIONS, count * MOST_CELLS);
    search(chunk, worker, &request, &results);
    for (size_t i = 0; i < count; i++) {
        if (!request.variants[i]) continue;
        by_record->counts[i] = results.counts[i];
        if (request.budget) by_record->guesses[i] = results.guesses[i];
    }
}

Answers search_chunk(const Settings *settings, Chunk *chunk, Worker *worker, uint64_t limit, char *solutions) {
    size_t count = chunk->records.count;
    Request request =
        request_for(chunk_slots(chunk, records_slot(&chunk->records, 0)), limit, settings->engine.max_guesses);
    request.is_known_valid = !records_special_count(&chunk->records);
    Results results = results_in(chunk, SCRATCH_COUNTS, count);
    results.solutions = (uint8_t *)solutions;
    results.solution_stride = request.stride;
    results.stores_only_unique = chunk->needs_only_unique;
    search(chunk, worker, &request, &results);
    if (chunk->records.pencilmarks.size) search_pencilmarks(chunk, worker, request, &results);
    if (chunk->records.variants.size) search_variants(chunk, worker, &request, &results);

    uint8_t *restrict verdicts = chunk_scratch(chunk, SCRATCH_VERDICTS, count);
    // The usual verdicts are numbered as counts are, and then these loops run in vectors.
    const uint64_t *restrict counts = results.counts;
    uint64_t all = 0;
    uint8_t most = request.limit == 1 ? LANEDOKU_UNIQUE : LANEDOKU_MULTIPLE;
    for (size_t i = 0; i < count; i++) {
        verdicts[i] = (uint8_t)counts[i] < most ? (uint8_t)counts[i] : most;
        all |= counts[i];
    }
    bool is_usual = all <= UINT8_MAX && !request.budget;
    for (size_t i = 0; i < count && !is_usual; i++) verdicts[i] = (uint8_t)verdict_of(&request, &results, i);
    for (int verdict = 0; verdict < VERDICTS; verdict++)
        chunk->totals.verdicts[verdict] +=
            count_char((Span){(char *)verdicts, (char *)verdicts + count}, (char)verdict);
    return (Answers){verdicts, results.counts, request.limit};
}

const char *verdict_word_if_proven(lanedoku_verdict verdict, uint64_t limit) {
    return verdict == LANEDOKU_UNIQUE && limit == 1 ? NULL : verdict_word(verdict);
}

Searched chunk_searched(Chunk *chunk) {
    return (Searched){chunk_puzzles(chunk), chunk_slots(chunk, chunk->scratch[SCRATCH_SOLUTIONS].data),
                      (const uint8_t *)chunk->scratch[SCRATCH_VERDICTS].data};
}
