// Finds clues that a puzzle does not need. Each round tries the next few clues of every puzzle still in question.
#include <stdlib.h>

#include "batch/each.h"
#include "batch/solve.h"

enum { GRAIN = 1024, TRIALS = 4096 };

typedef struct {
    Puzzles puzzles;
    uint8_t *cells;
} Arguments;

typedef struct {
    uint8_t next_cell[GRAIN]; // CELLS once the puzzle is settled
    struct {
        uint16_t puzzle;
        uint8_t cell;
    } trials[TRIALS];
    uint8_t verdicts[TRIALS];
    uint8_t records[]; // of the trials
} Round;

static size_t add_trials(Round *round, const Puzzles *puzzles, size_t index, size_t count, size_t most) {
    size_t size = record_size(puzzles->encoding), cell_size = size / CELLS;
    uint16_t candidates[CELLS], blank[CELLS];
    record_read(puzzles->encoding, puzzle_at(puzzles, index), candidates);
    record_blank(puzzles->encoding, (uint8_t *)blank);
    for (uint8_t *cell = &round->next_cell[index]; *cell < CELLS && count < most; ++*cell) {
        if (candidates[*cell] == ALL_DIGITS) continue;
        uint8_t *record = memcpy(round->records + count * size, puzzle_at(puzzles, index), size);
        memcpy(record + *cell * cell_size, blank, cell_size);
        round->trials[count].puzzle = (uint16_t)index;
        round->trials[count++].cell = *cell;
    }
    return count;
}

static size_t fill_round(Round *round, const Puzzles *puzzles) {
    size_t open = 0, count = 0;
    for (size_t i = 0; i < puzzles->count; i++) open += round->next_cell[i] < CELLS;
    for (size_t i = 0; i < puzzles->count && open; i++)
        if (round->next_cell[i] < CELLS) count = add_trials(round, puzzles, i, count, count + TRIALS / open);
    return count;
}

static lanedoku_status search_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Arguments *arguments = context;
    Puzzles puzzles = {arguments->puzzles.encoding, count, puzzle_at(&arguments->puzzles, first),
                       arguments->puzzles.stride};
    size_t size = record_size(puzzles.encoding);
    uint8_t *cells = memset(arguments->cells + first, LANEDOKU_NO_CELL, count);
    Round *round = malloc(sizeof *round + TRIALS * size);
    if (!round) return LANEDOKU_ERROR_MEMORY;
    lanedoku_status status =
        batch_judge(one_thread, puzzles.encoding, count, puzzles.records, puzzles.stride, round->verdicts);
    for (size_t i = 0; i < count && !status; i++)
        round->next_cell[i] = round->verdicts[i] == LANEDOKU_UNIQUE ? 0 : CELLS;
    for (size_t trials; !status && (trials = fill_round(round, &puzzles));) {
        status = batch_judge(one_thread, puzzles.encoding, trials, round->records, size, round->verdicts);
        for (size_t i = 0; i < trials && !status; i++) {
            size_t puzzle = round->trials[i].puzzle;
            if (round->verdicts[i] != LANEDOKU_UNIQUE || cells[puzzle] != LANEDOKU_NO_CELL) continue;
            cells[puzzle] = round->trials[i].cell;
            round->next_cell[puzzle] = CELLS;
        }
    }
    free(round);
    return status;
}

lanedoku_status lanedoku_redundant_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                         const void *puzzles, size_t puzzle_stride, uint8_t *cells) {
    Arguments arguments = {{encoding, count, puzzles, puzzle_stride}, cells};
    if (!are_puzzles(&arguments.puzzles) || (count && !cells)) return LANEDOKU_ERROR_ARGUMENT;
    return batch_each(options, count, batch_grain(options, count, GRAIN), search_part, &arguments);
}
