// What a search for chains has found: the easiest argument against each candidate.
#pragma once

#include "logic/chains/link_graph.h"

// The shapes of an argument. Between two of the same rating and size, the scale prefers the earlier.
typedef enum {
    BOTH_WAYS,   // The target follows whether the candidate `source` is true or false.
    X_LOOP,      // If `source` is false, then its rival `last` is true, which closes a loop.
    X_CHAIN,     // If `source` is false, then the target follows; and it follows at once if `source` is true.
    Y_LOOP,      // X means links on one digit, and Y means strong links within cells alone.
    XY_LOOP,     //
    XY_CHAIN,    //
    CELL_CASES,  // The target follows from each member of the group `source`.
    HOUSE_CASES, //
    REFUTATION   // The literal `source` leads to a contradiction.
} Shape;

static inline bool is_loop(Shape shape) { return shape == X_LOOP || shape == Y_LOOP || shape == XY_LOOP; }

typedef struct {
    uint8_t rating, shape;
    uint16_t source, last;
    uint16_t target; // The literal that it proves. A true one removes the other candidates of its cell.
    int size;        // the number of literals in its proof
} Argument;

typedef struct {
    int enough; // Arguments of this rating or less are all wanted. Of the harder ones, only the easiest are.
    int most;   // the highest rating that is still wanted
    int count;
    uint16_t removed[MOST_CANDIDATES]; // in the order of finding
    SetWord has_argument[MOST_SET_WORDS];
    Argument against[MOST_CANDIDATES];
} Findings;

enum { ANY_RATING = 250 };

// The scale adds 0.1 for each of 4, 6, 8, 12, 16, 24, 32 and so on that the size, less two, exceeds.
int rating_for_size(int base, int size);
// The largest size that has this rating or less; 0 if there is none.
int size_for_rating(int base, int rating);

static inline uint64_t argument_order(const Argument *argument) {
    return (uint64_t)argument->rating << 40 | (uint64_t)argument->size << 8 | argument->shape;
}

void findings_start(Findings *findings, int enough);
void findings_add(Findings *findings, const LinkGraph *graph, const Position *position, Argument argument);
// Drops what is harder than wanted, and puts the easiest first.
void findings_sort(Findings *findings);

// Returns the largest useful size of a new argument for the literal: `most_size`, or less if an argument is known.
static inline int findings_room(const Findings *findings, int literal, int most_size) {
    int candidate = candidate_of(literal);
    if (says_true(literal) || !set_has(findings->has_argument, candidate)) return most_size;
    return findings->against[candidate].size < most_size ? findings->against[candidate].size : most_size;
}
