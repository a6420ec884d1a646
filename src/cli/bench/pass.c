#include "cli/bench/pass.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/fail.h"
#include "platform/clock.h"
#include "platform/system/system.h"
#include "platform/threads.h"

char *answers_new(void) {
    return memset(must_have(malloc((size_t)SLICE * (CELLS + 1))), 1, (size_t)SLICE * (CELLS + 1));
}

int64_t solve_slice(const Settings *settings, const Workload *workload, size_t first, char *answers, double *seconds) {
    lanedoku_options options = settings->engine;
    options.threads = 1;
    size_t count = slice_size(workload, first);
    uint8_t *verdicts = (uint8_t *)answers + (size_t)SLICE * CELLS;
    memset(answers, 0, count * CELLS);
    memset(verdicts, LANEDOKU_UNKNOWN, count);
    double start = thread_seconds();
    if (lanedoku_solve_batch(&options, LANEDOKU_TEXT, count, workload->puzzles + first, CELLS, answers, CELLS,
                             verdicts))
        must_have(NULL);
    *seconds += thread_seconds() - start;
    return workload_find_wrong(workload, first, count, answers, verdicts);
}

// A rate is the work that all threads finish, over the wall time from their common start. Each thread solves the whole
// workload by itself, so a score means the same on any number of cores. Verifying is no part of the score, so its share
// of the processor time is taken off the wall time.
Round time_round(const Settings *settings, const Workload *workload, int threads, double seconds) {
    double start = 0, finish = 0, passes = 0, solving = 0, working = 0;
#pragma omp parallel num_threads(threads) reduction(+ : passes, solving, working) reduction(max : finish)
    {
        thread_begin();
        require_threads(threads);
        char *answers = answers_new();
#pragma omp barrier
#pragma omp single // No thread leaves this before the clock is read.
        start = clock_seconds();
        double began = thread_seconds();
        do {
            for (size_t first = 0; first < workload->count; first += SLICE)
                if (solve_slice(settings, workload, first, answers, &solving) >= 0)
                    fail("wrong answer in the workload '%s': this build or this machine is faulty", workload->name);
            passes++;
            finish = clock_seconds();
        } while (finish < start + seconds);
        working = thread_seconds() - began;
        free(answers);
    }
    // Windows counts a thread's time in ticks of 16 ms, so a short round may seem to have taken none.
    double share_solving = solving > 0 ? solving / working : 1;
    return (Round){passes * (double)workload->count / ((finish - start) * share_solving),
                   working / (threads * (finish - start))};
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

Timing timing_of(double rates[ROUNDS]) {
    qsort(rates, ROUNDS, sizeof *rates, ascending);
    return (Timing){rates[ROUNDS / 2], (rates[ROUNDS - 1] - rates[0]) / rates[ROUNDS / 2]};
}

const char *describe_disturbance(double widest_spread, double cpu_share, char text[LABEL_SIZE]) {
    static const double MOST_SPREAD = 0.05, LEAST_SHARE = 0.9;
    if (cpu_share && cpu_share < LEAST_SHARE)
        snprintf(text, LABEL_SIZE, "it got only %.0f%% of the CPU", 100 * cpu_share);
    else if (widest_spread > MOST_SPREAD)
        snprintf(text, LABEL_SIZE, "the rounds spread by up to %.0f%%", 100 * widest_spread);
    else return NULL;
    return text;
}

void warn_of_disturbance(const Settings *settings, const char *disturbance) {
    if (disturbance && !settings->is_quiet)
        notify("warning: %s, so something else was using this machine, or its speed varies", disturbance);
}

int *pinnable_cpus(int *count) {
    int *cpus = must_have(malloc(MOST_THREADS * sizeof *cpus));
    *count = list_cpus(cpus, MOST_THREADS);
    // Under OMP_PROC_BIND this thread is pinned already, and its list would leave out the other CPUs.
    if (*count < usable_cpus()) *count = 0;
    return cpus;
}

void require_threads(int wanted) {
    if (threads_running() != wanted) fail("OpenMP gave %d threads, not %d; use --threads", threads_running(), wanted);
}

void show_status(const Settings *settings, const char *format, ...) {
    if (settings->is_quiet || !is_terminal(STDERR_FILENO)) return;
    char line[LABEL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    notify_in_place(line);
}
