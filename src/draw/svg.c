#include "draw/svg.h"

#include "draw/rules.h"
#include "draw/steps.h"

typedef struct {
    Buffer *out;
    int side; // of the grid
} Svg;

static Buffer *out_of(const Canvas *canvas) { return ((const Svg *)canvas->target)->out; }

static void add_number(Buffer *out, const char *before, int number) {
    buffer_add_text(out, before);
    buffer_add(out, "-", number < 0);
    buffer_add_number(out, (uint64_t)(number < 0 ? -number : number));
}

static void add_point(Buffer *out, const char *before, Point point) {
    add_number(out, before, point.x);
    add_number(out, " ", point.y);
}

static void polygon(Canvas *canvas, const Style *style, const Point *corners, int count) {
    buffer_print(out_of(canvas), "<path class='%s' fill='#%06x' d='", style->name, (unsigned)style->colour);
    for (int i = 0; i < count; i++) add_point(out_of(canvas), i ? " " : "M", corners[i]);
    buffer_add_text(out_of(canvas), "z'/>");
}

static void disc(Canvas *canvas, const Style *style, Point centre) {
    buffer_print(out_of(canvas), "<circle class='%s' fill='#%06x' cx='%d' cy='%d' r='%d'/>", style->name,
                 (unsigned)style->colour, centre.x, centre.y, style->size);
}

static void ring(Canvas *canvas, const Style *style, Point centre, int radius) {
    buffer_print(out_of(canvas), "<circle class='%s' stroke='#%06x' stroke-width='%d' cx='%d' cy='%d' r='%d'/>",
                 style->name, (unsigned)style->colour, style->size, centre.x, centre.y, radius);
}

static void begin_stroke(Buffer *out, const Style *style) {
    buffer_print(out, "<path class='%s' stroke='#%06x' stroke-width='%d' ", style->name, (unsigned)style->colour,
                 style->size);
    if (style->dash) buffer_print(out, "stroke-dasharray='%d %d' ", style->dash, style->gap);
    buffer_add_text(out, "d='");
}

static void lines(Canvas *canvas, const Style *style, const Point (*ends)[2], int count) {
    begin_stroke(out_of(canvas), style);
    for (int i = 0; i < count; i++) {
        add_point(out_of(canvas), "M", ends[i][0]);
        add_point(out_of(canvas), " ", ends[i][1]);
    }
    buffer_add_text(out_of(canvas), "'/>");
}

static int kept_inside(int coordinate, int side) { return coordinate < 0 ? 0 : coordinate > side ? side : coordinate; }

// A curve lies between its three points, so an arrow along the edge stays inside the grid.
static void curve(Canvas *canvas, const Style *style, Point from, Point control, Point to) {
    int side = ((const Svg *)canvas->target)->side;
    control = (Point){kept_inside(control.x, side), kept_inside(control.y, side)};
    begin_stroke(out_of(canvas), style);
    add_point(out_of(canvas), "M", from);
    add_point(out_of(canvas), "Q", control);
    add_point(out_of(canvas), " ", to);
    buffer_add_text(out_of(canvas), "'/>");
}

// One element holds them all, with a position for each character.
static void add_text(Canvas *canvas, const Style *style, const Label *all, int count) {
    Buffer *out = out_of(canvas);
    buffer_print(out, "<text class='%s' fill='#%06x' font-size='%d'%s%s", style->name, (unsigned)style->colour,
                 style->size, style->is_bold ? " font-weight='bold'" : "",
                 style->is_italic ? " font-style='italic'" : "");
    for (int i = 0; i < count; i++) add_number(out, i ? " " : " x='", all[i].centre.x);
    for (int i = 0; i < count; i++) add_number(out, i ? " " : "' y='", all[i].centre.y + baseline_drop(style));
    buffer_add_text(out, "'>");
    for (int i = 0; i < count; i++) buffer_add_text(out, all[i].text);
    buffer_add_text(out, "</text>");
}

// A label of several characters needs an element of its own.
static void labels(Canvas *canvas, const Style *style, const Label *all, int count) {
    for (int first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && !all[first].text[1] && !all[end].text[1];) end++;
        add_text(canvas, style, all + first, end - first);
    }
}

void write_svg(Buffer *out, const Picture *picture) {
    int margin = margin_for(picture->variant), side = picture->geometry->size * CELL_SIDE + 2 * margin;
    buffer_print(out, "<svg viewBox='-%d -%d %d %d' fill='none' stroke-linecap='square' text-anchor='middle'>", margin,
                 margin, side, side);
    Canvas canvas = {polygon, disc, ring, lines, curve, labels, &(Svg){out, picture->geometry->size * CELL_SIDE}};
    draw_picture(&canvas, picture);
    draw_large_marks(&canvas, picture);
    buffer_add_text(out, "</svg>");
}
