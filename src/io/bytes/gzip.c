// gzip, through ISA-L where the build has it, and else through zlib, which is about five times slower.
#include <stdlib.h>

#include "io/bytes/codecs.h"
#include "io/fail.h"

#if defined(HAVE_ISAL) || defined(HAVE_ZLIB)
static const char CORRUPT[] = "the gzip data is corrupt", CUT_SHORT[] = "the gzip data is cut short";

// After a member come zeros that pad a tape's block, or another member.
static bool finds_next_member(Decoding *decoding) {
    while (span_size(decoding->input) && !*decoding->input.start) decoding->input.start++;
    return span_size(decoding->input);
}
#endif

#ifdef HAVE_ISAL
#include <isa-l/igzip_lib.h>

// isal_inflate forgets a header that comes in parts, so the header is read apart and kept here.
typedef struct {
    struct inflate_state inflate;
    struct isal_gzip_header header;
    bool has_header;
} Gunzip;

static void start_member(Gunzip *gunzip) {
    isal_inflate_init(&gunzip->inflate);
    gunzip->header = (struct isal_gzip_header){0};
    gunzip->has_header = false;
}

static size_t decode(void *state, Decoding *decoding) {
    Gunzip *gunzip = state;
    struct inflate_state *inflate = &gunzip->inflate;
    if (decoding->is_whole && !finds_next_member(decoding)) return 0;
    if (decoding->is_whole) start_member(gunzip);
    inflate->next_in = (uint8_t *)decoding->input.start;
    inflate->avail_in = (uint32_t)span_size(decoding->input);
    inflate->next_out = (uint8_t *)decoding->output;
    inflate->avail_out = (uint32_t)decoding->room;
    int result = gunzip->has_header ? isal_inflate(inflate) : isal_read_gzip_header(inflate, &gunzip->header);
    if (!gunzip->has_header && result == ISAL_DECOMP_OK) {
        gunzip->has_header = true;
        inflate->crc_flag = ISAL_GZIP_NO_HDR_VER;
    }
    if (result != ISAL_DECOMP_OK && result != ISAL_END_INPUT) decoding->error = CORRUPT;
    decoding->input.start = (const char *)inflate->next_in;
    decoding->is_whole = inflate->block_state == ISAL_BLOCK_FINISH;
    return decoding->room - inflate->avail_out;
}

Decoder gzip_decoder(const char *name) {
    (void)name;
    Gunzip *gunzip = must_have(malloc(sizeof *gunzip));
    start_member(gunzip);
    return (Decoder){decode, free, gunzip, CUT_SHORT};
}

typedef struct {
    struct isal_zstream deflate;
    uint8_t tables[ISAL_DEF_LVL1_DEFAULT];
} Gzip;

static void compress_member(void **state, Span bytes, Buffer *out) {
    if (!*state) *state = must_have(malloc(sizeof(Gzip)));
    Gzip *gzip = *state;
    struct isal_zstream *deflate = &gzip->deflate;
    // Bytes that do not compress are stored, at five more for each 64 KiB, and a member's frame has 18.
    size_t room = span_size(bytes) + span_size(bytes) / 1024 + 1024;
    isal_deflate_stateless_init(deflate);
    deflate->level = 1;
    deflate->level_buf = gzip->tables;
    deflate->level_buf_size = sizeof gzip->tables;
    deflate->gzip_flag = IGZIP_GZIP;
    deflate->end_of_stream = 1;
    deflate->next_in = (uint8_t *)bytes.start;
    deflate->avail_in = (uint32_t)span_size(bytes);
    deflate->next_out = (uint8_t *)buffer_room(out, room);
    deflate->avail_out = (uint32_t)room;
    if (isal_deflate_stateless(deflate) != COMP_OK) fail("cannot compress the output");
    out->size += deflate->total_out;
}

Compressor gzip_compressor(const char *name) {
    (void)name;
    return (Compressor){compress_member, free};
}

#elif defined(HAVE_ZLIB)
#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW = 16 + MAX_WBITS, MEMORY_LEVEL = 8 };

static void set_buffers(z_stream *stream, Span input, char *output, size_t room) {
    stream->next_in = (const Bytef *)input.start;
    stream->avail_in = (uInt)span_size(input);
    stream->next_out = (Bytef *)output;
    stream->avail_out = (uInt)room;
}

static size_t decode(void *state, Decoding *decoding) {
    z_stream *stream = state;
    if (decoding->is_whole && !finds_next_member(decoding)) return 0;
    if (decoding->is_whole) inflateReset(stream);
    set_buffers(stream, decoding->input, decoding->output, decoding->room);
    int result = inflate(stream, Z_NO_FLUSH);
    if (result == Z_MEM_ERROR) must_have(NULL);
    if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR) decoding->error = CORRUPT;
    decoding->input.start = (const char *)stream->next_in;
    decoding->is_whole = result == Z_STREAM_END;
    return decoding->room - stream->avail_out;
}

static void release_decoder(void *state) {
    inflateEnd(state);
    free(state);
}

Decoder gzip_decoder(const char *name) {
    (void)name;
    z_stream *stream = must_have(calloc(1, sizeof *stream));
    if (inflateInit2(stream, GZIP_WINDOW) != Z_OK) must_have(NULL);
    return (Decoder){decode, release_decoder, stream, CUT_SHORT};
}

static void compress_member(void **state, Span bytes, Buffer *out) {
    (void)state;
    z_stream stream = {0};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        must_have(NULL);
    size_t room = deflateBound(&stream, span_size(bytes));
    set_buffers(&stream, bytes, buffer_room(out, room), room);
    if (deflate(&stream, Z_FINISH) != Z_STREAM_END) fail("cannot compress the output");
    out->size += stream.total_out;
    deflateEnd(&stream);
}

Compressor gzip_compressor(const char *name) {
    (void)name;
    return (Compressor){compress_member, free};
}

#else
static _Noreturn void refuse(const char *name) {
    fail("%s: this build lacks gzip; rebuild with ISA-L (libisal-dev) or zlib (zlib1g-dev)", name);
}
Decoder gzip_decoder(const char *name) { refuse(name); }
Compressor gzip_compressor(const char *name) { refuse(name); }
#endif
