// Only the hardest step counts, so steps at or below the hardest so far may be taken in any order, and many at once.
#include "logic/rater.h"

#include "batch/each.h"
#include "platform/clock.h"

enum { BEYOND = LANEDOKU_RATING_BEYOND, MOST_POSTPONED = 8 };

Rater rater_make(const lanedoku_options *options, int limit) {
    return (Rater){.options = options, .limit = limit, .most_work = UINT64_MAX};
}

void rater_free(Rater *rater) { chains_free(rater->chains); }

void rater_start_puzzle(Rater *rater, const uint16_t solution[CELLS]) {
    rater->solution = solution;
    rater->has_started_chains = false;
}

bool rater_must_stop(Rater *rater) {
    if (!rater->status && is_cancelled(rater->options)) rater->status = LANEDOKU_ERROR_CANCELLED;
    if (!rater->status && rater->deadline && clock_seconds() > rater->deadline)
        rater->status = LANEDOKU_ERROR_TIME_LIMIT;
    return rater->status;
}

static bool should_stop(void *rater) { return rater_must_stop(rater); }

static bool find_with_chains(Rater *rater, const CandidateGrid *grid, ChainFamily family, int enough, Step *step) {
    if (!rater->chains) rater->chains = chains_new();
    if (rater->chains && !rater->has_started_chains)
        chains_start_puzzle(rater->chains, rater->solution, (ChainLimits){should_stop, rater, rater->most_work});
    rater->has_started_chains = true;
    bool has_step = rater->chains && find_chains(rater->chains, grid, family, enough, step);
    if (!rater->chains || chains_lack_memory(rater->chains)) rater->status = LANEDOKU_ERROR_MEMORY;
    if (family >= WITH_PATTERNS) rater_must_stop(rater);
    return has_step && !rater->status;
}

// The deepest nesting takes minutes a step and gives ratings past the top of the scale, so a limit must ask for it.
static bool is_within_limit(const Rater *rater, const Technique *technique) {
    if (technique->chains == WITH_NESTED_CHAINS) return rater->limit > TOP_OF_SCALE && rater->limit != BEYOND;
    return technique->least <= rater->limit;
}

static bool find_any(Rater *rater, const CandidateGrid *grid, const Technique *technique, int enough, Step *step) {
    if (technique->chains) return find_with_chains(rater, grid, technique->chains, enough, step);
    return technique->find && find_technique(grid, technique, step);
}

static bool may_try(const Rater *rater, const Technique *technique) {
    return technique->least != BEYOND && is_within_limit(rater, technique) && !rater->status;
}

bool find_step_past_patterns(Rater *rater, const CandidateGrid *grid, int enough, Step *step) {
    for (const Technique *technique = technique_with(ALTERNATING_CHAINS); may_try(rater, technique); technique++)
        if (find_any(rater, grid, technique, enough, step)) return true;
    return false;
}

// The search for one step of a rating.
typedef struct {
    Rater *rater;
    CandidateGrid *grid;
    int hardest; // of the steps so far
    bool knows_sets;
    const Technique *postponed[MOST_POSTPONED];
    int postponed_count;
} StepSearch;

static inline bool try_technique(StepSearch *search, const Technique *technique, Step *step) {
    if (!search->knows_sets && (technique->find == find_direct_hidden_set || technique->find == find_naked_set)) {
        rule_out_sets(search->grid, search->rater->solution);
        search->knows_sets = true;
    }
    return find_any(search->rater, search->grid, technique, search->hardest, step);
}

// Leaves the step as it is if they find none.
static bool try_postponed(StepSearch *search, Step *step) {
    int count = search->postponed_count;
    Step found = {0};
    search->postponed_count = 0;
    for (int i = 0; i < count; i++)
        if (try_technique(search, search->postponed[i], &found)) {
            *step = found;
            return true;
        }
    return false;
}

// All singles up to `hardest` have been placed.
static bool find_next(Rater *rater, CandidateGrid *grid, int hardest, Step *step) {
    StepSearch search = {.rater = rater, .grid = grid, .hardest = hardest};
    for (const Technique *technique = TECHNIQUES; may_try(rater, technique); technique++) {
        if (technique->covered_from && hardest >= technique->covered_from) continue;
        if (search.postponed_count && technique->least > hardest && try_postponed(&search, step)) return true;
        if (technique->postponed_from && hardest >= technique->postponed_from) {
            assert(search.postponed_count < MOST_POSTPONED);
            search.postponed[search.postponed_count++] = technique;
        } else if (try_technique(&search, technique, step)) {
            if (search.postponed_count && step->rating > hardest) try_postponed(&search, step);
            return !rater->status;
        }
    }
    return !rater->status && try_postponed(&search, step);
}

Rating rate_unique(Rater *rater, const uint16_t puzzle[CELLS], const uint16_t solution[CELLS],
                   bool stops_at_first_placement) {
    CandidateGrid grid;
    Step step = {0};
    grid_start(&grid, puzzle);
    rater_start_puzzle(rater, solution);
    int open_at_start = grid.open_count, unknown = open_at_start ? BEYOND : 0;
    Rating result = {0, unknown, unknown, LANEDOKU_TECHNIQUE_SOLVED};
    while (grid.open_count && (!stops_at_first_placement || result.pearl == BEYOND)) {
        if (!find_next(rater, &grid, result.rating, &step) || step.rating > rater->limit) {
            result.rating = BEYOND;
            result.technique = rater->limit < HARDEST_PATTERN ? LANEDOKU_TECHNIQUE_BEYOND : LANEDOKU_TECHNIQUE_CHAINS;
            break;
        }
        if (step.rating > result.rating) {
            result.rating = step.rating;
            result.technique = step.technique;
        }
        step_apply(&step, &grid);
        place_singles(&grid, result.rating);
        if (result.diamond == BEYOND) result.diamond = step.rating;
        if (result.pearl == BEYOND && grid.open_count < open_at_start) result.pearl = result.rating;
    }
    return result;
}
