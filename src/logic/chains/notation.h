// How solvers write and name chains.
#pragma once

#include "lanedoku.h"
#include "logic/chains/reach.h"

// The links in Eureka notation, in the store's memory; NULL when out of memory.
const char *write_eureka(Scratch *scratch, const lanedoku_link *links, size_t count);

// The name of an alternating chain or loop in the graph's start position, such as "Skyscraper".
const char *everyday_name(const LinkGraph *graph, const Path *path, bool is_closed);
