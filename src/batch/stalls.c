#include "batch/stalls.h"

#include <stdlib.h>

#include "engine/learning/learner.h"
#include "engine/tally.h"

enum {
    STALL_SLICES = 32,  // Ordinary puzzles are over long before.
    SPARE_LEARNERS = 2, // beyond one a thread
    MOST_LISTED = 1024,
    LEAST_SIZE_TO_COPY = 8
};

struct Stall {
    uint64_t count;        // at its last quiet slice
    uint64_t quiet_slices; // since the count changed
    uint64_t seen_at, turns;
    Learner *learner;
    LearnerState state;
    bool is_busy;     // Some thread is taking the learner's turn, and alone may use `learner`.
    bool was_checked; // by copy_if_intact
    Stall *next;      // in `Stalls.learning`
};

static size_t cells_of(const Request *request) { return (size_t)geometry_or_classic(request->geometry)->cells; }

static size_t bytes_of_record(const Request *request) {
    return request->geometry ? geometry_record_size(request->geometry) : record_size(request->encoding);
}

static uint64_t count_now(const Stalls *stalls, size_t puzzle) {
    return __atomic_load_n(&stalls->results.counts[puzzle], __ATOMIC_RELAXED);
}

// Call it with the lock. Returns NULL if there is no memory, and from then on.
static Stall *stall_of(Stalls *stalls, size_t puzzle) {
    if (!stalls->puzzles && !stalls->has_failed) stalls->puzzles = calloc(stalls->request->count, sizeof(Stall));
    stalls->has_failed = !stalls->puzzles;
    return stalls->puzzles ? &stalls->puzzles[puzzle] : NULL;
}

// ---- Puzzles that their solutions overwrite

static bool is_in_place(const Stalls *stalls) { return stalls->results.solutions == stalls->request->records; }

// Copying them all would slow classic clues and small grids by some per cent. Nor do those stall once they have had a
// solution, so there a puzzle is copied only when its search is long, and only if it is still intact.
static bool needs_all_copies(const Request *request) {
    return request->geometry ? request->geometry->size >= LEAST_SIZE_TO_COPY : request->encoding == LANEDOKU_MASKS;
}

static bool copy_record(Stalls *stalls, size_t puzzle) {
    size_t size = bytes_of_record(stalls->request);
    if (!stalls->copies && !(stalls->copies = malloc(stalls->request->count * size))) return false;
    memcpy(stalls->copies + puzzle * size, record_at(stalls->request, puzzle), size);
    return true;
}

static void copy_all_records(Stalls *stalls) {
    for (size_t puzzle = 0; puzzle < stalls->request->count; puzzle++)
        if (!copy_record(stalls, puzzle)) return;
    stalls->has_all_copies = true;
}

static bool copies_late(const Stalls *stalls) { return is_in_place(stalls) && !stalls->has_all_copies; }

// Only the search that started a puzzle tries this, only once, and before it shares the puzzle. So no other thread can
// be writing a solution meanwhile.
static void copy_if_intact(Stalls *stalls, const Search *search, Stall *stall, size_t puzzle) {
    if (!copies_late(stalls) || search->request.puzzles || stall->was_checked) return;
    stall->was_checked = true;
    if (count_now(stalls, puzzle) || !copy_record(stalls, puzzle)) stall->state = LEARNER_GAVE_UP;
}

void stalls_note_sharing(Stalls *stalls, const Search *search, const Branches *branches) {
    if (stalls->is_off || !copies_late(stalls) || search->request.puzzles) return;
    lock_take(&stalls->lock);
    for (size_t i = 0; i < branches->count; i++) {
        Stall *stall = stall_of(stalls, branches->puzzles[i]);
        if (stall) copy_if_intact(stalls, search, stall, branches->puzzles[i]);
    }
    lock_release(&stalls->lock);
}

// ---- Visitors

static void list_and_visit(void *context, size_t puzzle, const char *solution) {
    Stalls *stalls = context;
    if (__atomic_load_n(&stalls->listed_count, __ATOMIC_RELAXED) < MOST_LISTED) {
        size_t place = __atomic_fetch_add(&stalls->listed_count, 1, __ATOMIC_RELAXED);
        size_t cells = cells_of(stalls->request);
        if (place < MOST_LISTED) memcpy(stalls->listed + place * cells, solution, cells);
    }
    stalls->results.visit(stalls->results.visit_context, puzzle, solution);
}

// The highest count that the learner may give. A visitor must get every solution once, which takes the list.
static uint64_t most_to_deliver(const Stalls *stalls) {
    return !stalls->results.visit ? NO_LIMIT : stalls->listed ? MOST_LISTED : 0;
}

static bool is_listed(const Stalls *stalls, const uint8_t *solution) {
    size_t cells = cells_of(stalls->request);
    for (size_t i = 0; i < stalls->listed_count; i++)
        if (!memcmp(stalls->listed + i * cells, solution, cells)) return true;
    return false;
}

static void visit_the_rest(const Stalls *stalls, size_t puzzle, const Learner *learner) {
    uint8_t solution[MOST_CELLS];
    for (uint64_t i = 0, count = learner_count(learner), visited = stalls->listed_count; i < count && visited < count;
         i++) {
        learner_solution(learner, i, solution);
        if (!stalls->request->geometry) values_write(LANEDOKU_TEXT, solution, solution);
        if (is_listed(stalls, solution)) continue;
        stalls->results.visit(stalls->results.visit_context, puzzle, (const char *)solution);
        visited++;
    }
}

// ---- Turns

static Learner *new_learner(const Stalls *stalls, size_t puzzle) {
    const Request *request = stalls->request;
    const uint8_t *record =
        is_in_place(stalls) ? stalls->copies + puzzle * bytes_of_record(request) : record_at(request, puzzle);
    const lanedoku_geometry *geometry = geometry_or_classic(request->geometry);
    uint16_t candidates[MOST_CELLS];
    if (!request->geometry) record_read(request->encoding, record, candidates);
    for (int cell = 0; request->geometry && cell < geometry->cells; cell++)
        candidates[cell] = (uint16_t)(record[cell] ? 1U << (record[cell] - 1) : (1U << geometry->size) - 1);
    uint64_t limit = request->limit <= most_to_deliver(stalls) ? request->limit : most_to_deliver(stalls) + 1;
    return learner_new(geometry, candidates, has_own_regions(geometry) ? record + geometry->cells : NULL, limit, 0);
}

// No engine says when it has finished a puzzle. So a learner is freed once it has waited for longer than it has worked.
static bool is_abandoned(const Stalls *stalls, const Stall *stall) {
    return stalls->clock - stall->seen_at > (stall->turns + STALL_SLICES) * (uint64_t)threads_running();
}

// Returns how many learners are still at work.
static int prune_learners(Stalls *stalls) {
    int count = 0;
    for (Stall **link = &stalls->learning, *stall; (stall = *link);) {
        if (stall->is_busy || (stall->state == LEARNER_WORKING && !is_abandoned(stalls, stall))) {
            count++;
            link = &stall->next;
            continue;
        }
        *link = stall->next;
        if (stall->state == LEARNER_FINISHED) continue;
        learner_free(stall->learner);
        stall->learner = NULL;
        stall->quiet_slices = stall->turns = 0;
    }
    return count;
}

// On hard pencilmarks the classic engines mostly beat the learner, whose turns are then lost time. So by default it
// follows only one of their slices in 16, until there have been 8,192.
static bool is_due(const Stalls *stalls, uint64_t quiet_slices) {
    uint64_t wait = stalls->stall_slices;
    if (quiet_slices < wait) return false;
    return stalls->request->geometry || quiet_slices >= 256 * wait || quiet_slices % ((wait + 1) / 2) == 0;
}

// Call it with the lock. Returns whether the caller is to take the learner's turn.
static bool claim_turn(Stalls *stalls, Stall *stall, uint64_t count) {
    stall->seen_at = ++stalls->clock;
    stall->quiet_slices = count == stall->count ? stall->quiet_slices + 1 : 1;
    stall->count = count;
    if (!is_due(stalls, stall->quiet_slices) || stall->is_busy || stall->state != LEARNER_WORKING) return false;
    if (!stall->learner) {
        if (prune_learners(stalls) >= threads_running() + SPARE_LEARNERS) return false;
        stall->next = stalls->learning;
        stalls->learning = stall;
    }
    stall->turns++;
    return stall->is_busy = true;
}

// The learner's guesses come out of the same budget.
static LearnerState take_turn(const Stalls *stalls, Search *search, Stall *stall) {
    size_t puzzle = search->current;
    if (!stall->learner && !(stall->learner = new_learner(stalls, puzzle))) return LEARNER_GAVE_UP;
    uint64_t earlier = learner_guesses(stall->learner);
    LearnerState state = learner_advance(stall->learner);
    uint64_t guesses = learner_guesses(stall->learner) - earlier, budget = search->request.budget;
    search->effort.guesses += guesses;
    if (budget && __atomic_add_fetch(&stalls->results.guesses[puzzle], guesses, __ATOMIC_RELAXED) > budget)
        return LEARNER_GAVE_UP;
    return learner_count(stall->learner) > most_to_deliver(stalls) ? LEARNER_GAVE_UP : state;
}

// The search is the puzzle's only one, or else all of them add atomically. Without a limit, a solution that one adds
// just now can wrap the count around, and then the next quiet slice does this again.
static void call_off_search(const Stalls *stalls, Search *search) {
    __atomic_store_n(&stalls->results.counts[search->current], search->request.limit, __ATOMIC_RELAXED);
    search->is_shared = true;
}

void stalls_note_quiet_slice(Stalls *stalls, Search *search) {
    size_t puzzle = search->current;
    if (stalls->is_off || is_settled(search, puzzle)) return;
    // Nearly every block ends in a few quiet slices, so the first ones are only counted.
    if (__atomic_load_n(&stalls->early_slices, __ATOMIC_RELAXED) < stalls->stall_slices / 4) {
        __atomic_fetch_add(&stalls->early_slices, 1, __ATOMIC_RELAXED);
        return;
    }
    lock_take(&stalls->lock);
    Stall *stall = stall_of(stalls, puzzle);
    if (stall) copy_if_intact(stalls, search, stall, puzzle);
    if (stall && claim_turn(stalls, stall, count_now(stalls, puzzle))) {
        lock_release(&stalls->lock);
        LearnerState state = take_turn(stalls, search, stall);
        lock_take(&stalls->lock);
        stall->state = state;
        stall->is_busy = false;
    }
    if (stall && stall->state == LEARNER_FINISHED) call_off_search(stalls, search);
    lock_release(&stalls->lock);
}

// ---- The start and the end of a block

void stalls_start(Stalls *stalls, const Request *request, Results *results, unsigned stall_slices) {
    *stalls = (Stalls){request, *results, .stall_slices = stall_slices ? stall_slices : STALL_SLICES,
                       .lock = LOCK_INITIALIZER};
    stalls->is_off = request->variants || (request->geometry && !learner_knows_rules(request->geometry));
    if (stalls->is_off) return;
    if (is_in_place(stalls) && needs_all_copies(request)) copy_all_records(stalls);
    if (!results->visit || request->count != 1 || !(stalls->listed = malloc(MOST_LISTED * cells_of(request)))) return;
    results->visit = list_and_visit;
    results->visit_context = stalls;
}

static void store_solution(const Stalls *stalls, size_t puzzle, const Learner *learner) {
    uint8_t values[MOST_CELLS], *solution = solution_of(&stalls->results, puzzle);
    uint16_t masks[CELLS];
    learner_solution(learner, 0, values);
    if (stalls->request->geometry) {
        memcpy(solution, values, cells_of(stalls->request));
        return;
    }
    record_read(LANEDOKU_VALUES, values, masks);
    record_write(stalls->request->encoding, masks, solution);
}

static void write_answer(const Stalls *stalls, size_t puzzle, const Learner *learner) {
    const Results *results = &stalls->results;
    results->counts[puzzle] = learner_count(learner);
    // The engines may have passed the budget since, but the answer came within it.
    if (stalls->request->budget) results->guesses[puzzle] = 0;
    if (results->solutions && learner_count(learner)) store_solution(stalls, puzzle, learner);
    if (results->visit) visit_the_rest(stalls, puzzle, learner);
}

void stalls_finish(Stalls *stalls) {
    if (stalls->is_off) return;
    stalls->is_off = true;
    for (size_t puzzle = 0; stalls->puzzles && puzzle < stalls->request->count; puzzle++) {
        Stall *stall = &stalls->puzzles[puzzle];
        if (stall->state == LEARNER_FINISHED) write_answer(stalls, puzzle, stall->learner);
        learner_free(stall->learner);
    }
    free(stalls->puzzles);
    free(stalls->copies);
    free(stalls->listed);
}
