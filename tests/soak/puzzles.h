// The soak test solves seeded puzzles for as long as it is asked, and has independent code check every verdict.
//
// This header draws its puzzles. The library helps to make them, but nothing that it says of them is trusted.
#pragma once

#include "grid/random.h"
#include "lanedoku.h"
#include "support/judge.h"

typedef enum { MINIMAL, EASY, HARD, SPARSE, PENCILMARKS } Origin;

typedef struct {
    const char *name;
    Origin origin;
    JudgedRules rules;
    bool is_general; // It goes to the calls that take a geometry.
    int clues;       // of an EASY or SPARSE puzzle
    size_t round_size;
} Kind;

enum { KIND_COUNT = 12 };
extern const Kind KINDS[KIND_COUNT];

// NULL unless the kind is general.
lanedoku_geometry *kind_geometry(const Kind *kind);

// Writes the round's puzzles as values, and the grid that each was cut from. Some keep that solution, and others have
// had clues removed, moved or changed. For pencilmarks, `masks` gets the puzzles instead.
void draw_round(const Kind *kind, const lanedoku_geometry *geometry, Random *random, uint8_t *puzzles, uint16_t *masks,
                uint8_t *grids);
