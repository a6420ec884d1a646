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

// Flags the digits that have a lock in each line of a band or a stack, for eight digits at once. A line's three bits in
// `boxes` say which boxes hold its places.
static inline void flag_locks(const uint16_t places[3][DIGITS], int first_digit, bool is_claim, GroupVector locks[3]) {
    GroupVector boxes[3];
    for (int line = 0; line < 3; line++) {
        GroupVector own = load_groups(places[line] + first_digit);
        boxes[line] = (own | own >> 1 | own >> 2) & 0x49;
    }
    for (int line = 0; line < 3; line++) {
        GroupVector own = boxes[line], others = boxes[(line + 1) % 3] | boxes[(line + 2) % 3];
        GroupVector in_one_box = (GroupVector)((own & (own - 1)) == 0);
        locks[line] = (GroupVector)((is_claim ? own & others & in_one_box : own & ~others & ~in_one_box) != 0);
    }
}

// Writes for each line of that kind the digits that may have a lock in it, and returns the lines that have any.
static inline unsigned find_locked_digits(const CandidateGrid *grid, int lines, bool is_claim, unsigned digits[9]) {
    unsigned with_locks = 0;
    for (int first = 0; first < 9; first += 3) {
        GroupVector low[3], high[3];
        flag_locks(grid->places + lines + first, 0, is_claim, low);
        flag_locks(grid->places + lines + first, 1, is_claim, high);
        for (int line = 0; line < 3; line++) {
            digits[first + line] = vector_mask(low[line]) | vector_mask(high[line]) << 1;
            with_locks |= (unsigned)(digits[first + line] != 0) << (first + line);
        }
    }
    return with_locks;
}

static bool try_lock(const CandidateGrid *grid, int house, int crossing, unsigned digits, Consequence *follows,
                     Step *step) {
    EACH_DIGIT (d, digits) {
        unsigned places = grid->places[house][d];
        if (BIT_COUNT[places] > 1 && !(places & ~overlap(house, crossing)) && follows(grid, house, crossing, d, step))
            return true;
    }
    return false;
}

static bool find_pointing(const CandidateGrid *grid, int lines, Consequence *follows, Step *step) {
    unsigned digits[9], with_locks = find_locked_digits(grid, lines, false, digits);
    for (int box = 0; box < 9 && with_locks; box++)
        EACH_DIGIT (line, with_locks & 7U << 3 * (lines == FIRST_ROW ? box / 3 : box % 3))
            if (try_lock(grid, FIRST_BOX + box, lines + (int)line, digits[line], follows, step)) return true;
    return false;
}

static bool find_claim(const CandidateGrid *grid, int lines, Consequence *follows, Step *step) {
    unsigned digits[9];
    EACH_DIGIT (line, find_locked_digits(grid, lines, true, digits))
        for (int which = 0, house = lines + (int)line; which < 3; which++)
            if (try_lock(grid, house, crossing_house(house, FIRST_BOX, which), digits[line], follows, step))
                return true;
    return false;
}

static bool find_lock(const CandidateGrid *grid, bool is_claim, Consequence *follows, Step *step) {
    for (int lines = FIRST_COLUMN; lines >= FIRST_ROW; lines -= 9)
        if ((is_claim ? find_claim : find_pointing)(grid, lines, follows, step)) return true;
    return false;
}

bool find_locking(const CandidateGrid *grid, int is_claim, Step *step) {
    return find_lock(grid, is_claim, removes_candidates, step);
}
bool find_direct_locking(const CandidateGrid *grid, int is_claim, Step *step) {
    return find_lock(grid, is_claim, leaves_single, step);
}
