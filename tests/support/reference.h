// A plain solver that shares nothing with the engines, to judge them by.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { REFERENCE_GAVE_UP = -1 };

// Counts up to `limit` solutions of 81 candidate masks. A rare sparse contradiction makes it give up.
long reference_count(const uint16_t candidates[81], long limit);

// Is `solution` a valid full grid, as text, within the candidates?
bool reference_accepts(const uint16_t candidates[81], const char solution[81]);

void reference_read(const char text[81], uint16_t candidates[81]);

// The first restricted cell without which the puzzle has one solution; 255 if there is none; or REFERENCE_GAVE_UP.
int reference_first_redundant(const uint16_t candidates[81]);
