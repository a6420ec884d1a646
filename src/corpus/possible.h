// The digits that each cell has in some solution, and those that are merely legal.
#pragma once

#include "batch/each.h"
#include "rules/variant.h"

// Returns false if the record is invalid.
bool find_legal(const Puzzles *puzzles, size_t index, uint16_t *legal);
lanedoku_status find_legal_in_variant(const Variant *variant, uint16_t *legal);

// Adds to `possible` each of the `asked` digits that some solution has, and perhaps others. There is no budget.
lanedoku_status try_in_variant(const lanedoku_options *options, const Variant *variant, const uint16_t *asked,
                               uint16_t *possible);
