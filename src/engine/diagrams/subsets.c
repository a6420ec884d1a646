#include "engine/diagrams/subsets.h"

#include <string.h>

#include "grid/grid.h"

enum { SHIFTED = 6, EIGHT = 7, NINE = 8 }; // Digits count from 0 here, and the first six shift within a word.

#define BOTH(word)                                                                                                     \
    { word, word }
// For each digit that is no candidate, nothing; and for each that is, the sets that lack it.
static const HalfLayer GATES[SUBSET_DIGITS][2] = {
    {{0}, BOTH(0x5555555555555555)}, {{0}, BOTH(0x3333333333333333)}, {{0}, BOTH(0x0f0f0f0f0f0f0f0f)},
    {{0}, BOTH(0x00ff00ff00ff00ff)}, {{0}, BOTH(0x0000ffff0000ffff)}, {{0}, BOTH(0x00000000ffffffff)},
    {{0}, {UINT64_MAX, 0}},          {{0}, BOTH(UINT64_MAX)},         {{0}, BOTH(UINT64_MAX)}};

static void add_set(Layer *layer, unsigned set) {
    (*(set >> EIGHT ? &layer->high : &layer->low))[set / 64 % 2] |= 1ULL << set % 64;
}

void subset_tables_init(SubsetTables *tables) {
    memset(tables, 0, sizeof *tables);
    for (unsigned set = 0; set < 1U << NINE; set++) {
        unsigned sum = 0;
        EACH_DIGIT (digit, set) sum += digit + 1;
        add_set(&tables->by_count[count_digits(set)], set);
        add_set(&tables->by_sum[sum], set);
    }
}

static Layer sets_without_nine(const SubsetTables *tables, int count, int sum, bool has_sum) {
    Layer sets = tables->by_count[count];
    if (!has_sum) return sets;
    if (sum < 0 || sum >= SUBSET_SUMS) return (Layer){{0}, {0}};
    return (Layer){sets.low & tables->by_sum[sum].low, sets.high & tables->by_sum[sum].high};
}

Layer subsets_with(const SubsetTables *tables, int count, int sum) {
    Layer without = sets_without_nine(tables, count, sum, sum >= 0),
          with = sets_without_nine(tables, count - 1, sum - 9, sum >= 0);
    return (Layer){without.low | with.low, without.high | with.high};
}

static inline HalfLayer gate(unsigned candidates, int digit) { return GATES[digit][candidates >> digit & 1]; }

// Digits are gathered in each quarter of a vector, and leave it only once for each place.
typedef int32_t Quarters __attribute__((vector_size(16)));
static inline Quarters digit_if_any(HalfLayer half, int digit) { return ~((Quarters)half == 0) & 1 << digit; }

static inline unsigned join_quarters(Quarters quarters) {
    uint64_t both = ((HalfLayer)quarters)[0] | ((HalfLayer)quarters)[1];
    return (uint32_t)(both | both >> 32);
}

static inline HalfLayer with_digit(HalfLayer half, int digit) {
    return digit < SHIFTED ? half << (1 << digit) : (HalfLayer){0, half[0]};
}

static inline HalfLayer without_digit(HalfLayer half, int digit) {
    return digit < SHIFTED ? half >> (1 << digit) : (HalfLayer){half[1], 0};
}

static inline Layer step_forwards(Layer from, unsigned candidates, Layer allowed) {
    Layer to = {from.low & gate(candidates, NINE),
                (from.high & gate(candidates, NINE)) | (from.low & gate(candidates, EIGHT))};
#pragma GCC unroll 7
    for (int digit = 0; digit < EIGHT; digit++) {
        to.low |= with_digit(from.low & gate(candidates, digit), digit);
        to.high |= with_digit(from.high & gate(candidates, digit), digit);
    }
    return (Layer){to.low & allowed.low, to.high & allowed.high};
}

// Turns the live sets after a place into those before it, and returns the digits of the edges between them.
static inline unsigned step_backwards(Layer *live, Layer reached, unsigned candidates) {
    Layer to = *live,
          from = {to.low & reached.low & gate(candidates, NINE), to.high & reached.high & gate(candidates, NINE)};
    HalfLayer by_eight = to.high & reached.low & gate(candidates, EIGHT);
    Quarters used = digit_if_any(from.low | from.high, NINE) | digit_if_any(by_eight, EIGHT);
    from.low |= by_eight;
#pragma GCC unroll 7
    for (int digit = 0; digit < EIGHT; digit++) {
        HalfLayer low = without_digit(to.low, digit) & reached.low & gate(candidates, digit);
        HalfLayer high = without_digit(to.high, digit) & reached.high & gate(candidates, digit);
        used |= digit_if_any(low | high, digit);
        from = (Layer){from.low | low, from.high | high};
    }
    *live = from;
    return join_quarters(used);
}

// `even` has the numbers with an even count of bits, which tells the sets with the 9 from those without.
static unsigned digits_in_all(Layer sets, int count) {
    static const HalfLayer even = {0x9669699669969669, 0x6996966996696996};
    HalfLayer lacks_nine = count % 2 ? ~even : even;
    Quarters lacked =
        digit_if_any(sets.low, EIGHT) | digit_if_any((sets.low & lacks_nine) | (sets.high & ~lacks_nine), NINE);
#pragma GCC unroll 7
    for (int digit = 0; digit < EIGHT; digit++) lacked |= digit_if_any((sets.low | sets.high) & GATES[digit][1], digit);
    return ALL_DIGITS & ~join_quarters(lacked);
}

unsigned walk_subsets(const Layer *allowed, int count, const uint8_t *cells, const uint16_t *candidates,
                      uint16_t *removed) {
    Layer reached[SUBSET_DIGITS], live = {{1, 0}, {0}};
    for (int place = 0; place < count; place++) {
        reached[place] = live;
        live = step_forwards(live, candidates[cells[place]], allowed[place]);
    }
    unsigned needed = digits_in_all(live, count);
    for (int place = count - 1; place >= 0; place--) {
        unsigned digits = candidates[cells[place]];
        removed[place] = (uint16_t)(digits & ~step_backwards(&live, reached[place], digits));
    }
    return needed;
}

void cut_subsets(const Layer *allowed, int count, const uint16_t *open, uint16_t *missing) {
    Layer live[SUBSET_DIGITS], reached = {{1, 0}, {0}};
    live[count - 1] = allowed[count - 1];
    for (int place = count - 1; place > 0; place--) {
        live[place - 1] = live[place];
        step_backwards(&live[place - 1], allowed[place - 1], open[place]);
    }
    for (int place = 0; place < count; place++) {
        unsigned harmful = missing[place] ? step_backwards(&live[place], reached, missing[place]) : 0;
        reached = step_forwards(reached, open[place] | (missing[place] & ~harmful), allowed[place]);
        missing[place] = (uint16_t)harmful;
    }
}
