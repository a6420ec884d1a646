#include "support/json_oracle.h"

#ifdef HAVE_JANSSON
#include <jansson.h>
#include <stdlib.h>

#include "io/buffer.h"
#include "text/json_scanner.h"

static Span unescaped(Span token, Buffer *room) {
    return json_unescape(json_inside(token), buffer_room(room, span_size(token)));
}

static json_t *make_value(JsonToken token, Span text, Buffer *room) {
    if (token == TOKEN_OBJECT || token == TOKEN_ARRAY) return token == TOKEN_OBJECT ? json_object() : json_array();
    if (token == TOKEN_STRING) {
        text = unescaped(text, room);
        return json_stringn_nocheck(text.start, span_size(text));
    }
    if (token != TOKEN_NUMBER) return token == TOKEN_NULL ? json_null() : json_boolean(*text.start == 't');
    char *digits = strndup(text.start, span_size(text));
    json_t *number = json_real(strtod(digits, NULL));
    free(digits);
    return number ? number : json_null();
}

// Builds a tree from the scanner's tokens, or returns NULL. The text comes a byte at a time, so that each token is cut.
static json_t *scan(Span text, JsonToken *last) {
    JsonScanner scanner = {.rest = {text.start, text.start}, .text_goes_on = true};
    json_t *open[NESTING_LIMIT + 1] = {json_array()};
    Buffer key_room = {0}, room = {0};
    Span key = span_of("");
    int depth = 0;
    while ((*last = json_next(&scanner)) >= TOKEN_END || (*last == TOKEN_CUT && scanner.text_goes_on)) {
        if (*last == TOKEN_CUT) {
            scanner.text_goes_on = scanner.rest.end < text.end;
            scanner.rest.end += scanner.text_goes_on;
        }
        depth -= *last == TOKEN_END;
        if (*last == TOKEN_KEY) key = unescaped(scanner.token, &key_room);
        if (*last <= TOKEN_KEY) continue;
        json_t *value = make_value(*last, scanner.token, &room);
        if (json_is_array(open[depth])) json_array_append_new(open[depth], value);
        else json_object_setn_new_nocheck(open[depth], key.start, span_size(key), value);
        if (*last <= TOKEN_ARRAY) open[++depth] = value;
    }
    json_t *tree =
        *last == TOKEN_CUT && scanner.expectation == EXPECT_NOTHING ? json_incref(json_array_get(open[0], 0)) : NULL;
    json_decref(open[0]);
    buffer_free(&key_room);
    buffer_free(&room);
    return tree;
}

bool scanner_agrees_with_jansson(const char *text, size_t size, bool *is_valid) {
    static const char *const exceptions[] = {"NaN", "Infinity"};
    *is_valid = false;
    for (size_t i = 0; i < sizeof exceptions / sizeof exceptions[0]; i++)
        if (memmem(text, size, exceptions[i], strlen(exceptions[i]))) return true;
    json_error_t error;
    JsonToken last;
    json_t *theirs = json_loadb(text, size, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    json_t *ours = scan((Span){text, text + size}, &last);
    enum json_error_code code = theirs ? json_error_unknown : json_error_code(&error);
    bool has_half_a_pair = !theirs && strstr(error.text, "invalid Unicode");
    bool is_excepted = last == TOKEN_TOO_DEEP || has_half_a_pair || code == json_error_invalid_utf8 ||
                       code == json_error_numeric_overflow || code == json_error_null_byte_in_key ||
                       memchr(text, 0, size);
    bool agrees = is_excepted || (theirs && ours ? json_equal(theirs, ours) : theirs == ours);
    *is_valid = theirs && ours;
    json_decref(theirs);
    json_decref(ours);
    return agrees;
}
#else
bool scanner_agrees_with_jansson(const char *text, size_t size, bool *is_valid) {
    (void)text;
    (void)size;
    *is_valid = false;
    return true;
}
#endif
