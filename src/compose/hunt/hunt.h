// This folder holds the hunt, which is a best-first search for rare puzzles.
//
// It keeps a pool of unique puzzles, one of each isomorphism class. Each waits for the next of a fixed series of moves,
// from cheap to costly, such as "remove one clue and add one". A step makes the moves that promise most, and adds the
// neighbours that they find to the pool. goals.c has the moves and what they promise, hunt.c the steps, and saved.c the
// stored format.
#pragma once

#include "compose/list.h"
#include "compose/near.h"

enum { MOST_MOVES = 4, NO_SCORE = UINT8_MAX };

// It is stored as it is, so it holds nothing but bytes.
typedef struct {
    uint8_t values[CELLS];
    uint8_t score;        // its clues, or its rating in tenths; NO_SCORE until it is rated
    uint8_t parent_score; // stands in for that meanwhile
    uint8_t hardness;     // half of estimate_hardness, where the goal is the hardest
    uint8_t next_move;    // past the goal's last when none is left
    // Other entries occur only when the pattern is kept. Their neighbours are searched, but they are never reported.
    uint8_t is_minimal;
    uint8_t was_reported; // in this process
} Entry;

// An entry that has a move left.
typedef struct {
    uint64_t rank; // what the move promises, and below that a random number to break ties
    size_t entry;
} QueueEntry;

struct lanedoku_hunt {
    lanedoku_goal goal;
    bool keeps_pattern;
    uint64_t seed, steps, found; // `found` counts the classes that have entered the pool
    int best;                    // the best score of a minimal puzzle, or NO_SCORE
    int threshold;               // as the last step was given it
    size_t capacity;             // of the pool; past it, the worse half is forgotten
    List entries;                // Entry, in order of discovery
    lanedoku_classes *classes;   // of those entries
    List queue;                  // QueueEntry, as a heap with the highest rank first
    size_t first_unreported;     // No entry before this one is a result that the caller has not seen.
    lanedoku_status status;      // After a lack of memory the hunt cannot go on.
};

// ---- goals.c

typedef struct {
    Move move;   // With nothing removed or added, the move is to rate the puzzle.
    int cost;    // roughly, in moves that change one clue
    int penalty; // taken from the entry's promise
} HuntMove;

// NULL if the entry has no move left.
const HuntMove *next_move_of(const lanedoku_hunt *hunt, const Entry *entry);
// The higher, the sooner its next move is made.
int promise_of(const lanedoku_hunt *hunt, const Entry *entry);
// A score, turned so that higher is better.
static inline int merit_of(const lanedoku_hunt *hunt, int score) {
    return score == NO_SCORE ? -1 : hunt->goal == LANEDOKU_FEWEST_CLUES ? CELLS - score : score;
}

// ---- pool.c

static inline Entry *entry_at(const lanedoku_hunt *hunt, size_t index) { return (Entry *)hunt->entries.items + index; }

// Whether the entry is good enough to report.
bool is_result(const lanedoku_hunt *hunt, const Entry *entry);
// Notes the entry's score, and queues its next move if it has one.
void pool_update(lanedoku_hunt *hunt, size_t index);
// Adds an entry whose class is in `classes` already.
void pool_add(lanedoku_hunt *hunt, const Entry *entry);
// Takes the most promising entry from the queue, which must not be empty.
size_t pool_take(lanedoku_hunt *hunt);
// Makes the classes and the queue anew from the entries.
void pool_index(lanedoku_hunt *hunt);
// If the pool is over its capacity, forgets the worse half, other than results.
void pool_trim(lanedoku_hunt *hunt);
