#include "draw/svg.h"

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
    buffer_print(canvas->target, "<path class='%s' fill='#%06x' d='", style->name, (unsigned)style->colour);
    for (int i = 0; i < count; i++) add_point(canvas->target, i ? " " : "M", corners[i]);
    buffer_add_text(canvas->target, "z'/>");
}

static void disc(Canvas *canvas, const Style *style, Point centre) {
    buffer_print(canvas->target, "<circle class='%s' fill='#%06x' cx='%d' cy='%d' r='%d'/>", style->name,
                 (unsigned)style->colour, centre.x, centre.y, style->size);
}

static void begin_stroke(Buffer *out, const Style *style) {
    buffer_print(out, "<path class='%s' stroke='#%06x' stroke-width='%d' ", style->name, (unsigned)style->colour,
                 style->size);
    if (style->dash) buffer_print(out, "stroke-dasharray='%d %d' ", style->dash, style->gap);
    buffer_add_text(out, "d='");
}

static void lines(Canvas *canvas, const Style *style, const Point (*ends)[2], int count) {
    begin_stroke(canvas->target, style);
    for (int i = 0; i < count; i++) {
        add_point(canvas->target, "M", ends[i][0]);
        add_point(canvas->target, " ", ends[i][1]);
    }
    buffer_add_text(canvas->target, "'/>");
}

static void curve(Canvas *canvas, const Style *style, Point from, Point control, Point to) {
    begin_stroke(canvas->target, style);
    add_point(canvas->target, "M", from);
    add_point(canvas->target, "Q", control);
    add_point(canvas->target, " ", to);
    buffer_add_text(canvas->target, "'/>");
}

// One element holds them all, with a position for each character.
static void labels(Canvas *canvas, const Style *style, const Label *all, int count) {
    Buffer *out = canvas->target;
    buffer_print(out, "<text class='%s' fill='#%06x' font-size='%d'%s%s", style->name, (unsigned)style->colour,
                 style->size, style->is_bold ? " font-weight='bold'" : "",
                 style->is_italic ? " font-style='italic'" : "");
    for (int i = 0; i < count; i++) add_number(out, i ? " " : " x='", all[i].centre.x);
    for (int i = 0; i < count; i++) add_number(out, i ? " " : "' y='", all[i].centre.y + baseline_drop(style));
    buffer_add_text(out, "'>");
    for (int i = 0; i < count; i++) buffer_add_char(out, all[i].text[0]);
    buffer_add_text(out, "</text>");
}

void write_svg(Buffer *out, const Picture *picture) {
    int side = picture->geometry->size * CELL_SIDE + 2 * PICTURE_MARGIN;
    buffer_print(out, "<svg viewBox='-%d -%d %d %d' fill='none' stroke-linecap='square' text-anchor='middle'>",
                 PICTURE_MARGIN, PICTURE_MARGIN, side, side);
    draw_picture(&(Canvas){polygon, disc, lines, curve, labels, out}, picture);
    buffer_add_text(out, "</svg>");
}
