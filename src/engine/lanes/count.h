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

// Returns the lanes that have two or more.
INLINE Plane count_candidates(const Plane x[9], Plane count[COUNT_BITS], CountBits bits) {
    if (bits == COUNT_IN_FULL) {
        count_nine(x, count);
        return or3(count[1], count[2], count[3]);
    }
    Plane odd = x[0], twos[4];
    UNROLLED (i, 4) {
        Plane a = in_register(x[2 * i + 1]), b = in_register(x[2 * i + 2]);
        twos[i] = in_register(carry(odd, a, b));
        odd = in_register(xor3(odd, a, b));
    }
    Plane any = or3(twos[0], twos[1], twos[2]);
    count[0] = odd;
    count[1] = or_both(majority(twos[0], twos[1], twos[2]), any, twos[3]);
    return any | twos[3];
}
