// Times the benchmark's workload.
#include "platform/clock.h"
#include "web/exchange.h"
#include "workload/sets.h"

size_t EXPORT(count_sets)(void) { return BUILT_IN_WORKLOADS; }

// Gives the set's name, its number of puzzles, and the microseconds that they took. Checking the answers is not timed.
bool EXPORT(time_set)(int index) {
    static Buffer room;
    size_t count = PUZZLE_SETS[index].count;
    char(*puzzles)[CELLS] = fresh_room(&room, count * (2 * CELLS + 2)), (*solutions)[CELLS] = puzzles + count;
    uint8_t *verdicts = (uint8_t *)(solutions + count), *fits = verdicts + count;
    write_puzzle_set(index, puzzles);
    memset(solutions, 0, count * (CELLS + 1));
    double start = clock_seconds();
    lanedoku_status status =
        lanedoku_solve_batch(NULL, LANEDOKU_TEXT, count, puzzles, CELLS, solutions, CELLS, verdicts);
    double seconds = clock_seconds() - start;
    if (!succeeds(status) ||
        !succeeds(lanedoku_verify_batch(NULL, LANEDOKU_TEXT, count, puzzles, CELLS, solutions, CELLS, fits)))
        return false;
    for (size_t i = 0; i < count; i++)
        if (verdicts[i] != PUZZLE_SETS[index].verdict || fits[i] != LANEDOKU_FIT_SOLVES)
            return refuse("wrong answer to %.81s: this browser or this device is faulty", puzzles[i]);
    add_result(PUZZLE_SETS[index].name);
    add_number_result(count);
    add_number_result((uint64_t)(1e6 * seconds) + 1);
    return true;
}
