// Judges grids of variants. A grid is values, of the variant's size.
#pragma once

#include "corpus/audit.h"
#include "rules/variant.h"

// With LANEDOKU_FIT_BREAKS_RULE, find_breach names the rule.
Fault judge_variant_solution(const Variant *variant, const uint8_t *grid);

// As find_clash, for its clues and its houses.
Fault find_variant_clash(const Variant *variant);

// Marks an answer, which is NULL if it is no grid. The search that gave the verdict and `solution` had no budget.
lanedoku_status mark_variant(const lanedoku_options *options, const Variant *variant, lanedoku_verdict verdict,
                             const uint8_t *solution, const uint8_t *answer, lanedoku_mark *mark, Fault *fault);
