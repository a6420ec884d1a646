// What the name of a column or a field, or a title, says of the grid under it.
#pragma once

#include "text/span.h"

// From NAME_PUZZLE on, each higher number is a less likely name for puzzles.
typedef enum {
    NAME_NONE,
    NAME_OUTPUT, // such as label or target, which names a solution only if a full grid stands there
    NAME_SOLUTION,
    NAME_CHOSEN, // by --column
    NAME_PUZZLE
} Name;

static inline bool names_puzzle(Name name) { return name >= NAME_CHOSEN; }

Name name_of(Span name);

// The same for a title or a caption, such as "Solution 3:" or "const solvedBoard =". `is_plural` may be NULL.
Name name_in_title(Span title, bool *is_plural);
