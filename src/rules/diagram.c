#include "rules/diagram.h"

#include <string.h>

// Clears as much of the hash table as that many entries need, and returns the mask of its indexes.
static unsigned clear_table(DiagramRoom *room, int entries) {
    unsigned slots = 16;
    while (slots < 2U * (unsigned)entries) slots *= 2;
    memset(room->table, 0, slots * sizeof *room->table);
    return slots - 1;
}

static unsigned hash_of(uint64_t key) { return (unsigned)(key * 0x9e3779b97f4a7c15ULL >> 40); }

// A node's state is the automaton's, above the digits that its run has used. Returns false if there is no such edge.
static bool follow(const Form *form, int place, uint64_t state, int digit, uint64_t *next) {
    unsigned used = (uint16_t)state;
    if (used >> digit & 1) return false;
    int32_t stepped = form->step(form, place, (int32_t)(uint32_t)(state >> 16), digit + 1);
    bool run_goes_on = place + 1 < form->count && form->places[place + 1].is_in_run;
    *next = (uint64_t)(uint32_t)stepped << 16 | (run_goes_on ? used | 1U << digit : 0);
    return stepped != REJECT;
}

// Adds the next layer, and returns false if that passes `most`.
static bool unroll_layer(const Form *form, int place, int most, DiagramRoom *room) {
    int first = room->layers[place], end = room->layers[place + 1], count = end, edges = (end - first) * form->size;
    unsigned mask = clear_table(room, edges < most ? edges : most);
    for (int node = first; node < end; node++)
        for (int digit = 0; digit < form->size; digit++) {
            uint64_t next;
            bool has_edge = follow(form, place, room->states[node], digit, &next);
            room->edges[node][digit] = has_edge ? END_NODE : NO_NODE;
            if (!has_edge || place == form->count - 1) continue;
            unsigned slot = hash_of(next) & mask;
            while (room->table[slot] && room->states[room->table[slot]] != next) slot = (slot + 1) & mask;
            if (!room->table[slot]) {
                if (count >= most) return false;
                room->states[count] = next;
                room->table[slot] = (uint16_t)count++;
            }
            room->edges[node][digit] = room->table[slot];
        }
    room->layers[place + 2] = count;
    return true;
}

int diagram_unroll(const Form *form, int most, DiagramRoom *room) {
    room->layers[0] = END_NODE + 1;
    room->layers[1] = END_NODE + 2;
    room->states[END_NODE + 1] = 0;
    for (int place = 0; place < form->count; place++)
        if (!unroll_layer(form, place, most, room)) return 0;
    return room->layers[form->count];
}

// Writes a node whose edges lead to merged nodes, and returns its hash.
static unsigned write_node(const Form *form, const DiagramRoom *room, int unrolled, uint16_t *node) {
    uint64_t key = 0;
    unsigned digits = 0;
    for (int digit = 0; digit < form->size; digit++) {
        uint16_t next = node[1 + digit] = room->merged[room->edges[unrolled][digit]];
        digits |= (unsigned)(next != NO_NODE) << digit;
        key = key * 1000003 + next;
    }
    node[0] = (uint16_t)digits;
    return hash_of(key);
}

Diagram diagram_reduce(const Form *form, DiagramRoom *room, uint16_t *nodes) {
    size_t width = (size_t)form->size + 1, count = END_NODE + 1;
    memset(nodes, 0, count * width * sizeof *nodes);
    room->merged[NO_NODE] = NO_NODE;
    room->merged[END_NODE] = END_NODE;
    for (int place = form->count - 1; place >= 0; place--) {
        unsigned mask = clear_table(room, room->layers[place + 1] - room->layers[place]);
        for (int unrolled = room->layers[place]; unrolled < room->layers[place + 1]; unrolled++) {
            uint16_t *node = nodes + count * width;
            unsigned slot = write_node(form, room, unrolled, node) & mask;
            while (room->table[slot] && memcmp(nodes + room->table[slot] * width, node, width * sizeof *node) != 0)
                slot = (slot + 1) & mask;
            if (!room->table[slot] && node[0]) room->table[slot] = (uint16_t)count++;
            room->merged[unrolled] = room->table[slot];
        }
    }
    return (Diagram){nodes, (uint16_t)count, room->merged[END_NODE + 1]};
}
