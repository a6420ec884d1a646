// Threads make the keys; the classes are numbered, and the records kept or dropped, in input order.
#include <inttypes.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "corpus/classes.h"
#include "io/fail.h"
#include "run/run.h"

static const Option OPTION_EXACT = {"exact", .help = "compare the cells as they stand, so that isomorphs differ"};
static const Option OPTION_AGAINST = {"against", "FILE", .help = "also drop what occurs in FILE; may be repeated",
                                      .file_role = NAMES_INPUT_FILE};
static const Option OPTION_DUPLICATES = {"duplicates",
                                         .help = "list what is dropped: its place, its puzzle and its twin's place"};

// Lines are numbered on through all files, so that one number is a place.
typedef struct {
    const char *name;
    uint64_t lines_before;
} File;

typedef struct {
    lanedoku_classes *classes;
    uint64_t class_count, last_place;
    Buffer files, places; // the place of each class's first record, for --duplicates
    Buffer header;        // the last one written
    bool is_training, kept_last;
    uint64_t dropped;
} Dedupe;

static void make_keys(const Settings *settings, Chunk *chunk, Worker *worker) {
    (void)settings, (void)worker;
    const Dedupe *dedupe = chunk->context;
    lanedoku_options options = chunk_options(chunk);
    Puzzles puzzles = {LANEDOKU_TEXT, chunk->records.count, (const uint8_t *)records_slot(&chunk->records, 0), SLOT};
    ClassKey *keys = chunk_scratch(chunk, SCRATCH_COMMAND, puzzles.count * sizeof *keys);
    must_succeed(classes_make_keys(&options, dedupe->classes, puzzles, keys));
    chunk->totals.verdicts[LANEDOKU_INVALID] = records_special_count(&chunk->records);
}

static const File *last_file(const Dedupe *dedupe) {
    return (const File *)(dedupe->files.data + dedupe->files.size) - 1;
}

static void write_duplicate(const Dedupe *dedupe, Chunk *chunk, size_t index, uint64_t number) {
    uint64_t place = ((const uint64_t *)dedupe->places.data)[number];
    const File *file = last_file(dedupe);
    while (file->lines_before >= place) file--;
    Result result = chunk_result(chunk, index);
    buffer_add_place(&chunk->output, chunk->file, chunk_line(chunk, index));
    buffer_add_char(&chunk->output, '\t');
    write_result(&chunk->output, FORMAT_LINE, FIELD_PUZZLE, &result);
    chunk->output.data[chunk->output.size - 1] = '\t';
    buffer_add_place(&chunk->output, file->name, place - file->lines_before);
    buffer_add_char(&chunk->output, '\n');
}

// An invalid record has no class, and is kept so that nothing is lost.
static bool keeps(Dedupe *dedupe, Chunk *chunk, size_t index, uint64_t number, bool lists_duplicates) {
    if (number == dedupe->class_count) {
        dedupe->class_count++;
        dedupe->last_place = last_file(dedupe)->lines_before + chunk_line(chunk, index);
        if (lists_duplicates) buffer_add(&dedupe->places, &dedupe->last_place, sizeof dedupe->last_place);
    } else if (number != LANEDOKU_NO_CLASS && !dedupe->is_training) {
        dedupe->dropped++;
        if (lists_duplicates) write_duplicate(dedupe, chunk, index, number);
        return false;
    }
    return true;
}

static void write_new_header(Dedupe *dedupe, Chunk *chunk, Span text) {
    Span names = trimmed(text);
    if (span_size(names) == dedupe->header.size && !memcmp(names.start, dedupe->header.data, span_size(names))) return;
    dedupe->header.size = 0;
    buffer_add(&dedupe->header, names.start, span_size(names));
    buffer_add(&chunk->output, text.start, span_size(text));
}

static void write_kept(Dedupe *dedupe, Chunk *chunk, const uint64_t *numbers) {
    const SourceSpan *spans = (const SourceSpan *)chunk->records.source_spans.data;
    const char *all = buffer_span(&chunk->records.source).start;
    for (size_t i = 0, index = 0; i < chunk->records.source_spans.size / sizeof *spans; i++) {
        Span text = {all + (i ? spans[i - 1].end : 0), all + spans[i].end};
        bool is_record = spans[i].kind == SOURCE_RECORD || spans[i].kind == SOURCE_JSON;
        if (is_record) dedupe->kept_last = keeps(dedupe, chunk, index, numbers[index], false);
        if (spans[i].kind == SOURCE_HEADER) write_new_header(dedupe, chunk, text);
        else if (dedupe->kept_last && span_size(text) && spans[i].kind != SOURCE_JSON)
            buffer_add(&chunk->output, text.start, span_size(text));
        else if (dedupe->kept_last && is_record) {
            Result result = chunk_result(chunk, index);
            write_result(&chunk->output, FORMAT_LINE, FIELD_PUZZLE, &result);
        }
        index += is_record;
    }
}

static void sift_chunk(Chunk *chunk) {
    Dedupe *dedupe = chunk->context;
    bool lists_duplicates = is_given(chunk->settings, &OPTION_DUPLICATES);
    size_t count = chunk->records.count;
    uint64_t *numbers = chunk_scratch(chunk, SCRATCH_COUNTS, count * sizeof *numbers);
    if (chunk->starts_file) buffer_add(&dedupe->files, &(File){chunk->file, dedupe->last_place}, sizeof(File));
    if (classes_add_keys(dedupe->classes, (const ClassKey *)chunk->scratch[SCRATCH_COMMAND].data, count, numbers))
        fail("out of memory after %" PRIu64 " distinct puzzles, which take up to 75 bytes each", dedupe->class_count);
    if (!dedupe->is_training && !lists_duplicates) write_kept(dedupe, chunk, numbers);
    else
        for (size_t i = 0; i < count; i++) keeps(dedupe, chunk, i, numbers[i], lists_duplicates);
}

static int execute(const Settings *given) {
    if (is_given(given, &OPTION_SHARD))
        fail("dedupe cannot be sharded, since a record's twin may lie in any other part");
    Settings settings = *given;
    Dedupe dedupe = {.classes = must_have(lanedoku_classes_new(is_given(given, &OPTION_EXACT))), .is_training = true};
    Run run;
    run_open(&run, &settings, 0);
    Job job = {.work = make_keys, .in_order = sift_chunk, .context = &dedupe, .chunk_size = SMALL_CHUNK};
    settings.reading.may_lack_column = true;
    EACH_ARGUMENT (argument, given)
        if (argument->option == &OPTION_AGAINST) run_file(&run, &job, argument->text);

    uint64_t trained = run.report.totals.records;
    dedupe.is_training = settings.reading.may_lack_column = false,
    settings.reading.keeps_source = !is_given(given, &OPTION_DUPLICATES);
    run_inputs(&run, job);
    if (run.report.is_interactive || is_given(given, &OPTION_STATS))
        notify("%" PRIu64 " kept, %" PRIu64 " dropped", run.report.totals.records - trained - dedupe.dropped,
               dedupe.dropped);
    lanedoku_classes_free(dedupe.classes);
    buffer_free(&dedupe.files), buffer_free(&dedupe.places), buffer_free(&dedupe.header);
    return run_close(&run);
}

const Command command_dedupe = {
    .name = "dedupe",
    .operands = " [FILE...]",
    .summary = "keep the first record of each isomorphism class",
    .details = "Prints the first record of each class as it was written, with its header and other columns.\n"
               "With --against, it finds what a test set shares with a training set.\n\n"
               "Examples:\n"
               "  lanedoku dedupe corpora/minimal.txt corpora/easy.txt -o distinct.txt\n"
               "  lanedoku dedupe --against corpora/minimal.txt --duplicates corpora/easy.txt\n",
    .options = OPTIONS(&OPTION_EXACT, &OPTION_AGAINST, &OPTION_DUPLICATES, INPUT_OPTIONS, &OPTION_OUTPUT, RUN_OPTIONS),
    .reading = {.refuses_pencilmarks = true},
    .run = execute};
