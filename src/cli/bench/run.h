// This folder holds `lanedoku bench`: its workloads, the three ways to time them, and the tables and charts.
//
// This header describes one run of the usual benchmark, which can be saved and compared.
#pragma once

#include "cli/bench/workload.h"

enum { MOST_STEPS = 16, LABEL_SIZE = 128 };

typedef struct {
    double rate;   // puzzles a second: the median round
    double spread; // the fastest round less the slowest, over the median
} Timing;

typedef struct {
    char cpu[LABEL_SIZE], compiler[LABEL_SIZE], kernel[LABEL_SIZE], version[LABEL_SIZE], checksum[LABEL_SIZE];
    char system[LABEL_SIZE], date[LABEL_SIZE]; // empty, like the next two, in a run saved without them
    int cpus;
    double cpu_share;     // the least that the threads got, at any number of them
    int workload_version; // 0 for the user's own file
    int workloads, steps;
    char names[BUILT_IN_WORKLOADS][NAME_SIZE];
    int threads[MOST_STEPS]; // 1, 2, 4 and so on, then all
    Timing timings[BUILT_IN_WORKLOADS][MOST_STEPS];
} BenchRun;

// Describes this machine in `run`, and makes the workloads: the built-in ones, or one from the user's files.
void bench_prepare(BenchRun *run, Workload workloads[BUILT_IN_WORKLOADS], const Settings *settings);
void bench_measure(BenchRun *run, const Workload *workloads, const Settings *settings, bool is_quick);

// The geometric mean of the rates, in thousands.
double bench_score(const BenchRun *run, int step);

// Why the run does not show what the machine can do, or NULL.
const char *bench_disturbance(const BenchRun *run, char text[LABEL_SIZE]);

// Opens a JSON object with the format's version and the description of the machine.
void bench_begin_json(Buffer *out, const BenchRun *run, const char *format_key);
void bench_write_json(Buffer *out, const BenchRun *run);
void bench_read_json(BenchRun *run, const char *path);

void bench_write_heading(Buffer *out, const BenchRun *run);
void bench_write_table(Buffer *out, const BenchRun *run);
void bench_write_comparison(Buffer *out, const BenchRun *runs, int count);

// Compared runs are called A to Z, then AA, AB and so on.
typedef struct {
    char text[8];
} RunLetter;
RunLetter run_letter(int index);

// Draws one run by its thread counts, or several on one thread and on all.
void bench_write_chart(Buffer *out, const BenchRun *runs, int count);

// Both modes write their report to `text`, as JSON if asked, and a chart to `chart`.
void bench_per_core(const BenchRun *run, const Workload *workloads, const Settings *settings, bool is_quick,
                    Buffer *text, Buffer *chart);
// Returns whether every answer was right.
bool bench_stress(const BenchRun *run, const Workload *workloads, const Settings *settings, double seconds,
                  Buffer *text, Buffer *chart);
