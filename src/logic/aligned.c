// Aligned pair exclusion: two cells cannot take the two candidates of a cell that both see, nor the same digit if they
// see each other. A candidate that this leaves with no partner in the other cell goes.
#include "logic/techniques.h"

static unsigned find_partnerless(const CandidateGrid *grid, int cell, int other, Cells witnesses) {
    unsigned partnerless = 0;
    EACH_DIGIT (d, grid->candidates[cell]) {
        unsigned digit = 1U << d, excluded = are_peers(cell, other) ? digit : 0;
        EACH_CELL (witness, witnesses)
            excluded |= grid->candidates[witness] & digit ? grid->candidates[witness] ^ digit : 0;
        partnerless |= grid->candidates[other] & ~excluded ? 0 : digit;
    }
    return partnerless;
}

static void exclude(const CandidateGrid *grid, int cell, int other, Cells witnesses, Step *step) {
    unsigned digits = find_partnerless(grid, cell, other, witnesses);
    if (!digits) return;
    Cells used = {0};
    EACH_CELL (witness, witnesses)
        if (grid->candidates[witness] & digits && grid->candidates[witness] & grid->candidates[other])
            used |= only_cell(witness);
    if (step->removes_any) step_say(step, " ");
    step_remove(step, grid, only_cell(cell), digits);
    step_mark(step, grid, used | only_cell(other), ALL_DIGITS);
    step_say(step, "If %c were %o, ", cell, digits);
    if (are_peers(cell, other) && grid->candidates[other] & digits)
        step_say(step, "%c could not be the same, and each other choice there", other);
    else step_say(step, "each choice for %c", other);
    step_say(step, " would leave no digit for one of %C, which both see.", &used);
}

// The cells that lose a digit with `other` as their partner. Each candidate of `other` needs a witness that pairs it
// with that digit, unless the two digits are the same and the cells see each other.
static Cells find_targets(const CandidateGrid *grid, int other, Cells pairs) {
    Cells excluding[DIGITS][DIGITS], targets = {0};
    unsigned partners[DIGITS] = {0}, digits = 0, own = grid->candidates[other];
    EACH_CELL (witness, pairs & peers_of(other)) {
        unsigned pair = grid->candidates[witness];
        EACH_DIGIT (d, pair) {
            int x = __builtin_ctz(pair ^ 1U << d);
            excluding[d][x] = partners[d] >> x & 1 ? excluding[d][x] | peers_of(witness) : peers_of(witness);
            partners[d] |= 1U << x;
        }
        digits |= pair;
    }
    EACH_DIGIT (d, digits) {
        if (own & ~partners[d] & ~(1U << d)) continue;
        Cells cells = own >> d & 1 ? peers_of(other) : ~only_cell(other);
        EACH_DIGIT (x, own & ~(1U << d)) cells &= excluding[d][x];
        EACH_CELL (cell, cells)
            if (grid->candidates[cell] >> d & 1) targets |= only_cell(cell);
    }
    return targets;
}

// The scale takes the pairs of cells in the order of their later cell, and then of their earlier one.
bool find_aligned_pair(const CandidateGrid *grid, int variant, Step *step) {
    (void)variant;
    Cells pairs = cells_with(grid, 2);
    int best = CELLS * CELLS;
    PairedDigits paired = paired_digits(grid, pairs);
    // With a partner of two candidates it would be a naked pair or an XY-wing, and those come earlier.
    EACH_CELL (other, cells_open(grid) & ~pairs) {
        if (!paired_with_all(&paired, other, grid->candidates[other])) continue;
        EACH_CELL (cell, find_targets(grid, other, pairs)) {
            int order = cell > other ? cell * CELLS + other : other * CELLS + cell;
            if (order < best && has_two_cells(pairs & peers_of(cell) & peers_of(other))) best = order;
        }
    }
    if (best == CELLS * CELLS) return false;
    int first = best % CELLS, second = best / CELLS;
    Cells witnesses = pairs & peers_of(first) & peers_of(second);
    exclude(grid, first, second, witnesses, step);
    exclude(grid, second, first, witnesses, step);
    return step->removes_any;
}

// ---- Three cells
//
// The same for three cells, whose choices may also empty a cell of three candidates that all of them see. If r1c1, r1c2
// and r1c3 all see r1c7 (12) and r2c2 (134), they cannot hold both 1 and 2, nor all of 1, 3 and 4.

static inline unsigned all_if_peers(int cell, int other) {
    return -(unsigned)any_cell(peers_of(cell) & only_cell(other));
}

static bool exclude_in_triple(const CandidateGrid *grid, const int cells[3], Cells witnesses, Step *step) {
    unsigned own[3], allowed[3] = {0}, lists[20] = {0}, count = 0, listed = 0;
    Cells used = {0};
    for (int i = 0; i < 3; i++) own[i] = grid->candidates[cells[i]];
    EACH_CELL (witness, witnesses) {
        unsigned is_useful = !(grid->candidates[witness] & ~(own[0] | own[1] | own[2]));
        lists[count] = grid->candidates[witness];
        listed |= lists[count] & -is_useful;
        used |= only_cell(witness) & -is_useful;
        count += is_useful;
    }
    // With one witness it would be a wing or a set.
    if (count < 2) return false;
    unsigned first_sees_second = all_if_peers(cells[0], cells[1]), first_sees_third = all_if_peers(cells[0], cells[2]);
    unsigned second_sees_third = all_if_peers(cells[1], cells[2]);
    // A cell with a candidate that nothing here rules out cannot help to exclude another's, as an aligned pair would
    // have.
    int helpers = !(own[0] & ~(listed | (own[1] & first_sees_second) | (own[2] & first_sees_third))) +
                  !(own[1] & ~(listed | (own[0] & first_sees_second) | (own[2] & second_sees_third))) +
                  !(own[2] & ~(listed | (own[0] & first_sees_third) | (own[1] & second_sees_third)));
    if (helpers < 2) return false;
    EACH_DIGIT (x, own[0])
        EACH_DIGIT (y, own[1] & ~(1U << x & first_sees_second)) {
            unsigned left = own[2] & ~(1U << x & first_sees_third) & ~(1U << y & second_sees_third);
            for (unsigned i = 0; i < count; i++) {
                unsigned rest = lists[i] & ~(1U << x | 1U << y);
                left &= !rest ? 0 : rest & (rest - 1) ? ALL_DIGITS : ~rest;
            }
            allowed[0] |= (unsigned)(left != 0) << x;
            allowed[1] |= (unsigned)(left != 0) << y;
            allowed[2] |= left;
        }
    if (!((own[0] ^ allowed[0]) | (own[1] ^ allowed[1]) | (own[2] ^ allowed[2]))) return false;
    Cells triple = only_cell(cells[0]) | only_cell(cells[1]) | only_cell(cells[2]);
    for (int i = 0; i < 3; i++) step_remove(step, grid, only_cell(cells[i]), ~allowed[i]);
    step_mark(step, grid, triple | used, ALL_DIGITS);
    return step_say(step, "With any of these, each way to fill %C would repeat a digit, or leave none for one of %C.",
                    &triple, &used);
}

// Within one house, the naked and hidden sets have done all that this could.
static bool lie_in_one_house(const Cells houses[HOUSES], int cell, Cells cells) {
    bool is_within = false;
    for (int kind = 0; kind < 3; kind++) is_within |= !any_cell(cells & ~houses[HOUSES_OF[cell].houses[kind]]);
    return is_within;
}

// For up to three digits. The last of `with_digit` is all open cells, and stands in for those that are lacking.
static inline Cells cells_with_all(const Cells with_digit[DIGITS + 1], unsigned digits) {
    Cells cells = with_digit[DIGITS];
    for (int i = 0; i < 3; i++, digits &= digits - 1) cells &= with_digit[__builtin_ctz(digits | 1U << DIGITS)];
    return cells;
}

// What the search for triples needs to know of a grid.
typedef struct {
    Cells open, pairs, small; // with any candidates, with two, and with two or three
    Cells houses[HOUSES], with_digit[DIGITS + 1];
    Cells sharing[CELLS]; // the cells that have a candidate in common with each
} TripleSearch;

static void start_triples(TripleSearch *search, const CandidateGrid *grid) {
    search->open = cells_open(grid);
    search->pairs = cells_with(grid, 2);
    search->small = search->pairs | cells_with(grid, 3);
    for (int house = 0; house < HOUSES; house++) search->houses[house] = cells_at(house, grid->open[house]);
    for (int d = 0; d <= DIGITS; d++) search->with_digit[d] = d < DIGITS ? (Cells){0} : search->open;
    EACH_CELL (cell, search->open)
        EACH_DIGIT (d, grid->candidates[cell]) search->with_digit[d] |= only_cell(cell);
    EACH_CELL (cell, search->open) {
        search->sharing[cell] = (Cells){0};
        EACH_DIGIT (d, grid->candidates[cell]) search->sharing[cell] |= search->with_digit[d];
    }
}

// The cells with which the two could empty two witnesses, not all in one house. To empty one, as many of the three as
// it has candidates must share one with it, and they must have all its candidates between them.
static Cells find_thirds(const TripleSearch *search, const CandidateGrid *grid, int first, int second, Cells shared) {
    Cells one = search->sharing[first], other = search->sharing[second], both = one & other;
    Cells witnesses = shared & (both | (search->pairs & (one | other))), see_one = {0}, see_two = {0};
    if (!has_two_cells(witnesses)) return see_two;
    unsigned in_pair = grid->candidates[first] | grid->candidates[second];
    EACH_CELL (witness, witnesses) {
        uint32_t needs_third = !any_cell(both & search->pairs & only_cell(witness));
        Cells thirds = peers_of(witness) & (search->sharing[witness] | (needs_third - 1)) &
                       cells_with_all(search->with_digit, grid->candidates[witness] & ~in_pair);
        see_two |= see_one & thirds;
        see_one |= thirds;
    }
    Cells pair = only_cell(first) | only_cell(second);
    for (int kind = 0; kind < 3; kind++) {
        Cells house = search->houses[HOUSES_OF[first].houses[kind]];
        see_two &= ~(house & ((uint32_t)any_cell((pair | witnesses) & ~house) - 1));
    }
    return see_two & ~pair;
}

// The scale asks that one of the three has at most three candidates and sees another, and that they share two
// witnesses.
bool find_aligned_triple(const CandidateGrid *grid, int variant, Step *step) {
    (void)variant;
    TripleSearch search;
    start_triples(&search, grid);
    Cells untried = search.open;
    EACH_CELL (first, search.small) {
        untried ^= only_cell(first);
        EACH_CELL (second, untried & peers_of(first)) {
            Cells shared = search.small & peers_of(first) & peers_of(second);
            EACH_CELL (third, find_thirds(&search, grid, first, second, shared)) {
                Cells witnesses = shared & peers_of(third);
                if (!lie_in_one_house(search.houses, first, only_cell(second) | only_cell(third) | witnesses) &&
                    exclude_in_triple(grid, (int[]){first, second, third}, witnesses, step))
                    return true;
            }
        }
    }
    return false;
}
