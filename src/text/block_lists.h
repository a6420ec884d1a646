// A grid as YAML libraries write a list, or a list of lists: with a cell to a line.
//
//     - - 5
//       - 3
#pragma once

#include "text/found.h"

// The list starts the text.
FoundKind read_block_list(const Notation *notation, Span text, Found *found);
