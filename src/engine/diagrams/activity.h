// Tells which candidates have lately been in many contradictions, and chooses guesses by that.
#pragma once

#include "engine/diagrams/propagate.h"

typedef struct {
    float of[MOST_CELLS][LARGEST_SIZE];
    float step; // A contradiction adds this, and it grows, so that old ones fade.
} Activity;

typedef struct {
    int cell;
    unsigned digit; // as a mask
} Guess;

void activity_start(Activity *activity, const Model *model);

// A contradiction calls the first of these once, and the second for each removal that led to it.
void activity_fade(Activity *activity, const Model *model);
void activity_add(Activity *activity, const Model *model, Removal removal);

// It has no digit if the board is full.
Guess choose_guess(const Activity *activity, const Model *model, const Board *board);
