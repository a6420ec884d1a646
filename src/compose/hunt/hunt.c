#include "compose/hunt/hunt.h"

#include "batch/solve.h"
#include "corpus/classes.h"
#include "logic/depth.h"
#include "logic/techniques.h"
#include "platform/memory.h"

// A step starts small, so that what it learns is used at once, and grows so that a long hunt fills many threads.
enum { FIRST_STEP_COST = 32, LAST_STEP_COST = 2048, STEPS_PER_GROWTH = 16, POOL_CAPACITY = 1 << 19 };

lanedoku_status lanedoku_hunt_new(lanedoku_goal goal, int same_pattern, uint64_t seed, lanedoku_hunt **hunt) {
    if (!hunt || lanedoku_hunt_problem(goal, same_pattern, LANEDOKU_BEST_SO_FAR, LANEDOKU_BEST_SO_FAR))
        return LANEDOKU_ERROR_ARGUMENT;
    lanedoku_classes *classes = lanedoku_classes_new(false);
    if (!(*hunt = classes ? malloc(sizeof **hunt) : NULL)) {
        lanedoku_classes_free(classes);
        return LANEDOKU_ERROR_MEMORY;
    }
    **hunt = (lanedoku_hunt){goal,
                             same_pattern,
                             seed,
                             .best = NO_SCORE,
                             .threshold = LANEDOKU_BEST_SO_FAR,
                             .capacity = POOL_CAPACITY,
                             .classes = classes};
    return LANEDOKU_OK;
}

void lanedoku_hunt_free(lanedoku_hunt *hunt) {
    if (!hunt) return;
    lanedoku_classes_free(hunt->classes);
    list_free(&hunt->entries);
    list_free(&hunt->queue);
    free(hunt);
}

// ---- Admitting unique puzzles to the pool

typedef struct {
    lanedoku_hunt *hunt;
    List entries; // Entry
    const Entry *parents;
    bool are_minimal;
} NewEntries;

static int note_arrival(void *context, size_t parent, const void *values) {
    NewEntries *new_entries = context;
    Entry *entry = list_add(&new_entries->entries, sizeof *entry);
    if (!entry) return new_entries->hunt->status = LANEDOKU_ERROR_MEMORY;
    *entry = (Entry){.score = NO_SCORE,
                     .parent_score = new_entries->parents ? new_entries->parents[parent].score : 0,
                     .is_minimal = true};
    memcpy(entry->values, values, CELLS);
    return 0;
}

// Where the pattern must stay, it only notes which are minimal.
static lanedoku_status make_minimal(const lanedoku_options *options, const lanedoku_hunt *hunt, Entry *entries,
                                    size_t count) {
    if (!hunt->keeps_pattern)
        return lanedoku_minimize_batch(options, LANEDOKU_VALUES, count, entries->values, sizeof *entries, hunt->seed,
                                       hunt->found, entries->values, sizeof *entries, NULL);
    uint8_t *cells = malloc(count);
    if (!cells) return LANEDOKU_ERROR_MEMORY;
    lanedoku_status status =
        lanedoku_redundant_batch(options, LANEDOKU_VALUES, count, entries->values, sizeof *entries, cells);
    for (size_t i = 0; i < count && !status; i++) entries[i].is_minimal = cells[i] == LANEDOKU_NO_CELL;
    free(cells);
    return status;
}

static lanedoku_status estimate_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    Refuter refuter = {options_kernel(one_thread),
                       aligned_new(STATE_ALIGNMENT, options_kernel(one_thread)->lanes.state_size)};
    if (!refuter.state) return LANEDOKU_ERROR_MEMORY;
    for (Entry *entry = (Entry *)context + first; count--; entry++) {
        uint16_t candidates[CELLS];
        record_read(LANEDOKU_VALUES, entry->values, candidates);
        int hardness = estimate_hardness(&refuter, candidates) / 2;
        entry->hardness = (uint8_t)(hardness < UINT8_MAX ? hardness : UINT8_MAX);
    }
    aligned_free(refuter.state);
    return LANEDOKU_OK;
}

// Keeps the entries of new classes, and returns their number.
static size_t keep_new_classes(const lanedoku_options *options, lanedoku_hunt *hunt, Entry *entries, size_t count) {
    uint64_t *numbers = malloc(count * sizeof *numbers);
    hunt->status = numbers ? lanedoku_classify_batch(options, hunt->classes, LANEDOKU_VALUES, count, entries->values,
                                                     sizeof *entries, numbers)
                           : LANEDOKU_ERROR_MEMORY;
    size_t kept = 0;
    for (size_t i = 0; i < count && !hunt->status; i++)
        if (numbers[i] == hunt->entries.count + kept) entries[kept++] = entries[i];
    free(numbers);
    return kept;
}

static lanedoku_status admit(const lanedoku_options *options, NewEntries *new_entries) {
    enum { ESTIMATES_PER_PART = 64 };
    lanedoku_hunt *hunt = new_entries->hunt;
    Entry *entries = new_entries->entries.items;
    size_t count = new_entries->entries.count;
    if (!count) return LANEDOKU_OK;
    lanedoku_status status = new_entries->are_minimal ? LANEDOKU_OK : make_minimal(options, hunt, entries, count);
    if (status) return status;
    // From here on the pool changes, and a cancel would leave it half done.
    lanedoku_options to_the_end = *options;
    to_the_end.progress = NULL;
    count = keep_new_classes(&to_the_end, hunt, entries, count);
    if (!hunt->status && hunt->goal == LANEDOKU_HARDEST)
        hunt->status = batch_each(&to_the_end, count, ESTIMATES_PER_PART, estimate_part, entries);
    for (size_t i = 0; i < count && !hunt->status; i++) {
        uint8_t clues = 0;
        for (int cell = 0; cell < CELLS; cell++) clues += entries[i].values[cell] != 0;
        if (hunt->goal != LANEDOKU_HARDEST) entries[i].score = clues;
        pool_add(hunt, &entries[i]);
    }
    return hunt->status;
}

lanedoku_status lanedoku_hunt_add(const lanedoku_options *options, lanedoku_hunt *hunt, lanedoku_encoding encoding,
                                  size_t count, const void *puzzles, size_t puzzle_stride, uint8_t *verdicts) {
    Puzzles given = {encoding, count, puzzles, puzzle_stride, NULL};
    if (!hunt || !are_clues(&given) || (count && !verdicts)) return LANEDOKU_ERROR_ARGUMENT;
    if (hunt->status) return hunt->status;
    Stages stages;
    stages_start(&stages, options, count);
    lanedoku_status status = batch_judge(&stages.options, encoding, count, puzzles, puzzle_stride, verdicts);
    NewEntries new_entries = {.hunt = hunt};
    for (size_t i = 0; i < count && !status; i++) {
        uint8_t values[CELLS];
        values_read(encoding, puzzle_at(&given, i), values);
        if (verdicts[i] == LANEDOKU_UNIQUE) status = (lanedoku_status)note_arrival(&new_entries, 0, values);
    }
    if (!status) status = admit(&stages.options, &new_entries);
    list_free(&new_entries.entries);
    pool_trim(hunt);
    return hunt->status ? hunt->status : status;
}

// ---- Steps

// The entries that make one and the same move in a step.
typedef struct {
    size_t count, indexes[LAST_STEP_COST];
    Entry entries[LAST_STEP_COST];
} MoveBatch;

static lanedoku_status rate_batch(const lanedoku_options *options, lanedoku_hunt *hunt, const MoveBatch *batch) {
    uint8_t ratings[LAST_STEP_COST];
    lanedoku_status status = lanedoku_rate_batch(options, LANEDOKU_VALUES, batch->count, batch->entries->values,
                                                 sizeof(Entry), ratings, NULL, NULL, NULL);
    for (size_t i = 0; i < batch->count && !status; i++)
        entry_at(hunt, batch->indexes[i])->score = ratings[i] > TOP_OF_SCALE ? TOP_OF_SCALE + 1 : ratings[i];
    return status;
}

static lanedoku_status make_move(const lanedoku_options *options, lanedoku_hunt *hunt, const MoveBatch *batch) {
    Move move = next_move_of(hunt, batch->entries)->move;
    if (!move.removes && !move.adds) return rate_batch(options, hunt, batch);
    NewEntries new_entries = {hunt, .parents = batch->entries, .are_minimal = move.wants_minimal};
    lanedoku_status status =
        find_neighbours(options, (Puzzles){LANEDOKU_VALUES, batch->count, batch->entries->values, sizeof(Entry), NULL},
                        move, note_arrival, &new_entries);
    if (!status) status = admit(options, &new_entries);
    list_free(&new_entries.entries);
    return status;
}

// A move that is cancelled stays in the queue.
static lanedoku_status make_best_moves(const lanedoku_options *options, lanedoku_hunt *hunt) {
    MoveBatch *by_move = calloc(MOST_MOVES, sizeof *by_move);
    if (!by_move) return LANEDOKU_ERROR_MEMORY;
    uint64_t allowed = FIRST_STEP_COST + hunt->steps / STEPS_PER_GROWTH;
    for (uint64_t cost = 0; cost < allowed && cost < LAST_STEP_COST && hunt->queue.count;) {
        size_t index = pool_take(hunt);
        const Entry *entry = entry_at(hunt, index);
        MoveBatch *batch = &by_move[entry->next_move];
        batch->indexes[batch->count] = index;
        batch->entries[batch->count++] = *entry;
        cost += (uint64_t)next_move_of(hunt, entry)->cost;
    }
    lanedoku_status status = LANEDOKU_OK;
    for (const MoveBatch *batch = by_move; batch < by_move + MOST_MOVES; batch++) {
        if (!status && batch->count) status = make_move(options, hunt, batch);
        for (size_t i = 0; i < batch->count; i++) {
            entry_at(hunt, batch->indexes[i])->next_move += !status;
            pool_update(hunt, batch->indexes[i]);
        }
    }
    hunt->steps += !status;
    free(by_move);
    return status;
}

static lanedoku_status report_results(lanedoku_hunt *hunt, lanedoku_find_visitor found, void *context) {
    for (; hunt->first_unreported < hunt->entries.count; hunt->first_unreported++) {
        Entry *entry = entry_at(hunt, hunt->first_unreported);
        if (entry->was_reported || !is_result(hunt, entry)) continue;
        char text[CELLS];
        values_write(LANEDOKU_TEXT, entry->values, (uint8_t *)text);
        entry->was_reported = true;
        if (found(context, text, entry->score)) return LANEDOKU_ERROR_CANCELLED;
    }
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_hunt_step(const lanedoku_options *options, lanedoku_hunt *hunt, int threshold,
                                   lanedoku_find_visitor found, void *context) {
    if (!hunt || !found || threshold < LANEDOKU_BEST_SO_FAR || threshold >= NO_SCORE) return LANEDOKU_ERROR_ARGUMENT;
    if (threshold != hunt->threshold) hunt->first_unreported = 0;
    hunt->threshold = threshold;
    Stages stages;
    stages_start(&stages, options, 1);
    stages.options.has_rating_limit = false;
    lanedoku_status status = hunt->status ? hunt->status : report_results(hunt, found, context);
    if (status) return status;
    status = make_best_moves(&stages.options, hunt);
    lanedoku_status reporting = hunt->status ? hunt->status : report_results(hunt, found, context);
    pool_trim(hunt);
    return hunt->status ? hunt->status : status ? status : reporting;
}

void lanedoku_hunt_tell(const lanedoku_hunt *hunt, int *best, uint64_t *found, uint64_t *waiting) {
    if (best) *best = hunt->best == NO_SCORE ? -1 : hunt->best;
    if (found) *found = hunt->found;
    if (waiting) *waiting = hunt->queue.count;
}
