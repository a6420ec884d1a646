#include "logic/chains/net.h"

#include <assert.h>
#include <string.h>

static void add_candidate(Net *net, int cell, unsigned d) {
    int candidate = net->count++;
    Membership *of = &net->of[candidate];
    of->groups[BY_CELL] = (uint16_t)cell;
    of->bits[BY_CELL] = (uint16_t)(1U << d);
    for (int kind = BY_BOX; kind < GROUP_KINDS; kind++) {
        of->groups[kind] = (uint16_t)house_group(HOUSES_OF[cell].houses[kind - BY_BOX], (int)d);
        of->bits[kind] = HOUSES_OF[cell].bits[kind - BY_BOX];
    }
    for (int kind = 0; kind < GROUP_KINDS; kind++) {
        net->members[of->groups[kind]][__builtin_ctz(of->bits[kind])] = (uint16_t)candidate;
        set_add(net->member_sets + of->groups[kind] * net->words, candidate);
    }
    set_add(net->start.alive, candidate);
}

void net_start(Net *net, const Sheet *sheet) {
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++) count += BIT_COUNT[sheet->candidates[cell]];
    int words = net->words = (count + 127) / 128 * 2;
    net->count = 0;
    net->has_lists = false;
    memcpy(net->start.groups, sheet->groups, sizeof sheet->groups);
    memset(net->start.alive, 0, sizeof net->start.alive);
    memset(net->member_sets, 0, sizeof(SetWord) * GROUPS * words);
    for (int cell = 0; cell < CELLS; cell++)
        EACH_DIGIT (d, sheet->candidates[cell]) add_candidate(net, cell, d);
    for (int candidate = 0; candidate < count; candidate++) {
        const uint16_t *groups = net->of[candidate].groups;
        const SetWord *cell = members_of(net, groups[0]), *box = members_of(net, groups[1]);
        const SetWord *row = members_of(net, groups[2]), *column = members_of(net, groups[3]);
        SetWord *restrict rivals = net->rival_sets + candidate * words;
        // Only the candidate itself is in both its cell and a house, so the exclusive or leaves it out.
        for (int w = 0; w < words; w += 2) {
            rivals[w] = cell[w] ^ (box[w] | row[w] | column[w]);
            rivals[w + 1] = cell[w + 1] ^ (box[w + 1] | row[w + 1] | column[w + 1]);
        }
    }
}

void net_list_rivals(Net *net) {
    for (int candidate = 0; candidate < net->count && !net->has_lists; candidate++) {
        const Membership *of = &net->of[candidate];
        RivalList *list = &net->lists[candidate];
        int cell = cell_of(net, candidate), count = 0;
        // The rivals in the box are not listed again for the row or the column.
        unsigned skipped[GROUP_KINDS] = {of->bits[BY_CELL], of->bits[BY_BOX], 7U << cell % 9 / 3 * 3,
                                         7U << cell / 27 * 3};
        uint64_t rivals = 0; // sixteen bits for each group
        for (int kind = 0; kind < GROUP_KINDS; kind++)
            rivals |= (uint64_t)(net->start.groups[of->groups[kind]] & ~skipped[kind]) << 16 * kind;
        EACH_IN_SET(at, 1, rivals) list->rivals[count++] = net->members[of->groups[at / 16]][at % 16];
        list->count = (uint16_t)count;
        list->in_cell = BIT_COUNT[rivals & ALL_DIGITS];
    }
    net->has_lists = true;
}

int shared_group(const Net *net, int candidate, int rival) {
    assert(set_has(rivals_of(net, candidate), rival));
    int kind = 0;
    while (kind + 1 < GROUP_KINDS && net->of[candidate].groups[kind] != net->of[rival].groups[kind]) kind++;
    return net->of[candidate].groups[kind];
}
