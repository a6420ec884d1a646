#include "io/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "io/allocation.h"

void buffer_grow(Buffer *buffer, size_t more) {
    size_t needed = buffer->size + more + 64, ample = buffer->capacity + buffer->capacity / 2;
    buffer->capacity = needed > ample ? needed : ample;
    buffer->data = must_have(realloc(buffer->data, buffer->capacity));
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

void buffer_add_number(Buffer *buffer, uint64_t number) {
    char digits[20], *first = digits + sizeof digits;
    do *--first = (char)('0' + number % 10);
    while (number /= 10);
    buffer_add(buffer, first, (size_t)(digits + sizeof digits - first));
}

static void print_list(Buffer *buffer, const char *format, va_list arguments) {
    va_list measuring;
    va_copy(measuring, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, measuring);
    va_end(measuring);
    vsnprintf(buffer_room(buffer, size + 1), size + 1, format, arguments);
    buffer->size += size;
}

void buffer_print(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_list(buffer, format, arguments);
    va_end(arguments);
}

char *text_print(const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    print_list(&text, format, arguments);
    va_end(arguments);
    return text.data;
}

void buffer_add_escaped(Buffer *buffer, Span text, size_t most) {
    for (size_t i = 0; i < span_size(text) && i < most; i++) {
        unsigned char c = (unsigned char)text.start[i];
        if (c < ' ' || c > '~') buffer_print(buffer, "\\x%02x", c);
        else buffer_add_char(buffer, (char)c);
    }
    if (span_size(text) > most) buffer_add_text(buffer, "...");
}

void buffer_add_place(Buffer *buffer, const char *name, uint64_t line) {
    while (*name) {
        size_t plain = 0;
        while ((unsigned char)name[plain] >= ' ' && name[plain] != 0x7f) plain++;
        buffer_add(buffer, name, plain);
        name += plain;
        if (!*name) break;
        buffer_add_escaped(buffer, (Span){name, name + 1}, 1);
        name++;
    }
    buffer_add_char(buffer, ':');
    buffer_add_number(buffer, line);
}
