#include <errno.h>

#include "io/bytes/codecs.h"
#include "io/fail.h"
#include "platform/system/system.h"

static size_t decode(void *state, Decoding *decoding) {
    const char *input = decoding->input.start;
    char *output = decoding->output;
    size_t unread = span_size(decoding->input), room = decoding->room;
    if (!converter_run(state, &input, &unread, &output, &room))
        decoding->error = "the text holds a code that is no Unicode character";
    decoding->input.start = input;
    decoding->is_whole = !unread;
    return decoding->room - room;
}

Decoder charset_decoder(const char *name, const char *charset) {
    void *converter = converter_open(charset);
    if (!converter) fail("%s: cannot read %s text: %s", name, charset, strerror(errno));
    return (Decoder){decode, converter_close, converter, "the text ends in half a character"};
}
