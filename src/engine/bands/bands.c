// Divides a grid by guesses, depth first, until each part is small enough for the tables.
#include "engine/bands/bands.h"

#include "engine/bands/tables.h"
#include "engine/kernel.h"
#include "engine/tally.h"

// A part may take this long, or less where the limit is near. Below the least, preparing a part costs more than
// counting.
enum { MOST_NANOSECONDS = 20 * 1000 * 1000, LEAST_NANOSECONDS = 500 * 1000, NANOSECONDS_PER_SOLUTION = 4 };

typedef struct {
    uint16_t candidates[CELLS];
    int cell;
    unsigned digits; // still to try there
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

// Returns false when there is no part left.
static bool take_part(Search *search, uint16_t candidates[CELLS]) {
    Bands *bands = search->state;
    if (bands->oldest < bands->depth && !is_settled(search, search->current)) {
        Division *division = &bands->divisions[bands->depth - 1];
        memcpy(candidates, division->candidates, sizeof division->candidates);
        candidates[division->cell] = (uint16_t)(division->digits & -division->digits);
        division->digits &= division->digits - 1;
        bands->depth -= !division->digits;
        return true;
    }
    bands->oldest = bands->depth = 0;
    unsigned doublings;
    return read_next_record(search, &search->current, &doublings, candidates);
}

static void divide(Bands *bands, const uint16_t candidates[CELLS], int box) {
    int best = -1;
    for (int place = 0; place < 9; place++) {
        int cell = box_cell(box, place);
        if (!is_single(candidates[cell]) &&
            (best < 0 || count_digits(candidates[cell]) < count_digits(candidates[best])))
            best = cell;
    }
    assert(best >= 0 && bands->depth < CELLS); // A grid whose largest box is full has tables of one entry.
    Division *division = &bands->divisions[bands->depth++];
    memcpy(division->candidates, candidates, sizeof division->candidates);
    division->cell = best;
    division->digits = candidates[best];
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
    if (!take_part(search, candidates)) return true;
    kernel_at(0)->deduce_in_masks(&candidates, 1, true);
    TableCount count = tables_count(&bands->tables, candidates, time_allowed(search));
    if (!count.is_counted) divide(bands, candidates, count.largest_box);
    else add_solutions(search, search->current, count.solutions);
    release_held_count(search);
    return false;
}

static void share(Search *search, Branches *branches) {
    Bands *bands = search->state;
    if (bands->depth - bands->oldest < 2) return;
    Division *division = &bands->divisions[bands->oldest++];
    add_branches(branches, &search->request, search->current, 0, division->candidates, division->cell,
                 division->digits);
}

const Engine engine_bands = {STATE_SIZE(Bands), start, advance, share, NULL};
