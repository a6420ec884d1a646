// Singles and locked candidates for all lanes, a box at a time. Each box sees what the boxes before it found, so a
// sweep never places two digits that clash. Loading checks the clues, and guesses avoid boxes that are out of date.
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

// This box's own triads are not read. They were derived from the neighbouring boxes and the open cells, and both are
// applied again in this sweep.
INLINE void find_places(const Searches *searches, int box, BoxView *view, bool uses_allowed) {
    const Triads *others[4];
    UNROLLED (i, 4) others[i] = searches->grids.triads[BOX_NEIGHBOURS[box][i]];
    const Plane *unplaced = searches->grids.unplaced[box];
    ROLLED (d, DIGITS) {
        Triads kept;
        find_completable(others[0][d].row, others[1][d].row, kept.row);
        find_completable(others[2][d].col, others[3][d].col, kept.col);
        UNROLLED (i, 3) kept.row[i] = in_register(kept.row[i] & unplaced[d]);
        UNROLLED (place, 9) view->places[d][place] = crossing(&kept, searches->allowed[box][d], place, uses_allowed);
    }
}

// Returns the lanes in which an open cell has no candidate.
INLINE Plane find_naked_singles(BoxView *view, const Plane open[9]) {
    Plane naked[DIGITS] = {0}, dead = NO_LANES;
    ROLLED (place, 9) {
        Plane once = view->places[0][place], twice = NO_LANES;
        UNROLLED (i, DIGITS - 1) {
            Plane here = in_register(view->places[i + 1][place]);
            twice = in_register(i ? or_both(twice, once, here) : once & here);
            once = in_register(once | here);
        }
        dead = or_but(dead, open[place], once);
        view->shared[place] = twice;
        Plane single = and_not(open[place], twice);
        SPARE_REGISTERS();
        UNROLLED (d, DIGITS) naked[d] = in_register(or_both(naked[d], single, view->places[d][place]));
    }
    UNROLLED (d, DIGITS) view->naked[d] = naked[d];
    return dead;
}

// A digit that is a naked single can stand nowhere else in its box.
INLINE Plane narrow_to_naked(const BoxView *view, int d, int place) {
    return and_not_both(view->places[d][place], view->naked[d], view->shared[place]);
}

// With 16 registers that is a pass of its own, so that the next can keep the open cells in registers.
INLINE void narrow_places(BoxView *view) {
    if (HAS_32_REGISTERS) return;
    ROLLED (d, DIGITS)
        UNROLLED (place, 9) view->places[d][place] = narrow_to_naked(view, d, place);
}

INLINE Plane narrowed_place(const BoxView *view, int d, int place) {
    return HAS_32_REGISTERS ? narrow_to_naked(view, d, place) : view->places[d][place];
}

typedef struct {
    Plane dead, moved;
} Findings;

// Narrows a digit to the open cells of its box. With one cell left it is placed.
//
// A digit that was placed earlier has no places. It keeps its triads even in a dead lane, since backtracking may keep
// the digit.
INLINE void settle_digit(Grids *grids, int box, int d, const BoxView *view, Plane open[9], Findings *findings) {
    Triads *own = &grids->triads[box][d];
    Plane places[9], cols[3], rows_once = NO_LANES, rows_twice = NO_LANES;
    UNROLLED (i, 3) {
        Plane row = NO_LANES;
        UNROLLED (j, 3) {
            places[3 * i + j] = narrowed_place(view, d, 3 * i + j);
            Plane here = in_register(open[3 * i + j] & places[3 * i + j]);
            row = in_register(row | here);
            cols[j] = in_register(i ? cols[j] | here : here);
            SPARE_REGISTERS();
        }
        if (i) rows_twice = in_register(i == 1 ? rows_once & row : or_both(rows_twice, rows_once, row));
        rows_once |= row;
        own->row[i] = or_but(row, own->row[i], grids->unplaced[box][d]);
        SPARE_REGISTERS();
    }
    Plane unplaced = in_register(grids->unplaced[box][d]);
    UNROLLED (j, 3) own->col[j] = or_but(cols[j], own->col[j], unplaced);
    Plane spread = in_register(rows_twice | majority(cols[0], cols[1], cols[2]));
    grids->unplaced[box][d] = spread;
    // The lane ends if the digit has no cell, or is the only candidate of two.
    findings->dead = or_both(or_but(findings->dead, unplaced, or3(cols[0], cols[1], cols[2])), view->naked[d], spread);
    findings->moved = or_but(findings->moved, unplaced, spread);
    SPARE_REGISTERS();
    UNROLLED (place, 9)
        open[place] =
            in_register(and_unless(open[place], HAS_32_REGISTERS ? places[place] : view->places[d][place], spread));
}

INLINE void sweep_boxes(Lanes *lanes, bool uses_allowed) {
    Searches *searches = &lanes->searches;
    Plane unsolved = NO_LANES, any_moved = NO_LANES;
    Findings findings = {NO_LANES, NO_LANES};
    ROLLED (box, BOXES) {
        BoxView view;
        Plane open[9];
        KEEP_IN_MEMORY(view);
        if (!HAS_32_REGISTERS) KEEP_IN_MEMORY(findings);
        find_places(searches, box, &view, uses_allowed);
        findings = (Findings){findings.dead | find_naked_singles(&view, searches->grids.open[box]), NO_LANES};
        narrow_places(&view);
        END_OF_STAGE();
        UNROLLED (place, 9) open[place] = searches->grids.open[box][place];
        ROLLED (d, DIGITS) settle_digit(&searches->grids, box, d, &view, open, &findings);
        UNROLLED (place, 9) {
            searches->grids.open[box][place] = open[place];
            unsolved |= open[place];
        }
        lanes->moved[box] = findings.moved;
        any_moved |= findings.moved;
    }
    lanes->dead |= lanes->active & findings.dead;
    Plane alive = lanes->active & ~lanes->dead;
    lanes->solved = alive & ~unsolved;
    lanes->stalled = alive & unsolved & ~any_moved;
}

NOINLINE void sweep(Lanes *lanes) {
    if (lanes->uses_allowed) sweep_boxes(lanes, true);
    else sweep_boxes(lanes, false);
}
