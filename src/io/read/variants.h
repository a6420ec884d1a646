// Turns the fields of a record into a variant.
#pragma once

#include "io/read/reading.h"
#include "rules/draft.h"

static inline bool holds_variant(const Record *record) { return record->puzzle->kind == FOUND_RULE; }

// Returns false with the draft's problem. `solution` gets the stated one in the variant's size, and the kind FOUND_MAP
// where the record has no place for one.
bool draft_record(const Reading *reading, const Record *record, Draft *draft, Found *solution);

// Whether the variant says no more than a puzzle of the input's geometry can. If so, `puzzle` gets that.
bool is_plain_puzzle(const Reading *reading, const Variant *variant, Found *puzzle);
