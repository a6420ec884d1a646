#include "compose/reduce.h"

#include <stdlib.h>

#include "batch/solve.h"
#include "compose/symmetry.h"

void reduction_start(Reduction *reduction, Random *random) {
    Random own = *random; // The compiler could not keep the caller's in a register.
    random_order(&own, reduction->order, CELLS);
    *random = own;
    reduction->next = reduction->clues = reduction->target = reduction->floor = 0;
    UsedDigits taken = {0};
    for (int box = 0; box < BOXES; box++) reduction->blanks[box] = 0;
    int clues = 0;
#pragma GCC unroll 81
    for (int cell = 0; cell < CELLS; cell++) {
        clues += reduction->values[cell] != 0;
        used_toggle(&taken, cell, reduction->values[cell]);
        reduction->blanks[box_of(cell)] |= !reduction->values[cell] << place_of(cell);
    }
    reduction->clues = clues;
    reduction->taken = taken;
}

// Takes a clue out of the record of houses and blanks, or puts it back.
static inline void toggle_clue(Reduction *reduction, int cell) {
    used_toggle(&reduction->taken, cell, reduction->values[cell]);
    reduction->blanks[COORDINATES[cell][2]] ^= 1U << COORDINATES[cell][3];
}

static inline void forget_orbit(Reduction *reduction, Orbit orbit) {
    for (int i = 0; i < orbit.count; i++) reduction->values[orbit.cells[i]] = 0;
    reduction->clues -= orbit.count;
}

static void remove_orbit(Reduction *reduction, Orbit orbit) {
    for (int i = 0; i < orbit.count; i++) toggle_clue(reduction, orbit.cells[i]);
    forget_orbit(reduction, orbit);
}

// Would the other clues give this one back at once, as a naked single or a hidden single in its box? It must have been
// toggled out.
static inline bool is_implied(const Reduction *reduction, int cell) {
    enum { BOX_ROW = 07, BOX_COLUMN = 0111 }; // the places of a box's first row and first column
    const uint8_t *at = COORDINATES[cell];
    unsigned row = at[0], column = at[1], box = at[2], place = at[3];
    const uint16_t *rows = reduction->taken.rows + row - place / 3;
    const uint16_t *columns = reduction->taken.columns + column - place % 3;
    unsigned digit = reduction->values[cell] - 1U, ruled_out = 1U << place;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        ruled_out |= (rows[i] >> digit & 1) * (BOX_ROW << 3 * i) | (columns[i] >> digit & 1) * (BOX_COLUMN << i);
    return (used_allows(&reduction->taken, cell) == 1U << digit) | !(reduction->blanks[box] & ~ruled_out);
}

// Makes the removals that need no search. Returns the next that does, or an empty orbit at the end.
static inline __attribute__((always_inline)) Orbit next_trial(Reduction *reduction, lanedoku_symmetry symmetry) {
    while (reduction->next < CELLS && reduction->clues > reduction->target) {
        int cell = reduction->order[reduction->next++];
        Orbit orbit = orbit_of(symmetry, DIGITS, cell);
        if (!orbit.count || !reduction->values[cell] || reduction->clues - orbit.count < reduction->floor) continue;
        // Each cell is tested with the orbit's earlier cells removed. If all pass, singles restore them in reverse
        // order, so no search is needed.
        bool is_free = true;
        for (int i = 0; i < orbit.count; i++) {
            toggle_clue(reduction, orbit.cells[i]);
            is_free &= is_implied(reduction, orbit.cells[i]);
        }
        if (is_free) {
            forget_orbit(reduction, orbit);
            continue;
        }
        for (int i = 0; i < orbit.count; i++) toggle_clue(reduction, orbit.cells[i]);
        return orbit;
    }
    return (Orbit){0};
}

typedef struct {
    Reduction *owners[MOST_REDUCTIONS];
    Orbit orbits[MOST_REDUCTIONS];
    uint8_t puzzles[MOST_REDUCTIONS][CELLS], verdicts[MOST_REDUCTIONS];
} Trials;

lanedoku_status reduce(const lanedoku_options *one_thread, lanedoku_symmetry symmetry, Reduction *reductions,
                       size_t count) {
    Trials *trials = malloc(sizeof *trials);
    if (!trials) return LANEDOKU_ERROR_MEMORY;
    lanedoku_status status = LANEDOKU_OK;
    for (size_t i = 0; i < count; i++) trials->owners[i] = &reductions[i];
    while (count && !status) {
        size_t open = 0;
        for (size_t i = 0; i < count; i++) {
            // The usual case gets code of its own, without the loops over an orbit.
            Orbit orbit = trials->orbits[open] = symmetry ? next_trial(trials->owners[i], symmetry)
                                                          : next_trial(trials->owners[i], LANEDOKU_SYMMETRY_NONE);
            if (!orbit.count) continue;
            trials->owners[open] = trials->owners[i];
            uint8_t *puzzle = memcpy(trials->puzzles[open++], trials->owners[i]->values, CELLS);
            for (int k = 0; k < orbit.count; k++) puzzle[orbit.cells[k]] = 0;
        }
        count = open;
        status = batch_judge(one_thread, LANEDOKU_VALUES, count, trials->puzzles, CELLS, trials->verdicts);
        for (size_t i = 0; i < count && !status; i++)
            if (trials->verdicts[i] == LANEDOKU_UNIQUE) remove_orbit(trials->owners[i], trials->orbits[i]);
    }
    free(trials);
    return status;
}
