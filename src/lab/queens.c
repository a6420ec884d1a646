#include "lab/queens/queens.h"

#include <stdio.h>
#include <stdlib.h>

#include "io/fail.h"
#include "lab/commands.h"
#include "platform/clock.h"
#include "run/page.h"

static const Option OPTION_COUNT = {"count", .help = "print the number of placements"};
static const Option OPTION_HTML = {"html", "FILE", .help = "also write an interactive page",
                                   .file_role = NAMES_OUTPUT_FILE};
static const Option OPTION_BOARD_FORMAT = {"format", "line|grid", .help = "the columns (the default), or the board"};

enum { MOST_QUEENS = 1000000, MOST_DRAWN = 1000, MOST_ON_PAGE = 32 };

static const char PAGE[] = {
#include "queens.html.inc"
};

static int read_size(const Settings *settings) {
    if (settings->file_count != 1) fail("queens needs the board's size, as in 'lanedoku-lab queens 8'");
    const char *text = settings->files[0];
    long size = consists_of(span_of(text), "0123456789") ? strtol(text, NULL, 10) : 0;
    int most = is_given(settings, &OPTION_COUNT)           ? MOST_COUNTED_QUEENS
               : is_given(settings, &OPTION_HTML)          ? MOST_ON_PAGE
               : number_of(settings, &OPTION_BOARD_FORMAT) ? MOST_DRAWN
                                                           : MOST_QUEENS;
    if (size < 1 || size > most) fail("the size must be a whole number from 1 to %d here, not '%s'", most, text);
    return (int)size;
}

static void show_progress(void *context, double share) {
    Report *report = context;
    char text[64];
    if (!share || !report_is_due(report)) return;
    snprintf(text, sizeof text, "%.0f%%, %.0f s left", 100 * share,
             (clock_seconds() - report->started) * (1 - share) / share);
    notify_in_place(text);
}

static void write_count(Buffer *out, const Settings *settings, int size) {
    Report report;
    report_start(&report, settings);
    buffer_add_number(out, count_queens(size, options_threads(&settings->engine),
                                        report.is_interactive ? show_progress : NULL, &report));
    buffer_add_char(out, '\n');
    if (report.shown) notify("counted in %.3g s", clock_seconds() - report.started);
}

static void write_placement(Buffer *out, Format format, int size) {
    for (int row = 0; row < size; row++)
        if (format == FORMAT_LINE) buffer_print(out, "%d%c", queen_column(size, row) + 1, row < size - 1 ? ' ' : '\n');
        else
            for (int column = 0; column < size; column++)
                buffer_print(out, "%c%c", column == queen_column(size, row) ? 'Q' : '.',
                             column < size - 1 ? ' ' : '\n');
}

static int execute(const Settings *settings) {
    int size = read_size(settings);
    bool has_result = is_given(settings, &OPTION_COUNT) || (size != 2 && size != 3);
    Buffer text = {0};
    if (is_given(settings, &OPTION_HTML)) {
        buffer_add_number(&text, (uint64_t)size);
        page_save(text_of(settings, &OPTION_HTML), PAGE, buffer_span(&text));
        text.size = 0;
    }
    if (is_given(settings, &OPTION_COUNT)) write_count(&text, settings, size);
    else if (has_result) write_placement(&text, (Format)number_of(settings, &OPTION_BOARD_FORMAT), size);
    else buffer_add_text(&text, "none\n");
    sink_save(text_of(settings, &OPTION_OUTPUT), buffer_span(&text));
    buffer_free(&text);
    return has_result ? STATUS_OK : STATUS_RECORD_FAILED;
}

const Command command_queens = {
    .name = "queens",
    .operands = " N",
    .summary = "place N queens so that none attacks another, or count the ways",
    .details = "Prints the column of each row's queen, from 1, or none. --format grid draws the board.\n\n"
               "Examples:\n"
               "  lanedoku-lab queens 8 --format grid --html queens.html\n"
               "  lanedoku-lab queens 12 --count\n",
    .options = OPTIONS(&OPTION_COUNT, &OPTION_HTML, &OPTION_OUTPUT, &OPTION_BOARD_FORMAT, &OPTION_THREADS),
    .run = execute};
