// The records of a JSON document, packed small while the document is read. A later syntax error, or a later key with a
// better name, may still take them back. Each entry starts with a byte for its kind, drawn here without ENTRY_.
//
//     [CLUES][41 bytes] [SOLUTION][CLUES][41 bytes] [NULL] [CAUSE]text\0 [PENCILMARKS][162 bytes] [CELL_COUNT][8 bytes]
#pragma once

#include "io/read/found.h"

typedef enum {
    ENTRY_CLUES,
    ENTRY_PENCILMARKS,
    ENTRY_CAUSE,
    ENTRY_CELL_COUNT,
    ENTRY_SOLUTION, // The next entry is the solution of the one before.
    // The rest are one byte, since a document may hold millions of small values.
    ENTRY_NULL,
    ENTRY_EMPTY_STRING,
    ENTRY_OTHER_STRING,
    ENTRY_OTHER_VALUE,
    ENTRY_OTHER_OBJECT
} EntryKind;

void entries_add(Buffer *entries, const Found *found);
void entries_add_cell_count(Buffer *entries, uint64_t count);
static inline void entries_add_kind(Buffer *entries, EntryKind kind) { buffer_add_char(entries, (char)kind); }

void entry_read(const char *entry, Found *found);

// Takes one record from the start of `rest`, and returns whether it has a solution.
bool entries_next_record(Span *rest, Found *puzzle, Found *solution);

// Puts one entry of `solutions` after each entry from `start` on. They must be as many.
void entries_pair(Buffer *entries, size_t start, Span solutions, uint64_t count);
