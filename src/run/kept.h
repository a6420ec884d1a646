// Writes a user's own records back, with the comments and all else between them.
#pragma once

#include "run/chunk.h"

// Writes what precedes the record, and then the record with the result's fields added. Call it for records in order,
// and for each any number of times.
void kept_write(Chunk *chunk, unsigned fields, const Result *result);

// The same with no fields added, and these two grids in place of the puzzle and the stated solution, which may be NULL.
void kept_write_changed(Chunk *chunk, size_t index, const char *puzzle, const char *solution);

// Ends the program if `taken` has a field, since the file has that name already.
void kept_refuse_names(const char *file, const char *prefix, unsigned taken);

// Writes what follows the chunk's last record.
void kept_finish(Chunk *chunk);

// For a command that leaves records out. It starts as all zeros, and sees the chunks in order.
typedef struct {
    bool left_last_out, has_lost_text;
    bool drops_comma; // The first element of a JSON list has gone, so the next one must lose its comma.
} Sieve;

// Writes the chunk without the records for which `leaves_out` is true. One that cannot be taken out of the text around
// it becomes a plain line, unless that would replace the input.
void kept_sift(Sieve *sieve, Chunk *chunk, const bool *leaves_out);
