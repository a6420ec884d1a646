// A diagram is an automaton, unrolled: a layer of nodes for each place, with an edge for each digit that can still
// lead to an allowed end. Nodes with the same future are one node. Three distinct digits that add up to 7:
//
//     place 0          place 1           place 2
//     root ---1--->  [needs 2, 4] --2--> [needs 4] --4--> END
//          ---2--->  [needs 1, 4] --1-->     ^
//           ...                    ...
#pragma once

#include "rules/kinds.h"

enum { NO_NODE = 0, END_NODE = 1, MOST_NODES = 60000 };

// A node is `size` + 1 numbers: a mask of the digits that have an edge, and then each digit's next node.
typedef struct {
    const uint16_t *nodes;
    uint16_t node_count; // with NO_NODE and END_NODE
    uint16_t root;       // NO_NODE if the form allows nothing
} Diagram;

// Working memory, which needs no clearing.
typedef struct {
    uint64_t states[MOST_NODES];
    uint16_t edges[MOST_NODES][LARGEST_SIZE], merged[MOST_NODES];
    uint16_t table[1 << 17];
    int layers[MOST_CELLS + 2]; // where each starts
} DiagramRoom;

// Returns how many nodes there are before any are merged, or 0 if that is more than `most`, which is up to MOST_NODES.
int diagram_unroll(const Form *form, int most, DiagramRoom *room);

// Merges the nodes that were just unrolled. `nodes` needs room for that many.
Diagram diagram_reduce(const Form *form, DiagramRoom *room, uint16_t *nodes);
