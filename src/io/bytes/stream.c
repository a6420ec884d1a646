#include "io/bytes/stream.h"

#include <assert.h>
#include <stdlib.h>

#include "io/fail.h"

enum { DECODER_INPUT = 128 << 10 };

Stream *stream_new(Stream stream) { return memcpy(must_have(malloc(sizeof stream)), &stream, sizeof stream); }

void stream_free(Stream *stream) {
    if (!stream) return;
    if (stream->release) stream->release(stream);
    stream_free(stream->below);
    buffer_free(&stream->peeked);
    free(stream);
}

size_t stream_read(Stream *stream, char *into, size_t room, bool may_wait) {
    assert(room >= LEAST_ROOM);
    Buffer *peeked = &stream->peeked;
    if (!peeked->size) return stream->has_ended ? 0 : stream->produce(stream, into, room, may_wait);
    size_t size = peeked->size < room ? peeked->size : room;
    memcpy(into, peeked->data, size);
    buffer_drop_start(peeked, size);
    return size;
}

int stream_peek(Stream *stream, size_t offset) {
    Buffer *peeked = &stream->peeked;
    while (peeked->size <= offset && !stream->has_ended)
        peeked->size += stream->produce(stream, buffer_room(peeked, LEAST_ROOM), LEAST_ROOM, true);
    return offset < peeked->size ? (unsigned char)peeked->data[offset] : -1;
}

typedef struct {
    Decoder decoder;
    Decoding decoding;
    char input[DECODER_INPUT];
} DecoderState;

// A decoder may leave the start of a character unread, so that stays in front of the new input.
static bool refill(DecoderState *state, Stream *below, bool may_wait) {
    Decoding *decoding = &state->decoding;
    size_t unread = span_size(decoding->input);
    memmove(state->input, decoding->input.start, unread);
    size_t got = stream_read(below, state->input + unread, DECODER_INPUT - unread, may_wait);
    decoding->input = (Span){state->input, state->input + unread + got};
    decoding->is_last = stream_is_finished(below);
    return got || decoding->is_last;
}

static size_t decode(Stream *stream, char *into, size_t room, bool may_wait) {
    DecoderState *state = stream->state;
    Decoding *decoding = &state->decoding;
    decoding->output = into;
    decoding->room = room;
    while (!decoding->error) {
        const char *before = decoding->input.start;
        size_t made = state->decoder.step(state->decoder.state, decoding);
        if (made) return made;
        if (decoding->error || decoding->input.start != before) continue;
        if (decoding->is_last) break;
        if (!refill(state, stream->below, may_wait)) return 0;
    }
    stream->has_ended = true;
    stream->error = decoding->is_last && stream->below->error ? stream->below->error : decoding->error;
    if (!stream->error && !decoding->is_whole) stream->error = state->decoder.cut_short;
    return 0;
}

static void release_decoder(Stream *stream) {
    DecoderState *state = stream->state;
    state->decoder.release(state->decoder.state);
    free(state);
}

Stream *stream_decode(Stream *below, Decoder decoder) {
    DecoderState *state = must_have(malloc(sizeof *state));
    state->decoder = decoder;
    state->decoding = (Decoding){.input = {state->input, state->input}};
    return stream_new((Stream){decode, release_decoder, state, .below = below});
}
