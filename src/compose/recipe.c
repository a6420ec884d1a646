#include "compose/recipe.h"

#include <stdlib.h>
#include <strings.h>

#include "compose/pattern.h"
#include "logic/techniques.h"

enum {
    FEWEST_SYMMETRIC_CLUES = 18, // every 17-clue puzzle is known, and none has these symmetries
    MOST_MINIMAL_CLUES = 40,     // known
    MOST_SYMMETRIC_MINIMAL_CLUES = 60,
    FEWEST_TRIVIAL_CLUES = 60 // filling last cells of houses restores 21 cells at most
};

static const lanedoku_recipe DEFAULTS = {
    .most_clues = CELLS, .most_asked = MOST_CELLS, .most_rating = LANEDOKU_RATING_BEYOND};

const lanedoku_recipe *recipe_or_defaults(const lanedoku_recipe *recipe) { return recipe ? recipe : &DEFAULTS; }

lanedoku_recipe *lanedoku_recipe_new(void) {
    lanedoku_recipe *recipe = malloc(sizeof *recipe);
    if (recipe) *recipe = DEFAULTS;
    return recipe;
}

void lanedoku_recipe_free(lanedoku_recipe *recipe) { free(recipe); }

// The nearest number of clues that the symmetry allows.
static int clues_for_blank(const lanedoku_recipe *recipe, double percent) {
    const lanedoku_geometry *geometry = recipe_geometry(recipe);
    double exact = geometry->cells * (1 - percent / 100);
    int best = 0;
    for (int clues = 0; clues <= geometry->cells; clues++)
        if (symmetry_allows(recipe->symmetry, geometry->size, clues) && clues - exact < exact - best) best = clues;
    return best;
}

// Every setter that bears on the number of clues calls this, so that their order does not matter.
static lanedoku_status apply_blank(lanedoku_recipe *recipe) {
    if (!recipe->has_blank) return LANEDOKU_OK;
    int fewest = clues_for_blank(recipe, recipe->most_blank), most = clues_for_blank(recipe, recipe->least_blank);
    recipe->fewest_clues = fewest > recipe->fewest_asked ? fewest : recipe->fewest_asked;
    recipe->most_clues = most < recipe->most_asked ? most : recipe->most_asked;
    return LANEDOKU_OK;
}

void recipe_set_blank(lanedoku_recipe *recipe, double least, double most) {
    recipe->has_blank = recipe->stops_early = true;
    recipe->least_blank = least;
    recipe->most_blank = most;
    apply_blank(recipe);
}

lanedoku_status lanedoku_recipe_set_geometry(lanedoku_recipe *recipe, const lanedoku_geometry *geometry) {
    int cells = geometry ? geometry->cells : CELLS;
    if (!recipe || (recipe->stops_early && recipe->most_clues > cells)) return LANEDOKU_ERROR_ARGUMENT;
    recipe->geometry = geometry;
    if (!recipe->stops_early) recipe->most_clues = cells;
    return apply_blank(recipe);
}

lanedoku_status lanedoku_recipe_set_symmetry(lanedoku_recipe *recipe, lanedoku_symmetry symmetry) {
    if (!recipe || (unsigned)symmetry > LANEDOKU_SYMMETRY_DIAGONAL) return LANEDOKU_ERROR_ARGUMENT;
    recipe->symmetry = symmetry;
    return apply_blank(recipe);
}

lanedoku_status lanedoku_recipe_set_clues(lanedoku_recipe *recipe, int fewest, int most) {
    if (!recipe || fewest < 0 || fewest > most || most > recipe_geometry(recipe)->cells) return LANEDOKU_ERROR_ARGUMENT;
    recipe->fewest_clues = recipe->fewest_asked = fewest;
    recipe->most_clues = recipe->most_asked = most;
    recipe->stops_early = true;
    return apply_blank(recipe);
}

lanedoku_status lanedoku_recipe_set_minimal(lanedoku_recipe *recipe, int minimal) {
    if (!recipe) return LANEDOKU_ERROR_ARGUMENT;
    recipe->wants_minimal = minimal;
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_recipe_set_rating(lanedoku_recipe *recipe, int least, int most) {
    if (!recipe || least < 0 || least > most) return LANEDOKU_ERROR_ARGUMENT;
    recipe->least_rating = least;
    recipe->most_rating = most;
    recipe->has_rating = true;
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_recipe_set_grid_source(lanedoku_recipe *recipe, lanedoku_grid_source source) {
    if (!recipe || (unsigned)source > LANEDOKU_FROM_PATTERN) return LANEDOKU_ERROR_ARGUMENT;
    recipe->source = source;
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_recipe_set_pattern(lanedoku_recipe *recipe, const uint8_t is_clue[81]) {
    if (!recipe) return LANEDOKU_ERROR_ARGUMENT;
    recipe->has_pattern = is_clue != NULL;
    for (int cell = 0; cell < CELLS; cell++) recipe->is_clue[cell] = is_clue && is_clue[cell];
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_recipe_set_technique(lanedoku_recipe *recipe, lanedoku_technique technique) {
    const Technique *row = technique_of(technique);
    if (!recipe || !row || (row->least == LANEDOKU_RATING_BEYOND && technique != LANEDOKU_TECHNIQUE_CHAINS))
        return LANEDOKU_ERROR_ARGUMENT;
    recipe->technique = technique;
    recipe->has_technique = true;
    return LANEDOKU_OK;
}

static const struct {
    const char *name;
    int least, most;
} GRADES[] = {{"easy", 0, 15},
              {"medium", 17, 25},
              {"hard", 26, 44},
              {"expert", 45, HARDEST_BELOW_EXTREME},
              {"extreme", HARDEST_BELOW_EXTREME + 1, LANEDOKU_RATING_BEYOND}};

lanedoku_status lanedoku_recipe_set_grade(lanedoku_recipe *recipe, const char *grade) {
    for (size_t i = 0; grade && i < sizeof GRADES / sizeof *GRADES; i++)
        if (!strcasecmp(grade, GRADES[i].name))
            return lanedoku_recipe_set_rating(recipe, GRADES[i].least, GRADES[i].most);
    return LANEDOKU_ERROR_ARGUMENT;
}

const char *grade_of(int rating) {
    for (size_t i = 0; i < sizeof GRADES / sizeof *GRADES; i++)
        if (rating <= GRADES[i].most) return GRADES[i].name;
    return NULL;
}

const char *lanedoku_grade_name(int rating, int limit) {
    return rating < 0 || (rating == LANEDOKU_RATING_BEYOND && limit < HARDEST_BELOW_EXTREME) ? NULL : grade_of(rating);
}

static uint64_t hash_of(const lanedoku_recipe *recipe) {
    const int parts[] = {recipe->symmetry,
                         recipe->source,
                         recipe_is_minimal(recipe),
                         recipe->fewest_clues,
                         recipe->most_clues,
                         recipe->least_rating,
                         recipe->most_rating > TOP_OF_SCALE ? LANEDOKU_RATING_BEYOND : recipe->most_rating,
                         recipe->has_technique ? (int)recipe->technique + 1 : 0};
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) hash = mix_bits(hash + (uint64_t)parts[i] + 1);
    for (int cell = 0; cell < CELLS && recipe->has_pattern; cell++) hash = mix_bits(hash + recipe->is_clue[cell]);
    return hash;
}

uint64_t recipe_seed(const lanedoku_recipe *recipe, uint64_t seed) {
    // In every geometry, the recipe that asks for nothing leaves the seed as it is.
    lanedoku_recipe plain = DEFAULTS;
    lanedoku_recipe_set_geometry(&plain, recipe->geometry);
    return seed ^ hash_of(recipe) ^ hash_of(&plain);
}

static bool accepts_technique(const lanedoku_recipe *recipe, int rating, lanedoku_technique technique) {
    return !recipe->has_technique || recipe->technique == technique ||
           (recipe->technique == LANEDOKU_TECHNIQUE_CHAINS && rating > HARDEST_PATTERN);
}

// The easiest and the hardest rating that qualify. The hardest is -1 if none does.
static void find_possible_ratings(const lanedoku_recipe *recipe, int *easiest, int *hardest) {
    *easiest = LANEDOKU_RATING_BEYOND;
    *hardest = -1;
    for (const Technique *technique = TECHNIQUES; technique->least != LANEDOKU_RATING_BEYOND; technique++) {
        int least = technique->least > recipe->least_rating ? technique->least : recipe->least_rating;
        int most = technique->most < recipe->most_rating ? technique->most : recipe->most_rating;
        if (least > most || !accepts_technique(recipe, least, technique->id)) continue;
        *easiest = least < *easiest ? least : *easiest;
        *hardest = most > *hardest ? most : *hardest;
    }
}

// Then a puzzle qualifies as soon as it is known to be hard enough.
static bool has_no_ceiling(const lanedoku_recipe *recipe) {
    return recipe->most_rating > TOP_OF_SCALE &&
           (!recipe->has_technique || recipe->technique == LANEDOKU_TECHNIQUE_CHAINS);
}

int recipe_rating_limit(const lanedoku_recipe *recipe) {
    if (!recipe->has_rating && !recipe->has_technique) return -1;
    int easiest, hardest;
    find_possible_ratings(recipe, &easiest, &hardest);
    int limit = has_no_ceiling(recipe) ? easiest - 1 : hardest;
    return limit < TOP_OF_SCALE ? limit : LANEDOKU_RATING_BEYOND;
}

bool recipe_accepts_rating(const lanedoku_recipe *recipe, int rating, lanedoku_technique technique) {
    if (rating == LANEDOKU_RATING_BEYOND) return has_no_ceiling(recipe);
    return rating >= recipe->least_rating && rating <= recipe->most_rating &&
           accepts_technique(recipe, rating, technique);
}

static const char *rating_problem(const lanedoku_recipe *recipe) {
    int easiest, hardest;
    find_possible_ratings(recipe, &easiest, &hardest);
    if (hardest < 0)
        return recipe->has_technique ? "that technique has no rating in that range"
                                     : "no technique has a rating in that range";
    if (easiest > TOP_OF_SCALE) return "no known puzzle is rated above 11.9";
    int most_clues = recipe_is_minimal(recipe) ? MOST_MINIMAL_CLUES : recipe->most_clues;
    if (most_clues < (hardest == 0 ? CELLS : hardest == 10 ? FEWEST_TRIVIAL_CLUES : 0))
        return "so low a rating needs more clues: 60 for 1.0, and 81 for 0.0";
    // With three blanks or fewer some house has just one, and with seven or fewer singles always do.
    int blanks = CELLS - recipe->fewest_clues;
    enum { LAST_CELL_RATING = 10, NAKED_SINGLE_RATING = 23 };
    int highest = !blanks       ? 0
                  : blanks <= 3 ? LAST_CELL_RATING
                  : blanks <= 7 ? NAKED_SINGLE_RATING
                                : LANEDOKU_RATING_BEYOND;
    return easiest > highest ? "so high a rating needs fewer clues" : NULL;
}

// A pattern fixes the number of clues, so the other checks apply as they do to that number.
static const char *problem_with_pattern(const lanedoku_recipe *recipe) {
    if (recipe->symmetry || recipe->stops_early) return "a pattern already fixes the clues' number and symmetry";
    if (pattern_problem(recipe->is_clue)) return pattern_problem(recipe->is_clue);
    lanedoku_recipe counted = *recipe;
    int clues = 0;
    for (int cell = 0; cell < CELLS; cell++) clues += recipe->is_clue[cell];
    lanedoku_recipe_set_pattern(&counted, NULL);
    lanedoku_recipe_set_clues(&counted, clues, clues);
    return lanedoku_recipe_problem(&counted);
}

static const char *geometry_problem(const lanedoku_recipe *recipe) {
    if (geometry_is_classic(recipe->geometry)) return NULL;
    if (has_own_regions(recipe->geometry)) return "new puzzles need one map of regions for all of them";
    if (recipe->has_rating || recipe->has_technique)
        return "ratings, grades and techniques are only for classic 9x9 puzzles";
    if (recipe->has_pattern) return "a pattern of clues is only for classic 9x9 puzzles";
    return recipe->source == LANEDOKU_FROM_PATTERN ? "pattern grids are only for classic 9x9 puzzles" : NULL;
}

// What is known of the number of clues in a geometry, with the reasons to give for a range that is too low.
typedef struct {
    int fewest, fewest_symmetric, most_minimal;
    const char *too_few, *not_symmetric;
} ClueBounds;

static ClueBounds classic_bounds(lanedoku_symmetry symmetry) {
    return (ClueBounds){
        .fewest = FEWEST_CLUES,
        .fewest_symmetric = symmetry && symmetry != LANEDOKU_SYMMETRY_DIAGONAL ? FEWEST_SYMMETRIC_CLUES : FEWEST_CLUES,
        .most_minimal = symmetry ? MOST_SYMMETRIC_MINIMAL_CLUES : MOST_MINIMAL_CLUES,
        .too_few = "no unique puzzle has fewer than 17 clues",
        .not_symmetric = symmetry == LANEDOKU_SYMMETRY_ROTATE90
                             ? "a unique puzzle with that symmetry has 20 or 21 clues, or some multiple of 4 more"
                             : "no unique puzzle with that symmetry has fewer than 18 clues"};
}

// Under any rules, two digits without a clue could trade places, and a full row has a clue to spare.
static ClueBounds clue_bounds(const lanedoku_geometry *geometry, lanedoku_symmetry symmetry) {
    if (geometry_is_classic(geometry)) return classic_bounds(symmetry);
    return (ClueBounds){.fewest = geometry->size - 1,
                        .fewest_symmetric = geometry->size - 1,
                        .most_minimal = symmetry ? geometry->cells : geometry->cells - geometry->size,
                        .too_few = "a unique puzzle has a clue for every digit but one, at least",
                        .not_symmetric = "that symmetry does not allow that number of clues"};
}

static const char *clues_problem(const lanedoku_recipe *recipe) {
    const lanedoku_geometry *geometry = recipe_geometry(recipe);
    ClueBounds bounds = clue_bounds(geometry, recipe->symmetry);
    if (recipe->fewest_clues > recipe->most_clues)
        return recipe->fewest_clues > recipe->most_asked
                   ? "that share of blanks leaves more clues than their range allows"
                   : "that share of blanks leaves fewer clues than their range allows";
    if (recipe->most_clues < bounds.fewest) return bounds.too_few;
    int clues = bounds.fewest_symmetric;
    while (clues < recipe->fewest_clues || !symmetry_allows(recipe->symmetry, geometry->size, clues)) clues++;
    if (clues > recipe->most_clues) return bounds.not_symmetric;
    return recipe_is_minimal(recipe) && clues > bounds.most_minimal ? "no minimal puzzle with so many clues is known"
                                                                    : NULL;
}

const char *lanedoku_recipe_problem(const lanedoku_recipe *recipe) {
    recipe = recipe_or_defaults(recipe);
    if (*recipe->refusal) return recipe->refusal;
    if (geometry_problem(recipe)) return geometry_problem(recipe);
    if (recipe->has_pattern) return problem_with_pattern(recipe);
    if (clues_problem(recipe)) return clues_problem(recipe);
    return recipe->has_rating || recipe->has_technique ? rating_problem(recipe) : NULL;
}

const char *lanedoku_recipe_failure(const lanedoku_recipe *recipe) {
    const char *problem = lanedoku_recipe_problem(recipe);
    return problem ? problem : "no full grid of that size obeys those rules and regions";
}
