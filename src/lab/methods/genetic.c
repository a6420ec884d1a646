// A population of filled grids. A child takes each band, or each stack, from the parent with fewer duplicates there,
// and mutates by swaps within boxes. A population that has stopped improving is replaced.
#include <string.h>

#include "lab/methods/filling.h"

enum { POPULATION = 100, STALE_CHILDREN = 200 * POPULATION };

typedef struct {
    uint8_t grid[CELLS];
    int duplicates[6], total; // in the three bands and the three stacks
} Individual;

static void evaluate(Individual *one) {
    one->total = 0;
    for (int part = 0; part < 6; part++) {
        one->duplicates[part] = 0;
        for (int line = 3 * part; line < 3 * part + 3; line++)
            one->duplicates[part] += count_duplicates(one->grid, line);
        one->total += one->duplicates[part];
    }
}

// The fitter of two drawn at random, or the less fit.
static Individual *hold_tournament(Individual *population, Random *random, bool wants_fitter) {
    Individual *a = &population[random_below(random, POPULATION)], *b = &population[random_below(random, POPULATION)];
    return (a->total <= b->total) == wants_fitter ? a : b;
}

static Individual cross(const Individual *mother, const Individual *father, Random *random) {
    Individual child = *mother;
    int first = 3 * (int)random_below(random, 2);
    for (int part = first; part < first + 3; part++)
        if (father->duplicates[part] < mother->duplicates[part])
            for (int i = 0; i < 27; i++) {
                int cell = house_cell(3 * part + i / 9, i % 9);
                child.grid[cell] = father->grid[cell];
            }
    return child;
}

// A swap that would put a digit in line with a clue of the same digit is drawn again, a few times.
static void mutate(Individual *one, const Gaps *gaps, const UsedDigits *clues, Random *random) {
    enum { DRAWS = 8 };
    do {
        int first, second, draws = 0;
        do draw_swap(gaps, random, &first, &second);
        while (++draws < DRAWS && !(used_allows(clues, first) >> (one->grid[second] - 1) &
                                    used_allows(clues, second) >> (one->grid[first] - 1) & 1));
        uint8_t digit = one->grid[first];
        one->grid[first] = one->grid[second];
        one->grid[second] = digit;
    } while (!random_below(random, 3));
}

// Returns whether it found a solution before it went stale.
static bool evolve(Attempt *attempt, const UsedDigits *clues) {
    Individual population[POPULATION];
    Random *random = &attempt->random;
    Gaps gaps;
    for (Individual *one = population; one < population + POPULATION; one++) {
        fill_gaps(&gaps, memcpy(one->grid, attempt->grid, CELLS), random);
        evaluate(one);
    }
    for (int best = CELLS * 2, stale = 0; stale < STALE_CHILDREN && attempt_spend(attempt); stale++) {
        const Individual *mother = hold_tournament(population, random, true),
                         *father = hold_tournament(population, random, true);
        Individual child = cross(mother, father, random), *rival = hold_tournament(population, random, false);
        if (gaps.movable_count) mutate(&child, &gaps, clues, random);
        evaluate(&child);
        if (!child.total) {
            memcpy(attempt->grid, child.grid, CELLS);
            return true;
        }
        if (child.total < best) {
            best = child.total;
            stale = 0;
        }
        if (child.total <= rival->total + 1) *rival = child;
    }
    return false;
}

lanedoku_verdict solve_by_evolution(Attempt *attempt) {
    UsedDigits clues = {0};
    for (int cell = 0; cell < CELLS; cell++) used_toggle(&clues, cell, attempt->grid[cell]);
    while (attempt->work < attempt->budget)
        if (evolve(attempt, &clues)) return LANEDOKU_UNIQUE;
    return LANEDOKU_UNKNOWN;
}
