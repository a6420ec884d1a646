#include "text/span.h"

#include "grid/encoding.h"
#include "platform/memory.h"

const char *span_find_text(Span text, const char *wanted) {
    return find_bytes(text.start, span_size(text), wanted, strlen(wanted));
}

const char *find_control_or(Span text, char one, char other) {
    const char *at = text.start;
    for (; text.end - at >= 16; at += 16) {
        Bytes16 bytes;
        uint64_t halves[2];
        memcpy(&bytes, at, sizeof bytes);
        SignedBytes16 found = (bytes == (uint8_t)one) | (bytes == (uint8_t)other) | (bytes < ' ');
        memcpy(halves, &found, sizeof halves);
        _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the first byte must be the lowest");
        if (halves[0]) return at + __builtin_ctzll(halves[0]) / 8;
        if (halves[1]) return at + 8 + __builtin_ctzll(halves[1]) / 8;
    }
    while (at < text.end && *at != one && *at != other && (uint8_t)*at >= ' ') at++;
    return at;
}

const char *find_line_end(Span text) {
    const char *at = find_control_or(text, 0, 0);
    while (at < text.end && !is_line_end(*at)) at = find_control_or((Span){at + 1, text.end}, 0, 0);
    return at;
}

bool next_line(Span *rest, bool text_goes_on, Span *line) {
    *line = (Span){rest->start, find_line_end(*rest)};
    if (line->end == rest->end && (text_goes_on || !span_size(*line))) return false;
    rest->start = line->end;
    rest->start += starts_with(*rest, "\r\n") ? 2 : span_size(*rest) > 0;
    return true;
}

Span trim_spaces(Span text) {
    for (int size; (size = space_size(text));) text.start += size;
    while (span_size(text) && space_size((Span){text.end - 1, text.end}))
        text.end -= span_size(text) > 1 && space_size((Span){text.end - 2, text.end}) == 2 ? 2 : 1;
    return text;
}

Span trimmed_of(Span text, const char *set) {
    while (starts_with_one_of(text, set)) text.start++;
    while (ends_with_one_of(text, set)) text.end--;
    return text;
}

bool next_word(Span *rest, const char *gaps, Span *word) {
    while (starts_with_one_of(*rest, gaps)) rest->start++;
    word->start = rest->start;
    while (span_size(*rest) && !is_one_of(*rest->start, gaps)) rest->start++;
    word->end = rest->start;
    return span_size(*word);
}

bool span_is(Span text, const char *word) {
    for (; text.start < text.end && *word; text.start++, word++)
        if (*text.start != *word && !(is_letter(*word) && (*text.start ^ *word) == ' ')) return false;
    return text.start == text.end && !*word;
}

bool span_is_any(Span text, const char *const *words) {
    while (*words && !span_is(text, *words)) words++;
    return *words;
}

bool spans_are_equal(Span a, Span b) {
    return span_size(a) == span_size(b) && (!span_size(a) || !memcmp(a.start, b.start, span_size(a)));
}

bool consists_of(Span text, const char *set) {
    while (starts_with_one_of(text, set)) text.start++;
    return !span_size(text);
}

bool holds_one_of(Span text, const char *set) {
    while (*set && !span_find(text, *set)) set++;
    return *set;
}

// Sums of one byte let the compiler count 16 places at once.
size_t count_char(Span text, char c) {
    enum { MOST_IN_BYTE = 240 };
    size_t count = 0;
    for (Span part; span_size(part = span_start(text, MOST_IN_BYTE)); text.start = part.end) {
        uint8_t sum = 0;
        for (const char *at = part.start; at < part.end; at++) sum += *at == c;
        count += sum;
    }
    return count;
}
