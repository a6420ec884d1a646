// Each puzzle runs as several isomorphs, and under a random method as often again with other seeds. A method respects
// the puzzle's symmetries if the isomorphs spread its work no more than the seeds do.
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "batch/solve.h"
#include "grid/isomorph.h"
#include "io/fail.h"
#include "io/json_writer.h"
#include "lab/commands.h"
#include "lab/methods/method.h"
#include "platform/clock.h"

static const Option OPTION_NUMBER = {"number",
                                     "N",
                                     .help = "take the first N puzzles (default 10)",
                                     .letter = 'n',
                                     .most = UINT64_MAX,
                                     .default_number = 10};
static const Option OPTION_COPIES = {
    "copies", "N", .help = "run N isomorphs of each (default 4)", .least = 1, .most = UINT32_MAX, .default_number = 4};
static const Option OPTION_SVG = {"svg", "FILE", .help = "also draw a chart", .file_role = NAMES_OUTPUT_FILE};

enum { MOST_RUNS = 1 << 24 };

static lanedoku_verdict solve_by_engine(Attempt *attempt) {
    uint8_t verdict;
    Batch batch = {LANEDOKU_VALUES, 1, attempt->grid, 0, 1, attempt->grid, .verdicts = &verdict};
    must_succeed(batch_solve(&(lanedoku_options){.threads = 1}, &batch));
    attempt->work = batch.guesses;
    return (lanedoku_verdict)verdict;
}

static const Method ENGINE = {"lanedoku", "guesses", solve_by_engine, 1, false};

typedef struct {
    bool is_solved;
    double seconds, work;
} Trial;

typedef struct {
    const Method *method;
    double solved, seconds, work; // a share, a mean and a median
    double isomorph_spread, seed_spread;
} Row;

static Trial run_once(const Settings *settings, const Method *method, const char *puzzle, size_t number,
                      bool is_isomorph) {
    Attempt attempt = {.stops_at_first = true,
                       .random = random_stream(settings->seed, 2 * number + is_isomorph),
                       .budget = number_of(settings, &OPTION_BUDGET)};
    memcpy(attempt.grid, puzzle, CELLS);
    if (is_isomorph) shuffle_values(&attempt.random, attempt.grid);
    double began = thread_seconds();
    bool is_solved = method_run(method, &attempt) == LANEDOKU_UNIQUE;
    return (Trial){is_solved, thread_seconds() - began, (double)attempt.work};
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *numbers, size_t count) {
    qsort(numbers, count, sizeof *numbers, compare_numbers);
    return (numbers[count / 2] + numbers[(count - 1) / 2]) / 2;
}

// For each puzzle that was solved at least once, this takes (most work + 1) / (least work + 1). It returns the median
// of these, or 0 if there are none.
static double spread_of(const Trial *trials, size_t puzzles, size_t copies, double *scratch) {
    size_t count = 0;
    for (size_t i = 0; i < puzzles; i++) {
        double least = INFINITY, most = 0;
        bool was_solved = false;
        for (const Trial *trial = trials + i * copies; trial < trials + (i + 1) * copies; trial++) {
            least = fmin(least, trial->work);
            most = fmax(most, trial->work);
            was_solved |= trial->is_solved;
        }
        if (was_solved) scratch[count++] = (most + 1) / (least + 1);
    }
    return count ? median(scratch, count) : 0;
}

static Row measure(const Run *run, const Method *method, const Buffer *values, size_t copies) {
    size_t puzzles = values->size / CELLS, count = puzzles * copies, total = method->is_random ? 2 * count : count;
    Trial *trials = must_have(calloc(total, sizeof *trials));
    double *scratch = must_have(calloc(count, sizeof *scratch));
    if (run->report.is_interactive) notify_in_place(method->name);
#pragma omp parallel for schedule(dynamic) num_threads(options_threads(&run->settings->engine))
    for (size_t i = 0; i < total; i++) {
        size_t number = i < count ? i : i - count;
        trials[i] = run_once(run->settings, method, values->data + number / copies * CELLS, number, i < count);
    }
    Row row = {method, .seed_spread = method->is_random ? spread_of(trials + count, puzzles, copies, scratch) : 0};
    row.isomorph_spread = spread_of(trials, puzzles, copies, scratch);
    for (size_t i = 0; i < count; i++) {
        row.solved += trials[i].is_solved;
        row.seconds += trials[i].seconds;
        scratch[i] = trials[i].work;
    }
    row.solved /= (double)count;
    row.seconds /= (double)count;
    row.work = median(scratch, count);
    free(trials);
    free(scratch);
    return row;
}

static void write_table(Buffer *out, const Row *rows, int count, size_t puzzles, size_t copies) {
    buffer_print(out,
                 "%zu puzzles, %zu isomorphs of each, to the first solution. A spread is most work over least.\n\n",
                 puzzles, copies);
    buffer_print(out, "%-10s %7s %11s %12s %-14s %10s %7s\n%-10s %7s %11s %12s %-14s %10s %7s\n", "", "", "", "median",
                 "", "spread by", "by", "method", "solved", "ms each", "work", "", "isomorph", "seed");
    for (const Row *row = rows; row < rows + count; row++) {
        buffer_print(out, "%-10s %6.0f%% %11.3f %12.0f %-14s", row->method->name, 100 * row->solved,
                     1000 * row->seconds, row->work, row->method->unit);
        for (int i = 0; i < 2; i++) {
            double spread = i ? row->seed_spread : row->isomorph_spread;
            if (spread) buffer_print(out, " %*.1f", i ? 7 : 10, spread);
            else buffer_print(out, " %*s", i ? 7 : 10, "-");
        }
        buffer_add_char(out, '\n');
    }
}

static void write_json(Buffer *out, const Row *rows, int count, size_t puzzles, size_t copies) {
    json_begin_object(out, NULL);
    json_add_count(out, "puzzles", puzzles);
    json_add_count(out, "copies", copies);
    json_begin_array(out, "methods");
    for (const Row *row = rows; row < rows + count; row++) {
        json_begin_object(out, NULL);
        json_add_string(out, "method", row->method->name);
        json_add_real(out, "solved", "%g", row->solved);
        json_add_real(out, "seconds", "%g", row->seconds);
        json_add_real(out, "work", "%.0f", row->work);
        json_add_string(out, "unit", row->method->unit);
        json_add_real(out, "isomorph_spread", "%g", row->isomorph_spread ? row->isomorph_spread : NAN);
        json_add_real(out, "seed_spread", "%g", row->seed_spread ? row->seed_spread : NAN);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_line(out);
}

enum { LABEL_WIDTH = 100, PANEL_WIDTH = 250, BAR_WIDTH = 160, FIRST_ROW_Y = 52, ROW_HEIGHT = 24 };

static void draw_bar(Buffer *out, int panel, int y, double length, double value, const char *unit) {
    int x = LABEL_WIDTH + PANEL_WIDTH * panel, width = 1 + (int)(BAR_WIDTH * fmax(0, fmin(1, length)));
    buffer_print(
        out,
        "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"14\" fill=\"#2b6cb0\"/><text x=\"%d\" y=\"%d\">%.*f%s</text>\n",
        x, y - 12, width, x + width + 6, y,
        value >= 10 || !panel ? 0
        : value >= 0.1        ? 1
                              : 3,
        value, unit);
}

static void save_chart(const char *path, const Row *rows, int count) {
    static const char *const titles[] = {"Solved", "Time a puzzle (log)", "Work spread by isomorph (log)",
                                         "Work spread by seed (log)"};
    Buffer out = {0};
    buffer_print(&out,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"1100\" height=\"%d\" font-family=\"sans-serif\" "
                 "font-size=\"13\">\n"
                 "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
                 FIRST_ROW_Y + ROW_HEIGHT * count);
    for (int panel = 0; panel < 4; panel++)
        buffer_print(&out, "<text x=\"%d\" y=\"24\" font-weight=\"bold\">%s</text>\n",
                     LABEL_WIDTH + PANEL_WIDTH * panel, titles[panel]);
    for (int i = 0, y = FIRST_ROW_Y; i < count; i++, y += ROW_HEIGHT) {
        buffer_print(&out, "<text x=\"92\" y=\"%d\" text-anchor=\"end\">%s</text>\n", y, rows[i].method->name);
        draw_bar(&out, 0, y, rows[i].solved, 100 * rows[i].solved, "%");
        draw_bar(&out, 1, y, log10(rows[i].seconds * 1e6) / 7, 1000 * rows[i].seconds, " ms");
        for (int panel = 2; panel < 4; panel++) {
            double spread = panel == 2 ? rows[i].isomorph_spread : rows[i].seed_spread;
            if (spread) draw_bar(&out, panel, y, log10(spread) / 3, spread, "&#215;");
        }
    }
    buffer_add_text(&out, "</svg>\n");
    sink_save(path, buffer_span(&out));
    buffer_free(&out);
}

static int execute(const Settings *settings) {
    size_t copies = number_of(settings, &OPTION_COPIES);
    Run run;
    Buffer values = {0}, text = {0};
    announce_seed(settings);
    run_open(&run, settings, 0);
    read_puzzles(&run, number_of(settings, &OPTION_NUMBER), &values);
    size_t puzzles = values.size / CELLS;
    if (!puzzles) fail("there is no puzzle to compare the methods on");
    if (puzzles > MOST_RUNS / copies) fail("-n times --copies may be at most %d", MOST_RUNS);
    Row rows[METHOD_COUNT + 1];
    int count = 0;
    for (const Method *method = METHODS; method < METHODS + METHOD_COUNT; method++)
        if (method->solve) rows[count++] = measure(&run, method, &values, copies);
    rows[count++] = measure(&run, &ENGINE, &values, copies);
    if (run.report.is_interactive) notify_in_place("");
    (is_given(settings, &OPTION_JSON) ? write_json : write_table)(&text, rows, count, puzzles, copies);
    sink_write(run.output.sink, buffer_span(&text));
    run.report.totals.records = puzzles;
    int status = run_close(&run);
    if (is_given(settings, &OPTION_SVG)) save_chart(text_of(settings, &OPTION_SVG), rows, count);
    buffer_free(&values);
    buffer_free(&text);
    return status;
}

const Command command_compare = {
    .name = "compare",
    .operands = " [FILE...]",
    .summary = "set every method beside the main engine",
    .details = "Runs every method on isomorphs of the first puzzles, and prints the share solved, the time, and\n"
               "how much the work varies over isomorphs and over seeds.\n\n"
               "Examples:\n"
               "  lanedoku-lab compare -n 3 --seed 1 --svg methods.svg corpora/easy.txt\n",
    .options = OPTIONS(&OPTION_NUMBER, &OPTION_COPIES, &OPTION_BUDGET, &OPTION_SVG, &OPTION_JSON, &OPTION_SEED,
                       INPUT_OPTIONS, &OPTION_OUTPUT, &OPTION_THREADS),
    .reading = {.refuses_pencilmarks = true},
    .run = execute};
