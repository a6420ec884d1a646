// The logic folder solves puzzles as a person would, to rate and to explain them.
//
// This is the table of techniques, on the scale of Sudoku Explainer 1.2.1. To add one, write its finder and give it a
// row in techniques.c.
#pragma once

#include "logic/step.h"

// A finder gets a begun step, and its technique's `variant` from the table.
typedef bool Finder(const CandidateGrid *grid, int variant, Step *step);

// The searches for chains, in the scale's order. The last five are dynamic chains with ever more inside them.
typedef enum {
    NO_CHAINS,
    ALTERNATING_CHAINS,
    NISHIO_CHAINS,
    MULTIPLE_CHAINS,
    DYNAMIC_CHAINS,
    WITH_PATTERNS,
    WITH_CHAINS,
    WITH_MULTIPLE_CHAINS,
    WITH_DYNAMIC_CHAINS,
    WITH_NESTED_CHAINS
} ChainFamily;

typedef struct {
    lanedoku_technique id;
    const char *name;
    int least, most; // ratings, in tenths. A chain's grows with its size, and `most` is more than any known needs.
    Finder *find;    // NULL for chains, and where an earlier row finds its steps
    int variant;
    // The rater skips this technique once the puzzle's rating reaches this value, since place_singles and the
    // techniques up to that rating make the same deductions. 0 means never.
    int covered_from;
    ChainFamily chains; // The search that it starts.
} Technique;

// In the order in which the scale tries them. The last has no name.
extern const Technique TECHNIQUES[];

// Each gives the first row that matches, or NULL.
const Technique *technique_of(lanedoku_technique id);
const Technique *technique_with(ChainFamily chains);

enum {
    HARDEST_PATTERN = 62, // the last technique before any chain
    TOP_OF_SCALE = 119    // the highest known rating of a puzzle that is given by clues
};

// Finds a step of one technique.
bool find_technique(const CandidateGrid *grid, const Technique *technique, Step *step);
// Finds the step that the scale takes next, among the techniques before the chains that start at `most` or below.
bool find_step(const CandidateGrid *grid, int most, Step *step);
// Finds a cell without a candidate, or a digit without a place.
bool find_contradiction(const CandidateGrid *grid, Step *step);

// Places all singles that are rated `most` or less, in any order.
void place_singles(CandidateGrid *grid, int most);

// ---- Each family has a file.

Finder find_last_cell, find_hidden_single, find_naked_single; // singles.c
Finder find_locking, find_direct_locking;                     // locking.c; the variant is whether a line claims
Finder find_naked_set, find_hidden_set, find_direct_hidden_set, find_fish; // sets.c; it is the size
Finder find_wing;                              // wings.c; it is the pivot's number of candidates
Finder find_unique_loop;                       // loops.c
Finder find_bivalue_grave;                     // bivalue_grave.c
Finder find_aligned_pair, find_aligned_triple; // aligned.c

// Steps through the choices of `size` of nine sets that have `size` members between them. Start with `*chosen` at 0.
// Only sets of two members or more count. Returns those members, or 0 at the end.
unsigned next_locked_set(const uint16_t sets[9], int size, unsigned *chosen);
