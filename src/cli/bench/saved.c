// A run as JSON. Users keep these files, so keys may be added but never changed.
#ifdef HAVE_JANSSON
#include <jansson.h>
#endif
#include <stdio.h>

#include "cli/bench/run.h"
#include "io/bytes/source.h"
#include "io/fail.h"
#include "io/json_writer.h"

enum { SAVED_FORMAT = 1, LARGEST_FILE = 1 << 20 };

static void add_workload(Buffer *out, const BenchRun *run, int index) {
    json_begin_object(out, NULL);
    json_add_string(out, "name", run->names[index]);
    json_begin_array(out, "timings");
    for (int step = 0; step < run->steps; step++) {
        json_begin_object(out, NULL);
        json_add_count(out, "threads", (uint64_t)run->threads[step]);
        json_add_real(out, "rate", "%.2f", run->timings[index][step].rate);
        json_add_real(out, "spread", "%.4f", run->timings[index][step].spread);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
}

void bench_begin_json(Buffer *out, const BenchRun *run, const char *format_key) {
    json_begin_object(out, NULL);
    json_add_count(out, format_key, SAVED_FORMAT);
    json_add_count(out, "workload_version", (uint64_t)run->workload_version);
    json_add_string(out, "version", run->version);
    json_add_string(out, "cpu", run->cpu);
    json_add_string(out, "kernel", run->kernel);
    json_add_string(out, "compiler", run->compiler);
    json_add_string(out, "checksum", run->checksum);
    json_add_string(out, "date", run->date);
    json_begin_object(out, "machine");
    json_add_string(out, "system", run->system);
    json_add_string(out, "cpu", run->cpu);
    json_add_count(out, "cpus", (uint64_t)run->cpus);
    json_end_object(out);
}

void bench_write_json(Buffer *out, const BenchRun *run) {
    bench_begin_json(out, run, "format");
    json_add_bool(out, "is_disturbed", bench_disturbance(run, (char[LABEL_SIZE]){0}));
    json_add_real(out, "cpu_share", "%.4f", run->cpu_share);
    json_add_real(out, "score_one_thread", "%.6g", bench_score(run, 0));
    json_add_real(out, "score_all_threads", "%.6g", bench_score(run, run->steps - 1));
    json_begin_array(out, "scaling");
    for (int step = 0; step < run->steps; step++) {
        json_begin_object(out, NULL);
        json_add_count(out, "threads", (uint64_t)run->threads[step]);
        json_add_real(out, "score", "%.6g", bench_score(run, step));
        json_end_object(out);
    }
    json_end_array(out);
    json_begin_array(out, "workloads");
    for (int index = 0; index < run->workloads; index++) add_workload(out, run, index);
    json_end_array(out);
    json_end_line(out);
}

#ifdef HAVE_JANSSON
static bool read_label(const json_t *object, const char *key, char *label, size_t size) {
    const char *text = json_string_value(json_object_get(object, key));
    if (!text) return false;
    snprintf(label, size, "%s", text);
    for (char *c = label; *c; c++)
        if (*c < ' ' || *c > '~') *c = '?';
    return true;
}

static bool read_workload(BenchRun *run, int index, const json_t *workload) {
    json_t *timings = json_object_get(workload, "timings");
    if (!index) run->steps = (int)json_array_size(timings);
    if (!run->steps || run->steps > MOST_STEPS) return false;
    for (int step = 0; step < run->steps; step++) {
        Timing *timing = &run->timings[index][step];
        if (json_unpack(json_array_get(timings, (size_t)step), "{s:i,s:F,s:F}", "threads", &run->threads[step], "rate",
                        &timing->rate, "spread", &timing->spread) ||
            timing->rate <= 0)
            return false;
    }
    return read_label(workload, "name", run->names[index], NAME_SIZE);
}

void bench_read_json(BenchRun *run, const char *path) {
    json_error_t error;
    Buffer text = source_read_all(path, LARGEST_FILE);
    json_t *saved = json_loadb(text.data, text.size, 0, &error), *workloads = NULL;
    buffer_free(&text);
    if (!saved) fail("%s: cannot read a saved run: %s", path, error.text);
    if (json_object_get(saved, "per_core_format") || json_object_get(saved, "stress_format"))
        fail("%s is a report of --per-core or --stress, which --compare does not take", path);
    int format = 0;
    *run = (BenchRun){0};
    bool is_sound = !json_unpack(saved, "{s:i,s:i,s:o}", "format", &format, "workload_version", &run->workload_version,
                                 "workloads", &workloads);
    if (format > SAVED_FORMAT) fail("%s was saved by a later release of lanedoku", path);
    run->workloads = (int)json_array_size(workloads);
    is_sound = is_sound && run->workloads && run->workloads <= BUILT_IN_WORKLOADS &&
               read_label(saved, "cpu", run->cpu, LABEL_SIZE) && read_label(saved, "kernel", run->kernel, LABEL_SIZE) &&
               read_label(saved, "compiler", run->compiler, LABEL_SIZE) &&
               read_label(saved, "version", run->version, LABEL_SIZE) &&
               read_label(saved, "checksum", run->checksum, LABEL_SIZE);
    for (int index = 0; is_sound && index < run->workloads; index++)
        is_sound = read_workload(run, index, json_array_get(workloads, (size_t)index));
    if (!is_sound) fail("%s is not a run saved by 'lanedoku bench --json'", path);
    // The first releases did not save these.
    read_label(saved, "date", run->date, LABEL_SIZE);
    read_label(json_object_get(saved, "machine"), "system", run->system, LABEL_SIZE);
    run->cpu_share = json_number_value(json_object_get(saved, "cpu_share"));
    json_decref(saved);
}
#else
void bench_read_json(BenchRun *run, const char *path) {
    (void)run;
    fail("%s: this build lacks JSON; rebuild with jansson (libjansson-dev)", path);
}
#endif
