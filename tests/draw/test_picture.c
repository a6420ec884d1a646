#include <criterion/criterion.h>

#include "draw/svg.h"
#include "grid/grid.h"

// Draws an empty grid, and counts a piece of text in its SVG.
static int count_in_picture(int size, unsigned rules, const char *map, const char *wanted) {
    uint8_t regions[CELLS];
    for (int cell = 0; map && map[cell]; cell++) regions[cell] = (uint8_t)(map[cell] - '0');
    lanedoku_geometry *geometry;
    cr_assert(!lanedoku_geometry_new(size, 0, rules, map ? regions : NULL, &geometry, NULL));
    Buffer svg = {0};
    write_svg(&svg, &(Picture){.geometry = geometry});
    buffer_add_char(&svg, 0);
    int count = 0;
    for (const char *at = svg.data; (at = strstr(at, wanted)); at++) count++;
    buffer_free(&svg);
    lanedoku_geometry_free(geometry);
    return count;
}

Test(picture, shades_the_cells_of_extra_houses) {
    cr_expect_eq(count_in_picture(9, 0, NULL, "'shade'"), 0);
    cr_expect_eq(count_in_picture(9, LANEDOKU_RULE_X, NULL, "'shade'"), 17);
    cr_expect_eq(count_in_picture(9, LANEDOKU_RULE_WINDOKU, NULL, "'shade'"), 36);
    cr_expect_eq(count_in_picture(9, LANEDOKU_RULE_WINDOKU | LANEDOKU_RULE_X, NULL, "'thin'"), 2);
}

Test(picture, letters_the_regions_only_where_one_is_scattered) {
    cr_expect_eq(count_in_picture(4, 0, "1112133243324442", ">aaab"), 0);
    cr_expect_eq(count_in_picture(4, 0, "1234341221434321", ">abcdcdabbadcdcba<"), 1);
}
