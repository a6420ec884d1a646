// solve --all. One puzzle's solutions must stay together and may be endless, so they stream.
//
// A puzzle starts on one thread. Once its chunk is the next to be written, idle threads join in. Each thread gathers
// solutions in a list of its own, formats them, and then adds the text to the chunk under a lock.
#include <stdlib.h>

#include "cli/commands.h"
#include "io/fail.h"
#include "platform/memory.h"
#include "platform/threads.h"
#include "run/search.h"

enum { FIELDS = FIELD_PUZZLE | FIELD_VERDICT | FIELD_SOLUTION, LIST_SIZE = 2048 * CELLS };

typedef struct {
    alignas(STATE_ALIGNMENT) Buffer solutions; // Threads do not share a cache line.
    Buffer text;
} ThreadList;

typedef struct {
    Format format;
    Chunk *chunk;
    Worker *worker;
    ThreadList *lists; // by thread
    int threads;
    Lock lock; // guards the chunk's output

    // Of the present record.
    Result result;
    size_t cells;
    uint64_t limit, listed; // `listed` is atomic, and may pass the limit
    Block *block;
} Listing;

static void write_entry(Buffer *out, Format format, const Result *result) {
    if (format == FORMAT_GRID) buffer_add_text(out, "# ");
    if (format == FORMAT_LINE || format == FORMAT_GRID) {
        buffer_add_number(out, result->record);
        buffer_add_char(out, format == FORMAT_LINE ? '\t' : '\n');
    }
    write_result(out, format, FIELDS, result);
}

// Writes as many of a list's solutions as the limit still allows.
static void write_list(Listing *listing, ThreadList *list, const char *verdict) {
    Result result = listing->result;
    result.verdict = verdict;
    uint64_t count = list->solutions.size / listing->cells;
    uint64_t before = __atomic_fetch_add(&listing->listed, count, __ATOMIC_RELAXED);
    for (uint64_t i = 0; i < count && before + i < listing->limit; i++) {
        result.solution = list->solutions.data + i * listing->cells;
        write_entry(&list->text, listing->format, &result);
    }
    lock_take(&listing->lock);
    buffer_add(&listing->chunk->output, list->text.data, list->text.size);
    if (!listing->block->is_private) chunk_write_out(listing->chunk);
    lock_release(&listing->lock);
    list->solutions.size = list->text.size = 0;
}

static void visit(void *context, size_t puzzle, const char *solution) {
    (void)puzzle;
    Listing *listing = context;
    ThreadList *list = &listing->lists[thread_number()];
    buffer_add(&list->solutions, solution, listing->cells);
    // A full list proves the verdict. The last list waits until the search has given one.
    if (list->solutions.size >= LIST_SIZE) write_list(listing, list, verdict_word(LANEDOKU_MULTIPLE));
}

// Until its turn a chunk can only hold its output or wait. A helper must never wait so, since the chunk that has the
// turn may be that helper's own.
static bool advance(void *context) {
    const Listing *listing = context;
    Chunk *chunk = listing->chunk;
    Worker *worker = listing->worker;
    Block *block = listing->block;
    if (block_advance(block, worker)) return true;
    chunk_show_progress(chunk, worker, 0);
    if (block->is_private) block->is_private = !chunk_has_turn(chunk);
    if (!block->is_private) return false;
    Worker spare; // `worker` holds this search, so another one helps the earlier chunks meanwhile.
    worker_init(&spare, worker->team, &chunk->settings->engine);
    spare.shows_progress = worker->shows_progress;
    chunk_flush(chunk, &spare);
    worker->effort.guesses += spare.effort.guesses;
    worker_free(&spare);
    return false;
}

static lanedoku_verdict list_record(const Settings *settings, Listing *listing, Worker *worker, size_t index) {
    Chunk *chunk = listing->chunk;
    Result *result = &listing->result;
    *result = chunk_result(chunk, index);
    uint64_t count, guesses;
    Request request = request_for(chunk_puzzle(chunk, index), listing->limit, settings->engine.max_guesses);
    if (result->variant)
        request = (Request){.limit = request.limit, .budget = request.budget, .count = 1, .variants = &result->variant};
    listing->cells = (size_t)geometry_or_classic(result->geometry)->cells;
    Results results = {&count, &guesses, .visit = visit, .visit_context = listing};
    Block block;
    listing->listed = 0;
    listing->block = &block;
    block_start(&block, worker, &request, &results);
    block.is_private = true;
    chunk_run_search(chunk, worker, advance, listing);
    if (team_is_out_of_memory(worker->team)) must_succeed(LANEDOKU_ERROR_MEMORY);

    lanedoku_verdict verdict = verdict_of(&request, &results, 0);
    bool is_proven = listing->limit > 1 && (verdict == LANEDOKU_UNIQUE || count > 1);
    const char *word = is_proven ? verdict_word(count > 1 ? LANEDOKU_MULTIPLE : LANEDOKU_UNIQUE) : NULL;
    for (int thread = 0; thread < listing->threads; thread++)
        if (listing->lists[thread].solutions.size) write_list(listing, &listing->lists[thread], word);
    listing->block = NULL;
    if (verdict != LANEDOKU_UNIQUE && verdict != LANEDOKU_MULTIPLE) {
        result->verdict = verdict_word(verdict);
        write_entry(&chunk->output, listing->format, result);
    }
    chunk_flush(chunk, worker);
    return verdict;
}

static void list_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    Listing listing = {.format = settings->format,
                       .chunk = chunk,
                       .worker = worker,
                       .threads = threads_running() + chunk->unstarted_threads,
                       .lock = LOCK_INITIALIZER,
                       .limit = request_limit(number_of(settings, &OPTION_LIMIT))};
    size_t size = (size_t)listing.threads * sizeof(ThreadList);
    listing.lists = memset(must_have(aligned_new(alignof(ThreadList), size)), 0, size);
    for (size_t i = 0; i < chunk->records.count; i++)
        chunk->totals.verdicts[list_record(settings, &listing, worker, i)]++;
    chunk->totals.unanswered = chunk->totals.verdicts[LANEDOKU_NONE];
    for (int thread = 0; thread < listing.threads; thread++) {
        buffer_free(&listing.lists[thread].solutions);
        buffer_free(&listing.lists[thread].text);
    }
    aligned_free(listing.lists);
}

int list_solutions(const Settings *settings) {
    Run run;
    run_open(&run, settings, FIELDS);
    run.report.stops_at_one = number_of(settings, &OPTION_LIMIT) == 1;
    run_inputs(&run, (Job){.work = list_chunk, .chunk_size = SMALL_CHUNK, .numbers_records = true});
    return run_close(&run);
}
