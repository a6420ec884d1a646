#include "batch/team.h"

#include <stdlib.h>
#include <time.h>

// A slice takes about 0.1 ms.
enum {
    SLICES_BEFORE_LANES = 4,   // one puzzle is then worth spreading over the lanes
    SLICES_BEFORE_SHARING = 4, // a task is then worth the cost of packing its branches
    SLICES_PER_HELP = 64,
    LONGEST_SLEEP_NANOSECONDS = 20 * 1000 * 1000
};

void team_lock(Team *team) { pthread_mutex_lock(&team->lock); }
void team_unlock(Team *team) { pthread_mutex_unlock(&team->lock); }
void team_wake(Team *team) { pthread_cond_broadcast(&team->changed); }
bool team_is_stopped(const Team *team) { return __atomic_load_n(&team->is_stopped, __ATOMIC_RELAXED); }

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
}

void worker_free(Worker *worker) { free(worker->heap_state); }

// ---- Running a task

// A sweep costs the same however few lanes are in use, so lanes win only on a batch that fills most of them.
static const Engine *choose_engine(const Worker *worker, const Request *request) {
    const Kernel *kernel = worker->kernel;
    if (worker->engine == LANEDOKU_ENGINE_MASKS) return &kernel->masks;
    if (worker->engine == LANEDOKU_ENGINE_LANES || request->puzzles) return &kernel->lanes;
    return request->count >= kernel->lane_count * 3 / 4 ? &kernel->lanes : &kernel->masks;
}

static void begin_task(Worker *worker, Task *task) {
    assert(!worker->task);
    const Engine *masks = &worker->kernel->masks;
    if (task->engine != masks && worker->heap_size < task->engine->state_size) {
        free(worker->heap_state);
        worker->heap_state = aligned_alloc(STATE_ALIGNMENT, task->engine->state_size);
        worker->heap_size = worker->heap_state ? task->engine->state_size : 0;
        // Without the memory, the masks engine gives the same answers.
        if (!worker->heap_state) task->engine = masks;
    }
    task->search.state = task->engine == masks ? &worker->masks_state : worker->heap_state;
    task->engine->start(&task->search);
    worker->task = task;
}

static void end_task(Worker *worker) {
    Task *task = worker->task;
    worker->task = NULL;
    worker->effort.guesses += task->search.effort.guesses;
    worker->effort.lane_sweeps += task->search.effort.lane_sweeps;
    if (task == &task->block->root) return;
    team_lock(worker->team);
    if (--task->block->unfinished == 0) team_wake(worker->team);
    team_unlock(worker->team);
    free(task->branches);
    free(task);
}

static void offer(Team *team, Task *task) {
    team_lock(team);
    task->block->unfinished++;
    task->next_offer = team->offers;
    team->offers = task;
    add_demand(team, -1);
    pthread_cond_signal(&team->changed);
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
    Request request = request_for_branches(&task->search.request, branches);
    *part = (Task){search_new(&request, &task->search.results, NULL), choose_engine(worker, &request), task->block,
                   .branches = branches};
    part->search.is_shared = task->search.is_shared = true;
    offer(worker->team, part);
}

static void consider_splitting(Worker *worker, Task *task) {
    const Search *search = &task->search;
    bool has_whole_puzzles = !search->request.puzzles;
    if (task->block->is_private) return;
    if (task->engine->hand_over && has_whole_puzzles && worker->engine == LANEDOKU_ENGINE_AUTO &&
        task->puzzle_slices >= SLICES_BEFORE_LANES)
        offer_branches(worker, task, task->engine->hand_over);
    else if (__atomic_load_n(&worker->team->demand, __ATOMIC_RELAXED) <= 0) return;
    else if (has_whole_puzzles && search->next < search->end) offer_unstarted_half(worker, task);
    else if (task->slices >= SLICES_BEFORE_SHARING) offer_branches(worker, task, task->engine->share);
}

static void run_slice(Worker *worker) {
    Task *task = worker->task;
    size_t earlier = task->search.current;
    if (team_is_stopped(worker->team) || task->engine->advance(&task->search)) {
        end_task(worker);
        return;
    }
    task->slices++;
    task->puzzle_slices = task->search.current == earlier ? task->puzzle_slices + 1 : 1;
    __atomic_store_n(&task->block->current, task->search.current, __ATOMIC_RELAXED);
    consider_splitting(worker, task);
}

// ---- Helping

static void sleep_as_idle(Worker *worker) {
    Team *team = worker->team;
    add_demand(team, 1);
    if (worker->shows_progress) {
        enum { SECOND = 1000000000 };
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_nsec += LONGEST_SLEEP_NANOSECONDS;
        until.tv_sec += until.tv_nsec / SECOND;
        until.tv_nsec %= SECOND;
        pthread_cond_timedwait(&team->changed, &team->lock, &until);
    } else pthread_cond_wait(&team->changed, &team->lock);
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
    if (!worker->task && worker->team->offers) pthread_cond_signal(&worker->team->changed);
    return !worker->task;
}

// ---- Blocks

void block_start(Block *block, Worker *worker, const Request *request, const Results *results) {
    memset(results->counts, 0, request->count * sizeof *results->counts);
    if (request->budget) memset(results->guesses, 0, request->count * sizeof *results->guesses);
    *block = (Block){.root = {search_new(request, results, NULL), choose_engine(worker, request), .block = block}};
    begin_task(worker, &block->root);
}

bool block_advance(Block *block, Worker *worker) {
    if (worker->task == &block->root) run_slice(worker);
    if (worker->task == &block->root) return false;
    if (block->is_private) return true;
    team_lock(worker->team);
    if (block->unfinished || worker->task) worker_help(worker);
    bool is_finished = !block->unfinished && worker_may_leave(worker);
    team_unlock(worker->team);
    return is_finished;
}
