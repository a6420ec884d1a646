#include "cli/bench/workload.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "grid/random.h"
#include "io/fail.h"
#include "run/run.h"

static bool solves(const char solution[CELLS], const char puzzle[CELLS]) {
    unsigned seen[HOUSES] = {0}, missing = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (solution[cell] < '1' || solution[cell] > '9' || (puzzle[cell] > '0' && puzzle[cell] != solution[cell]))
            return false;
        unsigned digit = 1U << (solution[cell] - '1');
        seen[cell / 9] |= digit;
        seen[9 + cell % 9] |= digit;
        seen[18 + box_of(cell)] |= digit;
    }
    for (int house = 0; house < HOUSES; house++) missing |= seen[house] ^ ALL_DIGITS;
    return !missing;
}

// The answers to compare with come from the masks engine, and each of its solutions is checked against the rules.
static void find_answers(Workload *workload, int expected) {
    workload->solutions = must_have(malloc(workload->count * CELLS));
    workload->verdicts = must_have(malloc(workload->count));
    lanedoku_options options = {.threads = 1, .engine = LANEDOKU_ENGINE_MASKS};
    if (lanedoku_solve_batch(&options, LANEDOKU_TEXT, workload->count, workload->puzzles, CELLS, workload->solutions,
                             CELLS, workload->verdicts))
        must_have(NULL);
    for (size_t i = 0; i < workload->count; i++)
        if ((expected >= 0 && workload->verdicts[i] != expected) ||
            (workload->verdicts[i] != LANEDOKU_NONE && !solves(workload->solutions[i], workload->puzzles[i])))
            fail("wrong answer to %.81s: this build or this machine is faulty", workload->puzzles[i]);
}

void workload_build(Workload *workload, int index) {
    const PuzzleSet *set = &PUZZLE_SETS[index];
    *workload = (Workload){.count = set->count, .puzzles = must_have(malloc(set->count * CELLS))};
    snprintf(workload->name, NAME_SIZE, "%s", set->name);
    write_puzzle_set(index, workload->puzzles);
    find_answers(workload, (int)set->verdict);
}

static void collect(const Settings *settings, Chunk *chunk, Worker *worker) {
    (void)settings;
    (void)worker;
    for (size_t i = 0; i < chunk->records.count; i++) {
        const SpecialRecord *special = records_find_special(&chunk->records, i);
        if (special)
            fail("%s:%" PRIu64 ": invalid: %s", chunk->file, chunk_line(chunk, i),
                 special->is_pencilmarks ? "bench does not take pencilmarks" : special_cause(&chunk->records, special));
        buffer_add(chunk->context, records_slot(&chunk->records, i), CELLS);
    }
}

void workload_read(Workload *workload, const Settings *settings) {
    Settings reading = {settings->program,
                        settings->command,
                        .is_quiet = true,
                        .engine.threads = 1,
                        .reading = settings->reading,
                        .files = settings->files,
                        .file_count = settings->file_count};
    Buffer puzzles = {0};
    Run run;
    run_open(&run, &reading, 0);
    run_inputs(&run, (Job){.work = collect, .context = &puzzles});
    run_close(&run);
    if (!puzzles.size) fail("the input is empty, so there is nothing to time");
    *workload = (Workload){.name = "file", .count = puzzles.size / CELLS, .puzzles = (char(*)[CELLS])puzzles.data};
    find_answers(workload, -1);
}

void workload_free(Workload *workload) {
    free(workload->puzzles);
    free(workload->solutions);
    free(workload->verdicts);
}

int64_t workload_find_wrong(const Workload *workload, size_t first, size_t count, const char *solutions,
                            const uint8_t *verdicts) {
    for (size_t i = 0; i < count; i++, solutions += CELLS) {
        bool is_solved = !memcmp(solutions, workload->solutions[first + i], CELLS) ||
                         (verdicts[i] == LANEDOKU_MULTIPLE && solves(solutions, workload->puzzles[first + i]));
        if (!is_solved || verdicts[i] != workload->verdicts[first + i]) return (int64_t)(first + i);
    }
    return -1;
}

uint64_t workload_checksum(const Workload *workload, uint64_t checksum) {
    for (size_t i = 0; i < workload->count; i++) {
        checksum = mix_bits(checksum + workload->verdicts[i] + 1);
        if (workload->verdicts[i] == LANEDOKU_UNIQUE)
            for (int cell = 0; cell < CELLS; cell++) checksum = checksum * 31 + (uint64_t)workload->solutions[i][cell];
    }
    return checksum;
}
