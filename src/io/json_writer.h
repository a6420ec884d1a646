// Writes compact JSON into a buffer.
//
// The writer has no state of its own: the buffer's last byte tells whether a comma is due. Every call takes the
// member's key, which is NULL for an element of an array and for the outermost value.
#pragma once

#include "io/buffer.h"

void json_begin_object(Buffer *out, const char *key);
void json_end_object(Buffer *out);
void json_begin_array(Buffer *out, const char *key);
void json_end_array(Buffer *out);

// Ends the outermost object, and its line.
void json_end_line(Buffer *out);

// A `text` of NULL is written as null. A byte that is no part of a UTF-8 character is taken for Latin-1.
void json_add_string(Buffer *out, const char *key, const char *text);
void json_add_count(Buffer *out, const char *key, uint64_t count);
void json_add_bool(Buffer *out, const char *key, bool value);
void json_add_null(Buffer *out, const char *key);

// `format` is a printf conversion of one double. JSON has no infinity or NaN, so these are written as null.
void json_add_real(Buffer *out, const char *key, const char *format, double value);

// Between these two, the caller adds text that needs no escapes.
void json_begin_plain_string(Buffer *out, const char *key);
void json_end_plain_string(Buffer *out);
