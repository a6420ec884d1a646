// The answer in a model's reply, which may follow any amount of reasoning. The time grows in step with its length.
#pragma once

#include "text/found.h"

// Blocks of <think> and <reasoning> do not count. If the rest has <answer> tags, only the last pair counts. The answer
// is the last grid, sound or cut short.
FoundKind decode_answer(const Notation *notation, Span reply, Found *found);
