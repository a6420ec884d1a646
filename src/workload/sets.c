#include "workload/sets.h"

#include <string.h>

#include "grid/isomorph.h"
#include "workload/seeds.h"

#define SEEDS(list) list, sizeof(list) / sizeof((list)[0])

const PuzzleSet PUZZLE_SETS[BUILT_IN_WORKLOADS] = {{"easy", SEEDS(EASY_SEEDS), 32768, LANEDOKU_UNIQUE},
                                                   {"minimal", SEEDS(MINIMAL_SEEDS), 32768, LANEDOKU_UNIQUE},
                                                   {"multiple", SEEDS(MINIMAL_SEEDS), 16384, LANEDOKU_MULTIPLE},
                                                   {"hard", SEEDS(HARD_SEEDS), 8192, LANEDOKU_UNIQUE},
                                                   {"hardest", SEEDS(HARDEST_SEEDS), 4096, LANEDOKU_UNIQUE}};

// A minimal puzzle gets several solutions by losing its first clue.
void write_puzzle_set(int index, char (*puzzles)[CELLS]) {
    const PuzzleSet *set = &PUZZLE_SETS[index];
    Random random = random_stream(WORKLOAD_VERSION, (uint64_t)index);
    for (size_t i = 0; i < set->count; i++) {
        Isomorphism change = isomorphism_draw(&random);
        isomorphism_apply(&change, set->seeds[random_below(&random, (unsigned)set->seed_count)], puzzles[i]);
        if (set->verdict == LANEDOKU_MULTIPLE) puzzles[i][strspn(puzzles[i], ".")] = '.';
    }
}
