// Tells what is left of a puzzle from prose, numbers and dates.
#pragma once

#include "text/found.h"

// Finds a piece if the line has nothing but cells, markup and a row's label. It is known to be no puzzle and no row.
FoundKind read_piece_line(const Notation *notation, Span line, Found *found);
