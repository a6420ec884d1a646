// The steps from a unique puzzle to its solution. Where even the chains run out, it refutes a candidate by assuming it.
#include <limits.h>

#include "batch/solve.h"
#include "logic/rater.h"
#include "platform/clock.h"

// The techniques after this one rest on there being a solution, or are too slow for the many trials.
#define LAST_UNDER_ASSUMPTION technique_of(LANEDOKU_TECHNIQUE_XYZ_WING)->least

// The work that one puzzle's nested chains may take. No known puzzle of clues needs more, but some of pencilmarks would
// need days.
enum { MOST_CHAIN_WORK = 30000000 };

typedef struct {
    lanedoku_step_visitor visit;
    void *context;
    Stages stages;
    Rater rater;
    bool ends_at_placement, has_ended;
    int hardest; // of the steps so far
    uint16_t solution[CELLS];
    char reason[REASON_SIZE];
    Step step;
} Explanation;

static void take_step(Explanation *explanation, CandidateGrid *grid, int level) {
    const Step *step = &explanation->step;
    uint8_t causes[CELLS];
    step_find_causes(step, grid, causes);
    lanedoku_step shown = {step->technique,  step->rating,  level,        step->digit ? step->cell : LANEDOKU_NO_CELL,
                           step->digit,      step->reason,  grid->values, grid->candidates,
                           step->removed,    step->pattern, step->name,   step->notation,
                           step->link_count, step->links,   step->houses, causes};
    if (!explanation->has_ended && explanation->visit(explanation->context, &shown))
        explanation->rater.status = LANEDOKU_ERROR_CANCELLED;
    explanation->has_ended |= explanation->rater.status || (explanation->ends_at_placement && !level && step->digit);
    if (step->rating > explanation->hardest) explanation->hardest = step->rating;
    step_apply(step, grid);
}

// The steps to a contradiction. One that needs further assumptions costs more, the more it leaves open.
static int cost_of_assuming(CandidateGrid grid, int cell, int digit, int to_beat) {
    enum { NESTING = 1000 };
    Step step = {0};
    grid_place(&grid, cell, digit);
    int steps = 0;
    for (; steps < to_beat && !find_contradiction(&grid, &step); steps++, step_apply(&step, &grid))
        if (!grid.open_count || !find_step(&grid, LAST_UNDER_ASSUMPTION, &step)) return NESTING + grid.open_count;
    return steps;
}

// How few rivals a candidate has, in its cell or in a house.
static int fewest_choices(const CandidateGrid *grid, int cell, unsigned d) {
    int fewest = count_digits(grid->candidates[cell]);
    for (int kind = 0; kind < HOUSES; kind += 9) {
        int places = count_digits(grid->places[house_of(kind, cell)][d]);
        fewest = places < fewest ? places : fewest;
    }
    return fewest;
}

// Takes a candidate whose removal comes nearest to placing a digit, and among those the quickest to refute.
static int choose_assumption(const CandidateGrid *grid, const uint16_t *solution) {
    int best = 0, fewest = INT_MAX, cheapest = INT_MAX;
    for (int cell = 0; cell < CELLS; cell++)
        EACH_DIGIT (d, grid->candidates[cell] & ~(solution ? solution[cell] : 0)) {
            int choices = fewest_choices(grid, cell, d);
            if (choices < fewest) {
                fewest = choices;
                cheapest = INT_MAX;
            }
            int cost = choices == fewest ? cost_of_assuming(*grid, cell, (int)d + 1, cheapest) : INT_MAX;
            if (cost < cheapest) {
                cheapest = cost;
                best = cell * DIGITS + (int)d;
            }
        }
    return best;
}

static void reason_on(Explanation *explanation, CandidateGrid *grid, int level);

static void refute(Explanation *explanation, CandidateGrid *grid, int level) {
    Step *step = &explanation->step;
    int choice = choose_assumption(grid, level ? NULL : explanation->solution), cell = choice / DIGITS;
    unsigned digit = 1U << choice % DIGITS;
    CandidateGrid assumed = *grid;
    step_begin(step, LANEDOKU_TECHNIQUE_ASSUMPTION, LANEDOKU_RATING_BEYOND);
    step->cell = cell;
    step->digit = digit_in(digit);
    step->pattern[cell] = (uint16_t)digit;
    step_say(step, level ? "The simpler techniques run out here." : "The techniques run out here.");
    step_say(step, " Assume that %c is %d.", cell, digit);
    take_step(explanation, &assumed, level + 1);
    reason_on(explanation, &assumed, level + 1);
    step_begin(step, LANEDOKU_TECHNIQUE_REFUTATION, LANEDOKU_RATING_BEYOND);
    step_remove(step, grid, only_cell(cell), digit);
    step_say(step, "So %c is not %d.", cell, digit);
    take_step(explanation, grid, level);
}

// Ends in the solution at level 0, and in a contradiction under any assumption.
static void reason_on(Explanation *explanation, CandidateGrid *grid, int level) {
    Step *step = &explanation->step;
    while (grid->open_count && !explanation->has_ended) {
        if ((explanation->has_ended = rater_must_stop(&explanation->rater))) return;
        if (level && find_contradiction(grid, step)) return take_step(explanation, grid, level);
        if (find_step(grid, level ? LAST_UNDER_ASSUMPTION : HARDEST_PATTERN, step) ||
            (!level && find_step_past_patterns(&explanation->rater, grid, explanation->hardest, step)))
            take_step(explanation, grid, level);
        else if (!explanation->rater.status) refute(explanation, grid, level);
    }
}

// ---- A game in progress

// A cell that already holds the digit in one of the cell's houses, or -1.
static int find_repeat(const uint16_t entered[CELLS], int cell) {
    EACH_CELL (peer, peers_of(cell))
        if (entered[peer] == entered[cell]) return peer;
    return -1;
}

// Takes a wrong digit that a player can see for themselves before one that only the solution shows.
static bool find_wrong_entry(const uint16_t entered[CELLS], const uint16_t solution[CELLS], Step *step) {
    int wrong = -1;
    for (int cell = CELLS - 1; cell >= 0; cell--) {
        bool is_plain = is_single(entered[cell]) && find_repeat(entered, cell) >= 0;
        bool has_plain = wrong >= 0 && is_single(entered[wrong]) && find_repeat(entered, wrong) >= 0;
        if (!(entered[cell] & solution[cell]) && (is_plain || !has_plain)) wrong = cell;
    }
    if (wrong < 0) return false;
    step_begin(step, LANEDOKU_TECHNIQUE_WRONG_ENTRY, LANEDOKU_UNRATED);
    step->pattern[wrong] = entered[wrong] ? entered[wrong] : ALL_DIGITS;
    if (!is_single(entered[wrong]))
        return step_say(step, "The pencilmarks of %c lack the digit that belongs there.", wrong);
    int repeat = find_repeat(entered, wrong);
    step_say(step, "The %d in %c is wrong", entered[wrong], wrong);
    return repeat < 0 ? step_say(step, ": the puzzle has no solution with it.")
                      : step_say(step, ": it sees the same digit in %c.", repeat);
}

// Adds the entries to the puzzle. Returns false if one is wrong, and then visits that as the only step.
static bool take_entries(Explanation *explanation, uint16_t puzzle[CELLS], uint16_t entered[CELLS]) {
    CandidateGrid givens;
    grid_start(&givens, puzzle);
    // A grid of entries may leave out the givens.
    for (int cell = 0; cell < CELLS; cell++)
        if (entered[cell] == ALL_DIGITS) entered[cell] = puzzle[cell];
    if (!find_wrong_entry(entered, explanation->solution, &explanation->step)) {
        for (int cell = 0; cell < CELLS; cell++) puzzle[cell] &= entered[cell];
        return true;
    }
    take_step(explanation, &givens, 0);
    return false;
}

// ---- The calls

static lanedoku_status explain(Explanation *explanation, lanedoku_encoding encoding, const void *puzzle,
                               uint16_t *entered, uint8_t *verdict) {
    const lanedoku_options *options = &explanation->stages.options;
    uint16_t solution[CELLS], candidates[CELLS];
    Rater *rater = &explanation->rater;
    *rater = rater_make(options, LANEDOKU_RATING_BEYOND);
    rater->most_work = MOST_CHAIN_WORK;
    rater->deadline = options->time_limit ? clock_seconds() + options->time_limit : 0;
    lanedoku_status status = batch_solve(options, &(Batch){encoding, 1, puzzle, 0, 2, solution, .verdicts = verdict});
    if (status || *verdict != LANEDOKU_UNIQUE) return status;
    record_read(encoding, (const uint8_t *)solution, explanation->solution);
    record_read(encoding, puzzle, candidates);
    explanation->step.reason = explanation->reason;
    if (!entered || take_entries(explanation, candidates, entered)) {
        CandidateGrid grid;
        grid_start(&grid, candidates);
        rater_start_puzzle(rater, explanation->solution);
        reason_on(explanation, &grid, 0);
    }
    rater_free(rater);
    return rater->status;
}

lanedoku_status lanedoku_explain(const lanedoku_options *options, lanedoku_encoding encoding, const void *puzzle,
                                 lanedoku_step_visitor visit, void *context, uint8_t *verdict) {
    Explanation explanation = {.visit = visit, .context = context};
    if (!visit || !verdict) return LANEDOKU_ERROR_ARGUMENT;
    stages_start(&explanation.stages, options, 1);
    return explain(&explanation, encoding, puzzle, NULL, verdict);
}

lanedoku_status lanedoku_hint(const lanedoku_options *options, lanedoku_encoding encoding, const void *puzzle,
                              const void *entries, lanedoku_step_visitor visit, void *context, uint8_t *verdict) {
    Explanation explanation = {.visit = visit, .context = context, .ends_at_placement = true};
    uint16_t entered[CELLS];
    if (!visit || !verdict || (unsigned)encoding > LANEDOKU_MASKS || (entries && !record_is_valid(encoding, entries)))
        return LANEDOKU_ERROR_ARGUMENT;
    if (entries) record_read(encoding, entries, entered);
    stages_start(&explanation.stages, options, 1);
    explanation.stages.options.max_guesses = options_or_defaults(options)->max_guesses;
    return explain(&explanation, encoding, puzzle, entries ? entered : NULL, verdict);
}
