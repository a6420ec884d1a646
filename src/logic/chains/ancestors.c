// What each deduction of a branch rests on. The size of a proof is the number of literals in each of its branches, plus
// the size of each different inner chain.
#include <string.h>

#include "grid/random.h"
#include "logic/chains/search.h"

// Plain x86-64 has no instruction for this, and the compiler's routine is a call for each word.
static inline __attribute__((always_inline)) int count_members(const SetWord *set, int words) {
    uint64_t bytes = 0; // The sum for a byte is at most 8 * MOST_SET_WORDS.
    for (int w = 0; w < words; w++) {
        uint64_t x = set[w] - (set[w] >> 1 & 0x5555555555555555);
        x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
        bytes += (x + (x >> 4)) & 0x0f0f0f0f0f0f0f0f;
    }
    bytes = (bytes + (bytes >> 8)) & 0x00ff00ff00ff00ff;
    return (int)(bytes * 0x0001000100010001 >> 48);
}

static void forget_identities(ChainSearch *search) { search->identity_salt += 0x9e3779b97f4a7c15; }

// A slot holds only its latest chain, so on rare occasions one counts twice.
static bool is_new_identity(ChainSearch *search, uint64_t identity) {
    uint64_t *slot = &search->identities[identity % IDENTITY_SLOTS], salted = identity + search->identity_salt;
    bool is_new = *slot != salted;
    *slot = salted;
    return is_new;
}

// The size of the inner chains in the proof of a deduction that have not been counted yet.
static int new_inner_size(ChainSearch *search, const Branch *branch, int deduction) {
    const SetWord *ancestors = branch->ancestors + deduction * search->problem->graph.words;
    int size = 0;
    for (const Deduction *earlier = branch->deductions + 1; earlier <= branch->deductions + deduction; earlier++) {
        if (says_true(earlier->literal) || !set_has(ancestors, candidate_of(earlier->literal))) continue;
        const Lemma *lemma = lemma_of(search, branch, earlier);
        if (lemma->size && is_new_identity(search, lemma->identity)) size += lemma->size;
    }
    return size;
}

static inline __attribute__((always_inline)) void add_premise(const Branch *branch, int premise, SetWord *ancestors,
                                                              int words) {
    const SetWord *more = branch->ancestors + origin_of(branch, false_literal(premise)) * words;
    for (int i = 0; i < words; i++) ancestors[i] |= more[i];
}

static inline __attribute__((always_inline)) void trace_next(ChainSearch *search, Branch *branch, int words) {
    const LinkGraph *graph = &search->problem->graph;
    int number = branch->traced++;
    Deduction *deduction = &branch->deductions[number];
    int candidate = candidate_of(deduction->literal);
    SetWord ancestors[MOST_SET_WORDS], *kept = branch->ancestors + number * words;
    if (!number) memset(ancestors, 0, sizeof ancestors);
    else if (says_true(deduction->literal)) {
        const SetWord *members = members_of(graph, deduction->cause), *rivals = rivals_of(graph, candidate);
        for (int w = 0; w < words; w++) ancestors[w] = members[w] & rivals[w] & search->position.alive[w];
        EACH_DIGIT (bit, search->position.groups[deduction->cause]) {
            int member = graph->members[deduction->cause][bit];
            if (member != candidate) add_premise(branch, member, ancestors, words);
        }
    } else {
        const SetWord *premises = lemma_of(search, branch, deduction)->premises;
        for (int w = 0; w < words; w++) ancestors[w] = premises[w] & search->position.alive[w];
        EACH_IN_SET(premise, words, premises[w] & search->position.alive[w])
        add_premise(branch, premise, ancestors, words);
    }
    deduction->size = (uint16_t)(count_members(ancestors, words) + 1);
    deduction->inner_size = search->family > WITH_PATTERNS ? -1 : 0;
    for (int w = 0; w < words; w++) kept[w] = ancestors[w];
    set_add(kept, candidate);
}

void trace_deductions(ChainSearch *search, Branch *branch, int last) {
    int words = search->problem->graph.words;
    while (branch->traced <= last)
        if (words == 2) trace_next(search, branch, 2);
        else if (words == 4) trace_next(search, branch, 4);
        else trace_next(search, branch, words);
}

Ends ends_of(ChainSearch *search, const Argument *argument) {
    Branch *branches = search->branches;
    int source = argument->source, target = argument->target;
    if (argument->shape == REFUTATION)
        return (Ends){2,
                      {&branches[source], &branches[source]},
                      {true_literal(branches[source].clash), false_literal(branches[source].clash)}};
    if (argument->shape == BOTH_WAYS)
        return (Ends){2, {&branches[true_literal(source)], &branches[false_literal(source)]}, {target, target}};
    Ends ends = {0};
    EACH_DIGIT (bit, search->position.groups[source]) {
        ends.branches[ends.count] = &branches[true_literal(search->problem->graph.members[source][bit])];
        ends.literals[ends.count++] = target;
    }
    return ends;
}

int size_of_ends(ChainSearch *search, const Ends *ends, int most) {
    int size = 0, largest_inner = 0;
    for (int i = 0; i < ends->count; i++) {
        Branch *branch = ends->branches[i];
        int origin = origin_of(branch, ends->literals[i]);
        if (branch->traced <= origin) trace_deductions(search, branch, origin);
        Deduction *deduction = &branch->deductions[origin];
        if (deduction->inner_size < 0) {
            forget_identities(search);
            deduction->inner_size = new_inner_size(search, branch, origin);
        }
        size += deduction->size + (deduction->literal != ends->literals[i]);
        largest_inner = deduction->inner_size > largest_inner ? deduction->inner_size : largest_inner;
        if (size + largest_inner > most) return size + largest_inner;
    }
    if (!largest_inner) return size;
    forget_identities(search);
    for (int i = 0; i < ends->count; i++)
        size += new_inner_size(search, ends->branches[i], origin_of(ends->branches[i], ends->literals[i]));
    return size;
}

// ---- An argument as a lemma of an outer branch

static void add_literal(Lemma *lemma, int literal) { lemma->identity += mix_bits((uint64_t)literal + 1); }

static void rely_on_set(const ChainSearch *search, const SetWord *candidates, Lemma *lemma) {
    for (int w = 0; w < search->problem->graph.words; w++)
        lemma->premises[w] |= candidates[w] & ~search->position.alive[w];
}

// The argument takes the group to have only the members that are left.
static void rely_on_group(const ChainSearch *search, int group, Lemma *lemma) {
    rely_on_set(search, members_of(&search->problem->graph, group), lemma);
}

static void describe_static(const ChainSearch *search, const Argument *argument, Lemma *lemma) {
    Path paths[DIGITS];
    int count = static_paths(&search->links, argument, paths);
    for (const Path *path = paths; path < paths + count; path++)
        for (int i = 0; i < path->count; i++) {
            add_literal(lemma, path->literals[i]);
            if (i && says_true(path->literals[i])) rely_on_group(search, path->groups[i], lemma);
        }
}

static void describe_dynamic(ChainSearch *search, const Argument *argument, Lemma *lemma) {
    Ends ends = ends_of(search, argument);
    for (int i = 0; i < ends.count; i++) {
        const Branch *branch = ends.branches[i];
        int origin = origin_of(branch, ends.literals[i]);
        const SetWord *ancestors = branch->ancestors + origin * search->problem->graph.words;
        add_literal(lemma, branch->deductions->literal);
        for (const Deduction *earlier = branch->deductions + 1; earlier <= branch->deductions + origin; earlier++) {
            if (!set_has(ancestors, candidate_of(earlier->literal))) continue;
            add_literal(lemma, earlier->literal);
            if (says_true(earlier->literal)) rely_on_group(search, earlier->cause, lemma);
            else rely_on_set(search, lemma_of(search, branch, earlier)->premises, lemma);
        }
    }
}

void describe_lemma(ChainSearch *search, const Argument *argument, Lemma *lemma) {
    lemma->size = argument->size;
    lemma->identity = 0;
    if (!is_loop(argument->shape)) add_literal(lemma, argument->target);
    if (argument->shape == CELL_CASES || argument->shape == HOUSE_CASES) rely_on_group(search, argument->source, lemma);
    if (is_dynamic(search->family)) describe_dynamic(search, argument, lemma);
    else describe_static(search, argument, lemma);
}
