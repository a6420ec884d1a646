// A node of the search, and all that propagation works with.
#pragma once

#include <assert.h>

#include "engine/diagrams/clauses.h"
#include "engine/diagrams/model.h"

// One node of a search. The first two members say the same thing in two ways.
typedef struct {
    uint16_t candidates[MOST_CELLS];
    CellSet places[LARGEST_SIZE];  // the cells that have each digit as a candidate
    uint64_t placed[LARGEST_SIZE]; // the houses in which each digit is placed
    int level, removal_count;      // The removals that led here are that many from the start of the trail.
} Board;

// The source is the peer's cell, LARGEST_SIZE times the house plus the digit, the part's index, or the clause's offset.
typedef enum { CAUSE_CHOICE, CAUSE_PEER, CAUSE_HOUSE, CAUSE_PART, CAUSE_CLAUSE } Cause;

typedef struct {
    uint8_t cell, level; // Each guess fills a cell, and the last cell needs none, so the level fits.
    uint16_t digits;
    uint32_t cause : 8, source : 24;
} Removal;

// What a walk through a diagram gave. A search meets the same candidates in the same part again and again.
//
//     key       [candidates of the first cells][diagram's number, candidates of the others]
//     removed   [the same, for what goes      ][digits that must occur, and the others    ]
typedef struct {
    uint64_t key[2], removed[2];
} Memo;

enum { FEWEST_MEMOS = 1 << 11, MOST_MEMOS = 1 << 14 };

typedef struct {
    uint16_t from, to, digit; // The digit is a mask.
} Edge;

typedef struct {
    const Model *model;
    Board *board;
    Removal next;    // has the level and the cause of the removals that are being made
    Removal failure; // the one that would have emptied a cell, at the last contradiction
    Removal trail[MOST_CELLS * LARGEST_SIZE];

    // The work that is left.
    int single_count, unwatched; // The clauses have not seen the trail from `unwatched` on.
    uint8_t singles[MOST_CELLS + 1];
    unsigned changed_digits;
    uint64_t changed_houses[LARGEST_SIZE]; // for each digit
    uint64_t waiting[PART_WORDS];

    Clauses clauses;
    size_t memo_count;
    Memo memos[MOST_MEMOS];

    // A walk's working memory.
    uint32_t needs[MOST_NODES];
    uint16_t reached[MOST_NODES + 1];
    Edge edges[MOST_NODES * LARGEST_SIZE];
} Propagator;
