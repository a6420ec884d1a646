// Counts one grid by the three steps that bands.h describes.
#pragma once

#include "engine/search.h"

// Together these keep the tables near 8 MB, and one count under about 20 ms.
enum {
    SPLITS = 1680, // 9! / (3! 3! 3!)
    MOST_FILLINGS = 1 << 13,
    MOST_TRIPLES = 1 << 15,
    MOST_PLANE_ENTRIES = 1 << 14,
    MOST_TABLE_ENTRIES = 1 << 19,
    SPLIT_CODES = 19683, // 3^9
    STRIP = 16           // triples of the last stack that are multiplied at once
};

enum { BY_ROWS, BY_COLUMNS };

// The distinct ways in which a box's fillings split the digits into its three rows, or its three columns.
typedef struct {
    int count;
    uint32_t lines[SPLITS]; // nine bits for the digits of each line
    uint16_t codes[SPLITS]; // each digit's line, as one ternary figure
} Splits;

typedef struct {
    int count;
    uint16_t fillings[MOST_FILLINGS][2]; // the number of its row split and of its column split
    Splits splits[2];
    // The column splits of the fillings with row split r are `columns[starts[r]]` up to `columns[starts[r + 1]]`.
    uint16_t starts[SPLITS + 1], columns[MOST_FILLINGS];
} BoxFillings;

// The splits that fit together in the three boxes of a band or a stack.
typedef struct {
    int count;
    uint16_t splits[MOST_TRIPLES][3];
} Triples;

// Every CPU has vectors of four floats. The compiler would keep a wider type in memory on some.
typedef float FourFloats __attribute__((vector_size(4 * sizeof(float))));
typedef struct {
    FourFloats fours[STRIP / 4];
} Strip;

typedef struct {
    BoxFillings boxes[BOXES];
    Triples triples[2][3];
    uint16_t by_code[2][SPLIT_CODES];     // scratch: a split's number plus 1; all 0 between uses
    uint16_t ways[3][MOST_TABLE_ENTRIES]; // [band][third box's column split][first box's][second box's]
    Strip planes[3][MOST_PLANE_ENTRIES];  // those entries for one strip of triples
} Tables;

typedef struct {
    bool is_counted;
    uint64_t solutions;
    int largest_box; // if it was not counted, a guess in this box shrinks the tables most
} TableCount;

void tables_init(Tables *tables);

// Gives up if that would take more than about `most_nanoseconds`.
TableCount tables_count(Tables *tables, const uint16_t candidates[CELLS], uint64_t most_nanoseconds);
