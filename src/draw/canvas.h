// The draw folder holds the one description of how a grid looks, for books and for web pages alike.
//
// picture.c turns a grid into shapes, and a canvas turns shapes into SVG, or into calls to cairo.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CELL_SIDE = 60 }; // in the units of all coordinates, which count from the top left

typedef struct {
    int x, y;
} Point;

typedef struct {
    const char *name; // a class in SVG
    uint32_t colour;  // 0xRRGGBB
    int size;         // a line's width, a disc's radius, or the height of a font
    int dash, gap;    // of a line; 0 for a solid one
    bool is_bold, is_italic;
} Style;

// A few characters, centred on a point.
typedef struct {
    Point centre;
    char text[12];
} Label;

typedef struct Canvas Canvas;
struct Canvas {
    void (*polygon)(Canvas *canvas, const Style *style, const Point *corners, int count);
    void (*disc)(Canvas *canvas, const Style *style, Point centre);
    void (*ring)(Canvas *canvas, const Style *style, Point centre, int radius);
    void (*lines)(Canvas *canvas, const Style *style, const Point (*ends)[2], int count);
    void (*curve)(Canvas *canvas, const Style *style, Point from, Point control, Point to); // quadratic
    void (*labels)(Canvas *canvas, const Style *style, const Label *labels, int count);
    void *target;
};

// How far below a label's centre its baseline lies.
static inline int baseline_drop(const Style *style) { return style->size * 36 / 100; }
