// The settings that the next calls follow, and the puzzles that they work on.
#pragma once

#include "web/exchange.h"

typedef struct {
    lanedoku_geometry *geometry;
    size_t cells;
    bool has_own_regions;
    lanedoku_symbols symbols; // the caller's choice
} Shape;

// A record is a grid in the encoding, and then its map if puzzles have their own.
typedef struct {
    size_t count, stride;
    lanedoku_encoding encoding;
    uint8_t *records, *symbols;
} WebPuzzles;

extern Shape shape;
extern WebPuzzles puzzles;
extern lanedoku_options *options;

// Decodes the first `count` texts. If puzzles have their own maps, those are the next `count`.
bool take_puzzles(size_t count, bool takes_pencilmarks);

// Why that puzzle is invalid, or else an empty result.
void add_problem(size_t index);
// `grid` is values or masks, and is written as pencilmarks only if it needs them.
void add_grid(lanedoku_encoding encoding, const uint8_t *grid, lanedoku_symbols symbols);
