// Words for why a grid does not solve its puzzle.
#pragma once

#include "corpus/audit.h"
#include "io/read/records.h"

// The fault is of that record's clues or of its stated solution.
void describe_fault(Buffer *out, const Records *records, size_t index, Fault fault);
