// The form is built a row at a time, from all arrangements that have tied for the least rows so far.
//
// Columns that have only been blank need no order yet, so one arrangement stands for all their orders. They lead their
// stack, and stacks of nothing else lead the grid. A puzzle's first rows are nearly blank, so few arrangements arise.
// Only the rows that can start with the most blanks are tried, and those are found for all rows at once.
#include "corpus/canonical.h"

#include "corpus/clued.h"
#include "corpus/orders.h"

enum { FRONTIER = 48, CROWD = 24, ALL_LINES = 0x1ff, UNNAMED = UINT8_MAX };
#define NO_ROW UINT64_MAX

typedef struct {
    uint8_t names[DIGITS + 1], next_name;
    uint8_t stack_order, column_orders[3]; // The latter are by source stack.
    uint8_t is_transposed;
    uint16_t blank; // source columns
    uint16_t unused_rows;
    uint16_t next_rows; // those that may come next
} Arrangement;

typedef struct {
    uint8_t rows[2][9][9]; // as given, and transposed
    uint16_t clued[2][9];  // the columns in which each row has a clue
    uint64_t least[9];     // the form so far: a nibble for each cell, the first highest
} RowSearch;

// The arrangements that give the least row at one level.
typedef struct {
    RowSearch *search;
    int level, count;
    bool is_crowded; // Many arrangements tied at the level before, as they do where rows have few blanks.
    Arrangement tied[FRONTIER];
} Frontier;

static void extend(RowSearch *search, int level, const Arrangement *arrangements, int count);

static void extend_frontier(Frontier *frontier) {
    if (frontier->count && frontier->level < 8)
        extend(frontier->search, frontier->level + 1, frontier->tied, frontier->count);
    frontier->count = 0;
}

INLINE unsigned in_stack(unsigned columns, int stack) { return columns >> 3 * stack & 7; }

INLINE int count_of_three(unsigned set) {
    static const uint8_t counts[8] = {0, 1, 1, 2, 1, 2, 2, 3};
    return counts[set];
}

// The stacks that have all their columns in the set.
INLINE unsigned whole_stacks(unsigned columns) {
    unsigned firsts = columns & columns >> 1 & columns >> 2 & 0111;
    return (firsts | firsts >> 2 | firsts >> 4) & 7;
}

// ---- Trying a row

// Reads the row in one order of the columns, and keeps that arrangement unless some other gives a lesser row. Returns
// how many of its stacks could still tie. Stopping early is mispredicted, and pays only where few can tie.
INLINE int offer(Frontier *frontier, const Arrangement *parent, unsigned row, unsigned stack_order,
                 const uint8_t column_orders[3], bool may_stop_early) {
    const uint8_t *cells = frontier->search->rows[parent->is_transposed][row];
    uint64_t digits = 0, *least = frontier->search->least + frontier->level, bound = *least;
    // Most of those that lose early do so at the first cell, which needs no copy.
    unsigned first = parent->names[cells[3 * ORDERS[stack_order][0] + ORDERS[column_orders[0]][0]]];
    if (may_stop_early && first > bound >> 32 && parent->next_name > bound >> 32) return 0;
    Arrangement *arrangement = &frontier->tied[frontier->count];
    *arrangement = *parent;
    unsigned next_name = parent->next_name;
    UNROLLED (i, 3) {
        const uint8_t *triad = cells + (size_t)3 * ORDERS[stack_order][i], *order = ORDERS[column_orders[i]];
        UNROLLED (j, 3) {
            uint8_t *known = &arrangement->names[triad[order[j]]];
            unsigned name = *known < next_name ? *known : next_name;
            *known = (uint8_t)name;
            next_name += name == next_name;
            digits = digits << 4 | name;
            if (may_stop_early && digits > bound >> 4 * (8 - 3 * i - j)) return i;
        }
    }
    if (digits > bound) return (digits >> 24 == bound >> 24) + (digits >> 12 == bound >> 12);
    arrangement->next_name = (uint8_t)next_name;
    arrangement->stack_order = (uint8_t)stack_order;
    UNROLLED (i, 3) arrangement->column_orders[ORDERS[stack_order][i]] = column_orders[i];
    arrangement->blank &= ~frontier->search->clued[parent->is_transposed][row];
    arrangement->unused_rows &= ~(1U << row);
    arrangement->next_rows = arrangement->unused_rows & (frontier->level % 3 == 2 ? ALL_LINES : 7U << row / 3 * 3);
    if (digits < bound) {
        least[0] = digits;
        if (frontier->level < 8) least[1] = NO_ROW; // which does the same for the next level in its turn
        if (frontier->count) frontier->tied[0] = *arrangement;
        frontier->count = 0;
    }
    if (++frontier->count == FRONTIER) extend_frontier(frontier);
    return 3;
}

// `choices` has a set of orders for each source stack. A stack that cannot tie ends the choices after it.
static void offer_each(Frontier *frontier, const Arrangement *parent, unsigned row, unsigned stack_order,
                       const unsigned choices[3]) {
    const uint8_t *stacks = ORDERS[stack_order];
    EACH_DIGIT (a, choices[stacks[0]]) {
        int tying = 3;
        EACH_DIGIT (b, choices[stacks[1]]) {
            EACH_DIGIT (c, choices[stacks[2]])
                if ((tying = offer(frontier, parent, row, stack_order, (const uint8_t[]){a, b, c}, false)) < 2) break;
            if (tying < 1) break;
        }
    }
}

// The orders of the stacks worth trying. Those that were blank come in the order of their numbers of clues.
static unsigned choose_stack_orders(const Arrangement *arrangement, unsigned clued) {
    int blank_stacks = count_of_three(whole_stacks(arrangement->blank));
    if (blank_stacks < 2) return 1U << arrangement->stack_order;
    unsigned orders = orders_like(arrangement->stack_order, blank_stacks) &
                      orders_starting_with(whole_stacks(arrangement->blank & ~clued));
    int clues[3];
    UNROLLED (stack, 3) clues[stack] = count_of_three(in_stack(clued, stack));
    UNROLLED (order, 6) {
        int first = clues[ORDERS[order][0]], second = clues[ORDERS[order][1]], third = clues[ORDERS[order][2]];
        orders &= ~((unsigned)((first > second) | ((blank_stacks == 3) & (second > third))) << order);
    }
    return orders;
}

// Columns that get their first clue follow those that stay blank, in every order. One alone in its stack has no choice.
static void try_row(Frontier *frontier, const Arrangement *parent, unsigned row) {
    unsigned clued = frontier->search->clued[parent->is_transposed][row], choices[3];
    unsigned blank = parent->blank, has_several = (blank & blank >> 1 & 0333) | (blank & blank >> 2 & 0111);
    if (!(blank & clued) || !has_several) {
        uint8_t orders[3];
        UNROLLED (i, 3) orders[i] = parent->column_orders[ORDERS[parent->stack_order][i]];
        offer(frontier, parent, row, parent->stack_order, orders, frontier->is_crowded);
        return;
    }
    UNROLLED (stack, 3)
        choices[stack] = orders_like(parent->column_orders[stack], count_of_three(in_stack(parent->blank, stack))) &
                         orders_starting_with(in_stack(parent->blank & ~clued, stack));
    EACH_DIGIT (stack_order, choose_stack_orders(parent, clued))
        offer_each(frontier, parent, row, stack_order, choices);
}

// ---- Choosing the rows to try

// Each of three masks has a bit for each row with a clue there. This moves every row's blanks to the front of the
// first `count` masks.
INLINE void sort_blanks_first(uint32_t masks[3], int count) {
    UNROLLED (step, 3) {
        int i = step % 2;
        uint32_t moved = masks[i] & ~masks[i + 1] & -(uint32_t)(count > 1 + (step > 0));
        masks[i] ^= moved;
        masks[i + 1] ^= moved;
    }
}

// Returns how many blanks the next row can start with at most, and writes the rows that can.
INLINE int find_blankest_rows(const RowSearch *search, const Arrangement *arrangement, uint16_t *blankest) {
    const uint16_t *rows_of = search->clued[!arrangement->is_transposed];
    uint32_t stacks[3]; // 9 bits for each place
    UNROLLED (i, 3) {
        int stack = ORDERS[arrangement->stack_order][i];
        uint32_t columns[3];
        UNROLLED (j, 3) columns[j] = rows_of[3 * stack + ORDERS[arrangement->column_orders[stack]][j]];
        sort_blanks_first(columns, count_of_three(in_stack(arrangement->blank, stack)));
        stacks[i] = columns[0] | columns[1] << 9 | columns[2] << 18;
    }
    sort_blanks_first(stacks, count_of_three(whole_stacks(arrangement->blank)));
    uint16_t rows[10] = {arrangement->next_rows}; // that start with so many blanks
    int blanks = 0;
    UNROLLED (at, 9) {
        rows[at + 1] = rows[at] & ~(stacks[at / 3] >> 9 * (at % 3));
        blanks += rows[at + 1] != 0;
    }
    *blankest = rows[blanks];
    return blanks;
}

// Of equal rows in a band, only the first need be tried.
static bool repeats_row(const RowSearch *search, const Arrangement *arrangement, unsigned row, unsigned candidates) {
    const uint8_t(*rows)[9] = search->rows[arrangement->is_transposed];
    EACH_DIGIT (other, candidates & 7U << row / 3 * 3 & ((1U << row) - 1))
        if (!memcmp(rows[other], rows[row], 9)) return true;
    return false;
}

static void extend(RowSearch *search, int level, const Arrangement *arrangements, int count) {
    uint16_t rows[FRONTIER];
    uint8_t blanks[FRONTIER];
    int most = 0;
    bool has_choice = count > 1 ? count < CROWD : !is_single(arrangements->next_rows);
    for (int i = 0; i < count; i++) {
        rows[i] = arrangements[i].next_rows;
        blanks[i] = has_choice ? (uint8_t)find_blankest_rows(search, &arrangements[i], &rows[i]) : 0;
        most = blanks[i] > most ? blanks[i] : most;
    }
    Frontier frontier;
    frontier.search = search;
    frontier.level = level;
    frontier.is_crowded = count >= CROWD;
    frontier.count = 0;
    for (int i = 0; i < count; i++)
        EACH_DIGIT (row, blanks[i] == most ? rows[i] : 0)
            if (!repeats_row(search, &arrangements[i], row, rows[i])) try_row(&frontier, &arrangements[i], row);
    extend_frontier(&frontier);
}

void canonical_form_by_rows(const uint8_t values[CELLS], uint8_t form[CELLS]) {
    RowSearch search;
    read_rows(values, search.rows);
    search.least[0] = NO_ROW;
    Arrangement starts[2];
    UNROLLED (side, 2) {
        UNROLLED (row, 9)
            search.clued[side][row] =
                (uint16_t)(clued_of_eight(search.rows[side][row]) | (unsigned)(search.rows[side][row][8] != 0) << 8);
        starts[side] =
            (Arrangement){{0, [1 ... DIGITS] = UNNAMED}, 1, .is_transposed = side, ALL_LINES, ALL_LINES, ALL_LINES};
    }
    extend(&search, 0, starts, 2);
    for (int row = 0; row < 9; row++) {
        uint64_t digits = search.least[row];
        UNROLLED (column, 9) form[9 * row + column] = digits >> 4 * (8 - column) & 15;
    }
}

void canonical_form(const uint8_t values[CELLS], uint8_t form[CELLS]) {
    (is_solved(values) ? canonical_form_of_solved : canonical_form_by_rows)(values, form);
}
