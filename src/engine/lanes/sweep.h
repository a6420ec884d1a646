// Singles and locked candidates for all lanes, a box at a time. Each box sees what the boxes before it found, so a
// sweep never places two digits that clash. Loading checks the clues, and guesses avoid boxes that are out of date.
//
// A light sweep leaves out naked singles. It takes little over half the time, and finds most of what a full one does.
//
// Each pass over a box is a short loop. Unrolling them saves instructions, but the code then overflows the
// CPU's cache of decoded instructions, and on Zen 3 a sweep takes half as long again.
#pragma once

#include "engine/lanes/state.h"

// What the passes over one box hand on.
typedef struct {
    Plane places[DIGITS][9]; // where the neighbouring boxes let each unplaced digit stand, open cell or not
    Plane shared[9];         // two or more digits may stand at this place
    Plane naked[DIGITS];     // the digit is the only candidate of some open cell
} BoxView;

// A digit takes each line of a band once, so it can keep a triad only if the band's other two boxes can still fill
// the other two lines. This one rule gives row and column eliminations, pointing and claiming.
INLINE void find_completable(const Plane second[3], const Plane third[3], Plane kept[3]) {
    Plane p[3], q[3];
    UNROLLED (i, 3) {
        p[i] = in_register(second[i]);
        q[i] = in_register(third[i]);
    }
    UNROLLED (i, 3) {
        int a = next3(i), b = previous3(i);
        kept[i] = or_both(p[a] & q[b], p[b], q[a]);
    }
}

// The triads of the other two boxes in a box's band, and then of those in its stack.
typedef struct {
    const Triads *boxes[4];
} Neighbours;

INLINE Neighbours neighbours_of(const Grids *grids, int box) {
    Neighbours others;
    UNROLLED (i, 4) others.boxes[i] = grids->triads[BOX_NEIGHBOURS[box][i]];
    return others;
}

// The triads that the neighbouring boxes leave to a digit; none if it is placed. The box's own triads are not read.
// They were derived from those boxes and the open cells, and both are applied again in this sweep.
INLINE Triads find_kept_triads(Neighbours others, int d, Plane unplaced) {
    Triads kept;
    find_completable(others.boxes[0][d].row, others.boxes[1][d].row, kept.row);
    UNROLLED (i, 3) kept.row[i] = in_register(kept.row[i] & unplaced);
    SPARE_REGISTERS();
    find_completable(others.boxes[2][d].col, others.boxes[3][d].col, kept.col);
    return kept;
}

INLINE void find_places(const Searches *searches, int box, BoxView *view, bool uses_allowed) {
    Neighbours others = neighbours_of(&searches->grids, box);
    ROLLED (d, DIGITS) {
        Triads kept = find_kept_triads(others, d, searches->grids.unplaced[box][d]);
        UNROLLED (place, 9) view->places[d][place] = crossing(&kept, searches->allowed[box][d], place, uses_allowed);
    }
}

// Returns the lanes in which an open cell has no candidate. The counts are kept for choosing a guess.
INLINE Plane find_naked_singles(BoxView *view, const Plane open[9], Plane counts[9][COUNT_BITS], CountBits bits) {
    Plane naked[DIGITS] = {0}, dead = NO_LANES;
    ROLLED (place, 9) {
        Plane x[DIGITS];
        UNROLLED (d, DIGITS) x[d] = view->places[d][place];
        Plane shared = count_candidates(x, counts[place], bits), single = and_not(open[place], shared);
        dead = or_but(dead, single, counts[place][0]);
        view->shared[place] = shared;
        SPARE_REGISTERS();
        UNROLLED (d, DIGITS) naked[d] = or_both(naked[d], single, view->places[d][place]);
    }
    UNROLLED (d, DIGITS) view->naked[d] = naked[d];
    return dead;
}

typedef struct {
    Plane dead, moved;
} Findings;

// Narrows a digit to `cells`, which are open. With one cell left it is placed.
//
// A digit that was placed earlier has no cells. It keeps its triads even in a dead lane, since backtracking may keep
// the digit.
INLINE void settle_digit(Grids *grids, int box, int d, const Plane cells[9], Plane open[9], Findings *findings) {
    Triads *own = &grids->triads[box][d];
    SPARE_REGISTERS();
    Plane lines[3], unplaced = grids->unplaced[box][d];
    UNROLLED (i, 3) {
        lines[i] = in_register(or3(cells[3 * i], cells[3 * i + 1], cells[3 * i + 2]));
        own->row[i] = or_but(lines[i], own->row[i], unplaced);
    }
    Plane spread = in_register(majority(lines[0], lines[1], lines[2]));
    SPARE_REGISTERS();
    UNROLLED (j, 3) {
        lines[j] = in_register(or3(cells[j], cells[j + 3], cells[j + 6]));
        own->col[j] = or_but(lines[j], own->col[j], unplaced);
    }
    spread = in_register(spread | majority(lines[0], lines[1], lines[2]));
    findings->dead = or_but(findings->dead, unplaced, or3(lines[0], lines[1], lines[2]));
    findings->moved = or_but(findings->moved, unplaced, spread);
    SPARE_REGISTERS();
    UNROLLED (place, 9) open[place] = and_unless(open[place], cells[place], spread);
    grids->unplaced[box][d] = spread;
}

INLINE void sweep_box_fully(Lanes *lanes, int box, Plane open[9], Findings *findings, bool uses_allowed) {
    Grids *grids = &lanes->searches.grids;
    BoxView view;
    KEEP_IN_MEMORY(view);
    find_places(&lanes->searches, box, &view, uses_allowed);
    findings->dead |=
        find_naked_singles(&view, grids->open[box], lanes->counts[box], uses_allowed ? COUNT_IN_FULL : COUNT_TO_FOUR);
    END_OF_STAGE();
    if (HAS_32_REGISTERS)
        UNROLLED (place, 9) open[place] = grids->open[box][place];
    ROLLED (d, DIGITS) {
        SPARE_REGISTERS();
        // A digit that is a naked single can stand nowhere else in its box.
        Plane cells[9], naked = view.naked[d];
        UNROLLED (place, 9)
            cells[place] = in_register(open[place] & and_not_both(view.places[d][place], naked, view.shared[place]));
        settle_digit(grids, box, d, cells, open, findings);
        // The lane ends if the digit is the only candidate of two cells.
        findings->dead = or_both(findings->dead, view.naked[d], grids->unplaced[box][d]);
    }
}

INLINE void sweep_box_lightly(Grids *grids, int box, Plane open[9], Findings *findings) {
    Neighbours others = neighbours_of(grids, box);
    if (HAS_32_REGISTERS)
        UNROLLED (place, 9) open[place] = grids->open[box][place];
    ROLLED (d, DIGITS) {
        Triads kept = find_kept_triads(others, d, grids->unplaced[box][d]);
        Plane cells[9];
        UNROLLED (place, 9) cells[place] = in_register(and3(open[place], kept.row[place / 3], kept.col[place % 3]));
        settle_digit(grids, box, d, cells, open, findings);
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
        Plane *lines = first + d * STEP, x[3], needed[3];
        UNROLLED (i, 3) needed[i] = and_not(x[i] = in_register(lines[i]), has_four[i]);
        UNROLLED (i, 3) lines[i] = and_not(x[i], needed[next3(i)] | needed[previous3(i)]);
    }
}

INLINE void sweep_boxes(Lanes *lanes, bool is_light, bool uses_allowed) {
    Grids *grids = &lanes->searches.grids;
    Plane unsolved = NO_LANES, any_moved = NO_LANES;
    Findings findings = {NO_LANES, NO_LANES};
    ROLLED (box, BOXES) {
        // With 16 registers there is room for a digit's cells, but not for the open ones too.
        Plane in_registers[9], *open = HAS_32_REGISTERS ? in_registers : grids->open[box];
        if (!HAS_32_REGISTERS) KEEP_IN_MEMORY(findings);
        findings.moved = NO_LANES;
        if (is_light) sweep_box_lightly(grids, box, open, &findings);
        else sweep_box_fully(lanes, box, open, &findings, uses_allowed);
        SPARE_REGISTERS();
        UNROLLED (place, 9) {
            if (HAS_32_REGISTERS) grids->open[box][place] = open[place];
            unsolved |= open[place];
        }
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
