// Counts, in every lane, how many of nine planes are set.
#pragma once

#include "engine/simd/common.h"

enum { COUNT_BITS = 4 };

// How a cell's candidates are counted. Two bits say whether the count is odd and whether it is four or more, which
// tells two, three and more apart. With pencilmarks every cell may have many, so the count is in binary.
typedef enum { COUNT_TO_FOUR = 2, COUNT_IN_FULL = COUNT_BITS } CountBits;

// Writes the count in binary.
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

// Adds two planes to a sum's lowest bit, and returns the carry.
INLINE Plane add_two(Plane *odd, const Plane x[2]) {
    Plane first = in_register(x[0]), carried = in_register(carry(first, x[1], *odd));
    *odd = in_register(xor3(first, x[1], *odd));
    return carried;
}

// Returns the lanes that have two or more.
INLINE Plane count_candidates(const Plane x[9], Plane count[COUNT_BITS], CountBits bits) {
    if (bits == COUNT_IN_FULL) {
        count_nine(x, count);
        return or3(count[1], count[2], count[3]);
    }
    Plane odd = x[0], twos[3];
    UNROLLED (i, 3) twos[i] = add_two(&odd, &x[2 * i + 1]);
    Plane any = in_register(or3(twos[0], twos[1], twos[2])), four = in_register(majority(twos[0], twos[1], twos[2]));
    Plane last = add_two(&odd, &x[7]);
    count[0] = odd;
    count[1] = or_both(four, any, last);
    return any | last;
}
