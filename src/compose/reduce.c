#include "compose/reduce.h"

#include <stdlib.h>

#include "batch/solve.h"

// Large puzzles take so long that each fills the lanes by itself.
size_t most_reductions(const lanedoku_geometry *geometry) {
    enum { UP_TO_12X12 = 256, LARGER = 32 };
    return geometry->size <= 10 ? MOST_REDUCTIONS : geometry->size <= 12 ? UP_TO_12X12 : LARGER;
}

void reduction_start(Reduction *reduction, const lanedoku_geometry *geometry, uint8_t *values, const uint8_t *solution,
                     Random *random) {
    int cells = geometry->cells, clues = 0;
    Random own = *random; // The compiler could not keep the caller's in a register.
    random_order(&own, reduction->order, (unsigned)cells);
    *random = own;
    for (int cell = 0; cell < cells; cell++) clues += values[cell] != 0;
    reduction->values = values;
    reduction->clues = clues;
    reduction->next = reduction->target = reduction->floor = reduction->needed = reduction->most_doubts = 0;
    if (!geometry_is_classic(geometry)) return;
    singles_read(&reduction->singles, values, solution);
    cycles_read(&reduction->cycles, solution);
}

lanedoku_status judge_within(const lanedoku_options *one_thread, uint64_t max_guesses, Puzzles puzzles,
                             uint8_t *solutions, uint8_t *verdicts) {
    if (is_cancelled(one_thread)) return LANEDOKU_ERROR_CANCELLED;
    lanedoku_options budgeted = *one_thread;
    budgeted.max_guesses = max_guesses;
    return batch_solve(&budgeted,
                       &(Batch){puzzles.encoding, puzzles.count, puzzles.records, puzzles.stride, 2, solutions,
                                puzzles_grid_size(&puzzles), .verdicts = verdicts, .geometry = puzzles.geometry});
}

enum { MOST_REMOVED = 40 };

// The removals that wait for one verdict. A doubt is a removal that no shortcut has settled.
typedef struct {
    Reduction *owner;
    int doubts, first; // `first` is the place of the first doubt in the owner's order
    int count;
    uint8_t cells[MOST_REMOVED], values[MOST_REMOVED]; // all that went from there on
} Trial;

typedef struct {
    size_t count, record_size;
    bool is_classic;
    Trial at[MOST_REDUCTIONS];
    uint8_t verdicts[MOST_REDUCTIONS];
    uint8_t puzzles[];
} Trials;

// A removal is likely to succeed while the puzzle is dense and few clues have been needed. Later a failure
// would cost more than a success saves.
static inline int doubts_to_try(const Reduction *reduction, int clues, int cells, Orbit orbit) {
    int spare = clues - cells / 2;
    if (reduction->most_doubts) return reduction->most_doubts;
    return spare > 0 ? 1 + spare / orbit.count / (2 + reduction->needed) : 1;
}

typedef enum { CAN_GO, MUST_STAY, IN_DOUBT } Need;

// Takes the orbit out of the singles, unless it must stay. Each cell is tested with the orbit's earlier cells removed,
// so singles would restore them in reverse order.
INLINE Need try_shortcuts(Reduction *reduction, const uint8_t *values, Orbit orbit) {
    Singles *singles = &reduction->singles;
    Need need = CAN_GO;
    for (int i = 0; i < orbit.count; i++) {
        int cell = orbit.cells[i], value = values[cell];
        if (!is_implied(singles, cell, value)) {
            if (is_surely_needed(&reduction->cycles, &singles->taken, cell, value)) {
                while (i--) singles_toggle(singles, orbit.cells[i], values[orbit.cells[i]]);
                return MUST_STAY;
            }
            need = IN_DOUBT;
        }
        singles_toggle(singles, cell, value);
    }
    return need;
}

// Removes clues until there are enough doubts for a trial. At the end there are none. The counts are copied, since the
// compiler must assume that writing a value can change anything else.
INLINE void make_trial_of(Reduction *reduction, Trial *trial, int size, lanedoku_symmetry symmetry, bool is_classic) {
    uint8_t *values = reduction->values;
    int next = reduction->next, clues = reduction->clues, doubts = 0, count = 0;
    for (int wanted = 1; (is_classic || (doubts < wanted && count + LARGEST_ORBIT <= MOST_REMOVED)) &&
                         next < size * size && clues > reduction->target;) {
        int cell = reduction->order[next++];
        Orbit orbit = orbit_of(symmetry, size, cell);
        if (!orbit.count || !values[cell] || clues - orbit.count < reduction->floor) continue;
        Need need = is_classic ? try_shortcuts(reduction, values, orbit) : IN_DOUBT;
        if (need == MUST_STAY) {
            reduction->needed++;
            continue;
        }
        if (need == IN_DOUBT && !doubts++) {
            trial->first = next - 1;
            wanted = doubts_to_try(reduction, clues, size * size, orbit);
        }
        for (int i = 0; i < orbit.count; i++) {
            trial->cells[count] = orbit.cells[i];
            trial->values[count] = values[orbit.cells[i]];
            values[orbit.cells[i]] = 0;
            count += doubts != 0;
        }
        clues -= orbit.count;
        if (is_classic && doubts) break;
    }
    reduction->next = next;
    reduction->clues = clues;
    trial->owner = reduction;
    trial->doubts = doubts;
    trial->count = count;
}

// Puts the clues back. A lone doubt is then settled, and several are tried again, half at a time.
INLINE void undo(const Trial *trial, bool is_classic) {
    Reduction *owner = trial->owner;
    for (int i = 0; i < trial->count; i++) {
        owner->values[trial->cells[i]] = trial->values[i];
        if (is_classic) singles_toggle(&owner->singles, trial->cells[i], trial->values[i]);
    }
    owner->clues += trial->count;
    owner->needed += trial->doubts == 1;
    owner->next = trial->first + (trial->doubts == 1);
    owner->most_doubts = trial->doubts / 2;
}

// The reductions together do not fit the faster caches.
enum { PREFETCH_AHEAD = 3, CACHE_LINE = 64 };
INLINE void prefetch(const Reduction *reduction) {
    UNROLLED (line, (int)(offsetof(Reduction, order) + CELLS) / CACHE_LINE + 1)
        __builtin_prefetch((const char *)reduction + (size_t)CACHE_LINE * line);
}

// Acts on each verdict, gives the owner its next trial, and drops those that have none.
INLINE void list_trials(const lanedoku_geometry *geometry, Trials *trials, lanedoku_symmetry symmetry,
                        bool is_classic) {
    size_t count = trials->count, open = 0, record_size = is_classic ? CELLS : trials->record_size;
    for (size_t i = 0; i < count; i++) {
        Trial *trial = &trials->at[open];
        if (is_classic && i + PREFETCH_AHEAD < count) prefetch(trials->at[i + PREFETCH_AHEAD].owner);
        Reduction *owner = trials->at[i].owner;
        if (trials->verdicts[i] != LANEDOKU_UNIQUE) undo(&trials->at[i], is_classic);
        else owner->most_doubts -= owner->most_doubts / 2;
        make_trial_of(owner, trial, is_classic ? DIGITS : geometry->size, symmetry, is_classic);
        if (trial->doubts) memcpy(trials->puzzles + record_size * open++, trial->owner->values, record_size);
    }
    trials->count = open;
}

// The usual cases are compiled with constants, which spares them the divisions and the loops over an orbit.
static void choose_trials(const Reducer *reducer, Trials *trials) {
    if (!trials->is_classic) list_trials(reducer->geometry, trials, reducer->symmetry, false);
    else if (reducer->symmetry) list_trials(reducer->geometry, trials, reducer->symmetry, true);
    else list_trials(reducer->geometry, trials, LANEDOKU_SYMMETRY_NONE, true);
}

static Trials *trials_new(const lanedoku_geometry *geometry, Reduction *reductions, size_t count) {
    Trials *trials = malloc(sizeof *trials + count * geometry_record_size(geometry));
    if (!trials) return NULL;
    trials->count = 0;
    trials->record_size = geometry_record_size(geometry);
    trials->is_classic = geometry_is_classic(geometry);
    for (Reduction *reduction = reductions; reduction < reductions + count; reduction++)
        if (reduction->clues > reduction->target) trials->at[trials->count++] = (Trial){.owner = reduction};
    memset(trials->verdicts, LANEDOKU_UNIQUE, trials->count);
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
        status = judge_within(one_thread, reducer->max_guesses, puzzles, NULL, trials->verdicts);
    }
    free(trials);
    return status;
}
