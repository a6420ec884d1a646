#include <stdio.h>
#include <stdlib.h>

#include "lab/mahjong/mahjong.h"
#include "support/shell.h"

TestSuite(mahjong, .init = shell_enter, .fini = shell_leave);

enum { SMALL = 16 };

// Tries every move. With `ignores_faces`, any two free tiles make one.
static bool can_win(const Layout *layout, const Deal *deal, Tableau *tableau, unsigned left, bool ignores_faces,
                    bool *lost) {
    if (!left || lost[left]) return !left;
    for (int a = 0; a < SMALL; a++)
        for (int b = 0; b < a && is_free(tableau, a); b++) {
            if (!is_free(tableau, b) || (!ignores_faces && deal->faces[a] != deal->faces[b])) continue;
            tableau_set(tableau, layout, a, false);
            tableau_set(tableau, layout, b, false);
            bool wins = can_win(layout, deal, tableau, left ^ 1U << a ^ 1U << b, ignores_faces, lost);
            tableau_set(tableau, layout, a, true);
            tableau_set(tableau, layout, b, true);
            if (wins) return true;
        }
    lost[left] = true;
    return false;
}

static Winnability try_everything(const Layout *layout, const Deal *deal, bool ignores_faces) {
    bool lost[1 << SMALL] = {0};
    Tableau tableau;
    tableau_start(&tableau, layout, deal);
    return can_win(layout, deal, &tableau, (1U << SMALL) - 1, ignores_faces, lost) ? WINNABLE : DEAD;
}

// Drops tiles at half-tile offsets on a narrow table.
static void draw_layout(Random *random, Layout *layout) {
    FILE *file = fopen("layout", "w");
    int heights[32] = {0};
    unsigned width = 2 + random_below(random, 24);
    for (int tile = 0; tile < SMALL; tile++) {
        unsigned x = random_below(random, width);
        int z = heights[x] > heights[x + 1] ? heights[x] : heights[x + 1];
        heights[x] = heights[x + 1] = z + 1;
        fprintf(file, "%u %u %d\n", x, random_below(random, 2), z);
    }
    fclose(file);
    layout_load(layout, "layout");
}

Test(mahjong, verdicts_equal_a_plain_search) {
    Random random = {1};
    int seen[2][2] = {{0}};
    for (int round = 0; round < 600; round++) {
        Layout layout;
        Deal deal = {0};
        draw_layout(&random, &layout);
        for (int tile = 0; tile < SMALL; tile++) deal.faces[tile] = (uint16_t)(1 + (tile + round % 2 * 2) / 4);
        shuffle_numbers(deal.faces, SMALL, &random);
        for (int is_redeal = 0; is_redeal < 2; is_redeal++) {
            Winnability expected = try_everything(&layout, &deal, is_redeal);
            cr_assert_eq(is_redeal ? redeal(&layout, &deal, &random, UINT64_MAX)
                                   : decide_deal(&layout, &deal, UINT64_MAX),
                         expected, "round %d", round);
            cr_assert_eq(replay_wins(&layout, &deal), expected == WINNABLE);
            seen[is_redeal][expected]++;
        }
        free(layout.blocks);
    }
    cr_expect(seen[0][WINNABLE] > 20 && seen[0][DEAD] > 20 && seen[1][DEAD] > 20);
}

Test(mahjong, the_turtle_has_35_free_tiles_and_a_replay_needs_free_ones) {
    Layout layout;
    Deal deal = {.line_size = 144};
    Tableau tableau;
    int free_tiles = 0;
    layout_load(&layout, NULL);
    for (int tile = 0; tile < 144; tile++)
        deal.faces[tile] = (uint16_t)(1 + tile / 4), deal.line[tile] = (uint16_t)tile;
    tableau_start(&tableau, &layout, &deal);
    for (int tile = 0; tile < layout.count; tile++) free_tiles += is_free(&tableau, tile);
    cr_expect(layout.count == 144 && free_tiles == 35 && !replay_wins(&layout, &deal));
    free(layout.blocks);
}

Test(mahjong, dealt_games_can_be_won_and_some_random_ones_cannot) {
    expect("for option in '--faces fours' '--faces pairs'; do lanedoku-lab mahjong deal -n 50 --seed 1 $option | "
           "lanedoku-lab mahjong check | cut -f 1 | uniq -c; done | xargs",
           0, "50 winnable 50 winnable\n", NULL);
    expect("lanedoku-lab mahjong deal -n 200 --seed 1 --random >deals; lanedoku-lab mahjong check -q deals | cut -f 1 "
           "| sort -u | xargs;"
           "lanedoku-lab mahjong shuffle --seed 1 deals | lanedoku-lab mahjong check | cut -f 1 | uniq",
           0, "dead winnable\nwinnable\n", NULL);
}

Test(mahjong, stuck_positions_and_bad_input_get_their_causes) {
    expect(
        "printf '0 0 0\\n0 0 1 # on top\\n4,0,0\\r\\n4 0 1' >layout; printf '%s\\n' '1 1 2 2' '1 1 . .' '1 1 1 2' >in;"
        "lanedoku-lab mahjong check --layout layout in; lanedoku-lab mahjong shuffle -q --layout layout in | cut -f 2 "
        "| wc -w",
        1, "dead\ndead\ninvalid\n4\n", "in:3: invalid: face 1 is on 3 of the tiles");
    expect("printf '0 0 0\\n1 1 0\\n' >layout; lanedoku-lab mahjong deal --layout layout", 2, "",
           "layout:2: this tile overlaps tile 1");
    expect("printf '0 0 0\\n0 0 1\\n' >layout; lanedoku-lab mahjong deal --layout layout", 2, "",
           "no deal on this layout");
    expect("echo 1 1 | lanedoku-lab mahjong check", 1, "invalid\n", "2 tiles, where the layout has 144");
    expect("lanedoku-lab mahjong", 2, "", "needs one of its commands");
}

Test(mahjong, gives_up_at_its_budget) {
    expect("lanedoku-lab mahjong deal --random --seed 1 | timeout 30 lanedoku-lab mahjong check -q --budget 1", 1,
           "unknown\n", NULL);
}
