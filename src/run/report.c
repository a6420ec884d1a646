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

const char *verdict_word(lanedoku_verdict verdict) {
    static const char *const words[VERDICTS] = {"none", "unique", "multiple", "invalid", "unknown"};
    return words[verdict];
}

const char *show_rating(int rating, int limit, char text[RATING_SIZE]) {
    bool is_beyond = rating == LANEDOKU_RATING_BEYOND;
    uint8_t tenths = (uint8_t)(is_beyond ? limit : rating);
    snprintf(text, RATING_SIZE, "%s%d.%d", is_beyond ? ">" : "", tenths / 10, tenths % 10);
    return text;
}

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
    if (report->messages++ < MOST_MESSAGES) notify("%s:%" PRIu64 ": invalid: %s", file, line, cause);
}

void report_notes(const Report *report, const char *file, const Note notes[NOTE_KINDS]) {
    if (report->settings->is_quiet) return;
    Note note = notes[NOTE_TEXT];
    if (note.count)
        notify("%s: skipped %" PRIu64 " line%s of other text, the first at line %" PRId64, file, note.count,
               note.count == 1 ? "" : "s", note.first_line);
    note = notes[NOTE_COMMENTED_ROWS];
    if (note.count)
        notify(
            "%s: skipped %" PRIu64 " row%s with a puzzle as %s, since # starts a comment; the first at line %" PRId64,
            file, note.count, note.count == 1 ? "" : "s", note.count == 1 ? "a comment" : "comments", note.first_line);
    note = notes[NOTE_OTHER_PUZZLES];
    if (note.count)
        notify("%s:%" PRId64
               ": the record holds several puzzles, and only one of each record is read; --column chooses which",
               file, note.first_line);
    note = notes[NOTE_UNPAIRED_SOLUTIONS];
    if (note.count)
        notify("%s:%" PRId64 ": a list of solutions is not read, since it does not match the puzzles' list or the "
               "document is over 64 MiB; JSON Lines has neither limit",
               file, note.first_line);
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
    if (report->messages > MOST_MESSAGES)
        notify("%" PRIu64 " invalid records in all, of which the first %d are shown; 'lanedoku check' lists every one",
               report->messages, MOST_MESSAGES);
    if (report->is_interactive || is_given(report->settings, &OPTION_STATS) ||
        (totals->unanswered && !report->settings->is_quiet))
        summarize(report);
    if (is_given(report->settings, &OPTION_STATS)) show_statistics(report);
    return totals->unanswered || totals->verdicts[LANEDOKU_INVALID] || totals->verdicts[LANEDOKU_UNKNOWN]
               ? STATUS_RECORD_FAILED
               : STATUS_OK;
}
