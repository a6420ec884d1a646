#include "harness.h"

#include <stdlib.h>

#include "batch/solve.h"
#include "grid/isomorph.h"
#include "io/bytes/source.h"
#include "io/fail.h"
#include "io/read/parser.h"
#include "io/writer.h"
#include "kernel_list.h"

static void parse(const Corpus *corpus, Records *records) {
    ReadOptions options = {0};
    Parser *parser = parser_new(&options, NULL);
    records_clear(records);
    parser_feed(parser, corpus->file, corpus->file_size, INPUT_ENDS, records);
    if (parser_has_backlog(parser)) fail("the benchmarks take no large JSON documents");
    parser_free(parser);
}

Corpus corpus_load(const char *path, size_t least) {
    Buffer file = source_read_all(path, SIZE_MAX);
    Corpus corpus = {.file = file.data, .file_size = file.size};
    Records records = {0};
    parse(&corpus, &records);
    bool are_marks = records_pencilmark_count(&records) == records.count;
    if (!records.count || records.failure.size || (!are_marks && records.specials.size))
        fail("%s must hold only clues or only pencilmarks, none invalid", path);
    corpus.encoding = are_marks ? LANEDOKU_MASKS : LANEDOKU_TEXT;
    corpus.stride = are_marks ? record_size(LANEDOKU_MASKS) : SLOT;
    corpus.count = are_marks || records.count > least ? records.count : least;
    corpus.records = must_have(calloc(corpus.count, corpus.stride));
    memcpy(corpus.records, are_marks ? records.pencilmarks.data : records_slot(&records, 0),
           records.count * corpus.stride);
    Random random = {1};
    for (size_t i = records.count; i < corpus.count; i++) {
        Isomorphism change = isomorphism_draw(&random);
        isomorphism_apply(&change, corpus.records + (i - records.count) * SLOT, corpus.records + i * SLOT);
    }
    records_free(&records);
    return corpus;
}

void corpus_free(Corpus *corpus) { free(corpus->records), free(corpus->file); }

static Result result_of(const Corpus *corpus, size_t index) {
    const char *record = corpus->records + index * corpus->stride;
    return corpus->encoding == LANEDOKU_TEXT ? (Result){.record = index, .clues = record}
                                             : (Result){.record = index, .pencilmarks = (const uint16_t *)record};
}

void corpus_text(const Corpus *corpus, size_t index, char text[730]) {
    Buffer line = {0};
    Result result = result_of(corpus, index);
    write_result(&line, FORMAT_LINE, FIELD_PUZZLE, &result);
    memcpy(text, line.data, line.size);
    text[line.size - 1] = 0;
    buffer_free(&line);
}

void solve_corpus(const lanedoku_options *options, const Corpus *corpus, size_t batch_size, uint64_t limit,
                  char *solutions, Work *work) {
    size_t stride = corpus->stride;
    work->puzzles += corpus->count;
    if (!batch_size)
        for (size_t i = 0; i < corpus->count; i++) lanedoku_solve(corpus->records + i * stride, solutions + i * stride);
    else
        for (size_t first = 0; first < corpus->count; first += batch_size) {
            size_t count = corpus->count - first < batch_size ? corpus->count - first : batch_size;
            Batch batch = {corpus->encoding,
                           count,
                           corpus->records + first * stride,
                           stride,
                           limit,
                           solutions + first * stride,
                           .solution_stride = stride};
            if (batch_solve(options, &batch)) fail("a batch failed");
            work->guesses += batch.guesses, work->lane_sweeps += batch.lane_sweeps;
        }
}

size_t parse_corpus(const Corpus *corpus) {
    static Records records;
    parse(corpus, &records);
    return records.count;
}

size_t format_corpus(const Corpus *corpus, int as_csv) {
    static Buffer out;
    out.size = 0;
    for (size_t i = 0; i < corpus->count; i++) {
        Result result = result_of(corpus, i);
        write_result(&out, as_csv ? FORMAT_CSV : FORMAT_LINE, FIELD_PUZZLE, &result);
    }
    return corpus->count;
}

#define DECLARATION(name) extern const Parts parts_##name;
#define ADDRESS(name) &parts_##name,
EACH_KERNEL(DECLARATION)

const Parts *parts_of(const char *kernel) {
    const Parts *const all[] = {EACH_KERNEL(ADDRESS)};
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++)
        if (!strcmp(all[i]->kernel, kernel)) return all[i];
    return NULL;
}
