// Threads that each solve blocks of puzzles, and help one another instead of waiting.
//
// A thread with nothing to do counts itself as idle. Between two slices of work a busy thread notices, and offers the
// puzzles that it has not started, or else branches of those that it has. So neither a slow block nor one slow puzzle
// leaves a thread idle. A puzzle on which guessing stalls also gets turns of clause learning (batch/stalls.h).
//
// No function here runs for long or calls back. The caller loops over block_advance and worker_help, and can show
// progress or stop in between.
#pragma once

#include "batch/options.h"
#include "batch/stalls.h"
#include "platform/threads.h"

typedef struct Task Task;

typedef struct {
    Lock lock; // also guards the conditions that callers of worker_help wait for
    Condition changed;
    Task *offers;
    int demand; // idle threads less offers; read without the lock
    bool is_stopped, is_out_of_memory;
} Team;

#define TEAM_INITIALIZER                                                                                               \
    { .lock = LOCK_INITIALIZER, .changed = CONDITION_INITIALIZER }

// One thread. It runs one task at a time, and holds the engine's state for it.
typedef struct {
    Team *team;
    const Kernel *kernel;
    lanedoku_engine engine;
    unsigned stall_slices;
    bool shows_progress; // so it never sleeps for long
    Task *task;          // NULL between tasks
    Effort effort;
    char *heap_block;
    size_t heap_size;
    MasksState masks_state;
} Worker;

// A part of a block's work: some of its puzzles, or some branches of them.
struct Task {
    Search search;
    const Engine *engine;
    struct Block *block;
    Branches *branches; // holds the search's records, or NULL
    bool is_offered;
    Task *next_offer;
    unsigned slices;        // since the task last gave branches away
    unsigned puzzle_slices; // since `search.current` changed
    uint64_t solutions;     // of `search.current`, after the last slice that started no record
};

// Puzzles in one thread's charge. It must stay in place from block_start until block_advance returns true.
typedef struct Block {
    Task root;
    uint64_t limit;       // the caller's; the root's may be lower at first
    bool is_private;      // no other thread may work on it yet
    Task *deferred_tasks; // These tasks were split off while the block was private. Its own thread runs them.
    int unfinished;       // tasks that were offered and are not done
    size_t current;       // a puzzle that some thread was lately searching; atomic
    Stalls stalls;
} Block;

void team_lock(Team *team);
void team_unlock(Team *team);
void team_wake(Team *team); // after a change that a waiting thread may care about
void team_stop(Team *team); // abandons all searches; call it without the lock
bool team_is_stopped(const Team *team);
bool team_is_out_of_memory(const Team *team); // Then it has stopped, and no result since is of use.

void worker_init(Worker *worker, Team *team, const lanedoku_options *options);
void worker_free(Worker *worker);

// Works on another thread's task for a few slices, or sleeps until something changes. Call it with the lock,
// which it releases meanwhile. A worker that has taken a task must be called again until worker_may_leave.
void worker_help(Worker *worker);

// Call it with the lock once the awaited condition holds.
bool worker_may_leave(Worker *worker);

// Clears the counts, and gives the worker the request as its task.
void block_start(Block *block, Worker *worker, const Request *request, const Results *results);

// Does one slice of the block's work, or of helping while others finish it. Returns whether the block is finished.
bool block_advance(Block *block, Worker *worker);
