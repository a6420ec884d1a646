#include "draw/pages.h"

#include <math.h>
#include <stdlib.h>

#include "io/fail.h"
#include "platform/system/system.h"

#ifdef HAVE_CAIRO
#include <cairo-pdf.h>
#include <cairo-svg.h>

// cairo is loaded only when it is needed, so it is called through this table.
// clang-format off
#define CAIRO_FUNCTIONS(X) \
    X(arc) X(create) X(curve_to) X(destroy) X(fill) X(image_surface_create) X(line_to) X(move_to) X(new_path) X(paint) \
    X(pdf_surface_create_for_stream) X(restore) X(save) X(scale) X(select_font_face) X(set_dash) X(set_font_size) \
    X(set_line_cap) X(set_line_width) X(set_source_rgb) X(show_page) X(show_text) X(status) X(status_to_string) \
    X(stroke) X(surface_destroy) X(surface_finish) X(surface_status) X(surface_write_to_png_stream) \
    X(svg_surface_create_for_stream) X(text_extents) X(translate)
// clang-format on

static struct {
#define DECLARE(name) __typeof__(cairo_##name) *name;
    CAIRO_FUNCTIONS(DECLARE)
} cairo;

static void *load(const char *name) {
    void *function = find_shared_function("libcairo", 2, name);
    if (!function) fail("print needs the cairo library; Debian's package is libcairo2");
    return function;
}

void pages_require(void) {
#define LOAD(name) cairo.name = load("cairo_" #name);
    CAIRO_FUNCTIONS(LOAD)
}

static const double PIXELS_A_POINT = 200.0 / 72;

struct Pages {
    PageFormat format;
    Buffer *out;
    cairo_surface_t *surface;
    cairo_t *context;
};

static cairo_status_t add_bytes(void *out, const unsigned char *bytes, unsigned size) {
    buffer_add(out, bytes, size);
    return CAIRO_STATUS_SUCCESS;
}

static void check(cairo_status_t status) {
    if (status == CAIRO_STATUS_INVALID_STRING) fail("the title is not UTF-8 text");
    if (status) fail("cannot draw the page: %s", cairo.status_to_string(status));
}

static void use_style(cairo_t *context, const Style *style) {
    cairo.set_source_rgb(context, (style->colour >> 16) / 255.0, (style->colour >> 8 & 255) / 255.0,
                         (style->colour & 255) / 255.0);
    cairo.set_line_width(context, style->size);
    cairo.set_dash(context, (double[]){style->dash, style->gap}, style->dash ? 2 : 0, 0);
    cairo.select_font_face(context, "sans-serif", style->is_italic ? CAIRO_FONT_SLANT_ITALIC : CAIRO_FONT_SLANT_NORMAL,
                           style->is_bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo.set_font_size(context, style->size);
    cairo.new_path(context);
}

Pages *pages_open(PageFormat format, double width, double height, Buffer *out) {
    Pages *pages = must_have(malloc(sizeof *pages));
    cairo_surface_t *surface =
        format == PAGES_AS_PDF  ? cairo.pdf_surface_create_for_stream(add_bytes, out, width, height)
        : format == PAGE_AS_SVG ? cairo.svg_surface_create_for_stream(add_bytes, out, width, height)
                                : cairo.image_surface_create(CAIRO_FORMAT_RGB24, (int)(width * PIXELS_A_POINT),
                                                             (int)(height * PIXELS_A_POINT));
    *pages = (Pages){format, out, surface, cairo.create(surface)};
    if (format == PAGE_AS_PNG) cairo.scale(pages->context, PIXELS_A_POINT, PIXELS_A_POINT);
    cairo.set_line_cap(pages->context, CAIRO_LINE_CAP_SQUARE);
    cairo.set_source_rgb(pages->context, 1, 1, 1);
    if (format != PAGES_AS_PDF) cairo.paint(pages->context);
    return pages;
}

void pages_end_page(Pages *pages) {
    if (pages->format == PAGES_AS_PDF) cairo.show_page(pages->context);
    check(cairo.status(pages->context));
}

void pages_close(Pages *pages) {
    if (pages->format == PAGE_AS_PNG) check(cairo.surface_write_to_png_stream(pages->surface, add_bytes, pages->out));
    cairo.destroy(pages->context);
    cairo.surface_finish(pages->surface);
    check(cairo.surface_status(pages->surface));
    cairo.surface_destroy(pages->surface);
    free(pages);
}

static double width_of(cairo_t *context, const char *text) {
    cairo_text_extents_t extents;
    cairo.text_extents(context, text, &extents);
    return extents.x_advance;
}

void pages_text(Pages *pages, const Style *style, double x, double baseline, Alignment alignment, double most_width,
                const char *text) {
    use_style(pages->context, style);
    double width = width_of(pages->context, text);
    if (width > most_width) cairo.set_font_size(pages->context, style->size * most_width / width);
    cairo.move_to(pages->context, x - width_of(pages->context, text) * alignment / 2, baseline);
    cairo.show_text(pages->context, text);
}

// ---- The canvas

static void polygon(Canvas *canvas, const Style *style, const Point *corners, int count) {
    use_style(canvas->target, style);
    for (int i = 0; i < count; i++) cairo.line_to(canvas->target, corners[i].x, corners[i].y);
    cairo.fill(canvas->target);
}

static void disc(Canvas *canvas, const Style *style, Point centre) {
    use_style(canvas->target, style);
    cairo.arc(canvas->target, centre.x, centre.y, style->size, 0, 2 * M_PI);
    cairo.fill(canvas->target);
}

static void lines(Canvas *canvas, const Style *style, const Point (*ends)[2], int count) {
    use_style(canvas->target, style);
    for (int i = 0; i < count; i++) {
        cairo.move_to(canvas->target, ends[i][0].x, ends[i][0].y);
        cairo.line_to(canvas->target, ends[i][1].x, ends[i][1].y);
    }
    cairo.stroke(canvas->target);
}

// cairo has only cubic curves, whose two controls lie two thirds of the way to the quadratic one's.
static void curve(Canvas *canvas, const Style *style, Point from, Point control, Point to) {
    use_style(canvas->target, style);
    cairo.move_to(canvas->target, from.x, from.y);
    cairo.curve_to(canvas->target, (from.x + 2.0 * control.x) / 3, (from.y + 2.0 * control.y) / 3,
                   (to.x + 2.0 * control.x) / 3, (to.y + 2.0 * control.y) / 3, to.x, to.y);
    cairo.stroke(canvas->target);
}

static void labels(Canvas *canvas, const Style *style, const Label *all, int count) {
    use_style(canvas->target, style);
    for (const Label *label = all; label < all + count; label++) {
        cairo.move_to(canvas->target, label->centre.x - width_of(canvas->target, label->text) / 2,
                      label->centre.y + baseline_drop(style));
        cairo.show_text(canvas->target, label->text);
    }
}

void pages_picture(Pages *pages, const Picture *picture, double x, double y, double side) {
    double scale = side / (picture->geometry->size * CELL_SIDE);
    cairo.save(pages->context);
    cairo.translate(pages->context, x, y);
    cairo.scale(pages->context, scale, scale);
    draw_picture(&(Canvas){polygon, disc, lines, curve, labels, pages->context}, picture);
    cairo.restore(pages->context);
}
#endif
