// The compose folder makes puzzles: from nothing, by removing clues, or by changing a few clues of other puzzles.
// A recipe says what kind of puzzle lanedoku_generate_batch is to make.
#pragma once

#include <stdbool.h>

#include "compose/symmetry.h"
#include "grid/geometry.h"
#include "grid/grid.h"

struct lanedoku_recipe {
    const lanedoku_geometry *geometry; // NULL for the classic one
    lanedoku_symmetry symmetry;
    lanedoku_grid_source source;
    bool stops_early, wants_minimal, has_rating, has_technique;
    int fewest_clues, most_clues;
    int least_rating, most_rating;
    lanedoku_technique technique;
    bool has_pattern, is_clue[CELLS];

    // What lanedoku_recipe_set_text needs to remember.
    bool has_blank, has_grade;
    double least_blank, most_blank; // in per cent
    int fewest_asked, most_asked;   // the range of clues before the share of blanks narrows it
    char refusal[1024];             // or empty; it may list every technique
};

const lanedoku_recipe *recipe_or_defaults(const lanedoku_recipe *recipe);

static inline const lanedoku_geometry *recipe_geometry(const lanedoku_recipe *recipe) {
    return recipe->geometry ? recipe->geometry : classic_geometry();
}

static inline bool recipe_is_minimal(const lanedoku_recipe *recipe) {
    return recipe->wants_minimal || !recipe->stops_early;
}

// Narrows the range of clues to a range of the share of blank cells, in per cent.
void recipe_set_blank(lanedoku_recipe *recipe, double least, double most);

// Mixes the recipe into the seed, so that two recipes never cut their puzzles from the same grids.
uint64_t recipe_seed(const lanedoku_recipe *recipe, uint64_t seed);

// The rating up to which a puzzle must be rated to tell whether it qualifies, or -1 if it need not be.
int recipe_rating_limit(const lanedoku_recipe *recipe);
// Takes a rating under that limit.
bool recipe_accepts_rating(const lanedoku_recipe *recipe, int rating, lanedoku_technique technique);

// Rating up to here is enough to tell the grade.
enum { HARDEST_BELOW_EXTREME = 74 };
// Such as "hard"; NULL for LANEDOKU_UNRATED.
const char *grade_of(int rating);
