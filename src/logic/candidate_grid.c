#include "logic/candidate_grid.h"

#define NINE(F, n)                                                                                                     \
    F((n)), F((n) + 1), F((n) + 2), F((n) + 3), F((n) + 4), F((n) + 5), F((n) + 6), F((n) + 7), F((n) + 8)
#define FOR_27(F, n) NINE(F, n), NINE(F, (n) + 9), NINE(F, (n) + 18)
#define FOR_CELLS(F) FOR_27(F, 0), FOR_27(F, 27), FOR_27(F, 54)

#define BOX(c) ((c) / 27 * 3 + (c) % 9 / 3)
#define CELL_HOUSES(c)                                                                                                 \
    {                                                                                                                  \
        {FIRST_BOX + BOX(c), FIRST_ROW + (c) / 9, FIRST_COLUMN + (c) % 9}, {                                           \
            1 << ((c) / 9 % 3 * 3 + (c) % 3), 1 << (c) % 9, 1 << (c) / 9                                               \
        }                                                                                                              \
    }
const CellHouses HOUSES_OF[CELLS] = {FOR_CELLS(CELL_HOUSES)};

#define CELL_AT(h, p)                                                                                                  \
    ((h) < 9 ? 9 * (h) + (p) : (h) < 18 ? 9 * (p) + (h) % 9 : (h) % 9 / 3 * 27 + (h) % 3 * 3 + (p) / 3 * 9 + (p) % 3)
#define HOUSE_CELLS(h)                                                                                                 \
    {                                                                                                                  \
        CELL_AT(h, 0), CELL_AT(h, 1), CELL_AT(h, 2), CELL_AT(h, 3), CELL_AT(h, 4), CELL_AT(h, 5), CELL_AT(h, 6),       \
            CELL_AT(h, 7), CELL_AT(h, 8)                                                                               \
    }
const uint8_t CELLS_OF[HOUSES][9] = {FOR_27(HOUSE_CELLS, 0)};

#define OWN_BIT(c, band) ((c) / 27 == (band) ? 1U << (c) % 27 : 0)
#define ONE_CELL(c)                                                                                                    \
    { OWN_BIT(c, 0), OWN_BIT(c, 1), OWN_BIT(c, 2), 0 }
const Cells ONLY_CELL[CELLS] = {FOR_CELLS(ONE_CELL)};

#define ROW_AND_BOX(c) (0x1ffU << (c) % 27 / 9 * 9 | 0x1c0e07U << (c) % 9 / 3 * 3)
#define BAND_PEERS(c, band) ((0x40201U << (c) % 9 | ((c) / 27 == (band) ? ROW_AND_BOX(c) : 0)) & ~OWN_BIT(c, band))
#define PEERS(c)                                                                                                       \
    { BAND_PEERS(c, 0), BAND_PEERS(c, 1), BAND_PEERS(c, 2), 0 }
const Cells PEERS_OF[CELLS] = {FOR_CELLS(PEERS)};

#define COUNTS_4(n) (n), (n) + 1, (n) + 1, (n) + 2
#define COUNTS_16(n) COUNTS_4(n), COUNTS_4((n) + 1), COUNTS_4((n) + 1), COUNTS_4((n) + 2)
#define COUNTS_64(n) COUNTS_16(n), COUNTS_16((n) + 1), COUNTS_16((n) + 1), COUNTS_16((n) + 2)
#define COUNTS_256(n) COUNTS_64(n), COUNTS_64((n) + 1), COUNTS_64((n) + 1), COUNTS_64((n) + 2)
const uint8_t BIT_COUNT[ALL_DIGITS + 1] = {COUNTS_256(0), COUNTS_256(1)};

// All ones in the elements of the first eight digits that the mask has.
static GroupVector spread(unsigned digits) {
    return (GroupVector)(((GroupVector){1, 2, 4, 8, 16, 32, 64, 128} & (uint16_t)digits) != 0);
}

// Gives the cell's places those of the digits that they lack, and takes those that they have.
static inline void toggle_places(CandidateGrid *grid, int cell, unsigned digits) {
    GroupVector chosen = spread(digits);
    for (int kind = 0; kind < 3; kind++) {
        uint16_t *places = grid->places[HOUSES_OF[cell].houses[kind]], bit = HOUSES_OF[cell].bits[kind];
        *(GroupVector *)places ^= chosen & bit;
        places[8] ^= (uint16_t)(bit * (digits >> 8));
    }
}

void grid_start(CandidateGrid *grid, const uint16_t candidates[CELLS]) {
    *grid = (CandidateGrid){0};
    for (int house = 0; house < HOUSES; house++) grid->missing[house] = grid->open[house] = ALL_DIGITS;
    uint8_t open[CELLS];
    for (int cell = 0; cell < CELLS; cell++) {
        bool is_clue = is_single(candidates[cell]);
        open[grid->open_count] = (uint8_t)cell;
        grid->open_count += !is_clue;
        if (!is_clue) continue;
        grid->values[cell] = (uint8_t)digit_in(candidates[cell]);
        for (int kind = 0; kind < 3; kind++) {
            grid->missing[HOUSES_OF[cell].houses[kind]] &= ~candidates[cell];
            grid->open[HOUSES_OF[cell].houses[kind]] &= ~HOUSES_OF[cell].bits[kind];
        }
    }
    for (int i = 0; i < grid->open_count; i++) {
        int cell = open[i];
        const uint8_t *houses = HOUSES_OF[cell].houses;
        grid->candidates[cell] =
            candidates[cell] & grid->missing[houses[0]] & grid->missing[houses[1]] & grid->missing[houses[2]];
        toggle_places(grid, cell, grid->candidates[cell]);
    }
}

void grid_remove(CandidateGrid *grid, int cell, unsigned digits) {
    toggle_places(grid, cell, grid->candidates[cell] & digits);
    grid->candidates[cell] &= ~digits;
    grid->houses_without_sets = grid->digits_without_fish = 0;
}

void grid_place(CandidateGrid *grid, int cell, int digit) {
    int d = digit - 1;
    grid_remove(grid, cell, ALL_DIGITS);
    grid->values[cell] = (uint8_t)digit;
    grid->open_count--;
    uint32_t rivals = 0; // nine places in each of the three houses
    for (int kind = 0; kind < 3; kind++) {
        int house = HOUSES_OF[cell].houses[kind];
        grid->open[house] &= ~HOUSES_OF[cell].bits[kind];
        grid->missing[house] &= ~(1U << d);
        rivals |= (uint32_t)grid->places[house][d] << 9 * kind;
    }
    EACH_DIGIT (at, rivals) {
        int rival = CELLS_OF[HOUSES_OF[cell].houses[at / 9]][at % 9];
        grid->candidates[rival] &= ~(1U << d);
        for (int kind = 0; kind < 3; kind++)
            grid->places[HOUSES_OF[rival].houses[kind]][d] &= ~HOUSES_OF[rival].bits[kind];
    }
}

Cells cells_at(int house, unsigned places) {
    Cells cells = {0};
    EACH_DIGIT (place, places) cells |= only_cell(CELLS_OF[house][place]);
    return cells;
}

static inline Cells find_cells(const uint16_t groups[PADDED_GROUPS], int candidate_count) {
    uint32_t bands[3] = {0};
    for (int band = 0; band < 3; band++)
        for (int at = 0; at < 27; at += 8) {
            GroupVector cells = load_groups(groups + 27 * band + at);
            bands[band] |= vector_mask(are_small(cells, candidate_count) & ~are_small(cells, candidate_count - 1))
                               << at &
                           0x7ffffff;
        }
    return (Cells){bands[0], bands[1], bands[2], 0};
}

// With a constant count the loops unroll.
Cells cells_among(const uint16_t groups[PADDED_GROUPS], int candidate_count) {
    return candidate_count == 2 ? find_cells(groups, 2) : find_cells(groups, candidate_count);
}

Cells peers_of_all(Cells cells) {
    Cells peers = ~(Cells){0};
    EACH_CELL (cell, cells) peers &= peers_of(cell);
    return peers;
}

int shared_house(int kind, Cells cells) {
    int house = house_of(kind, first_cell(cells));
    EACH_CELL (cell, cells)
        if (house_of(kind, cell) != house) return -1;
    return house;
}
