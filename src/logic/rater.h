// Rates a puzzle: the hardest step on the way to its solution, where each step is the easiest at hand.
#pragma once

#include "batch/options.h"
#include "logic/chains/chains.h"

// All that rating and explaining keep between steps. It serves any number of puzzles, one after another.
typedef struct {
    const lanedoku_options *options; // Their progress callback may cancel.
    int limit;                       // the highest rating of a step; LANEDOKU_RATING_BEYOND for the whole scale
    double deadline;                 // by clock_seconds; 0 for none
    uint64_t most_work;              // see ChainLimits
    lanedoku_status status;          // After a failure, no result is of use.

    const uint16_t *solution;
    Chains *chains; // made when first needed
    bool has_started_chains;
} Rater;

typedef struct {
    int rating, pearl, diamond; // the hardest step of all, the hardest up to the first placement, and the first
    lanedoku_technique technique;
} Rating;

Rater rater_make(const lanedoku_options *options, int limit);
void rater_free(Rater *rater);

// The puzzle and its only solution are masks. What lies past the limit is LANEDOKU_RATING_BEYOND. With
// `stops_at_first_placement`, only the pearl and the diamond are worked out.
Rating rate_unique(Rater *rater, const uint16_t puzzle[CELLS], const uint16_t solution[CELLS],
                   bool stops_at_first_placement);

// ---- For a caller that takes the steps itself

// `solution` must stay in place.
void rater_start_puzzle(Rater *rater, const uint16_t solution[CELLS]);
// Finds the next step on a grid that has no step up to HARDEST_PATTERN. See find_chains for `enough`.
bool find_step_past_patterns(Rater *rater, const CandidateGrid *grid, int enough, Step *step);
// Returns whether the work must end, and then sets the status.
bool rater_must_stop(Rater *rater);
