// Divides a grid by guesses, depth first, until each part is small enough for the tables.
#include "engine/bands/bands.h"

#include "engine/bands/tables.h"
#include "engine/tally.h"

// A part is divided further if counting it would take over MOST_NANOSECONDS, or less when few more solutions are
// needed. Parts under LEAST_NANOSECONDS cost more to prepare than to count.
enum { MOST_NANOSECONDS = 20 * 1000 * 1000, LEAST_NANOSECONDS = 500 * 1000, NANOSECONDS_PER_SOLUTION = 4 };

enum { MOST_CHOICES = 126 }; // the ways to choose four places of a box

// Puts the digits, in rising order, into those places of a box.
typedef struct {
    uint16_t places, digits;
} Choice;

// A grid, and the choices that divide its solutions among them.
typedef struct {
    uint16_t candidates[CELLS];
    uint32_t weight; // of a solution after any of the choices
    int box, count;  // The first `count` choices are still to try.
    Choice choices[MOST_CHOICES];
} Division;

typedef struct {
    Tables tables;
    int oldest, depth; // the divisions from `oldest` up to `depth` are still to try
    Division divisions[CELLS];
} Bands;

static void start(Search *search) {
    Bands *bands = search->state;
    assert(!search->request.budget && !search->results.solutions && !search->results.visit);
    tables_init(&bands->tables);
    bands->oldest = bands->depth = 0;
}

static void take_choice(Division *division, uint16_t candidates[CELLS]) {
    Choice choice = division->choices[--division->count];
    memcpy(candidates, division->candidates, sizeof division->candidates);
    EACH_DIGIT (place, choice.places) {
        candidates[box_cell(division->box, (int)place)] = (uint16_t)(choice.digits & -choice.digits);
        choice.digits &= choice.digits - 1;
    }
}

// Returns false when there is no part left.
static bool take_part(Search *search, uint32_t *weight, uint16_t candidates[CELLS]) {
    Bands *bands = search->state;
    if (bands->oldest < bands->depth && !is_settled(search, search->current)) {
        Division *division = &bands->divisions[bands->depth - 1];
        take_choice(division, candidates);
        *weight = division->weight;
        bands->depth -= !division->count;
        return true;
    }
    bands->oldest = bands->depth = 0;
    return read_next_record(search, &search->current, weight, candidates);
}

// The largest set of digits of which every cell allows all or none, such as those that no clue uses.
static unsigned find_interchangeable_digits(const uint16_t candidates[CELLS]) {
    unsigned largest = 0;
    for (int d = 0; d < DIGITS; d++) {
        unsigned alike = ALL_DIGITS;
        for (int cell = 0; cell < CELLS; cell++)
            alike &= candidates[cell] >> d & 1 ? candidates[cell] : ~candidates[cell];
        if (count_digits(alike) > count_digits(largest)) largest = alike;
    }
    return largest;
}

// Every order of k interchangeable digits has as many solutions, so one order is counted k! times.
static void divide_by_symmetry(Division *division, unsigned digits) {
    unsigned open = 0;
    for (int place = 0; place < 9; place++)
        if (division->candidates[box_cell(division->box, place)] & digits) open |= 1U << place;
    for (int k = 2; k <= count_digits(digits); k++) division->weight *= (uint32_t)k;
    for (unsigned places = open; places; places = (places - 1) & open)
        if (count_digits(places) == count_digits(digits))
            division->choices[division->count++] = (Choice){(uint16_t)places, (uint16_t)digits};
}

static void divide_by_guess(Division *division) {
    int best = -1;
    unsigned digits = ALL_DIGITS;
    for (int place = 0; place < 9; place++) {
        unsigned here = division->candidates[box_cell(division->box, place)];
        if (is_single(here) || (best >= 0 && count_digits(here) >= count_digits(digits))) continue;
        best = place;
        digits = here;
    }
    assert(best >= 0); // A grid whose largest box is full has tables of one entry.
    EACH_DIGIT (d, digits) division->choices[division->count++] = (Choice){(uint16_t)(1U << best), (uint16_t)(1U << d)};
}

static void divide(Bands *bands, const uint16_t candidates[CELLS], uint32_t weight, int box) {
    assert(bands->depth < CELLS);
    Division *division = &bands->divisions[bands->depth];
    *division = (Division){.weight = weight, .box = box};
    memcpy(division->candidates, candidates, sizeof division->candidates);
    unsigned digits = find_interchangeable_digits(candidates);
    if (is_single(digits)) divide_by_guess(division);
    else divide_by_symmetry(division, digits);
    bands->depth += division->count > 0;
}

// A count stops at NO_LIMIT, and so never wraps around.
static void add_weighted(const Search *search, uint64_t solutions, uint32_t weight) {
    uint64_t *count = &search->results.counts[search->current], sum;
    uint64_t known = __atomic_load_n(count, __ATOMIC_RELAXED);
    do sum = solutions > (NO_LIMIT - known) / weight ? NO_LIMIT : known + solutions * weight;
    while (!__atomic_compare_exchange_n(count, &known, sum, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
}

// A solvable grid with at most two restricted cells has over 6.67e21 / 87 solutions. That overflows 64 bits, so it is
// reported without counting.
static bool is_nearly_empty(const uint16_t candidates[CELLS]) {
    int restricted = 0;
    for (int cell = 0; cell < CELLS; cell++) restricted += candidates[cell] != ALL_DIGITS;
    return restricted <= 2;
}

static uint64_t time_allowed(const Search *search) {
    uint64_t count = __atomic_load_n(&search->results.counts[search->current], __ATOMIC_RELAXED);
    uint64_t wanted = count < search->request.limit ? search->request.limit - count : 0;
    if (wanted > MOST_NANOSECONDS / NANOSECONDS_PER_SOLUTION) return MOST_NANOSECONDS;
    return LEAST_NANOSECONDS + wanted * NANOSECONDS_PER_SOLUTION;
}

// One slice is one part.
static bool advance(Search *search) {
    Bands *bands = search->state;
    uint16_t candidates[CELLS];
    uint32_t weight;
    if (!take_part(search, &weight, candidates)) return true;
    bool is_past_counting = is_nearly_empty(candidates);
    search->deduce(&candidates, 1, true);
    if (is_past_counting && candidates[0]) {
        add_weighted(search, NO_LIMIT, 1);
        return false;
    }
    TableCount count = tables_count(&bands->tables, candidates, time_allowed(search));
    if (count.is_counted) add_weighted(search, count.solutions, weight);
    else divide(bands, candidates, weight, count.largest_box);
    return false;
}

static void share(Search *search, Branches *branches) {
    Bands *bands = search->state;
    if (bands->depth == bands->oldest) return;
    // The oldest division goes whole, unless it is all the work that this search has.
    bool is_last = bands->depth - bands->oldest == 1;
    Division *division = &bands->divisions[bands->oldest];
    int to_keep = is_last ? (division->count + 1) / 2 : 0;
    bands->oldest += !is_last;
    while (division->count > to_keep) {
        uint16_t candidates[CELLS];
        take_choice(division, candidates);
        add_branch(branches, &search->request, search->current, division->weight, candidates);
    }
}

const Engine engine_bands = {STATE_SIZE(Bands), start, advance, share, NULL};
