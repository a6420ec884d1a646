// A variant is a puzzle that has its own geometry, candidates and rules. It is one block with no pointers, so it can
// be copied.
//
//     [size, houses and candidates][Rule, its cells][Rule, its cells] ...
#pragma once

#include <stddef.h>

#include "rules/kinds.h"

typedef struct {
    uint8_t kind, number_count;
    uint16_t count;
    int16_t numbers[RULE_NUMBERS];
    uint8_t cells[]; // and then a byte more if that makes the size even
} Rule;

struct lanedoku_variant {
    uint32_t bytes; // of the whole block
    int size, box_rows, rule_count;
    unsigned house_rules; // a sum of lanedoku_rule, without LANEDOKU_RULE_OWN_REGIONS
    bool has_regions;
    uint8_t regions[MOST_CELLS]; // the map, or else the boxes, or all 0
    uint16_t candidates[MOST_CELLS];
};
typedef lanedoku_variant Variant;

static inline int variant_cells(const Variant *variant) { return variant->size * variant->size; }
static inline uint16_t variant_digits(const Variant *variant) { return (uint16_t)((1U << variant->size) - 1); }
static inline const uint8_t *variant_map(const Variant *variant) {
    return variant->has_regions ? variant->regions : NULL;
}

static inline size_t rule_bytes(int count) { return sizeof(Rule) + (size_t)(count + count % 2); }
static inline const Rule *rule_after(const Rule *rule) {
    return (const Rule *)((const char *)rule + rule_bytes(rule->count));
}

#define EACH_RULE(rule, variant)                                                                                       \
    for (const Rule *rule = (const Rule *)((variant) + 1);                                                             \
         (const char *)rule < (const char *)(variant) + (variant)->bytes; rule = rule_after(rule))

static inline const RuleKind *kind_of(const Rule *rule) { return &RULE_KINDS[rule->kind]; }

// A cage may lack its sum.
static inline StepFunction step_of(const Rule *rule) {
    return rule->kind == KIND_CAGE && !rule->number_count ? NULL : kind_of(rule)->step;
}

// Its first number, whether it is stated or the usual one.
static inline int number_in_rule(const Rule *rule) {
    return rule->number_count ? rule->numbers[0] : kind_of(rule)->usual_number;
}

// Whether a grid of each of them fits in that many cells. NULL needs none, and nor does a batch of one.
bool variants_fit(const Variant *const *variants, size_t count, size_t cells);

// Writes 0 where a cell has several candidates. Returns whether that says all about them.
bool variant_clues(const Variant *variant, uint8_t *values);

int variant_clue_count(const Variant *variant);

bool variant_has_kind(const Variant *variant, int kind);

static inline bool share_side(int size, int a, int b) {
    int low = a < b ? a : b, high = a + b - low;
    return high - low == size || (high - low == 1 && high % size);
}

// Whether its houses are just those of the geometry.
bool variant_has_geometry(const Variant *variant, const lanedoku_geometry *geometry);

// Returns the classic geometry, or else builds the variant's in `room`. It lists no overlaps.
const lanedoku_geometry *variant_geometry(const Variant *variant, lanedoku_geometry *room);

// ---- A part is one run of a rule's automaton: over all its cells, or over a pair.

// The form has no runs, and the visitor may add them. Returning false ends the visits.
typedef bool (*PartVisitor)(void *context, const Rule *rule, Form *form, const uint8_t *cells);

// Returns whether all parts were visited.
bool visit_parts(const Variant *variant, PartVisitor visit, void *context);

enum { BREACH_SIZE = 96 };

// Whether a full grid breaks a cage, a line or a dot. If so, `breach` gets its name, as in "Cage 10 at r1c1". The
// houses and the candidates are not checked.
bool find_breach(const Variant *variant, const uint8_t *values, char breach[BREACH_SIZE]);
