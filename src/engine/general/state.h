// The general engine solves puzzles of any geometry, with one node of a search in each lane.
//
// A node is a partly filled grid. Each round loads a node into every lane, from a stack or else from the puzzles not
// yet started, and propagates them all at once. Then each node is dead, solved, or goes back on the stack: with a guess
// if it has stalled, and as it is if not. No planes are kept between rounds, so many easy puzzles and one hard one
// fill the lanes alike.
//
// On one stack a puzzle's branches run side by side, which is wasted if the first of them settles it. So while there
// are many puzzles and none is long, each lane has a stack of its own, and node i of lane n is at index i * LANES + n.
#pragma once

#include "engine/lanes/transpose.h"
#include "grid/geometry.h"

// Outside the lanes a grid is packed: bit t of the values of 64 cells makes one word.
//
//     word t * blocks + cell / 64,   bit cell % 8 * 8 + cell % 64 / 8
//
// Transposing such a word from every lane gives one Plane for each of those cells.
enum { MOST_VALUE_BITS = 5, MOST_WORDS = MOST_VALUE_BITS * MOST_CELLS / 64 };

INLINE int packed_bit(int cell) { return (cell & 7) * 8 + (cell >> 3 & 7); }

// One word from each lane. The spare plane keeps a lane's words from falling into one set of the cache.
typedef Plane Matrix[64 + 1];

typedef struct {
    uint32_t record; // in the request
    uint16_t digits; // still to try at `cell`; 0 for a node without a guess
    uint8_t cell;
    uint64_t words[]; // the packed grid
} Node;

// A round adds at most one node a lane, and each has a cell more than the one that it came from.
enum {
    MOST_OWN_ROUNDS = 120,
    MOST_NODES = LANES * (MOST_OWN_ROUNDS + MOST_CELLS + 2),
    LARGEST_NODE = sizeof(Node) + MOST_WORDS * sizeof(uint64_t)
};

// Each cell and each house has `width` planes, one a digit. That is the size, rounded up to one that has its own code.
// The planes past the size are empty, and so is one cell past the last, which fills houses up to the width.
typedef struct {
    const lanedoku_geometry *geometry;
    int size, cells, width, value_bits, blocks, words;
    size_t node_size, node_count;
    uint16_t houses[MOST_HOUSES][LARGEST_SIZE];
    uint32_t records[LANES];
    bool has_own_stacks;
    unsigned rounds;
    uint8_t heights[LANES], ages[LANES]; // of each lane's own stack, and of its puzzle in rounds

    // Where puzzles have their own regions: the regions that a cell lies in, in any lane.
    uint16_t regions_of_cell[MOST_CELLS];

    // How often each cell has been at a contradiction lately, and the cells with the highest counts first.
    uint32_t conflicts[MOST_CELLS];
    uint8_t order[MOST_CELLS];

    Plane active, dead, moved; // `moved` has the lanes in which the last sweep placed a digit
    Plane unfinished;          // the lanes with an open cell
    Plane placed[MOST_CELLS];
    Plane candidates[(MOST_CELLS + 1) * LARGEST_SIZE];
    Plane taken[(MOST_HOUSES + LARGEST_SIZE) * LARGEST_SIZE]; // The digit is placed in the house. Own regions follow.
    Plane repeated[(MOST_HOUSES + LARGEST_SIZE) * LARGEST_SIZE]; // It had two places or more there.
    Plane in_region[MOST_CELLS][LARGEST_SIZE];
    Plane has_exactly[MOST_CELLS][2]; // two candidates, and three
    Matrix matrices[MOST_WORDS + 1];  // the packed grids, and then the guesses
    Matrix region_matrices[MOST_WORDS];

    uint64_t nodes[MOST_NODES * (LARGEST_NODE / sizeof(uint64_t))]; // Pages that a search never reaches cost nothing.
} General;

INLINE Node *node_at(General *general, size_t index) {
    return (Node *)((char *)general->nodes + index * general->node_size);
}

// Calls an INLINE function whose last argument is the width, as a constant.
#define WITH_WIDTH(general, function, ...)                                                                             \
    do {                                                                                                               \
        if ((general)->width == 6) function(__VA_ARGS__, 6);                                                           \
        else if ((general)->width == 9) function(__VA_ARGS__, 9);                                                      \
        else if ((general)->width == 12) function(__VA_ARGS__, 12);                                                    \
        else function(__VA_ARGS__, 16);                                                                                \
    } while (0)

INLINE int width_for(int size) { return size <= 6 ? 6 : size <= 9 ? 9 : size <= 12 ? 12 : 16; }
