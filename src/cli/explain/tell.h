// One puzzle's explanation, as prose or as JSON Lines.
#pragma once

#include "draw/picture.h"
#include "run/report.h"

typedef struct {
    const lanedoku_options *options;
    bool as_json, is_hint, shows_states;
    const uint16_t *entries; // a player's grid, as masks; or NULL
    Buffer *out;
    void (*flush)(void *context); // may be NULL
    void *context;
    Picture *picture; // If set, this is room for drawing, and the JSON gets pictures for src/web/steps.js.
} Audience;

// Returns LANEDOKU_UNKNOWN if the time limit ran out.
lanedoku_verdict tell(const Audience *audience, const Result *record);
