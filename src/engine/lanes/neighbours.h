// Finds the triads of a box that the other boxes of its band and stack leave to each digit.
#pragma once

#include "engine/lanes/state.h"

// Goes through the digits of the other two boxes in a box's band, and then of those in its stack.
typedef struct {
    const Triads *boxes[4];
    size_t offset; // of the present digit, in bytes
} Neighbours;

INLINE void index_neighbours(Lanes *lanes) {
    for (int box = 0; box < BOXES; box++)
        UNROLLED (i, 4) lanes->neighbours[box][i] = lanes->searches.grids.triads[BOX_NEIGHBOURS[box][i]];
}

INLINE Neighbours neighbours_of(const Lanes *lanes, int box) {
    Neighbours others = {.offset = 0};
    UNROLLED (i, 4) others.boxes[i] = lanes->neighbours[box][i];
    return others;
}

// Neighbours 0 and 1 give a row, and 2 and 3 a column.
INLINE Plane triad_of(Neighbours *others, int neighbour, int line) {
    // Unless the offset is hidden, the compiler steps a pointer for each box.
    __asm__("" : "+r"(others->offset));
    const Triads *triads = (const Triads *)((const char *)others->boxes[neighbour] + others->offset);
    return neighbour < 2 ? triads->row[line] : triads->col[line];
}

// A digit takes each line of a band once, so it can keep a triad only if the band's other two boxes can still fill
// the other two lines. This one rule gives row and column eliminations, pointing and claiming.
INLINE void find_completable(Neighbours *others, int second, Plane kept[3]) {
    Plane p[3];
    UNROLLED (i, 3) p[i] = in_register(triad_of(others, second, i));
    UNROLLED (i, 3) {
        int a = next3(i), b = previous3(i);
        Plane one_way = in_register(p[a] & triad_of(others, second + 1, b));
        kept[i] = in_register(or_both(one_way, p[b], triad_of(others, second + 1, a)));
    }
}

// The triads that the neighbouring boxes leave to their next digit; none if it is placed. The box's own triads are not
// read. They were derived from those boxes and the open cells, and both are applied again in this sweep.
INLINE Triads find_kept_triads(Neighbours *others, Plane unplaced) {
    Triads kept;
    find_completable(others, 0, kept.row);
    UNROLLED (i, 3) kept.row[i] = in_register(kept.row[i] & unplaced);
    SPARE_REGISTERS();
    find_completable(others, 2, kept.col);
    others->offset += sizeof(Triads);
    return kept;
}
