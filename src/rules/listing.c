// The library's calls that tell what a variant holds.
#include <stdlib.h>

#include "rules/variant.h"

void lanedoku_variant_free(lanedoku_variant *variant) { free(variant); }

int lanedoku_variant_tell(const lanedoku_variant *variant, int *box_rows, unsigned *rules, const uint8_t **regions,
                          const uint16_t **candidates) {
    if (!variant) return 0;
    if (box_rows) *box_rows = variant->box_rows;
    if (rules) *rules = variant->house_rules;
    if (regions) *regions = variant_map(variant);
    if (candidates) *candidates = variant->candidates;
    return variant->size;
}

int lanedoku_variant_constraint(const lanedoku_variant *variant, size_t index, lanedoku_constraint *constraint) {
    if (!variant || !constraint) return 0;
    EACH_RULE (rule, variant) {
        if (index--) continue;
        const RuleKind *kind = kind_of(rule);
        *constraint = (lanedoku_constraint){kind->name,  kind->drawing, kind->colour,
                                            rule->count, rule->cells,   .number_count = rule->number_count};
        for (int i = 0; i < rule->number_count; i++) constraint->numbers[i] = rule->numbers[i];
        return 1;
    }
    return 0;
}
