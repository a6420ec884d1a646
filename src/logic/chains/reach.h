// Breadth-first search along the links that a position has as it stands, from all its candidates at once.
//
// Suppose that a candidate is false. Its partner in a strong link is then true, the partner's rivals are false, their
// partners are true, and so on. Level k of a candidate is the set of those that it makes false within k strong links.
// Each level follows from the one before by an OR of whole sets along each link.
#pragma once

#include "logic/chains/link_graph.h"
#include "logic/chains/scratch.h"

typedef enum {
    X_LINKS, // links within houses, so that a chain stays on one digit
    Y_LINKS, // strong links within cells, and weak links within houses
    XY_LINKS,
    LINK_KINDS
} LinkKind;

enum { MOST_LEVELS = 64 };

typedef struct {
    uint16_t one, other;
} Edge;

// Only candidates with a strong link lead anywhere. They are the nodes, and have numbers of their own.
//
//     sets   | rivals of each node | scratch | level 1 of each node | level 2 | ...     `words` for each set
typedef struct {
    const LinkGraph *graph;
    const Position *position;
    LinkKind links;
    int nodes, levels, words, strong_count, weak_count;
    bool is_complete; // A further level would add nothing.
    SetWord is_node[MOST_SET_WORDS];
    uint16_t candidates[MOST_CANDIDATES], node_of[MOST_CANDIDATES];
    Edge strong[GROUPS], weak[MOST_CANDIDATES * MOST_RIVALS / 2]; // between nodes
    Scratch sets;
} Reachability;

void reach_start(Reachability *reach, const LinkGraph *graph, const Position *position, LinkKind links);
// Adds a level, or returns false if there is nothing to add.
bool reach_extend(Reachability *reach);

// Each takes a candidate that is a node.
static inline const SetWord *reach_rivals(const Reachability *reach, int candidate) {
    return (const SetWord *)reach->sets.data + reach->node_of[candidate] * reach->words;
}
static inline const SetWord *reach_level(const Reachability *reach, int candidate, int level) {
    return reach_rivals(reach, candidate) + (level + 1) * reach->nodes * reach->words;
}

enum { UNREACHED = 1000 };

// The fewest strong links by which `target` is false if `source` is false, within the levels so far.
int links_to_false(const Reachability *reach, int source, int target);
// The same for `target` being true. The search for it may go one level further.
int links_to_true(const Reachability *reach, int source, int target);
// Whether that number is the number of levels.
bool is_newly_true(const Reachability *reach, int source, int target);

// Literals that are in turn true and false, each of which follows from the one before.
typedef struct {
    int count;
    uint16_t literals[2 * MOST_LEVELS + 6];
    uint16_t groups[2 * MOST_LEVELS + 6]; // the strong link of each true literal but a first one
} Path;

// Adds a shortest path from `source` being false to the literal, which it must reach.
void reach_trace(const Reachability *reach, int source, int literal, Path *path);
