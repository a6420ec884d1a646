#include "cli/bench/run.h"
#include "cli/commands.h"
#include "io/bytes/sink.h"
#include "io/fail.h"

static const Option OPTION_QUICK = {"quick", .help = "take about 2 seconds, not 20"};
static const Option OPTION_COMPARE = {"compare", .help = "set two runs saved with --json side by side"};
static const Option OPTION_SVG = {"svg", "FILE", .help = "also draw a chart", .file_role = NAMES_OUTPUT_FILE};

static void read_pair(BenchRun runs[2], const Settings *settings) {
    if (settings->file_count != 2) fail("--compare takes two files, each saved by 'lanedoku bench --json'");
    if (is_given(settings, &OPTION_JSON)) fail("--compare and --json exclude each other");
    for (int i = 0; i < 2; i++) bench_read_json(&runs[i], settings->files[i]);
    if (runs[0].workloads != runs[1].workloads || strcmp(runs[0].checksum, runs[1].checksum) != 0)
        fail("the runs have different checksums, so they did not time the same puzzles");
}

static int execute(const Settings *settings) {
    BenchRun runs[2];
    Buffer text = {0};
    if (is_given(settings, &OPTION_COMPARE)) read_pair(runs, settings), bench_write_comparison(&text, runs);
    else {
        bench_measure(runs, settings, is_given(settings, &OPTION_QUICK));
        if (is_given(settings, &OPTION_JSON)) bench_write_json(&text, runs);
        else bench_write_table(&text, runs);
    }
    sink_save(text_of(settings, &OPTION_OUTPUT), buffer_span(&text));
    if (text_of(settings, &OPTION_SVG)) {
        text.size = 0;
        bench_write_chart(&text, runs, is_given(settings, &OPTION_COMPARE) ? 2 : 1);
        sink_save(text_of(settings, &OPTION_SVG), buffer_span(&text));
    }
    buffer_free(&text);
    return STATUS_OK;
}

const Command command_bench = {
    .name = "bench",
    .operands = " [FILE...]",
    .summary = "benchmark this CPU",
    .details = "Times a fixed set of puzzles, from easy to hardest, for about 20 seconds, and verifies every\n"
               "answer. The score is the geometric mean of the rates, in thousands of puzzles a second.\n"
               "Given files, it times their puzzles instead.\n\n"
               "Examples:\n"
               "  lanedoku bench --quick --json -o best.json\n"
               "  lanedoku bench --quick --json --kernel portable -o portable.json\n"
               "  lanedoku bench --compare portable.json best.json --svg kernels.svg\n",
    .options = OPTIONS(&OPTION_QUICK, &OPTION_COMPARE, &OPTION_SVG, &OPTION_JSON, INPUT_OPTIONS, &OPTION_OUTPUT,
                       &OPTION_THREADS, KERNEL_OPTIONS),
    .run = execute};
