// The parts of the benchmark's SVG charts.
#pragma once

#include "io/buffer.h"

enum { CHART_WIDTH = 760, CHART_MARGIN = 16, CHART_LINE = 18 };

// A chart grows downwards.
typedef struct {
    Buffer body;
    int y; // the baseline of the next line of text
} Chart;

Chart chart_begin(const char *title);
void chart_add_line(Chart *chart, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Names the bars that follow, in the margin of the first.
void chart_name_group(Chart *chart, const char *name);
// `length` is from 0 to 1, and `series` picks the colour.
void chart_add_bar(Chart *chart, const char *label, double length, int series, const char *value);
// Plots values at equal steps of time. The vertical axis starts at 0.
void chart_add_curve(Chart *chart, const double *values, int count, double seconds);
void chart_end(Chart *chart, Buffer *out);
