#include "logic/chains/reach.h"

#include <assert.h>
#include <string.h>

static int first_kind(const Reachability *reach) { return reach->links == X_LINKS ? BY_BOX : BY_CELL; }
static int end_kind(const Reachability *reach) { return reach->links == Y_LINKS ? BY_BOX : GROUP_KINDS; }

// The ends are candidates until the nodes have numbers.
static void find_strong_links(Reachability *reach) {
    const uint16_t *groups = reach->position->groups;
    int end = reach->links == Y_LINKS ? CELLS : GROUPS, count = 0;
    for (int start = reach->links == X_LINKS ? CELLS : 0; start < end; start += 64) {
        uint64_t pairs = 0;
        for (int at = 0; at < 64 && start + at < end; at += 8)
            pairs |= (uint64_t)vector_mask(are_small(load_groups(groups + start + at), 2)) << at;
        if (end - start < 64) pairs &= (1ULL << (end - start)) - 1;
        EACH_IN_SET(at, 1, pairs) {
            const uint16_t *members = reach->graph->members[start + at];
            unsigned bits = groups[start + at];
            Edge link = {members[__builtin_ctz(bits)], members[__builtin_ctz(bits & (bits - 1))]};
            set_add(reach->is_node, link.one);
            set_add(reach->is_node, link.other);
            reach->strong[count++] = link;
        }
    }
    reach->strong_count = count;
}

static inline __attribute__((always_inline)) void find_weak_links(Reachability *reach, int words) {
    const LinkGraph *graph = reach->graph;
    SetWord earlier[MOST_SET_WORDS] = {0}, *rivals = reach->sets.data;
    Edge *weak = reach->weak;
    for (int node = 0; node < reach->nodes; node++, rivals += words) {
        int candidate = reach->candidates[node];
        const SetWord *all = rivals_of(graph, candidate), *in_cell = members_of(graph, cell_of(graph, candidate));
        for (int w = 0; w < words; w++)
            rivals[w] = all[w] & reach->position->alive[w] & ~(reach->links == XY_LINKS ? 0 : in_cell[w]);
        EACH_IN_SET(rival, words, rivals[w] & earlier[w]) *weak++ = (Edge){(uint16_t)node, reach->node_of[rival]};
        set_add(earlier, candidate);
    }
    reach->weak_count = (int)(weak - reach->weak);
}

static bool has_room_for(Reachability *reach, int levels) {
    return scratch_reserve(&reach->sets, sizeof(SetWord) * (levels + 2) * reach->nodes * reach->words);
}

void reach_start(Reachability *reach, const LinkGraph *graph, const Position *position, LinkKind links) {
    reach->graph = graph;
    reach->position = position;
    reach->links = links;
    reach->words = graph->words;
    reach->levels = 0;
    memset(reach->is_node, 0, sizeof reach->is_node);
    find_strong_links(reach);
    int nodes = 0;
    EACH_IN_SET(candidate, reach->words, reach->is_node[w]) {
        reach->node_of[candidate] = (uint16_t)nodes;
        reach->candidates[nodes++] = (uint16_t)candidate;
    }
    reach->nodes = nodes;
    for (Edge *link = reach->strong; link < reach->strong + reach->strong_count; link++)
        *link = (Edge){reach->node_of[link->one], reach->node_of[link->other]};
    reach->is_complete = !nodes || !has_room_for(reach, 0);
    if (reach->is_complete) return;
    if (reach->words == 2) find_weak_links(reach, 2);
    else if (reach->words == 4) find_weak_links(reach, 4);
    else find_weak_links(reach, reach->words);
}

// Adds to each end of each edge the set of its other end.
static inline __attribute__((always_inline)) void spread(const Edge *edges, int count, const WordPair *restrict from,
                                                         WordPair *restrict to, size_t pairs) {
    for (const Edge *edge = edges; edge < edges + count; edge++) {
        size_t one = edge->one * pairs, other = edge->other * pairs;
        for (size_t p = 0; p < pairs; p++) {
            WordPair a = from[one + p], b = from[other + p];
            to[one + p] |= b;
            to[other + p] |= a;
        }
    }
}

static inline __attribute__((always_inline)) bool add_level(Reachability *reach, size_t pairs) {
    size_t stride = reach->nodes * pairs, size = stride * sizeof(WordPair);
    WordPair *rivals = reach->sets.data, *if_true = rivals + stride;
    WordPair *last = if_true + reach->levels * stride, *next = last + stride;
    // Sets only grow, so `if_true` goes on from the level before.
    if (reach->levels) spread(reach->weak, reach->weak_count, last, if_true, pairs);
    else memcpy(if_true, rivals, size);
    memset(next, 0, size);
    spread(reach->strong, reach->strong_count, if_true, next, pairs);
    return !reach->levels || memcmp(last, next, size) != 0;
}

bool reach_extend(Reachability *reach) {
    if (reach->is_complete || reach->levels == MOST_LEVELS || !has_room_for(reach, reach->levels + 1)) return false;
    // With a constant width the loops over words unroll. Nearly all positions have up to 256 candidates.
    bool has_grown = reach->words == 2   ? add_level(reach, 1)
                     : reach->words == 4 ? add_level(reach, 2)
                                         : add_level(reach, (size_t)reach->words / 2);
    reach->is_complete = !has_grown;
    reach->levels += has_grown;
    return has_grown;
}

int links_to_false(const Reachability *reach, int source, int target) {
    if (source == target) return 0;
    if (!reach->levels || !set_has(reach_level(reach, source, reach->levels), target)) return UNREACHED;
    int level = 1;
    while (!set_has(reach_level(reach, source, level), target)) level++;
    return level;
}

// The kind of the group in which `target` has the partner that `source` makes false soonest.
static int nearest_partner(const Reachability *reach, int source, int target, int *links) {
    int nearest = 0;
    *links = UNREACHED;
    for (int kind = first_kind(reach); kind < end_kind(reach); kind++) {
        int partner = partner_of(reach->graph, reach->position, target, kind);
        int length = partner < 0 ? UNREACHED : links_to_false(reach, source, partner) + 1;
        if (length >= *links) continue;
        *links = length;
        nearest = kind;
    }
    return nearest;
}

int links_to_true(const Reachability *reach, int source, int target) {
    int links;
    nearest_partner(reach, source, target, &links);
    return links;
}

bool is_newly_true(const Reachability *reach, int source, int target) {
    if (reach->levels < 3) return links_to_true(reach, source, target) == reach->levels;
    const SetWord *before = reach_level(reach, source, reach->levels - 2),
                  *now = reach_level(reach, source, reach->levels - 1);
    const Membership *of = &reach->graph->of[target];
    bool is_true = false, was_true = false;
    for (int kind = first_kind(reach); kind < end_kind(reach); kind++) {
        unsigned others = reach->position->groups[of->groups[kind]] & ~of->bits[kind];
        int partner = reach->graph->members[of->groups[kind]][__builtin_ctz(others ? others : of->bits[kind])];
        bool is_strong = BIT_COUNT[others] == 1;
        bool is_false = set_has(now, partner), was_false = set_has(before, partner);
        is_true |= is_strong & is_false;
        was_true |= is_strong & (was_false | (partner == source));
    }
    return is_true && !was_true;
}

static void add_to_path(Path *path, int literal, int group) {
    path->groups[path->count] = (uint16_t)group;
    path->literals[path->count++] = (uint16_t)literal;
}

// A rival of the true candidate from which `target` is false within `links` strong links, or -1.
static int rival_on_the_way(const Reachability *reach, int candidate, int target, int links) {
    const SetWord *rivals = reach_rivals(reach, candidate);
    if (!links) return set_has(rivals, target) ? target : -1;
    EACH_IN_SET(rival, reach->words, rivals[w] & reach->is_node[w])
    if (set_has(reach_level(reach, rival, links), target)) return rival;
    return -1;
}

static void trace_to_false(const Reachability *reach, int source, int target, Path *path) {
    add_to_path(path, false_literal(source), 0);
    int links = links_to_false(reach, source, target);
    assert(links != UNREACHED);
    while (links--)
        for (int kind = first_kind(reach); kind < end_kind(reach); kind++) {
            int partner = partner_of(reach->graph, reach->position, source, kind);
            int next = partner < 0 ? -1 : rival_on_the_way(reach, partner, target, links);
            if (next < 0) continue;
            add_to_path(path, true_literal(partner), reach->graph->of[source].groups[kind]);
            add_to_path(path, false_literal(next), 0);
            source = next;
            break;
        }
    assert(source == target);
}

void reach_trace(const Reachability *reach, int source, int literal, Path *path) {
    int target = candidate_of(literal), links;
    if (!says_true(literal)) return trace_to_false(reach, source, target, path);
    int kind = nearest_partner(reach, source, target, &links);
    trace_to_false(reach, source, partner_of(reach->graph, reach->position, target, kind), path);
    add_to_path(path, literal, reach->graph->of[target].groups[kind]);
}
