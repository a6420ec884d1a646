// Chains that use only the links that a position has as it stands.
#pragma once

#include "logic/chains/findings.h"
#include "logic/chains/reach.h"

// A search for each kind of link. They stay valid for tracing until the next search.
typedef struct {
    Reachability by_links[LINK_KINDS];
    SetWord consequences[MOST_CANDIDATES * MOST_SET_WORDS]; // for find_static_cases; `words` for each candidate
} StaticSearch;

// Finds alternating chains and loops.
void find_alternating(StaticSearch *search, const LinkGraph *graph, const Position *position, Findings *findings);
// Finds cell and region chains. It goes on from a find_alternating that found nothing.
void find_static_cases(StaticSearch *search, Findings *findings);

// Writes the path of each branch of an argument, and returns their number. That of a chain or loop ends in a true
// literal.
int static_paths(const StaticSearch *search, const Argument *argument, Path paths[DIGITS]);

// Adds the candidates that a loop removes.
void loop_removals(const LinkGraph *graph, const Position *position, const Path *loop, SetWord *removals);
