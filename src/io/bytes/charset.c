#include <errno.h>
#include <iconv.h>

#include "io/bytes/codecs.h"
#include "io/fail.h"

static size_t decode(void *state, Decoding *decoding) {
    char *input = (char *)decoding->input.start, *output = decoding->output;
    size_t unread = span_size(decoding->input), room = decoding->room;
    if (iconv(state, &input, &unread, &output, &room) == (size_t)-1 && errno == EILSEQ)
        decoding->error = "the text holds a code that is no Unicode character";
    decoding->input.start = input;
    decoding->is_whole = !unread;
    return decoding->room - room;
}

static void release(void *state) { iconv_close(state); }

Decoder charset_decoder(const char *name, const char *charset) {
    iconv_t converter = iconv_open("UTF-8", charset);
    if (converter == (iconv_t)-1) fail("%s: cannot read %s text: %s", name, charset, strerror(errno));
    return (Decoder){decode, release, converter, "the text ends in half a character"};
}
