// One step of depth-first search in all lanes: some make a new guess, and others return to their latest open one.
#pragma once

#include "engine/lanes/choose.h"
#include "engine/lanes/symmetry.h"

typedef struct {
    Guess guess;                    // with the one digit to place, in the lanes that move
    Plane returning;                // these lanes first reopen the digits of their present depth
    Plane depth_change[DEPTH_BITS]; // the old depth XOR the new
} Move;

// Adds 1 to a binary number in the lanes of `up`, and takes 1 from it in those of `down`.
INLINE void step_number(Plane *number, int bits, Plane up, Plane down) {
    UNROLLED (bit, bits) {
        Plane before = number[bit];
        number[bit] = xor3(before, up, down);
        up &= before;
        down = and_not(down, before);
    }
}

// It is at least 3, the narrowest case in make_move.
INLINE int bits_for(int levels) { return 32 - __builtin_clz((unsigned)levels | 7); }

// Makes room for the deepest lane to go one deeper.
INLINE void grow_stack(Lanes *lanes) {
    Searches *searches = &lanes->searches;
    assert(lanes->levels < MAX_LEVELS);
    searches->pending[lanes->levels] = NO_LANES;
    lanes->levels++;
    for (; lanes->tag_bits < bits_for(lanes->levels); lanes->tag_bits++)
        memset(searches->tags[lanes->tag_bits], 0, sizeof searches->tags[0]);
}

INLINE void shrink_stack(Lanes *lanes) {
    while (lanes->levels && !any_lane(lanes_at(lanes->searches.depth, lanes->tag_bits, lanes->levels))) lanes->levels--;
    if (lanes->tag_bits > bits_for(lanes->levels + 1)) lanes->tag_bits = bits_for(lanes->levels + 1);
}

// Decodes the binary depths, so that at_level[n] holds the moving lanes whose depth is n.
INLINE void sort_by_level(const Lanes *lanes, Plane moving, Plane at_level[MAX_LEVELS]) {
    at_level[0] = moving;
    for (int bit = 0; bit < lanes->tag_bits; bit++) {
        Plane is_set = lanes->searches.depth[bit];
        for (int level = 0; level < 1 << bit && level < lanes->levels; level++) {
            if (level + (1 << bit) < lanes->levels) at_level[level + (1 << bit)] = at_level[level] & is_set;
            at_level[level] = and_not(at_level[level], is_set);
        }
    }
}

// For `count` planes of the stack's entries: the returning lanes read them from their level, and the others write.
INLINE void exchange_with_stack(Lanes *lanes, const Plane *at_level, Plane returning, size_t offset, Plane *planes,
                                int count) {
    Plane top[DIGITS];
    UNROLLED (i, count) top[i] = and_not(planes[i], returning);
    for (int level = 0; level < lanes->levels; level++) {
        Plane *stored = (Plane *)((char *)&lanes->searches.stack[level] + offset);
        Plane reading = at_level[level] & returning, writing = at_level[level] ^ reading;
        UNROLLED (i, count) {
            Plane old = in_register(stored[i]);
            stored[i] = blend(old, top[i], writing);
            top[i] = or_both(top[i], old, reading);
        }
    }
    UNROLLED (i, count) planes[i] = top[i];
}

INLINE void exchange_places(Lanes *lanes, const Plane *at_level, Plane returning, Where *where) {
    Plane *const choices[4] = {where->band, where->stack, where->row, where->col}, packed[4][2];
    UNROLLED (i, 4) memcpy(packed[i], choices[i] + 1, sizeof packed[i]);
    exchange_with_stack(lanes, at_level, returning, offsetof(OpenGuess, where), packed[0], 4 * 2);
    UNROLLED (i, 4) {
        memcpy(choices[i] + 1, packed[i], sizeof packed[i]);
        choices[i][0] = ~(packed[i][0] | packed[i][1]);
    }
}

// Takes the lowest digit of each moving lane's guess, and leaves the others on its stack. The guessing lanes bring
// theirs in `move`. Returns those whose guess has no digit at all.
INLINE Plane take_next_digit(Lanes *lanes, Plane guessing, Plane symmetric, Move *move) {
    Searches *searches = &lanes->searches;
    Plane returning = move->returning, at_level[MAX_LEVELS], *digits = move->guess.digits, rest[DIGITS];
    memcpy(move->depth_change, searches->depth, sizeof searches->depth);
    step_number(searches->depth, DEPTH_BITS, NO_LANES, returning);
    sort_by_level(lanes, guessing | returning, at_level);
    exchange_places(lanes, at_level, returning, &move->guess.where);
    if (lanes->has_doublings) {
        exchange_with_stack(lanes, at_level, returning, offsetof(OpenGuess, doublings), searches->doublings,
                            DOUBLING_BITS);
        step_number(searches->doublings, DOUBLING_BITS, symmetric, NO_LANES);
    }

    UNROLLED (d, DIGITS) rest[d] = digits[d] & guessing;
    for (int level = 0; level < lanes->levels; level++) {
        Plane reading = at_level[level] & returning;
        UNROLLED (d, DIGITS) rest[d] = or_both(rest[d], searches->stack[level].digits[d], reading);
    }
    Plane taken = NO_LANES, has_more = NO_LANES;
    UNROLLED (d, DIGITS) {
        digits[d] = and_not(rest[d], taken);
        rest[d] &= taken;
        taken |= digits[d];
        has_more |= rest[d];
    }
    has_more = and_not(has_more, symmetric);

    lanes->has_pending = NO_LANES;
    for (int level = 0; level < lanes->levels; level++) {
        Plane *stored = searches->stack[level].digits, writing = at_level[level];
        searches->pending[level] = blend(searches->pending[level], has_more, writing);
        lanes->has_pending |= searches->pending[level];
        UNROLLED (d, DIGITS) stored[d] = blend(stored[d], rest[d], writing);
    }
    step_number(searches->depth, DEPTH_BITS, has_more, NO_LANES);
    UNROLLED (bit, DEPTH_BITS) move->depth_change[bit] ^= searches->depth[bit];
    return and_not(guessing, taken);
}

// Reopens the digits of a box that the returning lanes placed at their present depth, and places the guessed ones.
//
// A cell is closed if one placed digit lies there. Only four cells are found in that way, and the other five follow
// from whether a line or the box has an odd number of placed digits. Until the end, `odd` holds:
//
//     cell 0     cell 1     row 0
//     cell 3     cell 4     row 1
//     column 0   column 1   the unplaced digits
INLINE void move_box(Searches *searches, const Move *move, int box, int bits) {
    const Where *where = &move->guess.where;
    Plane here = in_box_of(where, box), odd[3][3] = {0};
    ROLLED (d, DIGITS) {
        Plane is_older = searches->tags[0][box][d];
        UNROLLED (bit, bits - 1) is_older |= searches->tags[bit + 1][box][d];
        Plane reopened = and_not(move->returning, is_older), unplaced = searches->grids.unplaced[box][d] | reopened;
        END_OF_STAGE();
        UNROLLED (bit, bits)
            searches->tags[bit][box][d] = xor_but(searches->tags[bit][box][d], move->depth_change[bit], unplaced);

        Plane guessed = move->guess.digits[d] & here, cols[3];
        Triads *triads = &searches->grids.triads[box][d];
        searches->grids.unplaced[box][d] = unplaced = and_not(unplaced, guessed);
        UNROLLED (j, 3) triads->col[j] = cols[j] = and_unless(triads->col[j] | reopened, guessed, where->col[j]);
        UNROLLED (j, 2) odd[2][j] = xor_but(odd[2][j], cols[j], unplaced);
        odd[2][2] ^= unplaced;
        UNROLLED (i, 3) {
            Plane row = triads->row[i] = and_unless(triads->row[i] | reopened, guessed, where->row[i]);
            if (i == 2) continue;
            row = and_not(row, unplaced);
            UNROLLED (j, 2) odd[i][j] = xor_both(odd[i][j], row, cols[j]);
            odd[i][2] ^= row;
            END_OF_STAGE();
        }
    }
    odd[2][2] = ~odd[2][2];
    UNROLLED (i, 3) odd[i][2] = xor3(odd[i][0], odd[i][1], odd[i][2]);
    UNROLLED (j, 3) odd[2][j] = xor3(odd[0][j], odd[1][j], odd[2][j]);
    UNROLLED (place, 9) searches->grids.open[box][place] = ~odd[place / 3][place % 3];
}

INLINE void move_boxes(Searches *searches, const Move *move, int bits) {
    ROLLED (box, BOXES) move_box(searches, move, box, bits);
}

// Each width of depth gets its own unrolled code. Hard puzzles need three or four bits, and counting needs five.
NOINLINE void make_move(Lanes *lanes, const Move *move) {
    switch (lanes->tag_bits) {
    case 3: move_boxes(&lanes->searches, move, 3); break;
    case 4: move_boxes(&lanes->searches, move, 4); break;
    case 5: move_boxes(&lanes->searches, move, 5); break;
    case 6: move_boxes(&lanes->searches, move, 6); break;
    default: move_boxes(&lanes->searches, move, DEPTH_BITS);
    }
}

// What pairs found holds only below the guesses that led to it.
INLINE void forget_pairs(Lanes *lanes, Plane leaving) {
    leaving = lanes->narrowed & (leaving | ~lanes->active);
    if (!any_lane(leaving)) return;
    Plane *allowed = (Plane *)lanes->searches.allowed;
    const Plane *pencilmarks = (const Plane *)lanes->searches.pencilmarks;
    lanes->narrowed &= ~leaving;
    lanes->uses_allowed = lanes->has_pencilmarks || any_lane(lanes->narrowed);
    if (!lanes->uses_allowed) return;
    for (int i = 0; i < CELLS * DIGITS; i++)
        allowed[i] = lanes->has_pencilmarks ? blend(allowed[i], pencilmarks[i], leaving) : allowed[i] | leaving;
}

// Marks the cells at which a guess has just failed, and notes the move that each lane makes next.
INLINE void note_failures(Failures *failures, const Where *next, Plane guessing, Plane returning, Plane dead) {
    Plane failing = dead & failures->follows_failure, moving = guessing | returning, places[9];
    const Where *where = &failures->latest;
    UNROLLED (place, 9) places[place] = and3(failing, where->row[place / 3], where->col[place % 3]);
    if (any_lane(failing))
        ROLLED (box, BOXES) {
            Plane here = in_box_of(where, box);
            UNROLLED (place, 9) failures->cells[box][place] = or_both(failures->cells[box][place], here, places[place]);
        }
    Plane *latest = (Plane *)&failures->latest;
    UNROLLED (i, (int)(sizeof(Where) / sizeof(Plane))) latest[i] = blend(latest[i], ((const Plane *)next)[i], moving);
    failures->follows_failure = blend(failures->follows_failure, dead & failures->is_first, moving);
    failures->is_first = blend(failures->is_first, guessing, moving);
}

// Every returning lane must have a pending guess. Returns the lanes that did guess.
NOINLINE Plane branch(Lanes *lanes, Plane guessing, Plane returning, bool is_quick) {
    assert(!any_lane(returning & ~lanes->has_pending) && !any_lane(guessing & returning));
    Move move;
    Plane symmetric = NO_LANES;
    move.returning = returning;
    if (any_lane(guessing)) guessing &= choose(lanes, is_quick, &move.guess);
    else memset(&move.guess, 0, sizeof move.guess);
    if (is_quick && lanes->has_doublings && any_lane(guessing))
        symmetric = find_symmetric_guesses(&lanes->searches.grids, &move.guess, guessing);
    grow_stack(lanes);
    Plane without_digits = take_next_digit(lanes, guessing, symmetric, &move);
    make_move(lanes, &move);
    if (!is_quick) note_failures(&lanes->searches.failures, &move.guess.where, guessing, returning, lanes->dead);
    shrink_stack(lanes);
    forget_pairs(lanes, returning);
    lanes->dead = (lanes->dead & ~returning) | without_digits;
    lanes->solved &= ~returning;
    lanes->stalled &= ~guessing;
    return guessing;
}
