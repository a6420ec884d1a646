// Marks predicted solutions of puzzles of any geometry.
#pragma once

#include "corpus/findings.h"

enum { SCORES = LANEDOKU_SCORE_INVALID + 1 };

// The search had no budget. A prediction that is invalid, or past their count, is unreadable. `faults` may be NULL, and
// otherwise gets that of each prediction.
lanedoku_status score_batch(const lanedoku_options *options, const Searched *searched, const Puzzles *predictions,
                            lanedoku_mark *marks, Fault *faults);

// Copies an answer, with each value past the size as a blank. An answer whose bytes are all 255 is no grid: then this
// returns false, and the copy is invalid.
bool blank_padding(int size, const uint8_t *answer, uint8_t *prediction);
