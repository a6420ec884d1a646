// Pointing and claiming: within one house a digit lies only where a second house crosses it, so the rest of the second
// cannot have it. The direct form is one that leaves a hidden single in a third house, of the first one's kind.
#include "logic/techniques.h"

// The places of `house` that lie in `crossing`.
static inline __attribute__((always_inline)) unsigned overlap(int house, int crossing) {
    if (house >= FIRST_BOX) return crossing < FIRST_COLUMN ? 7U << crossing % 3 * 3 : 0x49U << crossing % 3;
    return 7U << (house < FIRST_COLUMN ? crossing % 3 : (crossing - FIRST_BOX) / 3) * 3;
}

// The `which`th house of that kind to cross `house`, from 0 to 2.
static inline __attribute__((always_inline)) int crossing_house(int house, int kind, int which) {
    return house_of(kind, house_cell(house, house >= FIRST_BOX && kind == FIRST_COLUMN ? which : 3 * which));
}

typedef bool Consequence(const CandidateGrid *grid, int house, int crossing, unsigned d, Step *step);

static bool tell_lock(const CandidateGrid *grid, int house, int crossing, unsigned d, Step *step) {
    if (!step->reason) return true;
    step_mark(step, grid, cells_at(house, ALL_DIGITS), 1U << d);
    step_rest_on(step, grid, cells_at(house, ALL_DIGITS & ~overlap(house, crossing)), 1U << d);
    return step_say(step, "In %h, %d fits only in %h, so the rest of %h cannot have it.", house, 1U << d, crossing,
                    crossing);
}

static bool removes_candidates(const CandidateGrid *grid, int house, int crossing, unsigned d, Step *step) {
    unsigned outside = grid->places[crossing][d] & ~overlap(crossing, house);
    return outside && step_remove(step, grid, cells_at(crossing, outside), 1U << d) &&
           tell_lock(grid, house, crossing, d, step);
}

static bool leaves_single(const CandidateGrid *grid, int house, int crossing, unsigned d, Step *step) {
    for (int which = 0; which < 3; which++) {
        int third = crossing_house(crossing, house / 9 * 9, which);
        unsigned places = grid->places[third][d], left = places & ~overlap(third, crossing);
        if (third == house || left == places || !is_single(left)) continue;
        step->cell = house_cell(third, __builtin_ctz(left));
        step->digit = (int)d + 1;
        step_rest_on(step, grid, cells_at(third, ALL_DIGITS & ~overlap(third, crossing)), 1U << d);
        return tell_lock(grid, house, crossing, d, step) &&
               step_say(step, " In %h, that leaves only %c.", third, step->cell);
    }
    return false;
}

// The digits that have two places or more in the house, all among `inside`.
static inline unsigned digits_within(const uint16_t places[9], unsigned inside) {
    GroupVector first = load_groups(places);
    unsigned last = places[8], outside = ~inside;
    return vector_mask((GroupVector)(((first & (uint16_t)outside) == 0) & ((first & (first - 1)) != 0))) |
           (unsigned)(!(last & outside) & !!(last & (last - 1))) << 8;
}

// The digits that have a place among `chosen`.
static inline unsigned digits_in(const uint16_t places[9], unsigned chosen) {
    return vector_mask((GroupVector)((load_groups(places) & (uint16_t)chosen) != 0)) | (unsigned)!!(places[8] & chosen)
                                                                                           << 8;
}

static inline __attribute__((always_inline)) bool find_lock(const CandidateGrid *grid, bool is_claim,
                                                            Consequence *follows, Step *step) {
#pragma GCC unroll 2
    for (int lines = FIRST_COLUMN; lines >= FIRST_ROW; lines -= 9)
#pragma GCC unroll 27
        for (int i = 0; i < 27; i++) {
            int house = (is_claim ? lines : FIRST_BOX) + i / 3,
                crossing = crossing_house(house, is_claim ? FIRST_BOX : lines, i % 3);
            unsigned digits = digits_within(grid->places[house], overlap(house, crossing)) &
                              digits_in(grid->places[crossing], ~overlap(crossing, house));
            EACH_DIGIT (d, digits)
                if (follows(grid, house, crossing, d, step)) return true;
        }
    return false;
}

// Unrolled, each has its houses and masks as constants.
static bool find_pointing(const CandidateGrid *grid, Consequence *follows, Step *step) {
    return find_lock(grid, false, follows, step);
}
static bool find_claim(const CandidateGrid *grid, Consequence *follows, Step *step) {
    return find_lock(grid, true, follows, step);
}

bool find_locking(const CandidateGrid *grid, int is_claim, Step *step) {
    return (is_claim ? find_claim : find_pointing)(grid, removes_candidates, step);
}
bool find_direct_locking(const CandidateGrid *grid, int is_claim, Step *step) {
    return (is_claim ? find_claim : find_pointing)(grid, leaves_single, step);
}
