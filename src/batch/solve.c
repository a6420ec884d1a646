#include "batch/solve.h"

#include <stdlib.h>

#include "batch/team.h"
#include "platform/clock.h"
#include "platform/threads.h"
#include "rules/variant.h"

enum {
    SMALL_BATCH = 2048, // up to here a batch starts on the calling thread alone
    SLICES_ALONE = 3,   // for this long, since starting threads takes longer than most small batches do
    STACK_COUNTS = 64
};

// What the threads of one call share.
typedef struct {
    const lanedoku_options *options;
    Batch *batch;
    Team team;
    size_t block_size;
    size_t claimed, done; // under the team's lock, as is `status`
    lanedoku_status status;
    double reported_at;
} Call;

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

static void fail(Call *call, lanedoku_status status) {
    team_lock(&call->team);
    call->status = status;
    team_unlock(&call->team);
    team_stop(&call->team);
}

static void report_progress(Call *call, const Worker *worker) {
    const lanedoku_options *options = call->options;
    if (!worker->shows_progress || clock_seconds() - call->reported_at < PROGRESS_SECONDS ||
        team_is_stopped(&call->team))
        return;
    team_lock(&call->team);
    size_t done = call->done;
    team_unlock(&call->team);
    if (options->progress(options->progress_context, done, call->batch->count)) fail(call, LANEDOKU_ERROR_CANCELLED);
    call->reported_at = clock_seconds();
}

// `scratch` has room for two numbers a puzzle.
static void start(Call *call, Worker *worker, Block *block, uint64_t *scratch, size_t first, size_t count) {
    const Batch *batch = call->batch;
    Request request = {.encoding = batch->encoding,
                       .limit = request_limit(batch->limit),
                       .budget = call->options->max_guesses,
                       .records =
                           batch->puzzles ? (const uint8_t *)batch->puzzles + first * batch->puzzle_stride : NULL,
                       .stride = batch->puzzle_stride,
                       .count = count,
                       .geometry = batch->geometry,
                       .variants = batch->variants ? batch->variants + first : NULL};
    Results results = {.counts = scratch,
                       .guesses = scratch + count,
                       .solution_stride = batch->solution_stride,
                       .visit = batch->visit,
                       .visit_context = batch->visit_context,
                       .stores_only_unique = batch->stores_only_unique};
    assert(!batch->visit || count == batch->count);
    if (batch->solutions) results.solutions = (uint8_t *)batch->solutions + first * batch->solution_stride;
    block_start(block, worker, &request, &results);
}

static void publish(const Batch *batch, const Request *request, const Results *results, size_t first) {
    for (size_t i = 0; i < request->count; i++) {
        lanedoku_verdict verdict = verdict_of(request, results, i);
        if (batch->verdicts) batch->verdicts[first + i] = (uint8_t)verdict;
        if (batch->counts) batch->counts[first + i] = count_of(request, results, i);
        if (!results->solutions || verdict == LANEDOKU_UNIQUE || verdict == LANEDOKU_MULTIPLE) continue;
        uint8_t *solution = results->solutions + i * results->solution_stride;
        if (request->variants)
            memset(solution, 0, request->variants[i] ? (size_t)variant_cells(request->variants[i]) : 0);
        else if (request->geometry) memset(solution, 0, (size_t)request->geometry->cells);
        else record_blank(request->encoding, solution);
    }
}

static void finish(Call *call, Worker *worker, Block *block, size_t first) {
    const Search *root = &block->root.search;
    while (!block_advance(block, worker)) report_progress(call, worker);
    publish(call->batch, &root->request, &root->results, first);
    team_lock(&call->team);
    call->done += root->request.count;
    if (call->done == call->batch->count) team_wake(&call->team);
    team_unlock(&call->team);
    report_progress(call, worker);
}

static size_t claim(Call *call, size_t *first) {
    team_lock(&call->team);
    size_t count = team_is_stopped(&call->team) ? 0 : smaller(call->block_size, call->batch->count - call->claimed);
    *first = call->claimed;
    call->claimed += count;
    team_unlock(&call->team);
    return count;
}

static void help_to_the_end(Call *call, Worker *worker) {
    team_lock(&call->team);
    while (!((call->done == call->batch->count || team_is_stopped(&call->team)) && worker_may_leave(worker))) {
        worker_help(worker);
        team_unlock(&call->team);
        report_progress(call, worker);
        team_lock(&call->team);
    }
    team_unlock(&call->team);
}

static void work(Call *call, Worker *worker) {
    uint64_t *scratch = NULL;
    for (size_t first, count; (count = claim(call, &first));) {
        // No block is larger than the first.
        if (!scratch && !(scratch = malloc(2 * count * sizeof *scratch))) {
            fail(call, LANEDOKU_ERROR_MEMORY);
            break;
        }
        Block block;
        start(call, worker, &block, scratch, first, count);
        finish(call, worker, &block, first);
    }
    free(scratch);
    help_to_the_end(call, worker);
}

static void dismiss(Batch *batch, Worker *worker) {
    __atomic_fetch_add(&batch->guesses, worker->effort.guesses, __ATOMIC_RELAXED);
    __atomic_fetch_add(&batch->lane_sweeps, worker->effort.lane_sweeps, __ATOMIC_RELAXED);
    worker_free(worker);
}

// A function of its own, so that the calling thread's stack does not hold a second Worker.
static __attribute__((noinline)) void work_as_helper(Call *call) {
    thread_begin();
    Worker worker;
    worker_init(&worker, &call->team, call->options);
    work(call, &worker);
    dismiss(call->batch, &worker);
}

// `begun` is the whole batch as the caller left it, or NULL.
static void work_together(Call *call, Worker *caller, Block *begun) {
    size_t threads = (size_t)options_threads(call->options), count = call->batch->count;
    call->block_size = smaller(BLOCK_SIZE, count / threads + 1);
    call->claimed = begun ? count : 0;
#pragma omp parallel num_threads(threads) if (threads > 1)
    if (thread_number() == 0) {
        if (begun) finish(call, caller, begun, 0);
        work(call, caller);
    } else work_as_helper(call);
}

static void work_alone_at_first(Call *call, Worker *caller) {
    size_t count = call->batch->count;
    uint64_t on_stack[2 * STACK_COUNTS], *on_heap = NULL;
    if (count > STACK_COUNTS && !(on_heap = malloc(2 * count * sizeof *on_heap))) {
        call->status = LANEDOKU_ERROR_MEMORY;
        return;
    }
    Block block;
    start(call, caller, &block, on_heap ? on_heap : on_stack, 0, count);
    block.is_private = true;
    bool is_finished = false;
    for (int slice = 0; slice < SLICES_ALONE && !is_finished; slice++) is_finished = block_advance(&block, caller);
    block.is_private = false;
    if (is_finished) publish(call->batch, &block.root.search.request, &block.root.search.results, 0);
    else work_together(call, caller, &block);
    free(on_heap);
}

static bool has_sound_arguments(const Batch *batch) {
    if (batch->variants)
        return !batch->solutions || variants_fit(batch->variants, batch->count, batch->solution_stride);
    Puzzles puzzles = {batch->encoding, batch->count, batch->puzzles, batch->puzzle_stride, batch->geometry};
    return are_puzzles(&puzzles) && (!batch->solutions || has_room(&puzzles, batch->solutions, batch->solution_stride));
}

lanedoku_status batch_solve(const lanedoku_options *options, Batch *batch) {
    if (!has_sound_arguments(batch)) return LANEDOKU_ERROR_ARGUMENT;
    if (!batch->count) return LANEDOKU_OK;
    options = options_or_defaults(options);
    Call call = {.options = options, .batch = batch, .team = TEAM_INITIALIZER};
    Worker caller;
    worker_init(&caller, &call.team, options);
    if (options->progress) {
        caller.shows_progress = true;
        call.reported_at = clock_seconds();
    }
    if (batch->count <= SMALL_BATCH) work_alone_at_first(&call, &caller);
    else work_together(&call, &caller, NULL);
    dismiss(batch, &caller);
    return team_is_out_of_memory(&call.team) ? LANEDOKU_ERROR_MEMORY : call.status;
}

lanedoku_status lanedoku_solve_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                     const void *puzzles, size_t puzzle_stride, void *solutions, size_t solution_stride,
                                     uint8_t *verdicts) {
    uint64_t limit = options && options->first_only ? 1 : 2;
    return batch_solve(options, &(Batch){encoding, count, puzzles, puzzle_stride, limit, .solutions = solutions,
                                         .solution_stride = solution_stride, .verdicts = verdicts});
}

lanedoku_status lanedoku_count_batch(const lanedoku_options *options, lanedoku_encoding encoding, size_t count,
                                     const void *puzzles, size_t puzzle_stride, uint64_t limit, uint64_t *counts,
                                     uint8_t *verdicts) {
    if (count && !counts) return LANEDOKU_ERROR_ARGUMENT;
    return batch_solve(
        options, &(Batch){encoding, count, puzzles, puzzle_stride, limit, .counts = counts, .verdicts = verdicts});
}

lanedoku_verdict lanedoku_solve(const char puzzle[81], char solution[81]) {
    uint64_t count = puzzle ? 0 : COUNT_INVALID;
    Request request = {.encoding = LANEDOKU_TEXT, .limit = 2, .records = (const uint8_t *)puzzle, .count = 1};
    Results results = {.counts = &count, .solutions = (uint8_t *)solution};
    if (puzzle) kernel_search(kernel_at(0), &request, &results);
    uint8_t verdict = LANEDOKU_INVALID;
    publish(&(Batch){.verdicts = &verdict}, &request, &results, 0);
    return (lanedoku_verdict)verdict;
}
