// A growing array for the library, which reports a lack of memory and goes on.
#pragma once

#include <stdlib.h>

typedef struct {
    void *items;
    size_t count, capacity;
} List;

// Adds an item at the end, and returns it for the caller to fill. Returns NULL if there is no memory.
static inline void *list_add(List *list, size_t item_size) {
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 64;
        void *items = realloc(list->items, capacity * item_size);
        if (!items) return NULL;
        list->items = items;
        list->capacity = capacity;
    }
    return (char *)list->items + list->count++ * item_size;
}

static inline void list_free(List *list) {
    free(list->items);
    *list = (List){0};
}
