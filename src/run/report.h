// What a run says on standard error: damaged records, progress and the summary.
#pragma once

#include "run/program.h"
#include "text/found.h"
#include "text/words.h"

enum { VERDICTS = LANEDOKU_UNKNOWN + 1 };

// As totals list them.
static const lanedoku_verdict VERDICT_ORDER[VERDICTS] = {LANEDOKU_UNIQUE, LANEDOKU_MULTIPLE, LANEDOKU_NONE,
                                                         LANEDOKU_INVALID, LANEDOKU_UNKNOWN};

// Nothing but counts, which add up.
typedef struct {
    uint64_t records;
    uint64_t verdicts[VERDICTS];
    uint64_t unanswered; // verdicts printed in place of a result, other than invalid and unknown
    uint64_t unchecked;  // kinds of omission in each file, and wrong counts
    uint64_t failures;   // records with a finding of `check`
    uint64_t skipped_lines;
    uint64_t guesses;
    uint64_t solutions, wrong_solutions, not_minimal, duplicates, leaks, neighbours;
    uint64_t by_clues[MOST_CELLS + 1];
} Totals;

typedef struct {
    const Settings *settings;
    const char *work_unit;  // of `totals.guesses`; NULL where the command does not count them
    bool stops_at_one;      // The search ends at the first solution, so `unique` means only solved.
    bool suggests_first;    // The summary points to --first where a puzzle has several solutions.
    bool counts_neighbours; // The summary shows `totals.neighbours`.
    Buffer *findings;       // If set, it gets a line for each omission, in place of a note.
    bool is_interactive;
    double started, shown;
    double serial_seconds;              // in the steps that only one thread can do at a time
    double disk_seconds;                // waiting at the end for the output file to reach the disk
    uint64_t invalid_records, messages; // Not all of the first get one of the second.
    const char *last_file;              // of the last invalid record
    uint64_t last_line;
    char last_cause[CAUSE_SIZE];
    Totals totals;
} Report;

// For a command that has a result only where the puzzle is unique.
static inline void totals_add_verdict(Totals *totals, lanedoku_verdict verdict) {
    totals->verdicts[verdict]++;
    totals->unanswered += verdict == LANEDOKU_NONE || verdict == LANEDOKU_MULTIPLE;
}

// Ends the program if a library call failed.
void must_succeed(lanedoku_status status);

void report_start(Report *report, const Settings *settings);
void report_add(Report *report, const Totals *more);
void report_invalid(Report *report, const char *file, uint64_t line, const char *cause);
void report_notes(Report *report, const char *file, const Note notes[NOTE_KINDS]);
// In an audit it is a finding, and otherwise a note. `line` may be 0. It frees `cause`.
void report_omission(Report *report, const char *file, uint64_t line, const char *word, char *cause);
// Compares the count above a file's first puzzle with its records.
void report_count(Report *report, const char *file, uint64_t line, uint64_t stated, uint64_t records);

// Returns whether it is time to show progress again.
bool report_is_due(Report *report);
// `share` of the current file is done; 0 where that cannot be known.
void report_progress(const Report *report, uint64_t records, double share, double file_started);

// Writes the summary where it is wanted, and returns the exit status.
int report_finish(Report *report);
