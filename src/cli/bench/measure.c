// The usual benchmark: every workload on 1, 2, 4 and so on up to all threads.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "cli/bench/pass.h"
#include "io/fail.h"
#include "platform/clock.h"
#include "platform/system/system.h"
#include "platform/threads.h"
#include "run/machine.h"

// With the time to build the workloads, these come to the 20 and 2 seconds that the help promises.
static const double FULL_SECONDS = 19, QUICK_SECONDS = 1.4;

// A workload's rounds lie far apart, so that a passing disturbance spoils only one of them.
static void time_workloads(BenchRun *run, const Settings *settings, const Workload *workloads, double total) {
    double rates[BUILT_IN_WORKLOADS][MOST_STEPS][ROUNDS], shares[MOST_STEPS] = {0};
    int slots = ROUNDS * run->workloads * run->steps;
    double start = clock_seconds();
    for (int slot = 0; slot < slots; slot++) {
        int step = slot % run->steps, index = slot / run->steps % run->workloads,
            round = slot / run->steps / run->workloads;
        show_status(settings, "measuring: %d%%, %.0f s left", 100 * slot / slots,
                    slot ? (clock_seconds() - start) * (slots - slot) / slot : total);
        Round timed = time_round(settings, &workloads[index], run->threads[step], total / slots);
        rates[index][step][round] = timed.rate;
        shares[step] += timed.cpu_share / (ROUNDS * run->workloads);
    }
    show_status(settings, "%s", "");
    run->cpu_share = 1;
    for (int step = 0; step < run->steps; step++) run->cpu_share = fmin(run->cpu_share, shares[step]);
    for (int index = 0; index < run->workloads; index++)
        for (int step = 0; step < run->steps; step++) run->timings[index][step] = timing_of(rates[index][step]);
}

static double widest_spread(const BenchRun *run) {
    double widest = 0;
    for (int index = 0; index < run->workloads; index++)
        for (int step = 0; step < run->steps; step++) widest = fmax(widest, run->timings[index][step].spread);
    return widest;
}

const char *bench_disturbance(const BenchRun *run, char text[LABEL_SIZE]) {
    return describe_disturbance(widest_spread(run), run->cpu_share, text);
}

void bench_prepare(BenchRun *run, Workload workloads[BUILT_IN_WORKLOADS], const Settings *settings) {
    *run = (BenchRun){.workload_version = settings->file_count ? 0 : WORKLOAD_VERSION,
                      .workloads = settings->file_count ? 1 : BUILT_IN_WORKLOADS};
    snprintf(run->cpu, LABEL_SIZE, "%s", machine_cpu());
    system_name(run->system, LABEL_SIZE);
    run->cpus = usable_cpus();
    strftime(run->date, LABEL_SIZE, "%Y-%m-%dT%H:%M:%SZ", gmtime(&(time_t){time(NULL)}));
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

    uint64_t checksum = 0;
    for (int index = 0; index < run->workloads; index++) {
        if (settings->file_count) workload_read(&workloads[index], settings);
        else workload_build(&workloads[index], index);
        memcpy(run->names[index], workloads[index].name, NAME_SIZE);
        checksum = workload_checksum(&workloads[index], checksum);
    }
    snprintf(run->checksum, LABEL_SIZE, "%016" PRIx64, checksum);
}

void bench_measure(BenchRun *run, const Workload *workloads, const Settings *settings, bool is_quick) {
    time_workloads(run, settings, workloads, is_quick ? QUICK_SECONDS : FULL_SECONDS);
    warn_of_disturbance(settings, bench_disturbance(run, (char[LABEL_SIZE]){0}));
}

double bench_score(const BenchRun *run, int step) {
    double logs = 0;
    for (int index = 0; index < run->workloads; index++) logs += log(run->timings[index][step].rate);
    return exp(logs / run->workloads) / 1000;
}
