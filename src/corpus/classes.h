// The corpus folder answers questions about a collection: whether its stated solutions are right, whether its puzzles
// are minimal, and which of them are isomorphs.
//
// These are the two halves of lanedoku_classify_batch, for a caller that makes keys on many threads and adds them in
// order.
#pragma once

#include "batch/each.h"
#include "corpus/class_key.h"

// `record_size` is 0 for classic puzzles. Any others are compared exactly, in that many bytes.
lanedoku_classes *classes_new(bool is_exact, size_t record_size);
size_t classes_count(const lanedoku_classes *classes);
size_t classes_key_stride(const lanedoku_classes *classes);

// `verdicts` is as in read_compared.
lanedoku_status classes_make_keys(const lanedoku_options *options, const lanedoku_classes *classes, Puzzles puzzles,
                                  const uint8_t *verdicts, void *keys);
lanedoku_status classes_add_keys(lanedoku_classes *classes, const void *keys, size_t count, uint64_t *numbers);
// Adds nothing, so any number of threads may call it. A new key gets LANEDOKU_NO_CLASS.
void classes_find_keys(const lanedoku_classes *classes, const void *keys, size_t count, uint64_t *numbers);

// Adds one classic puzzle, and tells whether its class is new.
lanedoku_status classes_add(lanedoku_classes *classes, const uint8_t values[CELLS], bool *is_new);
