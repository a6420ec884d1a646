// How the readers of this folder give their records.
#pragma once

#include "io/general/cells.h"
#include "io/read/reading.h"

// The parts of a record as they were written. A part that the layout has no place for has a NULL start.
typedef struct {
    const Tokens *puzzle;
    Span solution, regions;
    const char *damage; // If set, the record is invalid for this cause.
} GeneralParts;

// `record` says where it came from. Its puzzle and solution are not used.
void general_add(Reading *reading, Record record, const GeneralParts *parts);

static inline int size_read(const Reading *reading) { return reading->options->geometry->size; }

// Whether the text is a whole grid with no blank.
bool is_full_general_grid(const Reading *reading, Span text);
// Whether it is a whole grid with a blank.
bool is_open_general_grid(const Reading *reading, Span text);

// Says, once, that a record holds a second puzzle which is not read.
void note_other_puzzles(Reading *reading, int64_t line);
