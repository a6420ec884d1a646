// Aligned memory, and searching in memory.
#pragma once

#include <stdlib.h>
#include <string.h>

// `size` is a multiple of `alignment`. The result is NULL if there is no memory, and must go to aligned_free.
static inline void *aligned_new(size_t alignment, size_t size) {
#ifdef _WIN32
    return _aligned_malloc(size, alignment);
#else
    return aligned_alloc(alignment, size);
#endif
}

static inline void aligned_free(void *block) {
#ifdef _WIN32
    _aligned_free(block);
#else
    free(block);
#endif
}

// The first place where `wanted`, which is not empty, stands in the bytes; or NULL.
static inline const char *find_bytes(const char *bytes, size_t size, const char *wanted, size_t wanted_size) {
#ifdef _WIN32
    for (const char *at = bytes, *end = bytes + size; (size_t)(end - at) >= wanted_size; at++) {
        if (!(at = memchr(at, *wanted, (size_t)(end - at) - wanted_size + 1))) break;
        if (!memcmp(at, wanted, wanted_size)) return at;
    }
    return NULL;
#else
    return memmem(bytes, size, wanted, wanted_size);
#endif
}
