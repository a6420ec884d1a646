// The shape and the rules of a puzzle of any size: its cells, its houses, and other pairs of cells that must differ.
//
// A house is a set of cells that holds every digit once. A record of such a puzzle is one byte a cell: 0 for a blank,
// or a value from 1 to the size. Where each puzzle has its own regions, a region's number for each cell follows.
#pragma once

#include <stdbool.h>

#include "lanedoku.h"

enum {
    SMALLEST_SIZE = 4,
    LARGEST_SIZE = 16,
    MOST_CELLS = LARGEST_SIZE * LARGEST_SIZE,
    MOST_HOUSES = 5 * LARGEST_SIZE + 2, // rows, columns, boxes, disjoint groups, windows, and two diagonals
    MOST_HOUSES_OF_CELL = 7,
    MOST_RIVALS = 12, // eight by a knight's move, and four by a king's
    MOST_OVERLAPS = 640
};

typedef struct {
    uint8_t house_count, houses[MOST_HOUSES_OF_CELL];
    uint8_t rival_count, rivals[MOST_RIVALS]; // cells that must differ from it, though they share no house
} CellLinks;

// Two houses that share several cells. These are the cells of each that the other lacks.
typedef struct {
    uint8_t count, rests[2][LARGEST_SIZE];
} Overlap;

struct lanedoku_geometry {
    int size, cells;
    int box_rows, box_columns; // 0 where the size has no boxes
    unsigned rules;
    bool is_classic;
    bool has_regions;            // one map for all puzzles,
    uint8_t regions[MOST_CELLS]; // which is this; or else the boxes, or all 0
    int house_count;
    int stated_houses; // Those after these follow from the others, and only help the search.
    uint8_t houses[MOST_HOUSES][LARGEST_SIZE];
    CellLinks links[MOST_CELLS];
    int overlap_count;
    Overlap overlaps[MOST_OVERLAPS];
};

// The boxes are as nearly square as can be, and wider than high. 0 for a prime size.
int usual_box_rows(int size);

// These two take the arguments of lanedoku_geometry_new, but a `box_rows` of 0 means none. The first writes `problem`
// only if it returns false. The second lists no overlaps, so its result is not for the general engine.
bool geometry_can_exist(int size, int box_rows, unsigned rules, const uint8_t *regions,
                        char problem[LANEDOKU_PROBLEM_SIZE]);
void geometry_init(lanedoku_geometry *made, int size, int box_rows, unsigned rules, const uint8_t *regions);

// Plain 9x9 Sudoku. It is never freed.
const lanedoku_geometry *classic_geometry(void);

// NULL stands for the classic geometry too.
static inline bool geometry_is_classic(const lanedoku_geometry *geometry) { return !geometry || geometry->is_classic; }

static inline const lanedoku_geometry *geometry_or_classic(const lanedoku_geometry *geometry) {
    return geometry ? geometry : classic_geometry();
}

static inline bool has_own_regions(const lanedoku_geometry *geometry) {
    return geometry->rules & LANEDOKU_RULE_OWN_REGIONS;
}

static inline size_t geometry_record_size(const lanedoku_geometry *geometry) {
    return (size_t)geometry->cells * (has_own_regions(geometry) ? 2 : 1);
}

// The arguments for "r%dc%d".
#define GEOMETRY_CELL_NAME(geometry, cell) (cell) / (geometry)->size + 1, (cell) % (geometry)->size + 1

// Returns 0 if the regions are numbered from 1 to `size` and have `size` cells each. Otherwise it returns a number
// that has another count of cells, which it writes.
int find_bad_region(int size, const uint8_t *regions, int *cell_count);

bool geometry_values_are_valid(const lanedoku_geometry *geometry, const uint8_t *values);
bool geometry_record_is_valid(const lanedoku_geometry *geometry, const uint8_t *record);

// Whether two different cells must hold different values. `regions` is NULL, or the puzzle's own map.
bool geometry_are_peers(const lanedoku_geometry *geometry, const uint8_t *regions, int a, int b);
