// Picks the cell to guess at, in all lanes at once.
//
// Cells are compared first by their rank, which is their number of candidates, less one if the cell has failed. That
// means that, earlier in this search, two digits in turn were tried there and each met a dead end with no further
// guess. Branches of one tree differ little, so such a cell will probably end others too.
//
// Among cells of equal rank, the best has the least score:
//
//     (closed cells in its box) + (0 to 7 for the other open cells in its two triads)
//
// A cell whose triads are nearly full, in a box that is not, leaves locked candidates behind whichever digit it takes.
// The first pass finds only each box's best score. The cell is then found in the winning box.
//
// The counts of candidates are the last full sweep's. Any open cell is a sound guess, so they need not be exact.
#pragma once

#include "engine/lanes/state.h"

enum { SCORE_BITS = 4, CROWDINGS = 5 };

// A cell's crowding, by the other open cells in its row triad and in its column triad, and what that adds to its score.
static const uint8_t CROWDING[3][3] = {{0, 1, 2}, {1, 3, 4}, {2, 4, 4}}, CROWDING_SCORE[CROWDINGS] = {0, 3, 4, 6, 7};

// Writes the ranks of a box's cells in binary, from full counts.
INLINE void rank_cells(const Lanes *lanes, int box, Plane ranks[9][COUNT_BITS]) {
    UNROLLED (place, 9) {
        Plane failed = lanes->searches.failures.cells[box][place];
        UNROLLED (bit, COUNT_BITS) {
            ranks[place][bit] = lanes->counts[bit][box][place] ^ failed;
            failed = and_not(failed, lanes->counts[bit][box][place]);
        }
    }
}

// Writes the open cells of a box that have the lowest rank, and that rank.
INLINE void find_lowest(const Plane ranks[9][COUNT_BITS], const Plane open[9], Plane lowest[9], Plane rank[COUNT_BITS],
                        CountBits bits) {
    // From the highest bit down, the cells with a 0 there knock out the others.
    UNROLLED (place, 9) lowest[place] = open[place];
    UNROLLED (step, (int)bits) {
        int bit = bits - 1 - step;
        Plane has_zero = NO_LANES;
        UNROLLED (place, 9) has_zero = or_but(has_zero, lowest[place], ranks[place][bit]);
        END_OF_STAGE();
        UNROLLED (place, 9) lowest[place] = and_not_both(lowest[place], has_zero, ranks[place][bit]);
        rank[bit] = ~has_zero;
    }
}

// The same from counts to four. In two bits the ranks run from 0, for a failed cell with two candidates, to 3.
INLINE void find_lowest_of_four(const Lanes *lanes, int box, Plane lowest[9], Plane rank[COUNT_BITS]) {
    const Plane *odd = lanes->counts[0][box], *four = lanes->counts[1][box];
    const Plane *failed = lanes->searches.failures.cells[box], *open = lanes->searches.grids.open[box];
    Plane cells[9], has_low = NO_LANES, has_even = NO_LANES;
    UNROLLED (place, 9) {
        cells[place] = in_register(and_not(open[place], or_but(four[place], odd[place], failed[place])));
        has_low = in_register(has_low | cells[place]);
        SPARE_REGISTERS();
    }
    UNROLLED (place, 9) {
        cells[place] = in_register(or_but(cells[place], open[place], has_low));
        lowest[place] = in_register(xor_but(failed[place], odd[place], four[place])) & cells[place];
        has_even = in_register(has_even | lowest[place]);
        SPARE_REGISTERS();
    }
    UNROLLED (place, 9) lowest[place] = or_but(lowest[place], cells[place], has_even);
    rank[0] = ~has_even;
    rank[1] = ~has_low;
}

// Whether a triad has at least two open cells, and whether it has three.
typedef struct {
    Plane two, three;
} OpenTriad;

INLINE OpenTriad count_open(const Plane *first, int step) {
    Plane a = first[0], b = first[step], c = first[2 * step];
    return (OpenTriad){in_register(majority(a, b, c)), in_register(and3(a, b, c))};
}

// Sets `within[n]` where one of `cells` has a crowding of at most n.
INLINE void find_least_crowding(const Plane cells[9], const Plane open[9], Plane within[CROWDINGS]) {
    OpenTriad cols[3];
    UNROLLED (j, 3) cols[j] = count_open(&open[j], 3);
    UNROLLED (n, CROWDINGS) within[n] = NO_LANES;
    UNROLLED (i, 3) {
        // In this row, a cell has at most 0, 1 or 2 others in its column.
        Plane col[2] = {NO_LANES, NO_LANES};
        SPARE_REGISTERS();
        UNROLLED (j, 3) {
            col[0] = in_register(or_but(col[0], cells[3 * i + j], cols[j].two));
            col[1] = in_register(or_but(col[1], cells[3 * i + j], cols[j].three));
        }
        SPARE_REGISTERS();
        OpenTriad row = count_open(&open[3 * i], 1);
        UNROLLED (n, 2) {
            within[CROWDING[0][n]] = in_register(or_but(within[CROWDING[0][n]], col[n], row.two));
            within[CROWDING[1][n]] = in_register(or_but(within[CROWDING[1][n]], col[n], row.three));
        }
        within[CROWDING[2][0]] = in_register(within[CROWDING[2][0]] | col[0]);
        Plane any = or3(cells[3 * i], cells[3 * i + 1], cells[3 * i + 2]);
        within[CROWDING[0][2]] = in_register(or_but(within[CROWDING[0][2]], any, row.two));
        within[CROWDING[2][2]] = in_register(within[CROWDING[2][2]] | any);
    }
    within[3] |= within[2];
}

// Lowers `best` to `key` where that is less, among the `eligible` lanes, and returns those.
INLINE Plane keep_least(Plane *best, const Plane *key, int bits, Plane eligible) {
    Plane less = and_not(best[0], key[0]);
    UNROLLED (bit, bits - 1) less = borrow(key[bit + 1], best[bit + 1], less);
    less &= eligible;
    UNROLLED (bit, bits) best[bit] = blend(best[bit], key[bit], less);
    return less;
}

// Writes a box's score and then its rank to `key`. Returns the lanes in which it has an open cell.
INLINE Plane score_box(const Lanes *lanes, int box, Plane lowest[9], Plane key[SCORE_BITS + COUNT_BITS],
                       CountBits bits) {
    const Plane *open = lanes->searches.grids.open[box];
    Plane ranks[9][COUNT_BITS], within[CROWDINGS], crowding[SCORE_BITS] = {0};
    Plane closed[9], in_box[COUNT_BITS], carried = NO_LANES;
    if (bits == COUNT_TO_FOUR) find_lowest_of_four(lanes, box, lowest, key + SCORE_BITS);
    else {
        rank_cells(lanes, box, ranks);
        find_lowest(ranks, open, lowest, key + SCORE_BITS, bits);
    }
    SPARE_REGISTERS();
    find_least_crowding(lowest, open, within);
    UNROLLED (n, CROWDINGS - 1)
        UNROLLED (bit, SCORE_BITS)
            if (CROWDING_SCORE[n + 1] >> bit & 1) crowding[bit] |= and_not(within[n + 1], within[n]);
    SPARE_REGISTERS();
    UNROLLED (place, 9) closed[place] = ~open[place];
    count_nine(closed, in_box);
    UNROLLED (bit, SCORE_BITS) {
        key[bit] = bit ? xor3(in_box[bit], crowding[bit], carried) : in_box[0] ^ crowding[0];
        carried = bit ? carry(in_box[bit], crowding[bit], carried) : in_box[0] & crowding[0];
    }
    return within[CROWDINGS - 1];
}

// Leaves each lane in the last of nine planes that has it, and writes that one as a row and a column of three.
INLINE void keep_last(Plane x[9], Plane row[3], Plane col[3]) {
    Plane later = NO_LANES;
    UNROLLED (i, 9) {
        x[8 - i] = and_not(x[8 - i], later);
        later |= x[8 - i];
    }
    UNROLLED (i, 3) {
        row[i] = or3(x[3 * i], x[3 * i + 1], x[3 * i + 2]);
        col[i] = or3(x[i], x[i + 3], x[i + 6]);
    }
}

// Of nine arrays of `count` planes that lie `step` apart, each lane copies the one that `chosen` names.
INLINE void gather(Plane *to, const Plane *from, int count, int step, const Plane chosen[9]) {
    Plane choice[9];
    UNROLLED (i, 9) choice[i] = in_register(chosen[i]);
#pragma GCC unroll 3
    for (int k = 0; k < count; k++) {
        Plane found = choice[0] & from[k];
        UNROLLED (i, 8) found = or_both(found, choice[i + 1], from[(i + 1) * step + k]);
        to[k] = found;
    }
}

// A box is out of date if the last sweep went on to place a digit in its band or its stack. It may then still offer a
// candidate that clashes with that digit.
INLINE void find_out_of_date(const Lanes *lanes, Plane out_of_date[BOXES]) {
    UNROLLED (box, BOXES) {
        Plane moved = NO_LANES;
        UNROLLED (later, BOXES)
            if (later > box && (later / 3 == box / 3 || later % 3 == box % 3)) moved |= lanes->moved[later];
        out_of_date[box] = moved;
    }
}

// Writes each lane's best box as one of nine planes, or as none of them if no box with an open cell is up to date.
// Also writes that box's cells of the lowest rank.
INLINE void choose_box(const Lanes *lanes, Plane boxes[BOXES], Where *where, Plane lowest[9], CountBits bits) {
    Plane best[SCORE_BITS + COUNT_BITS], lowest_by_box[BOXES][9];
    KEEP_IN_MEMORY(lowest_by_box);
    find_out_of_date(lanes, boxes);
    UNROLLED (bit, SCORE_BITS + COUNT_BITS) best[bit] = ALL_LANES;
    ROLLED (box, BOXES) {
        Plane key[SCORE_BITS + COUNT_BITS];
        Plane eligible = and_not(score_box(lanes, box, lowest_by_box[box], key, bits), boxes[box]);
        boxes[box] = keep_least(best, key, SCORE_BITS + bits, eligible);
    }
    keep_last(boxes, where->band, where->stack);
    gather(lowest, lowest_by_box[0], 9, 9, boxes);
}

// Where nearly any guess will do, this takes the box with the most open cells, at a fifth of the cost.
NOINLINE void choose_box_quickly(const Lanes *lanes, Plane boxes[BOXES], Where *where) {
    Plane best[COUNT_BITS] = {ALL_LANES, ALL_LANES, ALL_LANES, ALL_LANES};
    find_out_of_date(lanes, boxes);
    ROLLED (box, BOXES) {
        Plane key[COUNT_BITS];
        count_nine(lanes->searches.grids.open[box], key);
        UNROLLED (bit, COUNT_BITS) key[bit] = ~key[bit];
        boxes[box] = keep_least(best, key, COUNT_BITS, ~boxes[box]);
    }
    keep_last(boxes, where->band, where->stack);
}

// Writes the open cells of a box that have the fewest candidates, where up to two count as two. A light sweep has not
// counted them.
INLINE void find_fewest(const Triads triads[DIGITS], const Plane open[9], Plane fewest[9]) {
    Plane counts[9][COUNT_BITS], least[COUNT_BITS];
    ROLLED (i, 3)
        UNROLLED (j, 3) {
            Plane x[DIGITS], *count = counts[3 * i + j];
            UNROLLED (d, DIGITS) x[d] = triads[d].row[i] & triads[d].col[j];
            Plane shared = count_candidates(x, count, COUNT_TO_FOUR);
            count[0] = and_not(count[0] & shared, count[1]);
            END_OF_STAGE();
        }
    find_lowest(counts, open, fewest, least, COUNT_TO_FOUR);
}

INLINE void choose_place(const Plane cells[9], const Plane open[9], Where *where) {
    Plane within[CROWDINGS], best[9];
    find_least_crowding(cells, open, within);
    OpenTriad cols[3];
    UNROLLED (j, 3) cols[j] = count_open(&open[j], 3);
    ROLLED (i, 3) {
        // `loses[n]` says that some cell is less crowded than one of this row with n others in its column.
        Plane loses[3];
        OpenTriad row = count_open(&open[3 * i], 1);
        UNROLLED (n, 3)
            loses[n] = or_both(or_both(n ? within[n - 1] : NO_LANES, within[CROWDING[1][n] - 1], row.two),
                               within[CROWDING[2][n] - 1], row.three);
        UNROLLED (j, 3)
            best[3 * i + j] =
                and_not(cells[3 * i + j], or_both(or_both(loses[0], loses[1], cols[j].two), loses[2], cols[j].three));
    }
    keep_last(best, where->row, where->col);
}

// Narrows the digits of each guess to those that pencilmarks and pairs allow at its cell.
INLINE void keep_allowed(const Searches *searches, const Plane boxes[BOXES], Guess *guess) {
    ROLLED (d, DIGITS) {
        Plane allowed[9], in_row[3];
        gather(allowed, searches->allowed[0][d], 9, DIGITS * 9, boxes);
        UNROLLED (i, 3) in_row[i] = at_one_of_three(&allowed[3 * i], guess->where.col);
        guess->digits[d] &= at_one_of_three(in_row, guess->where.row);
    }
}

// Returns the lanes that have a cell to guess at. Every stalled lane has one.
NOINLINE Plane choose(const Lanes *lanes, bool is_quick, Guess *guess) {
    enum { TRIAD_PLANES = DIGITS * sizeof(Triads) / sizeof(Plane) };
    const Searches *searches = &lanes->searches;
    Where *where = &guess->where;
    Triads triads[DIGITS];
    Plane boxes[BOXES], open[9], cells[9];
    is_quick &= !lanes->uses_allowed;
    assert(is_quick || !lanes->is_sweep_light);
    if (is_quick) choose_box_quickly(lanes, boxes, where);
    else if (lanes->count_bits == COUNT_TO_FOUR) choose_box(lanes, boxes, where, cells, COUNT_TO_FOUR);
    else choose_box(lanes, boxes, where, cells, COUNT_IN_FULL);
    gather(open, searches->grids.open[0], 9, 9, boxes);
    gather((Plane *)triads, (const Plane *)searches->grids.triads, TRIAD_PLANES, TRIAD_PLANES, boxes);
    if (is_quick) find_fewest(triads, open, cells);
    choose_place(cells, open, where);
    ROLLED (d, DIGITS)
        guess->digits[d] = at_one_of_three(triads[d].row, where->row) & at_one_of_three(triads[d].col, where->col);
    if (lanes->uses_allowed) keep_allowed(searches, boxes, guess);
    return or3(where->band[0], where->band[1], where->band[2]);
}
