// What the ways of timing share: solving and verifying a workload, finding the CPUs, and showing progress.
#pragma once

#include "cli/bench/run.h"

// A workload is solved in slices of this many puzzles, so that a user's large file needs no more memory for answers.
enum { SLICE = 32768, ROUNDS = 5 };

// One thread's room for the answers to a slice. Its pages are touched, so that no fault falls into a timing.
char *answers_new(void);

// Solves the slice from `first` on with one thread, and adds the processor time of that, without the verifying, to
// `seconds`. Returns the index of the first puzzle with a wrong answer, or -1.
int64_t solve_slice(const Settings *settings, const Workload *workload, size_t first, char *answers, double *seconds);
static inline size_t slice_size(const Workload *workload, size_t first) {
    return workload->count - first < SLICE ? workload->count - first : SLICE;
}

typedef struct {
    double rate;      // puzzles a second
    double cpu_share; // the threads' processor time, over that of as many idle CPUs
} Round;

// Solves the workload over and over on each thread for that long.
Round time_round(const Settings *settings, const Workload *workload, int threads, double seconds);
Timing timing_of(double rates[ROUNDS]);
// `cpu_share` may be 0 where it is unknown.
const char *describe_disturbance(double widest_spread, double cpu_share, char text[LABEL_SIZE]);
void warn_of_disturbance(const Settings *settings, const char *disturbance);

// The numbers of the CPUs that a thread may be pinned to, for the caller to free. `count` is 0 where none can be.
int *pinnable_cpus(int *count);
void require_threads(int wanted);

// Shows a line on a terminal in place of the last. An empty one clears it.
void show_status(const Settings *settings, const char *format, ...) __attribute__((format(printf, 2, 3)));
