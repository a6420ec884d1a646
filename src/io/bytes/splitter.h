// Cuts a source into pieces that end where a record ends, as far as that can be seen without parsing: at an empty line
// between grids, or else at a line end. A line of unusual length may be cut anywhere, and the parser joins it again.
#pragma once

#include "io/bytes/source.h"

typedef struct {
    Source *source;
    size_t piece_size;
    bool is_seekable; // Any thread may then read any piece.
    off_t start, end; // the part of a seekable source to read
    Buffer carried;   // what a stream gave past the end of the last piece
} Splitter;

typedef struct {
    Span text;
    bool is_last;
    double share;      // of the input up to the piece's end, or 0 where that is unknown
    const char *error; // why the input ends too early, or NULL
} Piece;

Splitter splitter_start(Source *source, size_t piece_size);
void splitter_free(Splitter *splitter);

// Reads the next `count` pieces of a stream into `buffer`, as one. It waits only until it has one whole line.
Piece splitter_next(Splitter *splitter, size_t count, Buffer *buffer);

// These two are for a seekable source. There is always a first piece, and neighbouring pieces meet exactly.
// The second reads up to `count` of them as one.
uint64_t splitter_count(const Splitter *splitter);
Piece splitter_piece(const Splitter *splitter, uint64_t index, size_t count, Buffer *buffer);

// The first line of a plain source that starts at `offset` or later, however far that is. Failure ends the program.
off_t find_line_start(const Source *source, off_t offset);
