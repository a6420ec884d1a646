#include "io/json_writer.h"

#include <math.h>

// Keys are the program's own words, so they need no escapes.
static void begin_value(Buffer *out, const char *key) {
    int last = out->size ? out->data[out->size - 1] : '\n';
    if (last != '{' && last != '[' && last != '\n') buffer_add_char(out, ',');
    if (!key) return;
    buffer_add_char(out, '"');
    buffer_add_text(out, key);
    buffer_add_text(out, "\":");
}

static void add_literal(Buffer *out, const char *key, const char *text) {
    begin_value(out, key);
    buffer_add_text(out, text);
}

void json_begin_object(Buffer *out, const char *key) { add_literal(out, key, "{"); }
void json_end_object(Buffer *out) { buffer_add_char(out, '}'); }
void json_begin_array(Buffer *out, const char *key) { add_literal(out, key, "["); }
void json_end_array(Buffer *out) { buffer_add_char(out, ']'); }
void json_end_line(Buffer *out) { buffer_add_text(out, "}\n"); }
void json_add_bool(Buffer *out, const char *key, bool value) { add_literal(out, key, value ? "true" : "false"); }
void json_add_null(Buffer *out, const char *key) { add_literal(out, key, "null"); }
void json_begin_plain_string(Buffer *out, const char *key) { add_literal(out, key, "\""); }
void json_end_plain_string(Buffer *out) { buffer_add_char(out, '"'); }

// The bytes of the UTF-8 character that starts here, or 0. The ranges are those of RFC 3629.
static int character_size(const unsigned char *c) {
    int size = *c < 0x80 ? 1 : *c < 0xc2 ? 0 : *c < 0xe0 ? 2 : *c < 0xf0 ? 3 : *c < 0xf5 ? 4 : 0;
    int least = *c == 0xe0 ? 0xa0 : *c == 0xf0 ? 0x90 : 0x80, most = *c == 0xed ? 0x9f : *c == 0xf4 ? 0x8f : 0xbf;
    if (size > 1 && (c[1] < least || c[1] > most)) return 0;
    for (int i = 2; i < size; i++)
        if ((c[i] & 0xc0) != 0x80) return 0;
    return size;
}

void json_add_string(Buffer *out, const char *key, const char *text) {
    if (!text) return json_add_null(out, key);
    json_begin_plain_string(out, key);
    for (const unsigned char *c = (const unsigned char *)text; *c;) {
        int size = *c < ' ' || *c == '"' || *c == '\\' ? 0 : character_size(c);
        if (size) buffer_add(out, c, (size_t)size);
        else buffer_print(out, "\\u%04x", *c);
        c += size ? size : 1;
    }
    json_end_plain_string(out);
}

void json_add_count(Buffer *out, const char *key, uint64_t count) {
    begin_value(out, key);
    buffer_add_number(out, count);
}

void json_add_real(Buffer *out, const char *key, const char *format, double value) {
    if (!isfinite(value)) return json_add_null(out, key);
    begin_value(out, key);
    buffer_print(out, format, value);
}
