// A stem is a neighbour but for its last added clue. Listing a stem's first solutions settles most of those clues
// without a trial: a clue that two solutions share is no use, and if the list is whole it tells the rest too.
#include <stdlib.h>

#include "batch/solve.h"

enum { MOST_LISTED = 48, TRIALS = 4096, GRAIN = 64, STEMS_PER_THREAD = 8 * GRAIN };

typedef struct {
    size_t index; // of its puzzle
    uint8_t values[CELLS];
    uint16_t digits[CELLS]; // the last clues to try, and then those that work; [0] alone where none is added
} Stem;

typedef struct {
    Stages stages;
    Puzzles puzzles;
    int removes, adds;
    bool wants_minimal;
    lanedoku_neighbour_visitor found;
    void *context;
    Stem *stems;
    size_t count, capacity;
    uint8_t original[CELLS];
} Neighbourhood;

typedef struct {
    uint16_t once[CELLS], twice[CELLS];
} Census;

static void count_solution(void *context, const char solution[CELLS]) {
    Census *census = context;
    for (int cell = 0; cell < CELLS; cell++) {
        unsigned digit = 1U << (solution[cell] - '1');
        census->twice[cell] |= census->once[cell] & digit;
        census->once[cell] |= digit;
    }
}

// Returns whether the digits that are left are sure to work.
static bool prune(const lanedoku_options *solo, Stem *stem) {
    uint64_t count = 0;
    Census census = {0};
    kernel_search(options_kernel(solo), &(Request){LANEDOKU_VALUES, MOST_LISTED, .records = stem->values, .count = 1},
                  &(Results){&count, .visit = count_solution, .visit_context = &census});
    uint16_t unseen = count < MOST_LISTED ? 0 : ALL_DIGITS;
    for (int cell = 0; cell < CELLS; cell++) stem->digits[cell] &= (census.once[cell] | unseen) & ~census.twice[cell];
    return !unseen;
}

typedef struct {
    const lanedoku_options *solo;
    bool tests_minimality;
    size_t count;
    uint16_t *owners[TRIALS], digits[TRIALS];
    uint8_t puzzles[TRIALS][CELLS], results[TRIALS];
    lanedoku_status status;
} Trials;

// Strikes out the digits whose trials fail.
static void run_trials(Trials *trials) {
    if (!trials->status)
        trials->status = (trials->tests_minimality ? lanedoku_redundant_batch : batch_judge)(
            trials->solo, LANEDOKU_VALUES, trials->count, trials->puzzles, CELLS, trials->results);
    for (size_t i = 0; i < trials->count && !trials->status; i++)
        if (trials->results[i] != (trials->tests_minimality ? LANEDOKU_NO_CELL : LANEDOKU_UNIQUE))
            *trials->owners[i] &= ~trials->digits[i];
    trials->count = 0;
}

static void complete(const Neighbourhood *search, const Stem *stem, int cell, unsigned digit, uint8_t values[CELLS]) {
    memcpy(values, stem->values, CELLS);
    if (search->adds) values[cell] = (uint8_t)(digit + 1);
}

static void add_trials(const Neighbourhood *search, Stem *stem, Trials *trials) {
    for (int cell = 0; cell < CELLS; cell++)
        EACH_DIGIT (digit, stem->digits[cell]) {
            complete(search, stem, cell, digit, trials->puzzles[trials->count]);
            trials->owners[trials->count] = &stem->digits[cell],
            trials->digits[trials->count] = (uint16_t)(1U << digit);
            if (++trials->count == TRIALS) run_trials(trials);
        }
}

static lanedoku_status settle_stems(void *context, size_t first, size_t count, const lanedoku_options *solo) {
    const Neighbourhood *search = context;
    Trials *trials = malloc(sizeof *trials);
    if (!trials) return LANEDOKU_ERROR_MEMORY;
    trials->solo = solo, trials->tests_minimality = false, trials->count = 0, trials->status = LANEDOKU_OK;
    Stem *stems = search->stems + first;
    for (size_t i = 0; i < count; i++)
        if (!search->adds || !prune(solo, &stems[i])) add_trials(search, &stems[i], trials);
    run_trials(trials);
    trials->tests_minimality = true;
    for (size_t i = 0; i < count && search->wants_minimal; i++) add_trials(search, &stems[i], trials);
    run_trials(trials);
    lanedoku_status status = trials->status;
    free(trials);
    return status;
}

static lanedoku_status flush_stems(Neighbourhood *search) {
    const lanedoku_options *options = &search->stages.options;
    lanedoku_status status =
        batch_each(options, search->count, batch_grain(options, search->count, search->adds ? GRAIN : STEMS_PER_THREAD),
                   settle_stems, search);
    for (const Stem *stem = search->stems; stem < search->stems + search->count && !status; stem++)
        for (int cell = 0; cell < CELLS; cell++)
            EACH_DIGIT (digit, stem->digits[cell]) {
                uint8_t record[CELLS];
                complete(search, stem, cell, digit, record);
                values_write(search->puzzles.encoding, record, record);
                if (search->found(search->context, stem->index, record)) return LANEDOKU_ERROR_CANCELLED;
            }
    search->count = 0;
    return status ? status : is_cancelled(options) ? LANEDOKU_ERROR_CANCELLED : LANEDOKU_OK;
}

// The clues that can be added from cell `from` on. A removed clue never comes back, so no neighbour arises twice.
static void find_additions(const Neighbourhood *search, const uint8_t values[CELLS], int from, uint16_t digits[CELLS]) {
    Taken taken = {0};
    for (int cell = 0; cell < CELLS; cell++)
        if (values[cell]) taken_toggle(&taken, cell, values[cell]);
    for (int cell = 0; cell < CELLS; cell++)
        digits[cell] =
            cell < from || values[cell] ? 0 : taken_allows(&taken, cell) & ~(1U << search->original[cell] >> 1);
}

static lanedoku_status add_stem(Neighbourhood *search, const uint8_t values[CELLS], int from) {
    Stem *stem = &search->stems[search->count++];
    *stem = (Stem){.index = search->stages.done, .digits = {1}};
    memcpy(stem->values, values, CELLS);
    if (search->adds) find_additions(search, values, from, stem->digits);
    return search->count == search->capacity ? flush_stems(search) : LANEDOKU_OK;
}

static lanedoku_status add_stems(Neighbourhood *search, uint8_t values[CELLS]) {
    if (search->adds < 2) return add_stem(search, values, 0);
    uint16_t digits[CELLS];
    find_additions(search, values, 0, digits);
    for (int cell = 0; cell < CELLS; cell++)
        EACH_DIGIT (digit, digits[cell]) {
            values[cell] = (uint8_t)(digit + 1);
            lanedoku_status status = add_stem(search, values, cell + 1);
            values[cell] = 0;
            if (status) return status;
        }
    return LANEDOKU_OK;
}

static lanedoku_status remove_clues(Neighbourhood *search, uint8_t values[CELLS], int from, int count) {
    if (!count) return add_stems(search, values);
    lanedoku_status status = LANEDOKU_OK;
    for (int cell = from; cell < CELLS && !status; cell++) {
        if (!values[cell]) continue;
        values[cell] = 0;
        status = remove_clues(search, values, cell + 1, count - 1);
        values[cell] = search->original[cell];
    }
    return status;
}

lanedoku_status lanedoku_near_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                    const void *puzzles, size_t puzzle_stride, int removes, int adds, int minimal,
                                    lanedoku_neighbour_visitor found, void *context) {
    Neighbourhood search = {
        .puzzles = {encoding, count, puzzles, puzzle_stride}, removes, adds, minimal, found, context};
    if (!are_clues(&search.puzzles) || !found || (unsigned)removes > 2 || (unsigned)adds > 2 || removes + adds > 3)
        return LANEDOKU_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (!record_is_valid(encoding, puzzle_at(&search.puzzles, i))) return LANEDOKU_ERROR_ARGUMENT;
    if (!removes && !adds) return LANEDOKU_OK;
    stages_start(&search.stages, options, count);
    search.capacity = STEMS_PER_THREAD * (size_t)options_threads(&search.stages.options);
    if (!(search.stems = malloc(search.capacity * sizeof(Stem)))) return LANEDOKU_ERROR_MEMORY;
    lanedoku_status status = LANEDOKU_OK;
    for (; search.stages.done < count && !status; search.stages.done++) {
        uint8_t values[CELLS];
        values_read(encoding, puzzle_at(&search.puzzles, search.stages.done), values);
        memcpy(search.original, values, CELLS);
        status = remove_clues(&search, values, 0, removes);
    }
    if (!status) status = flush_stems(&search);
    free(search.stems);
    return status;
}
