#include "batch/team.h"

#include <stdlib.h>

#include "engine/bands/bands.h"
#include "platform/threads.h"

// A slice takes about 0.1 ms.
enum {
    SLICES_BEFORE_LANES = 4,   // one puzzle is then worth spreading over the lanes
    SLICES_BEFORE_SHARING = 4, // a task is then worth the cost of packing its branches
    SLICES_PER_HELP = 4,
    LEAST_FOR_COLUMNS = 12,
    LEAST_FOR_LANES = 160,
    LEAST_LIMIT_FOR_BANDS = 4 * MANY_SOLUTIONS,
    LONGEST_SLEEP_NANOSECONDS = 20 * 1000 * 1000
};

void team_lock(Team *team) { lock_take(&team->lock); }
void team_unlock(Team *team) { lock_release(&team->lock); }
void team_wake(Team *team) { condition_wake_all(&team->changed); }
bool team_is_stopped(const Team *team) { return __atomic_load_n(&team->is_stopped, __ATOMIC_RELAXED); }

bool team_is_out_of_memory(const Team *team) { return __atomic_load_n(&team->is_out_of_memory, __ATOMIC_RELAXED); }

void team_stop(Team *team) {
    team_lock(team);
    __atomic_store_n(&team->is_stopped, true, __ATOMIC_RELAXED);
    team_wake(team);
    team_unlock(team);
}

static void add_demand(Team *team, int change) { __atomic_fetch_add(&team->demand, change, __ATOMIC_RELAXED); }

// The engines' states need no clearing, and clearing them would take as long as solving a puzzle.
void worker_init(Worker *worker, Team *team, const lanedoku_options *options) {
    memset(worker, 0, offsetof(Worker, masks_state));
    worker->team = team;
    worker->kernel = options_kernel(options);
    worker->engine = options->engine;
    worker->stall_slices = options->stall_slices;
}

void worker_free(Worker *worker) { free(worker->heap_block); }

// ---- Running a task

// A sweep costs the same however few of its lanes or columns are in use, so each engine needs a batch that fills most.
static const Engine *choose_engine(const Worker *worker, const Request *request, const Results *results) {
    const Kernel *kernel = worker->kernel;
    if (request->variants) return kernel->diagrams;
    if (request->geometry) return &kernel->general;
    if (worker->engine == LANEDOKU_ENGINE_MASKS) return &kernel->masks;
    if (worker->engine == LANEDOKU_ENGINE_LANES || request->puzzles) return &kernel->lanes;
    if (request->count >= LEAST_FOR_LANES) return &kernel->lanes;
    return request->count >= LEAST_FOR_COLUMNS && !results->visit ? &kernel->columns : &kernel->masks;
}

// Where only a high count is wanted, the other engines first find the puzzles with many solutions, and stop there.
static bool may_use_bands(const Worker *worker, const Request *request, const Results *results) {
    return worker->engine == LANEDOKU_ENGINE_AUTO && request->limit >= LEAST_LIMIT_FOR_BANDS && !request->budget &&
           !results->solutions && !results->visit && !request->geometry && !request->variants;
}

// Returns false if there is no memory for it.
static bool reserve_state(Worker *worker, const Engine *engine) {
    if (worker->heap_size < engine->state_size) {
        free(worker->heap_block);
        // aligned_alloc takes as long as solving a puzzle, so the block is aligned here.
        worker->heap_block = malloc(engine->state_size + STATE_ALIGNMENT);
        worker->heap_size = worker->heap_block ? engine->state_size : 0;
    }
    return worker->heap_block;
}

static void begin_task(Worker *worker, Task *task) {
    assert(!worker->task);
    const Engine *masks = &worker->kernel->masks;
    worker->task = task;
    task->search.deduce = worker->kernel->deduce_in_masks;
    if (task->engine != masks && !reserve_state(worker, task->engine)) {
        // The masks engine can stand in, but only for classic puzzles. Nor can it take over from the bands engine: it
        // would need hours, and would pass weights on to the lanes that they cannot hold.
        if (task->search.request.geometry || task->search.request.variants || task->engine == &engine_bands) {
            __atomic_store_n(&worker->team->is_out_of_memory, true, __ATOMIC_RELAXED);
            team_stop(worker->team);
            return;
        }
        task->engine = masks;
    }
    task->search.state = task->engine == masks ? worker->masks_state.bytes
                                               : worker->heap_block + -(uintptr_t)worker->heap_block % STATE_ALIGNMENT;
    task->engine->start(&task->search);
}

static void end_task(Worker *worker) {
    Task *task = worker->task;
    worker->task = NULL;
    worker->effort.guesses += task->search.effort.guesses;
    worker->effort.lane_sweeps += task->search.effort.lane_sweeps;
    if (task == &task->block->root) return;
    if (task->is_offered) {
        team_lock(worker->team);
        if (--task->block->unfinished == 0) team_wake(worker->team);
        team_unlock(worker->team);
    }
    free(task->branches);
    free(task);
}

static void offer(Team *team, Task *task) {
    team_lock(team);
    task->is_offered = true;
    task->block->unfinished++;
    task->next_offer = team->offers;
    team->offers = task;
    add_demand(team, -1);
    condition_wake_one(&team->changed);
    team_unlock(team);
}

// Sharing is optional, so in this function and the next a task keeps its work when memory is short.
static void offer_unstarted_half(Worker *worker, Task *task) {
    Search *search = &task->search;
    Task *half = malloc(sizeof *half);
    if (!half) return;
    *half = (Task){search_new(&search->request, &search->results, NULL), task->engine, .block = task->block};
    half->search.next = search->next + (search->end - search->next) / 2;
    half->search.end = search->end;
    search->end = half->search.next;
    offer(worker->team, half);
}

static void offer_branches(Worker *worker, Task *task, void (*split)(Search *search, Branches *branches)) {
    Task *part = malloc(sizeof *part);
    Branches *branches = malloc(sizeof *branches);
    if (part && branches) {
        branches->count = 0;
        split(&task->search, branches);
        task->slices = task->puzzle_slices = 0;
    }
    if (!part || !branches || !branches->count) {
        free(part);
        free(branches);
        return;
    }
    stalls_note_sharing(&task->block->stalls, &task->search, branches);
    Request request = request_for_branches(&task->search.request, branches);
    const Results *results = &task->search.results;
    const Engine *engine = task->engine == &engine_bands ? &engine_bands : choose_engine(worker, &request, results);
    *part = (Task){search_new(&request, results, NULL), engine, task->block, .branches = branches};
    part->search.is_shared = task->search.is_shared = true;
    if (task->block->is_private) {
        part->next_offer = task->block->deferred_tasks;
        task->block->deferred_tasks = part;
    } else offer(worker->team, part);
}

static void consider_splitting(Worker *worker, Task *task) {
    const Search *search = &task->search;
    bool has_whole_puzzles = !search->request.puzzles;
    if (task->engine->hand_over && has_whole_puzzles && worker->engine == LANEDOKU_ENGINE_AUTO &&
        task->puzzle_slices >= SLICES_BEFORE_LANES)
        offer_branches(worker, task, task->engine->hand_over);
    else if (task->block->is_private || __atomic_load_n(&worker->team->demand, __ATOMIC_RELAXED) <= 0) return;
    else if (has_whole_puzzles && search->next < search->end) offer_unstarted_half(worker, task);
    else if (task->slices >= SLICES_BEFORE_SHARING) offer_branches(worker, task, task->engine->share);
}

// `next` and `current` are the search's from before the slice.
static void watch_for_stall(Task *task, size_t next, size_t current) {
    Search *search = &task->search;
    if (search->next != next) return;
    uint64_t earlier = task->solutions;
    task->solutions = __atomic_load_n(&search->results.counts[search->current], __ATOMIC_RELAXED);
    if (search->current != current || task->solutions == earlier) stalls_note_quiet_slice(&task->block->stalls, search);
}

static void run_slice(Worker *worker) {
    Task *task = worker->task;
    size_t earlier = task->search.current, next = task->search.next;
    if (team_is_stopped(worker->team) || task->engine->advance(&task->search)) {
        end_task(worker);
        return;
    }
    task->slices++;
    task->puzzle_slices = task->search.current == earlier ? task->puzzle_slices + 1 : 1;
    __atomic_store_n(&task->block->current, task->search.current, __ATOMIC_RELAXED);
    watch_for_stall(task, next, earlier);
    consider_splitting(worker, task);
}

// ---- Helping

static void sleep_as_idle(Worker *worker) {
    Team *team = worker->team;
    add_demand(team, 1);
    condition_wait(&team->changed, &team->lock, worker->shows_progress ? LONGEST_SLEEP_NANOSECONDS : 0);
    add_demand(team, -1);
}

void worker_help(Worker *worker) {
    Team *team = worker->team;
    Task *taken = worker->task ? NULL : team->offers;
    if (!worker->task && !taken) {
        sleep_as_idle(worker);
        return;
    }
    if (taken) {
        team->offers = taken->next_offer;
        add_demand(team, 1);
    }
    team_unlock(team);
    if (taken) begin_task(worker, taken);
    for (int slice = 0; slice < SLICES_PER_HELP && worker->task; slice++) run_slice(worker);
    team_lock(team);
}

bool worker_may_leave(Worker *worker) {
    // This thread may have been the one that an offer woke, so it passes the signal on.
    if (!worker->task && worker->team->offers) condition_wake_one(&worker->team->changed);
    return !worker->task;
}

// ---- Blocks

void block_start(Block *block, Worker *worker, const Request *request, const Results *results) {
    memset(results->counts, 0, request->count * sizeof *results->counts);
    if (request->budget) memset(results->guesses, 0, request->count * sizeof *results->guesses);
    *block = (Block){.root = {search_new(request, results, NULL), .block = block}, .limit = request->limit};
    // The classic engines have their geometry built in, so from here on only the general engine's requests name one.
    if (geometry_is_classic(request->geometry)) block->root.search.request.geometry = NULL;
    request = &block->root.search.request;
    block->root.engine = choose_engine(worker, request, results);
    if (may_use_bands(worker, request, results)) block->root.search.request.limit = MANY_SOLUTIONS;
    stalls_start(&block->stalls, request, &block->root.search.results, worker->stall_slices);
    begin_task(worker, &block->root);
}

static bool has_many_solutions(uint64_t count) { return count >= MANY_SOLUTIONS && count != COUNT_INVALID; }

// Restores the caller's limit. Returns whether that began a second search, for puzzles that reached the lower one.
static bool begin_recount(Block *block, Worker *worker) {
    Request request = block->root.search.request;
    Results results = block->root.search.results;
    if (request.limit == block->limit) return false;
    block->root.search.request.limit = request.limit = block->limit;
    size_t first = 0;
    while (first < request.count && !has_many_solutions(results.counts[first])) first++;
    if (first == request.count) return false;
    request.recount_from = MANY_SOLUTIONS;
    block->root = (Task){search_new(&request, &results, NULL), &engine_bands, .block = block};
    begin_task(worker, &block->root);
    return true;
}

// Returns whether the tasks that were split off are done.
static bool help_while_waiting(Block *block, Worker *worker) {
    team_lock(worker->team);
    if (block->unfinished || worker->task) worker_help(worker);
    bool is_finished = !block->unfinished && worker_may_leave(worker);
    team_unlock(worker->team);
    return is_finished;
}

bool block_advance(Block *block, Worker *worker) {
    if (!worker->task && block->deferred_tasks) {
        Task *task = block->deferred_tasks;
        block->deferred_tasks = task->next_offer;
        begin_task(worker, task);
    }
    if (worker->task && !worker->task->is_offered) {
        run_slice(worker);
        if (worker->task || block->deferred_tasks) return false;
    }
    if (!block->is_private && !help_while_waiting(block, worker)) return false;
    stalls_finish(&block->stalls);
    return !begin_recount(block, worker);
}
