// The judgements of corpus/audit.h and corpus/score.h, whose classic shortcuts must change no result.
#include <criterion/criterion.h>

#include "batch/solve.h"
#include "corpus/score.h"
#include "grid/random.h"

enum { COUNT = 300 };

static uint8_t puzzles[COUNT][CELLS], guesses[COUNT][CELLS];

typedef struct {
    uint8_t clashes[COUNT][2], fits[COUNT];
    uint16_t redundant[COUNT];
    lanedoku_mark marks[COUNT];
} Judgements;

static void change_cells(Random *random, uint8_t grid[CELLS], unsigned below) {
    for (unsigned left = random_below(random, 3); left; left--)
        grid[random_below(random, CELLS)] = (uint8_t)random_below(random, below);
}

// Minimal puzzles and their solutions, of which some have cells blanked, changed or made invalid.
static void draw_records(void) {
    Random random = {3};
    cr_assert(!lanedoku_generate_batch(NULL, NULL, LANEDOKU_VALUES, COUNT, 1, 0, puzzles, CELLS, guesses, CELLS));
    for (int i = 0; i < COUNT; i++) {
        int cell = (int)random_below(&random, CELLS);
        if (i % 2) puzzles[i][cell] = guesses[i][cell];
        change_cells(&random, puzzles[i], i % 3 ? 1 : DIGITS + 2);
        change_cells(&random, guesses[i], DIGITS + 2);
    }
}

static void judge(const lanedoku_geometry *geometry, Judgements *found) {
    Puzzles all = {LANEDOKU_VALUES, COUNT, puzzles[0], CELLS, geometry};
    cr_assert(!clash_batch(NULL, &all, found->clashes[0]));
    cr_assert(!verify_batch(NULL, &all, &(Puzzles){LANEDOKU_VALUES, COUNT, guesses[0], CELLS, geometry}, found->fits));
    cr_assert(!redundant_batch(NULL, &all, found->redundant));
    cr_assert(
        !lanedoku_score_batch(NULL, geometry, LANEDOKU_VALUES, COUNT, puzzles, CELLS, guesses[0], CELLS, found->marks));
}

Test(judgements, boxes_given_as_regions_are_judged_as_classic_ones) {
    static Judgements classic, general;
    lanedoku_geometry *jigsaw;
    cr_assert(!lanedoku_geometry_new(9, 0, 0, classic_geometry()->regions, &jigsaw, NULL));
    cr_assert(!geometry_is_classic(jigsaw));
    draw_records();
    memset(guesses[COUNT / 2 + 1], UINT8_MAX, CELLS);
    judge(classic_geometry(), &classic);
    judge(jigsaw, &general);
    unsigned fits = 0, scores = 0, clashes = 0, redundant = 0;
    for (int i = 0; i < COUNT; i++) {
        cr_assert(!memcmp(classic.clashes[i], general.clashes[i], 2), "record %d", i);
        cr_assert_eq(classic.fits[i], general.fits[i], "record %d", i);
        cr_assert_eq(classic.redundant[i], general.redundant[i], "record %d", i);
        cr_assert(!memcmp(&classic.marks[i], &general.marks[i], sizeof(lanedoku_mark)), "record %d", i);
        fits |= 1U << classic.fits[i];
        scores |= 1U << classic.marks[i].score;
        clashes += classic.clashes[i][0] != LANEDOKU_NO_CELL;
        redundant += classic.redundant[i] != NO_REDUNDANT_CLUE;
    }
    cr_assert(fits == (2U << LANEDOKU_FIT_INVALID) - 1 && scores == (1U << SCORES) - 1 && clashes && redundant);
    lanedoku_geometry_free(jigsaw);
}

Test(judgements, the_classic_geometry_is_the_one_that_would_be_built) {
    lanedoku_geometry *built;
    cr_assert(!lanedoku_geometry_new(9, 0, 0, NULL, &built, NULL));
    cr_assert(
        !memcmp((const char *)built, (const char *)classic_geometry(), offsetof(lanedoku_geometry, overlap_count)));
    lanedoku_geometry_free(built);
}
