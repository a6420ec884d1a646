// Takes the first empty cell, and tries its digits in order.
#include <string.h>

#include "lab/methods/method.h"

typedef struct {
    Attempt *attempt;
    uint8_t grid[CELLS];
    UsedDigits taken;
    int solutions;
    bool is_out_of_budget;
} BruteForce;

// Returns whether to go on.
static bool fill_from(BruteForce *search, int cell) {
    while (cell < CELLS && search->grid[cell]) cell++;
    if (cell == CELLS) {
        memcpy(search->attempt->grid, search->grid, CELLS);
        return ++search->solutions < (search->attempt->stops_at_first ? 1 : 2);
    }
    EACH_DIGIT (d, used_allows(&search->taken, cell)) {
        if (!attempt_spend(search->attempt)) {
            search->is_out_of_budget = true;
            return false;
        }
        used_toggle(&search->taken, cell, search->grid[cell] = (uint8_t)(d + 1));
        if (!fill_from(search, cell + 1)) return false;
        used_toggle(&search->taken, cell, (int)d + 1);
    }
    search->grid[cell] = 0;
    return true;
}

lanedoku_verdict solve_by_brute_force(Attempt *attempt) {
    BruteForce search = {.attempt = attempt};
    for (int cell = 0; cell < CELLS; cell++) used_toggle(&search.taken, cell, search.grid[cell] = attempt->grid[cell]);
    fill_from(&search, 0);
    return search.is_out_of_budget ? LANEDOKU_UNKNOWN : (lanedoku_verdict)search.solutions;
}
