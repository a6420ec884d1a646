// The lanes engine's state: one search in every lane, and one Plane for every bit of a search.
//
// A triad is three cells that a box shares with a row or a column. Singles and locked candidates only ever take a
// digit out of whole triads, or close a cell. So a cell's nine candidate bits need not be stored: the plane of
// digit d at a cell is
//
//                col[0] col[1] col[2]
//              +------+------+------+
//       row[0] |  0   |  1   |  2   |     triads[box][d].row[place / 3]
//       row[1] |  3   |  4   |  5   |   & triads[box][d].col[place % 3]
//       row[2] |  6   |  7   |  8   |   & open[box][place]
//              +------+------+------+   & allowed[box][d][place], while pencilmarks or pairs narrow some lane
//
// which keeps a sweep inside the first-level cache. A placed digit keeps its one row and its one column.
#pragma once

#include "engine/tally.h"

enum {
    MAX_LEVELS = CELLS, // every open guess fills a cell
    DEPTH_BITS = 7,
    DEAD_END_BITS = 24,
    NIBBLE_WORDS = 6 // 81 nibbles in words of 16
};

typedef struct {
    Plane row[3], col[3];
} Triads;

typedef struct {
    Triads triads[BOXES][DIGITS];
    Plane unplaced[BOXES][DIGITS];
    Plane open[BOXES][9];
} Grids;

// A cell as four one-of-three choices.
typedef struct {
    Plane band[3], stack[3], row[3], col[3];
} Where;

// A guess: its cell, and the digits still to try there.
typedef struct {
    Where where;
    Plane digits[DIGITS];
} Guess;

typedef Plane CandidatePlanes[BOXES][DIGITS][9];

// All that one lane must copy from another to take over a branch. It holds nothing but Planes.
//
// No grid is ever saved. Each digit of each box is tagged with the depth at which it was placed, so backtracking
// reopens what is tagged deeper than the guess, and the next sweep finds the other eliminations again.
typedef struct {
    Grids grids;
    Plane depth[DEPTH_BITS];               // binary; a guess on its last digit no longer counts
    Plane tags[DEPTH_BITS][BOXES][DIGITS]; // binary; an unplaced digit carries the current depth
    Plane pending[MAX_LEVELS];             // the guess at this level has digits left, for this lane to try
    Guess guesses[MAX_LEVELS];
    CandidatePlanes allowed;
    CandidatePlanes pencilmarks; // what `allowed` returns to on backtracking
} Searches;

// Lane-sweeps lost by waiting for each step.
typedef struct {
    int branch, exchange, subsets;
} Waste;

typedef struct {
    // Each lane is idle, or active and then at most one of dead, solved and stalled.
    Plane active, dead, solved, stalled;
    Plane fresh;               // has not guessed yet, so its tags are those of an earlier puzzle
    Plane narrowed;            // pairs have changed `allowed`
    Plane uses_costly_rules;   // waits for the costly rules whenever it stalls
    Plane refuted;             // they have ended a branch since the lane began to drag
    Plane searches_whole_tree; // the whole tree will probably be searched, so it pays to share it
    Plane dead_ends[DEAD_END_BITS];
    Plane unsaved;  // holds its puzzle's first solution in `grids`
    Plane answered; // holds it in `answers`

    Plane margin_before; // copies between lanes read up to one Plane past either end of `searches`
    Searches searches;
    Plane margin_after;

    Plane answers[BOXES][DIGITS][4]; // row[0], row[1], col[0], col[1]
    Plane nibbles[NIBBLE_WORDS][64]; // see transpose.h
    CandidatePlanes candidates;      // scratch for the costly rules
    uint32_t puzzles[LANES];

    Search *search;
    Waste waste;
    unsigned sweeps;
    int levels;   // no active lane is deeper than this
    int tag_bits; // the planes of `tags` in use
    bool has_pencilmarks;
    bool uses_allowed;
    bool has_many_puzzles; // has enough puzzles that a lane need not be checked before it shares
    bool has_split;        // some puzzle is searched in more than one lane or thread
} Lanes;

INLINE int next3(int i) { return i == 2 ? 0 : i + 1; }
INLINE int previous3(int i) { return i == 0 ? 2 : i - 1; }

// Whether a digit may stand at a place, if that place is open.
INLINE Plane crossing(const Triads *triads, const Plane allowed[9], int place, bool uses_allowed) {
    Plane row = triads->row[place / 3], col = triads->col[place % 3];
    return uses_allowed ? and3(row, col, allowed[place]) : row & col;
}

INLINE Plane at_one_of_three(const Plane x[3], const Plane choice[3]) {
    return or_both(or_both(x[0] & choice[0], x[1], choice[1]), x[2], choice[2]);
}

INLINE void retire(Lanes *lanes, Plane finished) {
    lanes->active &= ~finished, lanes->dead &= ~finished, lanes->solved &= ~finished, lanes->stalled &= ~finished;
    lanes->uses_costly_rules &= ~finished;
    UNROLLED (bit, DEPTH_BITS) lanes->searches.depth[bit] &= ~finished;
    for (int level = 0; level < lanes->levels; level++) lanes->searches.pending[level] &= ~finished;
}
