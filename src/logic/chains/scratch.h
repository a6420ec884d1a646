// Memory that a search keeps from one use to the next.
#pragma once

#include <stdbool.h>
#include <stdlib.h>

typedef struct {
    void *data;
    size_t capacity;
    bool has_failed;
} Scratch;

// Makes room for `size` bytes and keeps the contents, which may move. Returns false when out of memory.
static inline bool scratch_reserve(Scratch *scratch, size_t size) {
    if (size <= scratch->capacity) return true;
    size_t capacity = size > 2 * scratch->capacity ? size : 2 * scratch->capacity;
    void *data = realloc(scratch->data, capacity);
    scratch->has_failed |= !data;
    if (!data) return false;
    scratch->data = data;
    scratch->capacity = capacity;
    return true;
}
