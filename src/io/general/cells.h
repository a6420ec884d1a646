// The general folder reads puzzles of other sizes, and those that have their own regions. The size is always given.
//
// Text is first cut into tokens, one a cell. What a token means depends on the whole grid: 0 may be a blank or a value.
#pragma once

#include "io/read/found.h"
#include "io/symbols.h"

// A token is a character in upper case, TOKEN_BLANK, or TOKEN_NUMBER_BASE plus a number of two digits or more.
enum { TOKEN_BLANK = '.', TOKEN_NUMBER_BASE = 128, MOST_TOKENS = 3 * MOST_CELLS };

typedef struct {
    int count;         // may pass MOST_TOKENS
    int strays, marks; // characters that are no cell; digits and blanks
    char first_stray;
    bool is_uneven; // Its groups of characters differ in length.
    uint8_t tokens[MOST_TOKENS];
} Tokens;

static inline void tokens_clear(Tokens *tokens) {
    tokens->count = tokens->strays = tokens->marks = 0;
    tokens->is_uneven = false;
}

void tokens_add(Tokens *tokens, uint8_t token);

// Adds the cells of the text, which may have separators, brackets and the lines of a frame.
void tokens_read(Tokens *tokens, Span text, int size);

// Whether they are meant as `wanted` cells, even if a few are missing, too many or damaged.
bool tokens_resemble(const Tokens *tokens, int wanted);

// A grid, or the cause why it is none.
typedef struct {
    bool is_sound;
    Symbols symbols;
    uint8_t values[MOST_CELLS];
    char cause[CAUSE_SIZE];
} GeneralGrid;

// `given` is the user's choice, and `earlier` that of earlier records. Either may be SYMBOLS_UNKNOWN.
void tokens_to_grid(const Tokens *tokens, int size, Symbols given, Symbols earlier, GeneralGrid *grid);

// Reads a map of regions: any one symbol for each cell, or numbers with separators. They are numbered in order of
// appearance.
void read_regions(Span text, int size, GeneralGrid *regions);
