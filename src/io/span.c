#include "io/span.h"

#include <strings.h>

Span trim_spaces(Span text) {
    for (int size; (size = space_size(text));) text.start += size;
    while (span_size(text) && space_size((Span){text.end - 1, text.end}))
        text.end -= span_size(text) > 1 && space_size((Span){text.end - 2, text.end}) == 2 ? 2 : 1;
    return text;
}

bool span_is(Span text, const char *word) {
    return span_size(text) == strlen(word) && !strncasecmp(text.start, word, strlen(word));
}

bool consists_of(Span text, const char *set) {
    for (const char *c = text.start; c < text.end; c++)
        if (!is_one_of(*c, set)) return false;
    return true;
}

size_t count_char(Span text, char c) {
    size_t count = 0;
    for (const char *at = text.start; at < text.end; at++) count += *at == c;
    return count;
}
