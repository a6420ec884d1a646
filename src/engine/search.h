// The engine folder holds the solvers. Each runs on one thread and does no I/O.
//
// Three things are kept apart. A Request says what to search, and never changes. Results receive what is found. A
// Search is one thread's progress through a request. The caller drives a search one slice at a time, so between two
// slices it can report progress, stop, or give part of the work to another thread.
#pragma once

#include <assert.h>

#include "grid/encoding.h"
#include "grid/geometry.h"

#define COUNT_INVALID UINT64_MAX // stands in `counts` for a record that is not a puzzle
#define NO_LIMIT LANEDOKU_COUNT_OVERFLOW

// The records are whole puzzles, or else branches of puzzles that another search began.
typedef struct {
    lanedoku_encoding encoding;
    uint64_t limit;  // a puzzle's search stops at this many solutions
    uint64_t budget; // or after this many guesses; 0 for never
    const uint8_t *records;
    size_t stride, count;
    bool is_known_valid;     // The caller has checked every record, so an engine need not.
    const uint32_t *puzzles; // for branches, the puzzle that each belongs to; NULL for whole puzzles
    // For branches, how many solutions each of theirs stands for; NULL for whole puzzles. The lanes take only powers
    // of two.
    const uint32_t *weights;
    // If this is not 0, puzzles with a lower count are skipped, and the others are counted again from zero. Only the
    // masks and bands engines support it.
    uint64_t recount_from;
    // Unless this is classic, the records are values, for the general engine alone, and visitors get values.
    const lanedoku_geometry *geometry;
    // If this is set, it has the puzzles, for the diagrams engine alone, and `geometry` is NULL. Solutions are values.
    // The records of whole puzzles are then NULL, or masks that narrow their candidates.
    const lanedoku_variant *const *variants;
} Request;

typedef void (*SolutionVisitor)(void *context, size_t puzzle, const char *solution);

// These arrays are indexed by puzzle. Searches on several threads may add to the same ones.
typedef struct {
    uint64_t *counts;   // start at zero, and may pass the limit
    uint64_t *guesses;  // start at zero; used only where there is a budget
    uint8_t *solutions; // each puzzle's first solution, in the request's encoding; may be NULL
    size_t solution_stride;
    // If set, this gets every solution as text, on the thread that found it. It may get more than the limit.
    SolutionVisitor visit;
    void *visit_context;
    bool stores_only_unique; // The engine may leave out the solution of a puzzle that has several.
} Results;

typedef struct {
    uint64_t guesses, lane_sweeps;
} Effort;

typedef struct {
    Request request;
    Results results;
    size_t next, end; // the records not yet started; between slices the caller may lower `end`
    void *state;      // the engine's own
    size_t current;   // a puzzle that was being searched when the last slice ended
    Effort effort;
    // The bands engine is not part of a kernel, so the caller lends it the chosen kernel's deduce_in_masks.
    void (*deduce)(uint16_t (*grids)[CELLS], size_t count, bool uses_costly_rules);

    // Where other threads count for the same puzzles, solutions are held back and added in bulk. Otherwise the threads
    // would spend their time passing one cache line around.
    bool is_shared;
    size_t held_puzzle;
    uint64_t held_count;
} Search;

// Untried branches on their way from one search to another. Each is a record in the request's encoding.
enum { MOST_BRANCHES = 1024 };
typedef struct {
    size_t count;
    uint32_t puzzles[MOST_BRANCHES];
    uint32_t weights[MOST_BRANCHES];
    uint16_t records[MOST_BRANCHES][CELLS];
} Branches;

enum { STATE_ALIGNMENT = 64 };
#define STATE_SIZE(type) (sizeof(type) + -sizeof(type) % STATE_ALIGNMENT)

typedef struct {
    size_t state_size; // a multiple of STATE_ALIGNMENT
    void (*start)(Search *search);
    // Works for about 0.1 ms, or up to 20 ms in the bands engine, and returns whether the search is over.
    bool (*advance)(Search *search);
    // Moves the oldest untried branches, which are probably the largest, out of the search.
    void (*share)(Search *search, Branches *branches);
    // Moves out all that is left of the puzzles in progress. NULL for an engine that keeps its puzzles to the end.
    void (*hand_over)(Search *search, Branches *branches);
} Engine;

static inline Search search_new(const Request *request, const Results *results, void *state) {
    return (Search){.request = *request, .results = *results, .end = request->count, .state = state};
}

static inline Request request_for_branches(const Request *source, const Branches *branches) {
    Request request = *source;
    request.records = (const uint8_t *)branches->records;
    request.stride = source->geometry ? geometry_record_size(source->geometry) : sizeof branches->records[0];
    request.count = branches->count;
    request.puzzles = branches->puzzles;
    request.weights = branches->weights;
    request.recount_from = 0;
    return request;
}

// Converts a caller's limit, in which 0 means no limit, to the form that a Request uses.
static inline uint64_t request_limit(uint64_t limit) { return limit && limit < NO_LIMIT ? limit : NO_LIMIT; }

// These two read the results of a finished request.
static inline lanedoku_verdict verdict_of(const Request *request, const Results *results, size_t puzzle) {
    uint64_t count = results->counts[puzzle];
    if (count == COUNT_INVALID) return LANEDOKU_INVALID;
    if (request->budget && count < request->limit && results->guesses[puzzle] > request->budget)
        return LANEDOKU_UNKNOWN;
    // The first three verdicts are numbered as counts are.
    uint64_t most = request->limit == 1 ? LANEDOKU_UNIQUE : LANEDOKU_MULTIPLE;
    return (lanedoku_verdict)(count < most ? count : most);
}

static inline uint64_t count_of(const Request *request, const Results *results, size_t puzzle) {
    if (verdict_of(request, results, puzzle) > LANEDOKU_MULTIPLE) return 0;
    return results->counts[puzzle] < request->limit ? results->counts[puzzle] : request->limit;
}
