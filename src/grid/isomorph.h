// The changes that keep a puzzle the same puzzle: of digits, rows, columns, bands and stacks, and transposition.
#pragma once

#include "grid/geometry.h"
#include "grid/grid.h"
#include "grid/random.h"

typedef struct {
    uint8_t rows[LARGEST_SIZE], columns[LARGEST_SIZE]; // where each line comes from
    unsigned row_step, column_step;                    // the size and 1, or the other way round to transpose
    uint8_t digits[LARGEST_SIZE];                      // what each digit becomes
} Isomorphism;

// Why these changes would not keep the puzzles of a geometry valid, or NULL.
const char *shuffle_problem(const lanedoku_geometry *geometry);

// Applies a uniformly random isomorphism to a valid grid of text or of values. Blanks in text become dots. `to` may be
// `from`.
void shuffle_grid(const lanedoku_geometry *geometry, Random *random, const void *from, void *to);

static inline void shuffle_values(Random *random, uint8_t values[CELLS]) { shuffle_grid(NULL, random, values, values); }

// The two steps apart, for classic grids.
Isomorphism isomorphism_draw(Random *random);
void isomorphism_apply(const Isomorphism *change, const char from[CELLS], char to[CELLS]);

// The cell that a classic cell comes from.
static inline unsigned isomorphism_source(const Isomorphism *change, int cell) {
    return change->rows[cell / 9] * change->row_step + change->columns[cell % 9] * change->column_step;
}
