// Lists of cells as JSON, Python, JavaScript, C, Java and YAML write them, and as NumPy prints them:
//
//     [[5, 3, 0, ...], [6, 0, 0, ...], ...]     {5, 3, 0, ...}     ["53..7....", "6..195...", ...]
#pragma once

#include "text/found.h"

// The text starts with an opening bracket. If a list follows that has a grid's cells or its rows, `found->where` is
// that list without any further brackets around it. Otherwise `where.end` is where to look for the next.
FoundKind read_list(const Notation *notation, Span text, Found *found);
