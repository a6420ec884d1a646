#include "io/read/fields.h"

bool find_row_end(RowScan *scan, Span text, const char *separators) {
    const char *at = text.start + scan->size;
    for (; at < text.end; at++) {
        if (scan->place == IN_QUOTES) {
            if ((at = find_control_or((Span){at, text.end}, '"', '"')) == text.end) break;
            if (*at == '"') scan->place = AFTER_QUOTE;
            scan->spans_lines |= is_line_end(*at);
        } else if (is_line_end(*at)) break;
        else if (is_one_of(*at, separators)) scan->place = AT_FIELD_START;
        else if (*at != '"' || scan->place == IN_PLAIN_FIELD) {
            scan->has_lost_quote |= scan->place == AFTER_QUOTE && scan->spans_lines && *at != ' ';
            scan->place = IN_PLAIN_FIELD;
        } else {
            if (scan->place == AT_FIELD_START) {
                scan->quote = (size_t)(at - text.start);
                scan->spans_lines = false;
            }
            scan->place = IN_QUOTES;
        }
    }
    scan->size = (size_t)(at - text.start);
    return at < text.end;
}

bool next_field(Span *rest, char separator, Span *field) {
    if (!rest->start) return false;
    if (separator == ' ') *rest = trimmed_of(*rest, " ");
    Span unread = *rest;
    while (starts_with(unread, "\"")) {
        const char *quote = span_find((Span){unread.start + 1, unread.end}, '"');
        unread.start = quote ? quote + 1 : unread.end;
    }
    const char *end = span_find(unread, separator);
    *field = (Span){rest->start, end ? end : rest->end};
    rest->start = end ? end + 1 : NULL;
    return true;
}

int count_fields(Span row, char separator) {
    int count = 0;
    for (Span field; next_field(&row, separator, &field);) count++;
    return count;
}

char guess_separator(Span row) {
    char best = 0;
    int most = 1;
    for (const char *separator = FIELD_SEPARATORS; *separator; separator++) {
        int count = count_fields(row, *separator);
        if (count <= most) continue;
        most = count;
        best = *separator;
    }
    return best;
}

Span unquoted(Span field) {
    field = trimmed(field);
    if (starts_with(field, "=\"")) field.start++; // Exporters keep leading zeros this way.
    if (span_size(field) >= 2 && is_one_of(*field.start, "\"'") && field.end[-1] == *field.start)
        field = trimmed((Span){field.start + 1, field.end - 1});
    return field;
}

Span field_text(Span field, Buffer *room) {
    Span text = unquoted(field);
    if (!starts_with(field, "\"") || !span_find(text, '"')) return text;
    room->size = 0;
    for (const char *quote; (quote = span_find(text, '"'));
         text.start = quote + 1 + starts_with((Span){quote, text.end}, "\"\""))
        buffer_add_span(room, (Span){text.start, quote + 1});
    buffer_add_span(room, text);
    return buffer_span(room);
}
