#include "logic/chains/static_chains.h"

#include <string.h>

#include "logic/techniques.h"

// ---- Alternating chains and loops
//
// In a chain, strong and weak links take turns, and both ends are strong. Then one of its ends is true, and a rival of
// both is false. Here "=" is a strong link and "-" a weak one:
//
//     (5)r1c2 = (5)r1c7 - (5)r4c7 = (5)r4c1      r1c2 or r4c1 is 5, so r2c1 and r5c2 are not.
//
// If the two ends are the same candidate, it is true. If they are rivals, the chain closes to a loop. Then either all
// its odd candidates are true or all its even ones, so a rival of one of each is false.

void loop_removals(const LinkGraph *graph, const Position *position, const Path *loop, SetWord *removals) {
    SetWord rivals[2][MOST_SET_WORDS] = {{0}}, in_loop_cells[MOST_SET_WORDS] = {0};
    for (int i = 0; i < loop->count; i++) {
        int candidate = candidate_of(loop->literals[i]);
        for (int w = 0; w < graph->words; w++) {
            rivals[i % 2][w] |= rivals_of(graph, candidate)[w];
            in_loop_cells[w] |= members_of(graph, cell_of(graph, candidate))[w];
        }
    }
    // The scale leaves the other candidates of the loop's own cells to longer chains.
    for (int w = 0; w < graph->words; w++)
        removals[w] |= rivals[0][w] & rivals[1][w] & ~in_loop_cells[w] & position->alive[w];
}

// What the search with one kind of link gives.
typedef struct {
    Shape loop, chain;
    lanedoku_technique loop_technique, chain_technique;
} LinkResult;

static const LinkResult YIELDS[LINK_KINDS] = {
    [X_LINKS] = {X_LOOP, X_CHAIN, LANEDOKU_TECHNIQUE_X_CYCLE, LANEDOKU_TECHNIQUE_FORCING_X_CHAIN},
    [Y_LINKS] = {Y_LOOP, XY_CHAIN, LANEDOKU_TECHNIQUE_Y_CYCLE, LANEDOKU_TECHNIQUE_FORCING_CHAIN},
    [XY_LINKS] = {XY_LOOP, XY_CHAIN, LANEDOKU_TECHNIQUE_XY_CYCLE, LANEDOKU_TECHNIQUE_FORCING_CHAIN}};

typedef struct {
    Reachability *reach;
    Findings *findings;
    int loop_base, chain_base;
    Cells in_loops; // No loop has another cell.
} Alternating;

static void add_argument(const Alternating *search, int base, Argument argument) {
    argument.rating = (uint8_t)rating_for_size(base, argument.size);
    findings_add(search->findings, search->reach->graph, search->reach->position, argument);
}

// The loops through `source` that the newest level closes.
static void add_loops(const Alternating *search, int source) {
    const Reachability *reach = search->reach;
    if (!any_cell(search->in_loops & only_cell(cell_of(reach->graph, source)))) return;
    const SetWord *rivals = reach_rivals(reach, source);
    EACH_IN_SET(last, reach->words, rivals[w] & reach->is_node[w]) {
        if (!is_newly_true(reach, source, last)) continue;
        Path loop;
        SetWord removals[MOST_SET_WORDS] = {0};
        loop.count = 0;
        reach_trace(reach, source, true_literal(last), &loop);
        loop_removals(reach->graph, reach->position, &loop, removals);
        Argument argument = {.shape = YIELDS[reach->links].loop, source, last, .size = loop.count};
        for (int word = 0; word < reach->words; word++)
            for (SetWord rest = removals[word]; rest; rest &= rest - 1) {
                argument.target = (uint16_t)false_literal(64 * word + __builtin_ctzll(rest));
                add_argument(search, search->loop_base, argument);
            }
    }
}

// The chain from `source` to itself, if the newest level completes it.
static void add_closed_chain(const Alternating *search, int source) {
    const Reachability *reach = search->reach;
    if (is_newly_true(reach, source, source))
        add_argument(search, search->chain_base,
                     (Argument){.shape = YIELDS[reach->links].chain,
                                source,
                                .target = true_literal(source),
                                .size = 2 * reach->levels});
}

// The chains from `source` that the newest level completes, against those of `removed` that are new.
static void add_chains(const Alternating *search, int source, const SetWord *removed) {
    const Reachability *reach = search->reach;
    Argument argument = {.shape = YIELDS[reach->links].chain, source, .size = 2 * reach->levels + 2};
    EACH_IN_SET(candidate, reach->words, removed[w]) {
        argument.target = (uint16_t)false_literal(candidate);
        add_argument(search, search->chain_base, argument);
    }
}

// Whether the caller wants only what the newest level removes, and not which argument is the shortest. The chains then
// remove all that the loops would.
static bool wants_only_removals(const Alternating *search) {
    int enough = search->findings->enough;
    return search->reach->links != Y_LINKS && enough != ANY_RATING &&
           rating_for_size(search->chain_base, 2 * search->reach->levels + 2) <= enough;
}

// `known` holds the candidates that shorter chains remove.
static inline __attribute__((always_inline)) void scan_level(const Alternating *search, SetWord *known, int words) {
    const Reachability *reach = search->reach;
    const SetWord *rivals = reach_rivals(reach, reach->candidates[0]);
    const SetWord *level = reach_level(reach, reach->candidates[0], reach->levels);
    SetWord found[MOST_SET_WORDS] = {0};
    bool is_brief = wants_only_removals(search);
    // A loop of X or Y links alone is rated lower than a chain, so it counts even if it is the longer.
    static const SetWord nothing[MOST_SET_WORDS];
    const WordPair *passed = (const WordPair *)(reach->links == XY_LINKS || is_brief ? known : nothing);
    for (int node = 0, nodes = reach->nodes; node < nodes; node++, rivals += words, level += words) {
        WordPair any = {0};
        for (int p = 0; p < words / 2; p++)
            any |= ((const WordPair *)rivals)[p] & ((const WordPair *)level)[p] & ~passed[p];
        if (!(any[0] | any[1])) continue;
        SetWord removed[MOST_SET_WORDS] = {0};
        for (int w = 0; w < words; w++) found[w] |= removed[w] = rivals[w] & level[w] & ~known[w];
        int source = reach->candidates[node];
        if (is_brief) {
            for (int w = 0; w < words; w++) known[w] |= removed[w];
            add_chains(search, source, removed);
            continue;
        }
        if (reach->levels > 1) add_loops(search, source);
        if (reach->links == Y_LINKS) continue;
        add_closed_chain(search, source);
        add_chains(search, source, removed);
    }
    for (int w = 0; w < words; w++) known[w] |= found[w];
}

static void search_links(Reachability *reach, const LinkGraph *graph, const Position *position, LinkKind links,
                         Cells in_loops, Findings *findings) {
    Alternating search = {reach, findings, technique_of(YIELDS[links].loop_technique)->least,
                          technique_of(YIELDS[links].chain_technique)->least, in_loops};
    SetWord known[MOST_SET_WORDS] = {0};
    reach_start(reach, graph, position, links);
    while (2 * (reach->levels + 1) <= size_for_rating(search.loop_base, findings->most) && reach_extend(reach))
        if (reach->words == 2) scan_level(&search, known, 2);
        else if (reach->words == 4) scan_level(&search, known, 4);
        else scan_level(&search, known, reach->words);
}

// Each cell of a loop of Y links shares one candidate with the cell before it, and one with the next. Striking out the
// cells that cannot, again and again, leaves few.
static Cells cells_of_y_loops(const Position *position) {
    Cells left = cells_among(position->groups, 2), with_digit[DIGITS] = {0};
    EACH_CELL (cell, left) {
        unsigned pair = position->groups[cell];
        with_digit[__builtin_ctz(pair)] |= only_cell(cell);
        with_digit[__builtin_ctz(pair & (pair - 1))] |= only_cell(cell);
    }
    for (Cells before = {0}; any_cell(before ^ left);) {
        before = left;
        EACH_CELL (cell, before) {
            unsigned pair = position->groups[cell];
            Cells one = left & peers_of(cell) & with_digit[__builtin_ctz(pair)];
            Cells other = left & peers_of(cell) & with_digit[__builtin_ctz(pair & (pair - 1))];
            bool has_one = any_cell(one), has_other = any_cell(other), are_two = has_two_cells(one | other);
            bool stays = has_one & has_other & are_two;
            left ^= only_cell(cell) & ((uint32_t)stays - 1);
        }
    }
    return left;
}

void find_alternating(StaticSearch *search, const LinkGraph *graph, const Position *position, Findings *findings) {
    const Cells anywhere = ~(Cells){0};
    // X and Y chains are XY chains too, so they need a search of their own only where their lower rating matters.
    bool wants_any_rating = findings->enough >= technique_of(LANEDOKU_TECHNIQUE_XY_CYCLE)->least;
    if (wants_any_rating) {
        search_links(&search->by_links[XY_LINKS], graph, position, XY_LINKS, anywhere, findings);
        if (!findings->count || findings->most <= findings->enough) return;
    }
    search_links(&search->by_links[X_LINKS], graph, position, X_LINKS, anywhere, findings);
    if (findings->most <= findings->enough) return;
    Cells in_y_loops = cells_of_y_loops(position);
    if (any_cell(in_y_loops)) search_links(&search->by_links[Y_LINKS], graph, position, Y_LINKS, in_y_loops, findings);
    if (!wants_any_rating && findings->most >= technique_of(LANEDOKU_TECHNIQUE_XY_CYCLE)->least)
        search_links(&search->by_links[XY_LINKS], graph, position, XY_LINKS, anywhere, findings);
}

// ---- Cell and region chains
//
// One member of each group is true. So what follows from each candidate of a cell is so, and likewise what follows from
// each place of a digit in a house. With r1c1 holding 2, 5 and 7:
//
//     (2)r1c1 - (2)r1c9
//     (5)r1c1 - (5)r1c4 = (5)r1c9 - (2)r1c9
//     (7)r1c1 - (7)r6c1 = (7)r6c9 - (7)r3c9 = (2)r3c9 - (2)r1c9      So r1c9 is not 2.

// The size of the shortest path from the candidate being true to the literal, and the rival by which it leaves.
static int size_of_case(const Reachability *reach, int candidate, int literal, int *first_rival) {
    const SetWord *rivals = rivals_of(reach->graph, candidate);
    int target = candidate_of(literal), fewest = UNREACHED;
    *first_rival = target;
    if (literal == true_literal(candidate)) return 1;
    if (!says_true(literal) && set_has(rivals, target)) return 2;
    EACH_IN_SET(rival, reach->words, rivals[w] & reach->is_node[w]) {
        int links = (says_true(literal) ? links_to_true : links_to_false)(reach, rival, target);
        if (links >= fewest) continue;
        fewest = links;
        *first_rival = rival;
    }
    return fewest == UNREACHED ? UNREACHED : 2 * fewest + 2 - says_true(literal);
}

static void add_cases(const Reachability *reach, int group, int base, int literal, Findings *findings) {
    bool is_cell = group < CELLS;
    int room = findings_room(findings, literal, size_for_rating(base, findings->most)), size = 0, rival;
    EACH_DIGIT (bit, reach->position->groups[group]) {
        int branch = size_of_case(reach, reach->graph->members[group][bit], literal, &rival);
        size += branch;
        if (branch == UNREACHED || size > room) return;
    }
    findings_add(findings, reach->graph, reach->position,
                 (Argument){rating_for_size(base, size), is_cell ? CELL_CASES : HOUSE_CASES, group, 0, literal, size});
}

// Writes for each candidate all that it makes false.
static inline __attribute__((always_inline)) void find_consequences(const Reachability *reach, SetWord *consequences,
                                                                    int words) {
    for (int word = 0; word < words; word++)
        for (SetWord rest = reach->position->alive[word]; rest; rest &= rest - 1) {
            int candidate = 64 * word + __builtin_ctzll(rest);
            memcpy(consequences + candidate * words, rivals_of(reach->graph, candidate), words * sizeof(SetWord));
        }
    for (int node = 0; node < reach->nodes; node++) {
        const SetWord *rivals = reach_rivals(reach, reach->candidates[node]);
        SetWord level[MOST_SET_WORDS];
        memcpy(level, reach_level(reach, reach->candidates[node], reach->levels), words * sizeof(SetWord));
        EACH_IN_SET(rival, words, rivals[w])
        for (int i = 0; i < words; i++) consequences[rival * words + i] |= level[i];
    }
}

static bool is_subset(const SetWord *set, const SetWord *within, const SetWord *alive, int words) {
    SetWord outside = 0;
    for (int w = 0; w < words; w++) outside |= set[w] & alive[w] & ~within[w];
    return !outside;
}

static void try_group(const Reachability *reach, const SetWord *consequences, int group, Findings *findings) {
    const LinkGraph *graph = reach->graph;
    SetWord common[MOST_SET_WORDS];
    WordPair any = {0};
    for (int w = 0; w < reach->words; w += 2) {
        WordPair pair = *(const WordPair *)&reach->position->alive[w];
        EACH_DIGIT (bit, reach->position->groups[group])
            pair &= *(const WordPair *)&consequences[graph->members[group][bit] * reach->words + w];
        any |= *(WordPair *)&common[w] = pair;
    }
    if (!(any[0] | any[1])) return;
    int base = technique_of(group < CELLS ? LANEDOKU_TECHNIQUE_CELL_CHAINS : LANEDOKU_TECHNIQUE_REGION_CHAINS)->least;
    EACH_IN_SET(candidate, reach->words, reach->is_node[w] & ~common[w])
    if (is_subset(rivals_of(graph, candidate), common, reach->position->alive, reach->words))
        add_cases(reach, group, base, true_literal(candidate), findings);
    EACH_IN_SET(candidate, reach->words, common[w]) add_cases(reach, group, base, false_literal(candidate), findings);
}

void find_static_cases(StaticSearch *search, Findings *findings) {
    const Reachability *reach = &search->by_links[XY_LINKS];
    const uint16_t *groups = reach->position->groups;
    if (!reach->levels) return;
    if (reach->words == 2) find_consequences(reach, search->consequences, 2);
    else if (reach->words == 4) find_consequences(reach, search->consequences, 4);
    else find_consequences(reach, search->consequences, reach->words);
    for (int group = 0; group < GROUPS; group++) {
        if (BIT_COUNT[groups[group]] < 3) continue;
        // The scale tries a group only if the cell of its first member has three candidates or more.
        int first_cell = cell_of(reach->graph, reach->graph->members[group][__builtin_ctz(groups[group])]);
        if (BIT_COUNT[groups[first_cell]] > 2) try_group(reach, search->consequences, group, findings);
    }
}

// ---- Tracing

static void trace_case(const Reachability *reach, int candidate, int literal, Path *path) {
    int rival, size = size_of_case(reach, candidate, literal, &rival);
    path->literals[0] = (uint16_t)true_literal(candidate);
    path->count = 1;
    if (size > 1) reach_trace(reach, rival, literal, path);
}

int static_paths(const StaticSearch *search, const Argument *argument, Path paths[DIGITS]) {
    Shape shape = argument->shape;
    const Reachability *reach = &search->by_links[shape == X_LOOP || shape == X_CHAIN ? X_LINKS
                                                  : shape == Y_LOOP                   ? Y_LINKS
                                                                                      : XY_LINKS];
    if (shape == CELL_CASES || shape == HOUSE_CASES) {
        int count = 0;
        EACH_DIGIT (bit, reach->position->groups[argument->source])
            trace_case(reach, reach->graph->members[argument->source][bit], argument->target, &paths[count++]);
        return count;
    }
    paths->count = 0;
    reach_trace(reach, argument->source, is_loop(shape) ? true_literal(argument->last) : argument->target, paths);
    paths->count -= !says_true(paths->literals[paths->count - 1]);
    return 1;
}
