// A grid as it is to be seen: its lines, its digits, and for a step of a solution its marks and arrows.
#pragma once

#include "draw/canvas.h"
#include "grid/geometry.h"

typedef enum { INK_CLUE, INK_FOUND, INK_ASSUMED, INKS } Ink;

// What a candidate's disc says. Where several apply, the first counts.
typedef enum { MARK_PLACED, MARK_REMOVED, MARK_TRUE, MARK_PATTERN, MARK_KINDS } MarkKind;

typedef struct {
    const lanedoku_geometry *geometry;
    const uint8_t *regions;          // a puzzle's own, or NULL
    const lanedoku_variant *variant; // or NULL
    const char *series;              // the symbols of the values, or NULL for numbers
    uint8_t values[MOST_CELLS], inks[MOST_CELLS];

    // The rest is for 9x9 grids only.
    uint16_t candidates[MOST_CELLS], marks[MARK_KINDS][MOST_CELLS];
    const lanedoku_link *links;
    size_t link_count;
} Picture;

// The grid fills a square of `size` cells, and its frame reaches this far past that.
enum { PICTURE_MARGIN = 2 };

void draw_picture(Canvas *canvas, const Picture *picture);

Label label_of_value(const Picture *picture, int value, Point centre);

// The point that far towards `to`, and that far to the left of the way there.
Point moved(Point from, Point to, double forward, double left);
