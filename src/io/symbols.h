// How the values of a grid of any size are written.
#pragma once

#include "grid/geometry.h"
#include "io/buffer.h"

// Each but the first is named by its form for 16x16 grids. A smaller size uses the start of the series.
typedef enum { SYMBOLS_UNKNOWN, SYMBOLS_FROM_ONE, SYMBOLS_FROM_ZERO, SYMBOLS_LETTERS, SYMBOLS_NUMBERS } Symbols;
#define SYMBOL_CHOICES "1-9A-G|0-9A-F|A-P|numbers"

static inline const char *series_of(Symbols symbols) {
    return symbols == SYMBOLS_FROM_ZERO ? "0123456789ABCDEF"
           : symbols == SYMBOLS_LETTERS ? "ABCDEFGHIJKLMNOP"
                                        : "123456789ABCDEFG";
}

// A value of 0 is a dot.
void write_symbol(Buffer *out, Symbols symbols, int value);
// Numbers have spaces between them.
void write_general_line(Buffer *out, const lanedoku_geometry *geometry, Symbols symbols, const uint8_t *values);
// A row to a line, with rules between the boxes if there are any.
void write_general_grid(Buffer *out, const lanedoku_geometry *geometry, Symbols symbols, const uint8_t *values);
