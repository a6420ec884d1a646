#include "logic/passage.h"

#include <stdarg.h>
#include <stdio.h>

void passage_add(PassageText *text, const char *format, ...) {
    // Most pieces fit at the first try.
    for (size_t size = 256; !text->room.has_failed && scratch_reserve(&text->room, text->size + size + 1);) {
        size_t left = text->room.capacity - text->size;
        va_list arguments;
        va_start(arguments, format);
        size = (size_t)vsnprintf((char *)text->room.data + text->size, left, format, arguments);
        va_end(arguments);
        if (size >= left) continue;
        text->size += size;
        return;
    }
}
