#include "run/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/fail.h"
#include "platform/clock.h"
#include "platform/system/system.h"

enum { MOST_MESSAGES = 20 };
static const double LONG_WORK_SECONDS = 0.5, REFRESH_SECONDS = 0.2;

void must_succeed(lanedoku_status status) {
    if (status) fail("%s", lanedoku_status_message(status));
}

void report_start(Report *report, const Settings *settings) {
    *report = (Report){.settings = settings,
                       .work_unit = command_takes(settings->command, &OPTION_MAX_GUESSES) &&
                                            !command_takes(settings->command, &OPTION_SEED)
                                        ? "guesses"
                                        : NULL,
                       .started = clock_seconds()};
    report->is_interactive = !settings->is_quiet && is_terminal(STDERR_FILENO);
}

void report_add(Report *report, const Totals *more) {
    enum { COUNTS = sizeof(Totals) / sizeof(uint64_t) };
    for (int i = 0; i < COUNTS; i++) ((uint64_t *)&report->totals)[i] += ((const uint64_t *)more)[i];
}

void report_invalid(Report *report, const char *file, uint64_t line, const char *cause) {
    // A file in a layout that is not read has the same cause on line after line.
    bool is_repeat = report->invalid_records++ && line <= report->last_line + 1 && file == report->last_file &&
                     !strcmp(cause, report->last_cause);
    report->last_file = file;
    report->last_line = line;
    snprintf(report->last_cause, sizeof report->last_cause, "%s", cause);
    if (is_repeat || report->messages == MOST_MESSAGES) return;
    report->messages++;
    notify("%s:%" PRIu64 ": invalid: %s", file, line, cause);
}

void report_omission(Report *report, const char *file, uint64_t line, const char *word, char *cause) {
    report->totals.unchecked++;
    if (report->findings) {
        if (line) buffer_add_place(report->findings, file, line);
        else buffer_add_text(report->findings, file);
        buffer_print(report->findings, ": %s: %s\n", word, cause);
    } else if (!report->settings->is_quiet && line) notify("%s:%" PRIu64 ": %s", file, line, cause);
    else if (!report->settings->is_quiet) notify("%s: %s", file, cause);
    free(cause);
}

void report_notes(Report *report, const char *file, const Note notes[NOTE_KINDS]) {
    Note note = notes[NOTE_TEXT];
    report->totals.skipped_lines += note.count;
    if (note.count && !report->settings->is_quiet)
        notify("%s: skipped %" PRIu64 " line%s of other text, the first at line %" PRId64, file, note.count,
               note.count == 1 ? "" : "s", note.first_line);
    for (NoteKind kind = NOTE_TEXT + 1; kind < NOTE_KINDS; kind++) {
        note = notes[kind];
        if (!note.count) continue;
        char *cause = note.count == 1
                          ? text_print("%s", NOTE_WORDS[kind])
                          : text_print("%s (here and in %" PRIu64 " more places)", NOTE_WORDS[kind], note.count - 1);
        report_omission(report, file, (uint64_t)note.first_line, "unchecked", cause);
    }
}

void report_count(Report *report, const char *file, uint64_t line, uint64_t stated, uint64_t records) {
    if (stated != records)
        report_omission(report, file, line, "wrong count",
                        text_print("the count says %" PRIu64 " puzzles, and the file has %" PRIu64, stated, records));
}

bool report_is_due(Report *report) {
    double now = clock_seconds();
    if (now - report->started < LONG_WORK_SECONDS || now - report->shown < REFRESH_SECONDS) return false;
    report->shown = now;
    return true;
}

static void add_rate(Buffer *text, uint64_t records, double seconds) {
    double rate = (double)records / seconds;
    if (rate >= 1e6) buffer_print(text, "%.1f million/s", rate / 1e6);
    else buffer_print(text, rate >= 10 ? "%.0f/s" : "%.2f/s", rate);
}

void report_progress(const Report *report, uint64_t records, double share, double file_started) {
    double now = clock_seconds();
    Buffer text = {0};
    buffer_print(&text, "%" PRIu64 " puzzles in %.0f s, ", records, now - report->started);
    add_rate(&text, records, now - report->started);
    if (share > 0)
        buffer_print(&text, ", %.0f%%, %.0f s left", 100 * share, (now - file_started) * (1 - share) / share);
    notify_in_place(text.data);
    buffer_free(&text);
}

static void summarize(const Report *report) {
    const Totals *totals = &report->totals;
    double seconds = clock_seconds() - report->started;
    Buffer text = {0};
    buffer_print(&text, "%" PRIu64 " puzzle%s in %.3g s (", totals->records, totals->records == 1 ? "" : "s", seconds);
    add_rate(&text, totals->records, seconds);
    buffer_print(&text, ")");
    for (int i = 0, shown = 0; i < VERDICTS; i++)
        if (totals->verdicts[VERDICT_ORDER[i]])
            buffer_print(&text, "%s %" PRIu64 " %s", shown++ ? "," : ":", totals->verdicts[VERDICT_ORDER[i]],
                         i == 0 && report->stops_at_one ? "solved" : verdict_word(VERDICT_ORDER[i]));
    if (report->counts_neighbours) buffer_print(&text, "; %" PRIu64 " found", totals->neighbours);
    if (totals->unanswered && totals->verdicts[LANEDOKU_MULTIPLE] && report->suggests_first)
        buffer_print(&text, "; 'lanedoku solve --first' prints a solution where there are several");
    else if (totals->unanswered) buffer_print(&text, "; 'lanedoku explain' tells why");
    notify("%s", text.data);
    buffer_free(&text);
}

static void show_statistics(const Report *report) {
    const Totals *totals = &report->totals;
    const lanedoku_options *engine = &report->settings->engine;
    Buffer text = {0};
    if (report->work_unit)
        buffer_print(&text, "%" PRIu64 " %s (%.2f a puzzle); ", totals->guesses, report->work_unit,
                     totals->records ? (double)totals->guesses / (double)totals->records : 0.0);
    buffer_print(&text, "kernel %s, threads %d; %.3g s in serial steps", options_kernel(engine)->name,
                 options_threads(engine), report->serial_seconds);
    if (report->disk_seconds) buffer_print(&text, ", then %.3g s waiting for the disk", report->disk_seconds);
    notify("%s", text.data);
    buffer_free(&text);
}

int report_finish(Report *report) {
    const Totals *totals = &report->totals;
    if (report->invalid_records > report->messages)
        notify("%" PRIu64 " invalid records in all; 'lanedoku check' lists every one", report->invalid_records);
    if (report->is_interactive || is_given(report->settings, &OPTION_STATS) ||
        (totals->unanswered && !report->settings->is_quiet))
        summarize(report);
    if (is_given(report->settings, &OPTION_STATS)) show_statistics(report);
    return totals->unanswered || totals->verdicts[LANEDOKU_INVALID] || totals->verdicts[LANEDOKU_UNKNOWN]
               ? STATUS_RECORD_FAILED
               : STATUS_OK;
}
