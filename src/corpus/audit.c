#include "corpus/audit.h"

#include "corpus/candidates.h"

enum { GRAIN = 1024 };

// Most grids have no clash, and this tells so without a branch: distinct digits add up to their union.
static bool has_classic_clash(const uint16_t candidates[CELLS]) {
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

// `taken` has the clues so far of each house, and then of each of the puzzle's own regions.
static unsigned take_clue(const lanedoku_geometry *geometry, const uint8_t *regions, const uint16_t *candidates,
                          int cell, uint16_t *taken) {
    const CellLinks *links = &geometry->links[cell];
    unsigned seen = 0;
    for (int i = 0; i < links->house_count && links->houses[i] < geometry->stated_houses; i++) {
        seen |= taken[links->houses[i]];
        taken[links->houses[i]] |= candidates[cell];
    }
    if (regions) {
        seen |= taken[MOST_HOUSES + regions[cell] - 1];
        taken[MOST_HOUSES + regions[cell] - 1] |= candidates[cell];
    }
    for (int i = 0; i < links->rival_count; i++)
        if (links->rivals[i] < cell && candidates[links->rivals[i]] == candidates[cell]) seen |= candidates[cell];
    return seen & candidates[cell];
}

// The puzzle gives the geometry and any regions, and `candidates` are its own or its solution's.
static Fault first_clash(const Puzzles *puzzles, size_t index, const uint16_t *candidates) {
    const lanedoku_geometry *geometry = geometry_or_classic(puzzles->geometry);
    if (geometry->is_classic && !has_classic_clash(candidates)) return (Fault){.fit = LANEDOKU_FIT_SOLVES};
    const uint8_t *regions = has_own_regions(geometry) ? puzzle_at(puzzles, index) + geometry->cells : NULL;
    uint16_t taken[MOST_HOUSES + LARGEST_SIZE] = {0};
    for (int cell = 0; cell < geometry->cells; cell++) {
        if (!is_single(candidates[cell]) || !take_clue(geometry, regions, candidates, cell, taken)) continue;
        int peer = 0;
        while (candidates[peer] != candidates[cell] || !geometry_are_peers(geometry, regions, cell, peer)) peer++;
        return (Fault){LANEDOKU_FIT_CLASHES, {(uint8_t)peer, (uint8_t)cell}, (uint8_t)digit_in(candidates[cell])};
    }
    return (Fault){.fit = LANEDOKU_FIT_SOLVES};
}

Fault find_clash(const Puzzles *puzzles, size_t index) {
    uint16_t puzzle[MOST_CELLS];
    if (!read_puzzle_at(puzzles, index, puzzle)) return (Fault){.fit = LANEDOKU_FIT_INVALID};
    return first_clash(puzzles, index, puzzle);
}

Fault judge_solution(const Puzzles *puzzles, const Puzzles *solutions, size_t index) {
    int cells = geometry_or_classic(puzzles->geometry)->cells;
    uint16_t puzzle[MOST_CELLS], solution[MOST_CELLS];
    if (!read_puzzle_at(puzzles, index, puzzle) || !read_grid_at(solutions, index, solution))
        return (Fault){.fit = LANEDOKU_FIT_INVALID};
    for (int cell = 0; cell < cells; cell++)
        if (!is_single(solution[cell])) return (Fault){LANEDOKU_FIT_INCOMPLETE, .cells = {(uint8_t)cell}};
    Fault fault = first_clash(puzzles, index, solution);
    for (int cell = 0; cell < cells && !fault.fit; cell++)
        if (!(puzzle[cell] & solution[cell]))
            return (Fault){LANEDOKU_FIT_CHANGES_CLUE, {(uint8_t)cell}, (uint8_t)digit_in(solution[cell])};
    return fault;
}

// ---- Batches

typedef struct {
    const Puzzles *puzzles, *solutions;
    uint8_t *results;
} Audit;

static lanedoku_status verify_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Audit *audit = context;
    (void)one_thread;
    for (size_t i = first; i < first + count; i++)
        audit->results[i] = judge_solution(audit->puzzles, audit->solutions, i).fit;
    return LANEDOKU_OK;
}

lanedoku_status verify_batch(const lanedoku_options *options, const Puzzles *puzzles, const Puzzles *solutions,
                             uint8_t *fits) {
    if (!are_puzzles(puzzles) || !are_grids(solutions) || (puzzles->count && !fits)) return LANEDOKU_ERROR_ARGUMENT;
    return batch_each(options, puzzles->count, GRAIN, verify_part, &(Audit){puzzles, solutions, fits});
}

lanedoku_status lanedoku_verify_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                      const void *puzzles, size_t puzzle_stride, const void *solutions,
                                      size_t solution_stride, uint8_t *fits) {
    return verify_batch(options, &(Puzzles){encoding, count, puzzles, .stride = puzzle_stride},
                        &(Puzzles){encoding, count, solutions, .stride = solution_stride}, fits);
}

lanedoku_status lanedoku_geometry_verify_batch(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                               size_t count, const uint8_t *puzzles, size_t puzzle_stride,
                                               const uint8_t *solutions, size_t solution_stride, uint8_t *fits) {
    if (!geometry) return LANEDOKU_ERROR_ARGUMENT;
    return verify_batch(options, &(Puzzles){LANEDOKU_VALUES, count, puzzles, puzzle_stride, geometry},
                        &(Puzzles){LANEDOKU_VALUES, count, solutions, solution_stride, geometry}, fits);
}

static lanedoku_status find_clashes(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const Audit *audit = context;
    (void)one_thread;
    for (size_t i = first; i < first + count; i++) {
        Fault fault = find_clash(audit->puzzles, i);
        if (fault.fit == LANEDOKU_FIT_CLASHES) memcpy(audit->results + 2 * i, fault.cells, 2);
        else memset(audit->results + 2 * i, LANEDOKU_NO_CELL, 2);
    }
    return LANEDOKU_OK;
}

lanedoku_status clash_batch(const lanedoku_options *options, const Puzzles *puzzles, uint8_t *cells) {
    if (!are_puzzles(puzzles) || (puzzles->count && !cells)) return LANEDOKU_ERROR_ARGUMENT;
    return batch_each(options, puzzles->count, GRAIN, find_clashes, &(Audit){puzzles, .results = cells});
}

lanedoku_status lanedoku_clash_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                     const void *puzzles, size_t puzzle_stride, uint8_t *cells) {
    return clash_batch(options, &(Puzzles){encoding, count, puzzles, .stride = puzzle_stride}, cells);
}
