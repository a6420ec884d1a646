#include "run/run.h"

#include <stdlib.h>
#include <unistd.h>

#include "io/bytes/columnar.h"
#include "io/bytes/replace.h"
#include "io/fail.h"
#include "io/read/reading.h"
#include "platform/system/system.h"
#include "run/companion.h"
#include "run/pipeline.h"
#include "run/shard.h"

static Sink *open_output(const Settings *settings, unsigned fields) {
    Buffer names = {0};
    const char *prefix = settings->reading.result_prefix;
    write_added_names(&names, ',', "", added_fields(fields));
    if (settings->writes_columnar && settings->reading.keeps_source)
        columnar_keep_rows(settings->files, prefix ? prefix : "", names.size ? names.data : "");
    else if (settings->writes_columnar && settings->format != FORMAT_CSV)
        fail("this output is no table, so it cannot be written to %s", text_of(settings, &OPTION_OUTPUT));
    Sink *sink = sink_open(text_of(settings, &OPTION_OUTPUT));
    buffer_free(&names);
    return sink;
}

void run_open(Run *run, const Settings *settings, unsigned fields) {
    *run = (Run){settings, .output.format = settings->format, .is_input_empty = true, .fields = fields};
    report_start(&run->report, settings);
    if (settings->program->distribution && settings->program->distribution->is_server) return;
    // With one file that cannot be read, a report for people would have nothing to say.
    bool checks_first =
        !settings->survives_bad_files || (settings->file_count == 1 && !is_given(settings, &OPTION_JSON));
    for (int i = 0; i < settings->file_count && checks_first; i++)
        source_check(settings->files[i], settings->reading.geometry);
    run->output.sink = open_output(settings, fields);
    if (settings->shard) run->output.fields = fields; // The first shard has written the header.
    output_start_table(&run->output, fields);
}

// ---- One file

// One use of a file.
typedef struct {
    Run *run;
    const Job *job;
    const char *argument;
    bool is_main; // It is one of the command's own, and no option's.
    Input input;
} Pass;

static bool numbers_records(const Settings *settings, const Job *job) {
    return job->numbers_records || settings->format == FORMAT_CSV || settings->format == FORMAT_JSONL ||
           is_given(settings, &OPTION_SEED);
}

static void open_pass(void *context) {
    Pass *pass = context;
    Run *run = pass->run;
    Input *input = &pass->input;
    input->piece_size = pass->job->chunk_size;
    input->records_before = run->records_of_other_shards + run->report.totals.records;
    input->kept_fields = added_fields(run->fields);
    input->follows_other_shard = run->follows_other_shard;
    input->companion = pass->is_main ? run->companion : NULL;
    if (run->report.is_interactive && !strcmp(pass->argument, "-") && is_terminal(STDIN_FILENO))
        notify("reading puzzles from the keyboard; Ctrl-D ends");
    Settings settings = *run->settings;
    bool is_split = pass->is_main && is_given(&settings, &OPTION_SHARD) && !settings.shards_by_file;
    settings.reading.needs_lone_lines = is_split ? "--shard" : NULL;
    input_open(input, &settings, pass->argument, &run->kept);
    if (is_split) narrow_to_shard(input, &input->settings, numbers_records(&settings, pass->job));
}

// Lines and grids have no names for their columns.
static void require_table(const Input *input) {
    const Dialect *dialect = parser_dialect(input->parser);
    if (dialect->has_record && !dialect->kept_header && dialect->kept_shape != KEPT_JSON_LINES)
        fail("%s: only a table with a header, or JSON Lines, can be written back as Parquet or Arrow",
             input->source.name);
}

static void close_pass(Pass *pass) {
    Run *run = pass->run;
    const Dialect *dialect = parser_dialect(pass->input.parser);
    run->is_input_empty &= !pass->input.ends_early && !dialect->has_record;
    run->kept.kept_header = dialect->kept_header;
    run->kept.kept_shape = dialect->kept_shape;
    input_close(&pass->input);
}

// Returns why the file could not be read to its end, or NULL. The caller frees that.
static char *take_pass(Pass *pass) {
    Run *run = pass->run;
    Input *input = &pass->input;
    char message[FAILURE_SIZE];
    if (!fail_try(open_pass, pass, message)) {
        input_close(input);
        return text_print("%s", message);
    }
    uint64_t before = run->report.totals.records;
    char *failure = pipeline_run(&input->settings, pass->job, input, &run->output, &run->report);
    if (!failure && input->settings.writes_columnar && input->settings.reading.keeps_source) require_table(input);
    if (!failure && pass->is_main && run->settings->refuses_empty_files && !input->ends_early &&
        !parser_dialect(input->parser)->has_record)
        failure = text_print("%s: the file is empty, so there is nothing to check", input->source.name);
    Note others = {run->report.totals.records - before, 1};
    if (input->skips_puzzles)
        report_notes(&run->report, pass->argument, (Note[NOTE_KINDS]){[NOTE_OTHER_PUZZLES] = others});
    close_pass(pass);
    return failure;
}

void run_file(Run *run, const Job *job, const char *argument) {
    char *failure = take_pass(&(Pass){run, job, .argument = argument});
    if (failure) fail("%s", failure);
}

// ---- The command's files

static void run_main_file(Run *run, const Job *job, const char *argument) {
    const Totals *totals = &run->report.totals;
    FileOutcome outcome = {argument, totals->records, totals->failures + totals->unchecked, NULL};
    bool is_stopped = run->settings->survives_bad_files && was_asked_to_stop();
    outcome.error = is_stopped ? text_print("%s: the run was stopped", argument)
                               : take_pass(&(Pass){run, job, argument, .is_main = true});
    if (outcome.error && !run->settings->survives_bad_files) fail("%s", outcome.error);
    if (outcome.error && !was_asked_to_stop()) notify("%s", outcome.error);
    outcome.records = totals->records - outcome.records;
    outcome.failures = totals->failures + totals->unchecked - outcome.failures;
    run->has_failed_files |= outcome.error != NULL;
    run->is_input_empty &= !outcome.error;
    if (run->settings->survives_bad_files) buffer_add(&run->outcomes, &outcome, sizeof outcome);
}

// An earlier shard has this file. Its records may still number the later ones, and its header is not written again.
static void pass_over(Run *run, const Job *job, const char *argument) {
    bool counts = numbers_records(run->settings, job);
    run->follows_other_shard = true;
    if (!counts && (!run->settings->reading.keeps_source || run->kept.kept_shape || run->settings->writes_columnar))
        return;
    Pass pass = {run, job, .argument = argument};
    open_pass(&pass);
    RecordWalk walk = {0};
    while ((counts || !walk.records.count) && input_walk(&pass.input, &walk))
        run->records_of_other_shards += counts ? walk.records.count : 0;
    record_walk_free(&walk);
    close_pass(&pass);
}

void run_inputs(Run *run, Job job) {
    const Settings *settings = run->settings;
    if (settings->program->distribution) settings->program->distribution->distribute(settings, &job);
    else if (settings->survives_bad_files) stop_on_request();
    if (settings->companion) run->companion = companion_open(settings, settings->companion);
    FileRange own = files_of_shard(settings);
    for (int i = 0; i < own.first; i++) pass_over(run, &job, settings->files[i]);
    if (!settings->file_count) run_main_file(run, &job, "-");
    for (int i = own.first; i < own.end; i++) run_main_file(run, &job, settings->files[i]);
    run->is_input_empty &= own.end - own.first == settings->file_count;
    run->was_stopped = settings->survives_bad_files && was_asked_to_stop();
    char *fault = run->companion ? companion_close(run->companion, !run->has_failed_files) : NULL;
    if (fault && !settings->survives_bad_files) fail("%s", fault);
    if (fault) notify("%s", fault);
    run->has_failed_files |= fault != NULL;
    free(fault);
}

int run_close(Run *run) {
    for (size_t i = 0; i < run_file_count(run); i++) free(run_file_outcome(run, i)->error);
    buffer_free(&run->outcomes);
    run->report.disk_seconds = sink_close(run->output.sink);
    int status = report_finish(&run->report);
    if (run->was_stopped) {
        replacements_commit();
        end_as_asked();
    }
    return run->has_failed_files ? STATUS_TROUBLE : status;
}

int run_job(const Settings *settings, unsigned fields, Job job) {
    Run run;
    run_open(&run, settings, fields);
    run_inputs(&run, job);
    return run_close(&run);
}
