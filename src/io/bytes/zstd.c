#include "io/bytes/codecs.h"
#include "io/fail.h"

#ifdef HAVE_ZSTD
#include <zstd.h>
#include <zstd_errors.h>

static size_t decode(void *state, Decoding *decoding) {
    ZSTD_inBuffer in = {decoding->input.start, span_size(decoding->input), 0};
    ZSTD_outBuffer out = {decoding->output, decoding->room, 0};
    size_t result = ZSTD_decompressStream(state, &out, &in);
    decoding->input.start += in.pos;
    if (in.pos || out.pos) decoding->is_whole = result == 0;
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) must_have(NULL);
    if (ZSTD_getErrorCode(result) == ZSTD_error_frameParameter_windowTooLarge)
        decoding->error = "the zstd data needs a window over 128 MiB; pipe it through zstd -d --long=31";
    else if (ZSTD_isError(result)) decoding->error = "the zstd data is corrupt";
    return out.pos;
}

static void release_decoder(void *state) { ZSTD_freeDCtx(state); }

Decoder zstd_decoder(const char *name) {
    (void)name;
    return (Decoder){decode, release_decoder, must_have(ZSTD_createDCtx()), "the zstd data is cut short"};
}

static void compress_frame(void **state, Span bytes, Buffer *out) {
    if (!*state) *state = must_have(ZSTD_createCCtx());
    // On puzzles and solutions, level 1 is both faster and smaller than the default.
    ZSTD_CCtx_setParameter(*state, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(*state, ZSTD_c_checksumFlag, 1);
    size_t room = ZSTD_compressBound(span_size(bytes));
    size_t size = ZSTD_compress2(*state, buffer_room(out, room), room, bytes.start, span_size(bytes));
    if (ZSTD_isError(size)) fail("cannot compress the output: %s", ZSTD_getErrorName(size));
    out->size += size;
}

static void release_compressor(void *state) { ZSTD_freeCCtx(state); }

Compressor zstd_compressor(const char *name) {
    (void)name;
    return (Compressor){compress_frame, release_compressor};
}
#else
static _Noreturn void refuse(const char *name) { fail("%s: this build lacks zstd; rebuild with libzstd-dev", name); }
Decoder zstd_decoder(const char *name) { refuse(name); }
Compressor zstd_compressor(const char *name) { refuse(name); }
#endif
