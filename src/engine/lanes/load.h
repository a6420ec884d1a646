// Puts new puzzles into idle lanes.
#pragma once

#include "engine/lanes/backtrack.h"
#include "engine/lanes/transpose.h"

// Gives idle lanes the next valid puzzles, and returns those lanes. Text and values are staged on the way.
INLINE Plane claim_puzzles(Lanes *lanes, lanedoku_encoding encoding, const uint8_t *records[LANES]) {
    Search *search = lanes->search;
    const Request request = search->request;
    size_t next = search->next, end = search->end;
    LaneSet idle = {~lanes->active};
    for (unsigned word = 0; word < PLANE_WORDS; word++) {
        uint64_t rest = idle.words[word];
        for (; rest && next < end; next++) {
            const uint8_t *record = record_at(&request, next);
            size_t puzzle = puzzle_of(&request, next);
            bool valid = encoding == LANEDOKU_TEXT     ? text_is_valid(record)
                         : encoding == LANEDOKU_VALUES ? cells_are_valid(record, 0, 0)
                                                       : record_is_valid(encoding, record);
            if (!valid) {
                search->results.counts[puzzle] = COUNT_INVALID;
                continue;
            }
            unsigned lane = 64 * word + __builtin_ctzll(rest);
            rest &= rest - 1;
            lanes->puzzles[lane] = (uint32_t)puzzle;
            if (encoding == LANEDOKU_MASKS) records[lane] = record;
            else put_nibbles(lanes, lane, record);
        }
        idle.words[word] ^= rest;
    }
    search->next = next;
    return idle.plane;
}

// Places the staged clues of one box. Returns the lanes that give some digit twice there.
INLINE Plane load_box(Lanes *lanes, int box, Plane loading) {
    Grids *grids = &lanes->searches.grids;
    // A nibble is 0 to 9, or 14 for a dot: so its low two bits and its high two bits tell digits apart.
    Plane low[9][4], high[9][3], clashing = NO_LANES;
    UNROLLED (place, 9) {
        const Plane *bit = cell_nibble(lanes, box_cell(box, place));
        low[place][0] = ~(bit[0] | bit[1]), low[place][1] = bit[0] & ~bit[1];
        low[place][2] = bit[1] & ~bit[0], low[place][3] = bit[0] & bit[1];
        high[place][0] = ~(bit[2] | bit[3]), high[place][1] = bit[2] & ~bit[3], high[place][2] = bit[3] & ~bit[2];
        Plane blank = or_both(low[place][0] & high[place][0], bit[2], bit[3]);
        grids->open[box][place] = blend(grids->open[box][place], blank, loading);
    }
    UNROLLED (d, DIGITS) {
        Plane x[9], row[3], col[3];
        UNROLLED (place, 9) x[place] = low[place][(d + 1) % 4] & high[place][(d + 1) / 4];
        UNROLLED (i, 3) row[i] = or3(x[3 * i], x[3 * i + 1], x[3 * i + 2]), col[i] = or3(x[i], x[i + 3], x[i + 6]);
        Plane unplaced = ~or3(row[0], row[1], row[2]);
        clashing = or3(clashing, majority(row[0], row[1], row[2]), majority(col[0], col[1], col[2]));
        Triads *triads = &grids->triads[box][d];
        UNROLLED (i, 3) {
            triads->row[i] = blend(triads->row[i], row[i] | unplaced, loading);
            triads->col[i] = blend(triads->col[i], col[i] | unplaced, loading);
        }
        grids->unplaced[box][d] = blend(grids->unplaced[box][d], unplaced, loading);
    }
    return clashing;
}

// The lanes that place some digit twice in a line.
INLINE Plane find_line_clashes(const Grids *grids) {
    Plane clashing = NO_LANES;
    for (int band = 0; band < 3; band++)
        for (int d = 0; d < DIGITS; d++) {
            Plane rows[3][3], cols[3][3];
            UNROLLED (k, 3) {
                int across = 3 * band + k, down = 3 * k + band;
                UNROLLED (i, 3) {
                    rows[i][k] = grids->triads[across][d].row[i] & ~grids->unplaced[across][d];
                    cols[i][k] = grids->triads[down][d].col[i] & ~grids->unplaced[down][d];
                }
            }
            UNROLLED (i, 3)
                clashing = or3(clashing, majority(rows[i][0], rows[i][1], rows[i][2]),
                               majority(cols[i][0], cols[i][1], cols[i][2]));
        }
    return clashing;
}

NOINLINE Plane load_clues(Lanes *lanes, Plane loading) {
    Plane clashing = NO_LANES;
    nibbles_to_planes(lanes);
    for (int box = 0; box < BOXES; box++) clashing |= load_box(lanes, box, loading);
    return clashing | find_line_clashes(&lanes->searches.grids);
}

// Pencilmarks start as an empty grid that is narrowed. They go through the transpose four digits at a time.
NOINLINE void load_pencilmarks(Lanes *lanes, Plane loading, const uint8_t *const records[LANES]) {
    Searches *searches = &lanes->searches;
    for (int first = 0; first < DIGITS; first += 4) {
        EACH_LANE (lane, loading) {
            uint16_t masks[CELLS];
            uint8_t cells[CELLS];
            memcpy(masks, records[lane], sizeof masks);
            for (int cell = 0; cell < CELLS; cell++) cells[cell] = (uint8_t)(masks[cell] >> first);
            put_nibbles(lanes, lane, cells);
        }
        nibbles_to_planes(lanes);
        for (int cell = 0; cell < CELLS; cell++)
            for (int d = first; d < first + 4 && d < DIGITS; d++) {
                Plane marked = cell_nibble(lanes, cell)[d - first];
                Plane *allowed = &searches->allowed[box_of(cell)][d][place_of(cell)];
                Plane *pencilmark = &searches->pencilmarks[box_of(cell)][d][place_of(cell)];
                *allowed = blend(*allowed, marked, loading), *pencilmark = blend(*pencilmark, marked, loading);
            }
    }
    Plane *planes = (Plane *)&searches->grids;
    for (size_t i = 0; i < sizeof(Grids) / sizeof(Plane); i++) planes[i] |= loading;
}

INLINE void restart_dead_ends(Lanes *lanes, Plane restarting) {
    for (int bit = 0; bit < DEAD_END_BITS; bit++) lanes->dead_ends[bit] &= ~restarting;
    lanes->refuted &= ~restarting;
}

NOINLINE void load_puzzles(Lanes *lanes) {
    const uint8_t *records[LANES];
    lanedoku_encoding encoding = lanes->search->request.encoding;
    Plane loading = encoding == LANEDOKU_TEXT     ? claim_puzzles(lanes, LANEDOKU_TEXT, records)
                    : encoding == LANEDOKU_VALUES ? claim_puzzles(lanes, LANEDOKU_VALUES, records)
                                                  : claim_puzzles(lanes, LANEDOKU_MASKS, records);
    if (!any_lane(loading)) return;
    forget_pairs(lanes, NO_LANES);
    if (encoding == LANEDOKU_MASKS) load_pencilmarks(lanes, loading, records);
    else loading &= ~load_clues(lanes, loading);
    restart_dead_ends(lanes, loading);
    lanes->active |= loading, lanes->fresh |= loading;
    lanes->searches_whole_tree &= ~loading;
}
