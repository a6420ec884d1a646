// The one-thread score of each CPU, which shows efficiency cores and weak ones.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/bench/chart.h"
#include "cli/bench/pass.h"
#include "io/fail.h"
#include "io/json_writer.h"
#include "platform/system/system.h"

static const double FULL_SECONDS_A_CPU = 3, QUICK_SECONDS_A_CPU = 0.5;

typedef struct {
    int number;
    double rounds[ROUNDS];
    Timing score;
} Cpu;

static double score_here(const BenchRun *run, const Workload *workloads, const Settings *settings, double seconds) {
    double logs = 0;
    for (int index = 0; index < run->workloads; index++)
        logs += log(time_round(settings, &workloads[index], 1, seconds / run->workloads).rate);
    return exp(logs / run->workloads) / 1000;
}

static void write_json(Buffer *out, const BenchRun *run, const Cpu *cpus, int count) {
    bench_begin_json(out, run, "per_core_format");
    json_begin_array(out, "cpus");
    for (int i = 0; i < count; i++) {
        json_begin_object(out, NULL);
        json_add_count(out, "cpu", (uint64_t)cpus[i].number);
        json_add_real(out, "score", "%.6g", cpus[i].score.rate);
        json_add_real(out, "spread", "%.4f", cpus[i].score.spread);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_line(out);
}

static void write_table(Buffer *out, const BenchRun *run, const Cpu *cpus, int count, double best) {
    bench_write_heading(out, run);
    buffer_add_text(out, "    cpu     score  spread  of the best\n");
    for (int i = 0; i < count; i++)
        buffer_print(out, "%7d%10.0f%7.1f%%%12.0f%%\n", cpus[i].number, cpus[i].score.rate, 100 * cpus[i].score.spread,
                     100 * cpus[i].score.rate / best);
    buffer_print(out, "\nchecksum  %s (every answer verified)\n", run->checksum);
}

static void draw(Buffer *out, const BenchRun *run, const Cpu *cpus, int count, double best) {
    Chart chart = chart_begin("lanedoku bench: the one-thread score of each CPU");
    chart_add_line(&chart, "%s, %s", run->cpu, run->kernel);
    chart.y += 2 * CHART_LINE;
    for (int i = 0; i < count; i++) {
        char label[LABEL_SIZE], value[LABEL_SIZE];
        snprintf(label, sizeof label, "CPU %d", cpus[i].number);
        snprintf(value, sizeof value, "%.0f", cpus[i].score.rate);
        chart_add_bar(&chart, label, cpus[i].score.rate / best, 0, value);
    }
    chart_end(&chart, out);
}

void bench_per_core(const BenchRun *run, const Workload *workloads, const Settings *settings, bool is_quick,
                    Buffer *text, Buffer *chart) {
    int count, *numbers = pinnable_cpus(&count);
    if (!count) fail("--per-core must pin a thread to a CPU, which this system or OMP_PROC_BIND does not allow");
    Cpu *cpus = must_have(calloc((size_t)count, sizeof *cpus));
    double seconds = (is_quick ? QUICK_SECONDS_A_CPU : FULL_SECONDS_A_CPU) / ROUNDS, best = 0, widest = 0;
    // Each round visits every CPU, so that a chip that warms up does not favour the first.
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < count; i++) {
            show_status(settings, "round %d of %d, CPU %d", round + 1, ROUNDS, numbers[i]);
            if (!pin_thread(numbers[i])) fail("cannot pin a thread to CPU %d", numbers[i]);
            cpus[i].rounds[round] = score_here(run, workloads, settings, seconds);
        }
    show_status(settings, "%s", "");
    for (int i = 0; i < count; i++) {
        cpus[i].number = numbers[i];
        cpus[i].score = timing_of(cpus[i].rounds);
        best = fmax(best, cpus[i].score.rate);
        widest = fmax(widest, cpus[i].score.spread);
    }
    warn_of_disturbance(settings, describe_disturbance(widest, 0, (char[LABEL_SIZE]){0}));
    if (is_given(settings, &OPTION_JSON)) write_json(text, run, cpus, count);
    else write_table(text, run, cpus, count, best);
    draw(chart, run, cpus, count, best);
    free(cpus);
    free(numbers);
}
