// The masks engine's main loop: a plain depth-first search of one puzzle after another.
#pragma once

#include "engine/escalation.h"
#include "engine/masks/choose.h"
#include "engine/masks/subsets.h"
#include "engine/tally.h"

enum { NODES_PER_SLICE = 512 };

// A guess with digits left to try.
typedef struct {
    Board board;
    Spot spot;
    unsigned digits;
} Fork;

// The search of the puzzle `Search.current`. Between slices, all that is left of it is in `forks`.
typedef struct {
    int oldest, depth; // the forks from `oldest` up to `depth` are still to try
    uint32_t weight;
    uint64_t dead_ends, dead_end_threshold;
    bool was_refuted; // the costly rules have ended a branch since the count of dead ends began
    Fork forks[CELLS];
} DepthFirstSearch;

INLINE void forget_dead_ends(DepthFirstSearch *dfs) {
    dfs->dead_ends = 0;
    dfs->dead_end_threshold = 1U << DEAD_END_THRESHOLD_BIT;
    dfs->was_refuted = false;
}

// The costly rules stay in use only while they keep finding contradictions.
NOINLINE BoardState escalate_board(DepthFirstSearch *dfs, Board *board) {
    BoardState state = propagate_thoroughly(board);
    if (state == BOARD_DEAD) dfs->was_refuted = true;
    else if (dfs->was_refuted) forget_dead_ends(dfs);
    else dfs->dead_end_threshold = 2 * dfs->dead_ends;
    return state;
}

// Returns whether the puzzle needs more solutions.
INLINE bool record_solution(Search *search, const Board *board, uint64_t weight) {
    const Results *results = &search->results;
    uint64_t count = add_solutions(search, search->current, weight);
    bool is_stored = count == weight && results->solutions;
    if (is_stored || results->visit) {
        uint16_t cells[CELLS];
        board_write(board, cells);
        if (is_stored) record_write(search->request.encoding, cells, solution_of(results, search->current));
        if (results->visit) {
            uint8_t text[CELLS];
            record_write(LANEDOKU_TEXT, cells, text);
            results->visit(results->visit_context, search->current, (const char *)text);
        }
    }
    return count < search->request.limit;
}

// Propagates, and leaves a fork if that stalls. Returns whether to go on with this puzzle.
INLINE bool visit_node(Search *search, DepthFirstSearch *dfs, Board *board) {
    BoardState state = propagate(board);
    if (state == BOARD_STALLED && dfs->dead_ends >= dfs->dead_end_threshold) state = escalate_board(dfs, board);
    if (state == BOARD_DEAD) {
        dfs->dead_ends += dfs->depth < DEEP_LEVEL ? 1 : 1U << DEEP_WEIGHT_BIT;
        return true;
    }
    if (state == BOARD_SOLVED) {
        forget_dead_ends(dfs);
        return record_solution(search, board, dfs->weight);
    }
    if (!may_guess(search, search->current)) return false;
    assert(dfs->depth < CELLS);
    Spot spot = choose_spot(board);
    dfs->forks[dfs->depth++] = (Fork){*board, spot, board->places[spot.place][spot.element]};
    search->effort.guesses++;
    return true;
}

INLINE void take_branch(DepthFirstSearch *dfs, Board *board) {
    Fork *fork = &dfs->forks[dfs->depth - 1];
    *board = fork->board;
    place_digit(board, fork->spot, fork->digits & -fork->digits);
    fork->digits &= fork->digits - 1;
    dfs->depth -= !fork->digits;
}

// Returns false when the records have run out.
INLINE bool take_record(Search *search, DepthFirstSearch *dfs, Board *board) {
    uint16_t cells[CELLS];
    if (!read_next_record(search, &search->current, &dfs->weight, cells)) return false;
    board_read(board, cells);
    dfs->oldest = dfs->depth = 0;
    forget_dead_ends(dfs);
    return true;
}

NOINLINE void start_masks(Search *search) {
    DepthFirstSearch *dfs = search->state;
    dfs->oldest = dfs->depth = 0;
}

NOINLINE bool advance_masks(Search *search) {
    DepthFirstSearch *dfs = search->state;
    if (dfs->oldest < dfs->depth && is_settled(search, search->current)) dfs->oldest = dfs->depth;
    for (int nodes = 0; nodes < NODES_PER_SLICE; nodes++) {
        Board board;
        if (dfs->oldest < dfs->depth) take_branch(dfs, &board);
        else if (!take_record(search, dfs, &board)) break;
        if (!visit_node(search, dfs, &board)) dfs->oldest = dfs->depth;
    }
    release_held_count(search);
    return dfs->oldest == dfs->depth && search->next == search->end;
}

NOINLINE void add_fork(Branches *branches, const Request *request, size_t puzzle, uint32_t weight, const Fork *fork) {
    uint16_t cells[CELLS];
    board_write(&fork->board, cells);
    add_branches(branches, request, puzzle, weight, cells, box_cell(box_at(fork->spot.element), fork->spot.place),
                 fork->digits);
}

INLINE void give_oldest_fork(Search *search, Branches *branches) {
    DepthFirstSearch *dfs = search->state;
    add_fork(branches, &search->request, search->current, dfs->weight, &dfs->forks[dfs->oldest++]);
}

NOINLINE void share_masks(Search *search, Branches *branches) {
    const DepthFirstSearch *dfs = search->state;
    if (dfs->depth - dfs->oldest > 1) give_oldest_fork(search, branches);
}

NOINLINE void hand_over_masks(Search *search, Branches *branches) {
    const DepthFirstSearch *dfs = search->state;
    while (dfs->oldest < dfs->depth) give_oldest_fork(search, branches);
}

NOINLINE void deduce_in_masks(uint16_t (*grids)[CELLS], size_t count, bool uses_costly_rules) {
    for (size_t i = 0; i < count; i++) {
        Board board;
        board_read(&board, grids[i]);
        BoardState state = propagate(&board);
        if (uses_costly_rules && state == BOARD_STALLED) state = propagate_thoroughly(&board);
        if (state == BOARD_DEAD) memset(grids[i], 0, sizeof grids[i]);
        else board_write(&board, grids[i]);
    }
}
