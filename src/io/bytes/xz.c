#include "io/bytes/codecs.h"
#include "io/fail.h"

#ifdef HAVE_LZMA
#include <lzma.h>
#include <stdlib.h>

// The strongest preset, xz -9, needs 65 MiB.
enum { MEMORY_LIMIT = 256 << 20 };

static size_t decode(void *state, Decoding *decoding) {
    lzma_stream *stream = state;
    if (decoding->is_whole) return 0;
    stream->next_in = (const uint8_t *)decoding->input.start;
    stream->avail_in = span_size(decoding->input);
    stream->next_out = (uint8_t *)decoding->output;
    stream->avail_out = decoding->room;
    lzma_ret result = lzma_code(stream, decoding->is_last ? LZMA_FINISH : LZMA_RUN);
    decoding->input.start = (const char *)stream->next_in;
    decoding->is_whole = result == LZMA_STREAM_END;
    if (result == LZMA_MEM_ERROR) must_have(NULL);
    if (result == LZMA_MEMLIMIT_ERROR)
        decoding->error = "the xz data needs over 256 MiB of memory; pipe it through xz -d";
    else if (result != LZMA_OK && result != LZMA_STREAM_END && result != LZMA_BUF_ERROR)
        decoding->error = "the xz data is corrupt";
    return decoding->room - stream->avail_out;
}

static void release(void *state) {
    lzma_end(state);
    free(state);
}

Decoder xz_decoder(const char *name) {
    (void)name;
    lzma_stream *stream = must_have(calloc(1, sizeof *stream));
    if (lzma_stream_decoder(stream, MEMORY_LIMIT, LZMA_CONCATENATED) != LZMA_OK) must_have(NULL);
    return (Decoder){decode, release, stream, "the xz data is cut short"};
}
#else
Decoder xz_decoder(const char *name) { fail("%s: this build lacks xz; rebuild with liblzma-dev", name); }
#endif
