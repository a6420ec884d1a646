// The explain folder holds the output of `lanedoku explain`: its text, its JSON and its HTML page.
//
// This header writes one puzzle's explanation, as prose or as JSON Lines.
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
} ExplainOutput;

// Returns LANEDOKU_UNKNOWN if the time limit ran out.
lanedoku_verdict write_explanation(const ExplainOutput *output, const Result *record);
