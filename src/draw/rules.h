// Draws a variant's cages, lines and dots, and states them in words. A book has no colour, so a line that could be of
// several kinds also bears its kind's tag.
#pragma once

#include "draw/picture.h"
#include "io/buffer.h"

// The first is called before the grid's lines are drawn, and the second after. Both do nothing without a variant.
void draw_rules_below_grid(Canvas *canvas, const Picture *picture);
void draw_rules_above_grid(Canvas *canvas, const Picture *picture);

// How far a picture with this variant, which may be NULL, reaches past its grid.
int margin_for(const lanedoku_variant *variant);

// Adds a sentence and a space for each kind of rule that the variant has.
void add_captions(Buffer *out, const lanedoku_variant *variant);
