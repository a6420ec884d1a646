// The ways in which the values of a grid of any size are written.
#pragma once

#include "lanedoku.h"

typedef lanedoku_symbols Symbols;
#define SYMBOLS_UNKNOWN LANEDOKU_SYMBOLS_UNKNOWN
#define SYMBOLS_FROM_ONE LANEDOKU_SYMBOLS_FROM_ONE
#define SYMBOLS_FROM_ZERO LANEDOKU_SYMBOLS_FROM_ZERO
#define SYMBOLS_LETTERS LANEDOKU_SYMBOLS_LETTERS
#define SYMBOLS_NUMBERS LANEDOKU_SYMBOLS_NUMBERS

#define SYMBOL_CHOICES "1-9A-G|0-9A-F|A-P|numbers"

static inline const char *series_of(Symbols symbols) {
    return symbols == SYMBOLS_FROM_ZERO ? "0123456789ABCDEF"
           : symbols == SYMBOLS_LETTERS ? "ABCDEFGHIJKLMNOP"
                                        : "123456789ABCDEFG";
}
