#include "logic/single_lanes.h"

#include "logic/techniques.h"

// One bit for each puzzle: puzzle i is bit i % 8 of byte i / 8.
typedef uint8_t Plane __attribute__((vector_size(SINGLE_LANES / 8)));

// A cell may take a digit if it is open and none of its houses has that digit, so no candidates are stored.
typedef struct {
    Plane open[CELLS];
    Plane has[DIGITS][HOUSES];
} Grids;

enum { VALUE_BITS = 4, GROUP = 8 };

static bool any_lane(Plane plane) {
    uint64_t halves[2];
    memcpy(halves, &plane, sizeof halves);
    return halves[0] | halves[1];
}

// ---- Loading

// Turns sixteen cells of eight records into a byte for each cell and bit of its value. In text, the low four bits of a
// digit are its value, and those of a blank are 0 or 14.
static void load_cells(const uint8_t *const records[GROUP], int first, int group, Plane bits[CELLS][VALUE_BITS]) {
    typedef uint16_t Words __attribute__((vector_size(16)));
    Words gathered[VALUE_BITS] = {0};
#pragma GCC unroll 8
    for (int i = 0; i < GROUP; i++) {
        Words cells;
        memcpy(&cells, records[i] + first, sizeof cells);
#pragma GCC unroll 4
        for (int bit = 0; bit < VALUE_BITS; bit++)
            gathered[bit] |= (i > bit ? cells << (i - bit) : cells >> (bit - i)) & (uint16_t)(0x101 << i);
    }
    uint8_t bytes[VALUE_BITS][16];
    memcpy(bytes, gathered, sizeof bytes);
    for (int at = 0; at < 16; at++)
#pragma GCC unroll 4
        for (int bit = 0; bit < VALUE_BITS; bit++) ((uint8_t *)&bits[first + at][bit])[group] = bytes[bit][at];
}

// With no more blanks than houses, the last cells of houses might suffice, and those are rated lower.
static bool is_eligible(lanedoku_encoding encoding, const uint8_t *record) {
    return (encoding == LANEDOKU_TEXT ? text_is_valid(record) : values_are_valid(record)) &&
           CELLS - count_grid_clues((const char *)record, CELLS) > HOUSES;
}

// Returns the lanes in which two clues clash.
static Plane place_clues(Grids *grids, int cell, const Plane bits[VALUE_BITS]) {
    const uint8_t *houses = HOUSES_OF[cell].houses;
    Plane open = ~(Plane){0}, clashes = {0};
#pragma GCC unroll 9
    for (int value = 1; value <= DIGITS; value++) {
        Plane is_value = ~(Plane){0}, *has = grids->has[value - 1];
#pragma GCC unroll 4
        for (int bit = 0; bit < VALUE_BITS; bit++) is_value &= value >> bit & 1 ? bits[bit] : ~bits[bit];
        clashes |= is_value & (has[houses[0]] | has[houses[1]] | has[houses[2]]);
        for (int kind = 0; kind < 3; kind++) has[houses[kind]] |= is_value;
        open &= ~is_value;
    }
    grids->open[cell] = open;
    return clashes;
}

// Returns the lanes that hold an eligible puzzle without a clash.
static Plane load_grids(Grids *grids, const Puzzles *puzzles) {
    static const uint8_t EMPTY[CELLS];
    Plane bits[CELLS][VALUE_BITS], sound = {0};
    for (int group = 0; group < SINGLE_LANES / GROUP; group++) {
        const uint8_t *records[GROUP];
        unsigned eligible = 0;
        for (int i = 0; i < GROUP; i++) {
            size_t lane = (size_t)group * GROUP + i;
            bool is_taken = lane < puzzles->count && is_eligible(puzzles->encoding, puzzle_at(puzzles, lane));
            records[i] = is_taken ? puzzle_at(puzzles, lane) : EMPTY;
            eligible |= (unsigned)is_taken << i;
        }
        sound[group] = (uint8_t)eligible;
        for (int at = 0; at < CELLS; at += 16) load_cells(records, at + 16 > CELLS ? CELLS - 16 : at, group, bits);
    }
    memset(grids->has, 0, sizeof grids->has);
    for (int cell = 0; cell < CELLS; cell++) sound &= ~place_clues(grids, cell, bits[cell]);
    return sound;
}

// ---- Placing

// Places the digit wherever it has one place left in the house, among those lanes, and returns where it did. Each
// placement takes effect at once, so none can clash, and a full grid is a solution.
static inline __attribute__((always_inline)) Plane place_in_house(Plane *restrict open, Plane *restrict has, int kind,
                                                                  int house, Plane lanes) {
    // The first cell's houses are worked out once. The others lie at constant distances from those.
    int corner = house_cell(house, 0), one_kind = kind == FIRST_ROW ? FIRST_BOX : FIRST_ROW;
    int other_kind = kind == FIRST_COLUMN ? FIRST_BOX : FIRST_COLUMN;
    Plane *one = has + house_of(one_kind, corner) - one_kind, *other = has + house_of(other_kind, corner) - other_kind;
    Plane places[9], once = {0}, twice = has[house];
#pragma GCC unroll 9
    for (int place = 0; place < 9; place++) {
        int step = house_cell(kind, place);
        places[place] = open[corner + step] & ~(one[house_of(one_kind, step)] | other[house_of(other_kind, step)]);
        twice |= once & places[place];
        once |= places[place];
    }
    Plane single = once & ~twice & lanes;
    has[house] |= single;
#pragma GCC unroll 9
    for (int place = 0; place < 9; place++) {
        int step = house_cell(kind, place);
        Plane placed = places[place] & single;
        open[corner + step] ^= placed;
        one[house_of(one_kind, step)] |= placed;
        other[house_of(other_kind, step)] |= placed;
    }
    return single;
}

static inline Plane lanes_with_last_cell(const Grids *grids, int house) {
    Plane once = {0}, twice = {0};
    for (int place = 0; place < 9; place++) {
        twice |= once & grids->open[CELLS_OF[house][place]];
        once |= grids->open[CELLS_OF[house][place]];
    }
    return once & ~twice;
}

static inline __attribute__((always_inline)) Plane place_in_houses(Grids *grids, int kind, Plane lanes,
                                                                   bool only_last_cells) {
    Plane changed = {0};
    for (int house = kind; house < kind + 9; house++) {
        Plane chosen = only_last_cells ? lanes & lanes_with_last_cell(grids, house) : lanes;
        for (int d = 0; d < DIGITS; d++)
            if (any_lane(chosen & ~grids->has[d][house]))
                changed |= place_in_house(grids->open, grids->has[d], kind, house, chosen);
    }
    return changed;
}

static Plane open_lanes(const Grids *grids) {
    Plane open = {0};
    for (int cell = 0; cell < CELLS; cell++) open |= grids->open[cell];
    return open;
}

// Returns those of the lanes that it fills. The last cell of a line is easier than any hidden single, so it always
// counts.
static Plane fill_grids(Grids *grids, Plane lanes, bool uses_lines) {
    Plane unfinished = lanes, changed = lanes;
    while (any_lane(unfinished & changed)) {
        changed = place_in_houses(grids, FIRST_BOX, unfinished, false);
        unfinished &= open_lanes(grids);
        if (!uses_lines && any_lane(unfinished & changed)) continue;
        changed |= place_in_houses(grids, FIRST_ROW, unfinished, !uses_lines);
        changed |= place_in_houses(grids, FIRST_COLUMN, unfinished, !uses_lines);
    }
    return lanes & ~unfinished;
}

void rate_by_hidden_singles(const Puzzles *puzzles, int limit, uint8_t techniques[]) {
    static const lanedoku_technique kinds[] = {LANEDOKU_TECHNIQUE_HIDDEN_SINGLE_BOX,
                                               LANEDOKU_TECHNIQUE_HIDDEN_SINGLE_LINE};
    Grids grids;
    Plane waiting = load_grids(&grids, puzzles);
    memset(techniques, 0, puzzles->count);
    for (int uses_lines = 0; uses_lines < 2 && technique_of(kinds[uses_lines])->least <= limit; uses_lines++) {
        Plane filled = fill_grids(&grids, waiting, uses_lines);
        waiting &= ~filled;
        for (int group = 0; group < SINGLE_LANES / GROUP; group++)
            EACH_DIGIT (i, filled[group]) techniques[group * GROUP + i] = (uint8_t)kinds[uses_lines];
    }
}
