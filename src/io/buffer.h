// The io folder reads puzzles and writes results for the programs. Unlike the library, it may end the program on an
// error.
//
// A Buffer is a growing run of bytes. Running out of memory ends the program.
#pragma once

#include "text/span.h"

typedef struct {
    char *data;
    size_t size, capacity;
} Buffer;

void buffer_grow(Buffer *buffer, size_t more);
void buffer_free(Buffer *buffer);

// Returns room for `more` bytes at the end, without counting them.
static inline char *buffer_room(Buffer *buffer, size_t more) {
    if (buffer->capacity - buffer->size <= more) buffer_grow(buffer, more);
    return buffer->data + buffer->size;
}

static inline void *buffer_extend(Buffer *buffer, size_t more) {
    char *room = buffer_room(buffer, more);
    buffer->size += more;
    return room;
}

static inline void buffer_add(Buffer *buffer, const void *bytes, size_t size) {
    if (size) memcpy(buffer_extend(buffer, size), bytes, size);
}

static inline void buffer_add_span(Buffer *buffer, Span text) { buffer_add(buffer, text.start, span_size(text)); }
static inline void buffer_add_text(Buffer *buffer, const char *text) { buffer_add(buffer, text, strlen(text)); }
static inline void buffer_add_char(Buffer *buffer, char c) { *(char *)buffer_extend(buffer, 1) = c; }
static inline Span buffer_span(const Buffer *buffer) {
    return buffer->size ? (Span){buffer->data, buffer->data + buffer->size} : span_of("");
}

static inline void buffer_drop_start(Buffer *buffer, size_t size) {
    buffer->size -= size;
    if (size && buffer->size) memmove(buffer->data, buffer->data + size, buffer->size);
}

void buffer_add_number(Buffer *buffer, uint64_t number);
__attribute__((format(printf, 2, 3))) void buffer_print(Buffer *buffer, const char *format, ...);

// Returns a new string, which the caller frees.
__attribute__((format(printf, 1, 2))) char *text_print(const char *format, ...);

// Adds at most `most` bytes of `text`, with everything but printable ASCII as \xNN.
void buffer_add_escaped(Buffer *buffer, Span text, size_t most);

// Adds NAME:LINE, with the control characters of the name as \xNN.
void buffer_add_place(Buffer *buffer, const char *name, uint64_t line);
