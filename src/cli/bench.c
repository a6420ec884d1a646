#include <signal.h>
#include <stdlib.h>

#include "cli/bench/run.h"
#include "cli/commands.h"
#include "io/bytes/sink.h"
#include "io/fail.h"
#include "platform/system/system.h"

static const Option OPTION_QUICK = {"quick", .help = "take about 2 seconds, not 20"};
static const Option OPTION_PER_CORE = {"per-core", .help = "give each CPU a one-thread score of its own"};
static const Option OPTION_STRESS = {"stress", "SECONDS", .help = "load every CPU for that long, and plot the rate"};
static const Option OPTION_COMPARE = {"compare", .help = "set runs saved with --json side by side"};
static const Option OPTION_SVG = {"svg", "FILE", .help = "also draw a chart", .file_role = NAMES_OUTPUT_FILE};

static void warn_if_unlike(const Settings *settings, int index, const char *what, const char *first,
                           const char *other) {
    if (strcmp(first, other) != 0 && !settings->is_quiet)
        notify("note: A has %s %s and %s has %s, so their ratio is not that of the CPUs alone", what, first,
               run_letter(index).text, other);
}

static void compare(const Settings *settings, Buffer *text, Buffer *chart) {
    int count = settings->file_count;
    if (count < 2) fail("--compare takes two files or more, each saved by 'lanedoku bench --json'");
    BenchRun *runs = must_have(calloc((size_t)count, sizeof *runs));
    for (int i = 0; i < count; i++) {
        bench_read_json(&runs[i], settings->files[i]);
        if (runs[0].workloads != runs[i].workloads || strcmp(runs[0].checksum, runs[i].checksum) != 0)
            fail("the runs have different checksums, so they did not time the same puzzles: %s and %s",
                 settings->files[0], settings->files[i]);
    }
    for (int i = 1; i < count; i++) {
        warn_if_unlike(settings, i, "lanedoku", runs[0].version, runs[i].version);
        warn_if_unlike(settings, i, "the kernel", runs[0].kernel, runs[i].kernel);
    }
    bench_write_comparison(text, runs, count);
    bench_write_chart(chart, runs, count);
    free(runs);
}

// Returns whether every answer was right.
static bool measure(const Settings *settings, Buffer *text, Buffer *chart) {
    BenchRun run;
    Workload workloads[BUILT_IN_WORKLOADS] = {0};
    bool is_quick = is_given(settings, &OPTION_QUICK), is_right = true;
    bench_prepare(&run, workloads, settings);
    if (is_given(settings, &OPTION_STRESS))
        is_right = bench_stress(&run, workloads, settings, seconds_of(settings, &OPTION_STRESS), text, chart);
    else if (is_given(settings, &OPTION_PER_CORE)) bench_per_core(&run, workloads, settings, is_quick, text, chart);
    else {
        bench_measure(&run, workloads, settings, is_quick);
        if (is_given(settings, &OPTION_JSON)) bench_write_json(text, &run);
        else bench_write_table(text, &run);
        bench_write_chart(chart, &run, 1);
    }
    for (int index = 0; index < run.workloads; index++) workload_free(&workloads[index]);
    return is_right;
}

static int execute(const Settings *settings) {
    refuse_together(settings, &OPTION_COMPARE, &OPTION_JSON);
    refuse_together(settings, &OPTION_COMPARE, &OPTION_STRESS);
    refuse_together(settings, &OPTION_COMPARE, &OPTION_PER_CORE);
    refuse_together(settings, &OPTION_STRESS, &OPTION_PER_CORE);
    refuse_together(settings, &OPTION_STRESS, &OPTION_QUICK);
    refuse_together(settings, &OPTION_PER_CORE, &OPTION_THREADS);
    Buffer text = {0}, chart = {0};
    bool is_right = true;
    if (is_given(settings, &OPTION_COMPARE)) compare(settings, &text, &chart);
    else is_right = measure(settings, &text, &chart);
    sink_save(text_of(settings, &OPTION_OUTPUT), buffer_span(&text));
    if (text_of(settings, &OPTION_SVG)) sink_save(text_of(settings, &OPTION_SVG), buffer_span(&chart));
    buffer_free(&text);
    buffer_free(&chart);
    if (is_right && was_asked_to_stop()) end_by_signal(SIGINT); // A stress test that was cut short has not passed.
    return is_right ? STATUS_OK : STATUS_RECORD_FAILED;
}

const Command command_bench = {
    .name = "bench",
    .operands = " [FILE...]",
    .summary = "benchmark this CPU",
    .details = "Times a fixed set of puzzles, from easy to hardest, for about 20 seconds, and verifies every\n"
               "answer. The score is the geometric mean of the rates, in thousands of puzzles a second.\n"
               "Given files, it times their puzzles instead. --per-core takes 3 seconds for each CPU, and\n"
               "--stress exits with 1 and names the CPU if an answer is wrong.\n\n"
               "Examples:\n"
               "  lanedoku bench --quick --json -o best.json\n"
               "  lanedoku bench --quick --json --kernel portable -o portable.json\n"
               "  lanedoku bench --compare portable.json best.json --svg kernels.svg\n",
    .options = OPTIONS(&OPTION_QUICK, &OPTION_PER_CORE, &OPTION_STRESS, &OPTION_COMPARE, &OPTION_SVG, &OPTION_JSON,
                       INPUT_OPTIONS, &OPTION_OUTPUT, &OPTION_THREADS, KERNEL_OPTIONS),
    .run = execute};
