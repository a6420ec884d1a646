// Picks the cell to guess at, in all lanes at once.
//
// Among the cells with the fewest candidates it takes the one with the least
//
//     2 * (other open cells in its two triads) + (closed cells in its box)
//
// A cell whose triads are nearly full, in a box that is not, leaves locked candidates behind whichever digit it takes.
// The first pass finds only each box's best score. The winning box is then copied out, and its cell is found there.
#pragma once

#include "engine/lanes/state.h"

enum { COUNT_BITS = 4, SCORE_BITS = 5, MOST_NEIGHBOURS = 4 };

// Cells are compared by their rank, which says how many candidates they have. Two bits tell two, three and more apart.
// With pencilmarks every cell may have many, so the rank is the whole count, and the `allowed` planes are read.
typedef enum { RANK_TO_FOUR = 2, RANK_IN_FULL = COUNT_BITS } RankBits;

// Writes how many of nine planes are set, in binary.
INLINE void count_nine(const Plane x[9], Plane count[COUNT_BITS]) {
    Plane ones[3], twos[3];
    UNROLLED (i, 3) {
        ones[i] = in_register(xor3(x[3 * i], x[3 * i + 1], x[3 * i + 2]));
        twos[i] = in_register(carry(x[3 * i], x[3 * i + 1], x[3 * i + 2]));
    }
    Plane two = carry(ones[0], ones[1], ones[2]);
    Plane other_two = xor3(twos[0], twos[1], twos[2]), four = carry(twos[0], twos[1], twos[2]);
    count[0] = xor3(ones[0], ones[1], ones[2]);
    count[1] = two ^ other_two;
    count[2] = xor_both(four, two, other_two);
    count[3] = and3(four, two, other_two);
}

// Writes whether three or more of nine planes are set, and whether four or more are.
INLINE void count_to_four(const Plane x[9], Plane at_least[2]) {
    Plane odd = xor3(x[0], x[1], x[2]), two = carry(x[0], x[1], x[2]), four = NO_LANES;
    UNROLLED (i, 3) {
        Plane another_two = carry(odd, x[2 * i + 3], x[2 * i + 4]);
        odd = in_register(xor3(odd, x[2 * i + 3], x[2 * i + 4]));
        four = in_register(i ? or_both(four, two, another_two) : two & another_two);
        two = in_register(two | another_two);
    }
    at_least[0] = or_both(four, two, odd);
    at_least[1] = four;
}

// Writes the open cells of a box that have the fewest candidates, and their rank.
INLINE void find_fewest(const Triads triads[DIGITS], const Plane open[9], const Plane allowed[DIGITS][9],
                        Plane fewest[9], Plane rank[COUNT_BITS], RankBits rank_bits) {
    bool uses_allowed = rank_bits == RANK_IN_FULL;
    Plane ranks[9][COUNT_BITS];
    ROLLED (i, 3) {
        Plane rows[DIGITS];
        UNROLLED (d, DIGITS) rows[d] = in_register(triads[d].row[i]);
        UNROLLED (j, 3) {
            Plane x[DIGITS], *cell = ranks[3 * i + j];
            UNROLLED (d, DIGITS)
                x[d] =
                    uses_allowed ? and3(rows[d], triads[d].col[j], allowed[d][3 * i + j]) : rows[d] & triads[d].col[j];
            if (uses_allowed) count_nine(x, cell);
            else count_to_four(x, cell);
            END_OF_STAGE();
        }
    }
    // From the highest bit down, the cells with a 0 there knock out the others.
    UNROLLED (place, 9) fewest[place] = open[place];
    UNROLLED (step, (int)rank_bits) {
        int bit = rank_bits - 1 - step;
        Plane has_zero = NO_LANES;
        UNROLLED (place, 9) has_zero = or_but(has_zero, fewest[place], ranks[place][bit]);
        END_OF_STAGE();
        UNROLLED (place, 9) fewest[place] = and_not_both(fewest[place], has_zero, ranks[place][bit]);
        rank[bit] = ~has_zero;
    }
}

// Whether each triad of a box has at least two open cells, and whether it has three.
typedef struct {
    Triads two, three;
} OpenTriads;

INLINE OpenTriads count_open_triads(const Plane open[9]) {
    OpenTriads triads;
    UNROLLED (i, 3) {
        triads.two.row[i] = majority(open[3 * i], open[3 * i + 1], open[3 * i + 2]);
        triads.three.row[i] = and3(open[3 * i], open[3 * i + 1], open[3 * i + 2]);
        triads.two.col[i] = majority(open[i], open[i + 3], open[i + 6]);
        triads.three.col[i] = and3(open[i], open[i + 3], open[i + 6]);
    }
    return triads;
}

// Sets `within[n]` where one of `cells` has at most n other open cells in its two triads.
INLINE void find_least_neighbours(const Plane cells[9], const OpenTriads *open, Plane within[MOST_NEIGHBOURS + 1]) {
    UNROLLED (n, MOST_NEIGHBOURS + 1) within[n] = NO_LANES;
    UNROLLED (i, 3) {
        // In this row, a cell has at most 0, 1 or 2 others in its column.
        Plane col[3] = {NO_LANES, NO_LANES, or3(cells[3 * i], cells[3 * i + 1], cells[3 * i + 2])};
        UNROLLED (j, 3) {
            col[0] = or_but(col[0], cells[3 * i + j], open->two.col[j]);
            col[1] = or_but(col[1], cells[3 * i + j], open->three.col[j]);
        }
        UNROLLED (n, 3) {
            within[n] = or_but(within[n], col[n], open->two.row[i]);
            within[n + 1] = or_but(within[n + 1], col[n], open->three.row[i]);
            within[n + 2] |= col[n];
        }
    }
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
INLINE Plane score_box(const Searches *searches, int box, Plane key[SCORE_BITS + COUNT_BITS], RankBits rank_bits) {
    const Plane *open = searches->grids.open[box];
    Plane fewest[9], within[MOST_NEIGHBOURS + 1], closed[9], in_box[COUNT_BITS], carried = NO_LANES;
    find_fewest(searches->grids.triads[box], open, searches->allowed[box], fewest, key + SCORE_BITS, rank_bits);
    OpenTriads triads = count_open_triads(open);
    find_least_neighbours(fewest, &triads, within);
    const Plane neighbours[3] = {or_but(and_not(within[1], within[0]), within[3], within[2]),
                                 and_not(within[3], within[1]), ~within[3]};
    UNROLLED (place, 9) closed[place] = ~open[place];
    count_nine(closed, in_box);
    key[0] = in_box[0];
    UNROLLED (bit, 3) {
        key[bit + 1] = xor3(in_box[bit + 1], neighbours[bit], carried);
        carried = carry(in_box[bit + 1], neighbours[bit], carried);
    }
    key[SCORE_BITS - 1] = carried;
    return within[MOST_NEIGHBOURS];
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
    ROLLED (k, count) {
        Plane found = choice[0] & from[k];
        UNROLLED (i, 8) found = or_both(found, choice[i + 1], from[(i + 1) * step + k]);
        to[k] = found;
    }
}

// A box is out of date if the last sweep went on to place a digit in its band or its stack. It may then still offer a
// candidate that clashes with that digit.
INLINE Plane is_out_of_date(const Lanes *lanes, int box) {
    Plane moved = NO_LANES;
    for (int later = box + 1; later % 3; later++) moved |= lanes->moved[later];
    for (int later = box + 3; later < BOXES; later += 3) moved |= lanes->moved[later];
    return moved;
}

// Writes each lane's best box as one of nine planes, or as none of them if no box with an open cell is up to date.
INLINE void choose_box(const Lanes *lanes, Plane boxes[BOXES], Where *where, RankBits rank_bits) {
    Plane best[SCORE_BITS + COUNT_BITS];
    UNROLLED (bit, SCORE_BITS + COUNT_BITS) best[bit] = ALL_LANES;
    ROLLED (box, BOXES) {
        Plane key[SCORE_BITS + COUNT_BITS];
        Plane eligible = and_not(score_box(&lanes->searches, box, key, rank_bits), is_out_of_date(lanes, box));
        boxes[box] = keep_least(best, key, SCORE_BITS + rank_bits, eligible);
    }
    keep_last(boxes, where->band, where->stack);
}

// Where nearly any guess will do, this takes the box with the most open cells, at a fifth of the cost.
NOINLINE void choose_box_quickly(const Lanes *lanes, Plane boxes[BOXES], Where *where) {
    Plane best[COUNT_BITS] = {ALL_LANES, ALL_LANES, ALL_LANES, ALL_LANES};
    ROLLED (box, BOXES) {
        Plane key[COUNT_BITS];
        count_nine(lanes->searches.grids.open[box], key);
        UNROLLED (bit, COUNT_BITS) key[bit] = ~key[bit];
        boxes[box] = keep_least(best, key, COUNT_BITS, ~is_out_of_date(lanes, box));
    }
    keep_last(boxes, where->band, where->stack);
}

INLINE void choose_place(const Plane fewest[9], const Plane open[9], Where *where) {
    Plane within[MOST_NEIGHBOURS + 1], best[9];
    OpenTriads triads = count_open_triads(open);
    find_least_neighbours(fewest, &triads, within);
    ROLLED (i, 3) {
        // In this row, the best score needs at most 0 or at most 1 others in the column, or is out of reach.
        Plane needs[3];
        UNROLLED (n, 3) {
            Plane with_none = n ? within[n - 1] : NO_LANES;
            needs[n] = blend(blend(with_none, within[n], triads.two.row[i]), within[n + 1], triads.three.row[i]);
        }
        UNROLLED (j, 3)
            best[3 * i + j] = and_not(fewest[3 * i + j], or_both(or_both(needs[0], needs[1], triads.two.col[j]),
                                                                 needs[2], triads.three.col[j]));
    }
    keep_last(best, where->row, where->col);
}

INLINE Plane choose_guess(const Lanes *lanes, bool is_quick, Guess *guess, RankBits rank_bits) {
    enum { TRIAD_PLANES = DIGITS * sizeof(Triads) / sizeof(Plane) };
    bool uses_allowed = rank_bits == RANK_IN_FULL;
    const Searches *searches = &lanes->searches;
    Where *where = &guess->where;
    Triads triads[DIGITS];
    Plane boxes[BOXES], open[9], allowed[DIGITS][9], fewest[9], rank[COUNT_BITS];
    if (is_quick) choose_box_quickly(lanes, boxes, where);
    else choose_box(lanes, boxes, where, rank_bits);
    gather((Plane *)triads, (const Plane *)searches->grids.triads, TRIAD_PLANES, TRIAD_PLANES, boxes);
    gather(open, (const Plane *)searches->grids.open, 9, 9, boxes);
    if (uses_allowed) gather((Plane *)allowed, (const Plane *)searches->allowed, DIGITS * 9, DIGITS * 9, boxes);
    find_fewest(triads, open, allowed, fewest, rank, rank_bits);
    choose_place(fewest, open, where);
    ROLLED (d, DIGITS) {
        guess->digits[d] = at_one_of_three(triads[d].row, where->row) & at_one_of_three(triads[d].col, where->col);
        if (!uses_allowed) continue;
        Plane in_row[3];
        UNROLLED (i, 3) in_row[i] = at_one_of_three(&allowed[d][3 * i], where->col);
        guess->digits[d] &= at_one_of_three(in_row, where->row);
    }
    return or3(where->band[0], where->band[1], where->band[2]);
}

// Returns the lanes that have a cell to guess at. Every stalled lane has one.
NOINLINE Plane choose(const Lanes *lanes, bool is_quick, Guess *guess) {
    if (lanes->uses_allowed) return choose_guess(lanes, false, guess, RANK_IN_FULL);
    return choose_guess(lanes, is_quick, guess, RANK_TO_FOUR);
}
