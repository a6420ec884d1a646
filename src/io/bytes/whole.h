// Small files that are read in one piece, as they are.
#pragma once

#include "io/buffer.h"

// Returns false if there is no such file. Any other failure ends the program.
bool read_file_if_present(const char *path, Buffer *bytes);
