// The candidates of a position, numbered from 0, and the links between them.
//
// Two candidates are rivals if they share a group, so that at most one is true. That is a weak link. If a group has
// only two members, one of them is true. That is a strong link. Every chain is made of these.
#pragma once

#include "logic/candidate_grid.h"

enum {
    MOST_CANDIDATES = CELLS * DIGITS,
    MOST_RIVALS = 28,
    MOST_SET_WORDS = 12,
    BY_CELL = 0, // A candidate's four groups are those of its cell, box, row and column.
    BY_BOX = 1,
    GROUP_KINDS = 4
};

// A literal says that a candidate is true, or that it is false.
static inline int true_literal(int candidate) { return 2 * candidate + 1; }
static inline int false_literal(int candidate) { return 2 * candidate; }
static inline int opposite_of(int literal) { return literal ^ 1; }
static inline int candidate_of(int literal) { return literal >> 1; }
static inline bool says_true(int literal) { return literal & 1; }

// A set of candidates has one bit for each, in an even number of words.
typedef uint64_t SetWord;
typedef SetWord WordPair __attribute__((vector_size(16), aligned(8), may_alias));

static inline bool set_has(const SetWord *set, unsigned candidate) { return set[candidate / 64] >> candidate % 64 & 1; }
static inline void set_add(SetWord *set, unsigned candidate) { set[candidate / 64] |= 1ULL << candidate % 64; }
static inline void set_remove(SetWord *set, unsigned candidate) { set[candidate / 64] &= ~(1ULL << candidate % 64); }

// Visits the members of a set. `word` is an expression in `w`, which counts the words. `break` leaves only one word.
#define EACH_IN_SET(candidate, words, word)                                                                            \
    for (int w = 0, candidate; w < (words); w++)                                                                       \
        for (SetWord rest_##candidate = (word);                                                                        \
             rest_##candidate && (candidate = 64 * w + __builtin_ctzll(rest_##candidate), 1);                          \
             rest_##candidate &= rest_##candidate - 1)

// What is left of the graph's candidates under some assumptions. The groups are laid out as in a CandidateGrid.
typedef struct {
    uint16_t groups[PADDED_GROUPS];
    SetWord alive[MOST_SET_WORDS];
} Position;

// A candidate's groups, and its bit in each.
typedef struct {
    uint16_t groups[GROUP_KINDS], bits[GROUP_KINDS];
} Membership;

// The rivals in the candidate's cell come first, and then those in its box, row and column.
typedef struct {
    uint16_t count, in_cell, rivals[MOST_RIVALS + 2];
} RivalList;

typedef struct {
    int count, words;
    Position start;
    Membership of[MOST_CANDIDATES];
    uint16_t members[GROUPS][9];                          // [group][number of the bit]
    SetWord member_sets[GROUPS * MOST_SET_WORDS];         // `words` for each group
    SetWord rival_sets[MOST_CANDIDATES * MOST_SET_WORDS]; // `words` for each candidate
    bool has_lists;
    RivalList lists[MOST_CANDIDATES];
} LinkGraph;

// The grid must have no singles.
void graph_start(LinkGraph *graph, const CandidateGrid *grid);
// Brings a position of the graph up to date with a later grid of the same puzzle. Returns false if a new graph would
// have smaller sets.
bool graph_narrow(const LinkGraph *graph, const CandidateGrid *grid, Position *position);
// Fills `lists`, which only the dynamic chains need.
void graph_list_rivals(LinkGraph *graph);

static inline int cell_of(const LinkGraph *graph, int candidate) { return graph->of[candidate].groups[BY_CELL]; }
static inline unsigned digit_mask_of(const LinkGraph *graph, int candidate) {
    return graph->of[candidate].bits[BY_CELL];
}

static inline const SetWord *members_of(const LinkGraph *graph, int group) {
    return graph->member_sets + group * graph->words;
}
static inline const SetWord *rivals_of(const LinkGraph *graph, int candidate) {
    return graph->rival_sets + candidate * graph->words;
}

// The other end of the candidate's strong link in its group of that kind, or -1.
static inline int partner_of(const LinkGraph *graph, const Position *position, int candidate, int kind) {
    int group = graph->of[candidate].groups[kind];
    unsigned others = position->groups[group] & ~graph->of[candidate].bits[kind];
    return is_single(others) ? graph->members[group][__builtin_ctz(others)] : -1;
}

// The first group that holds both rivals.
int shared_group(const LinkGraph *graph, int candidate, int rival);
