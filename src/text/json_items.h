// Looks into JSON that is known to be sound, without building a tree.
#pragma once

#include "text/json_scanner.h"

bool json_is_sound_object(Span json);

// Any value but an array or an object has no items.
JsonScanner json_items_of(Span container);

// Steps through an array, or an object if `key` is not NULL.
bool json_next_item(JsonScanner *scanner, Span *key, Span *value);

#define EACH_ELEMENT(element, array)                                                                                   \
    for (JsonScanner scanner_##element = json_items_of(array); json_next_item(&scanner_##element, NULL, &(element));)

// A missing member is null.
Span json_member(Span object, const char *name);
