// The two halves of lanedoku_classify_batch, for a caller that makes keys on many threads and adds them in order.
#pragma once

#include "batch/each.h"
#include "corpus/class_key.h"

lanedoku_status classes_make_keys(const lanedoku_options *options, const lanedoku_classes *classes, Puzzles puzzles,
                                  ClassKey *keys);
lanedoku_status classes_add_keys(lanedoku_classes *classes, const ClassKey *keys, size_t count, uint64_t *numbers);

// Makes every hash the same, which lets a test see that the keys decide.
void classes_disable_hash(lanedoku_classes *classes);
