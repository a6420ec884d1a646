// The stress test: every CPU solves and verifies for a given time, and the rate is recorded for each interval.
#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "cli/bench/chart.h"
#include "cli/bench/pass.h"
#include "io/fail.h"
#include "io/json_writer.h"
#include "platform/clock.h"
#include "platform/system/system.h"
#include "platform/threads.h"

// MOST_INTERVALS keeps the plot within a terminal's width. SHORTEST_INTERVAL allows several cycles through the
// workloads.
enum { MOST_INTERVALS = 60, PLOT_ROWS = 10, NO_CPU = -1 };
static const double SHORTEST_INTERVAL = 0.5;

typedef struct {
    int thread, cpu;
    const Workload *workload;
    int64_t puzzle;
    double seconds;
} WrongAnswer;

typedef struct {
    const BenchRun *run;
    const Workload *workloads;
    const Settings *settings;
    double start, seconds, interval;
    int intervals, threads;
    atomic_bool is_ending;

    Lock lock;                    // It guards all that follows.
    double rates[MOST_INTERVALS]; // thousands of puzzles a second
    double reached;               // the time at which the first thread ended
    uint64_t verified;
    WrongAnswer wrong; // the first; `workload` is NULL if there is none
} Stress;

// Spreads the puzzles of a cycle evenly over its time, so that an interval's rate does not depend on where cycles end.
static void record_cycle(Stress *stress, double from, double to, size_t puzzles) {
    lock_take(&stress->lock);
    stress->verified += puzzles;
    for (int i = (int)(from / stress->interval); i < stress->intervals && i * stress->interval < to; i++) {
        double overlap = fmin(to, (i + 1) * stress->interval) - fmax(from, i * stress->interval);
        stress->rates[i] += (double)puzzles * overlap / (to - from) / stress->interval / 1000;
    }
    lock_release(&stress->lock);
}

// Solves each workload once. Returns the number of puzzles, or 0 after a wrong answer.
static size_t run_cycle(Stress *stress, int cpu, char *answers) {
    size_t puzzles = 0;
    double solving = 0;
    for (const Workload *workload = stress->workloads; workload < stress->workloads + stress->run->workloads;
         workload++)
        for (size_t first = 0; first < workload->count; first += SLICE) {
            int64_t wrong = solve_slice(stress->settings, workload, first, answers, &solving);
            puzzles += slice_size(workload, first);
            if (wrong < 0) continue;
            lock_take(&stress->lock);
            if (!stress->wrong.workload)
                stress->wrong = (WrongAnswer){thread_number(), cpu, workload, wrong, clock_seconds() - stress->start};
            lock_release(&stress->lock);
            return 0;
        }
    return puzzles;
}

static void run_thread(Stress *stress, int cpu) {
    char *answers = answers_new();
#pragma omp barrier
#pragma omp single // No thread leaves this before the clock is read.
    stress->start = clock_seconds();
    double now = 0;
    while (now < stress->seconds && !stress->is_ending && !was_asked_to_stop()) {
        size_t puzzles = run_cycle(stress, cpu, answers);
        if (!puzzles) {
            stress->is_ending = true;
            break;
        }
        double from = now;
        now = clock_seconds() - stress->start;
        record_cycle(stress, from, now, puzzles);
        if (!thread_number()) show_status(stress->settings, "stress test: %.0f of %.0f s", now, stress->seconds);
    }
    lock_take(&stress->lock);
    stress->reached = fmin(stress->reached, now);
    lock_release(&stress->lock);
    free(answers);
}

static double mean(const double *values, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) sum += values[i];
    return sum / count;
}

static void write_plot(Buffer *out, const Stress *stress) {
    double highest = 0, lowest = INFINITY;
    for (int i = 0; i < stress->intervals; i++) {
        highest = fmax(highest, stress->rates[i]);
        lowest = fmin(lowest, stress->rates[i]);
    }
    int stretch = MOST_INTERVALS / stress->intervals, width = stretch * stress->intervals;
    buffer_print(out, "thousands of puzzles a second on %d thread%s\n", stress->threads,
                 stress->threads > 1 ? "s" : "");
    for (int row = PLOT_ROWS; row > 0; row--) {
        buffer_print(out, "%8.0f |", highest * row / PLOT_ROWS);
        for (int x = 0; x < width; x++)
            buffer_add_char(out, round(PLOT_ROWS * stress->rates[x / stretch] / highest) >= row ? '#' : ' ');
        buffer_add_char(out, '\n');
    }
    int tenth = (stress->intervals + 9) / 10;
    double first = mean(stress->rates, tenth), last = mean(stress->rates + stress->intervals - tenth, tenth);
    buffer_print(out, "%10s0%*.5g s\n\n", "", width - 3, stress->intervals * stress->interval);
    buffer_print(out, "rate      %.0f on average, from %.0f to %.0f\n", mean(stress->rates, stress->intervals), lowest,
                 highest);
    buffer_print(out, "trend     the last %.3g s ran at %.0f%% of the rate of the first\n", tenth * stress->interval,
                 100 * last / first);
}

static void write_json(Buffer *out, const Stress *stress) {
    bench_begin_json(out, stress->run, "stress_format");
    json_add_count(out, "threads", (uint64_t)stress->threads);
    json_add_count(out, "verified", stress->verified);
    json_add_bool(out, "passed", !stress->wrong.workload);
    if (stress->wrong.workload && stress->wrong.cpu != NO_CPU)
        json_add_count(out, "wrong_cpu", (uint64_t)stress->wrong.cpu);
    else json_add_null(out, "wrong_cpu");
    json_add_real(out, "interval_seconds", "%.6g", stress->interval);
    json_begin_array(out, "rates");
    for (int i = 0; i < stress->intervals; i++) json_add_real(out, NULL, "%.0f", 1000 * stress->rates[i]);
    json_end_array(out);
    json_end_line(out);
}

static void write_report(const Stress *stress, Buffer *text, Buffer *out) {
    const char *result = stress->wrong.workload ? "FAILED: an answer was wrong" : "every answer verified";
    if (is_given(stress->settings, &OPTION_JSON)) write_json(text, stress);
    else {
        bench_write_heading(text, stress->run);
        if (stress->intervals) write_plot(text, stress);
        buffer_print(text, "solved    %" PRIu64 " puzzles (%s)\n", stress->verified, result);
    }
    Chart chart = chart_begin("lanedoku bench --stress: thousands of puzzles a second");
    chart_add_line(&chart, "%s, %s, %d threads: %s", stress->run->cpu, stress->run->kernel, stress->threads, result);
    chart.y += 2 * CHART_LINE;
    chart_add_curve(&chart, stress->rates, stress->intervals, stress->intervals * stress->interval);
    chart_end(&chart, out);
}

bool bench_stress(const BenchRun *run, const Workload *workloads, const Settings *settings, double seconds,
                  Buffer *text, Buffer *chart) {
    int cpu_count, *cpus = pinnable_cpus(&cpu_count);
    Stress stress = {run,
                     workloads,
                     settings,
                     .seconds = seconds,
                     .reached = seconds,
                     .lock = LOCK_INITIALIZER,
                     .intervals = (int)fmax(1, fmin(MOST_INTERVALS, seconds / SHORTEST_INTERVAL)),
                     .threads = run->threads[run->steps - 1]};
    stress.interval = seconds / stress.intervals;
    stop_on_request();
#pragma omp parallel num_threads(stress.threads)
    {
        require_threads(stress.threads);
        int cpu = cpu_count ? cpus[thread_number() % cpu_count] : NO_CPU;
        run_thread(&stress, cpu != NO_CPU && pin_thread(cpu) ? cpu : NO_CPU);
    }
    free(cpus);
    show_status(settings, "%s", "");
    // After an early end, only the intervals that every thread ran through are reported.
    if (stress.reached < seconds) stress.intervals = (int)(stress.reached / stress.interval);
    write_report(&stress, text, chart);
    const WrongAnswer *wrong = &stress.wrong;
    if (wrong->workload)
        notify("wrong answer on %s %d after %.1f s, to %.81s", wrong->cpu == NO_CPU ? "the unpinned thread" : "CPU",
               wrong->cpu == NO_CPU ? wrong->thread : wrong->cpu, wrong->seconds,
               wrong->workload->puzzles[wrong->puzzle]);
    else if (was_asked_to_stop()) notify("interrupted after %.0f of %.0f s", stress.reached, seconds);
    return !wrong->workload;
}
