// Dynamic chains: follow each candidate both ways, and compare the branches. There are three kinds of conclusion.
//
//     A refutation    If r1c1 is 5, then r7c7 both is and is not 2. So r1c1 is not 5.
//     Cases           Each candidate of r1c1, or each place for 5 in row 1, makes r7c7 2. So it is.
//     Both ways       Whether or not r1c1 is 5, r7c7 is 2. So it is.
//
// Nishio has only refutations, and its branches stay on one digit.
#include "logic/chains/search.h"

static void add_argument(ChainSearch *search, int base, Argument argument, const Ends *ends) {
    Findings *findings = &search->findings;
    int room = findings_room(findings, argument.target, size_for_rating(base, findings->most));
    argument.size = size_of_ends(search, ends, room);
    if (argument.size > room) return;
    argument.rating = (uint8_t)rating_for_size(base, argument.size);
    findings_add(findings, &search->problem->graph, &search->position, argument);
}

static void try_literal(ChainSearch *search, int base, Argument argument, Ends *ends, int literal) {
    for (int i = 0; i < ends->count; i++)
        if (!ends->branches[i]->origins[literal] || ends->branches[i]->clash == candidate_of(literal)) return;
    for (int i = 0; i < ends->count; i++) ends->literals[i] = literal;
    argument.target = (uint16_t)literal;
    add_argument(search, base, argument, ends);
}

// Tries each literal that all the branches of the argument have.
static void compare_branches(ChainSearch *search, int base, Shape shape, int source) {
    Argument argument = {.shape = shape, .source = (uint16_t)source};
    Ends ends = ends_of(search, &argument);
    // With the shortest branch last and the next shortest first, most literals fail the first test.
    for (int i = 1; i < ends.count; i++)
        for (int at = i; at && ends.branches[at]->false_count < ends.branches[at - 1]->false_count; at--) {
            Branch *longer = ends.branches[at - 1];
            ends.branches[at - 1] = ends.branches[at];
            ends.branches[at] = longer;
        }
    const Branch *shortest = ends.branches[0];
    const uint16_t *second = ends.branches[1]->origins;
    for (int i = 0; i < shortest->deduction_count; i++) {
        int literal = shortest->deductions[i].literal;
        if (says_true(literal) && second[literal]) try_literal(search, base, argument, &ends, literal);
    }
    for (int i = 0; i < shortest->false_count; i++) {
        int literal = false_literal(shortest->falses[i]);
        if (second[literal]) try_literal(search, base, argument, &ends, literal);
    }
}

static void assume(ChainSearch *search, int base, int literal) {
    if (search->family == NISHIO_CHAINS && fits_template(&search->templates, &search->problem->graph, literal)) return;
    if (follow_assumption(search, literal)->clash < 0) return;
    Argument argument = {.shape = REFUTATION, .source = (uint16_t)literal, .target = (uint16_t)opposite_of(literal)};
    Ends ends = ends_of(search, &argument);
    add_argument(search, base, argument, &ends);
}

static bool has_strong_link(const ChainSearch *search, int candidate) {
    const uint16_t *groups = search->problem->graph.of[candidate].groups;
    bool has_link = false;
    for (int kind = search->family == NISHIO_CHAINS ? BY_BOX : BY_CELL; kind < GROUP_KINDS; kind++)
        has_link |= BIT_COUNT[search->position.groups[groups[kind]]] == 2;
    return has_link;
}

static bool must_stop(ChainSearch *search) {
    Problem *problem = search->problem;
    if (search->family < WITH_CHAINS || problem->is_unstoppable) return false;
    problem->has_stopped =
        problem->has_stopped || problem->work > problem->most_work || problem->should_stop(problem->context);
    return problem->has_stopped;
}

// A search for nested chains is slow, so it ends as soon as it has a step that is easy enough.
static bool is_satisfied(const ChainSearch *search) {
    return search->is_outermost && search->family >= WITH_CHAINS && search->findings.most <= search->findings.enough;
}

// An assumption that agrees with the solution cannot be refuted.
static bool is_refutable(const ChainSearch *search, int literal) {
    return !search->is_outermost || set_has(search->problem->solution, candidate_of(literal)) != says_true(literal);
}

// Makes either the refutable assumptions or the others. Returns false if the search ends early.
static bool assume_each(ChainSearch *search, int base, bool refutable) {
    const LinkGraph *graph = &search->problem->graph;
    const Position *position = &search->position;
    for (int i = 0, first = search->next_start; i < graph->count; i++) {
        int candidate = (first + i) % graph->count;
        if (!set_has(position->alive, candidate)) continue;
        if (is_refutable(search, true_literal(candidate)) == refutable) assume(search, base, true_literal(candidate));
        bool goes_both_ways =
            search->family != NISHIO_CHAINS && BIT_COUNT[position->groups[cell_of(graph, candidate)]] > 2;
        if (is_refutable(search, false_literal(candidate)) == refutable && (refutable || goes_both_ways) &&
            (search->family > DYNAMIC_CHAINS || has_strong_link(search, candidate)))
            assume(search, base, false_literal(candidate));
        if (must_stop(search)) return false;
        if (!is_satisfied(search)) continue;
        search->next_start = candidate + 1;
        return false;
    }
    return true;
}

static void find_dynamic(ChainSearch *search) {
    const LinkGraph *graph = &search->problem->graph;
    const Position *position = &search->position;
    int base = technique_with(search->family)->least;
    if (search->family == NISHIO_CHAINS) find_templates(position, &search->templates);
    if (!branches_start(search) || !assume_each(search, base, true) || search->family == NISHIO_CHAINS) return;
    if (search->is_outermost && !assume_each(search, base, false)) return;
    EACH_IN_SET(candidate, graph->words, position->alive[w])
    if (BIT_COUNT[position->groups[cell_of(graph, candidate)]] > 2 &&
        (search->family > DYNAMIC_CHAINS || has_strong_link(search, candidate)))
        compare_branches(search, base, BOTH_WAYS, candidate);
    for (int group = 0; group < GROUPS; group++)
        if (position->groups[group]) compare_branches(search, base, group < CELLS ? CELL_CASES : HOUSE_CASES, group);
}

void search_position(ChainSearch *search, ChainFamily family, int enough) {
    search->family = family;
    // These two searches follow no branches, which is where the others count their work.
    enum { ALTERNATING_WORK = 10, MULTIPLE_WORK = 50 };
    search->problem->work += family == ALTERNATING_CHAINS ? ALTERNATING_WORK
                             : family == MULTIPLE_CHAINS  ? MULTIPLE_WORK
                                                          : 0;
    findings_start(&search->findings, enough);
    if (family == ALTERNATING_CHAINS)
        find_alternating(&search->links, &search->problem->graph, &search->position, &search->findings);
    else if (family == MULTIPLE_CHAINS) find_static_cases(&search->links, &search->findings);
    else find_dynamic(search);
    findings_sort(&search->findings);
}
