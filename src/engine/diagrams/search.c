// The diagrams engine solves variants. It knows only houses and diagrams, and docs/variants.md tells how it works. The
// build compiles this file once for each kernel.
//
// A guess places a digit that has lately been in many contradictions. Each contradiction teaches a clause, and the
// search jumps back to where that applies. No solution may be met twice, so the guesses that led to one are fixed: they
// are undone only in order, each by its other branch, which removes the digit.
//
//     level   0 ....... root ................ fixed ...................... top
//             other branches   other branches       any of these guesses
//             were given away  are still to come    may be taken back
#include "engine/diagrams/learn.h"
#include "engine/diagrams/propagate.h"
#include "engine/kernel.h"
#include "engine/tally.h"

enum { NODES_PER_SLICE = 48, NODES_PER_LOAD = 16 };
enum { GUESSES_BEFORE_DEEPENING = 10 };
// These count contradictions.
enum { FIRST_RESTART = 120, LAST_RESTART = 5000, FIRST_ROUND = 30000 };
enum { FIRST_REDUCTION = 1000, REDUCTION_INTERVAL = 200 };

// What one thread gives another. The activity goes with it, since it took long to learn.
typedef struct {
    uint16_t candidates[MOST_CELLS], blocked[MOST_CELLS];
    Activity activity;
} Branch;

typedef struct {
    bool is_searching;
    size_t puzzle;
    uint64_t guesses, contradictions, next_restart, next_reduction, round_start; // of this record

    int root, fixed, top;
    bool is_sound; // The top board has no contradiction, and has not been counted.
    Level levels[MOST_CELLS + 1];

    uint16_t blocked[MOST_CELLS]; // a solution that has been counted and may be met again, or else starts with 0
    Activity activity;
    Propagator propagator;
    Model model;
} Diagrams;

// ---- Starting a puzzle

static void load(Diagrams *engine, const Variant *variant, Depth depth) {
    Propagator *propagator = &engine->propagator;
    bool has_new_numbers = model_load(&engine->model, variant, depth);
    size_t memo_count = depth == DEPTH_THOROUGH ? MOST_MEMOS : propagator->memo_count;
    if (has_new_numbers || memo_count != propagator->memo_count) propagator_forget(propagator, memo_count);
}

static void start_whole(Diagrams *engine, const Request *request, const Variant *variant, size_t index,
                        uint16_t *start) {
    if (variant != engine->model.variant) {
        load(engine, variant, DEPTH_QUICK);
        activity_start(&engine->activity, &engine->model);
    }
    engine->blocked[0] = 0;
    size_t bytes = (size_t)variant_cells(variant) * sizeof *start;
    memcpy(start, request->records ? (const void *)record_at(request, index) : variant->candidates, bytes);
    for (int cell = 0; cell < variant_cells(variant); cell++) start[cell] &= variant->candidates[cell];
}

static void start_branch(Diagrams *engine, const Request *request, const Variant *variant, size_t index,
                         uint16_t *start) {
    const uint8_t *branch = request->records + index * sizeof(Branch);
    if (variant != engine->model.variant) load(engine, variant, DEPTH_THOROUGH);
    memcpy(start, branch + offsetof(Branch, candidates), MOST_CELLS * sizeof *start);
    memcpy(engine->blocked, branch + offsetof(Branch, blocked), sizeof engine->blocked);
    memcpy(&engine->activity, branch + offsetof(Branch, activity), sizeof engine->activity);
}

static void start_next(Search *search, Diagrams *engine) {
    const Request *request = &search->request;
    size_t index = search->next++;
    search->current = engine->puzzle = puzzle_of(request, index);
    const Variant *variant = request->variants[engine->puzzle];
    if (!variant) search->results.counts[engine->puzzle] = COUNT_INVALID;
    if (!variant || is_settled(search, engine->puzzle)) return;
    uint16_t start[MOST_CELLS];
    (request->puzzles ? start_branch : start_whole)(engine, request, variant, index, start);
    engine->is_searching = true;
    engine->guesses = engine->contradictions = engine->round_start = 0;
    engine->next_restart = FIRST_RESTART;
    engine->next_reduction = FIRST_REDUCTION;
    engine->root = engine->fixed = engine->top = 0;
    engine->is_sound = propagate_start(&engine->propagator, &engine->levels[0].board, start);
}

// The new parts follow from the old, so the fixed levels and the clauses stay right.
static void deepen(Diagrams *engine) {
    load(engine, engine->model.variant, DEPTH_THOROUGH);
    engine->top = engine->fixed;
    engine->is_sound = propagate_parts(&engine->propagator, &engine->levels[engine->top].board);
}

// ---- Searching

static void guess(Diagrams *engine) {
    Level *level = &engine->levels[engine->top++];
    unsigned others = level->board.candidates[level->guess.cell] ^ level->guess.digit;
    level[1].board = level->board;
    level[1].board.level = engine->top;
    engine->is_sound = propagate_removal(&engine->propagator, &level[1].board, level->guess.cell, others);
}

// Nothing is left below the last fixed guess.
static void take_other_branch(Diagrams *engine) {
    engine->is_searching = engine->fixed > engine->root;
    if (!engine->is_searching) return;
    engine->top = --engine->fixed;
    Level *level = &engine->levels[engine->top];
    engine->is_sound = propagate_removal(&engine->propagator, &level->board, level->guess.cell, level->guess.digit);
}

static void reduce(Diagrams *engine) {
    forget_unused(&engine->propagator, &engine->levels[engine->top].board, engine->fixed);
    engine->next_reduction = engine->contradictions + REDUCTION_INTERVAL;
}

// The first guesses were made knowing the least, and late restarts would lose the work behind the dropped clauses. But
// among lines the activity can settle on the wrong digits, which costs ten times the guesses. So there it starts anew
// in rounds, each twice as long as the last.
static void restart(Diagrams *engine) {
    uint64_t now = engine->contradictions, round_end = 2 * engine->round_start + FIRST_ROUND;
    engine->top = engine->fixed;
    if (now >= round_end) {
        activity_start(&engine->activity, &engine->model);
        engine->round_start = now;
        engine->next_restart = now + FIRST_RESTART;
    } else if (now - engine->round_start < LAST_RESTART / 2) engine->next_restart = 2 * now - engine->round_start;
    else engine->next_restart = engine->model.is_mostly_sums ? UINT64_MAX : round_end;
}

static void jump_back(Diagrams *engine) {
    Lesson lesson;
    // With no room for a clause, the search goes on in order until a reduction makes some.
    if (!clauses_have_room(&engine->propagator.clauses)) engine->fixed = engine->top;
    engine->contradictions++;
    if (engine->top == engine->fixed ||
        !learn(&engine->propagator, engine->levels, engine->root, engine->fixed, &engine->activity, &lesson)) {
        take_other_branch(engine);
        return;
    }
    engine->top = lesson.level > engine->fixed ? lesson.level : engine->fixed;
    engine->is_sound = propagate_clause(&engine->propagator, &engine->levels[engine->top].board, lesson.clause);
}

static void count_solution(Search *search, Diagrams *engine, const Board *board) {
    const Results *results = &search->results;
    uint8_t values[MOST_CELLS];
    bool is_first = add_solutions(search, engine->puzzle, 1) == 1 && results->solutions;
    for (int cell = 0; cell < engine->model.cells && (is_first || results->visit); cell++)
        values[cell] = (uint8_t)digit_in(board->candidates[cell]);
    if (is_first) memcpy(solution_of(results, engine->puzzle), values, (size_t)engine->model.cells);
    if (results->visit) results->visit(results->visit_context, engine->puzzle, (const char *)values);
}

// To fix the guesses that led to the first solution would tie a whole proof of uniqueness to them, and a search that is
// still restarting knows little. So that one solution is ruled out by a clause.
static bool may_block(const Diagrams *engine) {
    return !engine->blocked[0] && engine->fixed == engine->root && engine->top > engine->root &&
           engine->next_restart != UINT64_MAX && clauses_have_room(&engine->propagator.clauses);
}

static void block_solution(Diagrams *engine) {
    memcpy(engine->blocked, engine->levels[engine->top].board.candidates, sizeof engine->blocked);
    uint32_t clause = forbid_guesses(&engine->propagator, engine->levels, engine->root, engine->top--);
    engine->is_sound = propagate_clause(&engine->propagator, &engine->levels[engine->top].board, clause);
}

// The clause may have been dropped, or be another thread's, so the count does not rely on it.
static void meet_solution(Search *search, Diagrams *engine, const Board *board) {
    if (memcmp(engine->blocked, board->candidates, (size_t)engine->model.cells * sizeof *engine->blocked) != 0)
        count_solution(search, engine, board);
    if (may_block(engine)) block_solution(engine);
    else engine->fixed = engine->top, engine->is_sound = false;
}

static void take_step(Search *search, Diagrams *engine) {
    Level *level = &engine->levels[engine->top];
    if (is_settled(search, engine->puzzle)) engine->is_searching = false;
    else if (!engine->is_sound) jump_back(engine);
    else if (engine->contradictions >= engine->next_restart) restart(engine);
    else if (engine->contradictions >= engine->next_reduction) reduce(engine);
    else if (!(level->guess = choose_guess(&engine->activity, &engine->model, &level->board)).digit)
        meet_solution(search, engine, &level->board);
    else if (engine->model.depth == DEPTH_QUICK && engine->guesses >= GUESSES_BEFORE_DEEPENING) deepen(engine);
    else if (may_guess(search, engine->puzzle)) {
        search->effort.guesses++;
        engine->guesses++;
        guess(engine);
    }
}

// ---- The engine

static void start_diagrams(Search *search) {
    Diagrams *engine = search->state;
    engine->is_searching = false;
    engine->model.variant = NULL;
    engine->propagator.model = &engine->model;
    clauses_clear(&engine->propagator.clauses);
    model_start(&engine->model);
    propagator_forget(&engine->propagator, FEWEST_MEMOS);
}

static bool advance_diagrams(Search *search) {
    Diagrams *engine = search->state;
    for (int nodes = 0; nodes < NODES_PER_SLICE && (engine->is_searching || search->next < search->end);) {
        nodes += engine->is_searching ? 1 : NODES_PER_LOAD;
        (engine->is_searching ? take_step : start_next)(search, engine);
    }
    release_held_count(search);
    return !engine->is_searching && search->next >= search->end;
}

// The receiver must build the diagrams again, so a short search keeps its work.
static void share_diagrams(Search *search, Branches *branches) {
    enum { GUESSES_BEFORE_SHARING = 1000 };
    Diagrams *engine = search->state;
    if (!engine->is_searching || engine->root == engine->top || engine->guesses < GUESSES_BEFORE_SHARING) return;
    const Level *level = &engine->levels[engine->root++];
    if (engine->fixed < engine->root) engine->fixed = engine->root;
    uint16_t candidates[MOST_CELLS];
    memcpy(candidates, level->board.candidates, sizeof candidates);
    candidates[level->guess.cell] ^= (uint16_t)level->guess.digit;
    uint8_t *branch = (uint8_t *)branches->records;
    memcpy(branch + offsetof(Branch, candidates), candidates, sizeof candidates);
    memcpy(branch + offsetof(Branch, blocked), engine->blocked, sizeof engine->blocked);
    memcpy(branch + offsetof(Branch, activity), &engine->activity, sizeof engine->activity);
    branches->puzzles[0] = (uint32_t)engine->puzzle;
    branches->weights[0] = 1;
    branches->count = 1;
}

const Engine OF_KERNEL(diagrams_, ) = {STATE_SIZE(Diagrams), start_diagrams, advance_diagrams, share_diagrams, NULL};
