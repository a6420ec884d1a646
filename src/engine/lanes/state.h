// The lanes engine runs hundreds of searches side by side. Each bit position of a vector is a lane and holds one
// search, so one logic instruction advances them all. search.h has its main loop.
//
// This header has its state, which is one Plane, or vector, for every bit of a search.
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

#include "engine/lanes/count.h"
#include "engine/tally.h"

enum {
    MAX_LEVELS = CELLS, // every open guess fills a cell
    DEPTH_BITS = 7,
    DOUBLING_BITS = 5, // each doubling fills four cells or more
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

// A guess: its cell, and the digits to try there.
typedef struct {
    Where where;
    Plane digits[DIGITS];
} Guess;

// A guess on a lane's stack.
typedef struct {
    Plane where[4][2];              // a Where without the first plane of each choice
    Plane digits[DIGITS];           // those still to try
    Plane doublings[DOUBLING_BITS]; // as they were before the guess
} OpenGuess;

// The cells that have failed, in the sense of choose.h. They only guide guesses, so no answer depends on them.
typedef struct {
    Plane cells[BOXES][9];
    Where latest;          // the cell of the digit that is being tried
    Plane is_first;        // that digit is the first of its guess
    Plane follows_failure; // it is the second, and the first met a dead end with no further guess
} Failures;

typedef Plane CandidatePlanes[BOXES][DIGITS][9];

// All that one lane must copy from another to take over a branch. It holds nothing but Planes, and numbers are binary.
//
// No grid is ever saved. Each digit of each box is tagged with the depth at which it was placed, so backtracking
// reopens the digits of the present depth, and the next sweep finds the other eliminations again.
typedef struct {
    Grids grids;
    Failures failures;
    Plane depth[DEPTH_BITS];               // open guesses; one that is on its last digit no longer counts
    Plane doublings[DOUBLING_BITS];        // symmetric guesses, each of which doubles a solution's weight
    Plane tags[DEPTH_BITS][BOXES][DIGITS]; // stored XOR `depth`, so 0 is the present depth; 0 too while unplaced
    Plane pending[MAX_LEVELS];             // the guess at this level has digits left, for this lane to try
    OpenGuess stack[MAX_LEVELS];
    CandidatePlanes allowed;
    CandidatePlanes pencilmarks; // what `allowed` returns to on backtracking
} Searches;

// Solutions, as the row and the column that each digit takes in each box. The last box of a band or stack is left out,
// since it has the line that the other two leave. So is the last of each three lines, which holds if neither other
// does.
//
//     planes[0][band][stack 0 or 1][digit][row 0 or 1]     planes[1][stack][band 0 or 1][digit][column 0 or 1]
typedef struct {
    Plane planes[2][3][2][DIGITS][2];
} SavedGrids;

// Lane-sweeps lost by waiting for each step.
typedef struct {
    int branch, exchange, save, write, subsets;
} WaitingCosts;

// Leaves of the search tree, in counts that are halved as they grow.
typedef struct {
    int leaves, extra_solutions;
} LeafCounts;

typedef struct {
    Search *search;
    WaitingCosts waste;
    LeafCounts recent;
    unsigned sweeps;
    int new_guesses;      // since triads were last filled
    int levels;           // no active lane is deeper than this
    int tag_bits;         // the planes of `tags` in use
    CountBits count_bits; // of `counts`
    bool is_sweep_light;  // the latest one
    bool fills_triads;    // likewise
    bool has_pencilmarks;
    bool uses_allowed;
    bool has_doublings;    // The search may skip one branch of a symmetric guess, and count the other twice.
    bool has_many_puzzles; // see EARLY_THRESHOLD_BIT
    bool has_split;        // some puzzle is searched in more than one lane or thread

    // Each lane is idle, or active and then at most one of dead, solved and stalled.
    Plane active, dead, solved, stalled;
    Plane moved[BOXES];        // the last sweep placed a digit in this box
    Plane has_pending;         // at some level
    Plane has_old_tags;        // it is idle, and its tags are not all 0
    Plane narrowed;            // pairs have changed `allowed`
    Plane uses_costly_rules;   // it waits for them whenever it stalls
    Plane refuted;             // they have ended a branch since the count of dead ends began
    Plane searches_whole_tree; // It probably will, so idle lanes may take its branches.
    Plane dead_ends[DEAD_END_BITS];
    Plane has_solution;
    Plane uncounted[2]; // its first or second solution is not yet in the results
    Plane unsaved;      // holds a solution to be written in `grids`; see answers.h
    Plane answered;     // holds one in `answers`
    Plane has_moved_on; // it has left the puzzle of that answer, which `owners` names

    Plane margin_before; // copies between lanes read up to one Plane past either end of `searches`
    Searches searches;
    Plane margin_after;

    Plane counts[COUNT_BITS][BOXES][9]; // of each open cell's candidates, as the last full sweep saw them
    SavedGrids answers;
    Plane nibbles[NIBBLE_WORDS][64]; // see transpose.h
    uint16_t nibble_at[BOXES][9];
    const Triads *neighbours[BOXES][4]; // those of BOX_NEIGHBOURS
    uint32_t puzzles[LANES], owners[LANES];

    // Scratch for the costly rules, which is too large for a thread's stack.
    CandidatePlanes candidates;
    Plane fits[ALL_DIGITS + 1];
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

// The lanes in which a binary number has this value.
INLINE Plane lanes_at(const Plane *number, int bits, int value) {
    Plane equal = ALL_LANES;
    for (int bit = 0; bit < bits; bit++) equal &= value >> bit & 1 ? number[bit] : ~number[bit];
    return equal;
}

INLINE Plane in_box_of(const Where *where, int box) { return where->band[box / 3] & where->stack[box % 3]; }

INLINE void retire(Lanes *lanes, Plane finished) {
    Searches *searches = &lanes->searches;
    Plane *const flags[] = {&lanes->active, &lanes->dead, &lanes->solved, &lanes->stalled, &lanes->uses_costly_rules};
    UNROLLED (i, 5) *flags[i] = and_not(*flags[i], finished);
    UNROLLED (bit, DEPTH_BITS) {
        lanes->has_old_tags = or_both(lanes->has_old_tags, searches->depth[bit], finished);
        searches->depth[bit] = and_not(searches->depth[bit], finished);
    }
    UNROLLED (bit, DOUBLING_BITS) searches->doublings[bit] = and_not(searches->doublings[bit], finished);
    if (!any_lane(lanes->has_pending & finished)) return;
    lanes->has_pending = and_not(lanes->has_pending, finished);
    for (int level = 0; level < lanes->levels; level++) searches->pending[level] &= ~finished;
}
