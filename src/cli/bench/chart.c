#include "cli/bench/chart.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { BARS_LEFT = 200, BARS_WIDTH = 440, CURVE_LEFT = 80, CURVE_WIDTH = 640, CURVE_HEIGHT = 260, GRID_LINES = 4 };
static const char *const COLOURS[] = {"#2b6cb0", "#d9822b", "#2f855a", "#b83280", "#6b46c1", "#718096"};
static const char *const AT_END = " text-anchor=\"end\"";

static void add_text(Chart *chart, int x, int y, const char *style, const char *text) {
    buffer_print(&chart->body, "<text x=\"%d\" y=\"%d\"%s>", x, y, style);
    for (; *text; text++)
        if (strchr("<>&", *text)) buffer_print(&chart->body, "&#%d;", *text);
        else buffer_add_char(&chart->body, *text);
    buffer_add_text(&chart->body, "</text>\n");
}

Chart chart_begin(const char *title) {
    Chart chart = {.y = CHART_MARGIN + CHART_LINE};
    add_text(&chart, CHART_MARGIN, chart.y, " font-size=\"17\" font-weight=\"bold\"", title);
    return chart;
}

void chart_add_line(Chart *chart, const char *format, ...) {
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    chart->y += CHART_LINE + 2;
    add_text(chart, CHART_MARGIN, chart->y, "", line);
}

void chart_name_group(Chart *chart, const char *name) {
    add_text(chart, CHART_MARGIN, chart->y, " font-weight=\"bold\"", name);
}

void chart_add_bar(Chart *chart, const char *label, double length, int series, const char *value) {
    int width = 1 + (int)(BARS_WIDTH * length);
    add_text(chart, BARS_LEFT - 8, chart->y, AT_END, label);
    buffer_print(&chart->body, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"14\" fill=\"%s\"/>\n", BARS_LEFT,
                 chart->y - 12, width, COLOURS[(size_t)series % (sizeof COLOURS / sizeof *COLOURS)]);
    add_text(chart, BARS_LEFT + width + 6, chart->y, "", value);
    chart->y += CHART_LINE;
}

void chart_add_curve(Chart *chart, const double *values, int count, double seconds) {
    double highest = 1;
    for (int i = 0; i < count; i++) highest = fmax(highest, values[i]);
    // The grid lines stand at round numbers.
    double unit = pow(10, floor(log10(highest / GRID_LINES))), step = unit * ceil(highest / GRID_LINES / unit);
    int bottom = chart->y + CURVE_HEIGHT;
    for (int line = 0; line <= GRID_LINES; line++) {
        char label[32];
        int y = bottom - CURVE_HEIGHT * line / GRID_LINES;
        buffer_print(&chart->body, "<path d=\"M%d %dh%d\" stroke=\"#ddd\"/>\n", CURVE_LEFT, y, CURVE_WIDTH);
        snprintf(label, sizeof label, "%.0f", step * line);
        add_text(chart, CURVE_LEFT - 8, y + 4, AT_END, label);
        snprintf(label, sizeof label, "%.5g s", seconds * line / GRID_LINES);
        add_text(chart, CURVE_LEFT + CURVE_WIDTH * line / GRID_LINES, bottom + CHART_LINE, " text-anchor=\"middle\"",
                 label);
    }
    buffer_print(&chart->body, "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"2\" points=\"", COLOURS[0]);
    for (int i = 0; i < count; i++)
        for (int edge = i; edge <= i + 1; edge++)
            buffer_print(&chart->body, "%.1f,%.1f ", CURVE_LEFT + (double)CURVE_WIDTH * edge / count,
                         bottom - CURVE_HEIGHT * values[i] / (step * GRID_LINES));
    buffer_add_text(&chart->body, "\"/>\n");
    chart->y = bottom + 2 * CHART_LINE;
}

void chart_end(Chart *chart, Buffer *out) {
    buffer_print(out,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" font-family=\"sans-serif\" "
                 "font-size=\"13\">\n"
                 "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n%.*s</svg>\n",
                 CHART_WIDTH, chart->y, (int)chart->body.size, chart->body.data);
    buffer_free(&chart->body);
}
