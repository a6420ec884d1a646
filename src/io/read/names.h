// The names of the columns and fields that hold puzzles and solutions.
#pragma once

#include "io/span.h"

// 1 for the likeliest name, `puzzle`, then 2 and so on; 0 for any other name.
int puzzle_name_rank(Span name);

bool is_solution_name(Span name);
