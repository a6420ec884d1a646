// The pictures of an explanation: one for each step, and one for how it ends.
#pragma once

#include "draw/picture.h"
#include "grid/grid.h"

// The filled cells of the puzzle are its clues, and the others show their pencilmarks, if they have any.
void picture_of_puzzle(Picture *picture, const lanedoku_geometry *classic, const uint16_t puzzle[CELLS]);

// Changes the picture of the step before, or of the puzzle, to that of this step. It lasts as long as the step does.
void picture_show_step(Picture *picture, const lanedoku_step *step);

// Draws over the picture of a step the digits that force it, and a placed digit that has no candidates around it.
void draw_large_marks(Canvas *canvas, const Picture *picture);

// Carries out the step that it shows.
void picture_apply_step(Picture *picture);

// `possible` has each cell's digits in any solution, and `deciding` the clues that would leave only one.
void picture_show_ambiguity(Picture *picture, const uint16_t possible[CELLS], const uint16_t deciding[CELLS]);
