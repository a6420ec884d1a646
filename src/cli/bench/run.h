// One run of the benchmark: measuring it, saving it and showing it.
#pragma once

#include "cli/bench/workload.h"

enum { MOST_STEPS = 16, LABEL_SIZE = 128 };

typedef struct {
    double rate;   // puzzles a second: the median round
    double spread; // the fastest round less the slowest, over the median
} Timing;

typedef struct {
    char cpu[LABEL_SIZE], compiler[LABEL_SIZE], kernel[LABEL_SIZE], version[LABEL_SIZE], checksum[LABEL_SIZE];
    int workload_version; // 0 for the user's own file
    int workloads, steps;
    char names[BUILT_IN_WORKLOADS][NAME_SIZE];
    int threads[MOST_STEPS]; // 1, 2, 4 and so on, then all
    Timing timings[BUILT_IN_WORKLOADS][MOST_STEPS];
} BenchRun;

void bench_measure(BenchRun *run, const Settings *settings, bool is_quick);

// The geometric mean of the rates, in thousands.
double bench_score(const BenchRun *run, int step);

void bench_write_json(Buffer *out, const BenchRun *run);
void bench_read_json(BenchRun *run, const char *path);

void bench_write_table(Buffer *out, const BenchRun *run);
void bench_write_comparison(Buffer *out, const BenchRun runs[2]);

// Draws one run by its thread counts, or two runs on one thread and on all.
void bench_write_chart(Buffer *out, const BenchRun *runs, int count);
