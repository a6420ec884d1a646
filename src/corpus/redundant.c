// Finds clues that a puzzle does not need. Each round tries the next few clues of every puzzle still in question.
#include <stdlib.h>

#include "batch/solve.h"
#include "corpus/audit.h"
#include "corpus/candidates.h"
#include "corpus/clued.h"
#include "corpus/needed.h"

// A large round keeps the lanes fuller, but goes on with puzzles that one of its first trials has settled. So it
// follows only a round that settled few.
enum { GRAIN = 1024, SMALL_ROUND = 4096, TRIALS = 16384, TRIALS_PER_FIND = 64 };

// Few minimal puzzles have more, so the first trials of such a puzzle mostly settle it.
enum { MOST_USUAL_CLUES = 30 };

typedef struct {
    const Puzzles *puzzles;
    uint16_t *cells;
} Arguments;

// The cells of a puzzle that are still to be tried, a bit for each.
typedef struct {
    uint64_t words[MOST_CELLS / 64];
} Untried;

typedef struct {
    Untried untried[GRAIN];
    struct {
        uint16_t puzzle, cell;
    } trials[TRIALS];
    uint8_t verdicts[TRIALS];
    uint8_t records[]; // of the trials, and before that the solutions
} Round;

#define EACH_UNTRIED(cell, untried)                                                                                    \
    for (int word = 0, cell; word < MOST_CELLS / 64; word++)                                                           \
        for (uint64_t rest = (untried)->words[word]; rest && (cell = 64 * word + __builtin_ctzll(rest), 1);            \
             rest &= rest - 1)

static void toggle(Untried *untried, int cell) { untried->words[cell / 64] ^= (uint64_t)1 << cell % 64; }

static bool is_open(const Untried *untried) { return memcmp(untried, &(Untried){0}, sizeof *untried) != 0; }

static void list_clues(const Puzzles *puzzles, size_t index, Untried *untried) {
    const lanedoku_geometry *geometry = geometry_or_classic(puzzles->geometry);
    uint16_t candidates[MOST_CELLS];
    if (!read_grid_at(puzzles, index, candidates)) return;
    for (int cell = 0; cell < geometry->cells; cell++)
        if (candidates[cell] != all_values(geometry)) toggle(untried, cell);
}

// The same for text or values of a classic puzzle, but without the clues that its solution shows to be needed.
static void list_doubtful_clues(const uint8_t puzzle[CELLS], const uint8_t solved[CELLS], Untried *untried) {
    uint8_t values[CELLS];
    UsedDigits clues = {0};
    Cycles cycles;
    copy_as_values(values, puzzle, CELLS);
    find_clued(values, untried->words);
    if (__builtin_popcountll(untried->words[0]) + __builtin_popcountll(untried->words[1]) > MOST_USUAL_CLUES) return;
    cycles_read(&cycles, solved);
    EACH_UNTRIED (cell, untried) used_toggle(&clues, cell, values[cell]);
    EACH_UNTRIED (cell, untried)
        untried->words[word] ^= (uint64_t)is_surely_needed(&cycles, &clues, cell, values[cell]) << cell % 64;
}

static size_t add_trials(Round *round, const Puzzles *puzzles, size_t index, size_t count, size_t most) {
    size_t size = puzzles_record_size(puzzles);
    uint16_t blank = all_values(geometry_or_classic(puzzles->geometry));
    EACH_UNTRIED (cell, &round->untried[index]) {
        if (count == most) return count;
        toggle(&round->untried[index], cell);
        make_trial(puzzles, index, cell, blank, round->records + count * size);
        round->trials[count].puzzle = (uint16_t)index;
        round->trials[count++].cell = (uint16_t)cell;
    }
    return count;
}

static size_t fill_round(Round *round, const Puzzles *puzzles, size_t most) {
    size_t open = 0, count = 0;
    for (size_t i = 0; i < puzzles->count; i++) open += is_open(&round->untried[i]);
    for (size_t i = 0; i < puzzles->count && open; i++)
        count = add_trials(round, puzzles, i, count, count + most / open);
    return count;
}

// Only a unique puzzle has clues to try.
static lanedoku_status list_untried(const lanedoku_options *one_thread, const Puzzles *puzzles, Round *round) {
    bool has_shortcut = geometry_is_classic(puzzles->geometry) && puzzles->encoding != LANEDOKU_MASKS;
    lanedoku_status status =
        batch_solve(one_thread, &(Batch){puzzles->encoding, puzzles->count, puzzles->records, puzzles->stride, 2,
                                         has_shortcut ? round->records : NULL, CELLS, .verdicts = round->verdicts,
                                         .geometry = puzzles->geometry});
    for (size_t i = 0; i < puzzles->count && !status; i++) {
        round->untried[i] = (Untried){0};
        if (round->verdicts[i] != LANEDOKU_UNIQUE) continue;
        if (has_shortcut) list_doubtful_clues(puzzle_at(puzzles, i), round->records + i * CELLS, &round->untried[i]);
        else list_clues(puzzles, i, &round->untried[i]);
    }
    return status;
}

static lanedoku_status search_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Arguments *arguments = context;
    Puzzles puzzles = puzzles_part(arguments->puzzles, first, count);
    uint16_t *cells = arguments->cells + first;
    Round *round = malloc(sizeof *round + TRIALS * puzzles_record_size(&puzzles));
    if (!round) return LANEDOKU_ERROR_MEMORY;
    lanedoku_status status = list_untried(one_thread, &puzzles, round);
    for (size_t i = 0; i < count; i++) cells[i] = NO_REDUNDANT_CLUE;
    for (size_t trials, most = SMALL_ROUND; !status && (trials = fill_round(round, &puzzles, most));) {
        size_t found = 0;
        status = judge_trials(one_thread, &puzzles, round->records, trials, 2, round->verdicts);
        for (size_t i = 0; i < trials && !status; i++) {
            size_t puzzle = round->trials[i].puzzle;
            if (round->verdicts[i] != LANEDOKU_UNIQUE || cells[puzzle] != NO_REDUNDANT_CLUE) continue;
            cells[puzzle] = round->trials[i].cell;
            round->untried[puzzle] = (Untried){0};
            found++;
        }
        most = TRIALS_PER_FIND * found < trials ? TRIALS : SMALL_ROUND;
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
