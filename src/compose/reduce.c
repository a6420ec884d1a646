#include "compose/reduce.h"

#include <stdlib.h>

#include "batch/solve.h"

// Large puzzles take so long that each fills the lanes by itself.
size_t most_reductions(const lanedoku_geometry *geometry) {
    enum { UP_TO_12X12 = 256, LARGER = 32 };
    return geometry->size <= 10 ? MOST_REDUCTIONS : geometry->size <= 12 ? UP_TO_12X12 : LARGER;
}

void reduction_start(Reduction *reduction, const lanedoku_geometry *geometry, uint8_t *values, Random *random) {
    int cells = geometry->cells, clues = 0;
    Random own = *random; // The compiler could not keep the caller's in a register.
    random_order(&own, reduction->order, (unsigned)cells);
    *random = own;
    for (int cell = 0; cell < cells; cell++) clues += values[cell] != 0;
    reduction->values = values;
    reduction->clues = clues;
    reduction->next = reduction->target = reduction->floor = 0;
}

lanedoku_status judge_within(const lanedoku_options *one_thread, uint64_t max_guesses, Puzzles puzzles,
                             uint8_t *verdicts) {
    if (is_cancelled(one_thread)) return LANEDOKU_ERROR_CANCELLED;
    lanedoku_options budgeted = *one_thread;
    budgeted.max_guesses = max_guesses;
    return batch_solve(&budgeted, &(Batch){puzzles.encoding, puzzles.count, puzzles.records, puzzles.stride, 2,
                                           .verdicts = verdicts, .geometry = puzzles.geometry});
}

static inline void blank_orbit(uint8_t *values, Orbit orbit) {
    for (int i = 0; i < orbit.count; i++) values[orbit.cells[i]] = 0;
}

static inline void remove_orbit(Reduction *reduction, Orbit orbit) {
    blank_orbit(reduction->values, orbit);
    reduction->clues -= orbit.count;
}

// Makes the removals that need no search. Returns the next that does, or an empty orbit at the end.
static inline __attribute__((always_inline)) Orbit next_trial(Reduction *reduction, int size,
                                                              lanedoku_symmetry symmetry, bool uses_singles) {
    const uint8_t *values = reduction->values;
    while (reduction->next < size * size && reduction->clues > reduction->target) {
        int cell = reduction->order[reduction->next++];
        Orbit orbit = orbit_of(symmetry, size, cell);
        if (!orbit.count || !values[cell] || reduction->clues - orbit.count < reduction->floor) continue;
        if (!uses_singles || !singles_try_removing(&reduction->singles, values, orbit)) return orbit;
        remove_orbit(reduction, orbit);
    }
    return (Orbit){0};
}

typedef struct {
    size_t count, record_size;
    bool uses_singles;
    Reduction *owners[MOST_REDUCTIONS];
    Orbit orbits[MOST_REDUCTIONS];
    uint8_t verdicts[MOST_REDUCTIONS];
    uint8_t puzzles[];
} Trials;

// Gives each owner its next trial, and drops those that have none.
static inline __attribute__((always_inline)) void list_trials(Trials *trials, int size, size_t record_size,
                                                              lanedoku_symmetry symmetry, bool uses_singles) {
    size_t count = trials->count, open = 0;
    for (size_t i = 0; i < count; i++) {
        Reduction *owner = trials->owners[i];
        Orbit orbit = next_trial(owner, size, symmetry, uses_singles);
        if (!orbit.count) continue;
        trials->owners[open] = owner;
        trials->orbits[open] = orbit;
        blank_orbit(memcpy(trials->puzzles + record_size * open++, owner->values, record_size), orbit);
    }
    trials->count = open;
}

// The usual cases are compiled with constants, which spares them the divisions and the loops over an orbit.
static void choose_trials(const Reducer *reducer, Trials *trials) {
    if (!trials->uses_singles)
        list_trials(trials, reducer->geometry->size, trials->record_size, reducer->symmetry, false);
    else if (reducer->symmetry) list_trials(trials, DIGITS, CELLS, reducer->symmetry, true);
    else list_trials(trials, DIGITS, CELLS, LANEDOKU_SYMMETRY_NONE, true);
}

static void accept_unique_trials(const Trials *trials) {
    for (size_t i = 0; i < trials->count; i++) {
        if (trials->verdicts[i] != LANEDOKU_UNIQUE) continue;
        Reduction *owner = trials->owners[i];
        if (trials->uses_singles) singles_toggle_orbit(&owner->singles, owner->values, trials->orbits[i]);
        remove_orbit(owner, trials->orbits[i]);
    }
}

static Trials *trials_new(const lanedoku_geometry *geometry, Reduction *reductions, size_t count) {
    Trials *trials = malloc(sizeof *trials + count * geometry_record_size(geometry));
    if (!trials) return NULL;
    trials->count = 0;
    trials->record_size = geometry_record_size(geometry);
    trials->uses_singles = geometry_is_classic(geometry);
    for (Reduction *reduction = reductions; reduction < reductions + count; reduction++) {
        if (reduction->clues <= reduction->target) continue;
        if (trials->uses_singles) reduction->singles = singles_of(reduction->values);
        trials->owners[trials->count++] = reduction;
    }
    return trials;
}

lanedoku_status reduce(const lanedoku_options *one_thread, const Reducer *reducer, Reduction *reductions,
                       size_t count) {
    Trials *trials = trials_new(reducer->geometry, reductions, count);
    if (!trials) return LANEDOKU_ERROR_MEMORY;
    lanedoku_status status = LANEDOKU_OK;
    while (trials->count && !status) {
        choose_trials(reducer, trials);
        Puzzles puzzles = {LANEDOKU_VALUES, trials->count, trials->puzzles, trials->record_size, reducer->geometry};
        status = judge_within(one_thread, reducer->max_guesses, puzzles, trials->verdicts);
        if (!status) accept_unique_trials(trials);
    }
    free(trials);
    return status;
}
