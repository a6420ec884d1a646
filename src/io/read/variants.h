// Turns the fields of a record into a variant.
#pragma once

#include "io/read/reading.h"
#include "text/variants/grids.h"

static inline bool holds_variant(const Record *record) { return record->puzzle->kind == FOUND_RULE; }

// Returns false with the draft's problem. `solution` gets the stated one in the variant's size, and the kind FOUND_MAP
// where the record has no place for one.
bool draft_record(const Reading *reading, const Record *record, Draft *draft, Found *solution);

// Whether the fields of a record state rules beyond its own, which may be empty. `reply` is one of the fields, or has
// no start, and may say anything.
bool has_other_rules(Span fields, Span rules, Span reply);
#define OTHER_RULES "rules stand among the text of another field; put them all in a field of their own"
