#include "cli/check_report.h"

#include <inttypes.h>
#include <stdio.h>

#include "io/json_writer.h"

static void add_files(Buffer *text, const Run *run) {
    json_begin_array(text, "files");
    for (size_t i = 0; i < run_file_count(run); i++) {
        const FileOutcome *file = run_file_outcome(run, i);
        json_begin_object(text, NULL);
        json_add_string(text, "name", file->name);
        json_add_count(text, "puzzles", file->records);
        json_add_count(text, "failures", file->failures);
        if (file->error) json_add_string(text, "error", file->error);
        json_end_object(text);
    }
    json_end_array(text);
}

void write_check_json(Buffer *text, const CheckReport *report) {
    static const char *const names[TESTS] = {"unique", "solutions", "minimal", "distinct", "against", "expect"};
    const Totals *totals = &report->run->report.totals;
    json_begin_object(text, NULL);
    json_add_count(text, "puzzles", totals->records);
    for (int i = 0; i < VERDICTS; i++)
        json_add_count(text, verdict_word(VERDICT_ORDER[i]), totals->verdicts[VERDICT_ORDER[i]]);
    json_add_count(text, "solutions", totals->solutions);
    json_add_count(text, "wrong_solution", totals->wrong_solutions);
    json_add_count(text, "not_minimal", totals->not_minimal);
    if (report->has_run[TEST_DISTINCT]) json_add_count(text, "duplicates", totals->duplicates);
    if (report->has_run[TEST_AGAINST]) json_add_count(text, "leaks", totals->leaks);
    json_add_count(text, "unchecked", totals->unchecked);
    json_begin_object(text, "clues");
    for (int clues = 0; clues <= MOST_CELLS; clues++) {
        char key[sizeof "256"];
        snprintf(key, sizeof key, "%d", clues);
        if (totals->by_clues[clues]) json_add_count(text, key, totals->by_clues[clues]);
    }
    json_end_object(text);
    json_add_string(text, "version", lanedoku_version());
    json_begin_array(text, "checked");
    for (int test = 0; test < TESTS; test++)
        if (report->has_run[test]) json_add_string(text, NULL, names[test]);
    json_end_array(text);
    json_add_bool(text, "is_complete", !report->why_incomplete);
    json_add_count(text, "skipped_lines", totals->skipped_lines);
    add_files(text, report->run);
    json_end_line(text);
}

void write_check_totals(Buffer *text, const CheckReport *report) {
    enum { LONGEST_BAR = 40 };
    const Totals *totals = &report->run->report.totals;
    uint64_t most = 0;
    for (int clues = 0; clues <= MOST_CELLS; clues++)
        most = totals->by_clues[clues] > most ? totals->by_clues[clues] : most;
    for (int clues = 0; clues <= MOST_CELLS; clues++)
        if (totals->by_clues[clues])
            buffer_print(text, "%2d clues %12" PRIu64 " %.*s\n", clues, totals->by_clues[clues],
                         1 + (int)((LONGEST_BAR - 1) * (double)totals->by_clues[clues] / (double)most),
                         "########################################");
    buffer_print(text, "%" PRIu64 " puzzle%s", totals->records, totals->records == 1 ? "" : "s");
    for (int i = 0; i < VERDICTS; i++)
        buffer_print(text, "%s %" PRIu64 " %s", i ? "," : ":", totals->verdicts[VERDICT_ORDER[i]],
                     verdict_word(VERDICT_ORDER[i]));
    if (totals->solutions)
        buffer_print(text, "; %" PRIu64 " of %" PRIu64 " solutions wrong", totals->wrong_solutions, totals->solutions);
    if (report->has_run[TEST_MINIMAL]) buffer_print(text, "; %" PRIu64 " not minimal", totals->not_minimal);
    if (report->has_run[TEST_DISTINCT]) buffer_print(text, "; %" PRIu64 " duplicated", totals->duplicates);
    if (report->has_run[TEST_AGAINST]) buffer_print(text, "; %" PRIu64 " leaked", totals->leaks);
    if (report->why_incomplete) buffer_print(text, "; incomplete, as %s", report->why_incomplete);
    buffer_add_char(text, '\n');
}
