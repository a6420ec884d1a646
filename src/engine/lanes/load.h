// Puts new puzzles into idle lanes.
#pragma once

#include "engine/lanes/backtrack.h"
#include "engine/lanes/transpose.h"
#include "engine/simd/records.h"

// Gives idle lanes the next valid records, and returns those lanes. Text and values are staged on the way.
INLINE Plane claim_records(Lanes *lanes, lanedoku_encoding encoding, bool checks) {
    Search *search = lanes->search;
    const size_t stride = search->request.stride, end = search->end;
    size_t next = search->next;
    LaneSet idle = {~(lanes->active | lanes->unsaved)};
    ROLLED (word, PLANE_WORDS) {
        uint64_t rest = idle.words[word];
        uint32_t *indexes = lanes->puzzles + 64 * word;
        Word *first = lane_words(lanes, (unsigned)word, 0);
        for (const uint8_t *record = record_at(&search->request, next); rest && next < end; next++, record += stride) {
            if (checks && __builtin_expect(!is_valid_record(encoding, record), 0)) {
                search->results.counts[puzzle_of(&search->request, next)] = COUNT_INVALID;
                continue;
            }
            assert(checks || record_is_valid(search->request.encoding, record));
            size_t bit = (size_t)__builtin_ctzll(rest);
            rest &= rest - 1;
            if (encoding != LANEDOKU_MASKS) put_nibbles(first + bit * PLANE_WORDS, record);
            indexes[bit] = (uint32_t)next;
        }
        idle.words[word] ^= rest;
    }
    search->next = next;
    return idle.plane;
}

// Each case is compiled as a loop of its own. Valid text and valid values are staged alike.
NOINLINE Plane claim_any_records(Lanes *lanes) {
    const Request *request = &lanes->search->request;
    if (request->encoding == LANEDOKU_MASKS) return claim_records(lanes, LANEDOKU_MASKS, true);
    if (request->is_known_valid) return claim_records(lanes, LANEDOKU_TEXT, false);
    return request->encoding == LANEDOKU_TEXT ? claim_records(lanes, LANEDOKU_TEXT, true)
                                              : claim_records(lanes, LANEDOKU_VALUES, true);
}

// Replaces the records' indexes, which claim_records left in `puzzles`, by the puzzles that they are branches of.
NOINLINE void adopt_branches(Lanes *lanes, Plane loading) {
    const Request *request = &lanes->search->request;
    LaneSet doublings[DOUBLING_BITS] = {0};
    EACH_LANE (lane, loading) {
        uint32_t index = lanes->puzzles[lane];
        assert(__builtin_popcount(weight_of(request, index)) == 1);
        UNROLLED (bit, DOUBLING_BITS)
            if (__builtin_ctz(weight_of(request, index)) >> bit & 1) add_lane(&doublings[bit], lane);
        lanes->puzzles[lane] = request->puzzles[index];
    }
    UNROLLED (bit, DOUBLING_BITS) lanes->searches.doublings[bit] |= doublings[bit].plane;
}

// Writes where each digit is a clue, in the loading lanes, and returns where the cell is blank. A nibble is 0 to 9, or
// 14 for a dot.
INLINE Plane decode_nibble(const Plane nibble[4], Plane loading, Plane clues[DIGITS][9], int place) {
    Plane one = in_register(nibble[0]), two = in_register(nibble[1]), three = one & two, any_low = one | two;
    Plane from_eight = loading & nibble[3], under_eight = loading ^ from_eight;
    Plane from_four = in_register(under_eight & nibble[2]), under_four = in_register(under_eight ^ from_four);
    const Plane low[3] = {and_not(one, two), and_not(two, one), in_register(three)};
    UNROLLED (i, 3) {
        clues[i][place] = under_four & low[i];
        clues[4 + i][place] = from_four & low[i];
    }
    clues[3][place] = and_not(from_four, any_low);
    clues[7][place] = and_not(from_eight, any_low);
    clues[8][place] = from_eight & one;
    return or_both(and_not(under_four, any_low), from_eight, two);
}

// A clue takes its digit out of the box's other triads. So a digit that is given twice has no row or no column left.
INLINE void load_box(Lanes *lanes, int box, Plane loading) {
    Grids *grids = &lanes->searches.grids;
    Plane clues[DIGITS][9];
    ROLLED (place, 9) {
        Plane blank = decode_nibble(place_nibble(lanes, box, place), loading, clues, place);
        grids->open[box][place] = or_but(blank, grids->open[box][place], loading);
    }
    ROLLED (d, DIGITS) {
        Plane x[9], row[3], col[3];
        UNROLLED (place, 9) x[place] = in_register(clues[d][place]);
        UNROLLED (i, 3) {
            row[i] = in_register(or3(x[3 * i], x[3 * i + 1], x[3 * i + 2]));
            col[i] = in_register(or3(x[i], x[i + 3], x[i + 6]));
        }
        Triads *triads = &grids->triads[box][d];
        UNROLLED (i, 3) {
            triads->row[i] = and_not(triads->row[i] | loading, row[next3(i)] | row[previous3(i)]);
            triads->col[i] = and_not(triads->col[i] | loading, col[next3(i)] | col[previous3(i)]);
        }
        grids->unplaced[box][d] = and_not(grids->unplaced[box][d] | loading, or3(row[0], row[1], row[2]));
    }
}

// Returns the lanes in which every line still has a triad for every digit. A clue that is given twice, in a line or in
// a box, leaves a line of its band or stack to no box that has the clue. If all three have it, this test fails. If one
// lacks it, the first sweep finds no place for it there.
INLINE Plane find_covered_lines(const Grids *grids) {
    Plane covered = ALL_LANES;
    ROLLED (k, 3) {
        const Triads(*band)[DIGITS] = &grids->triads[3 * k], (*stack)[DIGITS] = &grids->triads[k];
        ROLLED (d, DIGITS)
            UNROLLED (i, 3)
                covered = and3(covered, or3(band[0][d].row[i], band[1][d].row[i], band[2][d].row[i]),
                               or3(stack[0][d].col[i], stack[3][d].col[i], stack[6][d].col[i]));
    }
    return covered;
}

// Returns the lanes whose clues are not yet known to clash.
NOINLINE Plane load_clues(Lanes *lanes, Plane loading) {
    nibbles_to_planes(lanes);
    ROLLED (box, BOXES) load_box(lanes, box, loading);
    return loading & find_covered_lines(&lanes->searches.grids);
}

// Pencilmarks start as an empty grid that is narrowed. They go through the transpose four digits at a time.
NOINLINE void load_pencilmarks(Lanes *lanes, Plane loading) {
    Searches *searches = &lanes->searches;
    for (int first = 0; first < DIGITS; first += 4) {
        EACH_LANE (lane, loading) {
            uint16_t masks[CELLS];
            uint8_t cells[CELLS];
            memcpy(masks, record_at(&lanes->search->request, lanes->puzzles[lane]), sizeof masks);
            for (int cell = 0; cell < CELLS; cell++) cells[cell] = (uint8_t)(masks[cell] >> first);
            put_nibbles(lane_words(lanes, lane / 64, lane % 64), cells);
        }
        nibbles_to_planes(lanes);
        for (int box = 0; box < BOXES; box++)
            for (int d = first; d < first + 4 && d < DIGITS; d++)
                for (int place = 0; place < 9; place++) {
                    Plane marked = place_nibble(lanes, box, place)[d - first];
                    searches->allowed[box][d][place] = blend(searches->allowed[box][d][place], marked, loading);
                    searches->pencilmarks[box][d][place] = blend(searches->pencilmarks[box][d][place], marked, loading);
                }
    }
    Plane *planes = (Plane *)&searches->grids;
    for (size_t i = 0; i < sizeof(Grids) / sizeof(Plane); i++) planes[i] |= loading;
}

INLINE void restart_dead_ends(Lanes *lanes, Plane restarting) {
    UNROLLED (bit, DEAD_END_BITS) lanes->dead_ends[bit] = and_not(lanes->dead_ends[bit], restarting);
    lanes->refuted &= ~restarting;
}

INLINE void clear_old_tags(Lanes *lanes) {
    Plane old = lanes->has_old_tags;
    if (!any_lane(old)) return;
    ROLLED (bit, lanes->tag_bits)
        ROLLED (box, BOXES)
            UNROLLED (d, DIGITS) lanes->searches.tags[bit][box][d] = and_not(lanes->searches.tags[bit][box][d], old);
    lanes->has_old_tags = NO_LANES;
}

INLINE void forget_failures(Failures *failures, Plane leaving) {
    ROLLED (box, BOXES)
        UNROLLED (place, 9) failures->cells[box][place] = and_not(failures->cells[box][place], leaving);
}

// The idle lanes must have been vacated, and their counts written. Those that are blocked stay idle.
NOINLINE void load_puzzles(Lanes *lanes) {
    lanedoku_encoding encoding = lanes->search->request.encoding;
    Plane loading = claim_any_records(lanes);
    if (!any_lane(loading)) return;
    forget_pairs(lanes, NO_LANES);
    if (encoding == LANEDOKU_MASKS) load_pencilmarks(lanes, loading);
    else loading = load_clues(lanes, loading);
    if (lanes->search->request.puzzles) adopt_branches(lanes, loading);
    restart_dead_ends(lanes, loading);
    clear_old_tags(lanes);
    forget_failures(&lanes->searches.failures, loading);
    lanes->active |= loading;
    lanes->searches_whole_tree &= ~loading;
    lanes->has_solution &= ~loading;
}
