// Each test sets up one rule's pattern in an otherwise empty grid, where no other rule gives its conclusion.
#include <criterion/criterion.h>
#include <stdlib.h>

#include "engine/deduce_in_lanes.h"
#include "kernel_list.h"
#include "support/samples.h"

enum { CONTRADICTION = 0, FIRST_ROW = 0, FIRST_COL = 9, FIRST_BOX = 18 };

static uint16_t grid[CELLS];

static void clear_grid(void) { reference_read(EMPTY_GRID, grid); }
TestSuite(rules, .init = clear_grid);

// Leaves the digits only at the places, within the house.
static void confine(int house, unsigned digits, unsigned places) {
    for (int place = 0; place < 9; place++)
        if (!(places >> place & 1)) grid[house_cell(house, place)] &= ~digits;
}

#define DECLARATION(name) extern const LaneDeducer lane_deducer_##name;
#define ADDRESS(name) &lane_deducer_##name,
EACH_KERNEL(DECLARATION)

static const LaneDeducer *lane_deducer_of(const Kernel *kernel) {
    const LaneDeducer *all[] = {EACH_KERNEL(ADDRESS)};
    for (size_t i = 0; i < sizeof all / sizeof(void *); i++)
        if (all[i]->needs == kernel->needs && all[i]->lane_count == kernel->lane_count) return all[i];
    cr_assert_fail("%s is missing from the list", kernel->name);
    abort();
}

static void deduce(const lanedoku_options *options, bool is_thorough, uint16_t (*grids)[CELLS], size_t count) {
    const Kernel *kernel = options->kernel;
    void *state = aligned_alloc(STATE_ALIGNMENT, kernel->lanes.state_size);
    if (options->engine == LANEDOKU_ENGINE_LANES) lane_deducer_of(kernel)->deduce(state, grids, count, is_thorough);
    else kernel->deduce_in_masks(grids, count, is_thorough);
    free(state);
}

static void expect_at(bool is_thorough, int cell, int expected) {
    lanedoku_options options;
    EACH_SETUP (options) {
        uint16_t narrowed[CELLS];
        memcpy(narrowed, grid, sizeof grid);
        deduce(&options, is_thorough, &narrowed, 1);
        int found = narrowed[cell];
        cr_expect_eq(found, expected, "%s, engine %d, cell %d: %x, not %x", options.kernel->name, options.engine, cell,
                     found, expected);
    }
}

Test(rules, a_naked_single_clears_its_houses) {
    grid[40] = 1 << 4;
    for (int cell = 0; cell < CELLS; cell++)
        if (cell != 40)
            expect_at(false, cell,
                      cell / 9 == 4 || cell % 9 == 4 || box_of(cell) == 4 ? ALL_DIGITS & ~(1 << 4) : ALL_DIGITS);
}

Test(rules, a_hidden_single_is_placed_in_every_house) {
    for (int house = 0; house < HOUSES; house++) {
        clear_grid();
        confine(house, 1U << house % 9, 1 << 5);
        expect_at(false, house_cell(house, 5), 1 << house % 9);
    }
}

Test(rules, pointing_clears_the_rest_of_a_line) {
    confine(FIRST_BOX, 1, 0007);
    confine(FIRST_BOX, 2, 0111);
    expect_at(false, 8, ALL_DIGITS & ~1);
    expect_at(false, 72, ALL_DIGITS & ~2);
}

Test(rules, claiming_clears_the_rest_of_a_box) {
    confine(FIRST_ROW, 1, 0007);
    confine(FIRST_COL, 2, 0007);
    expect_at(false, 20, ALL_DIGITS & ~3);
}

Test(rules, a_naked_pair_clears_every_house) {
    for (int house = 0; house < HOUSES; house++) {
        clear_grid();
        grid[house_cell(house, 0)] = grid[house_cell(house, 4)] = 0x101;
        expect_at(false, house_cell(house, 8), ALL_DIGITS);
        expect_at(true, house_cell(house, 8), ALL_DIGITS & ~0x101);
    }
}

Test(rules, a_hidden_pair_clears_its_cells_in_every_house) {
    for (int house = 0; house < HOUSES; house++) {
        clear_grid();
        confine(house, 0x101, 1 << 0 | 1 << 4);
        expect_at(false, house_cell(house, 4), ALL_DIGITS);
        expect_at(true, house_cell(house, 4), 0x101);
    }
}

Test(rules, matching_refutes_pigeonholes_of_every_size) {
    static const unsigned places[] = {0421, 0423, 0463, 0563, 0567}; // three to seven, in all three triads
    for (int house = 0; house < HOUSES; house += 4)
        for (int i = 0; i < 5; i++) {
            clear_grid();
            confine(house, (1U << (i + 4)) - 1, places[i]);
            expect_at(true, 0, CONTRADICTION);
        }
}

Test(rules, a_digit_needs_a_template) {
    // Six rows share five columns, which no house shows by itself.
    static const int rows[] = {0, 1, 3, 4, 6, 7};
    for (int i = 0; i < 6; i++) confine(FIRST_ROW + rows[i], 1, 0133);
    expect_at(false, 80, ALL_DIGITS);
    expect_at(true, 0, CONTRADICTION);
}

Test(rules, the_lanes_deduce_many_grids_as_masks_deduce_each) {
    enum { COUNT = 600 };
    static uint16_t grids[2][COUNT][CELLS];
    Sample *samples = samples_new(9, COUNT, true);
    for (size_t k = 0; kernel_at(k); k++) {
        for (int engine = 0; engine < 2; engine++) {
            for (int i = 0; i < COUNT; i++) memcpy(grids[engine][i], samples[i].candidates, sizeof grid);
            lanedoku_options options = {.kernel = kernel_at(k), .engine = LANEDOKU_ENGINE_LANES + engine};
            deduce(&options, false, grids[engine], COUNT);
        }
        cr_expect(!memcmp(grids[0], grids[1], sizeof grids[0]), "%s", kernel_at(k)->name);
    }
    free(samples);
}
