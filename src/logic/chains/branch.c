// Follows one assumption. Unlike a static chain it remembers what it has removed, so new links appear on the way:
//
//     Suppose that r1c1 is 5. Then r1c4 is not 5, and r4c1 is not 5, so r4c1 is 8, and r4c4 is not 8...
//     If r1c4 and r4c4 were two of the three places for a digit in column 4, the third now has it.
//
// The order of the deductions is the scale's own, since it decides which proof each gets, and so the rating.
#include <string.h>

#include "logic/chains/search.h"

// A branch in the making.
typedef struct {
    ChainSearch *search;
    const LinkGraph *graph;
    Branch *branch;
    Position now;
    int next_false, next_deduction;       // The ones before these have had their effect.
    int falses_marked, deductions_marked; // The ones before these are no longer in `now.alive`.
} Walk;

static size_t most_deductions(const ChainSearch *search) {
    int count = search->problem->graph.count;
    return 2 + (size_t)(search->family > DYNAMIC_CHAINS || count < CELLS ? count : CELLS);
}

static size_t rounded(size_t size) { return (size + 15) / 16 * 16; }

static size_t branch_size(const ChainSearch *search) {
    const LinkGraph *graph = &search->problem->graph;
    return rounded(sizeof(uint16_t) * (3 * graph->count + 2)) + rounded(most_deductions(search) * sizeof(Deduction)) +
           most_deductions(search) * graph->words * sizeof(SetWord);
}

bool branches_start(ChainSearch *search) {
    LinkGraph *graph = &search->problem->graph;
    graph_list_rivals(graph);
    for (int candidate = 0; candidate < graph->count; candidate++) {
        search->first_origins[true_literal(candidate)] = UNDECIDED;
        search->first_origins[false_literal(candidate)] =
            set_has(search->position.alive, candidate) ? UNDECIDED : ABSENT;
    }
    search->branch_memory_used = 0;
    search->lemma_count = 0;
    return scratch_reserve(&search->branch_memory, 2 * branch_size(search) * graph->count);
}

static void *take_memory(ChainSearch *search, size_t size) {
    void *memory = (char *)search->branch_memory.data + search->branch_memory_used;
    search->branch_memory_used += rounded(size);
    return memory;
}

// Returns false at a contradiction, as the next three do.
static inline bool deduce(Walk *walk, int literal, int cause) {
    Branch *branch = walk->branch;
    int candidate = candidate_of(literal);
    branch->origins[literal] = (uint16_t)(FIRST_DEDUCTION + branch->deduction_count);
    branch->deductions[branch->deduction_count++] = (Deduction){.literal = (uint16_t)literal, (uint16_t)cause};
    if (says_true(literal))
        for (int kind = 0; kind < GROUP_KINDS; kind++) walk->now.groups[walk->graph->of[candidate].groups[kind]] = 0;
    else branch->falses[branch->false_count++] = (uint16_t)candidate;
    if (!branch->origins[opposite_of(literal)]) return true;
    branch->clash = candidate;
    return false;
}

static inline bool remove_rivals(Walk *walk, int deduction, bool keeps_digit) {
    Branch *branch = walk->branch;
    const RivalList *list = &walk->graph->lists[candidate_of(branch->deductions[deduction].literal)];
    uint16_t *origins = branch->origins, *next = branch->falses + branch->false_count;
    unsigned origin = FIRST_DEDUCTION + deduction;
    for (int i = keeps_digit ? list->in_cell : 0, count = list->count; i < count; i++) {
        int rival = list->rivals[i];
        unsigned earlier = origins[false_literal(rival)];
        // Whether a rival is false already is hard to predict, so this has no branch.
        origins[false_literal(rival)] = (uint16_t)(earlier | (origin & -!earlier));
        *next = (uint16_t)rival;
        next += !earlier;
        if (!origins[true_literal(rival)]) continue;
        branch->clash = rival;
        break;
    }
    branch->false_count = (int)(next - branch->falses);
    return branch->clash < 0;
}

static inline bool leave_groups(Walk *walk, int candidate, bool keeps_digit) {
    const Membership of = walk->graph->of[candidate];
#pragma GCC unroll 4
    for (int kind = keeps_digit ? BY_BOX : BY_CELL; kind < GROUP_KINDS; kind++) {
        int group = of.groups[kind];
        unsigned left = walk->now.groups[group] &= ~of.bits[kind];
        if (BIT_COUNT[left] == 1 &&
            !deduce(walk, true_literal(walk->graph->members[group][__builtin_ctz(left)]), group))
            return false;
    }
    return true;
}

static inline __attribute__((always_inline)) bool follow_singles(Walk *walk, bool keeps_digit) {
    const Branch *branch = walk->branch;
    for (;;) {
        for (; walk->next_deduction < branch->deduction_count; walk->next_deduction++)
            if (says_true(branch->deductions[walk->next_deduction].literal) &&
                !remove_rivals(walk, walk->next_deduction, keeps_digit))
                return false;
        if (walk->next_false == branch->false_count) return true;
        if (!leave_groups(walk, branch->falses[walk->next_false++], keeps_digit)) return false;
    }
}

// ---- Where singles run out

// The caller fills in the rest. NULL when out of memory.
static Lemma *add_lemma(Walk *walk, int candidate, ChainFamily family) {
    ChainSearch *search = walk->search;
    if (!scratch_reserve(&search->lemmas, (search->lemma_count + 1) * sizeof(Lemma))) return NULL;
    Lemma *lemma = (Lemma *)search->lemmas.data + search->lemma_count;
    lemma->family = family;
    lemma->size = 0;
    lemma->falses_before = (uint16_t)walk->next_false;
    lemma->deductions_before = (uint16_t)walk->next_deduction;
    memset(lemma->premises, 0, sizeof lemma->premises);
    deduce(walk, false_literal(candidate), search->lemma_count++ - walk->branch->first_lemma);
    return lemma;
}

static void apply_pattern(Walk *walk, const Pattern *pattern, Members removed) {
    const LinkGraph *graph = walk->graph;
    EACH_DIGIT (bit, removed.members) {
        int candidate = graph->members[removed.group][bit];
        Lemma *lemma = walk->branch->origins[false_literal(candidate)] ? NULL : add_lemma(walk, candidate, NO_CHAINS);
        if (!lemma) continue;
        lemma->pattern = *pattern;
        for (const Members *confined = pattern->confined; confined < pattern->confined + 2; confined++)
            EACH_DIGIT (gone, graph->start.groups[confined->group] & ~confined->members)
                set_add(lemma->premises, graph->members[confined->group][gone]);
    }
}

static bool use_patterns(Walk *walk) {
    Pattern patterns[MOST_PATTERNS];
    int count = find_patterns(&walk->search->position, &walk->now, patterns);
    for (int i = 0; i < count; i++) {
        apply_pattern(walk, &patterns[i], patterns[i].removed[0]);
        apply_pattern(walk, &patterns[i], patterns[i].removed[1]);
    }
    return count;
}

static bool use_chains(Walk *walk, ChainFamily family) {
    ChainSearch *inner = walk->search->inner;
    search_position(inner, family, ANY_RATING);
    for (int i = 0; i < inner->findings.count; i++) {
        int candidate = inner->findings.removed[i];
        Lemma *lemma = add_lemma(walk, candidate, family);
        if (lemma) describe_lemma(inner, &inner->findings.against[candidate], lemma);
    }
    return inner->findings.count;
}

static void mark_decided(Walk *walk) {
    const Branch *branch = walk->branch;
    while (walk->falses_marked < branch->false_count)
        set_remove(walk->now.alive, branch->falses[walk->falses_marked++]);
    while (walk->deductions_marked < branch->deduction_count)
        set_remove(walk->now.alive, candidate_of(branch->deductions[walk->deductions_marked++].literal));
}

// Takes all the removals of the first technique that has any.
static bool use_lemmas(Walk *walk) {
    ChainFamily family = walk->search->family;
    if (use_patterns(walk)) return true;
    if (family == WITH_PATTERNS) return false;
    mark_decided(walk);
    walk->search->inner->position = walk->now;
    if (family >= WITH_DYNAMIC_CHAINS)
        return use_chains(walk, DYNAMIC_CHAINS) || (family == WITH_NESTED_CHAINS && use_chains(walk, WITH_CHAINS));
    return use_chains(walk, ALTERNATING_CHAINS) ||
           (family == WITH_MULTIPLE_CHAINS && use_chains(walk, MULTIPLE_CHAINS));
}

Branch *follow_assumption(ChainSearch *search, int literal) {
    const LinkGraph *graph = &search->problem->graph;
    Branch *branch = &search->branches[literal];
    *branch = (Branch){.origins = take_memory(search, sizeof(uint16_t) * (3 * graph->count + 2)),
                       .deductions = take_memory(search, most_deductions(search) * sizeof(Deduction)),
                       .first_lemma = search->lemma_count,
                       .clash = -1};
    branch->falses = branch->origins + 2 * graph->count;
    memcpy(branch->origins, search->first_origins, 2 * sizeof(uint16_t) * graph->count);
    search->problem->work++;
    Walk walk;
    walk.search = search;
    walk.graph = graph;
    walk.branch = branch;
    walk.now = search->position;
    walk.next_false = walk.next_deduction = walk.falses_marked = walk.deductions_marked = 0;
    deduce(&walk, literal, 0);
    if (search->family == NISHIO_CHAINS) follow_singles(&walk, true);
    else
        for (int known = 0; follow_singles(&walk, false) && search->family > DYNAMIC_CHAINS;) {
            // Without memory for lemmas the branch cannot grow, and ends here.
            if (known == branch->deduction_count) break;
            known = branch->deduction_count;
            if (!use_lemmas(&walk)) break;
        }
    // What the deductions did not need goes back, which keeps the branches close together in the cache.
    search->branch_memory_used = (size_t)((char *)branch->deductions - (char *)search->branch_memory.data) +
                                 rounded(branch->deduction_count * sizeof(Deduction));
    branch->ancestors = take_memory(search, sizeof(SetWord) * branch->deduction_count * graph->words);
    return branch;
}

void recall_position(const ChainSearch *search, const Branch *branch, const Lemma *lemma) {
    const LinkGraph *graph = &search->problem->graph;
    Position *position = &search->inner->position;
    *position = search->position;
    for (int i = 0; i < lemma->falses_before + lemma->deductions_before; i++) {
        int literal = i < lemma->falses_before ? false_literal(branch->falses[i])
                                               : branch->deductions[i - lemma->falses_before].literal;
        const Membership *of = &graph->of[candidate_of(literal)];
        set_remove(position->alive, candidate_of(literal));
        for (int kind = 0; kind < GROUP_KINDS; kind++)
            position->groups[of->groups[kind]] &= says_true(literal) ? 0 : ~of->bits[kind];
    }
}
