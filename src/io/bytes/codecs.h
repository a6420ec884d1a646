// The compressed formats and character sets. Each call here ends the program, naming the file and the package, if this
// build lacks the library.
#pragma once

#include "io/bytes/stream.h"

Decoder gzip_decoder(const char *name);
Decoder zstd_decoder(const char *name);
Decoder xz_decoder(const char *name);

// Decodes to UTF-8. `charset` is one of iconv's names.
Decoder charset_decoder(const char *name, const char *charset);

// Reads the one data file in the archive, which must be a regular file.
Stream *zip_stream(const char *name, int fd);

// Gives a NumPy array of integers as a line for each puzzle. A puzzle with a bad value becomes a line that says so.
Stream *npy_stream(const char *name, Stream *below, int size);
// Before the first read: the values are `offset` too high. With `has_padding`, one that is out of range is a blank.
void npy_set_values(Stream *stream, int offset, bool has_padding);
#define BAD_ARRAY_VALUE "the array has a value outside "

// Compresses each piece apart, as a whole gzip member or zstd frame. The formats allow these to be joined.
typedef struct {
    // `*state` starts as NULL, and belongs to one thread at a time.
    void (*compress)(void **state, Span bytes, Buffer *out);
    void (*release)(void *state);
} Compressor;

Compressor gzip_compressor(const char *name);
Compressor zstd_compressor(const char *name);

// From now on the file of that name is an array. Its lines must be grids in the symbols 1-9A-G, or else verdicts, which
// become rows of zeros.
void npy_write_grids(const char *name, int grid_cells);
Compressor npy_encoder(void);
// The header has one size, so a file's first can be written over once the size of the file is known. That is 0 until
// then.
void npy_add_header(Buffer *out, uint64_t file_size);
