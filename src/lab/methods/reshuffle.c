// Reshuffles the box whose gaps have the most duplicates in their rows and columns.
#include "lab/methods/filling.h"

// Now and then any box with a duplicate has a turn. Else a right box could be the worst for ever, beside wrong ones.
enum { TURNS_PER_RANDOM_BOX = 10 };

static int find_worst_box(const Gaps *gaps, const uint8_t grid[CELLS], Random *random) {
    uint8_t in_row[9][DIGITS + 1] = {{0}}, in_column[9][DIGITS + 1] = {{0}};
    for (int cell = 0; cell < CELLS; cell++) {
        in_row[cell / 9][grid[cell]]++;
        in_column[cell % 9][grid[cell]]++;
    }
    bool picks_any_box = !random_below(random, TURNS_PER_RANDOM_BOX);
    int worst = 0, most = 0;
    for (unsigned box = 0, ties = 0; box < BOXES; box++) {
        int duplicates = 0;
        for (const uint8_t *cell = gaps->cells[box]; cell < gaps->cells[box] + gaps->counts[box]; cell++)
            duplicates += in_row[*cell / 9][grid[*cell]] + in_column[*cell % 9][grid[*cell]] - 2;
        if (picks_any_box) duplicates = duplicates > 0;
        if (duplicates > most) {
            most = duplicates;
            ties = 0;
        }
        if (duplicates == most && !random_below(random, ++ties)) worst = (int)box;
    }
    return worst;
}

lanedoku_verdict solve_by_reshuffling(Attempt *attempt) {
    Gaps gaps;
    fill_gaps(&gaps, attempt->grid, &attempt->random);
    while (count_all_duplicates(attempt->grid)) {
        if (!attempt_spend(attempt)) return LANEDOKU_UNKNOWN;
        reshuffle_box(&gaps, find_worst_box(&gaps, attempt->grid, &attempt->random), attempt->grid, &attempt->random);
    }
    return LANEDOKU_UNIQUE;
}
