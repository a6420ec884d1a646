// Finds the earlier removals that made propagation remove some digits. This is done only when a contradiction asks.
#pragma once

#include "engine/diagrams/propagate.h"

typedef struct {
    Propagator *propagator;
    uint16_t candidates[MOST_CELLS]; // as they were before the removal that is to be explained
    uint16_t assumed[MOST_CELLS];    // missing digits that cost nothing to name, so they are preferred
} Explainer;

// Writes cells with digits that they lack, which together rule out `digits` in the removal's cell, and returns how many
// there are. With no digits, it explains why the cause cannot be met at all.
int explain_removal(Explainer *explainer, Removal removal, unsigned digits, Literal *premises);

// The same for the removal that would have emptied a cell. It may write MOST_CELLS + 1.
int explain_failure(Explainer *explainer, Removal failure, Literal *premises);
