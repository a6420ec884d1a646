// Notices the searches of a block that have stalled, and gives the learner turns between their slices.
//
// A slice is quiet if it started no record and found no solution. It counts against the puzzle that the engine was
// searching at its end, and a puzzle with many quiet slices in a row has stalled.
//
// The learner starts from the whole puzzle, and shares nothing with the engines. Whichever finishes first has the whole
// answer, so no solution is counted twice:
//
//     the learner finishes     the count is set to the limit, at which every task drops the puzzle
//     the last task has ended  the learner's count and solution replace whatever the tasks have left
//
// All of this is optional. Where memory is short, the engines go on alone.
#pragma once

#include "engine/search.h"
#include "platform/threads.h"

typedef struct Stall Stall;

typedef struct {
    const Request *request; // of the block's whole puzzles
    Results results;        // as the caller gave them
    bool is_off;
    unsigned stall_slices;
    unsigned early_slices; // atomic

    Lock lock;       // guards the fields below, up to `listed`
    uint64_t clock;  // in quiet slices
    Stall *puzzles;  // NULL until a search is long
    bool has_failed; // to allocate those
    Stall *learning; // a list of those that have been given a learner

    // Where solutions overwrite their puzzles, the learner reads these copies.
    uint8_t *copies;
    bool has_all_copies;

    // The first solutions that the visitor has seen, so that the learner can add just the others.
    char *listed;
    size_t listed_count; // atomic
} Stalls;

// Call it before the search starts. It may put a visitor of its own in `results`, which passes every solution on.
// `stall_slices` is 0 for the default.
void stalls_start(Stalls *stalls, const Request *request, Results *results, unsigned stall_slices);

// A search calls this before it lets other tasks have these branches.
void stalls_note_sharing(Stalls *stalls, const Search *search, const Branches *branches);

// A search calls this after each quiet slice, from any thread.
void stalls_note_quiet_slice(Stalls *stalls, Search *search);

// Call it when all tasks have ended. It writes the learners' answers, and turns the watch off.
void stalls_finish(Stalls *stalls);
