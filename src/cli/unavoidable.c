#include <inttypes.h>

#include "cli/commands.h"
#include "run/search.h"

static const Option OPTION_MAX_SIZE = {"max-size",
                                       "N",
                                       .help = "list the sets of up to N cells: 4 to 16 (default 12)",
                                       .least = 4,
                                       .most = LANEDOKU_LARGEST_UNAVOIDABLE,
                                       .default_number = 12};
static const Option OPTION_SET_FORMAT = {"format", "line|csv|jsonl", .help = "of the output (default line)"};

enum { AS_LINES, AS_CSV, AS_JSONL };
enum { GRIDS_CHUNK = 1 << 10 }; // One grid takes milliseconds.

typedef struct {
    Chunk *chunk;
    uint64_t format, record;
} Listing;

static void write_json(Buffer *out, uint64_t record, const uint8_t *cells, size_t size) {
    buffer_print(out, "{\"record\":%" PRIu64 ",\"size\":%zu,\"cells\":[", record, size);
    for (size_t i = 0; i < size; i++) buffer_print(out, "%s\"r%dc%d\"", i ? "," : "", CELL_NAME(cells[i]));
    buffer_add_text(out, "]}\n");
}

static int write_set(void *context, const uint8_t *cells, size_t size) {
    const Listing *listing = context;
    Buffer *out = &listing->chunk->output;
    if (listing->format == AS_JSONL) {
        write_json(out, listing->record, cells, size);
        return 0;
    }
    char separator = listing->format == AS_CSV ? ',' : '\t';
    buffer_print(out, "%" PRIu64 "%c%zu", listing->record, separator, size);
    for (size_t i = 0; i < size; i++) buffer_print(out, "%cr%dc%d", i ? ' ' : separator, CELL_NAME(cells[i]));
    buffer_add_char(out, '\n');
    return 0;
}

static void write_verdict(const Listing *listing, lanedoku_verdict verdict) {
    Buffer *out = &listing->chunk->output;
    if (listing->format == AS_JSONL)
        write_result(out, FORMAT_JSONL, FIELD_VERDICT, &(Result){listing->record, .verdict = verdict_word(verdict)});
    else
        buffer_print(out, "%" PRIu64 "%s%s\n", listing->record, listing->format == AS_CSV ? ",," : "\t",
                     verdict_word(verdict));
}

static void list_chunk(const Settings *settings, Chunk *chunk, Worker *worker) {
    char *solutions = spare_slots(chunk);
    Answers answers = search_chunk(settings, chunk, worker, 2, solutions);
    lanedoku_options options = chunk_options(chunk);
    for (size_t i = 0; i < chunk->records.count; i++) {
        Listing listing = {chunk, number_of(settings, &OPTION_SET_FORMAT), chunk->first_record + i};
        if (answers.verdicts[i] == LANEDOKU_UNIQUE)
            must_succeed(lanedoku_unavoidable(&options, LANEDOKU_TEXT, solutions + i * SLOT,
                                              (int)number_of(settings, &OPTION_MAX_SIZE), write_set, &listing));
        else write_verdict(&listing, answers.verdicts[i]);
        chunk->totals.unanswered += answers.verdicts[i] == LANEDOKU_NONE || answers.verdicts[i] == LANEDOKU_MULTIPLE;
    }
}

static int execute(const Settings *settings) {
    Run run;
    run_open(&run, settings, 0);
    if (number_of(settings, &OPTION_SET_FORMAT) == AS_CSV && !settings->shard)
        sink_write(run.output.sink, span_of("record,size,cells\n"));
    run_inputs(&run, (Job){.work = list_chunk, .chunk_size = GRIDS_CHUNK, .numbers_records = true});
    return run_close(&run);
}

const Command command_unavoidable = {
    .name = "unavoidable",
    .operands = " [FILE...]",
    .summary = "list the sets of cells in which a grid needs a clue",
    .details = "An unavoidable set is a set of cells whose digits can be rearranged into another valid grid. This\n"
               "lists all the minimal ones of each full grid, or of each puzzle's solution, smallest first. A line\n"
               "has the record's number, the size and the cells. A puzzle that is not unique gets its verdict.\n\n"
               "Examples:\n"
               "  lanedoku unavoidable --max-size 6 " EXAMPLE_PUZZLE "\n",
    .options = OPTIONS(&OPTION_MAX_SIZE, INPUT_OPTIONS, &OPTION_OUTPUT, &OPTION_SET_FORMAT, RUN_OPTIONS),
    .run = execute};
