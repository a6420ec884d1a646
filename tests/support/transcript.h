// All that a parser makes of some text, as one string to compare.
#pragma once

#include "io/read/parser.h"

// Feeds the text in pieces: first `first` bytes, then `step` at a time. Each record is a line "LINE CELLS"
// or "LINE invalid: CAUSE"; then come "skipped N from LINE" and "failed: CAUSE". Free it.
// A stated solution follows its record as "  = SOLUTION". Where text is kept, that stands in for the records.
char *transcribe(const ReadOptions *options, const char *text, size_t size, size_t first, size_t step);
