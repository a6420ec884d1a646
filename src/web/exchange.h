// The web folder holds the WebAssembly module, its JavaScript, and the web page. Its C turns the arguments of
// lanedoku.js into the library's public calls.
//
// This header is how the two languages exchange data. Each way it is a list of texts, with a 0 after each. JavaScript
// gives its texts first, and then makes a call that refers to them by their indexes.
#pragma once

#include <stdbool.h>

#include "io/buffer.h"
#include "lanedoku.h"

#define EXPORT(name) __attribute__((export_name(#name))) name

// The bytes that JavaScript gave, and the results. The texts stand side by side in `input`, as in an Arrow column.
extern Buffer input, output;

const int64_t *text_offsets(void);
Span text_at(size_t index);
const char *string_at(size_t index); // It lasts until the next call of this function.

// Empties the buffer, and returns room for that many bytes.
void *fresh_room(Buffer *buffer, size_t size);
static inline void *zeroed_room(Buffer *buffer, size_t size) { return memset(fresh_room(buffer, size), 0, size); }

static inline void end_result(void) { buffer_add_char(&output, 0); }
void add_result(const char *text); // NULL is an empty one
void add_number_result(uint64_t number);

// A call returns false if it refuses its arguments, and then the last result says why.
__attribute__((format(printf, 1, 2))) bool refuse(const char *format, ...);
bool succeeds(lanedoku_status status);
