// Pages of a PDF file, or pictures of pages, drawn by cairo in black and grey. Any failure ends the program.
#pragma once

#include "draw/picture.h"
#include "io/buffer.h"

typedef enum { PAGES_AS_PDF, PAGE_AS_SVG, PAGE_AS_PNG } PageFormat;
typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Alignment;

typedef struct Pages Pages;

// Fails if cairo is missing.
void pages_require(void);

// All lengths are in points, from the top left. The file's bytes go to `out`. Only a PDF can have a second page.
Pages *pages_open(PageFormat format, double width, double height, const char *title, Buffer *out);
void pages_end_page(Pages *pages);
void pages_close(Pages *pages);

// The text is UTF-8. It shrinks to fit `most_width`.
void pages_text(Pages *pages, const Style *style, double x, double baseline, Alignment alignment, double most_width,
                const char *text);
// Centred lines, broken at spaces. Returns their height, which is all that it does without `draws`.
double pages_paragraph(Pages *pages, const Style *style, double centre, double top, double most_width, const char *text,
                       bool draws);
void pages_picture(Pages *pages, const Picture *picture, double x, double y, double side);
