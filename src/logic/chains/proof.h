// An argument as a list of links, each with its premises and a sentence.
#pragma once

#include "logic/chains/search.h"

typedef struct {
    Scratch links, premises, words, notation;
    size_t link_count, premise_count, words_size;
    int level;
    size_t link_of[DEEPEST_NESTING + 1][2 * MOST_CANDIDATES]; // at each level, the latest link that gave each literal
    bool written[DEEPEST_NESTING]
                [2 * MOST_CANDIDATES]; // at each level, whether the current branch has a link for a literal
} Proof;

// Fills in a begun step from an argument that the search has just found. Returns false when out of memory.
bool prove(Proof *proof, ChainSearch *search, const Argument *argument, Step *step);

bool proof_lacks_memory(const Proof *proof);
void proof_free(Proof *proof);
