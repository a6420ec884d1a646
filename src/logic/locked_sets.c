// Tells at once for all houses and digits whether any set or fish removes a candidate.
//
// In a house, draw an arrow from digit a to digit b if the cell whose solution is a has the candidate b. A candidate
// survives all naked and hidden sets exactly if some arrangement of the house uses it, which is when its arrow lies on
// a cycle. So no set removes anything if every arrow does. A digit's fish are the same, with rows in place of cells and
// columns in place of digits.
#include <string.h>

#include "logic/techniques.h"

// arrows[a][system] has bit b for an arrow from a to b. The systems are the 27 houses, and then the nine digits.
enum { SYSTEMS = HOUSES + DIGITS, PADDED_SYSTEMS = 40 };

// Makes each set all that can be reached from its node, by Warshall's algorithm.
static inline void close_arrows(GroupVector reach[9]) {
    typedef int16_t Signed __attribute__((vector_size(16)));
#pragma GCC unroll 9
    for (int via = 0; via < 9; via++)
#pragma GCC unroll 9
        for (int from = 0; from < 9; from++)
            if (from != via) reach[from] |= reach[via] & (GroupVector)((Signed)(reach[from] << (15 - via)) >> 15);
}

// Every arrow lies on a cycle if the sets that start with their own node hold each node just once.
static inline unsigned have_arrows_off_cycles(const GroupVector reach[9]) {
    GroupVector all = {0}, once = {0}, twice = {0};
#pragma GCC unroll 9
    for (int node = 0; node < 9; node++) {
        GroupVector leading = reach[node] & (GroupVector)((reach[node] & (uint16_t)((1 << node) - 1)) == 0);
        all |= reach[node];
        twice |= once & leading;
        once |= leading;
    }
    return vector_mask((GroupVector)((twice | (all ^ once)) != 0));
}

void rule_out_sets(CandidateGrid *grid, const uint16_t solution[CELLS]) {
    uint16_t arrows[9][PADDED_SYSTEMS] = {{0}};
    EACH_CELL (cell, cells_open(grid)) {
        const uint8_t *houses = HOUSES_OF[cell].houses;
        int d = __builtin_ctz(solution[cell]);
        arrows[d][houses[0]] = arrows[d][houses[1]] = arrows[d][houses[2]] = grid->candidates[cell];
        arrows[houses[2] - FIRST_COLUMN][HOUSES + d] = grid->places[houses[1]][d];
    }
    uint64_t with_sets = 0;
    for (int first = 0; first < SYSTEMS; first += 8) {
        GroupVector reach[9];
#pragma GCC unroll 9
        for (int node = 0; node < 9; node++) reach[node] = load_groups(arrows[node] + first);
        close_arrows(reach);
        with_sets |= (uint64_t)have_arrows_off_cycles(reach) << first;
    }
    grid->houses_without_sets = (uint32_t)~with_sets;
    grid->digits_without_fish = (uint16_t)(~with_sets >> HOUSES);
}
