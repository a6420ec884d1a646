// The columns engine searches sixteen nodes side by side, for batches too small to fill the lanes.
//
// Each cell is one vector of candidate masks, and each node is one column through those vectors:
//
//                     column  0      1      2     ...   15
//     cells[box][place]    [9 bits|9 bits|9 bits| ... |9 bits]
//
// So a rule needs no shuffle and no branch, as in the lanes. But a node goes in or out by plain loads and stores,
// without a transpose, and guessing is done for one column at a time by the masks engine's code.
#pragma once

#include "engine/masks/search.h"

enum {
    COLUMNS = 16,
    POOL_FORKS = 192, // of which CELLS are kept back, so that one column can always reach the end of its search
    NO_FORK = 255
};

typedef struct {
    size_t puzzle;
    unsigned began;    // the sweep at which the puzzle was loaded
    bool has_returned; // to a fork, so its whole tree will probably be searched
    uint8_t top;       // its latest fork, or NO_FORK
} Column;

typedef struct {
    Masks cells[BOXES][9];
    Masks rows[BOXES][3], cols[BOXES][3]; // the digits of each triad
    Masks repeated[BOXES];                // the digits that had two places or more in the last sweep
    unsigned busy;                        // a bit for each column
    unsigned sweeps;
    Column columns[COLUMNS];

    // The forks of a column form a stack, linked by `below`. So do the free ones.
    uint8_t below[POOL_FORKS], first_free;
    int free_count, never_used;
    Fork forks[POOL_FORKS];
} Columns;

typedef uint16_t __attribute__((may_alias)) Element;

// A column's cells lie COLUMNS elements apart, box by box.
INLINE Element *column_cells(Columns *state, unsigned column) { return (Element *)state->cells + column; }

INLINE int offset_of_cell(int cell) { return (9 * box_of(cell) + place_of(cell)) * COLUMNS; }
