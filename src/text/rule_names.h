// Fields whose names state a rule that is not read. Their puzzle must not be solved without it.
#pragma once

#include "text/found.h"

// Whether a field of that name states a rule that the geometry does not have. Case, _ and - do not matter. Some rules
// have everyday words for names, such as ratio, and those count only with `is_list_or_flag`.
bool names_unknown_rule(const lanedoku_geometry *geometry, Span name, bool is_list_or_flag);

// Such as false, 0, null, "" and []. A rule with such a value does not apply.
bool is_switched_off(Span value);

// Whether the name is one such as "rules" or "variant", and whether such a field's value has only names, of which one
// is of a rule that the geometry lacks.
bool names_rule_list(Span name);
bool lists_unknown_rule(const lanedoku_geometry *geometry, Span value);

// A name in YAML, XML, source code or plain text, as in "puzzle: null" and "<killercage sum=3>".
typedef struct {
    Span name;
    Span value; // the rest of its line, from the value or the tag's attributes on
    bool is_tag;
} Entry;

// Splits off the text up to the end of the next entry's name. Returns false if there is none.
bool next_entry(Span *rest, Entry *entry);

// Returns whether some entry of the text states such a rule, or is a puzzle that is empty or null. Then `found`
// gets that damage.
bool find_faulty_entry(const lanedoku_geometry *geometry, Span text, Found *found);
