// lanedoku-soak SECONDS [SEED]. It exits with 1 at the first verdict that fails one of these checks:
//
//   unique, multiple   The solution obeys the rules and the clues.
//   multiple           There are two such solutions, and they differ.
//   unique, none       The grid that the puzzle was cut from does not contradict it, and for a sample an independent
//                      search agrees.
//
// Every variant is also enumerated by a plain checker.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "batch/solve.h"
#include "engine/learning/learner.h"
#include "platform/clock.h"
#include "soak/puzzles.h"
#include "support/plain_variants.h"

// The independent search is about a thousand times slower than the engines.
enum { SAMPLE_ONE_IN = 2048 };
// The automatic choice gives a call of up to this size to the masks or the columns engine.
enum { LARGEST_SMALL_CALL = 48 };

typedef struct {
    uint64_t verdicts[LANEDOKU_MULTIPLE + 1], sampled;
} Totals;

typedef struct {
    const Kind *kind;
    const Judge *judge;
    const lanedoku_geometry *geometry;
    lanedoku_options options;
    uint64_t seed, number;
    size_t cells, stride;
    uint8_t *puzzles, *grids, *solutions, *verdicts;
    uint16_t *masks; // These stand in for `puzzles` if the kind is pencilmarks.
} Round;

static void read_candidates(const Round *round, size_t i, uint16_t *candidates) {
    for (size_t cell = 0; cell < round->cells; cell++) {
        uint8_t clue = round->puzzles[i * round->cells + cell];
        candidates[cell] = round->masks ? round->masks[i * round->cells + cell]
                                        : (uint16_t)(clue ? 1U << (clue - 1) : (1U << round->judge->size) - 1);
    }
}

static void require(bool holds, const Round *round, size_t i, const char *fault) {
    if (holds) return;
    uint16_t candidates[JUDGE_MOST_CELLS];
    read_candidates(round, i, candidates);
#pragma omp critical
    {
        printf("FAILED: %s\nseed %" PRIu64 ", round %" PRIu64
               ", puzzle %zu: %s, kernel %s, engine %d, verdict %d\nmasks:",
               fault, round->seed, round->number, i, round->kind->name, round->options.kernel->name,
               round->options.engine, round->verdicts[i]);
        for (size_t cell = 0; cell < round->cells; cell++) printf(" %x", candidates[cell]);
        printf("\n");
        fflush(stdout);
        _Exit(1);
    }
}

static bool keeps_clues(const Round *round, size_t i, const uint8_t *grid) {
    const uint8_t *puzzle = round->puzzles + i * round->cells;
    bool differs = false;
    if (round->masks)
        for (size_t cell = 0; cell < round->cells; cell++)
            differs |= !(round->masks[i * round->cells + cell] << 1 >> grid[cell] & 1);
    else
        for (size_t cell = 0; cell < round->cells; cell++)
            differs |= (puzzle[cell] != 0) & (puzzle[cell] != grid[cell]);
    return !differs;
}

static bool solves(const Round *round, size_t i, const uint8_t *grid) {
    return judge_accepts(round->judge, grid) && keeps_clues(round, i, grid);
}

static const uint8_t *record_at(const Round *round, size_t i) {
    return (round->masks ? (const uint8_t *)round->masks : round->puzzles) + i * round->stride;
}

static Batch batch_of(const Round *round, const uint8_t *records, size_t count) {
    return (Batch){round->masks ? LANEDOKU_MASKS : LANEDOKU_VALUES,
                   count,
                   records,
                   round->stride,
                   .limit = 2,
                   .geometry = round->geometry};
}

// A mask of several digits becomes 0, which no grid has.
static void read_solution(const Round *round, const uint8_t *record, uint8_t *grid) {
    if (!round->masks) memcpy(grid, record, round->cells);
    for (size_t cell = 0; round->masks && cell < round->cells; cell++) {
        unsigned mask = record[2 * cell] | record[2 * cell + 1] << 8;
        grid[cell] = mask & (mask - 1) ? 0 : (uint8_t)__builtin_ffs((int)mask);
    }
}

static void solve_round(Round *round, Random *random) {
    for (size_t first = 0, count; first < round->kind->round_size; first += count) {
        count = round->kind->round_size - first;
        size_t small = 1 + random_below(random, LARGEST_SMALL_CALL);
        if (round->options.engine == LANEDOKU_ENGINE_AUTO && small < count) count = small;
        Batch batch = batch_of(round, record_at(round, first), count);
        batch.solutions = round->solutions + first * round->stride;
        batch.solution_stride = round->stride;
        batch.verdicts = round->verdicts + first;
        require(!batch_solve(&round->options, &batch), round, first, "the call failed");
    }
}

// The command solves in place, and wants only unique solutions. Those take another way out of the lanes.
static void check_in_place(const Round *round) {
    size_t count = round->kind->round_size < BLOCK_SIZE ? round->kind->round_size : BLOCK_SIZE;
    uint8_t *records = memcpy(malloc(count * round->stride), record_at(round, 0), count * round->stride);
    uint8_t verdicts[BLOCK_SIZE];
    Batch batch = batch_of(round, records, count);
    batch.solutions = records;
    batch.solution_stride = round->stride;
    batch.verdicts = verdicts;
    batch.stores_only_unique = true;
    require(!batch_solve(&round->options, &batch), round, 0, "the call in place failed");
    for (size_t i = 0, at = 0; i < count; i++, at += round->stride) {
        require(verdicts[i] == round->verdicts[i], round, i, "the verdict in place differs");
        require(verdicts[i] != LANEDOKU_UNIQUE || !memcmp(records + at, round->solutions + at, round->stride), round, i,
                "the solution in place differs");
    }
    free(records);
}

// The puzzles that are multiple, but for which only one solution is known so far.
typedef struct {
    const Round *round;
    size_t count, indexes[BLOCK_SIZE];
    bool has_second[BLOCK_SIZE];
} Unproven;

// A solution comes as text, or for a geometry as values.
static void see_solution(void *context, size_t index, const char *solution) {
    Unproven *unproven = context;
    const Round *round = unproven->round;
    size_t i = unproven->indexes[index];
    uint8_t first[JUDGE_MOST_CELLS], second[JUDGE_MOST_CELLS];
    read_solution(round, round->solutions + i * round->stride, first);
    for (size_t cell = 0; cell < round->cells; cell++)
        second[cell] = (uint8_t)(solution[cell] - (round->geometry ? 0 : '0'));
    require(solves(round, i, second), round, i, "a listed solution is wrong");
    unproven->has_second[index] |= memcmp(first, second, round->cells) != 0;
}

static void prove_multiple(Unproven *unproven) {
    const Round *round = unproven->round;
    uint8_t *records = malloc(unproven->count * round->stride + 1);
    for (size_t k = 0; k < unproven->count; k++) {
        memcpy(records + k * round->stride, record_at(round, unproven->indexes[k]), round->stride);
        unproven->has_second[k] = false;
    }
    Batch batch = batch_of(round, records, unproven->count);
    batch.visit = see_solution;
    batch.visit_context = unproven;
    require(!batch_solve(&(lanedoku_options){.threads = 1}, &batch), round, 0, "the listing failed");
    for (size_t k = 0; k < unproven->count; k++)
        require(unproven->has_second[k], round, unproven->indexes[k], "there is no second solution");
    unproven->count = 0;
    free(records);
}

static void check_round(const Round *round, Random *random, Totals *totals) {
    Unproven *unproven = calloc(1, sizeof *unproven);
    unproven->round = round;
    for (size_t i = 0; i < round->kind->round_size; i++) {
        uint8_t verdict = round->verdicts[i], solution[JUDGE_MOST_CELLS];
        const uint8_t *grid = round->grids + i * round->cells;
        require(verdict <= LANEDOKU_MULTIPLE, round, i, "there is no verdict");
        totals->verdicts[verdict]++;
        read_solution(round, round->solutions + i * round->stride, solution);
        if (verdict != LANEDOKU_NONE) require(solves(round, i, solution), round, i, "the solution is wrong");
        bool is_grid_another = (verdict == LANEDOKU_NONE || memcmp(grid, solution, round->cells) != 0) &&
                               keeps_clues(round, i, grid) && judge_accepts(round->judge, grid);
        if (verdict != LANEDOKU_MULTIPLE) require(!is_grid_another, round, i, "a solution was missed");
        else if (!is_grid_another) unproven->indexes[unproven->count++] = i;
        if (unproven->count == BLOCK_SIZE) prove_multiple(unproven);
        if (verdict == LANEDOKU_MULTIPLE || random_below(random, SAMPLE_ONE_IN)) continue;
        uint16_t candidates[JUDGE_MOST_CELLS];
        read_candidates(round, i, candidates);
        require(judge_count(round->judge, candidates, 2) == verdict, round, i, "the independent search disagrees");
        totals->sampled++;
    }
    prove_multiple(unproven);
    free(unproven);
}

static void check_learner(const Round *round, size_t i, const uint16_t *candidates, uint64_t limit, uint64_t count) {
    Learner *learner = learner_new(geometry_or_classic(round->geometry), candidates, NULL, limit, round->number);
    require(learner, round, i, "there is no memory");
    while (learner_advance(learner) == LEARNER_WORKING) continue;
    require(learner_count(learner) == count, round, i, "the learner's count is wrong");
    for (uint64_t index = 0; index < count; index++) {
        uint8_t grid[JUDGE_MOST_CELLS];
        learner_solution(learner, index, grid);
        require(solves(round, i, grid), round, i, "the learner's solution is wrong");
    }
    learner_free(learner);
}

// Counts past two take other paths through the engines, so a few of each round's are checked too.
static void check_counts(const Round *round) {
    enum { COUNTED = 20, LEARNED = 4, LIMIT = 60 };
    uint64_t counts[COUNTED];
    Batch batch = batch_of(round, record_at(round, 0), COUNTED);
    batch.limit = LIMIT;
    batch.counts = counts;
    require(!batch_solve(&round->options, &batch), round, 0, "the count failed");
    for (size_t i = 0; i < COUNTED; i++) {
        uint16_t candidates[JUDGE_MOST_CELLS];
        read_candidates(round, i, candidates);
        require(counts[i] == (uint64_t)judge_count(round->judge, candidates, LIMIT), round, i, "the count is wrong");
        if (i < LEARNED) check_learner(round, i, candidates, LIMIT, counts[i]);
    }
}

// Long counts go to the bands engine, and the lanes must agree with it. No independent search could count so far.
static void check_long_counts(const Round *round) {
    enum { COUNTED = 4, LIMIT = 2000000, CLUES_LOST = 4 };
    uint8_t puzzles[COUNTED][CELLS];
    uint64_t by_bands[COUNTED], by_lanes[COUNTED];
    memcpy(puzzles, round->puzzles, sizeof puzzles);
    for (int i = 0; i < COUNTED; i++)
        for (int cell = 0, lost = 0; cell < CELLS && lost < CLUES_LOST + i; cell++) {
            lost += puzzles[i][cell] != 0;
            puzzles[i][cell] = 0;
        }
    lanedoku_options lanes = {.kernel = round->options.kernel, .engine = LANEDOKU_ENGINE_LANES};
    require(!lanedoku_count_batch(NULL, LANEDOKU_VALUES, COUNTED, puzzles, CELLS, LIMIT, by_bands, NULL) &&
                !lanedoku_count_batch(&lanes, LANEDOKU_VALUES, COUNTED, puzzles, CELLS, LIMIT, by_lanes, NULL),
            round, 0, "a long count failed");
    for (size_t i = 0; i < COUNTED; i++)
        require(by_bands[i] == by_lanes[i], round, i, "long counts differ, without its first clues");
}

static const lanedoku_engine ENGINES[] = {LANEDOKU_ENGINE_AUTO, LANEDOKU_ENGINE_LANES, LANEDOKU_ENGINE_MASKS};
enum { ENGINE_TURNS = sizeof ENGINES / sizeof *ENGINES };
// The engines for few puzzles are several times slower than the lanes, so their large rounds are cut to this.
enum { MOST_WITHOUT_LANES = 16384 };

// These come between the other rounds.
static void run_variants(uint64_t seed, uint64_t number, const char *kernel, bool is_shared, Totals *totals) {
    enum { ROUND_SIZE = 8 };
    static const int sizes[] = {4, 5, 6, 6, 7, 8, 9, 9, 9, 9, 10, 12, 16};
    PlainVariant *puzzle = malloc(sizeof *puzzle);
    Random random = random_stream(~seed, number);
    for (int i = 0; i < ROUND_SIZE; i++) {
        uint64_t count;
        plain_draw(puzzle, sizes[random_below(&random, sizeof sizes / sizeof *sizes)], i % 2 ? -1 : PLAIN_KINDS,
                   &random);
        const char *fault = plain_compare(puzzle, kernel, is_shared ? 0 : 1, &random, &count);
        if (fault) {
            printf("FAILED: %s, with seed %" PRIu64 " in round %" PRIu64 ":\n%s\n", fault, seed, number, puzzle->text);
            exit(1);
        }
        totals->verdicts[count < LANEDOKU_MULTIPLE ? count : LANEDOKU_MULTIPLE]++;
        totals->sampled++;
    }
    free(puzzle);
}

// A round's seed and number decide all of it: the kind, then the kernel, then the engine take turns.
static void run_round(uint64_t seed, uint64_t number, size_t kernels, const Judge *judges, bool is_shared,
                      Totals *totals) {
    size_t which = number % KIND_COUNT, turn = number / KIND_COUNT, cells = (size_t)judges[which].cells;
    lanedoku_engine engine = ENGINES[turn / kernels % ENGINE_TURNS];
    Kind sized = KINDS[which], *kind = &sized;
    if (engine != LANEDOKU_ENGINE_LANES && sized.round_size > MOST_WITHOUT_LANES) sized.round_size = MOST_WITHOUT_LANES;
    size_t count = kind->round_size, stride = kind->origin == PENCILMARKS ? 2 * cells : cells;
    lanedoku_geometry *geometry = kind_geometry(kind);
    Round round = {kind,
                   &judges[which],
                   geometry,
                   {.threads = is_shared ? 0 : 1, .kernel = kernel_at(turn % kernels), .engine = engine},
                   seed,
                   number,
                   cells,
                   stride,
                   malloc(count * cells),
                   malloc(count * cells),
                   malloc(count * stride),
                   calloc(count, 1),
                   kind->origin == PENCILMARKS ? malloc(count * stride) : NULL};
    Random random = random_stream(seed, number);
    // Few of these puzzles stall, so in half of the rounds the learner joins in early.
    if (random_below(&random, 2)) round.options.stall_slices = 1 + random_below(&random, 4);
    draw_round(kind, geometry, &random, round.puzzles, round.masks, round.grids);
    solve_round(&round, &random);
    check_round(&round, &random, &totals[which]);
    if (!geometry && engine != LANEDOKU_ENGINE_MASKS) check_in_place(&round);
    check_counts(&round);
    if (is_shared && !geometry && (kind->origin == MINIMAL || kind->origin == HARD)) check_long_counts(&round);
    void *blocks[] = {round.puzzles, round.grids, round.solutions, round.verdicts, round.masks};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) free(blocks[i]);
    lanedoku_geometry_free(geometry);
    run_variants(seed, number, lanedoku_kernel_name(turn % kernels), is_shared, &totals[KIND_COUNT]);
}

static void add_totals(Totals *sum, const Totals *part) {
    for (int verdict = 0; verdict <= LANEDOKU_MULTIPLE; verdict++) sum->verdicts[verdict] += part->verdicts[verdict];
    sum->sampled += part->sampled;
}

static void print_totals(const char *name, const Totals *totals) {
    printf("%-16s%14" PRIu64 "%14" PRIu64 "%14" PRIu64 "%14" PRIu64 "\n", name, totals->verdicts[LANEDOKU_UNIQUE],
           totals->verdicts[LANEDOKU_MULTIPLE], totals->verdicts[LANEDOKU_NONE], totals->sampled);
}

int main(int argc, char **argv) {
    char *end = NULL;
    double seconds = argc > 1 ? strtod(argv[1], &end) : 0;
    if (argc > 3 || !end || *end || !(seconds > 0)) {
        fputs("Usage: lanedoku-soak SECONDS [SEED]\n", stderr);
        return 2;
    }
    uint64_t seed = argc > 2 ? strtoull(argv[2], NULL, 10) : (uint64_t)time(NULL), rounds = 0;
    static Judge judges[KIND_COUNT];
    for (int which = 0; which < KIND_COUNT; which++) judge_build(&judges[which], KINDS[which].rules);
    size_t kernels = 0;
    printf("seed %" PRIu64 ", kernels", seed);
    while (kernel_at(kernels)) printf(" %s", kernel_at(kernels++)->name);
    printf("\n");
    fflush(stdout);

    Totals totals[KIND_COUNT + 1] = {0}, all = {0};
    // For most of the time each thread has rounds of its own. For the rest, all threads share each round's searches.
    const double SHARED_PART = 0.1;
    double finish = clock_seconds() + seconds, deadline = finish - SHARED_PART * seconds;
#pragma omp parallel
    {
        Totals own[KIND_COUNT + 1] = {0};
        while (clock_seconds() < deadline)
            run_round(seed, __atomic_fetch_add(&rounds, 1, __ATOMIC_RELAXED), kernels, judges, false, own);
#pragma omp critical
        for (int which = 0; which <= KIND_COUNT; which++) add_totals(&totals[which], &own[which]);
    }
    while (clock_seconds() < finish) run_round(seed, rounds++, kernels, judges, true, totals);
    printf("%-16s%14s%14s%14s%14s\n", "", "unique", "multiple", "none", "searched too");
    for (int which = 0; which <= KIND_COUNT; which++) {
        print_totals(which < KIND_COUNT ? KINDS[which].name : "variants", &totals[which]);
        add_totals(&all, &totals[which]);
    }
    print_totals("all", &all);
    printf("%" PRIu64 " verdicts in %" PRIu64 " rounds, none wrong\n",
           all.verdicts[LANEDOKU_UNIQUE] + all.verdicts[LANEDOKU_MULTIPLE] + all.verdicts[LANEDOKU_NONE], rounds);
    if (rounds < KIND_COUNT * kernels * ENGINE_TURNS) puts("That was too short to reach every kernel and engine.");
    return 0;
}
