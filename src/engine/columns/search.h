// The columns engine's main loop. Each column searches its own puzzle depth first. When the puzzles run out, idle
// columns take branches from the others.
//
// It has no costly rules. A puzzle that takes long is handed over to the lanes, which have them.
#pragma once

#include "engine/columns/sweep.h"
#include "engine/simd/records.h"

enum { COLUMN_SWEEPS_PER_SLICE = 256 };

#define EACH_COLUMN(column, columns) EACH_DIGIT (column, columns)
#define EACH_CELL_UNROLLED(cell) _Pragma("GCC unroll 81") for (int cell = 0; cell < CELLS; cell++)

INLINE void copy_to_board(Columns *state, unsigned column, Board *board) {
    const Element *from = column_cells(state, column);
    Element *to = (Element *)board;
    UNROLLED (place, 9) board->places[place] = (Masks){0};
    EACH_CELL_UNROLLED (i) to[i % 9 * COLUMNS + element_of(i / 9)] = from[i * COLUMNS];
}

INLINE void copy_from_board(Columns *state, unsigned column, const Board *board) {
    const Element *from = (const Element *)board;
    Element *to = column_cells(state, column);
    EACH_CELL_UNROLLED (i) to[i * COLUMNS] = from[i % 9 * COLUMNS + element_of(i / 9)];
}

INLINE Fork *push_fork(Columns *state, Column *column) {
    assert(state->free_count > 0);
    uint8_t index = state->first_free;
    if (index == NO_FORK) index = (uint8_t)state->never_used++;
    else state->first_free = state->below[index];
    state->free_count--;
    state->below[index] = column->top;
    column->top = index;
    return &state->forks[index];
}

// `link` points to the fork's index, in the fork above it or in its column.
INLINE void drop_fork(Columns *state, uint8_t *link) {
    uint8_t index = *link;
    *link = state->below[index];
    state->below[index] = state->first_free;
    state->first_free = index;
    state->free_count++;
}

INLINE void place_next_digit(Columns *state, unsigned column, uint8_t *link) {
    Fork *fork = &state->forks[*link];
    column_cells(state, column)[(9 * box_at(fork->spot.element) + fork->spot.place) * COLUMNS] =
        (uint16_t)(fork->digits & -fork->digits);
    fork->digits &= fork->digits - 1;
    if (!fork->digits) drop_fork(state, link);
}

NOINLINE void take_fork(Columns *state, unsigned column, uint8_t *link) {
    copy_from_board(state, column, &state->forks[*link].board);
    place_next_digit(state, column, link);
}

INLINE void end_column(Columns *state, unsigned column) {
    while (state->columns[column].top != NO_FORK) drop_fork(state, &state->columns[column].top);
    state->busy &= ~(1U << column);
}

INLINE bool has_spare_forks(const Columns *state) { return state->free_count > CELLS; }

// Where forks are short, only the first busy column goes on, and the others wait for it to free its own.
NOINLINE void guess_in_column(Search *search, Columns *state, unsigned column) {
    Column *own = &state->columns[column];
    if (!has_spare_forks(state) && column != (unsigned)__builtin_ctz(state->busy)) return;
    if (is_settled(search, own->puzzle) || !may_guess(search, own->puzzle)) {
        end_column(state, column);
        return;
    }
    Fork *fork = push_fork(state, own);
    copy_to_board(state, column, &fork->board);
    fork->spot = choose_spot(&fork->board);
    fork->digits = fork->board.places[fork->spot.place][fork->spot.element];
    place_next_digit(state, column, &own->top);
    search->effort.guesses++;
}

INLINE void read_column(Columns *state, unsigned column, uint16_t cells[CELLS]) {
    for (int cell = 0; cell < CELLS; cell++) cells[cell] = column_cells(state, column)[offset_of_cell(cell)];
}

NOINLINE void store_column(const Search *search, Columns *state, unsigned column) {
    uint8_t *solution = solution_of(&search->results, state->columns[column].puzzle);
    const Element *from = column_cells(state, column);
    if (search->request.encoding == LANEDOKU_MASKS) {
        uint16_t cells[CELLS];
        read_column(state, column, cells);
        record_write(LANEDOKU_MASKS, cells, solution);
        return;
    }
    const uint8_t *symbols = SYMBOL_OF_MASK[search->request.encoding];
    EACH_CELL_UNROLLED (cell) solution[cell] = symbols[from[offset_of_cell(cell)]];
}

// Returns false when the records have run out.
NOINLINE bool load_column(Search *search, Columns *state, unsigned column) {
    const Request *request = &search->request;
    while (search->next < search->end && !is_valid_record(request->encoding, record_at(request, search->next)))
        search->results.counts[search->next++] = COUNT_INVALID;
    if (search->next == search->end) return false;
    const uint8_t *record = record_at(request, search->next);
    Element *to = column_cells(state, column);
    if (request->encoding == LANEDOKU_MASKS)
        for (int cell = 0; cell < CELLS; cell++)
            memcpy(&to[offset_of_cell(cell)], record + cell * sizeof *to, sizeof *to);
    else
        EACH_CELL_UNROLLED (cell) to[offset_of_cell(cell)] = MASK_OF_SYMBOL[record[cell]];
    state->columns[column] = (Column){search->next++, state->sweeps, false, NO_FORK};
    return true;
}

// The link to a column's oldest fork. It must have one.
INLINE uint8_t *oldest_fork(Columns *state, unsigned column) {
    uint8_t *link = &state->columns[column].top;
    while (state->below[*link] != NO_FORK) link = &state->below[*link];
    return link;
}

// Returns false if no column has a branch to give.
INLINE bool take_from_others(Columns *state, unsigned column) {
    if (state->free_count == POOL_FORKS) return false;
    EACH_COLUMN (giver, state->busy) {
        if (state->columns[giver].top == NO_FORK || !state->columns[giver].has_returned) continue;
        state->columns[column] = (Column){state->columns[giver].puzzle, state->columns[giver].began, true, NO_FORK};
        take_fork(state, column, oldest_fork(state, giver));
        return true;
    }
    return false;
}

// Returns the columns that got a new node.
INLINE unsigned fill_columns(Search *search, Columns *state) {
    unsigned filled = 0;
    if (!has_spare_forks(state)) return 0;
    EACH_COLUMN (column, ~state->busy & ((1U << COLUMNS) - 1)) {
        if (!load_column(search, state, column) && !take_from_others(state, column)) break;
        filled |= 1U << column;
    }
    state->busy |= filled;
    return filled;
}

// Returns the columns that went back to a fork.
INLINE unsigned settle_columns(Search *search, Columns *state, Outcomes outcomes) {
    unsigned returned = 0;
    EACH_COLUMN (column, outcomes.solved)
        if (add_solutions(search, state->columns[column].puzzle, 1) == 1 && search->results.solutions)
            store_column(search, state, column);
    EACH_COLUMN (column, outcomes.dead | outcomes.solved) {
        Column *own = &state->columns[column];
        if (own->top == NO_FORK || is_settled(search, own->puzzle)) end_column(state, column);
        else {
            take_fork(state, column, &own->top);
            own->has_returned = true;
            returned |= 1U << column;
        }
    }
    EACH_COLUMN (column, outcomes.stalled) guess_in_column(search, state, column);
    return returned;
}

NOINLINE void start_columns(Search *search) {
    Columns *state = search->state;
    assert(!search->request.puzzles && !search->results.visit);
    memset(state, 0, offsetof(Columns, columns));
    state->first_free = NO_FORK;
    state->free_count = POOL_FORKS;
    state->never_used = 0;
}

NOINLINE bool advance_columns(Search *search) {
    Columns *state = search->state;
    unsigned fresh = 0;
    for (int round = 0; round < COLUMN_SWEEPS_PER_SLICE; round++) {
        fresh |= fill_columns(search, state);
        if (!state->busy) break;
        if (fresh) forget_sweep(state, fresh);
        fresh = settle_columns(search, state, sweep_columns(state));
    }
    if (fresh) forget_sweep(state, fresh);
    release_held_count(search);
    unsigned longest = 0;
    EACH_COLUMN (column, state->busy)
        if (state->sweeps - state->columns[column].began >= longest) {
            longest = state->sweeps - state->columns[column].began;
            search->current = state->columns[column].puzzle;
        }
    return !state->busy && search->next == search->end;
}

// Returns false if the column has no fork, or there is no room for one.
INLINE bool give_column_fork(Search *search, Columns *state, unsigned column, Branches *branches) {
    if (state->columns[column].top == NO_FORK || branches->count + DIGITS > MOST_BRANCHES) return false;
    uint8_t *link = oldest_fork(state, column);
    add_fork(branches, &search->request, state->columns[column].puzzle, 1, &state->forks[*link]);
    drop_fork(state, link);
    return true;
}

NOINLINE void share_columns(Search *search, Branches *branches) {
    Columns *state = search->state;
    EACH_COLUMN (column, state->busy) give_column_fork(search, state, column, branches);
}

NOINLINE void hand_over_columns(Search *search, Branches *branches) {
    Columns *state = search->state;
    EACH_COLUMN (column, state->busy) {
        while (give_column_fork(search, state, column, branches)) continue;
        if (state->columns[column].top != NO_FORK || branches->count == MOST_BRANCHES) return;
        uint16_t cells[CELLS], is_alive = true;
        read_column(state, column, cells);
        // Text would show a cell without candidates as a blank.
        for (int cell = 0; cell < CELLS; cell++) is_alive &= cells[cell] != 0;
        if (is_alive) add_branch(branches, &search->request, state->columns[column].puzzle, 1, cells);
        end_column(state, column);
    }
}
