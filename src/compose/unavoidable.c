// An unavoidable set is a set of cells whose digits can be rearranged into another valid grid.
//
// The search gives one cell a new digit. That forces the cells which hold this digit in its row, column and box to
// change too, and so on. When every such cell has its new digit, each house has all its digits again, and the changed
// cells are an unavoidable set. Every minimal set is reached from its first cell.
#include <stdlib.h>

#include "batch/each.h"
#include "compose/list.h"

typedef struct {
    uint64_t words[2]; // cells 0 to 63, and 64 to 80
} CellSet;

typedef struct {
    CellSet cells;
    int size;
} Unavoidable;

typedef struct {
    uint8_t values[CELLS];
    uint8_t holders[CELLS][DIGITS][3]; // the cells with that digit in a cell's row, column and box
    int most, first_cell;
    uint8_t members[LANEDOKU_LARGEST_UNAVOIDABLE + 3]; // in the order in which they were forced to change
    UsedDigits new_digits;
    List found;
    const lanedoku_options *options;
    uint64_t nodes;
    lanedoku_status status;
} Finder;

static bool has_cell(CellSet set, int cell) { return set.words[cell / 64] >> cell % 64 & 1; }

static CellSet with_cell(CellSet set, int cell) {
    uint64_t bit = UINT64_C(1) << cell % 64;
    return (CellSet){{set.words[0] | (cell < 64 ? bit : 0), set.words[1] | (cell < 64 ? 0 : bit)}};
}

static bool is_subset(CellSet part, CellSet whole) {
    return !(part.words[0] & ~whole.words[0]) && !(part.words[1] & ~whole.words[1]);
}

// The first `changed` members have their new digits.
static void change_next(Finder *finder, Unavoidable set, int changed) {
    enum { NODES_PER_CHECK = 1 << 16 };
    if (++finder->nodes % NODES_PER_CHECK == 0 && is_cancelled(finder->options))
        finder->status = LANEDOKU_ERROR_CANCELLED;
    if (finder->status) return;
    if (changed == set.size) {
        Unavoidable *found = list_add(&finder->found, sizeof *found);
        if (found) *found = set;
        else finder->status = LANEDOKU_ERROR_MEMORY;
        return;
    }
    int cell = finder->members[changed];
    EACH_DIGIT (digit, used_allows(&finder->new_digits, cell) & ~(1U << (finder->values[cell] - 1))) {
        Unavoidable grown = set;
        bool is_in_order = true;
        for (int house = 0; house < 3; house++) {
            int holder = finder->holders[cell][digit][house];
            is_in_order &= holder >= finder->first_cell;
            finder->members[grown.size] = (uint8_t)holder;
            grown.size += !has_cell(grown.cells, holder);
            grown.cells = with_cell(grown.cells, holder);
        }
        if (!is_in_order || grown.size > finder->most) continue;
        used_toggle(&finder->new_digits, cell, (int)digit + 1);
        change_next(finder, grown, changed + 1);
        used_toggle(&finder->new_digits, cell, (int)digit + 1);
    }
}

// Returns false unless the grid is full and valid.
static bool find_holders(Finder *finder) {
    for (int house = 0; house < HOUSES; house++) {
        unsigned digits = 0;
        for (int place = 0; place < 9; place++) {
            int holder = house_cell(house, place), value = finder->values[holder];
            digits |= 1U << value >> 1;
            for (int other = 0; other < 9 && value; other++)
                finder->holders[house_cell(house, other)][value - 1][house / 9] = (uint8_t)holder;
        }
        if (digits != ALL_DIGITS) return false;
    }
    return true;
}

// By size, and then by the first cell in which they differ.
static int compare_sets(const void *first, const void *second) {
    const Unavoidable *a = first, *b = second;
    if (a->size != b->size) return a->size - b->size;
    int word = a->cells.words[0] == b->cells.words[0];
    uint64_t differing = a->cells.words[word] ^ b->cells.words[word];
    return !differing ? 0 : a->cells.words[word] & differing & -differing ? -1 : 1;
}

static lanedoku_status report_minimal(Finder *finder, lanedoku_cells_visitor visit, void *context) {
    Unavoidable *sets = finder->found.items;
    if (!sets) return LANEDOKU_OK;
    qsort(sets, finder->found.count, sizeof *sets, compare_sets);
    for (size_t i = 0, kept = 0; i < finder->found.count; i++) {
        size_t smaller = 0;
        while (smaller < kept && !is_subset(sets[smaller].cells, sets[i].cells)) smaller++;
        if (smaller < kept) continue;
        sets[kept++] = sets[i];
        size_t size = 0;
        for (int cell = 0; cell < CELLS; cell++)
            if (has_cell(sets[i].cells, cell)) finder->members[size++] = (uint8_t)cell;
        if (visit(context, finder->members, size)) return LANEDOKU_ERROR_CANCELLED;
    }
    return LANEDOKU_OK;
}

lanedoku_status lanedoku_unavoidable(const lanedoku_options *options, lanedoku_encoding encoding, const void *grid,
                                     int max_size, lanedoku_cells_visitor visit, void *context) {
    Stages stages;
    stages_start(&stages, options, 1);
    Finder finder = {.most = max_size, .options = &stages.options};
    if (!are_clues(&(Puzzles){encoding, 1, grid, 0, NULL}) || !visit ||
        (unsigned)max_size > LANEDOKU_LARGEST_UNAVOIDABLE || !values_read(encoding, grid, finder.values) ||
        !find_holders(&finder))
        return LANEDOKU_ERROR_ARGUMENT;
    for (; finder.first_cell < CELLS; finder.first_cell++) {
        finder.members[0] = (uint8_t)finder.first_cell;
        change_next(&finder, (Unavoidable){with_cell((CellSet){{0}}, finder.first_cell), 1}, 0);
    }
    if (!finder.status) finder.status = report_minimal(&finder, visit, context);
    list_free(&finder.found);
    return finder.status;
}
