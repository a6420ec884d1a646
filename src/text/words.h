// How verdicts and ratings are written.
#pragma once

#include "lanedoku.h"

const char *verdict_word(lanedoku_verdict verdict);

enum { RATING_SIZE = 8 };
// LANEDOKU_RATING_BEYOND shows as ">" and the limit.
const char *show_rating(int rating, int limit, char text[RATING_SIZE]);
