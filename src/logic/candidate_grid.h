// A puzzle as a person has it on paper: placed digits, and candidates in the open cells.
#pragma once

#include <stdbool.h>

#include "grid/grid.h"

enum { FIRST_ROW = 0, FIRST_COLUMN = 9, FIRST_BOX = 18 };

// A group is a set of candidates of which exactly one is true: those of a cell, or those of one digit in a house. Each
// candidate lies in four groups.
//
//     groups[0 .. 80]       candidates[cell]    bit d: digit d + 1 may go here; 0 once the cell is filled
//     groups[81 .. 323]     places[house][d]    bit p: it may go in house_cell(house, p)
enum { GROUPS = CELLS + HOUSES * DIGITS, PADDED_GROUPS = GROUPS + 12 };

typedef struct {
    union {
        uint16_t groups[PADDED_GROUPS]; // The zeros at the end let vectors read past the last group.
        struct {
            uint16_t candidates[CELLS];
            uint16_t places[HOUSES][DIGITS];
        };
    };
    uint16_t open[HOUSES], missing[HOUSES]; // places, and digits
    uint8_t values[CELLS];
    int open_count;
    // What rule_out_sets has found, so that the finders can skip it. Any change to the grid forgets it.
    uint32_t houses_without_sets;
    uint16_t digits_without_fish;
} CandidateGrid;

static inline int house_group(int house, int d) { return CELLS + DIGITS * house + d; }

// Each cell's box, row and column, its place in each, and each house's cells.
typedef struct {
    uint8_t houses[3];
    uint16_t bits[3];
} CellHouses;
extern const CellHouses HOUSES_OF[CELLS];
extern const uint8_t CELLS_OF[HOUSES][9];

// The number of members of a group.
extern const uint8_t BIT_COUNT[ALL_DIGITS + 1];

// Eight groups at once.
typedef uint16_t GroupVector __attribute__((vector_size(16), aligned(2)));

static inline GroupVector load_groups(const uint16_t *groups) {
    GroupVector vector;
    __builtin_memcpy(&vector, groups, sizeof vector);
    return vector;
}

// Bit i is set where element i is all ones. The others must be 0.
static inline unsigned vector_mask(GroupVector flags) {
#ifdef __SSE2__
    typedef char Bytes __attribute__((vector_size(16)));
    typedef short Words __attribute__((vector_size(16)));
    return (unsigned)__builtin_ia32_pmovmskb128((Bytes)__builtin_ia32_packsswb128((Words)flags, (Words){0}));
#else
    typedef uint64_t Halves __attribute__((vector_size(16)));
    Halves halves = (Halves)(flags & (GroupVector){1, 2, 4, 8, 16, 32, 64, 128});
    return (unsigned)((halves[0] | halves[1]) * 0x0001000100010001ULL >> 48);
#endif
}

// Flags the groups that have from 2 to `most` members.
static inline GroupVector are_small(GroupVector groups, int most) {
    GroupVector rest = groups & (groups - 1), has_two = (GroupVector)(rest != 0);
    for (int i = 1; i < most; i++) rest &= rest - 1;
    return has_two & (GroupVector)(rest == 0);
}

// Bit i says that set i of the nine has from 2 to `most` members.
static inline unsigned small_sets(const uint16_t sets[9], int most) {
    return vector_mask(are_small(load_groups(sets), most)) | vector_mask(are_small(load_groups(sets + 1), most)) << 1;
}

// A cell with one candidate is a clue. No two clues may clash.
void grid_start(CandidateGrid *grid, const uint16_t candidates[CELLS]);
void grid_remove(CandidateGrid *grid, int cell, unsigned digits);
void grid_place(CandidateGrid *grid, int cell, int digit); // 1 to 9

// `kind` is the first house of that kind.
static inline int house_of(int kind, int cell) {
    return kind + (kind == FIRST_ROW ? cell / 9 : kind == FIRST_COLUMN ? cell % 9 : box_of(cell));
}

static inline uint32_t houses_of(int cell) {
    return 1U << HOUSES_OF[cell].houses[0] | 1U << HOUSES_OF[cell].houses[1] | 1U << HOUSES_OF[cell].houses[2];
}

static inline const char *house_kind_name(int house) {
    return house < FIRST_COLUMN ? "row" : house < FIRST_BOX ? "column" : "box";
}

static inline int place_in(int house, int cell) {
    return house < FIRST_COLUMN ? cell % 9 : house < FIRST_BOX ? cell / 9 : place_of(cell);
}

// Boxes, then columns, then rows: the order in which the scale looks for steps.
static const int16_t NEXT_HOUSE[HOUSES] = {1,  2,  3,  4,         5,  6,  7,  8,  -1, 10, 11, 12, 13,          14,
                                           15, 16, 17, FIRST_ROW, 19, 20, 21, 22, 23, 24, 25, 26, FIRST_COLUMN};
#define EACH_HOUSE(house) for (int house = FIRST_BOX; house >= 0; house = NEXT_HOUSE[house])

// A set of cells: 27 bits for each band.
typedef uint32_t Cells __attribute__((vector_size(16)));

extern const Cells ONLY_CELL[CELLS], PEERS_OF[CELLS];

static inline Cells only_cell(int cell) { return ONLY_CELL[cell]; }
static inline Cells peers_of(int cell) { return PEERS_OF[cell]; }

static inline bool any_cell(Cells cells) { return cells[0] | cells[1] | cells[2]; }

static inline int first_cell(Cells cells) {
    int band = cells[0] ? 0 : cells[1] ? 1 : 2;
    return 27 * band + __builtin_ctz(cells[band]);
}

static inline bool has_two_cells(Cells cells) {
    uint64_t low = (uint64_t)cells[1] << 32 | cells[0];
    return (low & (low - 1)) | (cells[2] & (cells[2] - 1)) | ((low != 0) & (cells[2] != 0));
}

static inline int count_cells(Cells cells) {
    return __builtin_popcountll((uint64_t)cells[0] << 32 | cells[1]) + __builtin_popcount(cells[2]);
}

// The cells that a loop has yet to visit: the first two bands in one word, and the third.
typedef struct {
    uint64_t low, high;
    bool is_looping;
} CellsLeft;

static inline CellsLeft cells_left(Cells cells) {
    return (CellsLeft){(uint64_t)cells[1] << 27 | cells[0], cells[2], true};
}

static inline int take_cell(CellsLeft *left) {
    int cell = left->low ? __builtin_ctzll(left->low) : 54 + __builtin_ctzll(left->high);
    left->high &= left->high - !left->low;
    left->low &= left->low - 1;
    return cell;
}

#define EACH_CELL(cell, cells)                                                                                         \
    for (CellsLeft left_##cell = cells_left(cells); left_##cell.is_looping; left_##cell.is_looping = false)            \
        for (int cell; (left_##cell.low | left_##cell.high) && (cell = take_cell(&left_##cell), 1);)

Cells cells_at(int house, unsigned places);
static inline Cells cells_open(const CandidateGrid *grid) {
    const uint16_t *rows = grid->open + FIRST_ROW;
    return (Cells){rows[0], rows[3], rows[6], 0} | (Cells){rows[1], rows[4], rows[7], 0} << 9 |
           (Cells){rows[2], rows[5], rows[8], 0} << 18;
}
// The cells with that many candidates, which is 2 or more. `groups` are laid out as in a CandidateGrid.
Cells cells_among(const uint16_t groups[PADDED_GROUPS], int candidate_count);
static inline Cells cells_with(const CandidateGrid *grid, int candidate_count) {
    return cells_among(grid->groups, candidate_count);
}
Cells peers_of_all(Cells cells);

// The house of that kind that holds all the cells, or -1.
int shared_house(int kind, Cells cells);
