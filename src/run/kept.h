// Writes a user's own records back, for --keep and for dedupe.
#pragma once

#include "run/chunk.h"

// One span of a chunk's source.
typedef struct {
    SourceKind kind;
    Span text;
    const Columns *columns;
} Kept;

static inline bool is_kept_record(Kept kept) { return kept.kind < SOURCE_HEADER; }
static inline bool is_kept_json(Kept kept) { return kept.kind >= SOURCE_JSON && kept.kind <= SOURCE_ELEMENT; }

static inline size_t kept_count(const Chunk *chunk) { return chunk->records.source_spans.size / sizeof(SourceSpan); }
Kept kept_at(const Chunk *chunk, size_t span);

// Ends the program if the record has no text of its own. `option` is the one that needs it.
void kept_require(const Chunk *chunk, size_t index, Kept kept, const char *option);

// The value of a column or a top-level member, without quotes, added to `value`. Returns false if there is none.
// `number` counts from 1, and is 0 where the header must tell.
bool kept_find_group(Kept kept, const char *name, int number, Buffer *value);

// Writes what precedes the record, and then the record with the result's fields added. Call it for records in order,
// and for each any number of times.
void kept_write(Chunk *chunk, unsigned fields, const Result *result);

// The same with no fields added, and these two grids in place of the puzzle and the stated solution, which may be NULL.
void kept_write_changed(Chunk *chunk, size_t index, const char *puzzle, const char *solution);

// Writes what follows the chunk's last record.
void kept_finish(Chunk *chunk);
