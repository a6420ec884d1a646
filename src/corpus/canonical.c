// The form is built a row at a time, from all arrangements that have tied for the least rows so far.
//
// Columns that have only been blank need no order yet, so one arrangement stands for all their orders. They lead their
// stack, and stacks of nothing else lead the grid. A puzzle's first rows are nearly blank, so few arrangements arise.
// Only the rows that can start with the most blanks are tried, and those are found for all rows at once.
#include "corpus/canonical.h"

#include "corpus/clued.h"
#include "corpus/orders.h"

enum { FRONTIER = 48, ALL_LINES = 0x1ff, UNNAMED = UINT8_MAX };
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

// Reads the row in one order of the columns, and keeps that arrangement unless some other gives a lesser row.
INLINE void offer(Frontier *frontier, const Arrangement *parent, const uint8_t *cells, unsigned stack_order,
                  const uint8_t column_orders[3]) {
    Arrangement *arrangement = &frontier->tied[frontier->count];
    *arrangement = *parent;
    uint64_t row = 0, *least = frontier->search->least + frontier->level;
    unsigned next_name = parent->next_name;
    UNROLLED (i, 3) {
        size_t stack = ORDERS[stack_order][i];
        const uint8_t *triad = cells + 3 * stack, *order = ORDERS[column_orders[stack]];
        UNROLLED (j, 3) {
            uint8_t *known = &arrangement->names[triad[order[j]]];
            unsigned name = *known < next_name ? *known : next_name;
            *known = (uint8_t)name;
            next_name += name == next_name;
            row = row << 4 | name;
        }
    }
    if (row > *least) return;
    arrangement->next_name = (uint8_t)next_name;
    arrangement->stack_order = (uint8_t)stack_order;
    UNROLLED (stack, 3) arrangement->column_orders[stack] = column_orders[stack];
    if (row < *least) {
        least[0] = row;
        if (frontier->level < 8) least[1] = NO_ROW; // which does the same for the next level in its turn
        if (frontier->count) frontier->tied[0] = *arrangement;
        frontier->count = 0;
    }
    if (++frontier->count == FRONTIER) extend_frontier(frontier);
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

// Columns that get their first clue follow those that stay blank, in every order.
static void try_row(Frontier *frontier, const Arrangement *parent, unsigned row) {
    const uint8_t *cells = frontier->search->rows[parent->is_transposed][row];
    unsigned clued = frontier->search->clued[parent->is_transposed][row], choices[3];
    Arrangement next = *parent;
    next.blank &= ~clued;
    next.unused_rows &= ~(1U << row);
    next.next_rows = next.unused_rows & (frontier->level % 3 == 2 ? ALL_LINES : 7U << row / 3 * 3);
    if (next.blank == parent->blank) return offer(frontier, &next, cells, parent->stack_order, parent->column_orders);
    UNROLLED (stack, 3)
        choices[stack] = orders_like(parent->column_orders[stack], count_of_three(in_stack(parent->blank, stack))) &
                         orders_starting_with(in_stack(next.blank, stack));
    EACH_DIGIT (stack_order, choose_stack_orders(parent, clued))
        EACH_DIGIT (a, choices[0])
            EACH_DIGIT (b, choices[1])
                EACH_DIGIT (c, choices[2]) offer(frontier, &next, cells, stack_order, (const uint8_t[]){a, b, c});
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
    int most = blanks[0] = 0;
    rows[0] = arrangements->next_rows;
    if (count > 1 || !is_single(rows[0]))
        for (int i = 0; i < count; i++) {
            blanks[i] = (uint8_t)find_blankest_rows(search, &arrangements[i], &rows[i]);
            most = blanks[i] > most ? blanks[i] : most;
        }
    Frontier frontier;
    frontier.search = search;
    frontier.level = level;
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
