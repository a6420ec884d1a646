// lanedoku-stalls SECONDS [SEED [FAMILY]] searches for slow inputs, and prints the slowest of each family.
//
// A climb starts from a random puzzle, and keeps each small change that takes no fewer guesses. Guesses on one thread
// depend on no clock, so a seed repeats its climbs. It exits with 1 if a solution is wrong, or if a puzzle stalls: it
// is undecided after MOST_GUESSES, which take a second or so.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "batch/solve.h"
#include "platform/clock.h"
#include "soak/puzzles.h"
#include "support/samples.h"

enum { MOST_GUESSES = 4000000, PATIENCE = 400, GUESSES_PER_CLIMB = 2 * MOST_GUESSES };

typedef enum { CLUES, MARKS, MAP } Subject; // what a climb changes

typedef struct {
    const char *name;
    Subject subject;
    JudgedRules rules;
    int most_clues; // Large grids with more are hard for every known method.
} Family;

static const Family FAMILIES[] = {
    {"clues", CLUES, {.size = 9, .box_rows = 3}, 30},
    {"pencilmarks", MARKS, {.size = 9, .box_rows = 3}, 0},
    {"maps", MAP, {.size = 9, .box_rows = 3}, 0},
    {"jigsaw", CLUES, {.size = 9, .regions = JIGSAW_REGIONS}, 20},
    {"x", CLUES, {.size = 9, .box_rows = 3, .has_diagonals = true}, 20},
    {"anti-knight", CLUES, {.size = 9, .box_rows = 3, .is_anti_knight = true}, 20},
    {"anti-king", CLUES, {.size = 9, .box_rows = 3, .is_anti_king = true}, 20},
    {"12x12", CLUES, {.size = 12, .box_rows = 3}, 30},
    {"16x16", CLUES, {.size = 16, .box_rows = 4}, 50},
};
enum { FAMILY_COUNT = sizeof FAMILIES / sizeof *FAMILIES };

typedef struct {
    uint8_t values[JUDGE_MOST_CELLS];
    uint16_t masks[CELLS];
    char map[CELLS + 1];
    uint64_t guesses;
    uint8_t verdict;
} Input;

typedef struct {
    const Family *family;
    Judge judge;
    lanedoku_geometry *geometry;
    uint64_t tried;
    Input slowest;
} Hunt;

// ---- Small changes

static bool clashes(const Judge *judge, const uint8_t *values, unsigned cell, unsigned value) {
    for (int i = 0; i < judge->peer_counts[cell]; i++)
        if (values[judge->peers[cell][i]] == value) return true;
    return false;
}

// A new clue often repeats the digit of another, since a few digits that crowd each other hide contradictions best.
static void change_clue(const Hunt *hunt, Random *random, uint8_t *values) {
    unsigned cells[JUDGE_MOST_CELLS], count = 0, cell = random_below(random, (unsigned)hunt->judge.cells);
    for (int i = 0; i < hunt->judge.cells; i++)
        if (values[i]) cells[count++] = (unsigned)i;
    unsigned value = count && random_below(random, 2) ? values[cells[random_below(random, count)]]
                                                      : 1 + random_below(random, (unsigned)hunt->judge.size);
    if (count && ((int)count >= hunt->family->most_clues || random_below(random, 2)))
        values[cells[random_below(random, count)]] = 0;
    if (!clashes(&hunt->judge, values, cell, value)) values[cell] = (uint8_t)value;
}

// Cells with the same candidates confine digits, and leave them interchangeable.
static void change_marks(Random *random, uint16_t *masks) {
    uint16_t *mask = &masks[random_below(random, CELLS)];
    unsigned way = random_below(random, 4);
    if (way == 0) *mask = masks[random_below(random, CELLS)];
    else if (way == 1) *mask = (uint16_t)(random_next(random) & ALL_DIGITS);
    else *mask ^= (uint16_t)(1U << random_below(random, DIGITS));
    if (!*mask) *mask = ALL_DIGITS;
}

// A few sets of digits, each in a share of the cells.
static void draw_marks(Random *random, uint16_t *masks) {
    for (int cell = 0; cell < CELLS; cell++) masks[cell] = ALL_DIGITS;
    for (unsigned sets = 1 + random_below(random, 5); sets; sets--) {
        uint16_t digits = (uint16_t)(1 + random_below(random, ALL_DIGITS));
        for (unsigned cells = random_below(random, 5 * (unsigned)__builtin_popcount(digits)); cells; cells--)
            masks[random_below(random, CELLS)] = digits;
    }
}

static int erase_region(char *map, int cell, char label) {
    if (map[cell] != label) return 0;
    map[cell] = 0;
    return 1 + (cell % 9 > 0 ? erase_region(map, cell - 1, label) : 0) +
           (cell % 9 < 8 ? erase_region(map, cell + 1, label) : 0) +
           (cell / 9 > 0 ? erase_region(map, cell - 9, label) : 0) +
           (cell / 9 < 8 ? erase_region(map, cell + 9, label) : 0);
}

// Two regions trade a cell, and both stay in one piece.
static void change_map(Random *random, char *map) {
    for (char left[CELLS];;) {
        int a = (int)random_below(random, CELLS), b = (int)random_below(random, CELLS);
        memcpy(left, map, CELLS);
        left[a] = map[b];
        left[b] = map[a];
        if (map[a] == map[b] || erase_region(left, a, map[b]) + erase_region(left, b, map[a]) != 2 * DIGITS) continue;
        char label = map[a];
        map[a] = map[b];
        map[b] = label;
        return;
    }
}

static void change(const Hunt *hunt, Random *random, Input *input) {
    if (hunt->family->subject == CLUES) change_clue(hunt, random, input->values);
    else if (hunt->family->subject == MARKS) change_marks(random, input->masks);
    else change_map(random, input->map);
}

// ---- Solving

static void print_input(const Hunt *hunt, const Input *input) {
    Subject subject = hunt->family->subject;
    for (int cell = 0; subject == CLUES && cell < hunt->judge.cells; cell++)
        putchar(".123456789ABCDEFG"[input->values[cell]]);
    for (int i = 0; subject == MARKS && i < CELLS * DIGITS; i++)
        putchar(input->masks[i / DIGITS] >> i % DIGITS & 1 ? '1' + i % DIGITS : '.');
    puts(subject == MAP ? input->map : "");
}

static bool is_solution(const Hunt *hunt, const Input *input, const Input *solved) {
    static Judge of_map;
    uint8_t grid[JUDGE_MOST_CELLS];
    Subject subject = hunt->family->subject;
    for (int cell = 0; cell < hunt->judge.cells; cell++) {
        grid[cell] =
            subject == MARKS ? (uint8_t)__builtin_ffs(solved->masks[cell] & input->masks[cell]) : solved->values[cell];
        if (input->values[cell] && input->values[cell] != grid[cell]) return false;
    }
    if (subject == MAP) judge_build(&of_map, (JudgedRules){.size = 9, .regions = input->map});
    return judge_accepts(subject == MAP ? &of_map : &hunt->judge, grid);
}

static void solve(Hunt *hunt, Input *input) {
    Input solved = *input;
    Subject subject = hunt->family->subject;
    for (int cell = 0; subject == MAP && cell < CELLS; cell++)
        solved.values[CELLS + cell] = (uint8_t)(input->map[cell] - '0');
    void *record = subject == MARKS ? (void *)solved.masks : solved.values;
    Batch batch = {subject == MARKS ? LANEDOKU_MASKS : LANEDOKU_VALUES,
                   1,
                   record,
                   .limit = 2,
                   .solutions = record,
                   .verdicts = &input->verdict,
                   .geometry = hunt->geometry};
    // The learner joins in at once, or climbs would end at the wait before its first turn, which any long search fills.
    lanedoku_options options = {.threads = 1, .max_guesses = MOST_GUESSES, .stall_slices = 1};
    bool has_failed = batch_solve(&options, &batch);
    bool has_solution = input->verdict == LANEDOKU_UNIQUE || input->verdict == LANEDOKU_MULTIPLE;
    if (has_failed || (has_solution && !is_solution(hunt, input, &solved))) {
        printf("FAILED: no right solution, in the family %s\n", hunt->family->name);
        print_input(hunt, input);
        exit(1);
    }
    input->guesses = batch.guesses;
    hunt->tried++;
    if (input->guesses > hunt->slowest.guesses) hunt->slowest = *input;
}

static void climb(Hunt *hunt, Random random, double deadline) {
    Input best = {0};
    for (int cell = 0; cell < CELLS; cell++) {
        best.masks[cell] = ALL_DIGITS;
        best.map[cell] = (char)('1' + box_of(cell));
    }
    for (unsigned changes = random_below(&random, 200); changes; changes--) change(hunt, &random, &best);
    if (hunt->family->subject == MARKS && random_below(&random, 4)) draw_marks(&random, best.masks);
    uint64_t spent = 0;
    for (int idle = 0; idle < PATIENCE && spent < GUESSES_PER_CLIMB && clock_seconds() < deadline; idle++) {
        Input next = best;
        do change(hunt, &random, &next);
        while (random_below(&random, 2));
        solve(hunt, &next);
        if (next.verdict == LANEDOKU_UNKNOWN) return;
        spent += next.guesses;
        if (next.guesses > best.guesses) idle = 0;
        if (next.guesses > best.guesses + best.guesses / 4) spent = 0;
        if (next.guesses >= best.guesses) best = next;
    }
}

static void start_hunt(Hunt *hunt, const Family *family) {
    hunt->family = family;
    judge_build(&hunt->judge, family->rules);
    if (family->subject == CLUES) hunt->geometry = kind_geometry(&(Kind){.rules = family->rules, .is_general = true});
    if (family->subject == MAP && lanedoku_geometry_new(9, 0, LANEDOKU_RULE_OWN_REGIONS, NULL, &hunt->geometry, NULL))
        abort();
}

// Returns whether it met a stall.
static bool run_hunt(const Family *family, uint64_t seed, double seconds) {
    static Hunt hunt;
    hunt = (Hunt){0};
    start_hunt(&hunt, family);
    double deadline = clock_seconds() + seconds;
    for (uint64_t number = 0; clock_seconds() < deadline && hunt.slowest.verdict != LANEDOKU_UNKNOWN; number++)
        climb(&hunt, random_stream(seed, number), deadline);
    bool has_stalled = hunt.slowest.verdict == LANEDOKU_UNKNOWN;
    printf("%s: %" PRIu64 " tried, and the slowest %s %" PRIu64 " guesses\n", family->name, hunt.tried,
           has_stalled ? "STALLED after" : "took", hunt.slowest.guesses);
    print_input(&hunt, &hunt.slowest);
    fflush(stdout);
    lanedoku_geometry_free(hunt.geometry);
    return has_stalled;
}

int main(int argc, char **argv) {
    char *end = NULL;
    double seconds = argc > 1 ? strtod(argv[1], &end) : 0;
    int first = 0, count = argc > 3 ? 1 : FAMILY_COUNT;
    while (argc > 3 && first < FAMILY_COUNT && strcmp(argv[3], FAMILIES[first].name) != 0) first++;
    if (argc > 4 || !end || *end || !(seconds > 0) || first == FAMILY_COUNT) {
        fputs("Usage: lanedoku-stalls SECONDS [SEED [FAMILY]]\n", stderr);
        return 2;
    }
    uint64_t seed = argc > 2 ? strtoull(argv[2], NULL, 10) : (uint64_t)time(NULL);
    printf("seed %" PRIu64 "\n", seed);
    bool has_stalled = false;
    for (int i = first; i < first + count; i++) has_stalled |= run_hunt(&FAMILIES[i], seed, seconds / count);
    return has_stalled;
}
