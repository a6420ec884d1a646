#include "soak/puzzles.h"

#include <stdlib.h>

#include "support/samples.h"
#include "workload/seeds.h"

// As a map of regions, the boxes keep classic puzzles in the general engine.
#define BOX_REGIONS "111222333111222333111222333444555666444555666444555666777888999777888999777888999"

const Kind KINDS[KIND_COUNT] = {
    {"easy", EASY, {.size = 9, .box_rows = 3}, false, 36, 1048576},
    {"minimal", MINIMAL, {.size = 9, .box_rows = 3}, false, 0, 524288},
    {"hard", HARD, {.size = 9, .box_rows = 3}, false, 0, 2048},
    {"sparse", SPARSE, {.size = 9, .box_rows = 3}, false, 17, 8192},
    {"pencilmarks", PENCILMARKS, {.size = 9, .box_rows = 3}, false, 0, 8192},
    {"9x9, general", MINIMAL, {.size = 9, .regions = BOX_REGIONS}, true, 0, 8192},
    {"4x4", MINIMAL, {.size = 4, .box_rows = 2}, true, 0, 16384},
    {"6x6 x", MINIMAL, {.size = 6, .box_rows = 2, .has_diagonals = true}, true, 0, 16384},
    {"8x8 anti-knight", EASY, {.size = 8, .box_rows = 2, .is_anti_knight = true}, true, 20, 4096},
    {"9x9 anti-king", EASY, {.size = 9, .box_rows = 3, .is_anti_king = true}, true, 26, 4096},
    {"9x9 jigsaw", EASY, {.size = 9, .regions = JIGSAW_REGIONS}, true, 28, 4096},
    {"16x16", EASY, {.size = 16, .box_rows = 4}, true, 140, 1024},
};

static void must(lanedoku_status status) {
    if (status) abort();
}

lanedoku_geometry *kind_geometry(const Kind *kind) {
    JudgedRules rules = kind->rules;
    unsigned flags = (rules.has_diagonals ? LANEDOKU_RULE_X : 0) | (rules.is_anti_king ? LANEDOKU_RULE_ANTI_KING : 0) |
                     (rules.is_anti_knight ? LANEDOKU_RULE_ANTI_KNIGHT : 0);
    uint8_t regions[CELLS];
    for (int cell = 0; rules.regions && cell < CELLS; cell++) regions[cell] = (uint8_t)(rules.regions[cell] - '0');
    lanedoku_geometry *geometry = NULL;
    if (kind->is_general)
        must(lanedoku_geometry_new(rules.size, rules.box_rows, flags, rules.regions ? regions : NULL, &geometry, NULL));
    return geometry;
}

// Composing a puzzle costs as much as solving hundreds, so each fresh one stands behind this many of a round.
enum { USES = 512, MOST_FRESH = 2048, STRIDE = JUDGE_MOST_CELLS };

typedef struct {
    size_t count;
    uint8_t puzzles[MOST_FRESH][STRIDE], grids[MOST_FRESH][STRIDE];
} Fresh;

static void compose(const Kind *kind, const lanedoku_geometry *geometry, Random *random, Fresh *fresh) {
    const lanedoku_options options = {.threads = 1};
    int clues = kind->origin == EASY ? kind->clues : 0;
    if (geometry) {
        must(lanedoku_geometry_generate_batch(&options, geometry, LANEDOKU_SYMMETRY_NONE, clues, clues, fresh->count,
                                              random_next(random), 0, *fresh->puzzles, STRIDE, *fresh->grids, STRIDE));
    } else if (kind->origin == HARD) {
        for (size_t i = 0; i < fresh->count; i++) {
            const char *seed = i % 2
                                   ? HARD_SEEDS[random_below(random, sizeof HARD_SEEDS / sizeof *HARD_SEEDS)]
                                   : HARDEST_SEEDS[random_below(random, sizeof HARDEST_SEEDS / sizeof *HARDEST_SEEDS)];
            for (int cell = 0; cell < CELLS; cell++)
                fresh->puzzles[i][cell] = seed[cell] == '.' ? 0 : (uint8_t)(seed[cell] - '0');
        }
        must(lanedoku_solve_batch(&options, LANEDOKU_VALUES, fresh->count, fresh->puzzles, STRIDE, fresh->grids, STRIDE,
                                  NULL));
    } else {
        lanedoku_recipe *recipe = lanedoku_recipe_new();
        if (clues) must(lanedoku_recipe_set_clues(recipe, clues, clues));
        must(lanedoku_generate_batch(&options, recipe, LANEDOKU_VALUES, fresh->count, random_next(random), 0,
                                     fresh->puzzles, STRIDE, fresh->grids, STRIDE));
        lanedoku_recipe_free(recipe);
    }
}

static int random_cell(Random *random, const uint8_t *puzzle, int cells, bool is_clue) {
    int cell = (int)random_below(random, (unsigned)cells);
    for (int tries = 0; tries < cells && (puzzle[cell] != 0) != is_clue; tries++) cell = (cell + 1) % cells;
    return cell;
}

// Half of the puzzles stay as they are.
static void disturb(Random *random, int size, uint8_t *puzzle, const uint8_t *grid) {
    enum { REMOVE, MOVE, ADD_ANY, REPLACE, WAYS };
    int cells = size * size;
    unsigned way = random_below(random, 2 * WAYS);
    if (way == REMOVE || way == MOVE || way == REPLACE) puzzle[random_cell(random, puzzle, cells, true)] = 0;
    if (way == MOVE || way == ADD_ANY || way == REPLACE) {
        int cell = random_cell(random, puzzle, cells, false);
        puzzle[cell] = way == MOVE ? grid[cell] : (uint8_t)(1 + random_below(random, (unsigned)size));
    }
}

// Most clues turn into a few candidates, and most blanks lose some.
static void draw_masks(Random *random, const uint8_t *puzzle, const uint8_t *grid, uint16_t *masks) {
    for (int cell = 0; cell < CELLS; cell++) {
        uint64_t bits = random_next(random);
        uint64_t others = puzzle[cell] ? bits & bits >> 9 & bits >> 18 & bits >> 27 : bits | bits >> 9;
        masks[cell] = (uint16_t)((others & ALL_DIGITS) | 1U << (puzzle[cell] ? puzzle[cell] : grid[cell]) >> 1);
    }
}

void draw_round(const Kind *kind, const lanedoku_geometry *geometry, Random *random, uint8_t *puzzles, uint16_t *masks,
                uint8_t *grids) {
    int size = kind->rules.size, cells = size * size;
    Fresh *fresh = malloc(sizeof *fresh);
    fresh->count = kind->round_size / USES;
    compose(kind, geometry, random, fresh);
    uint8_t sources[JUDGE_MOST_CELLS], order[16], digits[17] = {0};
    for (size_t i = 0; i < kind->round_size; i++) {
        size_t from = i % fresh->count;
        // Each pass over the fresh puzzles renames the digits anew, and moves the cells too where the rules allow it.
        if (!from) {
            Isomorphism change = isomorphism_draw(random);
            for (int cell = 0; cell < cells; cell++)
                sources[cell] = geometry ? (uint8_t)cell : isomorphism_source(&change, cell);
            random_order(random, order, (unsigned)size);
            for (int digit = 0; digit < size; digit++) digits[digit + 1] = order[digit] + 1;
        }
        uint8_t *puzzle = puzzles + i * (size_t)cells, *grid = grids + i * (size_t)cells;
        for (int cell = 0; cell < cells; cell++) {
            puzzle[cell] = digits[fresh->puzzles[from][sources[cell]]];
            grid[cell] = digits[fresh->grids[from][sources[cell]]];
        }
        for (int cell = 0; kind->origin == SPARSE && cell < cells; cell++)
            puzzle[cell] = (int)random_below(random, CELLS) < kind->clues ? grid[cell] : 0;
        disturb(random, size, puzzle, grid);
        if (kind->origin == PENCILMARKS) draw_masks(random, puzzle, grid, masks + i * CELLS);
    }
    free(fresh);
}
