// Memory that a search keeps from one use to the next.
#pragma once

#include <stdbool.h>
#include <stdlib.h>

typedef struct {
    void *data;
    size_t capacity;
    bool has_failed;
} Store;

// Makes room for `size` bytes and keeps the contents, which may move. Returns false when out of memory.
static inline bool store_reserve(Store *store, size_t size) {
    if (size <= store->capacity) return true;
    size_t capacity = size > 2 * store->capacity ? size : 2 * store->capacity;
    void *data = realloc(store->data, capacity);
    store->has_failed |= !data;
    if (!data) return false;
    store->data = data;
    store->capacity = capacity;
    return true;
}
