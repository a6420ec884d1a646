// Finds the puzzles in a JSON value, from its tokens, without building a tree.
//
// Each value leaves its records on a stack of entries, and the container around it then decides what they are:
//
// - An array is one puzzle if most of its elements are cells or rows. An inner array with one puzzle is a row of a
// table.
//   Any other is a list.
// - An object with a member named like a puzzle gives that member's records. A line of JSON Lines, or an element of a
//   list, is a record, and gives its first puzzle. Any other object is a collection, and gives the puzzles of all
//   members.
// - A member named like a solution, or else one of full grids, holds the solutions of the object's puzzles.
#pragma once

#include "io/layouts/json_scanner.h"
#include "io/read/options.h"

typedef struct JsonFinder JsonFinder;

typedef struct {
    Buffer *entries;
    uint64_t count;
    bool has_other_puzzles;      // that were left unread
    bool has_unpaired_solutions; // likewise
    bool depends_on_record;      // The result would differ if the outermost object were a record.
} JsonFindings;

JsonFinder *finder_new(const ReadOptions *options);
void finder_free(JsonFinder *finder);

// `is_record` says that the value is a line of JSON Lines.
void finder_start(JsonFinder *finder, bool is_record);
void finder_take(JsonFinder *finder, JsonToken token, Span text);

// Once the value is complete, these are all its records.
JsonFindings *finder_findings(JsonFinder *finder);

// For a value too large to hold: takes the entries of its long lists off the stack, as far as they have been read. They
// can then not be taken back. The caller frees the buffer.
Buffer finder_release(JsonFinder *finder);
