// Puts new puzzles into idle lanes.
#pragma once

#include "engine/lanes/backtrack.h"
#include "engine/lanes/transpose.h"
#include "engine/simd/records.h"

// Gives idle lanes the next valid records, and returns those lanes. Text and values are staged on the way.
INLINE Plane claim_records(Lanes *lanes, lanedoku_encoding encoding) {
    Search *search = lanes->search;
    const Request request = search->request;
    size_t next = search->next, end = search->end;
    LaneSet idle = {~or3(lanes->active, lanes->answered, lanes->unsaved)};
    ROLLED (word, PLANE_WORDS) {
        uint64_t rest = idle.words[word];
        uint32_t *indexes = lanes->puzzles + 64 * word;
        for (const uint8_t *record = record_at(&request, next); rest && next < end; next++, record += request.stride) {
            if (__builtin_expect(!is_valid_record(encoding, record), 0)) {
                search->results.counts[puzzle_of(&request, next)] = COUNT_INVALID;
                continue;
            }
            unsigned bit = (unsigned)__builtin_ctzll(rest);
            rest &= rest - 1;
            if (encoding != LANEDOKU_MASKS) put_nibbles(lane_words(lanes, (unsigned)word, bit), record);
            indexes[bit] = (uint32_t)next;
        }
        idle.words[word] ^= rest;
    }
    search->next = next;
    return idle.plane;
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

// Places the staged clues of one box. Returns the lanes that give some digit twice there.
INLINE Plane load_box(Lanes *lanes, int box, Plane loading) {
    Grids *grids = &lanes->searches.grids;
    // A nibble is 0 to 9, or 14 for a dot. So its low two bits and its high two bits together tell digits apart.
    Plane low[4][9], high[3][9], clashing = NO_LANES;
    ROLLED (place, 9) {
        const Plane *bit = place_nibble(lanes, box, place);
        Plane odd = bit[0] & loading, even = loading ^ odd;
        low[0][place] = and_not(even, bit[1]);
        low[1][place] = and_not(odd, bit[1]);
        low[2][place] = even & bit[1];
        low[3][place] = odd & bit[1];
        high[0][place] = ~(bit[2] | bit[3]);
        high[1][place] = and_not(bit[2], bit[3]);
        high[2][place] = and_not(bit[3], bit[2]);
        Plane blank = or_both(low[0][place] & high[0][place], bit[2], bit[3]);
        grids->open[box][place] = blend(grids->open[box][place], blank, loading);
    }
    ROLLED (d, DIGITS) {
        Plane x[9], row[3], col[3];
        UNROLLED (place, 9) x[place] = low[(unsigned)(d + 1) % 4][place] & high[(unsigned)(d + 1) / 4][place];
        UNROLLED (i, 3) {
            row[i] = in_register(or3(x[3 * i], x[3 * i + 1], x[3 * i + 2]));
            col[i] = in_register(or3(x[i], x[i + 3], x[i + 6]));
        }
        Plane unplaced = and_not(loading, or3(row[0], row[1], row[2]));
        clashing = or3(clashing, majority(row[0], row[1], row[2]), majority(col[0], col[1], col[2]));
        Triads *triads = &grids->triads[box][d];
        UNROLLED (i, 3) {
            triads->row[i] = or_but(row[i] | unplaced, triads->row[i], loading);
            triads->col[i] = or_but(col[i] | unplaced, triads->col[i], loading);
        }
        grids->unplaced[box][d] = or_but(unplaced, grids->unplaced[box][d], loading);
    }
    return clashing;
}

// Returns the lanes in which every line still has a triad for every digit. Where a line has a clue twice, either this
// fails, or the line's third box lacks that clue, and the first sweep finds no place for it there.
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
    Plane clashing = NO_LANES;
    nibbles_to_planes(lanes);
    ROLLED (box, BOXES) clashing |= load_box(lanes, box, loading);
    return and_not(loading, clashing) & find_covered_lines(&lanes->searches.grids);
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

// The idle lanes' counts must have been written. Those that still hold an answer stay idle.
NOINLINE void load_puzzles(Lanes *lanes) {
    lanedoku_encoding encoding = lanes->search->request.encoding;
    Plane loading = encoding == LANEDOKU_TEXT     ? claim_records(lanes, LANEDOKU_TEXT)
                    : encoding == LANEDOKU_VALUES ? claim_records(lanes, LANEDOKU_VALUES)
                                                  : claim_records(lanes, LANEDOKU_MASKS);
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
