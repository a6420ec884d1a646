// Rates a puzzle: the hardest step on the way to its solution, where each step is the easiest at hand.
#pragma once

#include "logic/techniques.h"

typedef struct {
    int rating;
    lanedoku_technique technique;
} Rating;

Rating rate_unique(const uint8_t values[CELLS]);
