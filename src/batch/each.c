#include "batch/each.h"

#include "platform/clock.h"
#include "platform/threads.h"

enum { NAP_NANOSECONDS = 100 * 1000 };

size_t batch_grain(const lanedoku_options *options, size_t count, size_t most) {
    if (count <= 1) return 1;
    size_t share = count / (size_t)options_threads(options_or_defaults(options)) + 1;
    return share < most ? share : most;
}

static int report_stage(void *context, size_t done, size_t total) {
    Stages *stages = context;
    (void)done;
    (void)total;
    if (clock_seconds() - stages->reported_at < PROGRESS_SECONDS) return 0;
    int wants_stop = stages->caller->progress(stages->caller->progress_context, stages->done, stages->total);
    stages->reported_at = clock_seconds();
    return wants_stop;
}

void stages_start(Stages *stages, const lanedoku_options *options, size_t total) {
    options = options_or_defaults(options);
    *stages = (Stages){.options = *options, .caller = options, .total = total};
    stages->options.max_guesses = 0;
    if (!options->progress) return;
    stages->options.progress = report_stage;
    stages->options.progress_context = stages;
    stages->reported_at = clock_seconds();
}

typedef struct {
    Stages stages; // the calling thread's
    size_t count, grain;
    EachPart part;
    void *context;
    size_t claimed, done; // atomic, as are the next two
    int working, status;
} Each;

static void note_failure(Each *each, lanedoku_status status) {
    int none = LANEDOKU_OK;
    __atomic_compare_exchange_n(&each->status, &none, status, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

static int has_failed(void *context, size_t done, size_t total) {
    (void)done;
    (void)total;
    return __atomic_load_n(&((Each *)context)->status, __ATOMIC_RELAXED) != LANEDOKU_OK;
}

static int ask_caller(void *context, size_t done, size_t total) {
    Each *each = context;
    each->stages.done = __atomic_load_n(&each->done, __ATOMIC_RELAXED);
    if (!has_failed(each, done, total) && is_cancelled(&each->stages.options))
        note_failure(each, LANEDOKU_ERROR_CANCELLED);
    return has_failed(each, done, total);
}

static void work(Each *each, bool is_caller) {
    lanedoku_options one_thread = each->stages.options;
    one_thread.threads = 1;
    if (one_thread.progress) {
        one_thread.progress = is_caller ? ask_caller : has_failed;
        one_thread.progress_context = each;
    }
    __atomic_fetch_add(&each->working, 1, __ATOMIC_RELAXED);
    while (!is_cancelled(&one_thread) && !has_failed(each, 0, 0)) {
        size_t first = __atomic_fetch_add(&each->claimed, each->grain, __ATOMIC_RELAXED);
        if (first >= each->count) break;
        size_t count = each->count - first < each->grain ? each->count - first : each->grain;
        lanedoku_status status = each->part(each->context, first, count, &one_thread);
        if (status) note_failure(each, status);
        __atomic_fetch_add(&each->done, count, __ATOMIC_RELAXED);
    }
    __atomic_fetch_sub(&each->working, 1, __ATOMIC_RELAXED);
    // Only this thread may call back, so it stays awake for as long as another works.
    while (is_caller && one_thread.progress && __atomic_load_n(&each->working, __ATOMIC_RELAXED) &&
           !is_cancelled(&one_thread))
        sleep_nanoseconds(NAP_NANOSECONDS);
}

lanedoku_status batch_each(const lanedoku_options *options, size_t count, size_t grain, EachPart part, void *context) {
    Each each = {.count = count, .grain = grain, .part = part, .context = context};
    stages_start(&each.stages, options, count);
    size_t parts = (count + grain - 1) / grain, threads = parts > 1 ? (size_t)options_threads(&each.stages.options) : 1;
    if (threads > parts) threads = parts;
    if (threads <= 1) work(&each, true);
    else {
#pragma omp parallel num_threads(threads)
        {
            thread_begin();
            work(&each, thread_number() == 0);
        }
    }
    return (lanedoku_status)each.status;
}
