// One input, decompressed and decoded to UTF-8. Its first bytes tell its format; its name plays no part.
#pragma once

#include <sys/types.h>

#include "grid/geometry.h"
#include "io/bytes/stream.h"

typedef struct {
    const char *name;
    int fd;            // -1 for text that was given as an argument
    bool is_regular;   // The input is a regular file,
    bool is_plain;     // and its bytes are its text.
    bool is_array;     // The text is made from a .npy file.
    bool is_archive;   // The text is one file of a zip archive.
    bool is_columnar;  // It is Parquet or Arrow, and has no text until columns are requested.
    off_t start, size; // of a regular file, where standard input may start past 0
    Stream *text;
} Source;

// `argument` is a path, "-", or a puzzle or a link to one where no file has that name.
// Failure ends the program.
void source_open(Source *source, const char *argument, const lanedoku_geometry *geometry);
void source_close(Source *source);

// Fails as source_open would if the input is missing or unreadable, without reading from a pipe.
void source_check(const char *argument, const lanedoku_geometry *geometry);

// Reads bytes of a plain source. Any thread may call it. Returns an error message, or NULL.
const char *source_read_at(const Source *source, char *into, size_t size, off_t offset);

// The share of a regular file that its streams have read, or else 0.
double source_share_read(const Source *source);

// All of an input, which must be no larger than `most`. Failure ends the program.
Buffer source_read_all(const char *argument, size_t most);
