#include "corpus/audit.h"

enum { GRAIN = 1024 };

// Most grids have no clash, and this tells so without a branch: distinct digits add up to their union.
static bool has_clash(const uint16_t candidates[CELLS]) {
    uint16_t clues[CELLS];
    unsigned carries = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        uint16_t others = candidates[cell] & (uint16_t)(candidates[cell] - 1);
        clues[cell] = candidates[cell] & (uint16_t) - (others == 0);
    }
#pragma GCC unroll 27
    for (int house = 0; house < HOUSES; house++) {
        unsigned sum = 0, all = 0;
        for (int place = 0; place < 9; place++) {
            sum += clues[house_cell(house, place)];
            all |= clues[house_cell(house, place)];
        }
        carries |= sum ^ all;
    }
    return carries;
}

bool find_clash(const uint16_t candidates[CELLS], uint8_t cells[2]) {
    if (!has_clash(candidates)) return false;
    UsedDigits taken = {0};
    for (int cell = 0; cell < CELLS; cell++) {
        uint16_t clue = is_single(candidates[cell]) ? candidates[cell] : 0;
        if (clue & ~used_allows(&taken, cell)) {
            int other = 0;
            while (candidates[other] != clue || !are_peers(cell, other)) other++;
            cells[0] = (uint8_t)other;
            cells[1] = (uint8_t)cell;
            return true;
        }
        if (clue) used_toggle(&taken, cell, digit_in(clue));
    }
    return false;
}

lanedoku_fit judge_solution(const uint16_t puzzle[CELLS], const uint16_t solution[CELLS], uint8_t cells[2]) {
    for (int cell = 0; cell < CELLS; cell++)
        if (!is_single(solution[cell])) {
            cells[0] = (uint8_t)cell;
            return LANEDOKU_FIT_INCOMPLETE;
        }
    if (find_clash(solution, cells)) return LANEDOKU_FIT_CLASHES;
    for (int cell = 0; cell < CELLS; cell++)
        if (!(puzzle[cell] & solution[cell])) {
            cells[0] = (uint8_t)cell;
            return LANEDOKU_FIT_CHANGES_CLUE;
        }
    return LANEDOKU_FIT_SOLVES;
}

typedef struct {
    Puzzles puzzles, solutions;
    uint8_t *results;
} Audit;

static bool read_at(const Puzzles *puzzles, size_t index, uint16_t candidates[CELLS]) {
    if (!record_is_valid(puzzles->encoding, puzzle_at(puzzles, index))) return false;
    record_read(puzzles->encoding, puzzle_at(puzzles, index), candidates);
    return true;
}

static lanedoku_status verify_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Audit *audit = context;
    (void)one_thread;
    for (size_t i = first; i < first + count; i++) {
        uint16_t puzzle[CELLS], solution[CELLS];
        uint8_t cells[2];
        bool is_valid = read_at(&audit->puzzles, i, puzzle) && read_at(&audit->solutions, i, solution);
        audit->results[i] = (uint8_t)(is_valid ? judge_solution(puzzle, solution, cells) : LANEDOKU_FIT_INVALID);
    }
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_verify_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                      const void *puzzles, size_t puzzle_stride, const void *solutions,
                                      size_t solution_stride, uint8_t *fits) {
    Audit audit = {{encoding, count, puzzles, puzzle_stride}, {encoding, count, solutions, solution_stride}, fits};
    if (!are_puzzles(&audit.puzzles) || !are_puzzles(&audit.solutions) || (count && !fits))
        return LANEDOKU_ERROR_ARGUMENT;
    return batch_each(options, count, GRAIN, verify_part, &audit);
}

static lanedoku_status find_clashes(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Audit *audit = context;
    (void)one_thread;
    for (size_t i = first; i < first + count; i++) {
        uint16_t puzzle[CELLS];
        uint8_t *cells = audit->results + 2 * i;
        if (!read_at(&audit->puzzles, i, puzzle) || !find_clash(puzzle, cells)) cells[0] = cells[1] = LANEDOKU_NO_CELL;
    }
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_clash_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                     const void *puzzles, size_t puzzle_stride, uint8_t *cells) {
    Audit audit = {{encoding, count, puzzles, puzzle_stride}, .results = cells};
    if (!are_puzzles(&audit.puzzles) || (count && !cells)) return LANEDOKU_ERROR_ARGUMENT;
    return batch_each(options, count, GRAIN, find_clashes, &audit);
}
