// Deals by playing: takes two free tiles at a time, and gives them one face.
#include <search.h>
#include <stdlib.h>

#include "io/fail.h"
#include "lab/mahjong/mahjong.h"

enum { RANDOM_TRIES = 100 };

void shuffle_numbers(uint16_t *numbers, int count, Random *random) {
    for (int i = 1; i < count; i++) {
        uint16_t *other = &numbers[random_below(random, (unsigned)i + 1)], number = *other;
        *other = numbers[i];
        numbers[i] = number;
    }
}

typedef struct {
    uint8_t bits[MOST_TILES / 8];
} TileSet;

typedef struct {
    const Layout *layout;
    Deal *deal;
    Tableau tableau;
    int tiles;
    uint64_t budget;
    void *dead_ends; // a tree of TileSets
} ClearingSearch;

static int list_free(const ClearingSearch *clearing, uint16_t *tiles) {
    int count = 0;
    for (int tile = 0; tile < clearing->layout->count; tile++)
        if (is_free(&clearing->tableau, tile)) tiles[count++] = (uint16_t)tile;
    return count;
}

static void take_two(ClearingSearch *clearing, uint16_t first, uint16_t second) {
    Deal *deal = clearing->deal;
    tableau_set(&clearing->tableau, clearing->layout, deal->line[deal->line_size++] = first, false);
    tableau_set(&clearing->tableau, clearing->layout, deal->line[deal->line_size++] = second, false);
}

static void put_back(ClearingSearch *clearing, int line_size) {
    while (clearing->deal->line_size > line_size)
        tableau_set(&clearing->tableau, clearing->layout, clearing->deal->line[--clearing->deal->line_size], true);
}

static bool clear_at_random(ClearingSearch *clearing, Random *random) {
    uint16_t tiles[MOST_TILES];
    for (int count; (count = list_free(clearing, tiles)) >= 2;) {
        unsigned first = random_below(random, (unsigned)count), gap = 1 + random_below(random, (unsigned)count - 1);
        take_two(clearing, tiles[first], tiles[(first + gap) % (unsigned)count]);
    }
    return clearing->deal->line_size == clearing->tiles;
}

// The tallest stack from this tile down, each of whose tiles needs a move of its own. `heights` starts at 0.
static int height_of(const ClearingSearch *clearing, int tile, uint16_t *heights) {
    const Layout *layout = clearing->layout;
    if (heights[tile] || !clearing->tableau.is_present[tile]) return heights[tile];
    int below = 0;
    for (int i = layout->first_block[tile]; i < layout->first_block[tile + 1]; i++) {
        int height =
            layout->blocks[i].direction == BLOCKED_ABOVE ? height_of(clearing, layout->blocks[i].tile, heights) : 0;
        below = height > below ? height : below;
    }
    return heights[tile] = (uint16_t)(below + 1);
}

static int compare_sets(const void *a, const void *b) { return memcmp(a, b, sizeof(TileSet)); }

// Tries every order, the tops of tall stacks first.
static Winnability clear_thoroughly(ClearingSearch *clearing) {
    int line_size = clearing->deal->line_size, left = clearing->tiles - line_size;
    uint16_t tiles[MOST_TILES], heights[MOST_TILES] = {0};
    TileSet present = {{0}};
    if (!left) return WINNABLE;
    if (!clearing->budget--) return UNDECIDED;
    for (int tile = 0; tile < clearing->layout->count; tile++) {
        present.bits[tile / 8] |= clearing->tableau.is_present[tile] << tile % 8;
        if (2 * height_of(clearing, tile, heights) > left) return DEAD;
    }
    if (tfind(&present, &clearing->dead_ends, compare_sets)) return DEAD;
    int count = list_free(clearing, tiles);
    for (int i = 1; i < count; i++)
        for (int j = i; j && heights[tiles[j]] > heights[tiles[j - 1]]; j--) {
            uint16_t taller = tiles[j];
            tiles[j] = tiles[j - 1];
            tiles[j - 1] = taller;
        }
    for (int second = 1; second < count; second++)
        for (int first = 0; first < second; first++) {
            take_two(clearing, tiles[first], tiles[second]);
            Winnability result = clear_thoroughly(clearing);
            if (result != DEAD) return result;
            put_back(clearing, line_size);
        }
    must_have(tsearch(memcpy(must_have(malloc(sizeof present)), &present, sizeof present), &clearing->dead_ends,
                      compare_sets));
    return DEAD;
}

Winnability redeal(const Layout *layout, Deal *deal, Random *random, uint64_t budget) {
    ClearingSearch clearing = {layout, deal, .budget = budget};
    uint16_t pairs[MOST_FACES] = {0}, seen[MOST_FACES + 1] = {0};
    for (int tile = 0; tile < layout->count; tile++)
        if (deal->faces[tile] && seen[deal->faces[tile]]++ % 2) {
            pairs[clearing.tiles / 2] = deal->faces[tile];
            clearing.tiles += 2;
        }
    shuffle_numbers(pairs, clearing.tiles / 2, random);
    tableau_start(&clearing.tableau, layout, deal);
    deal->line_size = 0;
    int tries = 0;
    while (tries < RANDOM_TRIES && !clear_at_random(&clearing, random)) {
        put_back(&clearing, 0);
        tries++;
    }
    Winnability result = tries < RANDOM_TRIES ? WINNABLE : clear_thoroughly(&clearing);
    while (clearing.dead_ends) {
        void *root = *(void **)clearing.dead_ends;
        tdelete(root, &clearing.dead_ends, compare_sets);
        free(root);
    }
    for (int i = 0; i < deal->line_size && result == WINNABLE; i++) deal->faces[deal->line[i]] = pairs[i / 2];
    return result;
}
