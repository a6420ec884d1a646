#include "engine/diagrams/store.h"

#include <assert.h>
#include <string.h>

enum { LARGEST_OPTIONAL = 12000 }; // nodes

void store_clear(Store *store) {
    store->count = 0;
    store->used = 0;
    memset(store->slots, 0, sizeof store->slots);
}

// A stated part may add two forms: with its runs, which is optional, and without.
bool store_is_crowded(const Store *store) {
    return store->used > OPTIONAL_ROOM / 2 || store->count > STORE_SLOTS / 2 - 2 * MOST_PARTS - MOST_DERIVED_PARTS;
}

static size_t form_bytes(const Form *form) { return offsetof(Form, places) + (size_t)form->count * sizeof(FormPlace); }

static uint32_t hash_form(const Form *form) {
    uint64_t hash;
    memcpy(&hash, form->numbers, sizeof hash);
    hash = hash * 31 + (uintptr_t)form->step;
    for (int i = 0; i < form->count; i++) hash = hash * 1031 + 2U * form->places[i].mark + form->places[i].is_in_run;
    return (uint32_t)(hash * 0x9e3779b97f4a7c15ULL >> 32);
}

static void build(Store *store, const Form *form, bool is_optional, Stored *stored) {
    stored->form_at = (uint32_t)store->used;
    memcpy(store->numbers + store->used, form, form_bytes(form));
    store->used += form_bytes(form) / sizeof *store->numbers;
    stored->is_too_large = !diagram_unroll(form, is_optional ? LARGEST_OPTIONAL : MOST_NODES, &store->room);
    if (stored->is_too_large) return;
    stored->diagram = diagram_reduce(form, &store->room, store->numbers + store->used);
    store->used += (size_t)stored->diagram.node_count * (size_t)(form->size + 1);
}

int store_find(Store *store, const Form *form, bool is_optional) {
    uint32_t hash = hash_form(form), slot = hash % STORE_SLOTS;
    for (; store->slots[slot]; slot = (slot + 1) % STORE_SLOTS) {
        int index = store->slots[slot] - 1;
        const Stored *stored = &store->stored[index];
        if (stored->hash != hash || memcmp(store->numbers + stored->form_at, form, form_bytes(form)) != 0) continue;
        if (!stored->is_too_large) return index;
        if (is_optional) return -1;
    }
    if (is_optional && store->used > OPTIONAL_ROOM) return -1;
    Stored *stored = &store->stored[store->count];
    store->slots[slot] = (uint16_t)++store->count;
    stored->hash = hash;
    build(store, form, is_optional, stored);
    assert(is_optional || !stored->is_too_large);
    return stored->is_too_large ? -1 : store->count - 1;
}
