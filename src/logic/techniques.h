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
    // Once the puzzle's rating reaches this value, the rater tries the technique only before it takes a harder step, as
    // later ones make progress at less cost. 0 means never.
    int postponed_from;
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

// Notes in the grid which houses have no set and which digits no fish. `solution` must solve the grid.
void rule_out_sets(CandidateGrid *grid, const uint16_t solution[CELLS]);

// ---- Each family has a file.

Finder find_last_cell, find_hidden_single, find_naked_single; // singles.c
Finder find_locking, find_direct_locking;                     // locking.c; the variant is whether a line claims
Finder find_naked_set, find_hidden_set, find_direct_hidden_set, find_fish; // sets.c; it is the size
Finder find_wing;                              // wings.c; it is the pivot's number of candidates
Finder find_unique_loop;                       // loops.c
Finder find_bivalue_grave;                     // bivalue_grave.c
Finder find_aligned_pair, find_aligned_triple; // aligned.c

// with[house][d] holds the candidates of those cells of the house that have d and just one other. It lets wings and
// aligned pairs pass over most cells.
typedef struct {
    uint16_t with[HOUSES][DIGITS];
} PairedDigits;

PairedDigits paired_digits(const CandidateGrid *grid, Cells pairs);

// The digits that are paired, in the cell's houses, with each of `digits` but themselves.
static inline unsigned paired_with_all(const PairedDigits *paired, int cell, unsigned digits) {
    const uint8_t *houses = HOUSES_OF[cell].houses;
    unsigned common = ALL_DIGITS;
    EACH_DIGIT (d, digits)
        common &= paired->with[houses[0]][d] | paired->with[houses[1]][d] | paired->with[houses[2]][d] | 1U << d;
    return common;
}

// Steps through the choices of `size` of nine sets that have `size` members between them. Start with `*chosen` at 0.
// Only sets of two members or more count. Returns those members, or 0 at the end.
unsigned next_locked_set(const uint16_t sets[9], int size, unsigned *chosen);
