// solve --all. One puzzle's solutions must stay together and may be endless, so they stream from the masks engine.
#include "cli/commands.h"
#include "run/pipeline.h"

enum { FIELDS = FIELD_PUZZLE | FIELD_VERDICT | FIELD_SOLUTION };

typedef struct {
    Format format;
    Chunk *chunk;
    Worker *worker;
    Result result;
    char latest[CELLS]; // held back until the verdict is known
} Listing;

static void write_entry(Listing *listing) {
    Buffer *out = &listing->chunk->output;
    if (listing->format == FORMAT_GRID) buffer_add_text(out, "# ");
    if (listing->format == FORMAT_LINE || listing->format == FORMAT_GRID) {
        buffer_add_number(out, listing->result.record);
        buffer_add_char(out, listing->format == FORMAT_LINE ? '\t' : '\n');
    }
    write_result(out, listing->format, FIELDS, &listing->result);
    chunk_flush(listing->chunk, listing->worker);
}

static void visit(void *context, const char solution[CELLS]) {
    Listing *listing = context;
    if (listing->result.solution) listing->result.verdict = verdict_word(LANEDOKU_MULTIPLE), write_entry(listing);
    memcpy(listing->latest, solution, CELLS);
    listing->result.solution = listing->latest;
}

static lanedoku_verdict list_record(const Settings *settings, Chunk *chunk, Worker *worker, size_t index) {
    uint64_t count = 0, spent = 0;
    Result result = chunk_result(chunk, index);
    const void *puzzle = result.pencilmarks ? (const void *)result.pencilmarks : records_slot(&chunk->records, index);
    Listing listing = {settings->format, chunk, worker, result, {0}};
    Request request = {result.pencilmarks ? LANEDOKU_MASKS : LANEDOKU_TEXT, request_limit(NUMBER_OF(settings, LIMIT)),
                       settings->engine.max_guesses, puzzle, .count = 1};
    Results results = {&count, &spent, .visit = visit, .visit_context = &listing};
    MasksState state;
    Search search = search_new(&request, &results, &state);
    worker->kernel->masks.start(&search);
    while (!worker->kernel->masks.advance(&search)) continue;
    worker->effort.guesses += search.effort.guesses;

    lanedoku_verdict verdict = verdict_of(&request, &results, 0);
    if (listing.result.solution) {
        if (verdict == LANEDOKU_UNIQUE && request.limit > 1) listing.result.verdict = verdict_word(verdict);
        write_entry(&listing);
    }
    if (verdict != LANEDOKU_UNIQUE && verdict != LANEDOKU_MULTIPLE) {
        listing.result.solution = NULL, listing.result.verdict = verdict_word(verdict);
        write_entry(&listing);
    }
    return verdict;
}

static void list_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    for (size_t i = 0; i < chunk->records.count; i++) chunk->totals.verdicts[list_record(settings, chunk, worker, i)]++;
    chunk->totals.withheld = chunk->totals.verdicts[LANEDOKU_NONE];
}

int list_solutions(const Settings *settings) { return pipeline_main(settings, FIELDS, SMALL_CHUNK, list_chunk); }
