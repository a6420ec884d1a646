#include "draw/pages.h"

#include <math.h>
#include <stdlib.h>

#include "draw/rules.h"
#include "io/fail.h"
#include "platform/system/system.h"

#ifdef HAVE_CAIRO
#include <cairo-pdf.h>
#include <cairo-svg.h>

// cairo is loaded only when it is needed, so it is called through this table.
// clang-format off
#define CAIRO_FUNCTIONS(X) \
    X(arc) X(create) X(curve_to) X(destroy) X(fill) X(font_options_create) X(font_options_destroy) \
    X(font_options_set_antialias) X(font_options_set_hint_metrics) X(font_options_set_hint_style) \
    X(image_surface_create) X(line_to) X(move_to) X(new_path) X(paint) X(pdf_surface_create_for_stream) \
    X(pdf_surface_set_metadata) X(restore) X(save) X(scale) X(select_font_face) X(set_dash) X(set_font_options) \
    X(set_font_size) X(set_line_cap) X(set_line_width) X(set_source_rgb) X(show_page) X(show_text) X(status) \
    X(status_to_string) X(stroke) X(surface_destroy) X(surface_finish) X(surface_status) \
    X(surface_write_to_png_stream) X(svg_surface_create_for_stream) X(svg_surface_set_document_unit) X(text_extents) \
    X(translate)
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

#define TYPEFACE "Inter" // Where it is missing, the system chooses another.
static const double PIXELS_A_POINT = 300.0 / 72, MOST_PIXELS = 1e8;
static const double THINNEST_LINE = 0.75; // points, which is what printers ask for

struct Pages {
    PageFormat format;
    Buffer *out;
    cairo_surface_t *surface;
    cairo_t *context;
    double scale; // points in a unit of what is being drawn
};

static cairo_status_t add_bytes(void *out, const unsigned char *bytes, unsigned size) {
    buffer_add(out, bytes, size);
    return CAIRO_STATUS_SUCCESS;
}

static void check(cairo_status_t status) {
    if (status == CAIRO_STATUS_INVALID_STRING) fail("the title is not UTF-8 text");
    if (status) fail("cannot draw the page: %s", cairo.status_to_string(status));
}

typedef enum { FOR_AREA, FOR_LINE, FOR_TEXT } Use;

// A book has black ink alone. Fine shapes in a light grey would break up into dots, so those get darker.
static double grey_of(const Style *style, Use use, double width) {
    double grey =
        (0.3 * (style->colour >> 16) + 0.59 * (style->colour >> 8 & 255) + 0.11 * (style->colour & 255)) / 255;
    if (grey < 0.2 || (use == FOR_TEXT && grey < 0.4)) return 0;
    return use == FOR_LINE && width < 2 ? fmin(grey, 0.5) : grey;
}

// In a small grid the thin lines cannot shrink, so the others must stay wider than those.
static double line_width(const Pages *pages, const Style *style) {
    return fmax(style->size * pages->scale, THINNEST_LINE + (fmin(style->size, 4) - 1) / 3);
}

static cairo_t *use_style(const Pages *pages, const Style *style, Use use) {
    cairo_t *context = pages->context;
    double width = line_width(pages, style), grey = grey_of(style, use, width);
    cairo.set_source_rgb(context, grey, grey, grey);
    cairo.set_line_width(context, width / pages->scale);
    cairo.set_dash(context, (double[]){style->dash, style->gap}, style->dash ? 2 : 0, 0);
    cairo.select_font_face(context, TYPEFACE, style->is_italic ? CAIRO_FONT_SLANT_ITALIC : CAIRO_FONT_SLANT_NORMAL,
                           style->is_bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo.set_font_size(context, style->size);
    cairo.new_path(context);
    return context;
}

static cairo_surface_t *new_surface(PageFormat format, double width, double height, const char *title, Buffer *out) {
    if (format == PAGE_AS_PNG) {
        if (width * height * PIXELS_A_POINT * PIXELS_A_POINT > MOST_PIXELS)
            fail("this paper is too large for a PNG; write a PDF or an SVG");
        return cairo.image_surface_create(CAIRO_FORMAT_RGB24, (int)lround(width * PIXELS_A_POINT),
                                          (int)lround(height * PIXELS_A_POINT));
    }
    if (format == PAGE_AS_SVG) {
        cairo_surface_t *surface = cairo.svg_surface_create_for_stream(add_bytes, out, width, height);
        cairo.svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
        return surface;
    }
    cairo_surface_t *surface = cairo.pdf_surface_create_for_stream(add_bytes, out, width, height);
    cairo.pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title);
    // Without a date, the same book is the same bytes.
    cairo.pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
    return surface;
}

// The system's settings are for its screen, and may give letters coloured edges.
static void ignore_screen_settings(cairo_t *context) {
    cairo_font_options_t *options = cairo.font_options_create();
    cairo.font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo.font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo.font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo.set_font_options(context, options);
    cairo.font_options_destroy(options);
}

Pages *pages_open(PageFormat format, double width, double height, const char *title, Buffer *out) {
    Pages *pages = must_have(malloc(sizeof *pages));
    cairo_surface_t *surface = new_surface(format, width, height, title, out);
    *pages = (Pages){format, out, surface, cairo.create(surface), 1};
    ignore_screen_settings(pages->context);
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

// cairo writes no resolution, so its chunk is put after the first one: 300 dots an inch are 11,811 a metre.
static void write_png(const Pages *pages) {
    enum { HEADER_SIZE = 33 };
    static const uint8_t resolution[] = {0,    0, 0, 9,    'p',  'H', 'Y',  's',  0,    0,   0x2e,
                                         0x23, 0, 0, 0x2e, 0x23, 1,   0x78, 0xa5, 0x3f, 0x76};
    Buffer plain = {0};
    check(cairo.surface_write_to_png_stream(pages->surface, add_bytes, &plain));
    buffer_add(pages->out, plain.data, HEADER_SIZE);
    buffer_add(pages->out, resolution, sizeof resolution);
    buffer_add(pages->out, plain.data + HEADER_SIZE, plain.size - HEADER_SIZE);
    buffer_free(&plain);
}

void pages_close(Pages *pages) {
    if (pages->format == PAGE_AS_PNG) write_png(pages);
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
    use_style(pages, style, FOR_TEXT);
    double width = width_of(pages->context, text);
    if (width > most_width) cairo.set_font_size(pages->context, style->size * most_width / width);
    cairo.move_to(pages->context, x - width_of(pages->context, text) * alignment / 2, baseline);
    cairo.show_text(pages->context, text);
}

// The most words from the start of the text that fit the width, and at least one.
static Span first_line(cairo_t *context, Span text, double most_width) {
    Span line = {text.start, text.start};
    for (Span rest = text, word; next_word(&rest, " ", &word); line.end = word.end) {
        char *longer = text_print("%.*s", (int)(word.end - text.start), text.start);
        bool fits = !span_size(line) || width_of(context, longer) <= most_width;
        free(longer);
        if (!fits) break;
    }
    return line;
}

double pages_paragraph(Pages *pages, const Style *style, double centre, double top, double most_width, const char *text,
                       bool draws) {
    static const double LINE_SPACING = 1.4;
    double height = 0;
    for (Span rest = trimmed(span_of(text)); span_size(rest); height += LINE_SPACING * style->size) {
        Span line = first_line(use_style(pages, style, FOR_TEXT), rest, most_width);
        char *copy = text_print("%.*s", (int)span_size(line), line.start);
        if (draws) pages_text(pages, style, centre, top + height + style->size, ALIGN_CENTRE, most_width, copy);
        free(copy);
        rest = trimmed((Span){line.end, rest.end});
    }
    return height;
}

// ---- The canvas

static void polygon(Canvas *canvas, const Style *style, const Point *corners, int count) {
    cairo_t *context = use_style(canvas->target, style, FOR_AREA);
    for (int i = 0; i < count; i++) cairo.line_to(context, corners[i].x, corners[i].y);
    cairo.fill(context);
}

static void disc(Canvas *canvas, const Style *style, Point centre) {
    cairo_t *context = use_style(canvas->target, style, FOR_AREA);
    cairo.arc(context, centre.x, centre.y, style->size, 0, 2 * M_PI);
    cairo.fill(context);
}

static void ring(Canvas *canvas, const Style *style, Point centre, int radius) {
    cairo_t *context = use_style(canvas->target, style, FOR_LINE);
    cairo.arc(context, centre.x, centre.y, radius, 0, 2 * M_PI);
    cairo.stroke(context);
}

static void lines(Canvas *canvas, const Style *style, const Point (*ends)[2], int count) {
    cairo_t *context = use_style(canvas->target, style, FOR_LINE);
    for (int i = 0; i < count; i++) {
        cairo.move_to(context, ends[i][0].x, ends[i][0].y);
        cairo.line_to(context, ends[i][1].x, ends[i][1].y);
    }
    cairo.stroke(context);
}

// cairo has only cubic curves, whose two controls lie two thirds of the way to the quadratic one's.
static void curve(Canvas *canvas, const Style *style, Point from, Point control, Point to) {
    cairo_t *context = use_style(canvas->target, style, FOR_LINE);
    cairo.move_to(context, from.x, from.y);
    cairo.curve_to(context, (from.x + 2.0 * control.x) / 3, (from.y + 2.0 * control.y) / 3,
                   (to.x + 2.0 * control.x) / 3, (to.y + 2.0 * control.y) / 3, to.x, to.y);
    cairo.stroke(context);
}

static void labels(Canvas *canvas, const Style *style, const Label *all, int count) {
    cairo_t *context = use_style(canvas->target, style, FOR_TEXT);
    for (const Label *label = all; label < all + count; label++) {
        cairo.move_to(context, label->centre.x - width_of(context, label->text) / 2,
                      label->centre.y + baseline_drop(style));
        cairo.show_text(context, label->text);
    }
}

void pages_picture(Pages *pages, const Picture *picture, double x, double y, double side) {
    int outside = margin_for(picture->variant) - PICTURE_MARGIN;
    pages->scale = side / (picture->geometry->size * CELL_SIDE + 2 * outside);
    cairo.save(pages->context);
    cairo.translate(pages->context, x + outside * pages->scale, y + outside * pages->scale);
    cairo.scale(pages->context, pages->scale, pages->scale);
    draw_picture(&(Canvas){polygon, disc, ring, lines, curve, labels, pages}, picture);
    cairo.restore(pages->context);
    pages->scale = 1;
}
#endif
