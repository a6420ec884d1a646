// The settings that the next calls follow, and the puzzles that they work on.
#pragma once

#include "web/exchange.h"

typedef struct {
    lanedoku_geometry *geometry;
    size_t cells;
    bool has_own_regions;
    lanedoku_symbols symbols; // the caller's choice
} Shape;

// A record is a grid in the encoding, and then its map if puzzles have their own. A variant's record is invalid, so
// each call runs on the records and on the variants, and takes for each puzzle the one result that counts.
typedef struct {
    size_t count, stride;
    lanedoku_encoding encoding;
    uint8_t *records, *symbols;
    const lanedoku_variant **variants; // NULL for each other puzzle
    size_t variant_count;              // `count` if there is any, and else 0
} WebPuzzles;

extern Shape shape;
extern WebPuzzles puzzles;
extern lanedoku_options *options;

// Decodes the first `count` texts. If puzzles have their own maps, those are the next `count`.
typedef enum { TAKES_CLUES, TAKES_PENCILMARKS, TAKES_VARIANTS } Taking; // Each takes those before it too.
bool take_puzzles(size_t count, Taking taking);

size_t cells_of(size_t index);

// Why that puzzle is invalid, or else an empty result.
void add_problem(size_t index);
// `grid` is values or masks, and is written as pencilmarks only if it needs them.
void add_grid(lanedoku_encoding encoding, const uint8_t *grid, lanedoku_symbols symbols);
void add_variant_grid(const lanedoku_variant *variant, const uint8_t *values);
// As constraint text, or else as a link.
void add_variant(const lanedoku_variant *variant);
