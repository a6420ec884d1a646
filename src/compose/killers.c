// Killers with no clues. A random grid is cut into random cages until they allow only that grid. Only verdicts decide
// what is kept, so the result does not depend on how the engine searches.
#include <stdlib.h>

#include "batch/solve.h"
#include "grid/random.h"
#include "rules/draft.h"

enum { LARGEST_CAGE = 5, LARGEST_KILLER = 9, GROUP = 64, CUTS_OF_GRID = 16 };

typedef struct {
    int size;
    const uint8_t *grid;
    int count;
    uint8_t cage_of[CELLS]; // from 1, or 0
    struct {
        int size;
        unsigned digits;
    } cages[CELLS + 1];
} Cutting;

// Writes the cells that share a side with it, and returns how many they are.
static int list_neighbours(int size, int cell, int neighbours[4]) {
    const int steps[] = {-size, -1, 1, size};
    int count = 0;
    for (int i = 0; i < 4; i++)
        if (cell + steps[i] >= 0 && cell + steps[i] < size * size && share_side(size, cell, cell + steps[i]))
            neighbours[count++] = cell + steps[i];
    return count;
}

static bool may_join(const Cutting *cutting, int cage, int cell) {
    return cutting->cages[cage].size < LARGEST_CAGE && !(cutting->cages[cage].digits >> cutting->grid[cell] & 1);
}

static void join(Cutting *cutting, int cage, int cell) {
    cutting->cage_of[cell] = (uint8_t)cage;
    cutting->cages[cage].size++;
    cutting->cages[cage].digits |= 1U << cutting->grid[cell];
}

// Most cages have two or three cells, as in newspapers.
static void grow_cage(Cutting *cutting, int first, Random *random) {
    static const uint8_t sizes[] = {2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 5};
    int cage = ++cutting->count, wanted = sizes[random_below(random, sizeof sizes)], cells[LARGEST_CAGE] = {first};
    join(cutting, cage, first);
    for (int count = 1; count < wanted; count++) {
        int choices[4 * LARGEST_CAGE], choice_count = 0, neighbours[4];
        for (int i = 0; i < count; i++)
            for (int n = list_neighbours(cutting->size, cells[i], neighbours); n--;)
                if (!cutting->cage_of[neighbours[n]] && may_join(cutting, cage, neighbours[n]))
                    choices[choice_count++] = neighbours[n];
        if (!choice_count) return;
        join(cutting, cage, cells[count] = choices[random_below(random, (unsigned)choice_count)]);
    }
}

// A cage of one cell would be a clue, so it joins its smallest neighbour. Returns false if none can take it.
static bool absorb(Cutting *cutting, int cell) {
    int best = 0, neighbours[4];
    for (int n = list_neighbours(cutting->size, cell, neighbours); n--;) {
        int cage = cutting->cage_of[neighbours[n]];
        if (may_join(cutting, cage, cell) && (!best || cutting->cages[cage].size < cutting->cages[best].size))
            best = cage;
    }
    cutting->cages[cutting->cage_of[cell]].size = 0;
    if (best) join(cutting, best, cell);
    return best;
}

static bool cut(Cutting *cutting, Random *random) {
    int cells = cutting->size * cutting->size;
    uint8_t order[CELLS];
    random_order(random, order, (unsigned)cells);
    for (int i = 0; i < cells; i++)
        if (!cutting->cage_of[order[i]]) grow_cage(cutting, order[i], random);
    for (int i = 0; i < cells; i++)
        if (cutting->cages[cutting->cage_of[order[i]]].size == 1 && !absorb(cutting, order[i])) return false;
    return true;
}

// The cages come in the order of their first cells.
static Variant *make_killer(const lanedoku_geometry *geometry, const uint8_t *grid, Random *random, Draft *draft) {
    Cutting cutting;
    do cutting = (Cutting){geometry->size, .grid = grid};
    while (!cut(&cutting, random));
    draft_start(draft, geometry->size);
    for (int first = 0; first < geometry->cells; first++) {
        uint8_t cells[LARGEST_CAGE];
        int cage = cutting.cage_of[first], count = 0, sum = 0;
        for (int cell = first; cell < geometry->cells && cage; cell++) {
            if (cutting.cage_of[cell] != cage) continue;
            cutting.cage_of[cells[count++] = (uint8_t)cell] = 0;
            sum += grid[cell];
        }
        if (count) draft_add_cage(draft, sum, cells, count);
    }
    return draft_finish(draft, geometry, NULL) ? variant_copy(&draft->variant) : NULL;
}

// ---- Batches

typedef struct {
    const lanedoku_geometry *geometry;
    uint64_t seed, first;
    Variant **killers;
    uint8_t *solutions;
    size_t stride;
} KillerCall;

typedef struct {
    Draft draft;
    uint8_t grids[GROUP][CELLS], verdicts[GROUP];
    Random randoms[GROUP];
    Variant *trials[GROUP]; // NULL where the killer has been found
} Workshop;

// Some grids have no unique cutting, so each gets only a few tries. The first are the grids that the seed always gives.
static lanedoku_status draw_grids(const KillerCall *call, const lanedoku_options *options, size_t first, size_t count,
                                  uint64_t round, Workshop *shop) {
    int cells = call->geometry->cells;
    lanedoku_status status = LANEDOKU_OK;
    for (size_t i = 0, run; i < count && !status; i += run ? run : 1) {
        for (run = 0; i + run < count && !call->killers[first + i + run];) run++;
        if (run)
            status = lanedoku_geometry_generate_batch(options, call->geometry, LANEDOKU_SYMMETRY_NONE, cells, cells,
                                                      run, call->seed + mix_bits(round), call->first + first + i,
                                                      shop->grids[i], CELLS, NULL, 0);
    }
    return status;
}

// Tries one more cutting for each killer that is still missing, and counts down those that are found.
static lanedoku_status try_cuttings(const KillerCall *call, const lanedoku_options *options, size_t first, size_t count,
                                    Workshop *shop, size_t *missing) {
    Variant **killers = call->killers + first;
    lanedoku_status status = is_cancelled(options) ? LANEDOKU_ERROR_CANCELLED : LANEDOKU_OK;
    for (size_t i = 0; i < count; i++) {
        shop->trials[i] =
            killers[i] ? NULL : make_killer(call->geometry, shop->grids[i], &shop->randoms[i], &shop->draft);
        if (!killers[i] && !shop->trials[i]) status = LANEDOKU_ERROR_MEMORY;
    }
    if (!status)
        status = batch_solve(options, &(Batch){.count = count,
                                               .limit = 2,
                                               .verdicts = shop->verdicts,
                                               .variants = (const Variant *const *)shop->trials});
    for (size_t i = 0; i < count; i++) {
        if (status || shop->verdicts[i] != LANEDOKU_UNIQUE) {
            free(shop->trials[i]);
            continue;
        }
        killers[i] = shop->trials[i];
        --*missing;
        if (call->solutions)
            memcpy(call->solutions + (first + i) * call->stride, shop->grids[i], (size_t)call->geometry->cells);
    }
    return status;
}

static lanedoku_status generate_part(void *context, size_t first, size_t count, const lanedoku_options *one_thread) {
    const KillerCall *call = context;
    Workshop *shop = malloc(sizeof *shop);
    if (!shop) return LANEDOKU_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) shop->randoms[i] = random_stream(~call->seed, call->first + first + i);
    lanedoku_status status = LANEDOKU_OK;
    for (size_t missing = count, tries = 0; missing && !status; tries++) {
        if (tries % CUTS_OF_GRID == 0) status = draw_grids(call, one_thread, first, count, tries / CUTS_OF_GRID, shop);
        if (!status) status = try_cuttings(call, one_thread, first, count, shop, &missing);
    }
    free(shop);
    return status;
}

lanedoku_status lanedoku_killer_generate_batch(const lanedoku_options *options, const lanedoku_geometry *geometry,
                                               size_t count, uint64_t seed, uint64_t first, lanedoku_variant **killers,
                                               uint8_t *solutions, size_t solution_stride) {
    geometry = geometry_or_classic(geometry);
    if (count && !killers) return LANEDOKU_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++) killers[i] = NULL;
    if (geometry->size > LARGEST_KILLER || has_own_regions(geometry) ||
        (solutions && count > 1 && solution_stride < (size_t)geometry->cells))
        return LANEDOKU_ERROR_ARGUMENT;
    lanedoku_status status = batch_each(options, count, batch_grain(options, count, GROUP), generate_part,
                                        &(KillerCall){geometry, seed, first, killers, solutions, solution_stride});
    for (size_t i = 0; i < count && status; i++) {
        free(killers[i]);
        killers[i] = NULL;
    }
    return status;
}
