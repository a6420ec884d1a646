#include "io/read/fields.h"

bool next_field(Span *rest, char separator, Span *field) {
    if (!rest->start) return false;
    const char *at = rest->start, *end;
    while (at < rest->end && *at == ' ') at++;
    while (at < rest->end && *at == '"' && (end = span_find((Span){at + 1, rest->end}, '"'))) at = end + 1;
    end = span_find((Span){at, rest->end}, separator);
    *field = (Span){rest->start, end ? end : rest->end};
    rest->start = end ? end + 1 : NULL;
    return true;
}

Span unquoted(Span field) {
    field = trimmed(field);
    if (starts_with(field, "=\"")) field.start++; // Exporters keep leading zeros this way.
    if (span_size(field) >= 2 && is_one_of(*field.start, "\"'") && field.end[-1] == *field.start)
        field = trimmed((Span){field.start + 1, field.end - 1});
    return field;
}

int count_fields(Span line, char separator) {
    int count = 0;
    for (Span field; next_field(&line, separator, &field);) count++;
    return count;
}

bool find_field(Span line, char separator, int column, Span *field) {
    for (int passed = 0; passed <= column; passed++)
        if (!next_field(&line, separator, field)) {
            *field = (Span){line.end, line.end};
            return false;
        }
    *field = unquoted(*field);
    return true;
}

char guess_separator(Span line) {
    char best = 0;
    int most = 1;
    for (const char *separator = FIELD_SEPARATORS; *separator; separator++) {
        int count = count_fields(line, *separator);
        if (count <= most) continue;
        most = count;
        best = *separator;
    }
    return best;
}
