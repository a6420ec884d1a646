// Each candidate that no solution has shown yet is tried as a clue. A trial that succeeds shows a whole grid, so a
// round tries only some cells of each puzzle, and most candidates never need a trial of their own.
#include "corpus/possible.h"

#include <stdlib.h>

#include "batch/solve.h"
#include "corpus/candidates.h"

enum { GROUP = 256, TRIALS_OF_PUZZLE = 12, MOST_TRIALS = GROUP * TRIALS_OF_PUZZLE, GRID_ROOM = 2 * MOST_CELLS };

typedef struct {
    uint16_t open[MOST_CELLS], possible[MOST_CELLS];
    uint16_t unasked[MOST_CELLS]; // They get no trial, but may be in a solution.
    int next_cell;                // where its next trials start
} Doubts;

typedef struct {
    uint16_t puzzle, cell, digit; // The digit is a mask.
} Trial;

// Up to GROUP puzzles: `variants` if that is not NULL.
typedef struct {
    Puzzles puzzles;
    const Variant *const *variants;
    Doubts doubts[GROUP];
    uint8_t verdicts[GROUP];

    size_t trial_count;
    Trial trials[MOST_TRIALS];
    const Variant *trial_variants[MOST_TRIALS];
    uint8_t trial_verdicts[MOST_TRIALS];
    uint16_t grids[]; // for each trial, GRID_ROOM bytes for its record and as many for its solution
} Group;

static Group *group_new(Puzzles puzzles, const Variant *const *variants) {
    Group *group = malloc(sizeof *group + puzzles.count * TRIALS_OF_PUZZLE * 2 * GRID_ROOM);
    if (group) group->puzzles = puzzles, group->variants = variants;
    return group;
}

static uint8_t *record_of(Group *group, size_t trial) { return (uint8_t *)group->grids + trial * 2 * GRID_ROOM; }
static uint8_t *solution_at(Group *group, size_t trial) { return record_of(group, trial) + GRID_ROOM; }

static int cells_at(const Puzzles *puzzles, const Variant *const *variants, size_t index) {
    if (!variants) return geometry_or_classic(puzzles->geometry)->cells;
    return variants[index] ? variant_cells(variants[index]) : 0;
}

static void add_solution(Group *group, size_t index, const uint8_t *solution) {
    Doubts *doubts = &group->doubts[index];
    bool has_masks = !group->variants && group->puzzles.encoding == LANEDOKU_MASKS;
    for (int cell = 0, cells = cells_at(&group->puzzles, group->variants, index); cell < cells; cell++) {
        uint16_t digit =
            has_masks ? ((const uint16_t *)solution)[cell] : (uint16_t)(1U << value_of_cell(solution[cell]) >> 1);
        doubts->possible[cell] |= digit;
        doubts->open[cell] &= (uint16_t)~digit;
    }
}

static void add_trial(Group *group, size_t index, int cell, uint16_t digit) {
    size_t trial = group->trial_count++;
    group->trials[trial] = (Trial){(uint16_t)index, (uint16_t)cell, digit};
    if (!group->variants) return make_trial(&group->puzzles, index, cell, digit, record_of(group, trial));
    // What earlier trials have refuted would only slow this one.
    const Doubts *doubts = &group->doubts[index];
    uint16_t *masks = (uint16_t *)record_of(group, trial);
    for (int i = 0; i < MOST_CELLS; i++) masks[i] = doubts->open[i] | doubts->possible[i] | doubts->unasked[i];
    masks[cell] = digit;
    group->trial_variants[trial] = group->variants[index];
}

static void add_trials(Group *group, size_t index) {
    Doubts *doubts = &group->doubts[index];
    int cells = cells_at(&group->puzzles, group->variants, index);
    for (int seen = 0, added = 0; seen < cells && added < TRIALS_OF_PUZZLE; seen++) {
        unsigned open = doubts->open[doubts->next_cell];
        if (open) add_trial(group, index, doubts->next_cell, (uint16_t)(open & -open));
        added += open != 0;
        doubts->next_cell = (doubts->next_cell + 1) % cells;
    }
}

static void take_result(Group *group, size_t index) {
    Trial trial = group->trials[index];
    Doubts *doubts = &group->doubts[trial.puzzle];
    doubts->open[trial.cell] &= (uint16_t)~trial.digit;
    if (group->trial_verdicts[index] == LANEDOKU_UNIQUE) add_solution(group, trial.puzzle, solution_at(group, index));
    if (group->trial_verdicts[index] != LANEDOKU_UNKNOWN) return;
    group->verdicts[trial.puzzle] = LANEDOKU_UNKNOWN;
    memset(doubts->open, 0, sizeof doubts->open);
}

static lanedoku_status settle_doubts(const lanedoku_options *options, Group *group) {
    for (;;) {
        group->trial_count = 0;
        for (size_t i = 0; i < group->puzzles.count; i++)
            if (group->verdicts[i] == LANEDOKU_MULTIPLE) add_trials(group, i);
        if (!group->trial_count) return LANEDOKU_OK;
        if (is_cancelled(options)) return LANEDOKU_ERROR_CANCELLED;
        lanedoku_status status =
            batch_solve(options, &(Batch){group->puzzles.encoding, group->trial_count, group->grids,
                                          (size_t)2 * GRID_ROOM, 1, solution_at(group, 0), (size_t)2 * GRID_ROOM,
                                          .verdicts = group->trial_verdicts, .geometry = group->puzzles.geometry,
                                          .variants = group->variants ? group->trial_variants : NULL});
        if (status) return status;
        for (size_t i = 0; i < group->trial_count; i++) take_result(group, i);
    }
}

lanedoku_status try_in_variant(const lanedoku_options *options, const Variant *variant, const uint16_t *asked,
                               uint16_t *possible) {
    Group *group = group_new((Puzzles){.count = 1}, &variant);
    if (!group) return LANEDOKU_ERROR_MEMORY;
    Doubts *doubts = memset(group->doubts, 0, sizeof *doubts);
    for (int cell = 0; cell < variant_cells(variant); cell++) {
        doubts->open[cell] = asked[cell] & variant->candidates[cell] & (uint16_t)~possible[cell];
        doubts->unasked[cell] = (uint16_t)~doubts->open[cell];
    }
    group->verdicts[0] = LANEDOKU_MULTIPLE;
    lanedoku_options unlimited = *options_or_defaults(options);
    unlimited.max_guesses = 0;
    lanedoku_status status = settle_doubts(&unlimited, group);
    for (int cell = 0; cell < variant_cells(variant); cell++) possible[cell] |= doubts->possible[cell];
    free(group);
    return status;
}

// ---- The public calls

typedef struct {
    Puzzles puzzles;
    const Variant *const *variants;
    bool is_legal;
    uint64_t budget;
    uint8_t *masks;
    size_t stride;
    uint8_t *verdicts;
} CandidatesCall;

static lanedoku_status start_doubts(Group *group, size_t index, bool is_legal) {
    Doubts *doubts = memset(&group->doubts[index], 0, sizeof *doubts);
    uint16_t *legal = is_legal ? doubts->possible : doubts->open;
    const Variant *variant = group->variants ? group->variants[index] : NULL;
    lanedoku_status status = LANEDOKU_OK;
    bool is_valid = variant;
    if (variant && (is_legal || group->verdicts[index] == LANEDOKU_MULTIPLE))
        status = find_legal_in_variant(variant, legal);
    if (!group->variants && (is_legal || group->verdicts[index] == LANEDOKU_MULTIPLE))
        is_valid = find_legal(&group->puzzles, index, legal);
    if (is_legal) group->verdicts[index] = is_valid ? LANEDOKU_UNKNOWN : LANEDOKU_INVALID;
    else if (group->verdicts[index] == LANEDOKU_UNIQUE || group->verdicts[index] == LANEDOKU_MULTIPLE)
        add_solution(group, index, solution_at(group, index));
    return status;
}

static lanedoku_status find_in_group(const lanedoku_options *options, Group *group, bool is_legal) {
    const Puzzles *puzzles = &group->puzzles;
    lanedoku_status status = LANEDOKU_OK;
    if (!is_legal)
        status =
            batch_solve(options, &(Batch){puzzles->encoding, puzzles->count, puzzles->records, puzzles->stride, 2,
                                          solution_at(group, 0), (size_t)2 * GRID_ROOM, .verdicts = group->verdicts,
                                          .geometry = puzzles->geometry, .variants = group->variants});
    for (size_t i = 0; i < puzzles->count && !status; i++) status = start_doubts(group, i, is_legal);
    return status ? status : settle_doubts(options, group);
}

static lanedoku_status find_in_part(void *context, size_t first, size_t count, const lanedoku_options *given) {
    const CandidatesCall *call = context;
    lanedoku_options options = *given;
    options.max_guesses = call->budget;
    Group *group = call->variants ? group_new((Puzzles){.count = count}, call->variants + first)
                                  : group_new(puzzles_part(&call->puzzles, first, count), NULL);
    lanedoku_status status = group ? find_in_group(&options, group, call->is_legal) : LANEDOKU_ERROR_MEMORY;
    for (size_t i = 0; i < count && !status; i++) {
        size_t bytes = (size_t)cells_at(&call->puzzles, call->variants, first + i) * sizeof(uint16_t);
        uint8_t *masks = memcpy(call->masks + (first + i) * call->stride, group->doubts[i].possible, bytes);
        if (group->verdicts[i] == LANEDOKU_UNKNOWN && !call->is_legal) memset(masks, 0, bytes);
        if (call->verdicts) call->verdicts[first + i] = group->verdicts[i];
    }
    free(group);
    return status;
}

// A lone puzzle has all threads for its trials.
static lanedoku_status find_candidates(const lanedoku_options *options, CandidatesCall *call) {
    size_t count = call->puzzles.count;
    call->budget = options_or_defaults(options)->max_guesses;
    if (count != 1) return batch_each(options, count, batch_grain(options, count, GROUP), find_in_part, call);
    Stages stages;
    stages_start(&stages, options, count);
    return find_in_part(call, 0, 1, &stages.options);
}

lanedoku_status lanedoku_candidates_batch(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                          lanedoku_encoding encoding, size_t count, const void *puzzles,
                                          size_t puzzle_stride, int legal, uint16_t *masks, size_t mask_stride,
                                          uint8_t *verdicts) {
    CandidatesCall call = {
        {encoding, count, puzzles, puzzle_stride, geometry}, NULL, legal, 0, (uint8_t *)masks, mask_stride, verdicts};
    bool has_room = count == 1 || mask_stride >= (size_t)geometry_or_classic(geometry)->cells * sizeof *masks;
    if (!are_puzzles(&call.puzzles) || (count && !(masks && has_room))) return LANEDOKU_ERROR_ARGUMENT;
    return find_candidates(options, &call);
}

lanedoku_status lanedoku_variant_candidates_batch(const lanedoku_options *options, size_t count,
                                                  const lanedoku_variant *const *variants, int legal, uint16_t *masks,
                                                  size_t mask_stride, uint8_t *verdicts) {
    if (count && (!variants || !masks || !variants_fit(variants, count, mask_stride / sizeof *masks)))
        return LANEDOKU_ERROR_ARGUMENT;
    return find_candidates(
        options, &(CandidatesCall){{.count = count}, variants, legal, 0, (uint8_t *)masks, mask_stride, verdicts});
}
