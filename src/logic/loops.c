// Unique rectangles and loops. Take cells that can all be x or y, with two of them or none in every house. If they held
// nothing else, x and y could trade places for a second solution. So some cell with further candidates takes one.
#include "logic/techniques.h"

// The cells alternate between two sides, and a closed loop has one of each side in every house that it touches.
typedef struct {
    Cells cells, extra_cells;
    uint32_t houses[2];
    unsigned extra_digits;
    int extra_count; // of cells
} Loop;

typedef struct {
    const CandidateGrid *grid;
    int start;
    unsigned pair;
    int digits[2]; // of the pair, from 0
    Step *best;
    int best_type; // 0 until there is one
} LoopSearch;

// Begins a step in place of the best so far, if it is easier. The caller knows that it removes something.
static bool improves(LoopSearch *search, const Loop *loop, int type, int extra_rating) {
    // The scale gives 4.5, 4.6 and 4.7 to loops of 4, 6 and 8 cells, and 5.0 to longer ones.
    enum { RECTANGLE_RATING = 45, LONG_LOOP_RATING = 50, LONG_LOOP_CELLS = 10 };
    int size = count_cells(loop->cells);
    int rating = (size >= LONG_LOOP_CELLS ? LONG_LOOP_RATING : RECTANGLE_RATING + (size - 4) / 2) + extra_rating;
    Step *step = search->best;
    if (search->best_type && 8 * step->rating + search->best_type <= 8 * rating + type) return false;
    step_begin(step, size == 4 ? LANEDOKU_TECHNIQUE_UNIQUE_RECTANGLE : LANEDOKU_TECHNIQUE_UNIQUE_LOOP, rating);
    search->best_type = type;
    step_mark(step, search->grid, loop->cells, search->pair);
    return step_say(step, "If %C held only %d, those could trade places for a second solution.", &loop->cells,
                    search->pair);
}

static bool has_any(const CandidateGrid *grid, Cells cells, unsigned digits) {
    EACH_CELL (cell, cells)
        if (grid->candidates[cell] & digits) return true;
    return false;
}

// Type 3: the two cells act as one that holds their further candidates, and that forms a naked set.
static void try_naked_set(LoopSearch *search, const Loop *loop, int house, unsigned others, int size) {
    const CandidateGrid *grid = search->grid;
    uint16_t sets[9];
    unsigned in_both = loop->extra_digits, merged = 1U << place_in(house, first_cell(loop->extra_cells));
    EACH_CELL (cell, loop->extra_cells) in_both &= grid->candidates[cell];
    for (int place = 0; place < 9; place++)
        sets[place] = others >> place & 1    ? grid->candidates[house_cell(house, place)]
                      : merged >> place == 1 ? loop->extra_digits
                                             : 0;
    for (unsigned places = 0, digits; (digits = next_locked_set(sets, size, &places));) {
        unsigned covered = in_both;
        EACH_DIGIT (place, places & others) covered |= sets[place];
        Cells partners = cells_at(house, places & others), rest = cells_at(house, others & ~places);
        if (!(places & merged) || covered != digits || !has_any(grid, rest, digits) ||
            !improves(search, loop, 3, size - 1))
            continue;
        step_remove(search->best, grid, rest, digits);
        step_mark(search->best, grid, partners | loop->extra_cells, digits);
        step_say(search->best, " So one of %C is %o, and with %C it takes up %d in %h.", &loop->extra_cells,
                 loop->extra_digits, &partners, digits, house);
    }
}

// Type 3: only one of the two cells can be x or y, so those and some other digits form a hidden set.
static void try_hidden_set(LoopSearch *search, const Loop *loop, int house, unsigned others, int size) {
    const CandidateGrid *grid = search->grid;
    unsigned free = grid->missing[house] & ~search->pair & ~loop->extra_digits, more = 0;
    do {
        if (count_digits(more) != size - 2) continue;
        unsigned digits = more | search->pair, places = 0;
        EACH_DIGIT (d, digits) places |= grid->places[house][d] & others;
        Cells partners = cells_at(house, places);
        if (count_digits(places) != size - 1 || !has_any(grid, partners, ~digits) ||
            !improves(search, loop, 3, size - 2))
            continue;
        step_remove(search->best, grid, partners, ~digits);
        step_mark(search->best, grid, partners, digits);
        step_say(search->best, " So only one of %C is %o, and in %h, %d need that one and %C.", &loop->extra_cells,
                 search->pair, house, digits, &partners);
    } while ((more = (more - free) & free));
}

static void try_two_cells(LoopSearch *search, const Loop *loop, int house) {
    const CandidateGrid *grid = search->grid;
    unsigned others = grid->open[house];
    EACH_CELL (cell, loop->extra_cells) others &= ~(1U << place_in(house, cell));
    EACH_DIGIT (d, search->pair) {
        if (grid->places[house][d] & others || !improves(search, loop, 4, 0)) continue;
        step_remove(search->best, grid, loop->extra_cells, search->pair ^ 1U << d);
        step_say(search->best, " In %h, %d fits only in %C, so neither can be %d.", house, 1U << d, &loop->extra_cells,
                 search->pair ^ 1U << d);
    }
    int open = count_digits(grid->open[house]);
    for (int size = count_digits(loop->extra_digits); size > 1 && 2 * size <= open; size++) {
        try_naked_set(search, loop, house, others, size);
        if (2 * size < open) try_hidden_set(search, loop, house, others, size);
    }
}

static void use_loop(LoopSearch *search, const Loop *loop) {
    int extras = loop->extra_count;
    if (extras == 1 && improves(search, loop, 1, 0)) {
        step_remove(search->best, search->grid, loop->extra_cells, search->pair);
        step_say(search->best, " So %C, the only one with other candidates, is neither.", &loop->extra_cells);
    }
    if (extras < 2) return;
    Cells watchers = peers_of_all(loop->extra_cells);
    if (is_single(loop->extra_digits) && has_any(search->grid, watchers, loop->extra_digits) &&
        improves(search, loop, 2, 0)) {
        step_remove(search->best, search->grid, watchers, loop->extra_digits);
        step_say(search->best, " So one of %C is %d, and no cell that sees them all can be.", &loop->extra_cells,
                 loop->extra_digits);
    }
    for (int kind = FIRST_BOX; kind >= 0 && extras == 2; kind -= 9)
        if (shared_house(kind, loop->extra_cells) >= 0)
            try_two_cells(search, loop, shared_house(kind, loop->extra_cells));
}

// The places of the house that have both digits.
static inline unsigned pair_places(const LoopSearch *search, int house) {
    const uint16_t *places = search->grid->places[house];
    return places[search->digits[0]] & places[search->digits[1]];
}

// A cell of a loop has another in each of its houses.
static inline bool may_join(const LoopSearch *search, int cell) {
    const CellHouses *of = &HOUSES_OF[cell];
    bool has_others = true;
    for (int kind = 0; kind < 3; kind++) has_others &= pair_places(search, of->houses[kind]) != of->bits[kind];
    return has_others;
}

// A loop is found from the first of its cells that has no other candidate. It is of no use if more than two cells have
// others, unless those are all one digit.
static inline bool is_of_use(const LoopSearch *search, const Loop *loop, int cell, int side) {
    unsigned extra = search->grid->candidates[cell] & ~search->pair;
    bool is_earlier_start = !extra & (cell < search->start);
    bool has_too_many = (extra != 0) & (loop->extra_count >= 2) & (BIT_COUNT[loop->extra_digits | extra] > 1);
    bool is_taken = houses_of(cell) & loop->houses[side], is_in_loop = any_cell(loop->cells & only_cell(cell));
    return !(is_taken | is_in_loop | is_earlier_start | has_too_many);
}

// Adds a cell, and then tries each way to give some house the cell that it still lacks.
static void grow(LoopSearch *search, const Loop *before, int cell, int side) {
    Loop loop = *before;
    unsigned extra = search->grid->candidates[cell] & ~search->pair;
    loop.cells |= only_cell(cell);
    loop.houses[side] |= houses_of(cell);
    loop.extra_digits |= extra;
    loop.extra_count += extra != 0;
    loop.extra_cells |= only_cell(cell) & -(uint32_t)(extra != 0);
    if (loop.houses[0] == loop.houses[1]) return use_loop(search, &loop);
    int house = 31 - __builtin_clz(loop.houses[0] ^ loop.houses[1]), next_side = (int)(loop.houses[0] >> house & 1);
    EACH_DIGIT (place, pair_places(search, house)) {
        int next = CELLS_OF[house][place];
        bool has_others = may_join(search, next);
        if (is_of_use(search, &loop, next, next_side) & has_others) grow(search, &loop, next, next_side);
    }
}

bool find_unique_loop(const CandidateGrid *grid, int variant, Step *step) {
    (void)variant;
    LoopSearch search = {.grid = grid, .best = step};
    EACH_CELL (cell, cells_with(grid, 2)) {
        search.start = cell;
        search.pair = grid->candidates[cell];
        search.digits[0] = __builtin_ctz(search.pair);
        search.digits[1] = __builtin_ctz(search.pair & (search.pair - 1));
        if (may_join(&search, cell)) grow(&search, &(Loop){0}, cell, 0);
    }
    return search.best_type;
}
