// Random puzzles with cages, lines and dots, and a plain checker for them that shares no code with the library. Each
// rule is stated here once more, as its setters would put it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "grid/random.h"

enum { PLAIN_CELLS = 256, PLAIN_RULES = 300, PLAIN_LIMIT = 400 };

typedef struct {
    int kind, number, count, cells[16], values[4];
} PlainRule;

typedef struct {
    int size;
    int regions[PLAIN_CELLS]; // or -1 everywhere
    bool differ[PLAIN_CELLS][PLAIN_CELLS];
    uint16_t candidates[PLAIN_CELLS];
    int rule_count;
    PlainRule rules[PLAIN_RULES];
    uint8_t grid[PLAIN_CELLS]; // that it was made from; a few rules disagree with it on purpose
    char text[1 << 14];        // constraint text
} PlainVariant;

extern const int PLAIN_KINDS;
const char *plain_kind_name(int kind);

// With a `kind` of -1 it mixes them, and with PLAIN_KINDS it is a killer. It has enough clues for plain_count.
void plain_draw(PlainVariant *puzzle, int size, int kind, Random *random);

bool plain_obeys(const PlainVariant *puzzle, const uint8_t *grid);

// Tries every grid, up to PLAIN_LIMIT solutions, and gathers each cell's digits in them.
uint64_t plain_count(const PlainVariant *puzzle, uint16_t possible[PLAIN_CELLS]);

// Holds the library to all of that: the count, each solution, the candidates, judging grids, and both written formats.
// Returns what went wrong, or NULL. `count` gets the number of solutions.
const char *plain_compare(const PlainVariant *puzzle, const char *kernel, int threads, Random *random, uint64_t *count);
