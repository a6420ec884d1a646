// What reading and writing the JSON of f-puzzles have in common.
//
//     {"size": 9, "grid": [[{"value": 5, "given": true}, {}, ...], ...], "antiknight": true,
//      "killercage": [{"cells": ["R1C1", "R1C2"], "value": "10"}], "thermometer": [{"lines": [["R3C1", "R3C2"]]}]}
#pragma once

#include "text/variants/formats.h"

enum { ODD_DIGITS = 0x5555, EVEN_DIGITS = 0xaaaa };

static const struct {
    const char *key;
    unsigned rule;
} F_PUZZLES_FLAGS[] = {{"antiknight", LANEDOKU_RULE_ANTI_KNIGHT},
                       {"antiking", LANEDOKU_RULE_ANTI_KING},
                       {"disjointgroups", LANEDOKU_RULE_DISJOINT}};
enum { F_PUZZLES_FLAG_COUNT = sizeof F_PUZZLES_FLAGS / sizeof *F_PUZZLES_FLAGS };

// Such a kind has "lines", and any other has "cells".
static inline bool is_drawn_as_line(const RuleKind *kind) {
    return kind->drawing >= LANEDOKU_DRAWING_LINE && kind->drawing <= LANEDOKU_DRAWING_RINGED_LINE;
}
