// One puzzle's explanation, as prose or as JSON Lines.
#pragma once

#include "run/run.h"

typedef struct {
    const lanedoku_options *options;
    bool as_json, is_hint;
    Buffer *out;
    void (*flush)(void *context); // may be NULL
    void *context;
} Audience;

lanedoku_verdict tell(const Audience *audience, const Result *record);
