// A template of a digit is a way to place it in every house that still lacks it. Nishio reasons about one digit, so it
// cannot refute an assumption that some template fits, and most assumptions need no branch.
#pragma once

#include "logic/chains/link_graph.h"

// Bit c of [d][r] stands for digit d + 1 in row r and column c. If there are very many templates, only some are
// counted.
typedef struct {
    uint16_t in_some[DIGITS][9], in_all[DIGITS][9];
} Templates;

void find_templates(const Position *position, Templates *templates);

static inline bool fits_template(const Templates *templates, const LinkGraph *graph, int literal) {
    int cell = cell_of(graph, candidate_of(literal)), d = __builtin_ctz(digit_mask_of(graph, candidate_of(literal)));
    unsigned columns = says_true(literal) ? templates->in_some[d][cell / 9] : ~(unsigned)templates->in_all[d][cell / 9];
    return columns >> cell % 9 & 1;
}
