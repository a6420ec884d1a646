#include <criterion/criterion.h>
#include <stdlib.h>

#include "compose/hunt/hunt.h"
#include "compose/recipe.h"
#include "support/samples.h"

typedef struct {
    size_t count;
    char (*puzzles)[CELLS];
} Found;

static int keep_puzzle(void *context, size_t index, const void *puzzle) {
    Found *found = context;
    (void)index;
    if (!(found->count & (found->count + 1))) found->puzzles = realloc(found->puzzles, 2 * (found->count + 1) * CELLS);
    memcpy(found->puzzles[found->count++], puzzle, CELLS);
    return 0;
}

static int compare_puzzles(const void *a, const void *b) { return memcmp(a, b, CELLS); }

static void expect_same_puzzles(Found a, Found b) {
    cr_assert(a.count && a.count == b.count, "%zu and %zu", a.count, b.count);
    qsort(a.puzzles, a.count, CELLS, compare_puzzles);
    qsort(b.puzzles, b.count, CELLS, compare_puzzles);
    cr_expect(!memcmp(a.puzzles, b.puzzles, a.count * CELLS));
    free(a.puzzles);
    free(b.puzzles);
}

// Every way to remove and add that many clues, from `cell` on, that gives no clash.
static void list_changes(const char *original, char *puzzle, int cell, Move move, Found *all) {
    if (!move.removes && !move.adds) keep_puzzle(all, 0, puzzle);
    for (; cell < CELLS && move.removes; cell++) {
        if (original[cell] == '.') continue;
        puzzle[cell] = '.';
        list_changes(original, puzzle, move.removes > 1 ? cell + 1 : 0,
                     (Move){move.removes - 1, move.adds, false, move.keeps_pattern}, all);
        puzzle[cell] = original[cell];
    }
    for (; cell < CELLS && move.adds && !move.removes; cell++) {
        if (puzzle[cell] != '.' || (move.keeps_pattern && original[cell] == '.')) continue;
        unsigned taken = 0;
        for (int other = 0; other < CELLS; other++)
            if (puzzle[other] != '.' && are_peers(cell, other)) taken |= 1U << (puzzle[other] - '1');
        EACH_DIGIT (digit, ALL_DIGITS & ~taken) {
            puzzle[cell] = (char)('1' + digit);
            if (puzzle[cell] != original[cell])
                list_changes(original, puzzle, cell + 1, (Move){0, move.adds - 1, false, move.keeps_pattern}, all);
        }
        puzzle[cell] = '.';
    }
}

// The engines, which other tests check, judge every candidate here. So these cases can be sparse and deep.
static void compare_with_enumeration(const lanedoku_options *options, const char *original, Move move) {
    Found all = {0}, expected = {0}, found = {0};
    char puzzle[CELLS];
    list_changes(original, memcpy(puzzle, original, CELLS), 0, move, &all);
    uint8_t *verdicts = malloc(all.count);
    cr_assert(!lanedoku_solve_batch(NULL, LANEDOKU_TEXT, all.count, all.puzzles, CELLS, NULL, 0, verdicts));
    for (size_t i = 0; i < all.count; i++) {
        uint8_t redundant = LANEDOKU_NO_CELL;
        if (verdicts[i] != LANEDOKU_UNIQUE) continue;
        if (move.wants_minimal) lanedoku_redundant_batch(NULL, LANEDOKU_TEXT, 1, all.puzzles[i], 0, &redundant);
        if (redundant == LANEDOKU_NO_CELL) keep_puzzle(&expected, 0, all.puzzles[i]);
    }
    cr_assert(!find_neighbours(options, (Puzzles){LANEDOKU_TEXT, 1, (const uint8_t *)original, 0, NULL}, move,
                               keep_puzzle, &found));
    expect_same_puzzles(expected, found);
    free(verdicts);
    free(all.puzzles);
}

Test(collecting, near_equals_enumeration_on_sparse_puzzles) {
    char puzzle[CELLS];
    lanedoku_generate_batch(NULL, NULL, LANEDOKU_TEXT, 1, 2, 0, puzzle, 0, NULL, 0);
    lanedoku_options options = {0};
    EACH_SETUP (options) compare_with_enumeration(&options, puzzle, (Move){1, 1, false, false});
    static const Move moves[] = {{2, 1, false, false}, {3, 1, false, false}, {1, 2, false, false},
                                 {1, 2, true, false},  {2, 2, false, true},  {3, 3, false, true}};
    lanedoku_generate_batch(NULL, &(lanedoku_recipe){.stops_early = true, .fewest_clues = 25, .most_clues = 25},
                            LANEDOKU_TEXT, 1, 2, 0, puzzle, 0, NULL, 0);
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) compare_with_enumeration(NULL, puzzle, moves[i]);
}

typedef struct {
    int count;
    char sets[1000][CELLS]; // the grid with the set's cells blank
} Sets;

static int keep_set(void *context, const uint8_t *cells, size_t count) {
    Sets *sets = context;
    char *set = memcpy(sets->sets[sets->count++], UNIQUE_SOLUTION, CELLS);
    for (size_t i = 0; i < count; i++) set[cells[i]] = '.';
    return 0;
}

static long count_solutions(const char *puzzle) {
    uint16_t candidates[CELLS];
    reference_read(puzzle, candidates);
    long count = reference_count(candidates, 2);
    cr_assert_neq(count, REFERENCE_GAVE_UP);
    return count;
}

// Shrinks the blanks of a grid with several solutions to a minimal unavoidable set.
static void fill_while_ambiguous(char puzzle[CELLS], Random *random) {
    uint8_t order[CELLS];
    random_order(random, order, CELLS);
    for (int i = 0; i < CELLS; i++) {
        if (puzzle[order[i]] != '.') continue;
        puzzle[order[i]] = UNIQUE_SOLUTION[order[i]];
        if (count_solutions(puzzle) == 1) puzzle[order[i]] = '.';
    }
}

Test(collecting, unavoidable_sets_are_minimal_and_none_is_missing) {
    static Sets found;
    cr_assert(!lanedoku_unavoidable(NULL, LANEDOKU_TEXT, UNIQUE_SOLUTION, 12, keep_set, &found));
    Random random = {1};
    char puzzle[CELLS];
    for (int i = 0; i < found.count; i++) {
        cr_assert_eq(count_solutions(memcpy(puzzle, found.sets[i], CELLS)), 2);
        fill_while_ambiguous(puzzle, &random);
        cr_assert(!memcmp(puzzle, found.sets[i], CELLS));
    }
    qsort(found.sets, found.count, CELLS, compare_puzzles);
    int of_twelve = 0;
    for (int round = 0; round < 1500; round++) {
        for (int cell = 0; cell < CELLS; cell++) puzzle[cell] = random_below(&random, 3) ? '.' : UNIQUE_SOLUTION[cell];
        if (count_solutions(puzzle) != 2) continue;
        fill_while_ambiguous(puzzle, &random);
        int size = CELLS - count_clues(puzzle);
        of_twelve += size == 12;
        cr_assert_eq(size <= 12, bsearch(puzzle, found.sets, found.count, CELLS, compare_puzzles) != NULL);
    }
    cr_expect_gt(of_twelve, 10);
    cr_expect_eq(lanedoku_unavoidable(NULL, LANEDOKU_TEXT, UNIQUE_PUZZLE, 12, keep_set, &found),
                 LANEDOKU_ERROR_ARGUMENT);
}

static int keep_find(void *context, const char puzzle[CELLS], int score) {
    cr_assert_eq(score, count_clues(puzzle));
    return keep_puzzle(context, 0, puzzle);
}

static lanedoku_hunt *start_hunt(lanedoku_goal goal) {
    enum { COUNT = 20 };
    char puzzles[COUNT][CELLS];
    uint8_t verdicts[COUNT];
    lanedoku_hunt *hunt;
    lanedoku_generate_batch(NULL, NULL, LANEDOKU_TEXT, COUNT, 1, 0, puzzles, CELLS, NULL, 0);
    cr_assert(!lanedoku_hunt_new(goal, 0, 1, &hunt));
    cr_assert(!lanedoku_hunt_add(NULL, hunt, LANEDOKU_TEXT, COUNT, puzzles, CELLS, verdicts));
    return hunt;
}

Test(collecting, a_hunt_finds_the_same_on_any_setup_and_after_loading) {
    enum { STEPS = 4, THRESHOLD = 22 };
    lanedoku_hunt *whole = start_hunt(LANEDOKU_FEWEST_CLUES), *first_half = start_hunt(LANEDOKU_FEWEST_CLUES), *resumed;
    Found expected = {0}, ignored = {0}, found = {0};
    for (int step = 0; step < 2 * STEPS; step++)
        cr_assert(!lanedoku_hunt_step(NULL, whole, THRESHOLD, keep_find, &expected));
    lanedoku_options options = {.threads = 3};
    lanedoku_options_set_kernel(&options, "portable");
    for (int step = 0; step < STEPS; step++) lanedoku_hunt_step(&options, first_half, THRESHOLD, keep_find, &ignored);
    size_t size = lanedoku_hunt_save(first_half, NULL, 0);
    char *bytes = malloc(size);
    lanedoku_hunt_save(first_half, bytes, size);
    lanedoku_hunt_new(LANEDOKU_FEWEST_CLUES, 0, 99, &resumed);
    cr_expect(lanedoku_hunt_load(resumed, bytes, size - sizeof(Entry), NULL));
    cr_assert(!lanedoku_hunt_load(resumed, bytes, size, NULL));
    for (int step = 0; step < STEPS; step++) lanedoku_hunt_step(NULL, resumed, THRESHOLD, keep_find, &found);
    expect_same_puzzles(expected, found);
    free(ignored.puzzles);
    free(bytes);
    lanedoku_hunt_free(whole);
    lanedoku_hunt_free(first_half);
    lanedoku_hunt_free(resumed);
}

Test(collecting, trimming_the_pool_keeps_exactly_its_better_half) {
    lanedoku_hunt *hunt = start_hunt(LANEDOKU_FEWEST_CLUES);
    int before[CELLS + 1] = {0}, after[CELLS + 1] = {0};
    const Entry *entries = entry_at(hunt, 0);
    for (size_t i = 0; i < hunt->entries.count; i++) before[entries[i].score]++;
    hunt->capacity = hunt->entries.count - 1;
    int room = (int)hunt->capacity / 2;
    pool_trim(hunt);
    for (size_t i = 0; i < hunt->entries.count; i++) after[entries[i].score]++;
    for (int clues = 0; clues <= CELLS; clues++) {
        cr_expect_eq(after[clues], before[clues] < room ? before[clues] : room, "%d clues", clues);
        room -= after[clues];
    }
    lanedoku_hunt_free(hunt);
}

Test(collecting, a_full_pool_forgets_the_worst_and_repeats_no_result) {
    lanedoku_hunt *hunt = start_hunt(LANEDOKU_FEWEST_CLUES);
    hunt->capacity = 200;
    Found found = {0};
    for (int step = 0; step < 30; step++) {
        cr_assert(!lanedoku_hunt_step(NULL, hunt, LANEDOKU_BEST_SO_FAR, keep_find, &found));
        cr_assert_leq(hunt->entries.count, hunt->capacity);
    }
    cr_expect(hunt->found > 2 * hunt->capacity && hunt->best <= 19);
    lanedoku_canonical_batch(NULL, LANEDOKU_TEXT, found.count, found.puzzles, CELLS, found.puzzles, CELLS, NULL);
    qsort(found.puzzles, found.count, CELLS, compare_puzzles);
    for (size_t i = 1; i < found.count; i++) cr_assert(memcmp(found.puzzles[i - 1], found.puzzles[i], CELLS));
    free(found.puzzles);
    lanedoku_hunt_free(hunt);
}
