// The text folder holds what the library knows of a puzzle's text.
//
// This header has the ways in which the values of a grid of any size are written.
#pragma once

// Each but the first is named by its form for 16x16 grids. A smaller size uses the start of the series.
typedef enum { SYMBOLS_UNKNOWN, SYMBOLS_FROM_ONE, SYMBOLS_FROM_ZERO, SYMBOLS_LETTERS, SYMBOLS_NUMBERS } Symbols;
#define SYMBOL_CHOICES "1-9A-G|0-9A-F|A-P|numbers"

static inline const char *series_of(Symbols symbols) {
    return symbols == SYMBOLS_FROM_ZERO ? "0123456789ABCDEF"
           : symbols == SYMBOLS_LETTERS ? "ABCDEFGHIJKLMNOP"
                                        : "123456789ABCDEFG";
}
