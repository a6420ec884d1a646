#include "run/run.h"

#include <unistd.h>

#include "io/bytes/columnar.h"
#include "io/fail.h"
#include "platform/system/system.h"
#include "run/columnar_input.h"
#include "run/pipeline.h"
#include "run/shard.h"

// Lanes drain at the end of every chunk, so it should hold many times their number.
enum { CHUNK_SIZE = 1 << 20 };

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
    if (is_given(settings, &OPTION_SHARD) && settings->file_count > 1)
        fail("--shard takes one file, since the parts of several would not join in order");
    for (int i = 0; i < settings->file_count; i++) source_check(settings->files[i], settings->reading.geometry);
    run->output.sink = open_output(settings, fields);
    if (settings->shard) run->output.fields = fields; // The first shard has written the header.
    output_start_table(&run->output, fields);
}

static bool is_output(const Settings *settings, const char *argument) {
    const char *output = text_of(settings, &OPTION_OUTPUT);
    return output && are_one_regular_file(output, strcmp(argument, "-") ? argument : "/dev/stdin");
}

void run_file(Run *run, const Job *job, const char *argument) {
    Settings for_file = *run->settings;
    const Settings *settings = &for_file;
    if (run->report.is_interactive && !strcmp(argument, "-") && is_terminal(STDIN_FILENO))
        notify("reading puzzles from the keyboard; Ctrl-D ends");
    Input input = {.records_before = run->report.totals.records,
                   .is_output = is_output(settings, argument),
                   .kept_fields = added_fields(run->fields)};
    source_open(&input.source, argument, settings->reading.geometry);
    if (input.is_output && settings->reading.keeps_source && (input.source.is_array || input.source.is_archive))
        fail("%s: its records cannot be written back as they are, so the output must not replace it", argument);
    if (settings->reading.layout == INPUT_NPY && !input.source.is_array)
        fail("%s: this is not a .npy file", input.source.name);
    bool skips_puzzles = input.source.is_columnar && request_columns(&input, settings, &for_file.reading);
    input.parser = parser_new(&settings->reading, &run->kept);
    input.splitter = splitter_start(&input.source, job->chunk_size ? job->chunk_size : CHUNK_SIZE);
    bool numbers_records = job->numbers_records || settings->format == FORMAT_CSV || settings->format == FORMAT_JSONL ||
                           is_given(settings, &OPTION_SEED);
    if (is_given(settings, &OPTION_SHARD)) narrow_to_shard(&input, settings, numbers_records);
    pipeline_run(settings, job, &input, &run->output, &run->report);
    Note other_puzzles = {run->report.totals.records - input.records_before, 1};
    if (skips_puzzles) report_notes(&run->report, argument, (Note[NOTE_KINDS]){[NOTE_OTHER_PUZZLES] = other_puzzles});
    run->is_input_empty &= !input.ends_early && !parser_dialect(input.parser)->has_record;
    run->kept.kept_header = parser_dialect(input.parser)->kept_header;
    run->kept.kept_shape = parser_dialect(input.parser)->kept_shape;
    parser_free(input.parser);
    splitter_free(&input.splitter);
    source_close(&input.source);
}

void run_inputs(Run *run, Job job) {
    const Settings *settings = run->settings;
    if (settings->program->distribution) settings->program->distribution->distribute(settings, &job);
    if (!settings->file_count) run_file(run, &job, "-");
    for (int i = 0; i < settings->file_count; i++) run_file(run, &job, settings->files[i]);
}

int run_close(Run *run) {
    run->report.disk_seconds = sink_close(run->output.sink);
    return report_finish(&run->report);
}

int run_job(const Settings *settings, unsigned fields, Job job) {
    Run run;
    run_open(&run, settings, fields);
    run_inputs(&run, job);
    return run_close(&run);
}
