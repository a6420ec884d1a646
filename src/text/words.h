// How verdicts, ratings and other numbers are written.
#pragma once

#include <stdbool.h>

#include "lanedoku.h"

const char *verdict_word(lanedoku_verdict verdict);

enum { RATING_SIZE = 8 };
// LANEDOKU_RATING_BEYOND shows as ">" and the limit.
const char *show_rating(int rating, int limit, char text[RATING_SIZE]);

// Reads digits with or without a point. Returns their end, or NULL if there are none.
const char *read_decimal(const char *text, double *number);
// It allows for rounding, as in 10 * 6.2.
bool is_whole_number(double number);

// Reads a text that is one number, and multiplies that by `parts`, which is 10 for a rating. Returns -1 unless the
// product is whole.
int read_in_parts(const char *text, int parts);
