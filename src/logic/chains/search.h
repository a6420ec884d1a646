// The state of a search for chains in one position. A nested chain uses a second search inside each branch of the
// first, and the hardest kind uses a third.
#pragma once

#include "logic/chains/patterns.h"
#include "logic/chains/static_chains.h"
#include "logic/chains/templates.h"
#include "logic/techniques.h"

// A removal inside a branch that a pattern or an inner chain proves.
typedef struct {
    SetWord premises[MOST_SET_WORDS]; // the candidates that it needs to be false
    uint64_t identity;                // the same for the same chain, which the scale counts only once
    int size;                         // of the chain; 0 for a pattern
    ChainFamily family;               // NO_CHAINS for a pattern
    Pattern pattern;
    uint16_t falses_before, deductions_before; // how far the branch had come
} Lemma;

// A literal of a branch that does not follow from a weak link.
typedef struct {
    uint16_t literal;
    uint16_t cause; // If true, the group that it is the last member of. If false, the number of its lemma.
    uint16_t size;  // of its proof, inner chains aside
    int inner_size;
} Deduction;

enum { UNDECIDED, ABSENT, FIRST_DEDUCTION };

// All that follows from one assumption, up to the first contradiction.
//
//     origins[literal]   UNDECIDED, ABSENT from the position, or FIRST_DEDUCTION + i, where deductions[i] is either
//                        this literal or the true one whose rival it makes false
//     deductions[0]      the assumption
//     ancestors          for each deduction, the set of the candidates in its proof
typedef struct {
    uint16_t *origins, *falses;
    Deduction *deductions;
    SetWord *ancestors;
    int false_count, deduction_count;
    int traced;      // Only the deductions before this one have their sizes and ancestors.
    int first_lemma; // among those of the search
    int clash;       // the candidate that is both true and false, or -1
} Branch;

// What all the searches in a position share.
typedef struct {
    LinkGraph graph;
    SetWord solution[MOST_SET_WORDS];
    bool (*should_stop)(void *context); // asked now and then
    void *context;
    uint64_t work, most_work; // in branches and inner searches, so the same on every machine
    bool has_stopped, is_unstoppable;
} Problem;

enum { DEEPEST_NESTING = 3, IDENTITY_SLOTS = 1024 };

typedef struct ChainSearch {
    Problem *problem;
    struct ChainSearch *inner;
    bool is_outermost;
    Position position;
    ChainFamily family;
    Findings findings;
    StaticSearch links;
    // The rest is for dynamic chains.
    Branch branches[2 * MOST_CANDIDATES]; // [literal that it assumes]
    uint16_t first_origins[2 * MOST_CANDIDATES];
    Templates templates; // for Nishio
    Scratch branch_memory, lemmas;
    size_t branch_memory_used;
    int lemma_count;
    uint64_t identities[IDENTITY_SLOTS], identity_salt; // the chains counted so far in one argument
    int next_start;                                     // Searches that stop early take turns in where they start.
} ChainSearch;

// Fills the findings for the search's position. MULTIPLE_CHAINS may only follow ALTERNATING_CHAINS that found nothing.
void search_position(ChainSearch *search, ChainFamily family, int enough);

static inline bool is_dynamic(ChainFamily family) { return family != ALTERNATING_CHAINS && family != MULTIPLE_CHAINS; }

// ---- branch.c

// Makes room for the branches of a dynamic search. Returns false when out of memory.
bool branches_start(ChainSearch *search);
Branch *follow_assumption(ChainSearch *search, int literal);

static inline const Lemma *lemma_of(const ChainSearch *search, const Branch *branch, const Deduction *deduction) {
    return (const Lemma *)search->lemmas.data + branch->first_lemma + deduction->cause;
}

// Gives the inner search the position in which a lemma was found.
void recall_position(const ChainSearch *search, const Branch *branch, const Lemma *lemma);

// ---- ancestors.c

static inline int origin_of(const Branch *branch, int literal) { return branch->origins[literal] - FIRST_DEDUCTION; }

// Works out the sizes and ancestors of the deductions up to that one.
void trace_deductions(ChainSearch *search, Branch *branch, int last);

// The literals that an argument's branches lead to. A refutation has two in the same branch.
typedef struct {
    int count;
    Branch *branches[DIGITS];
    int literals[DIGITS];
} Ends;

Ends ends_of(ChainSearch *search, const Argument *argument);
// The size of the argument with those ends. Any result above `most` says only that it is too large.
int size_of_ends(ChainSearch *search, const Ends *ends, int most);
// Writes the premises and the identity of an argument that the search has found.
void describe_lemma(ChainSearch *search, const Argument *argument, Lemma *lemma);
