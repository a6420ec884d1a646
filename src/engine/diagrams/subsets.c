#include "engine/diagrams/subsets.h"

#include <string.h>

#include "grid/grid.h"

enum { SETS = 64 * LAYER_WORDS };

static void add_set(Layer *layer, unsigned set) { layer->words[set / 64] |= 1ULL << set % 64; }

void subset_tables_init(SubsetTables *tables) {
    Layer lacking[SUBSET_DIGITS] = {0};
    memset(tables, 0, sizeof *tables);
    for (unsigned set = 0; set < SETS; set++) {
        unsigned sum = 0;
        EACH_DIGIT (digit, set) sum += digit + 1;
        add_set(&tables->by_count[count_digits(set)], set);
        add_set(&tables->by_sum[sum], set);
        EACH_DIGIT (digit, ALL_DIGITS & ~set) add_set(&lacking[digit], set);
    }
    for (unsigned digits = 1; digits <= ALL_DIGITS; digits++)
        tables->mirrored[digits] = (uint16_t)(tables->mirrored[digits / 2] / 2 | digits % 2 << (SUBSET_DIGITS - 1));
    for (unsigned digits = 0; digits < 1U << LOW_DIGITS; digits++)
        EACH_DIGIT (digit, digits) tables->low_takers[digits][digit] = lacking[digit];
    for (unsigned digits = 0; digits < 1U << HIGH_DIGITS; digits++)
        EACH_DIGIT (digit, digits) tables->high_takers[digits][digit] = lacking[LOW_DIGITS + digit];
}

static void add_without_nine(const SubsetTables *tables, int count, int sum, bool has_sum, Layer *sets) {
    if (has_sum && (sum < 0 || sum >= SUBSET_SUMS)) return;
    for (int i = 0; i < LAYER_WORDS; i++)
        sets->words[i] |= tables->by_count[count].words[i] & (has_sum ? tables->by_sum[sum].words[i] : UINT64_MAX);
}

void subsets_with(const SubsetTables *tables, int count, int sum, Layer *sets) {
    memset(sets, 0, sizeof *sets);
    add_without_nine(tables, count, sum, sum >= 0, sets);
    add_without_nine(tables, count - 1, sum - 9, sum >= 0, sets);
}
