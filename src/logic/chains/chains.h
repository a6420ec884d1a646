// This folder finds chains, which are the deductions beyond the fixed patterns. Each supposes that a candidate is true
// or false, follows what that forces, and concludes what holds in every case.
//
//     link_graph.h      the candidates, and the strong and weak links between them
//     findings.h        arguments, and their ratings by size
//     reach.h           the search along links that a position has as it stands
//     static_chains.h   alternating chains, loops, and cell and region chains
//     search.h          Nishio, dynamic and nested chains, in which new links appear as candidates fall
//     templates.h       the assumptions that Nishio need not follow
//     proof.h           an argument as links, in words and in Eureka notation
#pragma once

#include "logic/techniques.h"

typedef struct Chains Chains;

Chains *chains_new(void); // NULL when out of memory
void chains_free(Chains *chains);

// When a search for nested chains gives up.
typedef struct {
    bool (*should_stop)(void *context);
    void *context;
    uint64_t most_work; // for the whole puzzle; a unit takes about a microsecond
} ChainLimits;

// `solution` has a mask for each cell, and must stay in place. It is used only to skip or postpone assumptions that
// agree with it, since those cannot be refuted.
void chains_start_puzzle(Chains *chains, const uint16_t solution[CELLS], ChainLimits limits);

// Call it on one grid with each family in turn, from the first, until it finds a step; Nishio may come last. The grid
// must have no single, and each must follow from the puzzle's one before.
//
// A step that will be read gets one argument and its links, which last until the next call. Any other gets all that the
// easiest arguments remove, and all that those rated `enough` or less do. For nested chains, any step of that rating
// may come in place of the easiest.
bool find_chains(Chains *chains, const CandidateGrid *grid, ChainFamily family, int enough, Step *step);

bool chains_lack_memory(const Chains *chains);
