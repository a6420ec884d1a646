// Runs as tables and as a chart.
#include <math.h>
#include <stdio.h>

#include "cli/bench/chart.h"
#include "cli/bench/run.h"

static const char *plural(int count) { return count == 1 ? "" : "s"; }
static int last_step(const BenchRun *run) { return run->steps - 1; }

RunLetter run_letter(int index) {
    enum { LETTERS = 26 };
    RunLetter letter = index >= LETTERS ? run_letter(index / LETTERS - 1) : (RunLetter){""};
    letter.text[strlen(letter.text)] = (char)('A' + index % LETTERS);
    return letter;
}

void bench_write_heading(Buffer *out, const BenchRun *run) {
    buffer_print(out, "lanedoku %s, ", run->version);
    if (run->workload_version) buffer_print(out, "workload version %d\n", run->workload_version);
    else buffer_add_text(out, "your own puzzles\n");
    buffer_print(out, "cpu       %s\nsystem    %s, %d CPU%s\nkernel    %s\ncompiler  %s\ndate      %s\n\n", run->cpu,
                 run->system, run->cpus, plural(run->cpus), run->kernel, run->compiler, run->date);
}

void bench_write_table(Buffer *out, const BenchRun *run) {
    int last = last_step(run), all = run->threads[last];
    bench_write_heading(out, run);
    buffer_print(out, "%-10s%12s  spread", "puzzles/s", "1 thread");
    if (last) buffer_print(out, "%6d threads  spread", all);
    for (int index = 0; index < run->workloads; index++) {
        const Timing *timings = run->timings[index];
        buffer_print(out, "\n%-10s%12.0f%7.1f%%", run->names[index], timings[0].rate, 100 * timings[0].spread);
        if (last) buffer_print(out, "%14.0f%7.1f%%", timings[last].rate, 100 * timings[last].spread);
    }
    buffer_add_text(out, "\n\nthreads     score  speed-up\n");
    for (int step = 0; step <= last; step++)
        buffer_print(out, "%7d%10.0f%10.2f\n", run->threads[step], bench_score(run, step),
                     bench_score(run, step) / bench_score(run, 0));
    buffer_print(out,
                 "\none-thread score  %.0f\nall-thread score  %.0f\nchecksum          %s (every answer verified)\n",
                 bench_score(run, 0), bench_score(run, last), run->checksum);
    char text[LABEL_SIZE];
    if (bench_disturbance(run, text)) buffer_print(out, "disturbed         %s\n", text);
}

// The row after the workloads holds the score.
static double compared_figure(const BenchRun *run, int row, bool on_all) {
    int step = on_all ? last_step(run) : 0;
    return row == run->workloads ? bench_score(run, step) : run->timings[row][step].rate;
}

// As a share of the figure. The true rate is within half of the spread of five rounds from their median, some 19 times
// in 20. One disturbance touches all workloads, so for the score these are averaged, and not added as if independent.
static double uncertainty_of(const BenchRun *run, int row, bool on_all) {
    int step = on_all ? last_step(run) : 0;
    if (row < run->workloads) return run->timings[row][step].spread / 2;
    double sum = 0;
    for (int index = 0; index < run->workloads; index++) sum += uncertainty_of(run, index, on_all);
    return sum / run->workloads;
}

static void write_ratio(Buffer *out, const BenchRun *run, const BenchRun *first, int row, bool on_all) {
    char text[LABEL_SIZE];
    double ratio = compared_figure(run, row, on_all) / compared_figure(first, row, on_all);
    double uncertainty = ratio * hypot(uncertainty_of(run, row, on_all), uncertainty_of(first, row, on_all));
    buffer_print(out, "%8.2f +-%.2f%c", ratio, uncertainty,
                 bench_disturbance(run, text) || bench_disturbance(first, text) ? '*' : ' ');
}

static void write_compared_rows(Buffer *out, const BenchRun *runs, int count, bool on_all) {
    buffer_print(out, "\n%-12s", on_all ? "all threads" : "one thread");
    for (int i = 0; i < count; i++) buffer_print(out, "%12s", run_letter(i).text);
    for (int i = 1; i < count; i++) buffer_print(out, "%*s/A", i > 1 ? 14 : 6, run_letter(i).text);
    for (int row = 0; row <= runs[0].workloads; row++) {
        buffer_print(out, "\n%-12s", row == runs[0].workloads ? "score" : runs[0].names[row]);
        for (int i = 0; i < count; i++) buffer_print(out, "%12.0f", compared_figure(&runs[i], row, on_all));
        for (int i = 1; i < count; i++) write_ratio(out, &runs[i], runs, row, on_all);
        out->size -= out->data[out->size - 1] == ' ';
    }
    buffer_add_char(out, '\n');
}

void bench_write_comparison(Buffer *out, const BenchRun *runs, int count) {
    for (int i = 0; i < count; i++) {
        int all = runs[i].threads[last_step(&runs[i])];
        buffer_print(out, "%s: %s, %d thread%s, kernel %s, %s, lanedoku %s", run_letter(i).text, runs[i].cpu, all,
                     plural(all), runs[i].kernel, runs[i].compiler, runs[i].version);
        if (*runs[i].date) buffer_print(out, ", %s, %.10s", runs[i].system, runs[i].date);
        char text[LABEL_SIZE];
        if (bench_disturbance(&runs[i], text)) buffer_print(out, "\n   * disturbed: %s", text);
        buffer_add_char(out, '\n');
    }
    write_compared_rows(out, runs, count, false);
    write_compared_rows(out, runs, count, true);
}

// Rates differ a hundredfold between workloads, so each has a scale of its own.
static void draw_workload(Chart *chart, const BenchRun *runs, int count, int index) {
    double fastest = 0;
    for (int i = 0; i < count; i++)
        for (int step = 0; step < runs[i].steps; step++)
            if (runs[i].timings[index][step].rate > fastest) fastest = runs[i].timings[index][step].rate;
    chart_name_group(chart, runs[0].names[index]);
    for (int i = 0; i < count; i++)
        for (int step = 0; step < runs[i].steps; step++) {
            if (count > 1 && step && step < last_step(&runs[i])) continue;
            double rate = runs[i].timings[index][step].rate;
            int threads = runs[i].threads[step];
            char label[LABEL_SIZE], value[LABEL_SIZE];
            snprintf(label, sizeof label, "%s%s%d thread%s", count > 1 ? run_letter(i).text : "", count > 1 ? ", " : "",
                     threads, plural(threads));
            snprintf(value, sizeof value, rate >= 1e6 ? "%.1f million/s" : "%.0f/s", rate >= 1e6 ? rate / 1e6 : rate);
            chart_add_bar(chart, label, rate / fastest, i, value);
        }
    chart->y += CHART_LINE / 2;
}

void bench_write_chart(Buffer *out, const BenchRun *runs, int count) {
    Chart chart = chart_begin("lanedoku bench: puzzles a second, each workload on its own scale");
    for (int i = 0; i < count; i++)
        chart_add_line(&chart, "%s%s%s, %s: score %.0f on one thread, %.0f on all%s",
                       count > 1 ? run_letter(i).text : "", count > 1 ? ": " : "", runs[i].cpu, runs[i].kernel,
                       bench_score(&runs[i], 0), bench_score(&runs[i], last_step(&runs[i])),
                       bench_disturbance(&runs[i], (char[LABEL_SIZE]){0}) ? " (disturbed)" : "");
    chart.y += 2 * CHART_LINE;
    for (int index = 0; index < runs[0].workloads; index++) draw_workload(&chart, runs, count, index);
    chart_end(&chart, out);
}
