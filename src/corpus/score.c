#include "corpus/score.h"

#include <stdlib.h>

#include "corpus/candidates.h"

enum { GRAIN = 1024 };

const char *lanedoku_score_name(lanedoku_score score) {
    static const char *const names[SCORES] = {"correct", "wrong", "unreadable", "invalid"};
    return (unsigned)score < SCORES ? names[score] : NULL;
}

typedef struct {
    const Searched *searched;
    const Puzzles *predictions;
    lanedoku_mark *marks;
    Fault *faults;
} Marking;

// Where the prediction departs from the solution that was found, another solution may agree with it. `trials` has room
// for a puzzle for each cell.
static lanedoku_status count_cells_right(const lanedoku_options *one_thread, const Marking *marking, size_t index,
                                         uint8_t *trials) {
    const Searched *searched = marking->searched;
    const Puzzles *puzzles = &searched->puzzles;
    lanedoku_mark *mark = &marking->marks[index];
    uint16_t puzzle[MOST_CELLS], solution[MOST_CELLS], prediction[MOST_CELLS];
    if (!read_grid_at(puzzles, index, puzzle) || !read_grid_at(&searched->solutions, index, solution) ||
        !read_grid_at(marking->predictions, index, prediction))
        return LANEDOKU_ERROR_ARGUMENT;
    size_t count = 0;
    for (int cell = 0, cells = geometry_or_classic(puzzles->geometry)->cells; cell < cells; cell++) {
        if (prediction[cell] == solution[cell]) {
            mark->cells_right++;
            mark->blanks_right += !is_single(puzzle[cell]);
        } else if (searched->verdicts[index] == LANEDOKU_MULTIPLE && is_single(prediction[cell]) &&
                   prediction[cell] & puzzle[cell])
            make_trial(puzzles, index, cell, prediction[cell], trials + count++ * puzzles_record_size(puzzles));
    }
    uint8_t verdicts[MOST_CELLS];
    lanedoku_status status = count ? judge_trials(one_thread, puzzles, trials, count, 1, verdicts) : LANEDOKU_OK;
    for (size_t i = 0; i < count && !status; i++) {
        mark->cells_right += verdicts[i] != LANEDOKU_NONE;
        mark->blanks_right += verdicts[i] != LANEDOKU_NONE;
    }
    return status;
}

// It leaves the right cells of a wrong prediction uncounted.
static lanedoku_mark mark_prediction(const Marking *marking, size_t index) {
    const Searched *searched = marking->searched;
    Fault fault = index < marking->predictions->count
                      ? judge_stated_solution(searched, marking->predictions, index, false)
                      : (Fault){.fit = LANEDOKU_FIT_INVALID};
    bool is_invalid = searched->verdicts[index] == LANEDOKU_INVALID;
    if (marking->faults) marking->faults[index] = is_invalid ? (Fault){.fit = LANEDOKU_FIT_SOLVES} : fault;
    if (is_invalid) return (lanedoku_mark){.score = LANEDOKU_SCORE_INVALID};
    uint16_t cells = (uint16_t)geometry_or_classic(searched->puzzles.geometry)->cells;
    uint16_t blanks = (uint16_t)(cells - count_clues_at(&searched->puzzles, index));
    if (!fault.fit) return (lanedoku_mark){LANEDOKU_SCORE_CORRECT, cells, blanks, blanks};
    return (lanedoku_mark){fault.fit == LANEDOKU_FIT_INVALID ? LANEDOKU_SCORE_UNREADABLE : LANEDOKU_SCORE_WRONG,
                           .blanks = blanks};
}

static lanedoku_status mark_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Marking *marking = context;
    uint8_t *trials = malloc(MOST_CELLS * puzzles_record_size(&marking->searched->puzzles));
    lanedoku_status status = trials ? LANEDOKU_OK : LANEDOKU_ERROR_MEMORY;
    for (size_t i = first; i < first + count && !status; i++) {
        marking->marks[i] = mark_prediction(marking, i);
        if (marking->marks[i].score == LANEDOKU_SCORE_WRONG && marking->searched->verdicts[i] != LANEDOKU_NONE)
            status = count_cells_right(one_thread, marking, i, trials);
    }
    free(trials);
    return status;
}

lanedoku_status score_batch(const lanedoku_options *options, const Searched *searched, const Puzzles *predictions,
                            lanedoku_mark *marks, Fault *faults) {
    size_t count = searched->puzzles.count, grain = batch_grain(options, count, GRAIN);
    return batch_each(options, count, grain, mark_part, &(Marking){searched, predictions, marks, faults});
}

// ---- The public call

typedef struct {
    Puzzles answers;
    bool has_one_puzzle;
    lanedoku_mark *marks;
} ScoreCall;

bool blank_padding(int size, const uint8_t *answer, uint8_t *prediction) {
    uint8_t common = UINT8_MAX;
    for (int cell = 0; cell < size * size; cell++) {
        prediction[cell] = answer[cell] <= size ? answer[cell] : 0;
        common &= answer[cell];
    }
    if (common == UINT8_MAX) *prediction = UINT8_MAX;
    return common != UINT8_MAX;
}

static lanedoku_status score_answers(const lanedoku_options *options, const Searched *searched, const Puzzles *answers,
                                     lanedoku_mark *marks) {
    size_t cells = puzzles_grid_size(answers);
    uint8_t *predictions = malloc(answers->count * cells);
    if (!predictions) return LANEDOKU_ERROR_MEMORY;
    for (size_t i = 0; i < answers->count; i++)
        blank_padding(geometry_or_classic(answers->geometry)->size, puzzle_at(answers, i), predictions + i * cells);
    lanedoku_status status =
        score_batch(options, searched,
                    &(Puzzles){LANEDOKU_VALUES, answers->count, predictions, cells, answers->geometry}, marks, NULL);
    free(predictions);
    return status;
}

// One puzzle and its solution stand for many, with a stride of 0.
static lanedoku_status score_one_puzzle(const ScoreCall *call, const lanedoku_options *options, Searched searched) {
    uint8_t *verdicts = malloc(call->answers.count);
    if (!verdicts) return LANEDOKU_ERROR_MEMORY;
    searched.verdicts = memset(verdicts, *searched.verdicts, call->answers.count);
    searched.puzzles.count = searched.solutions.count = call->answers.count;
    searched.solutions.stride = 0;
    lanedoku_status status = score_answers(options, &searched, &call->answers, call->marks);
    free(verdicts);
    return status;
}

static lanedoku_status score_window(void *context, const lanedoku_options *options, const Searched *searched,
                                    size_t first) {
    const ScoreCall *call = context;
    if (call->has_one_puzzle) return score_one_puzzle(call, options, *searched);
    Puzzles answers = puzzles_part(&call->answers, first, searched->puzzles.count);
    return score_answers(options, searched, &answers, call->marks + first);
}

lanedoku_status lanedoku_score_batch(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                     lanedoku_encoding encoding, size_t count, const void *puzzles,
                                     size_t puzzle_stride, const uint8_t *answers, size_t answer_stride,
                                     lanedoku_mark *marks) {
    ScoreCall call = {{LANEDOKU_VALUES, count, answers, answer_stride, geometry}, !puzzle_stride && count, marks};
    if (!are_grids(&call.answers) || (count && !marks)) return LANEDOKU_ERROR_ARGUMENT;
    lanedoku_options unlimited = *options_or_defaults(options);
    unlimited.max_guesses = 0;
    return search_in_windows(&unlimited,
                             &(Puzzles){encoding, call.has_one_puzzle ? 1 : count, puzzles, puzzle_stride, geometry},
                             true, score_window, &call);
}
