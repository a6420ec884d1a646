#include <criterion/criterion.h>

#include "compose/recipe.h"

Test(recipe_text, the_order_of_wishes_is_free) {
    static const char *const wishes[][2] = {{"blank", "60%-70%"}, {"symmetry", "rotate90"}, {"clues", "20-30"}};
    for (int first = 0; first < 3; first++) {
        lanedoku_recipe recipe = *recipe_or_defaults(NULL);
        for (int i = first; i < first + 3; i++)
            cr_assert(!lanedoku_recipe_set_text(&recipe, wishes[i % 3][0], wishes[i % 3][1]));
        cr_expect(recipe.fewest_clues == 24 && recipe.most_clues == 30 && !lanedoku_recipe_problem(&recipe));
    }
}

Test(recipe_text, a_refusal_starts_with_the_name_and_stays) {
    static const char *const wishes[][2] = {
        {"clues", "30.5"},  {"clues", "82"}, {"clues", ""}, {"blank", "5-"},         {"rating", "2.65"},
        {"rating", ">1-2"}, {"grade", "so"}, {"size", "6"}, {"technique", "beyond"}, {"symmetry", "x"}};
    for (size_t i = 0; i < sizeof wishes / sizeof *wishes; i++) {
        lanedoku_recipe recipe = *recipe_or_defaults(NULL);
        cr_expect(lanedoku_recipe_set_text(&recipe, wishes[i][0], wishes[i][1]), "%s", wishes[i][1]);
        lanedoku_recipe_set_text(&recipe, "from", "random");
        cr_expect(!strncmp(lanedoku_recipe_problem(&recipe), wishes[i][0], strlen(wishes[i][0])));
        cr_expect(strlen(lanedoku_recipe_failure(&recipe)) < sizeof recipe.refusal - 64);
    }
}
