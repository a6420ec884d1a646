// A puzzle may be typed on the command line in place of a file name.
#pragma once

#include "grid/geometry.h"

// Whether an argument that names no file is meant as a puzzle, or as a link to one. A damaged puzzle counts too, so
// that it gets the reader's message rather than "no such file".
bool is_typed_puzzle(const char *argument, const lanedoku_geometry *geometry);
