// The run folder holds what the programs share: the command line, the pipeline from input to output, and the report.
//
// A command opens a run, passes its input through a job, and closes the run.
#pragma once

#include "run/chunk.h"
#include "run/geometry.h"
#include "run/output.h"

// What became of one of the command's files.
typedef struct {
    const char *name;
    uint64_t records, failures;
    char *error; // why it was not read to its end, or NULL
} FileOutcome;

typedef struct Run {
    const Settings *settings;
    Output output;
    Report report;
    unsigned fields;
    Dialect kept;        // It has only what earlier files have kept, which the next must fit.
    bool is_input_empty; // All files so far were read to their ends, and held no record.
    struct Companion *companion;

    // Of the files that earlier shards have taken.
    bool follows_other_shard;
    uint64_t records_of_other_shards; // where they were counted

    // These are only for a command that survives bad files.
    Buffer outcomes;
    bool has_failed_files, was_stopped;
} Run;

static inline size_t run_file_count(const Run *run) { return run->outcomes.size / sizeof(FileOutcome); }
static inline const FileOutcome *run_file_outcome(const Run *run, size_t index) {
    return (const FileOutcome *)run->outcomes.data + index;
}

// Checks the inputs, opens the output, and writes the header that `fields` call for, unless they are 0.
void run_open(Run *run, const Settings *settings, unsigned fields);

// Passes the command's files through the job, or else standard input.
void run_inputs(Run *run, Job job);
// Passes all of another file through it, such as one that an option names.
void run_file(Run *run, const Job *job, const char *argument);

// Completes the output, and returns the exit status. If the run was stopped, it ends the program instead.
int run_close(Run *run);

// Opens, passes the inputs through the job, and closes.
int run_job(const Settings *settings, unsigned fields, Job job);

// Lets other processes share the work. They run the same command, as servers.
typedef struct Distribution {
    bool is_server; // A server reads no file and writes nothing.
    // Adds threads to the job that send their chunks away. In a server it does the whole run, and does not return.
    void (*distribute)(const Settings *settings, Job *job);
} Distribution;
