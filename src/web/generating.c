// New puzzles.
#include "grid/geometry.h"
#include "io/allocation.h"
#include "io/read/marked_cells.h"
#include "platform/clock.h"
#include "web/puzzles.h"

static bool set_pattern(lanedoku_recipe *recipe, Span text) {
    uint8_t is_clue[CELLS];
    if (read_marked_cells(text, is_clue) != 1)
        return refuse("pattern takes one grid of 81 cells, with x or a digit for a clue and . for a blank");
    return succeeds(lanedoku_recipe_set_pattern(recipe, is_clue));
}

// The texts are the name and the value of each wish.
static bool set_wishes(lanedoku_recipe *recipe, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char name[LANEDOKU_PROBLEM_SIZE] = "";
        strncat(name, string_at(2 * i), sizeof name - 1);
        if (!strcmp(name, "pattern")) {
            if (!set_pattern(recipe, text_at(2 * i + 1))) return false;
        } else if (lanedoku_recipe_set_text(recipe, name, string_at(2 * i + 1)))
            return refuse("%s", lanedoku_recipe_problem(recipe));
    }
    return true;
}

static int is_past(void *deadline, size_t done, size_t total) {
    (void)done;
    (void)total;
    return clock_seconds() > *(const double *)deadline;
}

static bool add_puzzles(const lanedoku_recipe *recipe, size_t count, uint64_t seed, double seconds) {
    static Buffer room;
    size_t stride = 2 * shape.cells;
    uint8_t *grids = fresh_room(&room, count * stride);
    double deadline = clock_seconds() + seconds;
    if (seconds) lanedoku_options_set_progress(options, is_past, &deadline);
    lanedoku_status status = lanedoku_generate_batch(options, recipe, LANEDOKU_VALUES, count, seed, 0, grids, stride,
                                                     grids + shape.cells, stride);
    lanedoku_options_set_progress(options, NULL, NULL);
    if (status == LANEDOKU_ERROR_ARGUMENT) return refuse("this cannot be met: %s", lanedoku_recipe_failure(recipe));
    if (status != LANEDOKU_ERROR_CANCELLED && !succeeds(status)) return false;
    for (const uint8_t *puzzle = grids; puzzle < grids + count * stride; puzzle += stride) {
        if (!puzzle[shape.cells]) continue; // The time ran out before this one.
        add_grid(LANEDOKU_VALUES, puzzle, shape.symbols);
        add_grid(LANEDOKU_VALUES, puzzle + shape.cells, shape.symbols);
    }
    return true;
}

// Gives each puzzle and its solution.
bool EXPORT(generate)(size_t count, uint64_t seed, size_t wish_count, bool is_minimal, bool is_full, double seconds) {
    lanedoku_recipe *recipe = must_have(lanedoku_recipe_new());
    lanedoku_recipe_set_geometry(recipe, shape.geometry);
    lanedoku_recipe_set_minimal(recipe, is_minimal);
    if (is_full) lanedoku_recipe_set_clues(recipe, (int)shape.cells, (int)shape.cells);
    bool is_made = set_wishes(recipe, wish_count) && add_puzzles(recipe, count, seed, seconds);
    lanedoku_recipe_free(recipe);
    return is_made;
}

// The same for killers.
bool EXPORT(generate_killers)(size_t count, uint64_t seed, double seconds) {
    if (shape.cells > CELLS) return refuse("killers are made only up to size 9");
    double deadline = clock_seconds() + seconds;
    for (size_t i = 0; i < count && !(seconds && clock_seconds() > deadline); i++) {
        lanedoku_variant *killer;
        uint8_t solution[MOST_CELLS];
        lanedoku_status status =
            lanedoku_killer_generate_batch(options, shape.geometry, 1, seed, i, &killer, solution, sizeof solution);
        if (status == LANEDOKU_ERROR_ARGUMENT)
            return refuse("this cannot be met: no full grid of that size obeys those rules and regions");
        if (!succeeds(status)) return false;
        add_variant(killer);
        add_variant_grid(killer, solution);
        lanedoku_variant_free(killer);
    }
    return true;
}
