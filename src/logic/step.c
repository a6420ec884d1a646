#include "logic/step.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void step_begin(Step *step, lanedoku_technique technique, int rating) {
    if (step->removes_any) memset(step->removed, 0, sizeof step->removed);
    step->technique = technique;
    step->rating = rating;
    step->cell = step->digit = 0;
    step->removes_any = false;
    if (!step->reason) return;
    memset(step->pattern, 0, sizeof step->pattern);
    memset(step->ruled_out, 0, sizeof step->ruled_out);
    step->houses = 0;
    *step->reason = 0;
    step->name = step->notation = NULL;
    step->links = NULL;
    step->link_count = 0;
}

bool step_remove(Step *step, const CandidateGrid *grid, Cells cells, unsigned digits) {
    EACH_CELL (cell, cells) step->removes_any |= (step->removed[cell] |= grid->candidates[cell] & digits) != 0;
    return step->removes_any;
}

void step_mark(Step *step, const CandidateGrid *grid, Cells cells, unsigned digits) {
    if (!step->reason) return;
    EACH_CELL (cell, cells) step->pattern[cell] |= grid->candidates[cell] & digits;
}

void step_rest_on(Step *step, const CandidateGrid *grid, Cells cells, unsigned digits) {
    if (!step->reason) return;
    EACH_CELL (cell, cells)
        if (!grid->values[cell]) step->ruled_out[cell] |= digits & ALL_DIGITS & ~grid->candidates[cell];
}

void step_rest_on_house(Step *step, const CandidateGrid *grid, int house, unsigned digits) {
    if (step->reason) step_rest_on(step, grid, cells_at(house, grid->open[house]), digits);
}

// Of the cells that hold a digit, the one that rules it out in most of `unexplained`, or -1. Among equals, one in the
// step's houses is easier to see.
static int best_cause(const Step *step, Cells holding, Cells unexplained) {
    int best = -1, most = 0;
    EACH_CELL (cell, holding) {
        Cells explained = unexplained & peers_of(cell);
        if (!any_cell(explained)) continue;
        int worth = 2 * count_cells(explained) + ((houses_of(cell) & step->houses) != 0);
        if (worth <= most) continue;
        most = worth;
        best = cell;
    }
    return best;
}

void step_find_causes(const Step *step, const CandidateGrid *grid, uint8_t is_cause[CELLS]) {
    Cells unexplained[DIGITS] = {0}, with_value[DIGITS + 1] = {0};
    for (int cell = 0; cell < CELLS; cell++) {
        with_value[grid->values[cell]] |= only_cell(cell);
        EACH_DIGIT (d, step->ruled_out[cell]) unexplained[d] |= only_cell(cell);
    }
    memset(is_cause, 0, CELLS);
    for (int d = 0; d < DIGITS; d++)
        for (int cell; any_cell(unexplained[d]) && (cell = best_cause(step, with_value[d + 1], unexplained[d])) >= 0;) {
            is_cause[cell] = 1;
            unexplained[d] &= ~peers_of(cell);
        }
}

void step_apply(const Step *step, CandidateGrid *grid) {
    for (int start = 0; start < CELLS && step->removes_any; start += 8) {
        int first = start + 8 > CELLS ? CELLS - 8 : start;
        EACH_DIGIT (at, vector_mask((GroupVector)(load_groups(step->removed + first) != 0)))
            grid_remove(grid, first + (int)at, step->removed[first + at]);
    }
    if (step->digit) grid_place(grid, step->cell, step->digit);
}

__attribute__((format(printf, 2, 3))) static void append(char *reason, const char *format, ...) {
    size_t size = strlen(reason);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason + size, REASON_SIZE - size, format, arguments);
    va_end(arguments);
}

static const char *after_item(int items_left, const char *conjunction) {
    return items_left > 1 ? ", " : items_left ? conjunction : "";
}

static void append_cells(char *reason, Cells cells) {
    int left = count_cells(cells);
    EACH_CELL (cell, cells) append(reason, "r%dc%d%s", CELL_NAME(cell), after_item(--left, " and "));
}

static void append_digits(char *reason, unsigned digits, const char *conjunction) {
    int left = count_digits(digits);
    EACH_DIGIT (d, digits) append(reason, "%u%s", d + 1, after_item(--left, conjunction));
}

// All of one kind.
static unsigned append_houses(char *reason, unsigned houses) {
    int kind = __builtin_ctz(houses) / 9;
    append(reason, "%s%s ", house_kind_name(9 * kind), is_single(houses) ? "" : "s");
    append_digits(reason, houses >> 9 * kind, " and ");
    return houses;
}

// Returns the houses that it names.
static uint32_t say_list(char *text, const char *format, va_list arguments) {
    uint32_t houses = 0;
    while (text && *format) {
        int plain = (int)strcspn(format, "%");
        append(text, "%.*s", plain, format);
        if (!format[plain]) break;
        char kind = format[plain + 1];
        format += plain + 2;
        if (kind == 's') append(text, "%s", va_arg(arguments, const char *));
        else if (kind == 'c') append_cells(text, only_cell(va_arg(arguments, int)));
        else if (kind == 'C') append_cells(text, *va_arg(arguments, const Cells *));
        else if (kind == 'h') houses |= append_houses(text, 1U << va_arg(arguments, int));
        else if (kind == 'H') houses |= append_houses(text, va_arg(arguments, unsigned));
        else append_digits(text, va_arg(arguments, unsigned), kind == 'd' ? " and " : " or ");
    }
    return houses;
}

void say(char *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_list(text, format, arguments);
    va_end(arguments);
}

bool step_say(Step *step, const char *format, ...) {
    if (!step->reason) return true;
    va_list arguments;
    va_start(arguments, format);
    step->houses |= say_list(step->reason, format, arguments);
    va_end(arguments);
    return true;
}
