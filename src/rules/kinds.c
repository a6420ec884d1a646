#include "rules/kinds.h"

#include <stdlib.h>

enum { BASE = 32 }; // A state may hold a digit in its lowest bits, and another number above it.

static bool is_last(const Form *form, int place) { return place == form->count - 1; }

// Whether that many digits could add up to the total.
static bool can_make(const Form *form, int digits, int total) {
    return total >= digits && total <= digits * form->size;
}

static int places_after(const Form *form, int place) { return form->count - 1 - place; }

// ---- Sums

int32_t step_sum(const Form *form, int place, int32_t state, int digit) {
    return can_make(form, places_after(form, place), form->numbers[0] - state - digit) ? state + digit : REJECT;
}

// The state is what the rest of the shaft must add up to. The circle is a number of one or more digits.
static int32_t step_arrow(const Form *form, int place, int32_t state, int digit) {
    int circle = form->numbers[0] ? form->numbers[0] : 1;
    if (place < circle) return place && digit > 9 ? REJECT : 10 * state + digit;
    return can_make(form, places_after(form, place), state - digit) ? state - digit : REJECT;
}

static int32_t step_double_arrow(const Form *form, int place, int32_t state, int digit) {
    if (is_last(form, place)) return state + digit ? REJECT : 0;
    return !place ? digit : state - digit < -form->size ? REJECT : state - digit;
}

// The state is 0 before the first crust, then 1 more than the sum so far, and -1 after the second crust.
static int32_t step_sandwich(const Form *form, int place, int32_t state, int digit) {
    int full = form->numbers[0] + 1;
    if (digit == 1 || digit == form->size) state = !state ? 1 : state == full ? -1 : REJECT;
    else if (state > 0) state = state + digit <= full ? state + digit : REJECT;
    return is_last(form, place) && state != -1 ? REJECT : state;
}

// The state has the sum of the first segment, once that has ended, above the sum of the present one.
static int32_t step_region_sum(const Form *form, int place, int32_t state, int digit) {
    enum { SUMS = 1 << 13 };
    int target = state / SUMS, sum = state % SUMS + digit;
    bool ends_segment = is_last(form, place) || form->places[place + 1].mark;
    if (target && (ends_segment ? sum != target : sum >= target)) return REJECT;
    return ends_segment ? sum * SUMS : target * SUMS + sum;
}

// ---- Other lines and sets

static int32_t step_thermo(const Form *form, int place, int32_t state, int digit) {
    return digit > state && digit + places_after(form, place) <= form->size ? digit : REJECT;
}

// Distinct digits are consecutive if the highest and the lowest are close enough.
static int32_t step_renban(const Form *form, int place, int32_t state, int digit) {
    int low = place && state % BASE < digit ? state % BASE : digit, high = state / BASE > digit ? state / BASE : digit;
    return high - low < form->count ? high * BASE + low : REJECT;
}

// The state has the digit farthest from the first circle's so far, above that one.
static int32_t step_between(const Form *form, int place, int32_t state, int digit) {
    if (!place) return digit * BASE + digit;
    int first = state % BASE, farthest = state / BASE;
    if (is_last(form, place)) return place == 1 || (digit - farthest) * (farthest - first) > 0 ? 0 : REJECT;
    if (digit == first || (digit - first) * (farthest - first) < 0) return REJECT;
    return abs(digit - first) > abs(farthest - first) ? digit * BASE + first : state;
}

// The state has a bit for each number that has been seen.
static int32_t step_quad(const Form *form, int place, int32_t state, int digit) {
    int wanted = 0, matching = 0;
    for (int i = 0; i < RULE_NUMBERS; i++) {
        wanted |= (form->numbers[i] > 0) << i;
        matching |= (form->numbers[i] == digit) << i;
    }
    matching &= ~state;
    state |= matching & -matching;
    return is_last(form, place) && state != wanted ? REJECT : state;
}

// ---- Pairs of cells. Their digits are a and b, and the rule's number is n.

#define PAIR(name, condition)                                                                                          \
    static int32_t name(const Form *form, int place, int32_t a, int b) {                                               \
        int n = form->numbers[0];                                                                                      \
        (void)n;                                                                                                       \
        return !place ? b : (condition) ? 0 : REJECT;                                                                  \
    }

PAIR(step_equal, a == b)
PAIR(step_greater, a > b)
PAIR(step_whisper, abs(a - b) >= n)
PAIR(step_difference, abs(a - b) == n)
PAIR(step_ratio, a == n * b || b == n * a)
PAIR(step_no_difference, abs(a - b) != 1)
PAIR(step_no_ratio, (a != n * b && b != n * a))
PAIR(step_no_dot, abs(a - b) != 1 && a != 2 * b && b != 2 * a)
PAIR(step_no_xv, a + b != 5 && a + b != 10)

// ---- The table

enum { BLACK = 0, WHITE = 0xffffff, GREY = 0xc8c8c8, GREEN = 0x90dc90, PURPLE = 0xe0b0f4, BLUE = 0x98ccf8 };
enum { DOTS = 1 << KIND_WHITE_DOT | 1 << KIND_BLACK_DOT };

#define DRAWN(as, in) .drawing = LANEDOKU_DRAWING_##as, .colour = (in)
#define NUMBER(usual) .has_number = true, .usual_number = (usual)

// clang-format off
const RuleKind RULE_KINDS[] = {
    [KIND_CAGE] = {"Cage", "killercage", step_sum, SYNTAX_CELLS, DRAWN(CAGE, BLACK), NUMBER(0), .is_distinct = true,
        .caption = "Digits in a dashed cage differ, and add up to its number."},
    [KIND_SUM] = {"Sum", NULL, step_sum, SYNTAX_CELLS, DRAWN(CAGE, BLUE), NUMBER(0), .tag = "+",
        .caption = "Digits in a cage marked + add up to its number, and may repeat."},
    [KIND_ALL_DIFFERENT] = {"AllDifferent", "extraregion", NULL, SYNTAX_CELLS, DRAWN(SHADING, GREY),
        .is_distinct = true,
        .caption = "Shaded cells with the same letter differ."},
    [KIND_DIAGONAL] = {"Diagonal", NULL, NULL, SYNTAX_DIAGONAL, DRAWN(LINE, BLACK), .is_distinct = true,
        .caption = "Nothing repeats on a long diagonal that has a line."},
    [KIND_LITTLE_KILLER] = {"LittleKiller", "littlekillersum", step_sum, SYNTAX_SLANT, DRAWN(OUTSIDE_ARROW, BLACK),
        NUMBER(0),
        .caption = "A number with an arrow is the sum of its diagonal."},
    [KIND_SANDWICH] = {"Sandwich", "sandwichsum", step_sandwich, SYNTAX_LINE, DRAWN(OUTSIDE, BLACK), NUMBER(0),
        .caption = "A number beside a row or a column is the sum of the digits between its lowest and its highest."},
    [KIND_ARROW] = {"Arrow", "arrow", step_arrow, SYNTAX_CELLS, DRAWN(ARROW, GREY), .fewest_cells = 2,
        .caption = "The digit in a ring is the sum of those on its arrow."},
    [KIND_PILL_ARROW] = {"PillArrow", "arrow", step_arrow, SYNTAX_CELLS, DRAWN(ARROW, GREY), NUMBER(0),
        .fewest_cells = 3,
        .caption = "The digits in a long ring, read as one number, are the sum of those on its arrow."},
    [KIND_DOUBLE_ARROW] = {"DoubleArrow", "doublearrow", step_double_arrow, SYNTAX_CELLS, DRAWN(RINGED_LINE, PURPLE),
        .fewest_cells = 3, .tag = "D",
        .caption = "The two rings of a line marked D add up to the same as the digits between them."},
    [KIND_THERMO] = {"Thermo", "thermometer", step_thermo, SYNTAX_CELLS, DRAWN(THERMOMETER, GREY),
        .caption = "Digits rise along a thermometer, from its bulb."},
    [KIND_WHISPER] = {"Whisper", "whispers", step_whisper, SYNTAX_CELLS, DRAWN(LINE, GREEN), SCOPE_LINKS, NUMBER(5), .tag = "W",
        .caption = "Neighbours on a line marked W differ by at least its number."},
    [KIND_RENBAN] = {"Renban", "renban", step_renban, SYNTAX_CELLS, DRAWN(LINE, PURPLE), .is_distinct = true, .tag = "R",
        .caption = "A line marked R holds consecutive digits, in any order."},
    [KIND_REGION_SUM_LINE] = {"RegionSumLine", "regionsumline", step_region_sum, SYNTAX_CELLS, DRAWN(LINE, BLUE), .tag = "S",
        .caption = "A line marked S has the same sum on each stretch between thick lines."},
    [KIND_PALINDROME] = {"Palindrome", "palindrome", step_equal, SYNTAX_CELLS, DRAWN(LINE, GREY), SCOPE_MIRRORS, .tag = "P",
        .caption = "A line marked P reads the same from both ends."},
    [KIND_BETWEEN] = {"Between", "betweenline", step_between, SYNTAX_CELLS, DRAWN(RINGED_LINE, GREY),
        .fewest_cells = 2, .tag = "B",
        .caption = "Digits on a line marked B lie strictly between those in its two rings."},
    [KIND_WHITE_DOT] = {"WhiteDot", "difference", step_difference, SYNTAX_TOUCHING, DRAWN(DOT, WHITE), NUMBER(1),
        .caption = "Digits at a white dot differ by 1, or by the number in it."},
    [KIND_BLACK_DOT] = {"BlackDot", "ratio", step_ratio, SYNTAX_TOUCHING, DRAWN(DOT, BLACK), NUMBER(2),
        .caption = "At a black dot, one digit is the other times 2, or times the number in it."},
    [KIND_X] = {"X", "xv", step_sum, SYNTAX_TOUCHING, DRAWN(NAME, BLACK), .usual_number = 10,
        .caption = "Digits at an X add up to 10."},
    [KIND_V] = {"V", "xv", step_sum, SYNTAX_TOUCHING, DRAWN(NAME, BLACK), .usual_number = 5,
        .caption = "Digits at a V add up to 5."},
    [KIND_GREATER_THAN] = {"GreaterThan", NULL, step_greater, SYNTAX_TOUCHING, DRAWN(INEQUALITY, BLACK),
        .caption = "A sign between two cells points at the lower digit."},
    [KIND_SAME_VALUES] = {"SameValues", "clone", step_equal, SYNTAX_EQUAL_SET, DRAWN(LETTER, BLACK), SCOPE_LINKS, .tag = "=",
        .caption = "Cells marked = with the same letter are equal."},
    [KIND_QUAD] = {"Quad", "quadruple", step_quad, SYNTAX_CORNER, DRAWN(CORNER, BLACK),
        .caption = "The digits in a ring at a corner are among its four cells."},
    [KIND_ANTI_CONSECUTIVE] = {"AntiConsecutive", NULL, step_no_difference, .scope = SCOPE_UNMARKED,
        .caption = "Cells that share a side never differ by 1."},
    [KIND_STRICT_KROPKI] = {"StrictKropki", NULL, step_no_dot, .scope = SCOPE_UNMARKED, .exempting = DOTS,
        .caption = "Cells that share a side but no dot never differ by 1, and neither is twice the other."},
    [KIND_STRICT_WHITE_DOTS] = {"StrictWhiteDots", NULL, step_no_difference, .scope = SCOPE_UNMARKED,
        .exempting = DOTS,
        .caption = "Cells that share a side but no dot never differ by 1."},
    [KIND_STRICT_BLACK_DOTS] = {"StrictBlackDots", NULL, step_no_ratio, .scope = SCOPE_UNMARKED, NUMBER(2),
        .exempting = DOTS,
        .caption = "Of cells that share a side but no dot, neither is twice the other."},
    [KIND_STRICT_XV] = {"StrictXV", NULL, step_no_xv, .scope = SCOPE_UNMARKED, .exempting = 1 << KIND_X | 1 << KIND_V,
        .caption = "Cells that share a side but no X or V never add up to 5 or 10."},
};
// clang-format on

const int RULE_KIND_COUNT = sizeof RULE_KINDS / sizeof *RULE_KINDS;
