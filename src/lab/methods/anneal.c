// Simulated annealing. It swaps two gaps of a box, and keeps a swap that adds n to the cost with a chance of p^n. The
// chance falls as it cools, and a reheat starts it again. It is kept in integers, so that a seed runs alike everywhere.
#include "lab/methods/filling.h"

enum { CERTAIN = 1 << 16, HOT = CERTAIN / 6, COLD = CERTAIN / 40, SWAPS_PER_STAGE = 4000, COOLING = 32 };

// A digit costs 1 for each other that it meets in its lines, and more for meeting a clue, which cannot give way.
enum { CLUE_WEIGHT = 3 };

typedef struct {
    uint8_t *grid;
    int rows[9][DIGITS + 1], columns[9][DIGITS + 1]; // the weight of each digit there
} Counts;

// Returns what the digit meets there.
static int add_digit(Counts *counts, int cell, int digit, int weight) {
    int *in_row = &counts->rows[cell / 9][digit], *in_column = &counts->columns[cell % 9][digit],
        before = *in_row + *in_column;
    *in_row += weight;
    *in_column += weight;
    return weight > 0 ? before : before + 2 * weight;
}

// Returns the change in cost.
static int swap(Counts *counts, int first, int second) {
    uint8_t a = counts->grid[first], b = counts->grid[second];
    int change = -add_digit(counts, first, a, -1) - add_digit(counts, second, b, -1);
    counts->grid[first] = b;
    counts->grid[second] = a;
    return change + add_digit(counts, first, b, 1) + add_digit(counts, second, a, 1);
}

static bool accepts(Random *random, int change, unsigned chance) {
    while (change-- > 0)
        if (random_next(random) % CERTAIN >= chance) return false;
    return true;
}

lanedoku_verdict solve_by_annealing(Attempt *attempt) {
    Counts counts = {.grid = attempt->grid};
    Gaps gaps;
    int cost = 0;
    for (int cell = 0; cell < CELLS; cell++) add_digit(&counts, cell, attempt->grid[cell], CLUE_WEIGHT);
    fill_gaps(&gaps, attempt->grid, &attempt->random);
    for (int box = 0; box < BOXES; box++)
        for (int i = 0; i < gaps.counts[box]; i++)
            cost += add_digit(&counts, gaps.cells[box][i], attempt->grid[gaps.cells[box][i]], 1);
    for (unsigned chance = HOT; cost;) {
        if (!gaps.movable_count || !attempt_spend(attempt)) return LANEDOKU_UNKNOWN;
        int first, second;
        draw_swap(&gaps, &attempt->random, &first, &second);
        int change = swap(&counts, first, second);
        cost += change + (accepts(&attempt->random, change, chance) ? 0 : swap(&counts, first, second));
        if (attempt->work % SWAPS_PER_STAGE == 0) chance = chance < COLD ? HOT : chance - chance / COOLING;
    }
    return LANEDOKU_UNIQUE;
}
