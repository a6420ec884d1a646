// The project's internals as plain C calls, for the benchmarks' C++ to time.
#pragma once

#include "lanedoku.h"

#ifdef __cplusplus
extern "C" {
#endif

// All clues, as lines of 81 cells, or all pencilmarks.
typedef struct {
    lanedoku_encoding encoding;
    size_t count, stride;
    char *records;
    char *file; // the bytes as read
    size_t file_size;
} Corpus;

// Reads any layout. Fewer than `least` clue puzzles are filled up with isomorphs, to keep lanes as full as in real use.
Corpus corpus_load(const char *path, size_t least);
void corpus_free(Corpus *corpus);

// A record as a peer takes it: 81 cells, or 729 for pencilmarks.
void corpus_text(const Corpus *corpus, size_t index, char text[730]);

typedef struct {
    uint64_t puzzles, guesses, lane_sweeps;
} Work;

// Goes through the corpus in batches. A size of 0 calls lanedoku_solve.
void solve_corpus(const lanedoku_options *options, const Corpus *corpus, size_t batch_size, uint64_t limit,
                  char *solutions, Work *work);

// Each returns the number of records.
size_t parse_corpus(const Corpus *corpus);
size_t format_corpus(const Corpus *corpus, int as_csv);

typedef enum { LANE_STEP_TRANSPOSE, LANE_STEP_SWEEP, LANE_STEP_PAIRS, LANE_STEP_BRANCH } LaneStep;

// One step of the lanes engine, on lanes filled from the corpus.
typedef struct {
    const char *kernel;
    size_t lanes;
    void *(*prepare)(const Corpus *corpus); // free() the result
    void (*run)(void *prepared, LaneStep part);
} Parts;

// NULL for "avx512", which is another name for one of its two widths.
const Parts *parts_of(const char *kernel);

#ifdef __cplusplus
}
#endif
