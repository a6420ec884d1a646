// The bytes folder turns files and pipes into pieces of UTF-8 text, and pieces of text into files.
//
// An input is a stack of streams. The lowest reads the file, and each one above it decodes the one below:
//
//     file --> zip, gzip, zstd or xz --> UTF-16 or UTF-32 --> splitter
#pragma once

#include "io/buffer.h"

// A read needs at least this much room, so that any character fits.
enum { LEAST_ROOM = 64 };

typedef struct Stream Stream;
struct Stream {
    // Returns 0 at the end, which it marks in `has_ended`, or where it would have to wait and may not.
    size_t (*produce)(Stream *stream, char *into, size_t room, bool may_wait);
    void (*release)(Stream *stream); // may be NULL
    void *state;
    Stream *below;     // or NULL
    Buffer peeked;     // bytes that were produced and are still to be read
    bool has_ended;    // It will produce no more.
    const char *error; // why it ended early
};

Stream *stream_new(Stream stream);
// Frees the streams below it too.
void stream_free(Stream *stream);

size_t stream_read(Stream *stream, char *into, size_t room, bool may_wait);
static inline bool stream_is_finished(const Stream *stream) { return stream->has_ended && !stream->peeked.size; }

// Returns the byte that stands `offset` bytes ahead, or -1 past the end. It waits for that byte and no other.
int stream_peek(Stream *stream, size_t offset);

// ---- Decoders

// One call of a decoding library.
typedef struct {
    Span input; // The decoder advances its start.
    char *output;
    size_t room;
    bool is_last;      // No more input will follow.
    bool is_whole;     // The decoder says here whether the data may end where it now stands.
    const char *error; // The decoder says here what is wrong with the data.
} Decoding;

typedef struct {
    size_t (*step)(void *state, Decoding *decoding); // returns the number of bytes written
    void (*release)(void *state);
    void *state;
    const char *cut_short; // the message for data that ends too early
} Decoder;

Stream *stream_decode(Stream *below, Decoder decoder);
