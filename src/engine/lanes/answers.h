// Takes counts and solutions out of the lanes. They wait in planes until enough have gathered to pay for a transpose.
//
// A lane has room for two solutions, so it need not wait for that transpose before it takes its next puzzle:
//
//     in its grid --save--> in `answers` --vacate--> in `answers`, for the puzzle in `owners`
//      (unsaved)             (answered)                (answered and has_moved_on)
//          |                     |                          |
//          +---------------------+-------write--------------+--> the results
//
// A lane is blocked while it has a solution in both places.
#pragma once

#include "engine/lanes/transpose.h"

// The lanes whose solutions can be saved now.
INLINE Plane saving_lanes(const Lanes *lanes) { return and_not(lanes->unsaved, lanes->answered); }

// Copies solutions aside, so that their lanes can backtrack or take new puzzles. Blocked lanes are left as they are.
NOINLINE void save_answers(Lanes *lanes) {
    Plane saving = saving_lanes(lanes);
    ROLLED (k, 3)
        ROLLED (other, 2) {
            Plane(*rows)[2] = lanes->answers.planes[0][k][other], (*cols)[2] = lanes->answers.planes[1][k][other];
            const Triads *in_band = lanes->searches.grids.triads[3 * k + other];
            const Triads *in_stack = lanes->searches.grids.triads[3 * other + k];
            UNROLLED (d, DIGITS)
                UNROLLED (i, 2) {
                    rows[d][i] = blend(rows[d][i], in_band[d].row[i], saving);
                    cols[d][i] = blend(cols[d][i], in_stack[d].col[i], saving);
                }
        }
    lanes->answered |= saving;
    lanes->unsaved ^= saving;
    lanes->waste.save = 0;
}

// Blocked lanes can neither backtrack nor take a new puzzle until their earlier solutions have been written.
INLINE Plane blocked_lanes(const Lanes *lanes) { return lanes->unsaved & lanes->answered; }

// Makes the idle lanes free for other puzzles, unless they are blocked. Their solutions wait in `answers`.
NOINLINE void vacate_lanes(Lanes *lanes) {
    if (any_lane(saving_lanes(lanes) & ~lanes->active)) save_answers(lanes);
    Plane leaving = and_not(lanes->answered, lanes->has_moved_on | lanes->active);
    EACH_LANE (lane, leaving) lanes->owners[lane] = lanes->puzzles[lane];
    lanes->has_moved_on |= leaving;
}

// Turns the place of each digit into the digit at each place of a box's row.
INLINE void encode_row(Lanes *lanes, const Triads triads[DIGITS], int box, int i) {
    Plane bits[3][4] = {0};
    UNROLLED (d, DIGITS) {
        Plane row = in_register(triads[d].row[i]);
        UNROLLED (j, 3) {
            Plane here = row & triads[d].col[j];
            UNROLLED (bit, 4)
                if ((d + 1) >> bit & 1) bits[j][bit] = in_register(bits[j][bit] | here);
        }
        END_OF_STAGE();
    }
    UNROLLED (j, 3) {
        Plane *nibble = place_nibble(lanes, box, 3 * i + j);
        UNROLLED (bit, 4) nibble[bit] = bits[j][bit];
    }
}

// Writes a digit's line in the box at `position` of a band or stack.
INLINE void restore_lines(const Plane saved[2][DIGITS][2], int position, int d, Plane lines[3]) {
    if (position < 2)
        UNROLLED (i, 2) lines[i] = saved[position][d][i];
    else
        UNROLLED (i, 2) lines[i] = ~(saved[0][d][i] | saved[1][d][i]);
    lines[2] = ~(lines[0] | lines[1]);
}

// If any lane has a solution in `answers`, all come from there. Otherwise they come from the grids.
NOINLINE void encode_solutions(Lanes *lanes) {
    bool is_saved = any_lane(lanes->answered);
    ROLLED (band, 3)
        ROLLED (stack, 3) {
            int box = 3 * band + stack;
            Triads saved[DIGITS];
            if (is_saved)
                ROLLED (d, DIGITS) {
                    restore_lines(lanes->answers.planes[0][band], stack, d, saved[d].row);
                    restore_lines(lanes->answers.planes[1][stack], band, d, saved[d].col);
                }
            ROLLED (i, 3) encode_row(lanes, is_saved ? saved : lanes->searches.grids.triads[box], box, i);
        }
}

NOINLINE void store_solutions(Lanes *lanes, Plane writing, const uint32_t owners[LANES], uint8_t zero) {
    const Results results = lanes->search->results;
    LaneSet set = {writing};
    ROLLED (word, PLANE_WORDS) {
        const uint32_t *puzzles = owners + 64 * word;
        const Word *first = lane_words(lanes, (unsigned)word, 0);
        for (uint64_t rest = set.words[word]; rest; rest &= rest - 1) {
            size_t bit = (size_t)__builtin_ctzll(rest);
            get_nibbles(first + bit * PLANE_WORDS, zero, solution_of(&results, puzzles[bit]));
        }
    }
}

// For a visitor, and for solutions as masks.
NOINLINE void pass_on_solutions(Lanes *lanes, Plane writing, const uint32_t owners[LANES]) {
    const Results *results = &lanes->search->results;
    EACH_LANE (lane, writing) {
        uint8_t text[CELLS];
        uint16_t masks[CELLS];
        get_nibbles(lane_words(lanes, lane / 64, lane % 64), '0', text);
        if (results->visit) results->visit(results->visit_context, owners[lane], (const char *)text);
        else {
            record_read(LANEDOKU_TEXT, text, masks);
            record_write(LANEDOKU_MASKS, masks, solution_of(results, owners[lane]));
        }
    }
}

// The lanes from which write_answers would take a solution.
INLINE Plane writable_lanes(const Lanes *lanes) {
    Plane holding = lanes->answered | lanes->unsaved;
    // A search that goes on may yet make its solution needless.
    return lanes->search->results.stores_only_unique ? and_unless(holding, lanes->active, lanes->has_moved_on)
                                                     : holding;
}

// A blocked lane writes only its earlier solution.
NOINLINE void write_answers(Lanes *lanes) {
    Plane writing = writable_lanes(lanes), earlier = lanes->has_moved_on;
    if (!any_lane(writing)) return;
    assert(!any_lane(and_not(earlier, writing)));
    // All solutions must be in the same place to be encoded.
    if (any_lane(lanes->answered) && any_lane(writing & ~lanes->answered)) save_answers(lanes);
    encode_solutions(lanes);
    planes_to_nibbles(lanes);
    lanes->unsaved = and_unless(lanes->unsaved, writing, lanes->answered);
    lanes->answered &= ~writing;
    lanes->has_moved_on = NO_LANES;
    lanes->waste.write = 0;
    lanedoku_encoding encoding = lanes->search->request.encoding;
    ROLLED (is_earlier, 2) {
        Plane part = is_earlier ? earlier : and_not(writing, earlier);
        const uint32_t *owners = is_earlier ? lanes->owners : lanes->puzzles;
        if (lanes->search->results.visit || encoding == LANEDOKU_MASKS) pass_on_solutions(lanes, part, owners);
        else store_solutions(lanes, part, owners, encoding == LANEDOKU_TEXT ? '0' : 0);
    }
}

// Adds the solutions that count_in_planes has noted to the results.
NOINLINE void write_counts(Lanes *lanes) {
    uint64_t *counts = lanes->search->results.counts;
    UNROLLED (i, 2) {
        EACH_LANE (lane, lanes->uncounted[i]) counts[lanes->puzzles[lane]]++;
        lanes->uncounted[i] = NO_LANES;
    }
}

// The lanes that hold their puzzle's first solution, and those whose puzzle needs no more.
typedef struct {
    Plane first, enough;
} Counted;

// While no puzzle is split and the limit is at most 2, each lane keeps its own count, without reading the results.
INLINE Counted count_in_planes(Lanes *lanes, Plane solved) {
    Plane second = solved & lanes->has_solution, first = solved ^ second;
    lanes->uncounted[0] |= first;
    lanes->uncounted[1] |= second;
    return (Counted){first, lanes->search->request.limit == 1 ? first : second};
}

NOINLINE Counted count_in_results(Lanes *lanes, Plane solved) {
    Search *search = lanes->search;
    const uint64_t limit = search->request.limit;
    LaneSet first = {NO_LANES}, enough = {NO_LANES};
    for (int doublings = 0; any_lane(solved); doublings++) {
        LaneSet equal = {solved & lanes_at(lanes->searches.doublings, DOUBLING_BITS, doublings)};
        uint64_t weight = UINT64_C(1) << doublings;
        solved ^= equal.plane;
        ROLLED (word, PLANE_WORDS)
            for (uint64_t rest = equal.words[word]; rest; rest &= rest - 1) {
                uint64_t count = add_solutions(search, lanes->puzzles[64 * word + __builtin_ctzll(rest)], weight);
                first.words[word] |= count == weight ? rest & -rest : 0;
                enough.words[word] |= count >= limit ? rest & -rest : 0;
            }
    }
    return (Counted){first.plane, enough.plane};
}
