// Singles and locked candidates for all lanes, a box at a time. Each box sees what the boxes before it found, so a
// sweep never places two digits that clash. Loading and the first sweep check the clues, and guesses avoid boxes that
// are out of date.
//
// A light sweep leaves out naked singles. It takes little over half the time, and finds most of what a full one does.
//
// Each pass over a box is a short loop. Unrolling them saves instructions, but the code then overflows the
// CPU's cache of decoded instructions, and on Zen 3 a sweep takes half as long again.
#pragma once

#include "engine/lanes/state.h"

// What the passes over one box hand on.
typedef struct {
    Plane places[9][DIGITS]; // where the neighbouring boxes let each unplaced digit stand, open cell or not
    Plane shared[9];         // two or more digits may stand at this place
    Plane naked[DIGITS];     // the digit is the only candidate of some open cell
} BoxView;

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

INLINE void find_places(const Searches *searches, int box, Neighbours *others, int d, BoxView *view,
                        bool uses_allowed) {
    Triads kept = find_kept_triads(others, searches->grids.unplaced[box][d]);
    UNROLLED (place, 9) {
        view->places[place][d] = crossing(&kept, searches->allowed[box][d], place, uses_allowed);
        SPARE_REGISTERS();
    }
}

// Returns the lanes in which an open cell has no candidate. The box's part of `counts` is kept for guessing.
INLINE Plane find_naked_singles(BoxView *view, const Plane open[9], Plane *counts, CountBits bits) {
    Plane naked[DIGITS] = {0}, dead = NO_LANES;
    ROLLED (place, 9) {
        Plane x[DIGITS], count[COUNT_BITS];
        UNROLLED (d, DIGITS) x[d] = view->places[place][d];
        Plane shared = count_candidates(x, count, bits), single = and_not(open[place], shared);
        UNROLLED (bit, (int)bits) counts[bit * CELLS + place] = count[bit];
        dead = or_but(dead, single, count[0]);
        view->shared[place] = shared;
        SPARE_REGISTERS();
        UNROLLED (d, DIGITS) naked[d] = or_both(naked[d], single, view->places[place][d]);
    }
    UNROLLED (d, DIGITS) view->naked[d] = naked[d];
    return dead;
}

typedef struct {
    Plane dead, moved;
} Findings;

// A box's open cells, as they pass from digit to digit. Each digit waits for the one before it, and far longer if the
// cells pass through memory. So those from `first_held` on stay in registers, as many as there is room for.
typedef struct {
    Plane *stored, *held;
    int first_held;
} OpenCells;

INLINE void hold_open_cells(OpenCells open) {
    UNROLLED (place, 9) open.held[place] = open.stored[place];
}

INLINE Plane is_open(OpenCells open, int place) {
    if (place < open.first_held) return open.stored[place];
    return open.held[place];
}

// The open cells that a digit may take, and their rows and columns.
typedef struct {
    Plane cells[9];
    Triads lines;
} Reach;

// The cells must be added in order. With 16 registers, each is folded into its lines at once and not needed again.
INLINE void add_cell(Reach *reach, int place, Plane cell) {
    int i = place / 3, j = place % 3;
    reach->cells[place] = cell = in_register(cell);
    if (HAS_32_REGISTERS) {
        if (j == 2) reach->lines.row[i] = in_register(or3(reach->cells[3 * i], reach->cells[3 * i + 1], cell));
        if (i == 2) reach->lines.col[j] = in_register(or3(reach->cells[j], reach->cells[3 + j], cell));
    } else {
        reach->lines.row[i] = j ? in_register(reach->lines.row[i] | cell) : cell;
        reach->lines.col[j] = i ? in_register(reach->lines.col[j] | cell) : cell;
    }
    SPARE_REGISTERS();
}

// Closes the digit's cell in the lanes where it has only one.
INLINE void close_cell(OpenCells open, const Reach *reach, Plane spread) {
    UNROLLED (i, 3) {
        Plane row = in_register(and_not(reach->lines.row[i], spread));
        UNROLLED (j, 3) {
            int place = 3 * i + j;
            Plane stays_open = HAS_32_REGISTERS ? and_unless(is_open(open, place), reach->cells[place], spread)
                                                : and_not_both(is_open(open, place), row, reach->lines.col[j]);
            if (place < open.first_held) open.stored[place] = stays_open;
            else open.held[place] = stays_open;
            SPARE_REGISTERS();
        }
    }
}

// Narrows a digit to its reach. With one cell left it is placed. Returns the lanes in which it has more.
//
// A digit that was placed earlier has no cells. It keeps its triads even in a dead lane, since backtracking may keep
// the digit.
INLINE Plane settle_digit(Grids *grids, int box, int d, const Reach *reach, OpenCells open, Findings *findings) {
    Triads *own = &grids->triads[box][d];
    const Plane *row = reach->lines.row, *col = reach->lines.col;
    Plane unplaced = grids->unplaced[box][d];
    UNROLLED (i, 3) {
        own->row[i] = or_but(row[i], own->row[i], unplaced);
        own->col[i] = or_but(col[i], own->col[i], unplaced);
        SPARE_REGISTERS();
    }
    findings->dead = or_but(findings->dead, unplaced, or3(row[0], row[1], row[2]));
    SPARE_REGISTERS();
    Plane spread = in_register(majority(row[0], row[1], row[2]));
    spread = in_register(spread | majority(col[0], col[1], col[2]));
    findings->moved = or_but(findings->moved, grids->unplaced[box][d], spread);
    grids->unplaced[box][d] = spread;
    close_cell(open, reach, spread);
    return spread;
}

// `view` has the box's places, and gets those of the next box. Finding them gives the CPU other work while one digit
// waits for another.
INLINE void sweep_box_fully(Lanes *lanes, int box, BoxView *view, OpenCells open, Findings *findings,
                            bool uses_allowed) {
    Grids *grids = &lanes->searches.grids;
    findings->dead |=
        find_naked_singles(view, open.stored, lanes->counts[0][box], uses_allowed ? COUNT_IN_FULL : COUNT_TO_FOUR);
    END_OF_STAGE();
    bool is_last = box == BOXES - 1;
    Neighbours of_next = neighbours_of(lanes, is_last ? box : box + 1);
    hold_open_cells(open);
    ROLLED (d, DIGITS) {
        SPARE_REGISTERS();
        // A digit that is a naked single can stand nowhere else in its box.
        Plane naked = in_register(view->naked[d]);
        Reach reach;
        UNROLLED (place, 9)
            add_cell(&reach, place,
                     is_open(open, place) & and_not_both(view->places[place][d], naked, view->shared[place]));
        Plane spread = settle_digit(grids, box, d, &reach, open, findings);
        // The lane ends if the digit is the only candidate of two cells.
        findings->dead = or_both(findings->dead, view->naked[d], spread);
        SPARE_REGISTERS();
        if (!is_last) find_places(&lanes->searches, box + 1, &of_next, d, view, uses_allowed);
    }
}

INLINE void sweep_box_lightly(Lanes *lanes, int box, OpenCells open, Findings *findings) {
    Grids *grids = &lanes->searches.grids;
    Neighbours others = neighbours_of(lanes, box);
    hold_open_cells(open);
    ROLLED (d, DIGITS) {
        Triads kept = find_kept_triads(&others, grids->unplaced[box][d]);
        Reach reach;
        UNROLLED (place, 9)
            add_cell(&reach, place, and3(is_open(open, place), kept.row[place / 3], kept.col[place % 3]));
        settle_digit(grids, box, d, &reach, open, findings);
    }
}

// A triad that has only three digits left needs them all, so they leave the box's other two. `first` is the rows or the
// columns of the box's first digit. The neighbouring boxes take this up, and so keep it for later sweeps.
NOINLINE void fill_triads(Plane *first) {
    enum { STEP = sizeof(Triads) / sizeof(Plane) };
    Plane has_four[3];
    UNROLLED (i, 3) {
        Plane x[DIGITS], count[COUNT_BITS];
        UNROLLED (d, DIGITS) x[d] = first[d * STEP + i];
        count_candidates(x, count, COUNT_TO_FOUR);
        has_four[i] = in_register(count[1]);
    }
    END_OF_STAGE();
    UNROLLED (d, DIGITS) {
        Plane *lines = first + d * STEP, needed[3];
        UNROLLED (i, 3) needed[i] = in_register(and_not(lines[i], has_four[i]));
        SPARE_REGISTERS();
        UNROLLED (i, 3) lines[i] = and_not(lines[i], needed[next3(i)] | needed[previous3(i)]);
    }
}

INLINE void sweep_boxes(Lanes *lanes, bool is_light, bool uses_allowed) {
    Grids *grids = &lanes->searches.grids;
    Plane unsolved = NO_LANES, any_moved = NO_LANES;
    Findings findings = {NO_LANES, NO_LANES};
    BoxView view;
    if (!is_light) {
        KEEP_IN_MEMORY(view);
        Neighbours others = neighbours_of(lanes, 0);
        ROLLED (d, DIGITS) find_places(&lanes->searches, 0, &others, d, &view, uses_allowed);
    }
    ROLLED (box, BOXES) {
        Plane held[9];
        OpenCells open = {grids->open[box], held, HAS_32_REGISTERS ? 0 : is_light ? 4 : 2};
        if (!HAS_32_REGISTERS) KEEP_IN_MEMORY(findings);
        findings.moved = NO_LANES;
        if (is_light) sweep_box_lightly(lanes, box, open, &findings);
        else sweep_box_fully(lanes, box, &view, open, &findings, uses_allowed);
        SPARE_REGISTERS();
        UNROLLED (place, 9) unsolved |= open.stored[place] = is_open(open, place);
        lanes->moved[box] = findings.moved;
        if (is_light && lanes->fills_triads) {
            fill_triads(grids->triads[box][0].row);
            fill_triads(grids->triads[box][0].col);
        }
        any_moved |= findings.moved;
    }
    lanes->dead |= lanes->active & findings.dead;
    Plane alive = lanes->active & ~lanes->dead;
    lanes->solved = alive & ~unsolved;
    lanes->stalled = is_light ? NO_LANES : alive & unsolved & ~any_moved;
}

NOINLINE void sweep(Lanes *lanes) {
    lanes->count_bits = lanes->uses_allowed ? COUNT_IN_FULL : COUNT_TO_FOUR;
    if (lanes->uses_allowed) sweep_boxes(lanes, false, true);
    else sweep_boxes(lanes, false, false);
}

// This neither counts candidates nor tells whether a lane has stalled.
NOINLINE void sweep_lightly(Lanes *lanes) {
    assert(!lanes->uses_allowed);
    sweep_boxes(lanes, true, false);
}
