// Where results go: standard output, a device, or a file that replacements_commit later puts in place. Any failure ends
// the program.
#pragma once

#include <sys/types.h>

#include "io/buffer.h"

typedef struct Sink Sink;

// NULL or "-" is standard output. A name ending in .gz or .zst is compressed. See also columnar.h.
Sink *sink_open(const char *path);
void sink_write(Sink *sink, Span bytes);
// Returns the seconds that it waited for the disk.
double sink_close(Sink *sink);

// Fails now if a file that is to be written later cannot be.
void sink_check(const char *path);

// Whether it ends in .npy. `path` may be NULL, here and in the next.
bool is_array_name(const char *path);
// Fails if the name promises a binary format that cannot be written.
void refuse_binary_name(const char *path);

// Opens, writes and closes.
void sink_save(const char *path, Span bytes);

// ---- Writing from several threads
//
// sink_write is these three steps. Only the second must go in order, one thread at a time.

// It starts as all zeros, and may be used again and again.
typedef struct {
    Span bytes;
    bool is_compressed;
    off_t offset; // in the file
    Buffer compressed;
    void *compressor_state;
} SinkPiece;

// Compresses the bytes. They must stay as they are until sink_deliver.
void sink_prepare(const Sink *sink, SinkPiece *piece, Span bytes);
// Gives the piece its place in a file. Where there are no places, as in a pipe, it writes the piece.
void sink_place(Sink *sink, SinkPiece *piece);
void sink_deliver(const Sink *sink, SinkPiece *piece);

void sink_free_piece(const Sink *sink, SinkPiece *piece);
