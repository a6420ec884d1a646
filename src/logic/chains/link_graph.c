#include "logic/chains/link_graph.h"

#include <assert.h>
#include <string.h>

static void add_candidate(LinkGraph *graph, int cell, unsigned d) {
    int candidate = graph->count++;
    Membership *of = &graph->of[candidate];
    of->groups[BY_CELL] = (uint16_t)cell;
    of->bits[BY_CELL] = (uint16_t)(1U << d);
    for (int kind = BY_BOX; kind < GROUP_KINDS; kind++) {
        of->groups[kind] = (uint16_t)house_group(HOUSES_OF[cell].houses[kind - BY_BOX], (int)d);
        of->bits[kind] = HOUSES_OF[cell].bits[kind - BY_BOX];
    }
    for (int kind = 0; kind < GROUP_KINDS; kind++) {
        graph->members[of->groups[kind]][__builtin_ctz(of->bits[kind])] = (uint16_t)candidate;
        set_add(graph->member_sets + of->groups[kind] * graph->words, candidate);
    }
    set_add(graph->start.alive, candidate);
}

static int words_for(const CandidateGrid *grid) {
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++) count += BIT_COUNT[grid->candidates[cell]];
    return (count + 127) / 128 * 2;
}

void graph_start(LinkGraph *graph, const CandidateGrid *grid) {
    int words = graph->words = words_for(grid);
    graph->count = 0;
    graph->has_lists = false;
    memcpy(graph->start.groups, grid->groups, sizeof grid->groups);
    memset(graph->start.alive, 0, sizeof graph->start.alive);
    memset(graph->member_sets, 0, sizeof(SetWord) * GROUPS * words);
    for (int cell = 0; cell < CELLS; cell++)
        EACH_DIGIT (d, grid->candidates[cell]) add_candidate(graph, cell, d);
    const WordPair *members = (const WordPair *)graph->member_sets;
    WordPair *rivals = (WordPair *)graph->rival_sets;
    size_t pairs = (size_t)words / 2;
    for (const Membership *of = graph->of, *end = of + graph->count; of < end; of++) {
        const WordPair *cell = members + of->groups[0] * pairs, *box = members + of->groups[1] * pairs;
        const WordPair *row = members + of->groups[2] * pairs, *column = members + of->groups[3] * pairs;
        // Only the candidate itself is in both its cell and a house, so the exclusive or leaves it out.
        for (size_t p = 0; p < pairs; p++) *rivals++ = cell[p] ^ (box[p] | row[p] | column[p]);
    }
}

bool graph_narrow(const LinkGraph *graph, const CandidateGrid *grid, Position *position) {
    for (int start = 0; start < CELLS; start += 8) {
        GroupVector gone = load_groups(position->groups + start) & ~load_groups(grid->groups + start);
        EACH_DIGIT (at, vector_mask((GroupVector)(gone != 0)))
            EACH_DIGIT (d, gone[at]) set_remove(position->alive, graph->members[start + at][d]);
    }
    memcpy(position->groups, grid->groups, sizeof grid->groups);
    return words_for(grid) == graph->words;
}

void graph_list_rivals(LinkGraph *graph) {
    for (int candidate = 0; candidate < graph->count && !graph->has_lists; candidate++) {
        const Membership *of = &graph->of[candidate];
        RivalList *list = &graph->lists[candidate];
        int cell = cell_of(graph, candidate), count = 0;
        // The rivals in the box are not listed again for the row or the column.
        unsigned skipped[GROUP_KINDS] = {of->bits[BY_CELL], of->bits[BY_BOX], 7U << cell % 9 / 3 * 3,
                                         7U << cell / 27 * 3};
        uint64_t rivals = 0; // sixteen bits for each group
        for (int kind = 0; kind < GROUP_KINDS; kind++)
            rivals |= (uint64_t)(graph->start.groups[of->groups[kind]] & ~skipped[kind]) << 16 * kind;
        EACH_IN_SET(at, 1, rivals) list->rivals[count++] = graph->members[of->groups[at / 16]][at % 16];
        list->count = (uint16_t)count;
        list->in_cell = BIT_COUNT[rivals & ALL_DIGITS];
    }
    graph->has_lists = true;
}

int shared_group(const LinkGraph *graph, int candidate, int rival) {
    assert(set_has(rivals_of(graph, candidate), rival));
    int kind = 0;
    while (kind + 1 < GROUP_KINDS && graph->of[candidate].groups[kind] != graph->of[rival].groups[kind]) kind++;
    return graph->of[candidate].groups[kind];
}
