// Times the workloads. A rate is the work that all threads finish, over the wall time from their common start.
//
// Each thread solves the whole workload by itself, so a score means the same on any number of cores.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/bench/run.h"
#include "io/fail.h"
#include "platform/clock.h"
#include "platform/system/system.h"
#include "platform/threads.h"
#include "run/machine.h"

enum { ROUNDS = 5, SLICE = 32768 };
static const double FULL_SECONDS = 19, QUICK_SECONDS = 1.4, MOST_SPREAD = 0.05;

// Returns the processor time spent solving, as against verifying.
static double run_pass(const lanedoku_options *options, const Workload *workload, char *solutions, uint8_t *verdicts) {
    double seconds = 0;
    for (size_t first = 0; first < workload->count; first += SLICE) {
        size_t count = workload->count - first < SLICE ? workload->count - first : SLICE;
        memset(solutions, 0, count * CELLS);
        memset(verdicts, LANEDOKU_UNKNOWN, count);
        double start = thread_seconds();
        if (lanedoku_solve_batch(options, LANEDOKU_TEXT, count, workload->puzzles + first, CELLS, solutions, CELLS,
                                 verdicts))
            must_have(NULL);
        seconds += thread_seconds() - start;
        if (!workload_accepts(workload, first, count, solutions, verdicts))
            fail("wrong answer in the workload '%s': this build or this machine is faulty", workload->name);
    }
    return seconds;
}

// Verifying is no part of the score, so its share of the processor time is taken off the wall time.
static double time_round(const Settings *settings, const Workload *workload, int threads, double seconds) {
    lanedoku_options options = settings->engine;
    options.threads = 1;
    double start = 0, finish = 0, passes = 0, solving = 0, working = 0;
#pragma omp parallel num_threads(threads) reduction(+ : passes, solving, working) reduction(max : finish)
    {
        if (threads_running() != threads)
            fail("OpenMP gave %d threads, not %d; use --threads", threads_running(), threads);
        char *solutions = must_have(malloc((size_t)SLICE * (CELLS + 1)));
        memset(solutions, 1, (size_t)SLICE * (CELLS + 1)); // The page faults come before the start.
#pragma omp barrier
#pragma omp single // No thread leaves this before the clock is read.
        start = clock_seconds();
        double began = thread_seconds();
        do {
            solving += run_pass(&options, workload, solutions, (uint8_t *)solutions + (size_t)SLICE * CELLS);
            passes++;
            finish = clock_seconds();
        } while (finish < start + seconds);
        working = thread_seconds() - began;
        free(solutions);
    }
    return passes * (double)workload->count / ((finish - start) * solving / working);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// A workload's rounds lie far apart, so that a passing disturbance spoils only one of them.
static void time_workloads(BenchRun *run, const Settings *settings, const Workload *workloads, double total) {
    double rates[BUILT_IN_WORKLOADS][MOST_STEPS][ROUNDS];
    int slots = ROUNDS * run->workloads * run->steps;
    double start = clock_seconds();
    for (int slot = 0; slot < slots; slot++) {
        int step = slot % run->steps, index = slot / run->steps % run->workloads,
            round = slot / run->steps / run->workloads;
        char progress[64];
        snprintf(progress, sizeof progress, "measuring: %d%%, %.0f s left", 100 * slot / slots,
                 slot ? (clock_seconds() - start) * (slots - slot) / slot : total);
        if (!settings->is_quiet && is_terminal(STDERR_FILENO)) notify_in_place(progress);
        rates[index][step][round] = time_round(settings, &workloads[index], run->threads[step], total / slots);
    }
    if (!settings->is_quiet && is_terminal(STDERR_FILENO)) notify_in_place("");
    for (int index = 0; index < run->workloads; index++)
        for (int step = 0; step < run->steps; step++) {
            double *rounds = rates[index][step];
            qsort(rounds, ROUNDS, sizeof *rounds, ascending);
            run->timings[index][step] =
                (Timing){rounds[ROUNDS / 2], (rounds[ROUNDS - 1] - rounds[0]) / rounds[ROUNDS / 2]};
        }
}

static void warn_of_spread(const BenchRun *run) {
    double widest = 0;
    for (int index = 0; index < run->workloads; index++)
        for (int step = 0; step < run->steps; step++) widest = fmax(widest, run->timings[index][step].spread);
    if (widest > MOST_SPREAD)
        notify(
            "warning: the rounds spread by up to %.0f%%, so something else was using this machine, or its speed varies",
            100 * widest);
}

void bench_measure(BenchRun *run, const Settings *settings, bool is_quick) {
    *run = (BenchRun){.workload_version = settings->file_count ? 0 : WORKLOAD_VERSION,
                      .workloads = settings->file_count ? 1 : BUILT_IN_WORKLOADS};
    snprintf(run->cpu, LABEL_SIZE, "%s", machine_cpu());
    snprintf(run->compiler, LABEL_SIZE, "%s", machine_compiler());
    snprintf(run->kernel, LABEL_SIZE, "%s", options_kernel(&settings->engine)->name);
    snprintf(run->version, LABEL_SIZE, "%s", lanedoku_version());
    int most = options_threads(&settings->engine);
    if (most > usable_cpus() && !settings->is_quiet)
        notify("warning: %d threads share the %d CPU%s that this process may use", most, usable_cpus(),
               usable_cpus() == 1 ? "" : "s");
    for (int threads = 1; threads < most && run->steps < MOST_STEPS - 1; threads *= 2)
        run->threads[run->steps++] = threads;
    run->threads[run->steps++] = most;

    Workload workloads[BUILT_IN_WORKLOADS] = {0};
    uint64_t checksum = 0;
    for (int index = 0; index < run->workloads; index++) {
        if (settings->file_count) workload_read(&workloads[index], settings);
        else workload_build(&workloads[index], index);
        memcpy(run->names[index], workloads[index].name, NAME_SIZE);
        checksum = workload_checksum(&workloads[index], checksum);
    }
    snprintf(run->checksum, LABEL_SIZE, "%016" PRIx64, checksum);
    time_workloads(run, settings, workloads, is_quick ? QUICK_SECONDS : FULL_SECONDS);
    if (!settings->is_quiet) warn_of_spread(run);
    for (int index = 0; index < run->workloads; index++) workload_free(&workloads[index]);
}

double bench_score(const BenchRun *run, int step) {
    double logs = 0;
    for (int index = 0; index < run->workloads; index++) logs += log(run->timings[index][step].rate);
    return exp(logs / run->workloads) / 1000;
}
