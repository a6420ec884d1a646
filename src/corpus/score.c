#include "corpus/score.h"

#include <stdlib.h>

#include "corpus/candidates.h"

enum { GRAIN = 1024 };

typedef struct {
    const Predictions *given;
    Mark *marks;
} Marking;

// Where the prediction departs from the solution that was found, another solution may agree with it. `trials` has room
// for a puzzle for each cell.
static lanedoku_status count_cells_right(const lanedoku_options *one_thread, const Predictions *given, size_t index,
                                         uint8_t *trials, uint16_t *cells_right) {
    const Puzzles *puzzles = &given->puzzles;
    uint16_t puzzle[MOST_CELLS], solution[MOST_CELLS], prediction[MOST_CELLS];
    if (!read_grid_at(puzzles, index, puzzle) || !read_grid_at(&given->solutions, index, solution) ||
        !read_grid_at(&given->predictions, index, prediction))
        return LANEDOKU_ERROR_ARGUMENT;
    size_t count = 0;
    for (int cell = 0, cells = geometry_or_classic(puzzles->geometry)->cells; cell < cells; cell++) {
        if (prediction[cell] == solution[cell]) ++*cells_right;
        else if (given->verdicts[index] == LANEDOKU_MULTIPLE && is_single(prediction[cell]) &&
                 prediction[cell] & puzzle[cell])
            make_trial(puzzles, index, cell, prediction[cell], trials + count++ * puzzles_record_size(puzzles));
    }
    uint8_t verdicts[MOST_CELLS];
    lanedoku_status status = judge_trials(one_thread, puzzles, trials, count, 1, verdicts);
    for (size_t i = 0; i < count && !status; i++) *cells_right += verdicts[i] != LANEDOKU_NONE;
    return status;
}

static bool is_solution_found(const Predictions *given, size_t index) {
    return given->verdicts[index] == LANEDOKU_UNIQUE &&
           !memcmp(puzzle_at(&given->predictions, index), puzzle_at(&given->solutions, index),
                   puzzles_grid_size(&given->solutions));
}

// It leaves the right cells of a wrong prediction uncounted.
static Mark mark_prediction(const Predictions *given, size_t index) {
    if (given->verdicts[index] == LANEDOKU_INVALID) return (Mark){.score = SCORE_INVALID};
    if (index >= given->predictions.count) return (Mark){SCORE_UNREADABLE, .fault.fit = LANEDOKU_FIT_INVALID};
    Fault fault = is_solution_found(given, index) ? (Fault){.fit = LANEDOKU_FIT_SOLVES}
                                                  : judge_solution(&given->puzzles, &given->predictions, index);
    if (fault.fit) return (Mark){fault.fit == LANEDOKU_FIT_INVALID ? SCORE_UNREADABLE : SCORE_WRONG, .fault = fault};
    return (Mark){SCORE_CORRECT, .cells_right = (uint16_t)geometry_or_classic(given->puzzles.geometry)->cells};
}

static lanedoku_status mark_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Marking *marking = context;
    const Predictions *given = marking->given;
    uint8_t *trials = malloc(MOST_CELLS * puzzles_record_size(&given->puzzles));
    lanedoku_status status = trials ? LANEDOKU_OK : LANEDOKU_ERROR_MEMORY;
    for (size_t i = first; i < first + count && !status; i++) {
        Mark *mark = &marking->marks[i];
        *mark = mark_prediction(given, i);
        if (mark->score == SCORE_WRONG && given->verdicts[i] != LANEDOKU_NONE)
            status = count_cells_right(one_thread, given, i, trials, &mark->cells_right);
    }
    free(trials);
    return status;
}

lanedoku_status score_batch(const lanedoku_options *options, const Predictions *given, Mark *marks) {
    size_t count = given->puzzles.count;
    if (!are_puzzles(&given->puzzles) || !are_grids(&given->solutions) || !are_grids(&given->predictions) ||
        given->solutions.encoding != given->predictions.encoding || (count && (!given->verdicts || !marks)))
        return LANEDOKU_ERROR_ARGUMENT;
    return batch_each(options, count, batch_grain(options, count, GRAIN), mark_part, &(Marking){given, marks});
}
