#include "compose/recipe.h"

#include <stdlib.h>

#include "logic/techniques.h"

enum {
    FEWEST_CLUES = 17,
    FEWEST_SYMMETRIC_CLUES = 18, // every 17-clue puzzle is known, and none has these symmetries
    MOST_MINIMAL_CLUES = 40,     // known
    MOST_SYMMETRIC_MINIMAL_CLUES = 60,
    FEWEST_TRIVIAL_CLUES = 60, // filling last cells of houses restores 21 cells at most
    TOP_OF_SCALE = 120
};

static const lanedoku_recipe DEFAULTS = {.most_clues = CELLS};

const lanedoku_recipe *recipe_or_defaults(const lanedoku_recipe *recipe) { return recipe ? recipe : &DEFAULTS; }

lanedoku_recipe *lanedoku_recipe_new(void) {
    lanedoku_recipe *recipe = malloc(sizeof *recipe);
    if (recipe) *recipe = DEFAULTS;
    return recipe;
}

void lanedoku_recipe_free(lanedoku_recipe *recipe) { free(recipe); }

lanedoku_status lanedoku_recipe_set_symmetry(lanedoku_recipe *recipe, lanedoku_symmetry symmetry) {
    if (!recipe || (unsigned)symmetry > LANEDOKU_SYMMETRY_DIAGONAL) return LANEDOKU_ERROR_ARGUMENT;
    recipe->symmetry = symmetry;
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_recipe_set_clues(lanedoku_recipe *recipe, int fewest, int most) {
    if (!recipe || fewest < 0 || fewest > most || most > CELLS) return LANEDOKU_ERROR_ARGUMENT;
    recipe->fewest_clues = fewest, recipe->most_clues = most, recipe->stops_early = true;
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_recipe_set_minimal(lanedoku_recipe *recipe, int minimal) {
    if (!recipe) return LANEDOKU_ERROR_ARGUMENT;
    recipe->wants_minimal = minimal;
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_recipe_set_rating(lanedoku_recipe *recipe, int least, int most) {
    if (!recipe || least < 0 || least > most) return LANEDOKU_ERROR_ARGUMENT;
    recipe->least_rating = least, recipe->most_rating = most, recipe->has_rating = true;
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_recipe_set_grid_source(lanedoku_recipe *recipe, lanedoku_grid_source source) {
    if (!recipe || (unsigned)source > LANEDOKU_FROM_PATTERN) return LANEDOKU_ERROR_ARGUMENT;
    recipe->source = source;
    return LANEDOKU_OK;
}

// A puzzle beyond the techniques is sure to lie in the range only if that holds the whole rest of the scale.
bool recipe_accepts_rating(const lanedoku_recipe *recipe, int rating) {
    if (rating == LANEDOKU_RATING_BEYOND)
        return recipe->least_rating <= HARDEST_PATTERN + 1 && recipe->most_rating >= TOP_OF_SCALE;
    return rating >= recipe->least_rating && rating <= recipe->most_rating;
}

static const char *rating_problem(const lanedoku_recipe *recipe) {
    int easiest = 0, hardest = -1;
    for (int rating = 0; rating <= LANEDOKU_RATING_BEYOND; rating++)
        if (is_possible_rating(rating) && recipe_accepts_rating(recipe, rating))
            easiest = hardest < 0 ? rating : easiest, hardest = rating;
    if (hardest < 0)
        return recipe->most_rating > HARDEST_PATTERN ? "ratings beyond 6.2 are not told apart; ask for 6.3-12"
                                                     : "no technique has a rating in that range";
    int most_clues = recipe_is_minimal(recipe) ? MOST_MINIMAL_CLUES : recipe->most_clues;
    if (most_clues < (hardest == 0 ? CELLS : hardest == 10 ? FEWEST_TRIVIAL_CLUES : 0))
        return "so low a rating needs more clues: 60 for 1.0, and 81 for 0.0";
    // With three blanks or fewer some house has just one, and with seven or fewer singles always do.
    int blanks = CELLS - recipe->fewest_clues;
    return easiest > (!blanks       ? 0
                      : blanks <= 3 ? 10
                      : blanks <= 7 ? 23
                                    : LANEDOKU_RATING_BEYOND)
               ? "so high a rating needs fewer clues"
               : NULL;
}

const char *lanedoku_recipe_problem(const lanedoku_recipe *recipe) {
    recipe = recipe_or_defaults(recipe);
    lanedoku_symmetry symmetry = recipe->symmetry;
    if (recipe->most_clues < FEWEST_CLUES) return "no unique puzzle has fewer than 17 clues";
    int clues = symmetry && symmetry != LANEDOKU_SYMMETRY_DIAGONAL ? FEWEST_SYMMETRIC_CLUES : FEWEST_CLUES;
    while (clues < recipe->fewest_clues || !symmetry_allows(symmetry, clues)) clues++;
    if (clues > recipe->most_clues)
        return symmetry == LANEDOKU_SYMMETRY_ROTATE90
                   ? "a unique puzzle with that symmetry has 20 or 21 clues, or some multiple of 4 more"
                   : "no unique puzzle with that symmetry has fewer than 18 clues";
    if (recipe_is_minimal(recipe) && clues > (symmetry ? MOST_SYMMETRIC_MINIMAL_CLUES : MOST_MINIMAL_CLUES))
        return "no minimal puzzle with so many clues is known";
    return recipe->has_rating ? rating_problem(recipe) : NULL;
}
