#include "text/json_items.h"

JsonScanner json_items_of(Span container) {
    JsonScanner scanner = {.rest = container};
    if (!starts_with_one_of(container, "[{")) scanner.rest.end = scanner.rest.start;
    json_next(&scanner);
    return scanner;
}

bool json_next_item(JsonScanner *scanner, Span *key, Span *value) {
    JsonToken token = json_next(scanner);
    if (key) *key = token == TOKEN_KEY ? json_inside(scanner->token) : span_of("");
    if (token == TOKEN_KEY) token = json_next(scanner);
    if (token <= TOKEN_END) return false;
    value->start = scanner->token.start;
    while (scanner->depth > 1 && json_next(scanner) >= TOKEN_END) continue;
    value->end = scanner->token.end;
    return true;
}

Span json_member(Span object, const char *name) {
    Span key, value;
    for (JsonScanner scanner = json_items_of(object); json_next_item(&scanner, &key, &value);)
        if (span_is(key, name)) return value;
    return span_of("null");
}

bool json_is_sound_object(Span json) {
    JsonScanner scanner = {.rest = json};
    if (json_next(&scanner) != TOKEN_OBJECT) return false;
    while (scanner.depth)
        if (json_next(&scanner) < TOKEN_END) return false;
    return !span_size(trimmed(scanner.rest));
}
