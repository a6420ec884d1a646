// A depth-first search with singles and random digits. An unlucky start can take for ever, so the search starts again
// whenever it has used its allowance of guesses, which then grows by half. Once that is large, the learner takes turns
// with it, and soon finds a rare grid or proves that there is none.
#include "compose/grids.h"

#include <stdlib.h>

#include "engine/learning/learner.h"

typedef struct {
    uint16_t candidates[MOST_CELLS];
    bool is_placed[MOST_CELLS];
    uint16_t placed_in[MOST_HOUSES];
    uint16_t untried; // at `cell`
    uint8_t cell;
} Level;

static void place(const lanedoku_geometry *geometry, Level *level, int cell, unsigned digit) {
    const CellLinks *links = &geometry->links[cell];
    for (int i = 0; i < links->house_count; i++) {
        const uint8_t *cells = geometry->houses[links->houses[i]];
        for (int k = 0; k < geometry->size; k++) level->candidates[cells[k]] &= (uint16_t)~digit;
        level->placed_in[links->houses[i]] |= (uint16_t)digit;
    }
    for (int i = 0; i < links->rival_count; i++) level->candidates[links->rivals[i]] &= (uint16_t)~digit;
    level->candidates[cell] = (uint16_t)digit;
    level->is_placed[cell] = true;
}

// Narrows each cell that is some digit's only place in a house. Returns how many, or -1 at a contradiction.
static int find_hidden_singles(const lanedoku_geometry *geometry, Level *level) {
    int found = 0;
    for (int house = 0; house < geometry->house_count; house++) {
        const uint8_t *cells = geometry->houses[house];
        unsigned all = (1U << geometry->size) - 1, once = level->placed_in[house], twice = once;
        if (once == all) continue;
#pragma GCC unroll 4
        for (int k = 0; k < geometry->size; k++) {
            twice |= once & level->candidates[cells[k]];
            once |= level->candidates[cells[k]];
        }
        if (once != all) return -1;
        for (int k = 0; k < geometry->size && once != twice; k++) {
            unsigned hidden = level->candidates[cells[k]] & ~twice;
            if (hidden & (hidden - 1)) return -1;
            if (hidden) level->candidates[cells[k]] = (uint16_t)hidden;
            found += hidden != 0;
        }
    }
    return found;
}

// Returns how many it placed, or -1 at a cell without candidates.
static int place_naked_singles(const lanedoku_geometry *geometry, Level *level) {
    int placed = 0;
    for (int cell = 0; cell < geometry->cells; cell++) {
        unsigned digits = level->candidates[cell];
        if ((digits & (digits - 1)) | level->is_placed[cell]) continue;
        if (!digits) return -1;
        place(geometry, level, cell, digits);
        placed++;
    }
    return placed;
}

// Picks the first cell with the fewest candidates, or leaves `untried` 0 in a full grid.
static void pick_cell(const lanedoku_geometry *geometry, Level *level) {
    level->untried = 0;
    for (int cell = 0, fewest = LARGEST_SIZE + 1; cell < geometry->cells && fewest > 2; cell++) {
        if (level->is_placed[cell] || __builtin_popcount(level->candidates[cell]) >= fewest) continue;
        fewest = __builtin_popcount(level->candidates[cell]);
        level->cell = (uint8_t)cell;
        level->untried = level->candidates[cell];
    }
}

// Naked singles are quicker to find, so hidden ones are sought only when there are none.
static bool propagate(const lanedoku_geometry *geometry, Level *level) {
    for (int found = 1; found;) {
        found = place_naked_singles(geometry, level);
        if (!found) found = find_hidden_singles(geometry, level);
        if (found < 0) return false;
    }
    pick_cell(geometry, level);
    return true;
}

// Renaming digits keeps any grid valid, so every first row is as good as another.
static bool start(const lanedoku_geometry *geometry, Random *random, Level *level) {
    uint8_t order[LARGEST_SIZE];
    *level = (Level){0};
    for (int cell = 0; cell < geometry->cells; cell++) level->candidates[cell] = (uint16_t)((1U << geometry->size) - 1);
    random_order(random, order, (unsigned)geometry->size);
    for (int cell = 0; cell < geometry->size; cell++) place(geometry, level, cell, 1U << order[cell]);
    return propagate(geometry, level);
}

typedef enum { IS_FULL, HAS_NO_GRID, GAVE_UP, HAS_NO_MEMORY } Outcome;

static Outcome search(const lanedoku_options *one_thread, const lanedoku_geometry *geometry, Random *random,
                      Level *levels, uint64_t guesses, uint8_t *grid) {
    enum { GUESSES_PER_CHECK = 1 << 12 };
    Level *level = levels;
    if (!start(geometry, random, level)) return HAS_NO_GRID;
    for (bool is_full = !level->untried; !is_full;) {
        for (; !level->untried; level--)
            if (level == levels) return HAS_NO_GRID;
        if (!--guesses || (guesses % GUESSES_PER_CHECK == 0 && is_cancelled(one_thread))) return GAVE_UP;
        unsigned digits = level->untried;
        for (unsigned skip = random_below(random, (unsigned)__builtin_popcount(digits)); skip; skip--)
            digits &= digits - 1;
        level->untried ^= digits & -digits;
        level[1] = level[0];
        place(geometry, level + 1, level->cell, digits & -digits);
        if (propagate(geometry, level + 1)) is_full = !(++level)->untried;
    }
    for (int cell = 0; cell < geometry->cells; cell++) grid[cell] = (uint8_t)digit_in(level->candidates[cell]);
    return IS_FULL;
}

static Learner *learner_of_empty_grid(const lanedoku_geometry *geometry, Random *random) {
    uint16_t candidates[MOST_CELLS];
    for (int cell = 0; cell < geometry->cells; cell++) candidates[cell] = (uint16_t)((1U << geometry->size) - 1);
    return learner_new(geometry, candidates, NULL, 1, random_next(random));
}

static Outcome learn(const lanedoku_options *one_thread, const lanedoku_geometry *geometry, Random *random,
                     Learner **learner, uint64_t slices, uint8_t *grid) {
    if (!*learner && !(*learner = learner_of_empty_grid(geometry, random))) return HAS_NO_MEMORY;
    LearnerState state = LEARNER_WORKING;
    while (state == LEARNER_WORKING && slices-- && !is_cancelled(one_thread)) state = learner_advance(*learner);
    if (state != LEARNER_FINISHED) return state == LEARNER_WORKING ? GAVE_UP : HAS_NO_MEMORY;
    if (!learner_count(*learner)) return HAS_NO_GRID;
    uint8_t order[LARGEST_SIZE];
    random_order(random, order, (unsigned)geometry->size);
    learner_solution(*learner, 0, grid);
    for (int cell = 0; cell < geometry->cells; cell++) grid[cell] = order[grid[cell] - 1] + 1;
    return IS_FULL;
}

static Outcome search_with_restarts(const lanedoku_options *one_thread, const lanedoku_geometry *geometry,
                                    Random *random, Level *levels, uint8_t *grid) {
    enum { GUESSES_BEFORE_LEARNING = 1024, GUESSES_PER_SLICE = 32 };
    Outcome outcome = GAVE_UP;
    Learner *learner = NULL;
    for (uint64_t guesses = 2 * (uint64_t)geometry->cells; outcome == GAVE_UP && !is_cancelled(one_thread);
         guesses += guesses / 2) {
        outcome = search(one_thread, geometry, random, levels, guesses, grid);
        if (outcome == GAVE_UP && guesses > GUESSES_BEFORE_LEARNING && learner_knows_rules(geometry))
            outcome = learn(one_thread, geometry, random, &learner, guesses / GUESSES_PER_SLICE, grid);
    }
    learner_free(learner);
    return outcome;
}

lanedoku_status draw_grids(const lanedoku_options *one_thread, const lanedoku_geometry *geometry, Random *randoms,
                           size_t count, uint8_t *grids) {
    if (geometry_is_classic(geometry)) {
        draw_mixed_grids(randoms, (int)count, (uint8_t(*)[CELLS])grids);
        return LANEDOKU_OK;
    }
    size_t cells = (size_t)geometry->cells;
    Level *levels = malloc(cells * sizeof *levels);
    if (!levels) return LANEDOKU_ERROR_MEMORY;
    Outcome outcome = IS_FULL;
    for (size_t i = 0; i < count && outcome == IS_FULL; i++)
        outcome = search_with_restarts(one_thread, geometry, &randoms[i], levels, grids + i * cells);
    free(levels);
    if (outcome == HAS_NO_MEMORY) return LANEDOKU_ERROR_MEMORY;
    return outcome == IS_FULL       ? LANEDOKU_OK
           : outcome == HAS_NO_GRID ? LANEDOKU_ERROR_ARGUMENT
                                    : LANEDOKU_ERROR_CANCELLED;
}
