// The corpus folder answers questions about a collection: whether its stated solutions are right, whether its puzzles
// are minimal, and which of them are isomorphs.
//
// These are the two halves of lanedoku_classify_batch, for a caller that makes keys on many threads and adds them in
// order.
#pragma once

#include "batch/each.h"
#include "corpus/class_key.h"

lanedoku_status classes_make_keys(const lanedoku_options *options, const lanedoku_classes *classes, Puzzles puzzles,
                                  ClassKey *keys);
lanedoku_status classes_add_keys(lanedoku_classes *classes, const ClassKey *keys, size_t count, uint64_t *numbers);

// Adds one puzzle, and tells whether its class is new.
lanedoku_status classes_add(lanedoku_classes *classes, const uint8_t values[CELLS], bool *is_new);

// Makes every hash the same, which lets a test see that the keys decide.
void classes_disable_hash(lanedoku_classes *classes);
