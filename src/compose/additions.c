#include "compose/additions.h"

#include <stdlib.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "batch/solve.h"

// These were tuned on 17-clue and on typical puzzles.
enum {
    TRIALS_PER_ROUND = 2048, // Fewer would leave lanes idle, and more would learn less from one another.
    SIBLING_TRIALS_PER_ROUND = 512,
    LEAST_TRIALS_PER_REDUCED = 4,
    MOST_LISTED = 128, // solutions of a reduced puzzle
    MOST_LISTED_FOR_SIBLINGS = 64,
    LEAST_OPEN_TO_LIST = 24, // With fewer open clues, trials are quicker than a list.
    FEW_CANDIDATES = 270,    // A reduced puzzle with no more than these probably has few solutions.
    SOLUTION_SLOTS = 1 << 16,
    MOST_TRIALS = TRIALS_PER_ROUND + LEAST_TRIALS_PER_REDUCED * MOST_REDUCED_PUZZLES
};
_Static_assert((int)MOST_TRIALS <= BLOCK_SIZE, "a batch with a visitor must be one block");

void reduced_start(ReducedPuzzle *reduced, const uint8_t values[CELLS]) {
    memset(reduced, 0, sizeof *reduced);
    memcpy(reduced->values, values, CELLS);
    for (int cell = 0; cell < CELLS; cell++) reduced->open[cell] = (reduced->values[cell] == 0) * ALL_DIGITS;
}

void reduced_inherit(ReducedPuzzle *reduced, const Census *narrower) {
    for (int cell = 0; cell < PADDED_CELLS; cell++) reduced->census.twice[cell] |= narrower->twice[cell];
}

static int count_candidates(const uint16_t masks[PADDED_CELLS]) {
    uint16_t total = 0;
    for (int cell = 0; cell < PADDED_CELLS; cell++) {
        uint16_t pairs = masks[cell] - (masks[cell] >> 1 & 0x5555), fours = (pairs & 0x3333) + (pairs >> 2 & 0x3333);
        total += (uint16_t)(fours * 0x1111) >> 12;
    }
    return total;
}

static void close_shared_clues(ReducedPuzzle *reduced) {
    if (!reduced->open_count) return;
    for (int cell = 0; cell < PADDED_CELLS; cell++) reduced->open[cell] &= (uint16_t)~reduced->census.twice[cell];
    reduced->open_count = count_candidates(reduced->open);
}

// Closes the clues that the rules or the census already rule out.
static void narrow(const Kernel *kernel, ReducedPuzzle *reduced) {
    uint16_t candidates[PADDED_CELLS] = {0};
    record_read(LANEDOKU_VALUES, reduced->values, candidates);
    kernel->deduce_in_masks((uint16_t(*)[CELLS])candidates, 1, false);
    for (int cell = 0; cell < PADDED_CELLS; cell++) reduced->open[cell] &= candidates[cell];
    reduced->has_few_solutions = count_candidates(candidates) <= FEW_CANDIDATES;
    reduced->open_count = count_candidates(reduced->open);
    close_shared_clues(reduced);
}

// ---- Searches that feed the census

typedef struct {
    ReducedPuzzle *reduced; // NULL where the search is for all siblings
    uint8_t cell, digit;
    // The digits are cyclically relabelled by this amount. The engines try low digits first, so this makes trials find
    // different solutions.
    uint8_t digit_shift;
} Trial;

typedef struct {
    const lanedoku_options *one_thread;
    const Kernel *kernel;
    const Siblings *siblings;
    Census *unsettled[CELLS][DIGITS]; // those of the siblings that have open clues, and NULL for the others
    size_t count;
    Trial trials[MOST_TRIALS];
    uint8_t puzzles[MOST_TRIALS][CELLS];
    uint64_t counts[MOST_TRIALS];
    uint16_t noted[SOLUTION_SLOTS]; // hashes of the solutions of trials, and 0 in an empty slot
} Round;

// A census must not count a solution twice. It may miss one, which happens when hashes collide or slots run out.
static bool is_new_solution(Round *round, const ReducedPuzzle *reduced, const char solution[CELLS],
                            unsigned digit_shift) {
    enum { MOST_PROBES = 8, HASHED_CELLS = 72 }; // The last row follows from the others.
    uint8_t digits[CELLS - 1];
    for (int cell = 0; cell < CELLS - 1; cell++) {
        uint8_t digit = (uint8_t)(solution[cell] - '1' - digit_shift), wrapped = (uint8_t)(digit + DIGITS);
        digits[cell] = digit < wrapped ? digit : wrapped;
    }
    uint64_t hash = XXH3_64bits_withSeed(digits, HASHED_CELLS, (uintptr_t)reduced);
    uint16_t tag = (uint16_t)(hash >> 48 | 1);
    for (int probe = 0; probe < MOST_PROBES; probe++) {
        uint16_t *slot = &round->noted[(hash + (uint64_t)probe) % SOLUTION_SLOTS];
        if (*slot == tag) return false;
        if (*slot) continue;
        *slot = tag;
        return true;
    }
    return false;
}

static void note_solution(const Round *round, ReducedPuzzle *reduced, const char solution[CELLS],
                          unsigned digit_shift) {
    Census *censuses[CELLS];
    int count = 0;
    if (reduced) censuses[count++] = &reduced->census;
    else
        for (int cell = 0; cell < CELLS; cell++) {
            int digit = solution[cell] - '1' - (int)digit_shift;
            censuses[count] = round->unsettled[cell][digit < 0 ? digit + DIGITS : digit];
            count += censuses[count] != NULL;
        }
    round->kernel->census_add(censuses, count, solution, digit_shift);
}

static void visit_trial(void *context, size_t index, const char solution[CELLS]) {
    Round *round = context;
    Trial trial = round->trials[index];
    ReducedPuzzle *reduced = round->siblings ? NULL : trial.reduced;
    if (is_new_solution(round, reduced, solution, trial.digit_shift))
        note_solution(round, reduced, solution, trial.digit_shift);
}

static void visit_list(void *context, size_t index, const char solution[CELLS]) {
    Round *round = context;
    note_solution(round, round->trials[index].reduced, solution, 0);
}

static lanedoku_status search(Round *round, uint64_t limit, SolutionVisitor visit) {
    if (is_cancelled(round->one_thread)) return LANEDOKU_ERROR_CANCELLED;
    for (int cell = 0; cell < CELLS && round->siblings; cell++)
        for (int digit = 0; digit < DIGITS; digit++) {
            ReducedPuzzle *reduced = round->siblings->with[cell][digit];
            round->unsettled[cell][digit] = reduced && reduced->open_count ? &reduced->census : NULL;
        }
    return batch_solve(round->one_thread, &(Batch){LANEDOKU_VALUES, round->count, round->puzzles, CELLS, limit,
                                                   .counts = round->counts, .visit = visit, .visit_context = round});
}

// ---- Lists

// Listing and trials can find the same solution. `once` is cleared between them, so that it is not taken for two.
static void forget_single_solutions(ReducedPuzzle *reduced) {
    memset(reduced->census.once, 0, sizeof reduced->census.once);
}

static void conclude_list(ReducedPuzzle *reduced, bool is_whole) {
    close_shared_clues(reduced);
    if (is_whole && reduced->open_count) {
        for (int cell = 0; cell < PADDED_CELLS; cell++)
            reduced->deciding[cell] |= reduced->open[cell] & reduced->census.once[cell];
        reduced->open_count = 0;
    }
    forget_single_solutions(reduced);
}

static lanedoku_status list_solutions(Round *round, ReducedPuzzle *reduced_puzzles, size_t count) {
    round->count = 0;
    for (ReducedPuzzle *reduced = reduced_puzzles; reduced < reduced_puzzles + count; reduced++) {
        if (!reduced->has_few_solutions || reduced->was_listed || reduced->open_count < LEAST_OPEN_TO_LIST) continue;
        reduced->was_listed = true;
        forget_single_solutions(reduced);
        round->trials[round->count].reduced = reduced;
        memcpy(round->puzzles[round->count++], reduced->values, CELLS);
    }
    lanedoku_status status = search(round, MOST_LISTED, visit_list);
    for (size_t i = 0; i < round->count && !status; i++)
        conclude_list(round->trials[i].reduced, round->counts[i] < MOST_LISTED);
    return status;
}

// ---- Trials

static void add_trial(Round *round, ReducedPuzzle *reduced, int cell, unsigned digit) {
    uint8_t digit_shift = (uint8_t)((round->count + (size_t)cell) % DIGITS), *restrict puzzle =
                                                                                 round->puzzles[round->count];
    const uint8_t *restrict values = reduced->values;
    for (int at = 0; at < CELLS; at += 16) {
        Bytes16 cells;
        int first = at + 16 > CELLS ? CELLS - 16 : at;
        memcpy(&cells, values + first, sizeof cells);
        cells += (Bytes16)(cells != 0) & digit_shift;
        cells -= (Bytes16)((SignedBytes16)cells > DIGITS) & DIGITS;
        memcpy(puzzle + first, &cells, sizeof cells);
    }
    puzzle[cell] = (uint8_t)(1 + (digit + digit_shift) % DIGITS);
    round->trials[round->count++] = (Trial){reduced, (uint8_t)cell, (uint8_t)digit, digit_shift};
}

// The trials of one cell have no solution in common, so a reduced puzzle's trials go cell by cell.
static void add_trials(Round *round, ReducedPuzzle *reduced, size_t wanted) {
    size_t end = round->count + (wanted < (size_t)reduced->open_count ? wanted : (size_t)reduced->open_count);
    for (int cell = (int)(round->count % CELLS); round->count < end; cell = cell + 1 < CELLS ? cell + 1 : 0)
        EACH_DIGIT (digit, reduced->open[cell])
            if (round->count < end) add_trial(round, reduced, cell, digit);
}

static lanedoku_status run_trials(Round *round, ReducedPuzzle *reduced_puzzles, size_t count) {
    size_t unsettled = 0, open = 0;
    for (size_t i = 0; i < count; i++) {
        unsettled += reduced_puzzles[i].open_count != 0;
        open += (size_t)reduced_puzzles[i].open_count;
    }
    bool is_last = open <= TRIALS_PER_ROUND;
    round->count = 0;
    if (!open) return LANEDOKU_OK;
    size_t each = is_last           ? open
                  : round->siblings ? SIBLING_TRIALS_PER_ROUND / unsettled + 1
                                    : TRIALS_PER_ROUND / unsettled + LEAST_TRIALS_PER_REDUCED;
    for (size_t i = 0; i < count; i++) add_trials(round, &reduced_puzzles[i], each);
    lanedoku_status status = search(round, 2, is_last ? NULL : visit_trial);
    for (size_t i = 0; i < round->count && !status; i++) {
        Trial trial = round->trials[i];
        trial.reduced->open[trial.cell] &= (uint16_t) ~(1U << trial.digit);
        trial.reduced->deciding[trial.cell] |= (round->counts[i] == 1) << trial.digit;
        trial.reduced->has_few_solutions |= round->counts[i] < 2;
    }
    for (size_t i = 0; i < count; i++) close_shared_clues(&reduced_puzzles[i]);
    return status;
}

// ---- Siblings

// A clue that leaves no solution would otherwise be tried again with every sibling.
static lanedoku_status close_impossible_clues(Round *round, ReducedPuzzle *reduced_puzzles, size_t count) {
    uint16_t possible[PADDED_CELLS] = {0};
    round->count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        for (unsigned digit = 0; digit < DIGITS; digit++)
            if (round->siblings->with[cell][digit]) add_trial(round, round->siblings->with[cell][digit], cell, digit);
    lanedoku_status status = search(round, 1, visit_trial);
    for (size_t i = 0; i < round->count && !status; i++) {
        if (round->counts[i]) possible[round->trials[i].cell] |= 1U << round->trials[i].digit;
        else round->trials[i].reduced->open_count = 0;
    }
    for (size_t i = 0; i < count; i++) {
        for (int cell = 0; cell < PADDED_CELLS; cell++) reduced_puzzles[i].open[cell] &= possible[cell];
        close_shared_clues(&reduced_puzzles[i]);
    }
    return status;
}

// If the puzzle that the siblings share has few solutions, one list of them settles all.
static lanedoku_status start_siblings(Round *round, ReducedPuzzle *reduced_puzzles, size_t count) {
    round->count = 1;
    round->trials[0].reduced = NULL;
    memcpy(round->puzzles[0], round->siblings->values, CELLS);
    lanedoku_status status = search(round, MOST_LISTED_FOR_SIBLINGS, visit_list);
    bool is_whole = !status && round->counts[0] < MOST_LISTED_FOR_SIBLINGS;
    for (size_t i = 0; i < count; i++) conclude_list(&reduced_puzzles[i], is_whole);
    return status || is_whole ? status : close_impossible_clues(round, reduced_puzzles, count);
}

lanedoku_status find_deciding_clues(const lanedoku_options *one_thread, ReducedPuzzle *reduced_puzzles, size_t count,
                                    const Siblings *siblings) {
    assert(count <= MOST_REDUCED_PUZZLES);
    Round *round = malloc(sizeof *round);
    if (!round) return LANEDOKU_ERROR_MEMORY;
    round->one_thread = one_thread;
    round->kernel = options_kernel(one_thread);
    round->siblings = siblings;
    memset(round->noted, 0, sizeof round->noted);
    for (size_t i = 0; i < count; i++) narrow(round->kernel, &reduced_puzzles[i]);
    lanedoku_status status = siblings ? start_siblings(round, reduced_puzzles, count) : LANEDOKU_OK;
    do {
        if (!status) status = list_solutions(round, reduced_puzzles, count);
        if (!status) status = run_trials(round, reduced_puzzles, count);
    } while (!status && round->count);
    free(round);
    return status;
}

// ---- Additions that would make a clue redundant

// For each clue, the candidates of the grids that break that clue and keep the others.
typedef struct {
    uint16_t puzzles[CELLS][CELLS], seen[CELLS][CELLS];
    uint64_t counts[CELLS];
} Witnesses;

static void visit_witness(void *context, size_t index, const char solution[CELLS]) {
    uint16_t *seen = ((Witnesses *)context)->seen[index];
    for (int cell = 0; cell < CELLS; cell++) seen[cell] |= MASK_OF_SYMBOL[(int)solution[cell]];
}

// An old clue stays necessary only if some grid breaks it while keeping all other clues, old and new. So a new clue
// that is in no such grid is ruled out.
lanedoku_status strike_redundant_additions(const lanedoku_options *one_thread, const uint8_t values[CELLS],
                                           uint16_t clues[CELLS]) {
    enum { MOST_WITNESSES = 24 };
    Witnesses *witnesses = calloc(1, sizeof *witnesses);
    if (!witnesses) return LANEDOKU_ERROR_MEMORY;
    size_t count = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (!values[cell]) continue;
        record_read(LANEDOKU_VALUES, values, witnesses->puzzles[count]);
        witnesses->puzzles[count++][cell] ^= ALL_DIGITS;
    }
    lanedoku_status status = batch_solve(
        one_thread, &(Batch){LANEDOKU_MASKS, count, witnesses->puzzles, sizeof witnesses->puzzles[0], MOST_WITNESSES,
                             .counts = witnesses->counts, .visit = visit_witness, .visit_context = witnesses});
    for (size_t i = 0; i < count && !status; i++)
        for (int cell = 0; cell < CELLS && witnesses->counts[i] < MOST_WITNESSES; cell++)
            clues[cell] &= witnesses->seen[i][cell];
    free(witnesses);
    return status;
}
