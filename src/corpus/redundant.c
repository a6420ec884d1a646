// Finds clues that a puzzle does not need. Each round tries the next few clues of every puzzle still in question.
#include <stdlib.h>

#include "batch/solve.h"
#include "corpus/audit.h"
#include "corpus/candidates.h"

enum { GRAIN = 1024, TRIALS = 4096, SETTLED = UINT16_MAX };

typedef struct {
    const Puzzles *puzzles;
    uint16_t *cells;
} Arguments;

typedef struct {
    uint16_t next_cell[GRAIN]; // or SETTLED
    struct {
        uint16_t puzzle, cell;
    } trials[TRIALS];
    uint8_t verdicts[TRIALS];
    uint8_t records[]; // of the trials
} Round;

static size_t add_trials(Round *round, const Puzzles *puzzles, size_t index, size_t count, size_t most) {
    const lanedoku_geometry *geometry = geometry_or_classic(puzzles->geometry);
    size_t size = puzzles_record_size(puzzles);
    uint16_t candidates[MOST_CELLS], blank = all_values(geometry), cell = round->next_cell[index];
    if (!read_grid_at(puzzles, index, candidates)) return count;
    for (; cell < geometry->cells && count < most; cell++) {
        if (candidates[cell] == blank) continue;
        make_trial(puzzles, index, cell, blank, round->records + count * size);
        round->trials[count].puzzle = (uint16_t)index;
        round->trials[count++].cell = cell;
    }
    round->next_cell[index] = cell < geometry->cells ? cell : SETTLED;
    return count;
}

static size_t fill_round(Round *round, const Puzzles *puzzles) {
    size_t open = 0, count = 0;
    for (size_t i = 0; i < puzzles->count; i++) open += round->next_cell[i] != SETTLED;
    for (size_t i = 0; i < puzzles->count && open; i++)
        if (round->next_cell[i] != SETTLED) count = add_trials(round, puzzles, i, count, count + TRIALS / open);
    return count;
}

static lanedoku_status search_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Arguments *arguments = context;
    Puzzles puzzles = puzzles_part(arguments->puzzles, first, count);
    uint16_t *cells = arguments->cells + first;
    Round *round = malloc(sizeof *round + TRIALS * puzzles_record_size(&puzzles));
    if (!round) return LANEDOKU_ERROR_MEMORY;
    lanedoku_status status =
        batch_solve(one_thread, &(Batch){puzzles.encoding, count, puzzles.records, puzzles.stride, 2,
                                         .verdicts = round->verdicts, .geometry = puzzles.geometry});
    for (size_t i = 0; i < count && !status; i++) {
        cells[i] = NO_REDUNDANT_CLUE;
        round->next_cell[i] = round->verdicts[i] == LANEDOKU_UNIQUE ? 0 : SETTLED;
    }
    for (size_t trials; !status && (trials = fill_round(round, &puzzles));) {
        status = judge_trials(one_thread, &puzzles, round->records, trials, 2, round->verdicts);
        for (size_t i = 0; i < trials && !status; i++) {
            size_t puzzle = round->trials[i].puzzle;
            if (round->verdicts[i] != LANEDOKU_UNIQUE || cells[puzzle] != NO_REDUNDANT_CLUE) continue;
            cells[puzzle] = round->trials[i].cell;
            round->next_cell[puzzle] = SETTLED;
        }
    }
    free(round);
    return status;
}

lanedoku_status redundant_batch(const lanedoku_options *options, const Puzzles *puzzles, uint16_t *cells) {
    if (!are_puzzles(puzzles) || (puzzles->count && !cells)) return LANEDOKU_ERROR_ARGUMENT;
    return batch_each(options, puzzles->count, batch_grain(options, puzzles->count, GRAIN), search_part,
                      &(Arguments){puzzles, cells});
}

lanedoku_status lanedoku_redundant_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                         const void *puzzles, size_t puzzle_stride, uint8_t *cells) {
    if (count && !cells) return LANEDOKU_ERROR_ARGUMENT;
    uint16_t *found = calloc(count + !count, sizeof *found);
    if (!found) return LANEDOKU_ERROR_MEMORY;
    lanedoku_status status =
        redundant_batch(options, &(Puzzles){encoding, count, puzzles, .stride = puzzle_stride}, found);
    for (size_t i = 0; i < count && !status; i++)
        cells[i] = found[i] == NO_REDUNDANT_CLUE ? LANEDOKU_NO_CELL : (uint8_t)found[i];
    free(found);
    return status;
}
