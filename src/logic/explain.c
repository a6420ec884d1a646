// The steps from a unique puzzle to its solution. Where the techniques run out, it refutes a candidate by assuming it.
#include <limits.h>

#include "batch/solve.h"
#include "logic/techniques.h"

// The techniques after this one rest on there being a solution, or are too slow for the many trials.
#define LAST_UNDER_ASSUMPTION technique_of(LANEDOKU_TECHNIQUE_XYZ_WING)->least

typedef struct {
    lanedoku_step_visitor visit;
    void *context;
    Stages stages;
    bool is_stopped;
    uint16_t solution[CELLS];
    char reason[REASON_SIZE];
    Step step;
} Explanation;

static void take_step(Explanation *explanation, Sheet *sheet, int level) {
    const Step *step = &explanation->step;
    lanedoku_step shown = {step->technique, step->rating, level,         step->digit ? step->cell : LANEDOKU_NO_CELL,
                           step->digit,     step->reason, sheet->values, sheet->candidates,
                           step->removed,   step->pattern};
    explanation->is_stopped = explanation->is_stopped || explanation->visit(explanation->context, &shown) ||
                              is_cancelled(&explanation->stages.options);
    step_apply(step, sheet);
}

// The steps to a contradiction. One that needs further assumptions costs more, the more it leaves open.
static int cost_of_assuming(Sheet sheet, int cell, int digit, int to_beat) {
    enum { NESTING = 1000 };
    Step step = {0};
    sheet_place(&sheet, cell, digit);
    int steps = 0;
    for (; steps < to_beat && !find_contradiction(&sheet, &step); steps++, step_apply(&step, &sheet))
        if (!sheet.open_count || !find_step(&sheet, LAST_UNDER_ASSUMPTION, &step)) return NESTING + sheet.open_count;
    return steps;
}

// How few rivals a candidate has, in its cell or in a house.
static int fewest_choices(const Sheet *sheet, int cell, unsigned d) {
    int fewest = count_digits(sheet->candidates[cell]);
    for (int kind = 0; kind < HOUSES; kind += 9) {
        int places = count_digits(sheet->places[house_of(kind, cell)][d]);
        fewest = places < fewest ? places : fewest;
    }
    return fewest;
}

// Takes a candidate whose removal comes nearest to placing a digit, and among those the quickest to refute.
static int choose_assumption(const Sheet *sheet, const uint16_t *solution) {
    int best = 0, fewest = INT_MAX, cheapest = INT_MAX;
    for (int cell = 0; cell < CELLS; cell++)
        EACH_DIGIT (d, sheet->candidates[cell] & ~(solution ? solution[cell] : 0)) {
            int choices = fewest_choices(sheet, cell, d);
            if (choices < fewest) fewest = choices, cheapest = INT_MAX;
            int cost = choices == fewest ? cost_of_assuming(*sheet, cell, (int)d + 1, cheapest) : INT_MAX;
            if (cost < cheapest) cheapest = cost, best = cell * DIGITS + (int)d;
        }
    return best;
}

static void reason_on(Explanation *explanation, Sheet *sheet, int level);

static void refute(Explanation *explanation, Sheet *sheet, int level) {
    Step *step = &explanation->step;
    int choice = choose_assumption(sheet, level ? NULL : explanation->solution), cell = choice / DIGITS;
    unsigned digit = 1U << choice % DIGITS;
    Sheet assumed = *sheet;
    step_begin(step, LANEDOKU_TECHNIQUE_ASSUMPTION, LANEDOKU_RATING_BEYOND);
    step->cell = cell, step->digit = digit_in(digit), step->pattern[cell] = (uint16_t)digit;
    step_say(step, level ? "The simpler techniques run out here." : "The techniques run out here.");
    step_say(step, " Assume that %c is %d.", cell, digit);
    take_step(explanation, &assumed, level + 1);
    reason_on(explanation, &assumed, level + 1);
    step_begin(step, LANEDOKU_TECHNIQUE_REFUTATION, LANEDOKU_RATING_BEYOND);
    step_remove(step, sheet, only_cell(cell), digit);
    step_say(step, "So %c is not %d.", cell, digit);
    take_step(explanation, sheet, level);
}

// Ends in the solution at level 0, and in a contradiction under any assumption.
static void reason_on(Explanation *explanation, Sheet *sheet, int level) {
    while (sheet->open_count && !explanation->is_stopped) {
        if (level && find_contradiction(sheet, &explanation->step)) return take_step(explanation, sheet, level);
        if (find_step(sheet, level ? LAST_UNDER_ASSUMPTION : HARDEST_PATTERN, &explanation->step))
            take_step(explanation, sheet, level);
        else refute(explanation, sheet, level);
    }
}

lanedoku_status lanedoku_explain(const lanedoku_options *options, lanedoku_encoding encoding, const void *puzzle,
                                 lanedoku_step_visitor visit, void *context, uint8_t *verdict) {
    Explanation explanation = {.visit = visit, .context = context};
    uint16_t solution[CELLS], candidates[CELLS];
    if (!visit || !verdict) return LANEDOKU_ERROR_ARGUMENT;
    stages_start(&explanation.stages, options, 1);
    lanedoku_status status =
        batch_solve(&explanation.stages.options, &(Batch){encoding, 1, puzzle, 0, 2, solution, .verdicts = verdict});
    if (status || *verdict != LANEDOKU_UNIQUE) return status;
    record_read(encoding, (const uint8_t *)solution, explanation.solution);
    record_read(encoding, puzzle, candidates);
    Sheet sheet;
    sheet_start(&sheet, candidates);
    explanation.step.reason = explanation.reason;
    reason_on(&explanation, &sheet, 0);
    return explanation.is_stopped ? LANEDOKU_ERROR_CANCELLED : LANEDOKU_OK;
}
