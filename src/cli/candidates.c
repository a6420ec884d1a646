#include "cli/commands.h"
#include "io/fail.h"
#include "run/search.h"

static const Option OPTION_LEGAL = {"legal", .help = "print the digits that no clue rules out, and solve nothing"};

enum { FIELDS = FIELD_PUZZLE | FIELD_VERDICT | FIELD_CANDIDATES };

static unsigned fields_of(const Settings *settings) {
    return is_given(settings, &OPTION_LEGAL) ? FIELDS & ~FIELD_VERDICT : FIELDS;
}

// A variant's slot is invalid, and the call for variants writes nothing but a verdict for any other record.
static void find_candidates(Chunk *chunk, bool is_legal, uint16_t *masks, size_t stride, uint8_t *verdicts) {
    size_t count = chunk->records.count;
    lanedoku_options options = chunk_options(chunk);
    Puzzles puzzles = chunk_puzzles(chunk);
    must_succeed(lanedoku_candidates_batch(&options, puzzles.geometry, puzzles.encoding, count, puzzles.records,
                                           puzzles.stride, is_legal, masks, stride, verdicts));
    if (!chunk->records.variants.size) return;
    // A chunk that is one puzzle is mostly the whole input, and may have every thread.
    if (count == 1) options.threads = chunk->settings->engine.threads;
    const lanedoku_variant *const *variants = chunk_variants(chunk);
    uint8_t *others = chunk_scratch(chunk, SCRATCH_COUNTS, count);
    must_succeed(lanedoku_variant_candidates_batch(&options, count, variants, is_legal, masks, stride, others));
    for (size_t i = 0; i < count; i++)
        if (variants[i]) verdicts[i] = others[i];
}

static void candidates_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    (void)worker;
    size_t count = chunk->records.count,
           cells = chunk->records.variants.size ? MOST_CELLS : (size_t)records_cells(&chunk->records);
    bool is_legal = is_given(settings, &OPTION_LEGAL);
    uint16_t *masks = chunk_scratch(chunk, SCRATCH_COMMAND, count * cells * sizeof *masks);
    uint8_t *verdicts = chunk_scratch(chunk, SCRATCH_VERDICTS, count);
    find_candidates(chunk, is_legal, masks, cells * sizeof *masks, verdicts);
    for (size_t i = 0; i < count; i++) {
        Result result = chunk_result(chunk, i);
        bool is_searched = !is_legal || verdicts[i] == LANEDOKU_INVALID;
        if (is_searched) result.verdict = verdict_word(verdicts[i]);
        if (!is_searched || verdicts[i] == LANEDOKU_UNIQUE || verdicts[i] == LANEDOKU_MULTIPLE)
            result.candidates = masks + i * cells;
        chunk->totals.verdicts[verdicts[i]] += is_searched;
        chunk_write(chunk, fields_of(settings), &result);
    }
    chunk->totals.unanswered = chunk->totals.verdicts[LANEDOKU_NONE];
}

static int execute(const Settings *settings) {
    refuse_together(settings, &OPTION_LEGAL, &OPTION_MAX_GUESSES);
    return run_job(settings, fields_of(settings), (Job){.work = candidates_chunk, .chunk_size = SMALL_CHUNK});
}

const Command command_candidates = {
    .name = "candidates",
    .operands = " [FILE...]",
    .summary = "print the digits that each cell has in some solution",
    .details = "Prints pencilmarks for each puzzle: 729 characters at 9x9, with a dot for each digit that no solution\n"
               "has in that cell. A puzzle without solutions gives none, invalid or unknown.\n\n"
               "Examples:\n"
               "  lanedoku candidates corpora/multiple.txt -o candidates.txt\n"
               "  lanedoku candidates --legal --format grid " EXAMPLE_PUZZLE "\n",
    .options = OPTIONS(&OPTION_LEGAL, VARIANT_INPUT_OPTIONS, INPUT_OPTIONS, OUTPUT_OPTIONS, KEEP_OPTIONS, RUN_OPTIONS,
                       SEARCH_OPTIONS),
    .reading = {.reads_variants = true},
    .run = execute};
