// A new pattern needs a group that has lost members and has few left, so the search starts from those.
#include "logic/chains/patterns.h"

typedef struct {
    const uint16_t *groups;
    Pattern *patterns;
    int count;
} Found;

static void add(Found *found, lanedoku_technique technique, Members one, Members other, Members first, Members second) {
    first.members &= found->groups[first.group];
    second.members &= found->groups[second.group];
    if ((first.members || second.members) && found->count < MOST_PATTERNS)
        found->patterns[found->count++] = (Pattern){technique, {one, other}, {first, second}};
}

static Members among(int group, unsigned members) { return (Members){(uint16_t)group, (uint16_t)members}; }
static Members outside(int group, unsigned members) { return among(group, ALL_DIGITS & ~members); }

// The three places in a row, or in a column of a box, that hold all of `places`; or 0.
static unsigned run_of_three(unsigned places) {
    unsigned run = places & 7 ? 7 : places & 070 ? 070 : 0700;
    return places & ~run ? 0 : run;
}
static unsigned column_of_three(unsigned places) {
    unsigned column = places & 0111 ? 0111 : places & 0222 ? 0222 : 0444;
    return places & ~column ? 0 : column;
}

static void find_lock(Found *found, int group) {
    int house = (group - CELLS) / DIGITS, d = (group - CELLS) % DIGITS;
    unsigned places = found->groups[group], run = run_of_three(places);
    unsigned column = house >= FIRST_BOX ? column_of_three(places) : 0;
    if (!run && !column) return;
    int cell = CELLS_OF[house][__builtin_ctz(places)];
    const CellHouses *of = &HOUSES_OF[cell];
    int kind = house < FIRST_BOX ? 0 : run ? 1 : 2; // of the crossing house: box, row or column
    bool is_column_in_box = house >= FIRST_COLUMN && house < FIRST_BOX;
    unsigned overlap = (is_column_in_box ? column_of_three : run_of_three)(of->bits[kind]);
    add(found, house < FIRST_BOX ? LANEDOKU_TECHNIQUE_CLAIMING : LANEDOKU_TECHNIQUE_POINTING,
        among(group, run | column), among(group, ALL_DIGITS), outside(house_group(of->houses[kind], d), overlap),
        among(group, 0));
}

static void find_hidden_pair(Found *found, int group) {
    int house = (group - CELLS) / DIGITS, d = (group - CELLS) % DIGITS, first = group - d;
    unsigned places = found->groups[group];
    unsigned same = vector_mask((GroupVector)(load_groups(found->groups + first) == (uint16_t)places)) |
                    (unsigned)(found->groups[first + 8] == places) << 8;
    EACH_DIGIT (other, same & ~(1U << d)) {
        unsigned digits = 1U << d | 1U << other;
        add(found, LANEDOKU_TECHNIQUE_HIDDEN_PAIR, among(group, places), among(first + (int)other, places),
            outside(CELLS_OF[house][__builtin_ctz(places)], digits),
            outside(CELLS_OF[house][31 - __builtin_clz(places)], digits));
    }
}

static void find_naked_pair(Found *found, int cell) {
    unsigned digits = found->groups[cell];
    for (int kind = 0; kind < 3; kind++) {
        int house = HOUSES_OF[cell].houses[kind], low = house_group(house, __builtin_ctz(digits));
        int high = house_group(house, 31 - __builtin_clz(digits));
        unsigned own = HOUSES_OF[cell].bits[kind];
        EACH_DIGIT (place, found->groups[low] & found->groups[high] & ~own)
            if (found->groups[CELLS_OF[house][place]] == digits)
                add(found, LANEDOKU_TECHNIQUE_NAKED_PAIR, among(cell, digits), among(CELLS_OF[house][place], digits),
                    outside(low, own | 1U << place), outside(high, own | 1U << place));
    }
}

static void find_x_wing(Found *found, int group) {
    int house = (group - CELLS) / DIGITS, d = (group - CELLS) % DIGITS;
    if (house >= FIRST_BOX) return;
    int base = house / 9 * 9, cover = FIRST_COLUMN - base;
    unsigned places = found->groups[group], own = 1U << house % 9;
    int low = house_group(cover + __builtin_ctz(places), d), high = house_group(cover + 31 - __builtin_clz(places), d);
    EACH_DIGIT (line, found->groups[low] & found->groups[high] & ~own)
        if (found->groups[house_group(base + (int)line, d)] == places)
            add(found, LANEDOKU_TECHNIQUE_X_WING, among(group, places), among(house_group(base + (int)line, d), places),
                outside(low, own | 1U << line), outside(high, own | 1U << line));
}

// Bit i says that group `first` + i has changed, and has from 2 to `most` members.
static inline __attribute__((always_inline)) void find_changed(const Position *start, const Position *now, int first,
                                                               int count, int most, uint64_t *changed) {
    for (int w = 0; 64 * w < count; w++) {
        uint64_t word = 0;
        for (int at = 64 * w; at < 64 * w + 64 && at < count; at += 8) {
            GroupVector groups = load_groups(now->groups + first + at);
            GroupVector is_changed = (GroupVector)(groups != load_groups(start->groups + first + at));
            word |= (uint64_t)vector_mask(are_small(groups, most) & is_changed) << at % 64;
        }
        changed[w] = count - 64 * w < 64 ? word & ((1ULL << (count - 64 * w)) - 1) : word;
    }
}

int find_patterns(const Position *start, const Position *now, Pattern patterns[MOST_PATTERNS]) {
    enum { HOUSE_GROUPS = GROUPS - CELLS, HOUSE_WORDS = 4, CELL_WORDS = 2 };
    Found found = {now->groups, patterns, 0};
    uint64_t houses[HOUSE_WORDS], cells[CELL_WORDS];
    find_changed(start, now, CELLS, HOUSE_GROUPS, 3, houses);
    EACH_IN_SET(at, HOUSE_WORDS, houses[w]) find_lock(&found, CELLS + at);
    if (found.count) return found.count;
    find_changed(start, now, CELLS, HOUSE_GROUPS, 2, houses);
    EACH_IN_SET(at, HOUSE_WORDS, houses[w]) find_hidden_pair(&found, CELLS + at);
    if (found.count) return found.count;
    find_changed(start, now, 0, CELLS, 2, cells);
    EACH_IN_SET(cell, CELL_WORDS, cells[w]) find_naked_pair(&found, cell);
    if (found.count) return found.count;
    EACH_IN_SET(at, HOUSE_WORDS, houses[w]) find_x_wing(&found, CELLS + at);
    return found.count;
}
