// The diagrams that one thread has built. A file of killers needs only a few hundred, so they outlive each puzzle.
#pragma once

#include "rules/diagram.h"
#include "rules/draft.h"

enum {
    MOST_DERIVED_PARTS = 1000,
    STORE_SLOTS = 1 << 15,
    // These count 16-bit numbers. The stated rules always fit, and what only helps the search has a share of its own.
    STATED_ROOM = (MOST_VARIANT_NODES + MOST_NODES) * (LARGEST_SIZE + 1) + MOST_PARTS * 16 + 2 * MOST_RULE_CELLS,
    OPTIONAL_ROOM = 3 << 20
};

typedef struct {
    Diagram diagram;
    bool is_too_large;
    uint32_t hash, form_at;
} Stored;

typedef struct {
    int count;
    size_t used;
    uint16_t slots[STORE_SLOTS]; // 1 more than an index into `stored`, or 0
    Stored stored[STORE_SLOTS / 2];
    uint16_t numbers[STATED_ROOM + OPTIONAL_ROOM]; // each form, and then its nodes
    DiagramRoom room;
} Store;

void store_clear(Store *store);

// Whether it must be cleared before the next puzzle.
bool store_is_crowded(const Store *store);

// Returns a number for the form's diagram, which is its index in `stored`; or -1 if `is_optional` and it is too large.
int store_find(Store *store, const Form *form, bool is_optional);
