// Singles and locked candidates for all lanes, a box at a time. Each box sees what the boxes before it found, so a
// sweep never places two digits that clash. Loading and the first sweep check the clues, and guesses avoid boxes that
// are out of date.
//
// A light sweep leaves out naked singles. It takes little over half the time, and finds most of what a full one does.
//
// Each pass over a box is a short loop. Unrolling them saves instructions, but the code then overflows the
// CPU's cache of decoded instructions, and on Zen 3 a sweep takes half as long again.
#pragma once

#include "engine/lanes/neighbours.h"
#include "engine/lanes/settle.h"

// What the passes over one box hand on.
typedef struct {
    Plane places[9][DIGITS]; // where the neighbouring boxes let each unplaced digit stand, open cell or not
    Plane shared[9];         // two or more digits may stand at this place
    Plane naked[DIGITS];     // the digit is the only candidate of some open cell
} BoxView;

INLINE void find_places(const Searches *searches, int box, Neighbours *others, int d, BoxView *view,
                        bool uses_allowed) {
    Triads kept = find_kept_triads(others, searches->grids.unplaced[box][d]);
    UNROLLED (place, 9) {
        view->places[place][d] = crossing(&kept, searches->allowed[box][d], place, uses_allowed);
        SPARE_REGISTERS();
    }
}

// Returns the lanes in which an open cell has no candidate. The counts are kept for choosing a guess: `counts` is the
// box's first in Lanes.counts.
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
        DigitCells found;
        UNROLLED (place, 9)
            add_cell(&found, place,
                     is_open(open, place) & and_not_both(view->places[place][d], naked, view->shared[place]));
        Plane spread = settle_digit(grids, box, d, &found, open, findings);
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
        DigitCells found;
        UNROLLED (place, 9)
            add_cell(&found, place, and3(is_open(open, place), kept.row[place / 3], kept.col[place % 3]));
        settle_digit(grids, box, d, &found, open, findings);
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
        // Of 16 registers, a light sweep can spare five and a full one seven.
        OpenCells open = {grids->open[box], held, .first_held = HAS_32_REGISTERS ? 0 : 9 - (is_light ? 5 : 7)};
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
