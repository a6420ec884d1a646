#include "web/exchange.h"

#include <stdarg.h>
#include <stdio.h>

Buffer input, output;
static Buffer offsets;

void *fresh_room(Buffer *buffer, size_t size) {
    buffer->size = 0;
    return buffer_extend(buffer, size);
}

// Every exchange starts here.
char *EXPORT(input_room)(size_t size) {
    enum { READER_SLACK = 128 }; // The readers may look a little past the end.
    output.size = 0;
    return fresh_room(&input, size + READER_SLACK);
}

// Closes the gaps between the texts in the first `size` bytes.
void EXPORT(take_texts)(size_t size) {
    int64_t end = 0;
    offsets.size = 0;
    buffer_add(&offsets, &end, sizeof end);
    for (size_t at = 0, length; at < size; at += length + 1) {
        length = strlen(input.data + at);
        memmove(input.data + end, input.data + at, length);
        end += (int64_t)length;
        buffer_add(&offsets, &end, sizeof end);
    }
}

const char *EXPORT(output_start)(void) { return output.data; }
size_t EXPORT(output_size)(void) { return output.size; }

const int64_t *text_offsets(void) { return (const int64_t *)offsets.data; }

Span text_at(size_t index) {
    return (Span){input.data + text_offsets()[index], input.data + text_offsets()[index + 1]};
}

const char *string_at(size_t index) {
    static Buffer string;
    string.size = 0;
    buffer_add_span(&string, text_at(index));
    buffer_add_char(&string, 0);
    return string.data;
}

void add_result(const char *text) {
    if (text) buffer_add_text(&output, text);
    end_result();
}

void add_number_result(uint64_t number) {
    buffer_add_number(&output, number);
    end_result();
}

bool refuse(const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    add_result(message);
    return false;
}

bool succeeds(lanedoku_status status) { return !status || refuse("%s", lanedoku_status_message(status)); }
