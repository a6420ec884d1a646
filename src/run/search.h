// Searches the records of a chunk, clues, pencilmarks and variants alike.
#pragma once

#include "corpus/findings.h"
#include "run/run.h"

// By record. The arrays live in the chunk.
typedef struct {
    const uint8_t *verdicts;
    const uint64_t *counts; // of use where the verdict is none, unique or multiple; they may pass the limit
    uint64_t limit;
} Answers;

// Adds the verdicts to the chunk's totals too. `solutions` is NULL or has a slot for each record, and may be
// the records' own slots. A `limit` of 0 is none.
Answers search_chunk(const Settings *settings, Chunk *chunk, Worker *worker, uint64_t limit, char *solutions);

// Where search_chunk has left a variant's solution.
static inline const uint8_t *variant_solution(const Chunk *chunk, size_t index) {
    return (const uint8_t *)chunk->scratch[SCRATCH_VARIANT_SOLUTIONS].data + index * MOST_CELLS;
}

static inline Request request_for(Puzzles puzzles, uint64_t limit, uint64_t budget) {
    return (Request){puzzles.encoding, request_limit(limit),        budget, puzzles.records, puzzles.stride,
                     puzzles.count,    .geometry = puzzles.geometry};
}

// Room in the chunk for search_chunk's solutions.
char *spare_slots(Chunk *chunk);

// A verdict's word; NULL where one solution was found and no second was sought.
const char *verdict_word_if_proven(lanedoku_verdict verdict, uint64_t limit);

// The chunk's puzzles, with what search_chunk has left in it, if that had spare_slots for the solutions.
Searched chunk_searched(Chunk *chunk);
