// A guess places a digit, and its other branch removes it. The cell is the one that has lately been in the most
// contradictions, for its number of candidates.
#include "engine/diagrams/diagrams.h"
#include "engine/diagrams/propagate.h"
#include "engine/tally.h"

enum { NODES_PER_SLICE = 48, NODES_PER_LOAD = 16, GUESSES_BEFORE_DEEPENING = 30 };

typedef struct {
    Board board; // as it was before the guess
    int cell;
    unsigned guess;
} Fork;

// What one thread gives another. The weights go with it, since they took long to learn.
typedef struct {
    uint16_t candidates[MOST_CELLS];
    float weights[MOST_CELLS];
} Branch;

typedef struct {
    bool is_searching;
    size_t puzzle;
    Depth depth;
    bool may_restart; // No solution has been counted, and no branch given away.
    uint64_t guesses; // of this record
    uint16_t start[MOST_CELLS];

    // forks[oldest] up to forks[top] have an untried branch, and forks[top] holds the present board.
    int oldest, top;
    bool is_sound; // That board has no contradiction.
    Fork forks[MOST_CELLS + 1];

    float weights[MOST_CELLS], blame; // Each contradiction adds `blame`, which grows, so that old ones fade.
    Propagator propagator;
    Model model;
} Diagrams;

static int count_candidates(unsigned mask) { return count_digits(mask & 0xff) + count_digits(mask >> 8); }

// ---- Starting a puzzle

static void load(Diagrams *engine, const Variant *variant, Depth depth) {
    Propagator *propagator = &engine->propagator;
    bool has_new_numbers = model_load(&engine->model, variant, depth);
    size_t memo_count = depth == DEPTH_THOROUGH ? MOST_MEMOS : propagator->memo_count;
    if (has_new_numbers || memo_count != propagator->memo_count) propagator_forget(propagator, memo_count);
    engine->depth = depth;
}

// A cell starts with more weight the more parts it is in, and the smaller they are.
static void set_first_weights(Diagrams *engine) {
    const Model *model = &engine->model;
    engine->blame = 1;
    for (int cell = 0; cell < model->cells; cell++) engine->weights[cell] = 1;
    for (const Part *part = model->parts; part < model->parts + model->part_count; part++)
        for (int i = 0; i < part->count; i++) engine->weights[part->cells[i]] += 2.0F / (float)part->count;
}

static void restart(Diagrams *engine) {
    engine->oldest = engine->top = 0;
    engine->is_sound = propagate_start(&engine->propagator, &engine->forks[0].board, engine->start);
}

static void start_whole(Diagrams *engine, const Request *request, const Variant *variant, size_t index) {
    if (variant != engine->model.variant) {
        load(engine, variant, DEPTH_QUICK);
        set_first_weights(engine);
    }
    size_t bytes = (size_t)variant_cells(variant) * sizeof *engine->start;
    memcpy(engine->start, request->records ? (const void *)record_at(request, index) : variant->candidates, bytes);
    for (int cell = 0; cell < variant_cells(variant); cell++) engine->start[cell] &= variant->candidates[cell];
}

static void start_branch(Diagrams *engine, const Request *request, const Variant *variant, size_t index) {
    Branch branch;
    memcpy(&branch, request->records + index * sizeof branch, sizeof branch);
    if (variant != engine->model.variant) load(engine, variant, DEPTH_THOROUGH);
    memcpy(engine->start, branch.candidates, sizeof engine->start);
    memcpy(engine->weights, branch.weights, sizeof engine->weights);
    engine->blame = 1;
}

static void start_next(Search *search, Diagrams *engine) {
    const Request *request = &search->request;
    size_t index = search->next++;
    search->current = engine->puzzle = puzzle_of(request, index);
    const Variant *variant = request->variants[engine->puzzle];
    if (!variant) search->results.counts[engine->puzzle] = COUNT_INVALID;
    if (!variant || is_settled(search, engine->puzzle)) return;
    (request->puzzles ? start_branch : start_whole)(engine, request, variant, index);
    engine->is_searching = engine->may_restart = true;
    engine->guesses = 0;
    restart(engine);
}

// The new parts follow from the old, so the forks that are open stay right.
static void deepen(Diagrams *engine) {
    load(engine, engine->model.variant, DEPTH_THOROUGH);
    if (engine->may_restart) restart(engine);
}

// ---- Searching

// -1 if the board is full.
static int choose_cell(const Diagrams *engine, const Board *board) {
    int best = -1;
    float best_weight = 0, best_count = 1;
    for (int cell = 0; cell < engine->model.cells; cell++) {
        unsigned mask = board->candidates[cell];
        if (!(mask & (mask - 1))) continue;
        float count = (float)count_candidates(mask), weight = engine->weights[cell];
        if (weight * best_count > best_weight * count) best = cell, best_weight = weight, best_count = count;
    }
    return best;
}

static void note_contradiction(Diagrams *engine, int cell) {
    const Part *failed = engine->propagator.failed;
    engine->weights[cell] += engine->blame;
    for (int i = 0; failed && i < failed->count; i++)
        engine->weights[failed->cells[i]] += engine->blame / (float)failed->count;
    engine->blame *= 1.001F;
    if (engine->blame < 1e6F) return;
    // A floor keeps the weights clear of zero, and of subnormal numbers, which are slow.
    for (int i = 0; i < engine->model.cells; i++) engine->weights[i] = engine->weights[i] / engine->blame + 1e-6F;
    engine->blame = 1;
}

static void guess(Diagrams *engine, int cell) {
    Fork *fork = &engine->forks[engine->top++];
    unsigned candidates = fork->board.candidates[cell];
    fork->cell = cell;
    fork->guess = candidates & -candidates;
    fork[1].board = fork->board;
    engine->is_sound = propagate_removal(&engine->propagator, &fork[1].board, cell, candidates ^ fork->guess);
    if (!engine->is_sound) note_contradiction(engine, cell);
}

static void backtrack(Diagrams *engine) {
    engine->is_searching = engine->top > engine->oldest;
    if (!engine->is_searching) return;
    Fork *fork = &engine->forks[--engine->top];
    engine->is_sound = propagate_removal(&engine->propagator, &fork->board, fork->cell, fork->guess);
    if (!engine->is_sound) note_contradiction(engine, fork->cell);
}

static void count_solution(Search *search, Diagrams *engine, const Board *board) {
    const Results *results = &search->results;
    uint8_t values[MOST_CELLS];
    bool is_first = add_solutions(search, engine->puzzle, 1) == 1 && results->solutions;
    for (int cell = 0; cell < engine->model.cells && (is_first || results->visit); cell++)
        values[cell] = (uint8_t)digit_in(board->candidates[cell]);
    if (is_first) memcpy(solution_of(results, engine->puzzle), values, (size_t)engine->model.cells);
    if (results->visit) results->visit(results->visit_context, engine->puzzle, (const char *)values);
    engine->may_restart = engine->is_sound = false;
}

static void take_step(Search *search, Diagrams *engine) {
    const Board *board = &engine->forks[engine->top].board;
    int cell;
    if (is_settled(search, engine->puzzle)) engine->is_searching = false;
    else if (!engine->is_sound) backtrack(engine);
    else if ((cell = choose_cell(engine, board)) < 0) count_solution(search, engine, board);
    else if (engine->depth == DEPTH_QUICK && engine->guesses >= GUESSES_BEFORE_DEEPENING) deepen(engine);
    else if (may_guess(search, engine->puzzle)) {
        search->effort.guesses++;
        engine->guesses++;
        guess(engine, cell);
    }
}

// ---- The engine

static void start_diagrams(Search *search) {
    Diagrams *engine = search->state;
    engine->is_searching = false;
    engine->model.variant = NULL;
    engine->propagator.model = &engine->model;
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
    if (!engine->is_searching || engine->oldest == engine->top || engine->guesses < GUESSES_BEFORE_SHARING) return;
    const Fork *fork = &engine->forks[engine->oldest++];
    Branch branch = {0};
    memcpy(branch.candidates, fork->board.candidates, sizeof branch.candidates);
    branch.candidates[fork->cell] ^= (uint16_t)fork->guess;
    for (int cell = 0; cell < engine->model.cells; cell++) branch.weights[cell] = engine->weights[cell] / engine->blame;
    memcpy(branches->records, &branch, sizeof branch);
    branches->puzzles[0] = (uint32_t)engine->puzzle;
    branches->weights[0] = 1;
    branches->count = 1;
    engine->may_restart = false;
}

const Engine engine_diagrams = {STATE_SIZE(Diagrams), start_diagrams, advance_diagrams, share_diagrams, NULL};
