#include "support/plain_variants.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lanedoku.h"

// Those from STRICT_KROPKI on hold between all neighbours that have no mark.
enum {
    CAGE,
    SUM,
    ALL_DIFFERENT,
    DIAGONAL,
    LITTLE_KILLER,
    SANDWICH,
    ARROW,
    PILL_ARROW,
    DOUBLE_ARROW,
    THERMO,
    WHISPER,
    RENBAN,
    REGION_SUM_LINE,
    PALINDROME,
    BETWEEN,
    SAME_VALUES,
    QUAD,
    WHITE_DOT,
    BLACK_DOT,
    X,
    V,
    GREATER_THAN,
    STRICT_KROPKI,
    STRICT_WHITE_DOTS,
    STRICT_BLACK_DOTS,
    STRICT_XV,
    ANTI_CONSECUTIVE
};

static const char *const NAMES[] = {"Cage",
                                    "Sum",
                                    "AllDifferent",
                                    "Diagonal",
                                    "LittleKiller",
                                    "Sandwich",
                                    "Arrow",
                                    "PillArrow",
                                    "DoubleArrow",
                                    "Thermo",
                                    "Whisper",
                                    "Renban",
                                    "RegionSumLine",
                                    "Palindrome",
                                    "Between",
                                    "SameValues",
                                    "Quad",
                                    "WhiteDot",
                                    "BlackDot",
                                    "X",
                                    "V",
                                    "GreaterThan",
                                    "StrictKropki",
                                    "StrictWhiteDots",
                                    "StrictBlackDots",
                                    "StrictXV",
                                    "AntiConsecutive"};
const int PLAIN_KINDS = sizeof NAMES / sizeof *NAMES;

const char *plain_kind_name(int kind) { return NAMES[kind]; }

// ---- The rules. `d` has the digits of a rule's `n` cells.

static int sum_of(const int *d, int from, int to) {
    int sum = 0;
    for (int i = from; i < to; i++) sum += d[i];
    return sum;
}

static int times_in(const int *d, int n, int digit) {
    int times = 0;
    for (int i = 0; i < n; i++) times += d[i] == digit;
    return times;
}

static bool are_distinct(const int *d, int n) {
    for (int i = 0; i < n; i++)
        if (times_in(d, n, d[i]) > 1) return false;
    return true;
}

static int sandwich_of(const int *d, int n) {
    int low = 0, high = 0;
    for (int i = 0; i < n; i++) {
        if (d[i] == 1) low = i;
        if (d[i] == n) high = i;
    }
    return low < high ? sum_of(d, low + 1, high) : sum_of(d, high + 1, low);
}

static bool has_equal_segments(const PlainVariant *puzzle, const PlainRule *rule, const int *d) {
    int first_sum = 0;
    for (int start = 0, end; start < rule->count; start = end) {
        for (end = start;
             end < rule->count && puzzle->regions[rule->cells[end]] == puzzle->regions[rule->cells[start]];)
            end++;
        if (!start) first_sum = sum_of(d, start, end);
        if (sum_of(d, start, end) != first_sum) return false;
    }
    return true;
}

static bool holds_at(const PlainRule *rule, const int *d, int n, int i) {
    switch (rule->kind) {
    case THERMO: return !i || d[i] > d[i - 1];
    case WHISPER: return !i || abs(d[i] - d[i - 1]) >= rule->number;
    case PALINDROME: return d[i] == d[n - 1 - i];
    case SAME_VALUES: return d[i] == d[0];
    case BETWEEN: return !i || i == n - 1 || (d[0] < d[i] && d[i] < d[n - 1]) || (d[0] > d[i] && d[i] > d[n - 1]);
    case QUAD:
        return i >= rule->number ||
               times_in(d, n, rule->values[i]) >= times_in(rule->values, rule->number, rule->values[i]);
    default: { // In a renban only the highest digit lacks its successor.
        bool is_highest = true;
        for (int j = 0; j < n; j++) is_highest &= d[j] <= d[i];
        return times_in(d, n, d[i]) == 1 && (is_highest || times_in(d, n, d[i] + 1));
    }
    }
}

static bool holds(const PlainVariant *puzzle, const PlainRule *rule, const uint8_t *grid) {
    int d[16] = {0}, n = rule->count;
    for (int i = 0; i < n; i++) d[i] = grid[rule->cells[i]];
    switch (rule->kind) {
    case CAGE: return are_distinct(d, n) && (!rule->number || sum_of(d, 0, n) == rule->number);
    case SUM:
    case LITTLE_KILLER: return sum_of(d, 0, n) == rule->number;
    case ALL_DIFFERENT:
    case DIAGONAL: return are_distinct(d, n);
    case SANDWICH: return sandwich_of(d, n) == rule->number;
    case ARROW: return d[0] == sum_of(d, 1, n);
    case PILL_ARROW: return d[1] < 10 && 10 * d[0] + d[1] == sum_of(d, 2, n);
    case DOUBLE_ARROW: return d[0] + d[n - 1] == sum_of(d, 1, n - 1);
    case REGION_SUM_LINE: return has_equal_segments(puzzle, rule, d);
    case WHITE_DOT: return abs(d[0] - d[1]) == 1;
    case BLACK_DOT: return d[0] == 2 * d[1] || d[1] == 2 * d[0];
    case X: return d[0] + d[1] == 10;
    case V: return d[0] + d[1] == 5;
    case GREATER_THAN: return d[0] > d[1];
    default:
        for (int i = 0; i < n; i++)
            if (!holds_at(rule, d, n, i)) return false;
        return true;
    }
}

static bool has_mark(const PlainVariant *puzzle, int a, int b, int kind, int other_kind) {
    for (const PlainRule *rule = puzzle->rules; rule < puzzle->rules + puzzle->rule_count; rule++)
        if ((rule->kind == kind || rule->kind == other_kind) && times_in(rule->cells, 2, a) &&
            times_in(rule->cells, 2, b))
            return true;
    return false;
}

static bool neighbours_obey(const PlainVariant *puzzle, int kind, const uint8_t *grid, int a, int b) {
    int x = grid[a], y = grid[b];
    bool is_white = abs(x - y) == 1, is_black = x == 2 * y || y == 2 * x;
    if (kind == ANTI_CONSECUTIVE) return !is_white;
    if (kind == STRICT_XV) return (x + y != 5 && x + y != 10) || has_mark(puzzle, a, b, X, V);
    return !((is_white && kind != STRICT_BLACK_DOTS) || (is_black && kind != STRICT_WHITE_DOTS)) ||
           has_mark(puzzle, a, b, WHITE_DOT, BLACK_DOT);
}

// Checks all that the cell completes, given that the cells before it are filled.
static bool obeys_up_to(const PlainVariant *puzzle, const uint8_t *grid, int cell) {
    int size = puzzle->size;
    if (!(puzzle->candidates[cell] >> (grid[cell] - 1) & 1)) return false;
    for (int other = 0; other < size * size; other++) {
        bool is_same = other < cell ? grid[other] == grid[cell] : puzzle->candidates[other] == 1U << (grid[cell] - 1);
        if (is_same && puzzle->differ[cell][other]) return false;
    }
    for (const PlainRule *rule = puzzle->rules; rule < puzzle->rules + puzzle->rule_count; rule++) {
        int last = -1;
        for (int i = 0; i < rule->count; i++) last = rule->cells[i] > last ? rule->cells[i] : last;
        if (last == cell && !holds(puzzle, rule, grid)) return false;
        if (rule->kind < STRICT_KROPKI) continue;
        if (cell % size && !neighbours_obey(puzzle, rule->kind, grid, cell - 1, cell)) return false;
        if (cell >= size && !neighbours_obey(puzzle, rule->kind, grid, cell - size, cell)) return false;
    }
    return true;
}

bool plain_obeys(const PlainVariant *puzzle, const uint8_t *grid) {
    for (int cell = 0; cell < puzzle->size * puzzle->size; cell++)
        if (grid[cell] < 1 || grid[cell] > puzzle->size || !obeys_up_to(puzzle, grid, cell)) return false;
    return true;
}

static void enumerate(const PlainVariant *puzzle, uint8_t *grid, int cell, uint16_t *possible, uint64_t *count) {
    if (cell == puzzle->size * puzzle->size) {
        ++*count;
        while (cell--) possible[cell] |= (uint16_t)(1U << (grid[cell] - 1));
        return;
    }
    for (grid[cell] = 1; grid[cell] <= puzzle->size && *count < PLAIN_LIMIT; grid[cell]++)
        if (obeys_up_to(puzzle, grid, cell)) enumerate(puzzle, grid, cell + 1, possible, count);
}

uint64_t plain_count(const PlainVariant *puzzle, uint16_t possible[PLAIN_CELLS]) {
    uint8_t grid[PLAIN_CELLS] = {0};
    uint64_t count = 0;
    memset(possible, 0, PLAIN_CELLS * sizeof *possible);
    enumerate(puzzle, grid, 0, possible, &count);
    return count;
}

// ---- Drawing a puzzle

static int below(Random *random, int bound) { return (int)random_below(random, (unsigned)bound); }

__attribute__((format(printf, 2, 3))) static void say(PlainVariant *puzzle, const char *format, ...) {
    size_t size = strlen(puzzle->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(puzzle->text + size, sizeof puzzle->text - size, format, arguments);
    va_end(arguments);
}

static void say_cell(PlainVariant *puzzle, int cell) {
    static const char names[] = "123456789abcdefg";
    say(puzzle, "~R%cC%c", names[cell / puzzle->size], names[cell % puzzle->size]);
}

// Shifted rows with their digits renamed. Swapping cells of one digit between two regions keeps the grid right.
static void draw_grid(PlainVariant *puzzle, Random *random) {
    int size = puzzle->size, high = 1, style = below(random, 6);
    for (int rows = 2; rows * rows <= size; rows++) high = size % rows ? high : rows;
    if (high < 1 || size / high < 1) abort();
    uint8_t names[16], shifts[16];
    random_order(random, names, (unsigned)size);
    random_order(random, shifts, (unsigned)(size / high));
    bool is_latin = style == 0, is_jigsaw = !is_latin && (style == 1 || high == 1);
    for (int cell = 0; cell < size * size; cell++) {
        int row = cell / size, column = cell % size;
        puzzle->grid[cell] = 1 + names[(column + row % high * (size / high) + shifts[row / high]) % size];
        puzzle->regions[cell] = is_latin ? -1 : row / high * high + column / (size / high);
    }
    for (int turn = 0; is_jigsaw && turn < 10 * size; turn++) {
        int a = below(random, size * size), b = below(random, size * size), region = puzzle->regions[a];
        if (puzzle->grid[a] != puzzle->grid[b]) continue;
        puzzle->regions[a] = puzzle->regions[b];
        puzzle->regions[b] = region;
    }
    say(puzzle, ".Shape~%dx%d%s%s", size, size, is_latin || is_jigsaw ? ".NoBoxes" : "", is_jigsaw ? ".Jigsaw~" : "");
    for (int cell = 0; is_jigsaw && cell < size * size; cell++) say(puzzle, "%c", 'a' + puzzle->regions[cell]);
}

// A rule of moves is added where the grid happens to obey it.
static void draw_houses(PlainVariant *puzzle, Random *random) {
    int size = puzzle->size, area = 1 + below(random, 2);
    bool obeys_move = true;
    for (int pass = 0; pass < 2; pass++)
        for (int a = 0; a < size * size; a++)
            for (int b = 0; b < size * size; b++) {
                int rows = abs(a / size - b / size), columns = abs(a % size - b % size);
                obeys_move &= rows * columns != area || puzzle->grid[a] != puzzle->grid[b];
                bool shares_region = puzzle->regions[a] >= 0 && puzzle->regions[a] == puzzle->regions[b];
                puzzle->differ[a][b] =
                    a != b && (!rows || !columns || shares_region || (obeys_move && rows * columns == area));
            }
    if (obeys_move) say(puzzle, area == 1 ? ".AntiKing" : ".AntiKnight");
}

static void draw_slant(const PlainVariant *puzzle, PlainRule *rule, int row, int column, int down, int right) {
    for (int size = puzzle->size; row >= 0 && row < size && column >= 0 && column < size; row += down, column += right)
        rule->cells[rule->count++] = row * size + column;
}

// Only sums and arrows may come back to a cell.
static void draw_path(const PlainVariant *puzzle, PlainRule *rule, int length, const bool *is_taken, Random *random) {
    int size = puzzle->size;
    bool may_repeat = rule->kind == SUM || rule->kind == ARROW || rule->kind == DOUBLE_ARROW;
    for (int tries = 0; rule->count < length && tries < 100; tries++) {
        int last = rule->cells[rule->count - 1];
        int row = last / size + below(random, 3) - 1, column = last % size + below(random, 3) - 1,
            cell = row * size + column;
        if (row < 0 || row >= size || column < 0 || column >= size || (is_taken && is_taken[cell])) continue;
        if (rule->kind >= WHITE_DOT && (row != last / size) == (column != last % size)) continue;
        if (may_repeat || !times_in(rule->cells, rule->count, cell)) rule->cells[rule->count++] = cell;
    }
}

static PlainRule draw_rule(const PlainVariant *puzzle, int kind, Random *random) {
    int size = puzzle->size, last = size - 1, line = 1 + below(random, size - 2), side = below(random, 4), d[16];
    PlainRule rule = {.kind = kind};
    if (kind == DIAGONAL) draw_slant(puzzle, &rule, side % 2 ? last : 0, 0, side % 2 ? -1 : 1, 1);
    else if (kind == SANDWICH)
        draw_slant(puzzle, &rule, side % 2 ? line : 0, side % 2 ? 0 : line, !(side % 2), side % 2);
    else if (kind == LITTLE_KILLER && side < 2)
        draw_slant(puzzle, &rule, side ? line : line - 1, side ? last : 0, side ? -1 : 1, side ? -1 : 1);
    else if (kind == LITTLE_KILLER)
        draw_slant(puzzle, &rule, side == 2 ? 0 : last, side == 2 ? line + 1 : line, side == 2 ? 1 : -1,
                   side == 2 ? -1 : 1);
    else if (kind == QUAD) {
        int first = below(random, last) * size + below(random, last);
        rule = (PlainRule){kind, 1 + side, 4, .cells = {first, first + 1, first + size, first + size + 1}};
        for (int i = 0; i < 4; i++) rule.values[i] = puzzle->grid[rule.cells[below(random, 4)]];
    } else {
        rule.cells[rule.count++] = below(random, size * (kind == PILL_ARROW ? last : size));
        if (kind == PILL_ARROW) rule.cells[rule.count++] = rule.cells[0] + size;
        draw_path(puzzle, &rule,
                  kind >= WHITE_DOT ? 2 : (kind == PILL_ARROW || kind == DOUBLE_ARROW ? 3 : 2) + below(random, 5), NULL,
                  random);
    }
    for (int i = 0; i < rule.count; i++) d[i] = puzzle->grid[rule.cells[i]];
    if (kind == SUM || kind == LITTLE_KILLER || (kind == CAGE && side)) rule.number = sum_of(d, 0, rule.count);
    if (kind == SANDWICH) rule.number = sandwich_of(d, rule.count);
    if (kind == WHISPER) rule.number = 1 + below(random, size / 2 + 1);
    return rule;
}

static void add_rule(PlainVariant *puzzle, PlainRule rule) {
    int kind = rule.kind, size = puzzle->size;
    if (puzzle->rule_count == PLAIN_RULES) return;
    puzzle->rules[puzzle->rule_count++] = rule;
    say(puzzle, ".%s", NAMES[kind]);
    if (kind == CAGE || kind == SUM || kind == LITTLE_KILLER || kind == SANDWICH || kind == WHISPER)
        say(puzzle, "~%d", rule.number);
    if (kind == PILL_ARROW || kind == SAME_VALUES) say(puzzle, "~%d", kind == PILL_ARROW ? 2 : rule.count);
    if (kind == DIAGONAL) say(puzzle, rule.cells[0] ? "~1" : "~-1");
    else if (kind == SANDWICH)
        say(puzzle, rule.cells[0] % size ? "~C%d" : "~R%d", 1 + rule.cells[0] % size + rule.cells[0] / size);
    else
        for (int i = 0; i < (kind == QUAD || kind == LITTLE_KILLER ? 1 : rule.count); i++)
            say_cell(puzzle, rule.cells[i]);
    for (int i = 0; kind == QUAD && i < rule.number; i++) say(puzzle, "~%d", rule.values[i]);
}

// It marks the pairs that the grid needs marked.
static void add_strict_rule(PlainVariant *puzzle, int kind) {
    int size = puzzle->size;
    for (int a = 0; a < size * size && kind != ANTI_CONSECUTIVE; a++)
        for (int step = 1; step <= size; step += size - 1) {
            if (a + step >= size * size || (step == 1 && a % size == size - 1)) continue;
            for (int mark = kind == STRICT_XV ? X : WHITE_DOT, end = mark + 2; mark < end; mark++) {
                PlainRule rule = {mark, 0, 2, .cells = {a, a + step}};
                if (holds(puzzle, &rule, puzzle->grid) && !neighbours_obey(puzzle, kind, puzzle->grid, a, a + step))
                    add_rule(puzzle, rule);
            }
        }
    add_rule(puzzle, (PlainRule){.kind = kind});
}

static void add_some_rule(PlainVariant *puzzle, int kind, Random *random) {
    if (kind >= STRICT_KROPKI) return add_strict_rule(puzzle, kind);
    bool must_hold = below(random, 16);
    for (int tries = 0; tries < 300; tries++) {
        PlainRule rule = draw_rule(puzzle, kind, random);
        if (rule.count < (kind == PILL_ARROW || kind == DOUBLE_ARROW ? 3 : 2) ||
            (must_hold && !holds(puzzle, &rule, puzzle->grid)))
            continue;
        return add_rule(puzzle, rule);
    }
}

// A few cells stay uncaged, and a few sums are wrong.
static void add_killer_cages(PlainVariant *puzzle, Random *random) {
    bool is_taken[PLAIN_CELLS] = {0};
    for (int cell = 0; cell < puzzle->size * puzzle->size; cell++) {
        if (is_taken[cell] || !below(random, 12)) continue;
        PlainRule rule = {CAGE, 0, 1, .cells = {cell}};
        draw_path(puzzle, &rule, 2 + below(random, 5), is_taken, random);
        while (!holds(puzzle, &rule, puzzle->grid)) rule.count--;
        for (int i = 0; i < rule.count; i++) is_taken[rule.cells[i]] = true, rule.number += puzzle->grid[rule.cells[i]];
        rule.number += !below(random, 20 * puzzle->size);
        add_rule(puzzle, rule);
    }
}

static void add_clues(PlainVariant *puzzle, Random *random) {
    int size = puzzle->size,
        most_blanks = size == 4   ? 16
                      : size <= 6 ? 24
                                  : 40,
        blanks = most_blanks - below(random, 6);
    uint8_t order[PLAIN_CELLS];
    random_order(random, order, (unsigned)(size * size));
    for (int i = 0; i < size * size; i++) {
        unsigned all = (1U << size) - 1, clue = 1U << (puzzle->grid[order[i]] - 1);
        unsigned digits = i >= blanks ? clue : below(random, 12) ? all : clue | (all & (unsigned)random_next(random));
        puzzle->candidates[order[i]] = (uint16_t)digits;
        if (digits == all) continue;
        say(puzzle, ".");
        say_cell(puzzle, order[i]);
        for (int digit = 1; digit <= size; digit++)
            if (digits >> (digit - 1) & 1) say(puzzle, "_%d", digit);
    }
}

static bool has_consecutive_neighbours(const PlainVariant *puzzle) {
    for (int size = puzzle->size, cell = 1; cell < size * size; cell++)
        if ((cell % size && abs(puzzle->grid[cell] - puzzle->grid[cell - 1]) == 1) ||
            (cell >= size && abs(puzzle->grid[cell] - puzzle->grid[cell - size]) == 1))
            return true;
    return false;
}

void plain_draw(PlainVariant *puzzle, int size, int kind, Random *random) {
    puzzle->size = size;
    puzzle->rule_count = 0;
    for (int tries = 0; !tries || (kind == ANTI_CONSECUTIVE && tries < 500 && has_consecutive_neighbours(puzzle));
         tries++) {
        puzzle->text[0] = 0;
        draw_grid(puzzle, random);
    }
    draw_houses(puzzle, random);
    if (kind == PLAIN_KINDS) add_killer_cages(puzzle, random);
    else
        for (int left = kind >= STRICT_KROPKI ? 1 : 1 + below(random, kind < 0 ? 2 * size : 3); left; left--)
            add_some_rule(puzzle, kind < 0 ? below(random, below(random, 8) ? STRICT_KROPKI : ANTI_CONSECUTIVE) : kind,
                          random);
    add_clues(puzzle, random);
}

// ---- The comparison

typedef struct {
    const PlainVariant *puzzle;
    uint64_t count, wrong;
} Visits;

static int visit(void *context, const void *solution) {
    Visits *visits = context;
    visits->count++;
    visits->wrong += !plain_obeys(visits->puzzle, solution);
    return 0;
}

// The grid that the puzzle was made from, and some that have two digits or two rows exchanged.
static const char *compare_judgements(const PlainVariant *puzzle, const lanedoku_variant *variant, Random *random) {
    int size = puzzle->size;
    for (int turn = 0; turn < 4; turn++) {
        uint8_t grid[PLAIN_CELLS], fit;
        int a = 1 + below(random, size), b = turn ? 1 + below(random, size) : a;
        for (int cell = 0; cell < size * size; cell++) {
            int digit = puzzle->grid[turn == 3 && cell < 2 * size ? (cell + size) % (2 * size) : cell];
            grid[cell] = (uint8_t)(digit == a ? b : digit == b ? a : digit);
        }
        if (lanedoku_variant_verify_batch(NULL, 1, &variant, grid, 0, &fit) || !fit != plain_obeys(puzzle, grid))
            return "a grid is misjudged";
    }
    return NULL;
}

static const char *compare_solutions(const PlainVariant *puzzle, const lanedoku_options *options,
                                     const lanedoku_variant *variant, uint64_t count, const uint16_t *possible) {
    Visits visits = {.puzzle = puzzle};
    uint16_t found[PLAIN_CELLS], legal[PLAIN_CELLS];
    if (lanedoku_variant_solutions(options, variant, PLAIN_LIMIT, visit, &visits, NULL) || visits.wrong)
        return "a solution is wrong";
    if (visits.count != count) return "the count differs";
    if (count == PLAIN_LIMIT) return NULL;
    if (lanedoku_variant_candidates_batch(options, 1, &variant, 0, found, 0, NULL) ||
        lanedoku_variant_candidates_batch(options, 1, &variant, 1, legal, 0, NULL))
        return "finding candidates failed";
    for (int cell = 0; cell < puzzle->size * puzzle->size; cell++)
        if (found[cell] != possible[cell] || possible[cell] & ~legal[cell]) return "the candidates differ";
    return NULL;
}

// Constraint text holds every rule.
static const char *compare_written(const lanedoku_options *options, const lanedoku_variant *variant,
                                   lanedoku_variant_format format, uint64_t count) {
    char text[1 << 15];
    size_t length;
    lanedoku_variant *again = NULL;
    uint64_t count_again = 0;
    if (lanedoku_variant_write(variant, format, text, sizeof text, &length, NULL))
        return format ? NULL : "it cannot be written";
    bool has_failed =
        lanedoku_variant_new(text, length, NULL, &again, NULL) ||
        lanedoku_variant_count_batch(options, 1, (const lanedoku_variant *[]){again}, PLAIN_LIMIT, &count_again, NULL);
    lanedoku_variant_free(again);
    return has_failed || count_again != count ? (format ? "its link is another puzzle" : "its text is another puzzle")
                                              : NULL;
}

const char *plain_compare(const PlainVariant *puzzle, const char *kernel, int threads, Random *random,
                          uint64_t *count) {
    uint16_t possible[PLAIN_CELLS];
    lanedoku_variant *variant;
    *count = plain_count(puzzle, possible);
    if (lanedoku_variant_new(puzzle->text, strlen(puzzle->text), NULL, &variant, NULL)) return "it is refused";
    lanedoku_options *options = lanedoku_options_new();
    lanedoku_options_set_threads(options, threads);
    lanedoku_options_set_kernel(options, kernel);
    const char *fault = compare_solutions(puzzle, options, variant, *count, possible);
    if (!fault) fault = compare_judgements(puzzle, variant, random);
    if (!fault) fault = compare_written(options, variant, LANEDOKU_FORMAT_CONSTRAINTS, *count);
    if (!fault) fault = compare_written(options, variant, LANEDOKU_FORMAT_F_PUZZLES, *count);
    lanedoku_options_free(options);
    lanedoku_variant_free(variant);
    return fault;
}
