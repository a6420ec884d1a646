// Records in the caller's encoding, to and from candidate masks.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "grid/grid.h"
#include "lanedoku.h"

static inline size_t record_size(lanedoku_encoding encoding) {
    return encoding == LANEDOKU_MASKS ? CELLS * sizeof(uint16_t) : CELLS;
}

typedef uint8_t Bytes16 __attribute__((vector_size(16)));

typedef int8_t SignedBytes16 __attribute__((vector_size(16)));

// Are all 81 bytes, each XOR `flip`, from `least` to `most`? Inline, because every puzzle passes through here.
static inline bool cells_are_within(const uint8_t *record, uint8_t flip, uint8_t least, uint8_t most) {
    SignedBytes16 valid = ~(SignedBytes16){0};
#pragma GCC unroll 6
    for (int at = 0; at < CELLS; at += 16) {
        Bytes16 cells;
        memcpy(&cells, record + (at + 16 > CELLS ? CELLS - 16 : at), sizeof cells);
        // Moved to the top of the signed range, the valid bytes need only one comparison.
        valid &= (SignedBytes16)((cells ^ flip) + (uint8_t)(INT8_MAX - most)) > (int8_t)(INT8_MAX - most + least - 1);
    }
    uint64_t halves[2];
    memcpy(halves, &valid, sizeof halves);
    return (halves[0] & halves[1]) == UINT64_MAX;
}

static inline bool values_are_valid(const void *record) { return cells_are_within(record, 0, 0, 9); }

// Flipping the lowest bit turns '.' into '/', which comes just before '0', and leaves digits as digits.
static inline bool text_is_valid(const void *record) { return cells_are_within(record, 1, '/', '9'); }

// For text and values alike, and for valid symbols only.
extern const uint16_t MASK_OF_SYMBOL['9' + 1];
// For text and for values. A mask without exactly one digit gives a blank.
extern const uint8_t SYMBOL_OF_MASK[2][ALL_DIGITS + 1];

bool record_is_valid(lanedoku_encoding encoding, const uint8_t *record);

// The record must be valid.
void record_read(lanedoku_encoding encoding, const uint8_t *record, uint16_t candidates[CELLS]);

// Text and values cannot hold pencilmarks, so there a cell with several candidates becomes a blank.
void record_write(lanedoku_encoding encoding, const uint16_t candidates[CELLS], uint8_t *record);

// Nine characters for each cell, with '.' for a digit that it lacks.
void pencilmarks_write(const uint16_t candidates[CELLS], char text[CELLS * DIGITS]);
// Whether some cell has neither one candidate nor all, so that only masks can hold the grid.
bool has_pencilmarks(const uint16_t candidates[CELLS]);

void record_blank(lanedoku_encoding encoding, uint8_t *record);

// Text or values, as values. An invalid record reads as all blanks, and returns false.
bool values_read(lanedoku_encoding encoding, const uint8_t *record, uint8_t values[CELLS]);
void values_write(lanedoku_encoding encoding, const uint8_t values[CELLS], uint8_t *record);

// Of a valid cell of text or of values, at any size. No byte is valid in both.
static inline uint8_t value_of_cell(uint8_t cell) { return cell >= '0' ? cell - '0' : cell == '.' ? 0 : cell; }

// Of a valid grid of text or of values.
static inline bool is_text_grid(const void *grid) { return *(const uint8_t *)grid >= '.'; }

static inline void copy_as_values(uint8_t *restrict values, const void *restrict grid, int cells) {
    for (int cell = 0; cell < cells; cell++) values[cell] = value_of_cell(((const uint8_t *)grid)[cell]);
}

// Of valid text.
static inline int count_clues(const char text[CELLS]) {
    Bytes16 counts = {0};
    for (int at = 0; at + 16 <= CELLS; at += 16) {
        Bytes16 cells;
        memcpy(&cells, text + at, sizeof cells);
        counts -= (Bytes16)(cells > '0');
    }
    uint64_t halves[2];
    memcpy(halves, &counts, sizeof halves);
    return (int)((halves[0] + halves[1]) * 0x0101010101010101ULL >> 56) + (text[CELLS - 1] > '0');
}

// Of a valid grid of text or of values.
static inline int count_grid_clues(const char *grid, int cells) {
    if (is_text_grid(grid)) return count_clues(grid);
    int count = 0;
    for (int cell = 0; cell < cells; cell++) count += grid[cell] != 0;
    return count;
}
