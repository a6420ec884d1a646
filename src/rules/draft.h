// Builds a variant, and holds it to the limits. Every function that returns false has written `problem`.
#pragma once

#include "rules/variant.h"

enum {
    MOST_RULES = 1000,
    MOST_RULE_CELLS = 5000, // in all rules together
    MOST_PARTS = 3000,
    MOST_VARIANT_NODES = 250000, // in all diagrams together, before they are reduced
    LARGEST_NUMBER = 4096
};

typedef struct {
    Variant variant;
    char rules[MOST_RULES * (sizeof(Rule) + 1) + MOST_RULE_CELLS];
    int rule_cells;
    unsigned diagonals; // a bit for the falling one, and one for the rising one
    bool is_out_of_memory;
    char problem[LANEDOKU_PROBLEM_SIZE];
} Draft;

_Static_assert(offsetof(Draft, rules) == sizeof(Variant), "a variant's rules follow it at once");

// Returns false. Bytes that are not printable ASCII become question marks.
__attribute__((format(printf, 2, 3))) bool draft_refuse(Draft *draft, const char *format, ...);

bool draft_refuse_for_memory(Draft *draft);

// Starts with the usual boxes, and no clues.
bool draft_start(Draft *draft, int size);

// `number_count` may be 0 where the kind has a usual number.
bool draft_add(Draft *draft, int kind, const int *numbers, int number_count, const uint8_t *cells, int count);

static inline bool draft_add_cage(Draft *draft, int sum, const uint8_t *cells, int count) {
    return draft_add(draft, KIND_CAGE, &sum, 1, cells, count);
}

// Adds a row or a column, from 0, and a diagonal that starts in a cell and takes those steps.
bool draft_add_line(Draft *draft, int kind, int number, bool is_row, int line);
bool draft_add_slant(Draft *draft, int kind, int number, int row, int column, int down, int right);

static inline void draft_add_diagonal(Draft *draft, bool rises) { draft->diagonals |= 1U << rises; }

// Regions are any labels, and replace the boxes. With `keeps_boxes` they are further houses.
bool draft_add_regions(Draft *draft, const uint8_t *labels, bool keeps_boxes);

// Adds the rules of `geometry`, which may be NULL, and checks the whole. `regions` is NULL, or the puzzle's own map
// where the geometry asks for one.
bool draft_finish(Draft *draft, const lanedoku_geometry *geometry, const uint8_t *regions);

// A finished variant with no rules but the geometry's, which must not ask for a map, or must get one.
void draft_plain(Draft *draft, const lanedoku_geometry *geometry, const uint8_t *regions);

// Narrows the candidates to a grid of values.
void draft_add_clues(Draft *draft, const uint8_t *values);

// A copy for lanedoku_variant_free, or NULL if there is no memory.
Variant *variant_copy(const Variant *variant);
