// The small patterns that appear inside a dynamic chain: locked candidates, pairs and X-wings.
#pragma once

#include "lanedoku.h"
#include "logic/chains/link_graph.h"

// Some members of a group, as its bits.
typedef struct {
    uint16_t group, members;
} Members;

// Each of the `confined` groups has no members left but those, and so the `removed` ones are false. Locked candidates
// use only the first of each.
typedef struct {
    lanedoku_technique technique;
    Members confined[2], removed[2];
} Pattern;

enum { MOST_PATTERNS = 64 };

// Writes the patterns of the first technique that has any, in the scale's order, and returns their number. Only those
// that `start` lacks are found.
int find_patterns(const Position *start, const Position *now, Pattern patterns[MOST_PATTERNS]);
